//! The person's desktop: whether there is one, and handing files to it.

use std::ffi::OsStr;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::session::later_variables;

const OPENER: &str = if cfg!(target_os = "macos") { "/usr/bin/open" } else { "xdg-open" };
/// An opener that is still running after this long has become the viewer.
const FAILS_WITHIN: Duration = Duration::from_secs(1);

/// Whether a window could be shown.
pub fn has_display() -> bool {
    let set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "macos") {
        !set("SSH_CONNECTION")
    } else {
        set("DISPLAY") || set("WAYLAND_DISPLAY")
    }
}

/// Opens a file in its usual program. `path` is absolute, so it cannot be read as an option.
pub fn open(path: &Path) -> io::Result<()> {
    run_opener(&[path.as_os_str()])
}

/// Shows a file, or the inside of a folder, in the file manager. It never opens the file itself.
pub fn show(folder: &Path, name: Option<&OsStr>) -> io::Result<()> {
    match name {
        Some(name) if cfg!(target_os = "macos") => {
            run_opener(&["-R".as_ref(), folder.join(name).as_os_str()])
        }
        // With the closing slash, only a folder can answer to the path.
        _ => run_opener(&[folder.join("").as_os_str()]),
    }
}

/// Opens an `http` address in the usual browser.
pub fn browse(url: &str, activation: Option<&str>) -> io::Result<()> {
    launch(OPENER.as_ref(), &[url.as_ref()], activation)
}

fn run_opener(arguments: &[&OsStr]) -> io::Result<()> {
    launch(OPENER.as_ref(), arguments, None)
}

/// Starts a program on the desktop, without the engine's keys. It may outlive the engine.
/// `activation` is the desktop's token that lets its window take the focus.
pub fn launch(program: &Path, arguments: &[&OsStr], activation: Option<&str>) -> io::Result<()> {
    let described =
        |cause: &dyn std::fmt::Display| io::Error::other(format!("{}: {cause}", program.display()));
    let mut command = Command::new(program);
    command.args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command.process_group(0).envs(later_variables().into_iter().filter(|(name, _)| !is_key(name)));
    command.envs(activation.map(|token| ("XDG_ACTIVATION_TOKEN", token)));
    for (name, _) in std::env::vars_os().filter(|(name, _)| is_key(name)) {
        command.env_remove(name);
    }
    let mut opener = command.spawn().map_err(|error| described(&error))?;
    let (exited, exit) = mpsc::channel();
    std::thread::spawn(move || exited.send(opener.wait()));
    match exit.recv_timeout(FAILS_WITHIN) {
        Ok(Ok(status)) if !status.success() => Err(described(&status)),
        _ => Ok(()),
    }
}

fn is_key(variable: impl AsRef<OsStr>) -> bool {
    variable.as_ref().as_encoded_bytes().ends_with(b"_API_KEY")
}
