//! What the scripted model does. A message names a job, and every command that the model gives
//! appends a mark of its own to a ledger, which shows how often it really ran.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anybot_testkit::scripted::{Said, Seen};

use crate::*;

pub const LEDGER: &str = "ledger";
/// What [`Job::Background`] leaves running, twice over.
pub const SLEEPER: &str = "sleep 600";
/// The bot that has the routine, and that the others write to.
pub const COLLEAGUE: &str = "Cy";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Job {
    Stream,
    Command,
    Files,
    /// A command whose end wakes the bot.
    Wake,
    /// A command on `host`, which asks first.
    Request,
    Message,
    Helper,
    /// A command that only the engine's end ends, with a child in a session of its own.
    Background,
}

impl Job {
    pub const FINITE: [Self; 7] = [
        Self::Stream,
        Self::Command,
        Self::Files,
        Self::Wake,
        Self::Request,
        Self::Message,
        Self::Helper,
    ];

    pub fn words(self) -> String {
        format!("job:{self:?}")
    }

    fn asked_in(request: &Seen) -> Option<Self> {
        let Said::User(text) = request.messages.last()? else { return None };
        let asked = &text[text.rfind("job:")?..];
        let mut all = Self::FINITE.into_iter().chain([Self::Background]);
        all.find(|job| asked.starts_with(&job.words()))
    }
}

pub struct Script {
    /// A folder on `host`.
    pub project: PathBuf,
    marks: AtomicUsize,
}

impl Script {
    pub fn new(project: PathBuf) -> Self {
        Self { project, marks: AtomicUsize::new(0) }
    }

    /// A line is eight bytes, so that a full disk never cuts one at the end of a page.
    pub fn marking_command(&self) -> String {
        format!("echo {:07} >> {LEDGER}", self.marks.fetch_add(1, Relaxed))
    }

    pub fn reply(&self, request: &Seen) -> Reply {
        if request.tools.is_empty() {
            return Reply::text("A summary.");
        }
        let Some(job) = Job::asked_in(request) else { return Reply::text("Done.") };
        let (reply, command) = (Reply::empty().and_thinking("Hmm."), self.marking_command());
        match job {
            Job::Stream => (0..8).fold(reply, |reply, _| {
                reply.and_text("More words. ").and_pause(Duration::from_millis(2))
            }),
            Job::Command => reply
                .and_call("shell", json!({ "command": command }))
                .and_call("shell", json!({ "command": self.marking_command() })),
            Job::Files => reply
                .and_call("write_file", json!({ "path": "note", "content": "A note." }))
                .and_call("read_file", json!({ "path": "note" })),
            Job::Wake => {
                let command = format!("{command}; sleep 0.02");
                reply.and_call(
                    "shell",
                    json!({ "command": command, "wait_seconds": 0, "wake": true }),
                )
            }
            Job::Request => reply.and_call(
                "shell",
                json!({ "command": command, "computer": HOST, "cwd": self.project }),
            ),
            Job::Message => reply.and_call(
                "message_bot",
                json!({ "bot": COLLEAGUE, "message": Job::Command.words() }),
            ),
            Job::Helper => reply.and_call("start_helper", json!({ "task": Job::Command.words() })),
            Job::Background => {
                let command = format!("{command}; setsid {SLEEPER} & {SLEEPER}");
                reply.and_call("shell", json!({ "command": command, "wait_seconds": 0 }))
            }
        }
    }
}

/// The mark in a command, or in the arguments of a call.
pub fn mark_in(text: &str) -> Option<&str> {
    text.split_once("echo ")?.1.get(..7)
}
