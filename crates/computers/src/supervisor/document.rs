//! Each document is read by a fresh child of the supervisor, where one made to hang, overflow or
//! bloat the parser costs only itself.

use std::fs::File;
use std::io::{self, Read};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::Builder;
use std::time::{Duration, Instant};

use anybot_documents::{MAX_DOCUMENT_BYTES, Query, Unreadable};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};
use tokio_util::sync::CancellationToken;

use super::commands::Commands;
use super::processes;
use crate::{Reading, wire};

pub const READER_ARGUMENT: &str = "--internal-read-document";
const TIME: Duration = Duration::from_secs(25);
const MEMORY_BYTES: u64 = 512 << 20;
const CHECK_INTERVAL: Duration = Duration::from_millis(200);

/// The child's side: a query and then the file come in, and a reading goes out.
pub fn serve() -> io::Result<()> {
    limit(Resource::Core, 0)?;
    // It ends by itself even if the supervisor has been killed.
    limit(Resource::Cpu, 2 * TIME.as_secs())?;
    // macOS does not count mapped memory, so there it is the supervisor's checks that hold.
    if cfg!(target_os = "linux") {
        limit(Resource::Data, MEMORY_BYTES)?;
    }
    let mut input = io::stdin().lock();
    let query: Query = wire::read(&mut input)?;
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    wire::write(&mut io::stdout(), &anybot_documents::read(bytes, &query))
}

fn limit(resource: Resource, most: u64) -> io::Result<()> {
    let most = Some(most.min(getrlimit(resource).maximum.unwrap_or(most)));
    Ok(setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

pub fn read(
    commands: &Commands,
    file: File,
    query: Query,
    cancelled: &CancellationToken,
) -> io::Result<Reading> {
    if file.metadata()?.len() > MAX_DOCUMENT_BYTES as u64 {
        return Ok(Err(Unreadable::TooLarge));
    }
    let mut child = commands.start_helper(|program| {
        program.arg(READER_ARGUMENT).env_clear();
        program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    })?;
    let reading = converse(&mut child, file, query, cancelled);
    commands.end_helper(child);
    reading
}

fn converse(
    child: &mut Child,
    file: File,
    query: Query,
    cancelled: &CancellationToken,
) -> io::Result<Reading> {
    let pipes = child.stdin.take().zip(child.stdout.take());
    let (mut to, mut from) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
    let (sender, answer) = mpsc::channel();
    // Ending the child ends this too.
    Builder::new().spawn(move || {
        wire::write(&mut to, &query).ok()?;
        io::copy(&mut file.take(MAX_DOCUMENT_BYTES as u64 + 1), &mut to).ok()?;
        drop(to);
        sender.send(wire::read::<Reading>(&mut from).ok()?).ok()
    })?;

    let (pid, deadline) = (Pid::from_child(child), Instant::now() + TIME);
    let is_bloated =
        || processes::list().iter().any(|it| it.pid == pid && it.resident_bytes > MEMORY_BYTES);
    while !cancelled.is_cancelled() && Instant::now() < deadline {
        match answer.recv_timeout(CHECK_INTERVAL) {
            Ok(reading) => return Ok(reading),
            Err(RecvTimeoutError::Timeout) if !is_bloated() => {}
            Err(_) => return Ok(Err(Unreadable::Crashed)),
        }
    }
    Ok(Err(Unreadable::TooSlow))
}
