//! Starts the next engine, never before this one has gone.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::{CommandExt, parent_id};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;

use anybot_platform::{Folders, process};

const ARGUMENT: &str = "--internal-successor";
const CHECK_EVERY: Duration = Duration::from_millis(200);
/// These belong to the one command or click that started a process.
const PER_COMMAND: [&str; 5] = [
    "ANYBOT_CONVERSATION_ID",
    "ANYBOT_REQUEST_ID",
    "ANYBOT_TREE",
    "DESKTOP_STARTUP_ID",
    "XDG_ACTIVATION_TOKEN",
];

/// `program`, in the environment that an engine on `folders` is to have.
pub fn engine_command(program: &Path, folders: &Folders) -> Command {
    let mut command = Command::new(program);
    for name in PER_COMMAND {
        command.env_remove(name);
    }
    if folders.portable {
        command.env("ANYBOT_HOME", &folders.data);
    }
    command
}

/// Leaves a `helper` behind, which starts `installed` once this process has exited.
pub fn appoint(helper: &Path, installed: &Path, folders: &Folders) -> io::Result<()> {
    // An engine that cannot start says why here.
    let log = File::options().append(true).create(true).mode(0o600).open(folders.log());
    let mut command = engine_command(helper, folders);
    command.arg(ARGUMENT).arg(std::process::id().to_string()).arg(installed);
    command.stdin(Stdio::null()).stdout(Stdio::null());
    command.stderr(log.map_or_else(|_| Stdio::null(), Stdio::from)).spawn().map(drop)
}

/// For an engine that a service manager watches, which would take an exit for the end. Nothing of
/// the old program outlives the call. It returns only if it fails.
pub fn take_place(installed: &Path, folders: &Folders) -> io::Error {
    engine_command(installed, folders).arg("serve").exec()
}

/// Call it at the start of `main`.
pub fn run_helper_if_asked() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|argument| argument == ARGUMENT)?;
    let (engine, installed) = (arguments.next()?.to_str()?.parse().ok()?, arguments.next()?);
    Some(succeed(engine, installed).map_or_else(
        |error| {
            eprintln!("anybot: cannot start the next engine: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    ))
}

fn succeed(engine: u32, installed: OsString) -> io::Result<()> {
    process::leave_session()?;
    // A process gets a new parent as the old one exits, even if nobody has waited for that yet.
    while parent_id() == engine {
        std::thread::sleep(CHECK_EVERY);
    }
    Command::new(installed).args(["serve", "--detached"]).spawn().map(drop)
}
