//! Prints a turn as it goes: the reply on standard output, the rest on standard error.

use std::collections::{HashMap, HashSet};
use std::io;

use anybot_protocol::{AskState, Body, CallState, Item, ItemId, TextState, ToolCall, TurnId};

use super::output::{self, Output};
use super::transcript::{self, call_line, call_notes, set_in, with_text};
use super::{card, changes};

/// Prints each thing once, however often it is told of it.
pub struct Printer<'a> {
    output: &'a Output,
    bot: &'a str,
    pub turn: TurnId,
    /// The last item that is not part of the answer.
    pub after: ItemId,
    /// Bytes printed of each reply.
    printed: HashMap<ItemId, usize>,
    /// The notes printed of each call. A call is in here once its start is printed.
    noted: HashMap<ItemId, HashSet<String>>,
    done: HashSet<ItemId>,
    mid_line: bool,
}

impl<'a> Printer<'a> {
    pub fn new(output: &'a Output, bot: &'a str, turn: TurnId, after: ItemId) -> Self {
        let (printed, noted, done) = Default::default();
        Self { output, bot, turn, after, printed, noted, done, mid_line: false }
    }

    pub fn item(&mut self, item: Item) -> io::Result<()> {
        if item.turn_id != Some(self.turn) || item.id <= self.after || self.done.contains(&item.id)
        {
            return Ok(());
        }
        let finished = match &item.body {
            Body::Thinking { state } | Body::AssistantText { state, .. } => {
                *state != TextState::Streaming
            }
            Body::ToolCall(call) => !matches!(call.state, CallState::Queued | CallState::Running),
            Body::Request(ask) => ask.state != AskState::Open,
            Body::User { .. }
            | Body::Notice { .. }
            | Body::Changes(_)
            | Body::SendMessage { .. } => true,
        };
        if finished {
            self.done.insert(item.id);
        }
        let words = &self.output.words;
        match &item.body {
            Body::Notice { notice } => {
                self.remark(&set_in(&item, transcript::notice(notice, item.at_ms, words)))
            }
            _ if self.output.json => {}
            // A helper's words are for its bot, not the reply.
            Body::AssistantText { .. } if item.helper.is_some() => {}
            Body::AssistantText { .. } => {
                self.printed.entry(item.id).or_insert(0);
                self.text(item.id, 0, &item.text)?;
                if finished {
                    self.end_line()?;
                }
            }
            Body::ToolCall(call) if call.state != CallState::Queued => self.call(&item, call),
            Body::Request(ask) if finished => self.remark(&card::outcome(ask, words)),
            Body::SendMessage { .. } => {
                self.remark(&transcript::entry(&item, self.bot, self.output).unwrap_or_default())
            }
            Body::Changes(it) => self.remark(&changes::summary(it, self.bot, item.turn_id, words)),
            Body::ToolCall(_) | Body::Request(_) | Body::Thinking { .. } | Body::User { .. } => {}
        }
        if self.output.json && finished {
            output::json_line(&with_text(item, words))
        } else {
            Ok(())
        }
    }

    fn call(&mut self, item: &Item, call: &ToolCall) {
        let went_wrong = !matches!(call.state, CallState::Running | CallState::Done);
        if went_wrong || !self.noted.contains_key(&item.id) {
            self.remark(&set_in(item, call_line(call)));
        }
        let mut notes = call_notes(call, self.output);
        let noted = self.noted.entry(item.id).or_default();
        notes.retain(|note| noted.insert(note.clone()));
        notes.into_iter().for_each(|note| self.remark(&set_in(item, note)));
    }

    pub fn text(&mut self, item: ItemId, offset: usize, text: &str) -> io::Result<()> {
        let Some(printed) = self.printed.get_mut(&item) else { return Ok(()) };
        let fresh =
            printed.checked_sub(offset).and_then(|seen| text.get(seen..)).unwrap_or_default();
        if fresh.is_empty() {
            return Ok(());
        }
        *printed += fresh.len();
        self.mid_line = !fresh.ends_with('\n');
        output::text(fresh)
    }

    pub fn remark(&self, text: &str) {
        // On a shared terminal the remark must not start in the middle of the reply's line.
        let lead = if self.mid_line { "\n" } else { "" };
        output::remark(&format!("{lead}{text}"));
    }

    /// Before what does not go through this printer.
    pub fn make_room(&self) {
        if self.mid_line {
            output::remark("");
        }
    }

    pub fn end_line(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.mid_line) { output::text("\n") } else { Ok(()) }
    }
}
