//! The life of one supervisor and its sandbox.

use std::fmt::Display;
use std::fs::DirBuilder;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Arc, LazyLock, mpsc};
use std::time::Duration;

use anybot_protocol::Problem;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::UnixStream;
use tokio::net::unix::OwnedWriteHalf;
use tokio::process::{Child, ChildStdout, Command};
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::time::timeout;

#[cfg(target_os = "linux")]
use super::bubblewrap as system;
use super::doors::Doors;
use super::layout::Layout;
#[cfg(target_os = "macos")]
use super::seatbelt as system;
use crate::supervisor::SUPERVISOR_ARGUMENT;
use crate::wire::{self, Duties, Walls};
use crate::{Error, Fault, Site};

pub(super) const GREETING_TIME: Duration = Duration::from_secs(20);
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

/// All that a supervisor is started from.
pub struct Plan {
    pub layout: Layout,
    pub duties: Duties,
    /// Without them a sandbox is offline.
    pub doors: Option<Arc<Doors>>,
}

pub struct Sandbox {
    process: Child,
    /// The supervisor's standard input. Listeners come back the other way.
    input: Option<UnixStream>,
    setup: Vec<u8>,
    doors: Option<Arc<Doors>>,
    /// Holds this sandbox's temporary folder. Never reused, because a link that a command left
    /// there would steer the next sandbox's mount points.
    scratch: PathBuf,
}

impl Sandbox {
    pub async fn launch(site: Arc<Site>, plan: Plan) -> Result<Self, Problem> {
        let (sender, launched) = oneshot::channel();
        let runtime = Handle::current();
        let errand = Box::new(move || {
            let _runtime = runtime.enter();
            let _ = sender.send(Self::spawn(&site, plan));
        });
        LAUNCHER.as_ref().map_err(failed)?.send(errand).map_err(failed)?;
        launched.await.map_err(failed)?
    }

    fn spawn(site: &Site, Plan { mut layout, duties, doors }: Plan) -> Result<Self, Problem> {
        let scratch = scratch_folder(site, "sandbox-")
            .map_err(|error| failed(format_args!("{}: {error}", site.scratch.display())))?;
        let setup = wire::encode(&(layout.walls, duties)).map_err(failed)?;
        let (input, theirs) = channel().map_err(failed)?;
        layout.environment.extend(doors.iter().flat_map(|doors| doors.variables()));

        let command = match layout.walls {
            Walls::None => bare(&layout, scratch.path()),
            #[cfg(target_os = "linux")]
            _ => {
                let shared = doors.as_ref().and_then(|doors| doors.shared_network());
                shared.map(|network| network.send(&input)).transpose().map_err(failed)?;
                system::command(&layout, scratch.path(), shared.is_some())?
            }
            #[cfg(target_os = "macos")]
            _ => {
                let ports = doors.as_ref().map(|doors| doors.ports()).unwrap_or_default();
                system::command(&layout, scratch.path(), &ports)?
            }
        };
        let process = Command::from(command)
            .arg(SUPERVISOR_ARGUMENT)
            .stdin(theirs)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            // Ctrl-C in the engine's terminal is for the engine, which then ends this in order.
            .process_group(0)
            // Outside a sandbox, only the supervisor itself can end its commands.
            .kill_on_drop(layout.walls != Walls::None)
            .spawn()
            .map_err(failed)?;
        Ok(Self { process, input: Some(input), setup, doors, scratch: scratch.keep() })
    }

    pub fn doors(&self) -> Option<&Arc<Doors>> {
        self.doors.as_ref()
    }

    /// Waits until the supervisor is ready, and returns the channel to it.
    pub async fn connect(&mut self) -> Result<(OwnedWriteHalf, BufReader<ChildStdout>), Error> {
        let (Some(input), Some(replies)) = (self.input.take(), self.process.stdout.take()) else {
            return Err(failed("the sandbox's channel is already in use").into());
        };
        let (_listeners, mut requests) = input.into_split();
        let mut replies = BufReader::new(replies);
        let introduction = async {
            if wire::receive::<String>(&mut replies).await? != wire::GREETING {
                return Ok(None);
            }
            requests.write_all(&self.setup).await?;
            wire::receive::<Result<(), Fault>>(&mut replies).await.map(Some)
        };
        let problem = match timeout(GREETING_TIME, introduction).await {
            Ok(Ok(Some(readiness))) => {
                readiness?;
                #[cfg(target_os = "linux")]
                if let Some(doors) = &self.doors {
                    tokio::spawn(Doors::admit_all(Arc::downgrade(doors), _listeners));
                }
                return Ok((requests, replies));
            }
            Ok(Ok(None)) => failed("the anybot program has changed since the engine started"),
            Ok(Err(error)) => complaint(&mut self.process, error).await,
            Err(_) => failed("the supervisor did not start in time"),
        };
        Err(problem.into())
    }

    /// With its channel closed, the supervisor stops its commands and exits. Failing that, it is
    /// killed.
    pub async fn end(mut self) {
        drop((self.input.take(), self.process.stdout.take(), self.doors.take()));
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

fn bare(layout: &Layout, scratch: &Path) -> std::process::Command {
    let mut command = std::process::Command::new(&layout.program);
    command.env_clear().env("TMPDIR", scratch).envs(&layout.environment).current_dir(&layout.home);
    command
}

/// The engine's end, and a child's.
pub(super) fn channel() -> io::Result<(UnixStream, OwnedFd)> {
    let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
    ours.set_nonblocking(true)?;
    Ok((UnixStream::from_std(ours)?, theirs.into()))
}

/// Why a process hung up, in its own words if it has any.
pub(super) async fn complaint(process: &mut Child, error: io::Error) -> Problem {
    let mut complaint = Vec::new();
    if let Some(complaints) = process.stderr.take() {
        let mut complaints = complaints.take(MAX_COMPLAINT_BYTES);
        let _ = timeout(EXIT_TIME, complaints.read_to_end(&mut complaint)).await;
    }
    match String::from_utf8_lossy(&complaint).trim() {
        "" => failed(format_args!("the supervisor did not start: {error}")),
        complaint => system::diagnose(complaint.to_owned()),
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
