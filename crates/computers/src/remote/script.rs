//! What is sent to the far side's `sh`: a script and its arguments, as one line of plain ASCII.

use crate::Fault;

/// What a carrier gives to `sh -c`. It holds nothing that csh or fish would change between single
/// quotes. `read` takes no more than its line, and fails if that is cut short.
pub const BOOTSTRAP: &str = r#"IFS= read -r anybot && eval "$(printf %b "$anybot")""#;

pub const PLACES: &str = include_str!("scripts/places.sh");
pub const READ: &str = include_str!("scripts/read.sh");
pub const RUN: &str = include_str!("scripts/run.sh");
pub const SEARCH: &str = include_str!("scripts/search.sh");
pub const WRITE: &str = include_str!("scripts/write.sh");
const PRELUDE: &str = include_str!("scripts/prelude.sh");

/// Shell source, into which foreign text can enter only as a quoted word.
#[derive(Default)]
pub struct Script(Vec<u8>);

impl Script {
    pub fn new(mark: &str, body: &'static str, arguments: &[&str]) -> Result<Self, Fault> {
        if arguments.iter().any(|argument| argument.contains('\0')) {
            return Err(Fault::Other("it holds a NUL character".into()));
        }
        let mut script = Self(format!("mark={mark}\n").into_bytes());
        script.call("set --", arguments);
        script.0.extend(PRELUDE.bytes().chain(body.bytes()));
        Ok(script)
    }

    pub fn call(&mut self, name: &'static str, words: impl IntoIterator<Item: AsRef<[u8]>>) {
        self.0.extend(name.bytes());
        for word in words {
            self.0.extend(b" '");
            for &byte in word.as_ref() {
                match byte {
                    b'\'' => self.0.extend(br"'\''"),
                    _ => self.0.push(byte),
                }
            }
            self.0.push(b'\'');
        }
        self.0.push(b'\n');
    }

    /// In the escapes of `printf %b`.
    pub fn line(&self) -> Vec<u8> {
        let mut line = Vec::with_capacity(self.0.len());
        for &byte in &self.0 {
            match byte {
                b'\\' => line.extend(br"\\"),
                b'\n' => line.extend(br"\n"),
                b' '..=b'~' => line.push(byte),
                _ => line.extend(format!("\\0{byte:03o}").bytes()),
            }
        }
        line.push(b'\n');
        line
    }
}

/// A word that no file or command's output will hold by chance.
pub fn random_word() -> Result<String, Fault> {
    let number = getrandom::u64().map_err(|error| Fault::Other(error.to_string()))?;
    Ok(format!("{number:016x}"))
}

/// The fault behind the words of a `fault` note, which are those of `strerror`.
pub fn fault(reason: &str) -> Fault {
    match reason {
        "No such file or directory" => Fault::NotFound,
        "Is a directory" => Fault::IsFolder,
        // `mkdir` says the latter of a file that is in its way.
        "Not a directory" | "File exists" => Fault::NotFolder,
        "Not a regular file" => Fault::NotRegular,
        "Read-only file system" => Fault::ReadOnly,
        "Permission denied" | "Operation not permitted" => Fault::Denied,
        _ => Fault::Other(reason.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::process::{Command, Stdio};

    use proptest::prelude::*;

    use super::*;

    fn run(input: &[u8]) -> Vec<u8> {
        let mut shell = Command::new("sh");
        shell.args(["-c", BOOTSTRAP]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut shell = shell.spawn().unwrap();
        shell.stdin.take().unwrap().write_all(input).unwrap();
        shell.wait_with_output().unwrap().stdout
    }

    #[test]
    fn a_script_that_is_cut_short_does_not_run() {
        let mut script = Script::default();
        script.call("echo", ["ran"]);
        let line = script.line();
        assert_eq!(run(&line), b"ran\n");
        assert_eq!(run(&line[..line.len() - 1]), b"");
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_word_reaches_the_shell_unchanged(
            word in prop::collection::vec(
                prop_oneof![1..=255u8, prop::sample::select(b"'\"\\\n$`%c07 ".as_slice())],
                0..24,
            ),
        ) {
            let mut script = Script::default();
            script.call("printf %s", [&word]);
            prop_assert_eq!(run(&script.line()), word);
        }
    }
}
