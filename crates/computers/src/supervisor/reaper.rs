//! The parent of one command at a time. It adopts whatever the command abandons, so the
//! command's tree is exactly the reaper's descendants.
//!
//! Commands arrive on standard input, reports leave on standard output, and standard error is
//! the pipe that a command prints to.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use rustix::io::retry_on_intr;
use rustix::process::{Pid, WaitOptions, setsid, wait};

use crate::places::locate;
use crate::wire::{self, Reply};
use crate::{Command, Exit, Fault};

const SHELL: &str = "/bin/bash";

pub fn run() -> io::Result<()> {
    setsid()?;
    #[cfg(target_os = "linux")]
    {
        rustix::process::set_dumpable_behavior(rustix::process::DumpableBehavior::NotDumpable)?;
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    }

    let reports = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    while let Ok(command) = wire::read(&mut io::stdin().lock()) {
        see_through(command, &reports)?;
    }
    Ok(())
}

fn see_through(command: Command, mut reports: &File) -> io::Result<()> {
    let shell = match start(command) {
        Ok(shell) => shell,
        Err(fault) => return wire::write(&mut reports, &Reply::Failed(fault)),
    };
    wire::write(&mut reports, &Reply::Started)?;

    let status = loop {
        if let Some((pid, status)) = retry_on_intr(|| wait(WaitOptions::empty()))?
            && pid == shell
        {
            let signal = status.terminating_signal().unwrap_or_default();
            break status.exit_status().unwrap_or(128 + signal);
        }
    };
    let left_children = any_left(shell);
    wire::write(&mut reports, &Reply::Exited(Exit { status, left_children }))?;
    outlast(shell);
    // The supervisor does the measuring.
    wire::write(&mut reports, &Reply::Gone { cpu: Default::default() })
}

fn start(command: Command) -> Result<Pid, Fault> {
    let cwd = locate(&std::env::current_dir()?, command.cwd.as_deref().unwrap_or("~"));
    // Checked apart, since a failure to start would not say whether the folder was at fault.
    cwd.join(".").metadata()?;
    let shell = std::process::Command::new(SHELL)
        .arg0("bash")
        .args(["-c", "--", &command.script])
        .current_dir(cwd)
        .envs(command.variables)
        .stdin(Stdio::null())
        .stdout(io::stderr())
        // So that `kill 0` in a script spares the reaper.
        .process_group(0)
        .spawn()
        .map_err(|error| Fault::Other(format!("{SHELL} did not start: {error}")))?;
    Ok(Pid::from_child(&shell))
}

#[cfg(target_os = "linux")]
fn any_left(_shell: Pid) -> bool {
    loop {
        match wait(WaitOptions::NOHANG) {
            Ok(Some(_)) => {}
            Ok(None) => return true,
            Err(_) => return false,
        }
    }
}

#[cfg(target_os = "linux")]
fn outlast(_shell: Pid) {
    while retry_on_intr(|| wait(WaitOptions::empty())).is_ok() {}
}

/// macOS has no subreapers, so the shell's process group stands in for the tree.
#[cfg(not(target_os = "linux"))]
fn any_left(shell: Pid) -> bool {
    rustix::process::test_kill_process_group(shell).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn outlast(shell: Pid) {
    while any_left(shell) {
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
}
