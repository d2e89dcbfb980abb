//! HTML is parsed in a child process, where a page made to hang, overflow or bloat the parser costs
//! only itself.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{ExitCode, Stdio};
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::html::{self, Job, Reading};
use crate::{Error, MOST_BYTES, SECONDS};

const ARGUMENT: &str = "__read-html";
const MEMORY_BYTES: u64 = 512 << 20;
/// JSON spells a control character in six bytes.
const REPLY_BYTES: u64 = 7 * MOST_BYTES as u64;

static AT_ONCE: Semaphore = Semaphore::const_new(3);

/// Reads a page, if this process was started for that. Call it at the start of `main`.
pub fn run_helper_if_asked() -> Option<ExitCode> {
    std::env::args_os().nth(1).filter(|argument| argument == ARGUMENT)?;
    Some(if serve().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn serve() -> io::Result<()> {
    limit(Resource::Core, 0)?;
    // It ends by itself even if the engine has been killed.
    limit(Resource::Cpu, SECONDS)?;
    // macOS does not count mapped memory, and refuses a limit below what it has reserved.
    if cfg!(target_os = "linux") {
        limit(Resource::Data, MEMORY_BYTES)?;
    }
    let mut job = Vec::new();
    io::stdin().read_to_end(&mut job)?;
    let reading = html::read(&serde_json::from_slice(&job)?)?;
    let mut out = io::stdout();
    out.write_all(&serde_json::to_vec(&reading)?)?;
    out.flush()
}

fn limit(resource: Resource, most: u64) -> io::Result<()> {
    let most = Some(getrlimit(resource).maximum.map_or(most, |already| already.min(most)));
    Ok(setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

pub(crate) async fn read(program: &Path, job: Job) -> Result<Reading, Error> {
    let _place = AT_ONCE.acquire().await;
    let mut child = Command::new(program)
        .arg(ARGUMENT)
        .env_clear()
        .current_dir("/")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .kill_on_drop(true)
        .spawn()
        .map_err(|error| Error::Unreadable(format!("AnyBot's reader did not start: {error}.")))?;
    let talk = async {
        let (mut to, from) = child.stdin.take().zip(child.stdout.take())?;
        to.write_all(&serde_json::to_vec(&job).ok()?).await.ok()?;
        drop((to, job));
        let mut reply = Vec::new();
        from.take(REPLY_BYTES).read_to_end(&mut reply).await.ok()?;
        let reading = serde_json::from_slice(&reply).ok()?;
        child.wait().await.ok().map(|_| reading)
    };
    let reading = timeout(Duration::from_secs(SECONDS), talk).await.ok().flatten();
    reading.ok_or_else(|| Error::Unreadable("Its markup is too tangled.".into()))
}
