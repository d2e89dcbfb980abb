//! The life of one sandbox process.

use std::fmt::Display;
use std::fs::{self, DirBuilder, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Arc, LazyLock, mpsc};
use std::time::Duration;

use anybot_protocol::Problem;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::time::timeout;

#[cfg(target_os = "linux")]
use super::bubblewrap as system;
use super::layout::Layout;
#[cfg(target_os = "macos")]
use super::seatbelt as system;
use crate::supervisor::SUPERVISOR_ARGUMENT;
use crate::{Site, wire};

const GREETING_TIME: Duration = Duration::from_secs(20);
const EXIT_TIME: Duration = Duration::from_secs(2);
const MAX_COMPLAINT_BYTES: u64 = 2000;

type Errand = Box<dyn FnOnce() + Send>;

/// bubblewrap dies with the *thread* that started it, so all sandboxes start from one that lasts.
static LAUNCHER: LazyLock<io::Result<mpsc::Sender<Errand>>> = LazyLock::new(|| {
    let (sender, errands) = mpsc::channel::<Errand>();
    let run = move || errands.into_iter().for_each(|errand| errand());
    std::thread::Builder::new().name("sandbox-launcher".into()).spawn(run)?;
    Ok(sender)
});

pub struct Sandbox {
    process: Child,
    /// Holds this sandbox's temporary folder. Never reused, because a link that a command left
    /// there would steer the next sandbox's mount points.
    scratch: PathBuf,
}

impl Sandbox {
    pub async fn launch(site: Arc<Site>, folder: PathBuf) -> Result<Self, Problem> {
        let (sender, launched) = oneshot::channel();
        let runtime = Handle::current();
        let errand = Box::new(move || {
            let _runtime = runtime.enter();
            let _ = sender.send(Self::spawn(&site, &folder));
        });
        LAUNCHER.as_ref().map_err(failed)?.send(errand).map_err(failed)?;
        launched.await.map_err(failed)?
    }

    fn spawn(site: &Site, folder: &Path) -> Result<Self, Problem> {
        let about = |path: &Path, error| failed(format_args!("{}: {error}", path.display()));
        prepare_folder(folder).map_err(|error| about(folder, error))?;
        let scratch =
            scratch_folder(site, "sandbox-").map_err(|error| about(&site.scratch, error))?;
        let layout =
            Layout::survey(site, folder, &|name| std::env::var_os(name)).map_err(failed)?;

        let process = Command::from(system::command(&layout, scratch.path())?)
            .arg(SUPERVISOR_ARGUMENT)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            // Ctrl-C in the engine's terminal is for the engine, which then ends this in order.
            .process_group(0)
            .kill_on_drop(true)
            .spawn()
            .map_err(failed)?;
        Ok(Self { process, scratch: scratch.keep() })
    }

    /// Waits for the supervisor to introduce itself, and returns the channel to it.
    pub async fn connect(&mut self) -> Result<(ChildStdin, BufReader<ChildStdout>), Problem> {
        let process = &mut self.process;
        let (Some(requests), Some(replies), Some(complaints)) =
            (process.stdin.take(), process.stdout.take(), process.stderr.take())
        else {
            return Err(failed("the sandbox's channel is already in use"));
        };
        let mut replies = BufReader::new(replies);
        match timeout(GREETING_TIME, wire::receive::<String>(&mut replies)).await {
            Ok(Ok(greeting)) if greeting == wire::GREETING => Ok((requests, replies)),
            Ok(Ok(_)) => Err(failed("the anybot program has changed since the engine started")),
            Ok(Err(error)) => {
                let mut complaint = Vec::new();
                let mut complaints = complaints.take(MAX_COMPLAINT_BYTES);
                let _ = timeout(EXIT_TIME, complaints.read_to_end(&mut complaint)).await;
                Err(match String::from_utf8_lossy(&complaint).trim() {
                    "" => failed(format_args!("the supervisor did not start: {error}")),
                    complaint => system::diagnose(complaint.to_owned()),
                })
            }
            Err(_) => Err(failed("the supervisor did not start in time")),
        }
    }

    /// With its channel closed, the supervisor stops its commands and exits. Failing that, it is
    /// killed.
    pub async fn end(mut self) {
        drop((self.process.stdin.take(), self.process.stdout.take()));
        if timeout(EXIT_TIME, self.process.wait()).await.is_err() {
            let _ = timeout(EXIT_TIME, self.process.kill()).await;
        }
        // A large folder goes on being removed in the background.
        let removal = tokio::task::spawn_blocking(move || {
            if let Err(error) = discard_scratch(&self.scratch) {
                tracing::warn!(%error, "a sandbox's temporary folder was left behind");
            }
        });
        let _ = timeout(EXIT_TIME, removal).await;
    }
}

pub fn failed(detail: impl Display) -> Problem {
    Problem::SandboxFailed { detail: detail.to_string() }
}

pub fn scratch_folder(site: &Site, prefix: &str) -> io::Result<TempDir> {
    DirBuilder::new().recursive(true).mode(0o700).create(&site.scratch)?;
    tempfile::Builder::new().prefix(prefix).tempdir_in(site.scratch.canonicalize()?)
}

/// Removes a folder that commands have written in, if it exists. They can leave read-only
/// folders and endless nesting, which the system's own tools cope with and `remove_dir_all`
/// does not.
pub fn discard_scratch(folder: &Path) -> io::Result<()> {
    let run = |program: &str, options: &[&str]| {
        let mut command = std::process::Command::new(program);
        command.args(options).arg(folder).stdin(Stdio::null()).stderr(Stdio::null()).status()
    };
    let remove = || run("/bin/rm", &["-rf", "--"]).map(|status| status.success());
    if !folder.exists() || remove()? {
        return Ok(());
    }
    run("/bin/chmod", &["-R", "--", "u+rwx"])?;
    if remove()? { Ok(()) } else { Err(io::Error::other("the folder cannot be removed")) }
}

fn prepare_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    // A bot can lock itself out of its own folder.
    match folder.metadata()?.permissions().mode() {
        mode if mode & 0o700 == 0o700 => Ok(()),
        mode => fs::set_permissions(folder, Permissions::from_mode(mode | 0o700)),
    }
}
