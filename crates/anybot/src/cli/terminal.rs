//! Puts a question to the person at the terminal, also when standard input is a pipe.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::termios::{QueueSelector, tcflush, tcgetpgrp, ttyname};
use tokio::io::AsyncReadExt;
use tokio::net::unix::pipe::Receiver;
use tokio::time::Instant;

use super::visible;

/// Keys pressed this soon after a question appears were meant for something else.
const REACTION: Duration = Duration::from_millis(500);
const LONGEST_ANSWER: usize = 4096;

pub struct Question {
    screen: File,
    keys: Receiver,
    prompt: String,
    /// When the prompt is due. `None` while it waits for its answer.
    due: Option<Instant>,
    typed: Vec<u8>,
}

impl Question {
    /// Shows `text`. `None` with no terminal, or in a background job, which using it would stop.
    pub fn ask(text: &str, prompt: String) -> Option<Self> {
        let name =
            ttyname(io::stdin(), Vec::new()).or_else(|_| ttyname(io::stderr(), Vec::new())).ok()?;
        let open = |flags| {
            let open = |path| {
                rustix::fs::open(path, flags | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty())
            };
            // After `su`, the terminal's own name belongs to another user.
            let opened = open(OsStr::from_bytes(name.as_bytes()));
            opened.or_else(|_| open(OsStr::new("/dev/tty"))).map(File::from).ok()
        };
        let (mut screen, keys) = (open(OFlags::WRONLY)?, open(OFlags::RDONLY | OFlags::NONBLOCK)?);
        if tcgetpgrp(&keys).is_ok_and(|front| front != rustix::process::getpgrp()) {
            return None;
        }
        // Tokio has no type for a terminal, which reads like a pipe.
        let keys = Receiver::from_file_unchecked(keys).ok()?;
        writeln!(screen, "{}", visible::inert(text)).ok()?;
        Some(Self { screen, keys, prompt, due: Some(Instant::now() + REACTION), typed: Vec::new() })
    }

    /// Prompts, and reads a line typed after that. `None` at the end of input. Safe to cancel.
    pub async fn answer(&mut self) -> Option<String> {
        if let Some(due) = self.due {
            tokio::time::sleep_until(due).await;
            tcflush(&self.keys, QueueSelector::IFlush).ok()?;
            write!(self.screen, "{} ", self.prompt).ok()?;
            self.due = None;
        }
        while !self.typed.ends_with(b"\n") && self.typed.len() < LONGEST_ANSWER {
            let mut bytes = [0; 256];
            let count = self.keys.read(&mut bytes).await.ok().filter(|&count| count > 0)?;
            self.typed.extend(&bytes[..count]);
        }
        self.due = Some(Instant::now());
        Some(String::from_utf8_lossy(&std::mem::take(&mut self.typed)).trim().to_owned())
    }
}

impl Drop for Question {
    /// Half an answer must not be left for the person's shell to run.
    fn drop(&mut self) {
        if self.due.is_none() {
            let _ = tcflush(&self.keys, QueueSelector::IFlush);
            let _ = writeln!(self.screen);
        }
    }
}
