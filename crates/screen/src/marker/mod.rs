//! The pill that names the bot which holds the person's screen, and the key that stops it.
//!
//! It is a child process, so that the engine holds no fonts and no window system's library. The
//! child reads its line, answers with one line once it is up, and writes again at the stop key. It
//! ends with its input, which means that the engine has died, and then lifts what that left down.

mod pill;
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[cfg_attr(not(target_os = "macos"), path = "x11/mod.rs")]
mod system;

use std::io::{self, Write};
use std::path::Path;
use std::process::{ExitCode, Stdio};
use std::time::Duration;

use anybot_protocol::Problem;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};
use tokio::sync::Mutex;

#[cfg(target_os = "macos")]
use crate::macos::Aftercare;
#[cfg(not(target_os = "macos"))]
use crate::x11::Aftercare;

pub const STOP_KEY: &str =
    if cfg!(target_os = "macos") { "Control+Option+Esc" } else { "Ctrl+Alt+Esc" };

const ARGUMENT: &str = "__marker";
const READY: &str = "ready";
const STARTS_WITHIN: Duration = Duration::from_secs(20);
const LONGEST_LINE: usize = 200;

type Failure = Box<dyn std::error::Error>;

/// Dropping it takes it off the screen.
pub struct Marker {
    _child: Child,
    /// `None` once it has told of the stop key.
    news: Mutex<Option<Lines<BufReader<ChildStdout>>>>,
}

impl Marker {
    /// Returns once `text` is on the screen and the stop key works. `program` is `anybot`.
    /// After a `·`, the text names [`STOP_KEY`].
    pub async fn show(program: &Path, text: &str) -> Result<Self, Problem> {
        let started = tokio::time::timeout(STARTS_WITHIN, Self::start(program, text)).await;
        started.unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into())).map_err(|error| {
            Problem::ScreenFailed {
                detail: format!("The marker that names the bot cannot be shown: {error}"),
            }
        })
    }

    async fn start(program: &Path, text: &str) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true);
        // A signal to the engine's group must leave it to tidy up.
        let mut child = command.process_group(0).spawn()?;
        let (Some(input), Some(output)) = (child.stdin.as_mut(), child.stdout.take()) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let line: String = text.chars().filter(|it| !it.is_control()).take(LONGEST_LINE).collect();
        input.write_all((line + "\n").as_bytes()).await?;
        let mut news = BufReader::new(output).lines();
        match news.next_line().await? {
            Some(line) if line == READY => Ok(Self { _child: child, news: Mutex::new(Some(news)) }),
            Some(reason) => Err(io::Error::other(reason)),
            None => Err(io::Error::other("its process ended")),
        }
    }

    /// Also returns if the marker has died, since nothing may act unmarked. It stays returned.
    pub async fn stop_pressed(&self) {
        let mut news = self.news.lock().await;
        if let Some(lines) = news.as_mut() {
            let _ = lines.next_line().await;
            *news = None;
        }
    }
}

/// Becomes the marker if that is what this process was started as. Call it on the main thread.
pub fn run_helper_if_asked() -> Option<ExitCode> {
    std::env::args_os().nth(1).filter(|argument| argument == ARGUMENT)?;
    let Err(error) = run();
    tell(&error.to_string());
    Some(ExitCode::FAILURE)
}

fn run() -> Result<std::convert::Infallible, Failure> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let aftercare = Aftercare::prepare()?;
    std::thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        std::process::exit(aftercare.tidy().is_err().into());
    });
    system::show(line.trim())
}

fn tell_ready() {
    tell(READY);
}

fn tell_stop() {
    tell("stop");
}

fn tell(line: &str) {
    // If the engine has gone, the end of the input follows.
    let _ = writeln!(io::stdout(), "{line}");
}
