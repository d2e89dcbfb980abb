//! The parent of a server's program: this same program, started again. It adopts what the server
//! abandons, and ends them all once the engine lets go of a socket, as it does however it dies.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{FromRawFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};
use std::thread;
use std::time::Duration;

use anybot_computers::kill_descendants;
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, setsid, wait};
use serde::{Deserialize, Serialize};

pub(super) const ARGUMENT: &str = "--internal-mcp-keeper";
pub(super) const LIFELINE: RawFd = 3;
/// To leave once its input has closed, and as long again after `SIGTERM`.
const GRACE: Duration = Duration::from_millis(700);

/// The one line on the lifeline. The keeper itself is thus not affected by the variables.
#[derive(Serialize, Deserialize)]
pub(super) struct Order {
    pub program: OsString,
    pub args: Vec<String>,
    pub env: Vec<(String, OsString)>,
    pub cwd: OsString,
}

/// Runs the keeper if this was started as one. Call it first in `main`.
pub fn run_helper_if_asked() -> Option<ExitCode> {
    std::env::args_os().nth(1).filter(|argument| argument == ARGUMENT)?;
    let outcome = keep().inspect_err(|error| say(&format!("It could not be started: {error}")));
    kill_descendants();
    while retry_on_intr(|| wait(WaitOptions::empty())).is_ok() {}
    Some(if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn keep() -> io::Result<()> {
    #[expect(unsafe_code, reason = "an inherited descriptor is known only by its number")]
    // SAFETY: the engine put it there, and nothing else in this process owns it.
    let lifeline = unsafe { File::from_raw_fd(LIFELINE) };
    fcntl_setfd(&lifeline, FdFlags::CLOEXEC)?;
    setsid()?;
    #[cfg(target_os = "linux")]
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;

    let mut lifeline = BufReader::new(lifeline);
    let mut line = String::new();
    lifeline.read_line(&mut line)?;
    let Order { program, args, env, cwd } = serde_json::from_str(&line)?;
    // In a group of its own, so that its `kill 0` spares the keeper.
    let server =
        Command::new(program).args(args).envs(env).current_dir(cwd).process_group(0).spawn()?;
    let server = Pid::from_child(&server);
    // Only now, or the server would inherit this. Whoever ends AnyBot by name signals keepers too.
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
        #[expect(unsafe_code, reason = "rustix has no safe way to ignore a signal")]
        // SAFETY: no handler is installed.
        unsafe {
            libc::signal(signal, libc::SIG_IGN)
        };
    }
    // The engine must notice when the server closes its ends.
    let nothing = File::options().read(true).write(true).open("/dev/null")?;
    rustix::stdio::dup2_stdin(&nothing)?;
    rustix::stdio::dup2_stdout(&nothing)?;

    thread::Builder::new().spawn(move || {
        let _ = io::copy(&mut lifeline, &mut io::sink());
        thread::sleep(GRACE);
        let _ = kill_process_group(server, Signal::TERM);
        thread::sleep(GRACE);
        kill_descendants();
    })?;
    loop {
        let ended = retry_on_intr(|| wait(WaitOptions::empty()))?;
        if let Some((_, status)) = ended.filter(|(pid, _)| *pid == server) {
            match (status.exit_status(), status.terminating_signal()) {
                (Some(status @ 1..), _) => say(&format!("Exit status {status}.")),
                (_, Some(signal)) => say(&format!("Ended by signal {signal}.")),
                _ => {}
            }
            return Ok(());
        }
    }
}

/// Not `eprintln`, which panics if the engine has gone.
fn say(words: &str) {
    let _ = writeln!(io::stderr(), "{words}");
}
