//! When a bot last had the person's keyboard. It is a file, since a bot can type `anybot restart`.

use std::path::PathBuf;
use std::time::Instant;

use crate::Result;
use crate::services::{Services, now_ms};

/// For this long after a hold, a new command may still be one that the bot typed.
const LASTS_MS: u64 = 600_000;

struct Trace {
    /// When the first of the holds began that have followed each other closely.
    first_ms: i64,
    last_ms: i64,
    name: String,
}

impl Services {
    /// Call it before each gesture, and when a hold ends.
    pub(super) fn leave_trace(&self, name: &str) -> Result<()> {
        let now = now_ms();
        let first = self.fresh_trace().map_or(now, |trace| trace.first_ms.min(now));
        let draft = self.trace_file().with_extension("new");
        std::fs::write(&draft, format!("{first} {now} {name}"))?;
        Ok(std::fs::rename(draft, self.trace_file())?)
    }

    /// The name of a bot that could have typed a command which connected then.
    pub(super) fn possible_typist(&self, connected: Instant) -> Option<String> {
        let trace = self.fresh_trace()?;
        let is_older = connected.elapsed().as_millis() > now_ms().abs_diff(trace.first_ms).into();
        (!is_older).then_some(trace.name)
    }

    fn fresh_trace(&self) -> Option<Trace> {
        let text = std::fs::read_to_string(self.trace_file()).ok()?;
        let (first, rest) = text.split_once(' ')?;
        let (last, name) = rest.split_once(' ')?;
        let trace =
            Trace { first_ms: first.parse().ok()?, last_ms: last.parse().ok()?, name: name.into() };
        // A clock that is set back must not make it last.
        (now_ms().abs_diff(trace.last_ms) < LASTS_MS).then_some(trace)
    }

    fn trace_file(&self) -> PathBuf {
        self.folders.data.join("keyboard-used")
    }
}
