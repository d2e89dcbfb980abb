//! A systemd user unit.

use std::path::{Path, PathBuf};

use anybot_protocol::Problem;

use super::{Place, as_text, name, unfit};
use crate::Folders;

/// The colon keeps a `$` as it is.
const BEFORE_PROGRAM: &str = "ExecStart=\":";
const AFTER_PROGRAM: &str = "\" serve";

pub fn manages_this_user() -> bool {
    folder_in("XDG_RUNTIME_DIR").is_some_and(|folder| folder.join("systemd").is_dir())
}

/// The first process of a container counts too: all else ends with it.
pub fn started_this_process() -> bool {
    let own = std::process::id();
    own == 1 || std::env::var("SYSTEMD_EXEC_PID").is_ok_and(|pid| pid.parse() == Ok(own))
}

/// Many desktops never reach `graphical-session.target`, and bots need no desktop.
pub fn place(folders: &Folders) -> Place {
    let config =
        folder_in("XDG_CONFIG_HOME").unwrap_or_else(|| folders.person_home.join(".config"));
    let (units, name) = (config.join("systemd/user"), name(folders, "anybot") + ".service");
    Place { file: units.join(&name), link: Some(units.join("default.target.wants").join(name)) }
}

pub fn text(folders: &Folders, program: &Path) -> Result<String, Problem> {
    // systemd refuses these in a program's path, however they are escaped.
    if as_text(program)?.contains(['"', '\'', '\\']) {
        return Err(unfit(program));
    }
    let program = escape(as_text(program)?);
    let (variable, folder) = match folders.data.parent() {
        Some(parent) if !folders.portable => ("XDG_DATA_HOME", parent),
        _ => ("ANYBOT_HOME", folders.data.as_path()),
    };
    let folder = escape(as_text(folder)?);
    Ok(format!(
        r#"[Unit]
Description=AnyBot
Wants=dbus.socket
After=dbus.socket

[Service]
{BEFORE_PROGRAM}{program}{AFTER_PROGRAM}
Environment="{variable}={folder}"
# After a fatal signal or a panic. Not after Quit, nor when another engine runs already.
Restart=on-abnormal
RestartForceExitStatus=101
RestartSec=2
# A window or a browser that the engine opened outlives it.
KillMode=process

[Install]
WantedBy=default.target
"#
    ))
}

pub fn program_in(text: &str) -> Option<String> {
    let line = text.lines().find_map(|line| line.strip_prefix(BEFORE_PROGRAM))?;
    Some(line.split_once(AFTER_PROGRAM)?.0.replace("%%", "%"))
}

/// For the inside of double quotes.
fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', "\\\"").replace('%', "%%")
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_absolute())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folders(data: &str, portable: bool) -> Folders {
        Folders { person_home: "/h".into(), data: data.into(), bots: "/b".into(), portable }
    }

    #[test]
    fn paths_stay_paths_in_a_unit() {
        let program = "/opt/100%h $USER 報告/anybot";
        let unit = text(&folders(r#"/a "b" \n %u"#, true), program.as_ref()).unwrap();
        assert!(unit.contains("\nExecStart=\":/opt/100%%h $USER 報告/anybot\" serve\n"), "{unit}");
        assert!(unit.contains(r#"Environment="ANYBOT_HOME=/a \"b\" \\n %%u""#), "{unit}");
        assert_eq!(program_in(&unit).as_deref(), Some(program));
    }

    #[test]
    fn the_usual_data_folder_is_kept_without_becoming_portable() {
        let unit = text(&folders("/x/anybot", false), "/bin/anybot".as_ref()).unwrap();
        assert!(unit.contains("\nEnvironment=\"XDG_DATA_HOME=/x\"\n"), "{unit}");
        assert!(!unit.contains("ANYBOT_HOME"));
    }

    #[test]
    fn a_path_that_a_unit_cannot_hold_is_refused() {
        for (data, program) in [("/a\nExecStartPre=/b", "/bin/anybot"), ("/a", "/it's/anybot")] {
            let refused = text(&folders(data, true), program.as_ref());
            assert!(matches!(refused, Err(Problem::LoginPathUnfit { .. })), "{refused:?}");
        }
    }
}
