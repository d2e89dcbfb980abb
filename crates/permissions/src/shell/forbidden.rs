//! The commands that never run, on any computer.

use super::arguments::{Valued, arguments, is_among, operands};
use super::mentions::join;
use super::script::{Part, Script};

pub const WIPES_HOME: &str = "rm -rf ~";
const WIPES_ALL: &str = "rm -rf /";

const PROGRAMS: &str =
    "sudo sudoedit doas pkexec su dd mkfs mke2fs newfs shutdown reboot halt poweroff";
/// These are refused only with some arguments.
const SUSPECTS: &str = "rm diskutil systemctl init telinit";

/// The name of the first such command in `text`.
pub fn forbidden(text: &str) -> Option<String> {
    // Most commands name none of the programs, and need not be parsed.
    let bare = text.replace("\\\n", "").replace(['\'', '"', '\\'], "").to_ascii_lowercase();
    let mut names = bare.split(|letter: char| !letter.is_ascii_alphanumeric());
    if !names.any(|name| is_among(PROGRAMS, name) || is_among(SUSPECTS, name)) {
        return None;
    }
    Script::read(text).calls().find_map(Part::forbidden)
}

impl Part {
    /// What `rm -r` would remove or empty, from the folder that the command starts in.
    pub fn wiped(&self) -> Vec<String> {
        let is_recursive = || {
            arguments(self.arguments(), Valued::default())
                .iter()
                .any(|option| option.is("rR", "recursive"))
        };
        if self.program() != "rm" || !is_recursive() {
            return Vec::new();
        }
        let targets = operands(self.arguments(), Valued::default());
        let traced = targets.iter().filter(|word| word.is_traceable() && !word.text.is_empty());
        let whole = |path: String| match path
            .trim_end_matches('/')
            .rsplit_once('/')
            .unwrap_or((".", &path))
        {
            (folder, "*" | "*/" | "**" | ".*") => format!("{folder}/"),
            _ => path.clone(),
        };
        traced.filter_map(|word| join(self.folder.as_deref(), &whole(word.path()))).collect()
    }

    fn forbidden(&self) -> Option<String> {
        let program = self.program();
        let verbs = || {
            operands(self.arguments(), Valued::default())
                .into_iter()
                .map(|word| word.text.to_lowercase())
        };
        let verb = match program.as_str() {
            "rm" if self.has("--no-preserve-root") => return Some(WIPES_ALL.to_owned()),
            "rm" => {
                return self
                    .wiped()
                    .iter()
                    .find_map(|path| wipes_everything(path))
                    .map(str::to_owned);
            }
            "diskutil" => verbs().take(2).find(|verb| {
                verb.starts_with("erase")
                    || is_among("secureerase zerodisk randomdisk partitiondisk reformat", verb)
            }),
            "systemctl" => {
                verbs().next().filter(|verb| is_among("reboot poweroff halt kexec", verb))
            }
            "init" | "telinit" => verbs().next().filter(|level| is_among("0 6", level)),
            _ if program.starts_with("mkfs.") || program.starts_with("newfs_") => {
                return Some("mkfs".to_owned());
            }
            _ => return is_among(PROGRAMS, &program).then_some(program),
        };
        verb.map(|verb| format!("{program} {verb}"))
    }
}

fn wipes_everything(path: &str) -> Option<&'static str> {
    let (start, rest) = path.split_once('/').unwrap_or((path, ""));
    let depth = rest.split('/').fold(0_usize, |depth, step| match step {
        "" | "." => depth,
        ".." => depth.saturating_sub(1),
        _ => depth + 1,
    });
    match (start, depth) {
        ("", 0) => Some(WIPES_ALL),
        ("~", 0) => Some(WIPES_HOME),
        _ => None,
    }
}
