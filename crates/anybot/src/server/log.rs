//! The engine's log. It is bounded, and says what went wrong without quoting anyone.

use std::fmt::{self, Debug};
use std::fs;
use std::io::{self, Stderr};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anybot_platform::process::redirect_output;
use parking_lot::Mutex;
use tracing::field::Field;
use tracing_subscriber::field::MakeExt;
use tracing_subscriber::fmt::format::{Writer, debug_fn};
use tracing_subscriber::fmt::writer::MakeWriterExt;

const MOST_BYTES: u64 = 1 << 20;
const VALUE_CHARACTERS: usize = 300;
/// Their details are the system's words. Those of any other problem may echo a message or a key.
const EXPLAINED: [&str; 2] = ["Storage", "Keychain"];

/// Logs to standard error, and rotates `file` whenever that is where it leads.
pub fn start(file: PathBuf) {
    let file = Mutex::new(file);
    let open = move || -> Stderr {
        let _ = rotate(&file.lock());
        io::stderr()
    };
    // Libraries log what servers and programs tell them.
    let ours = open.with_filter(|event| event.target().starts_with("anybot"));
    let fields = debug_fn(write_field).delimited(" ");
    tracing_subscriber::fmt()
        .fmt_fields(fields)
        .with_writer(ours)
        .log_internal_errors(false)
        .init();
    // A panic's message can quote the text that was being worked on.
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        tracing::error!("a panic at {place}");
    }));
}

fn rotate(file: &Path) -> io::Result<()> {
    let output = fs::File::from(io::stderr().as_fd().try_clone_to_owned()?).metadata()?;
    let identity = |it: &fs::Metadata| (it.dev(), it.ino());
    if output.len() >= MOST_BYTES && identity(&output) == identity(&fs::metadata(file)?) {
        fs::rename(file, file.with_extension("log.1"))?;
        redirect_output(file)?;
    }
    Ok(())
}

fn write_field(out: &mut Writer<'_>, field: &Field, value: &dyn Debug) -> fmt::Result {
    match field.name() {
        "message" => write!(out, "{value:?}"),
        name => write!(out, "{name}={}", shown(name, &format!("{value:?}"))),
    }
}

/// A field that is not listed here is left out, so a new one starts closed.
fn shown(name: &str, value: &str) -> String {
    let code = value.split([' ', '(']).next().unwrap_or_default();
    let kept = match name {
        "bot" | "turn" | "routine" | "server" | "path" => value,
        "error" => before_quotation(value),
        "problem" => match value.split_once('"').filter(|_| EXPLAINED.contains(&code)) {
            Some((_, detail)) => return format!("{code}: {}", shown("error", detail)),
            None => code,
        },
        _ => "…",
    };
    kept.chars().filter(|character| !character.is_control()).take(VALUE_CHARACTERS).collect()
}

/// A parser's complaint quotes what it could not read.
fn before_quotation(text: &str) -> &str {
    text.split(['"', '`', '\'', '\\']).next().unwrap_or_default().trim_end()
}

#[cfg(test)]
mod tests {
    use anybot_protocol::Problem;

    use super::*;

    #[test]
    fn nothing_that_others_said_is_shown() {
        let problem = |problem: Problem| shown("problem", &format!("{problem:?}"));
        assert_eq!(problem(Problem::WrongKey { detail: "sk-marker".into() }), "WrongKey");
        assert_eq!(problem(Problem::UnknownBot { name: "marker".into() }), "UnknownBot");
        assert_eq!(problem(Problem::DiskFull), "DiskFull");
        let storage = |detail: &str| problem(Problem::Storage { detail: detail.into() });
        assert_eq!(storage("disk I/O error"), "Storage: disk I/O error");
        assert_eq!(storage("invalid type: string \"marker\""), "Storage: invalid type: string");
        assert_eq!(storage("unknown variant `marker`"), "Storage: unknown variant");
        assert_eq!(shown("text", "marker"), "…");
        assert_eq!(shown("path", &"a\n".repeat(1000)), "a".repeat(VALUE_CHARACTERS));
    }
}
