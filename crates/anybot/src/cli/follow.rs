//! Starts or steers a turn and follows it to its end: the reply on standard output, the rest on
//! standard error.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anybot_protocol::request::{
    History, ListTurns, MarkRead, Resume, SendMessage, Stop, Subscribe,
};
use anybot_protocol::{
    Body, BotId, CallState, Event, Item, ItemId, Offer, Outcome, Settlement, TextState, TurnId,
};
use serde_json::json;
use tokio::signal::unix::{SignalKind, signal};

use super::output::{self, Output};
use super::records::{call_line, with_text};
use super::{Result, Session};
use crate::failure::Failure;

const CANCELLED: u8 = 130;

pub enum Opening {
    Message(String, Vec<PathBuf>),
    Offer(Offer),
}

impl Session<'_> {
    pub(super) async fn follow(mut self, name: String, opening: Opening) -> Result<ExitCode> {
        let bot = self.bot(name.clone()).await?.id;
        // Until here Ctrl-C just ends the command, as nothing has been sent.
        let attachments = match &opening {
            Opening::Message(_, files) => self.attach(bot, files).await?,
            Opening::Offer(_) => Vec::new(),
        };
        let mut interrupts = signal(SignalKind::interrupt())?;
        self.client.call(Subscribe { bot: Some(bot) }).await?;
        let (turn, after) = self.open_turn(bot, opening, attachments).await?;
        let mut printer = Printer {
            output: self.output,
            turn,
            after,
            printed: HashMap::new(),
            done: HashSet::new(),
            mid_line: false,
        };
        let settlement = loop {
            let event = tokio::select! {
                event = self.client.event() => event,
                _ = interrupts.recv() => {
                    tokio::select! {
                        stopped = self.client.call(Stop { bot }) => stopped?,
                        _ = interrupts.recv() => return Ok(ExitCode::from(CANCELLED)),
                    }
                    continue;
                }
            };
            let Ok(event) = event else {
                printer.end_line()?;
                return Err(Failure::Message("cli-engine-lost-in-turn", json!({ "name": name })));
            };
            match event {
                Event::Item { item, .. } => printer.item(item)?,
                Event::Text { item, offset, text, .. } => {
                    printer.text(item, offset as usize, &text)?
                }
                Event::Status { status, .. } if status.stalled => {
                    printer.remark(&self.output.words.get("stalled"))
                }
                Event::Trouble { problem, .. } => {
                    printer.remark(&self.output.words.problem(&problem))
                }
                Event::Settled { settlement } if settlement.turn_id == turn => break settlement,
                Event::Resync => {
                    if let Some(settlement) = self.catch_up(bot, &mut printer).await? {
                        break settlement;
                    }
                }
                _ => {}
            }
        };
        printer.end_line()?;
        // The engine may be quitting or its disk full, and the turn's outcome matters more.
        let _ = self.client.call(MarkRead { bot }).await;
        if self.output.json {
            output::json_line(&settlement)?;
        }
        Ok(match settlement.outcome {
            Outcome::Success => ExitCode::SUCCESS,
            Outcome::Cancelled => ExitCode::from(CANCELLED),
            Outcome::Error => ExitCode::FAILURE,
        })
    }

    /// Also returns the last item that is not part of the answer.
    async fn open_turn(
        &mut self,
        bot: BotId,
        opening: Opening,
        attachments: Vec<String>,
    ) -> Result<(TurnId, ItemId)> {
        match opening {
            Opening::Message(text, _) => {
                let sent = self.client.call(SendMessage { bot, text, attachments }).await?;
                Ok((sent.turn_id, sent.item))
            }
            Opening::Offer(offer) => {
                let newest = self
                    .client
                    .call(History { bot, before: None, after: None, limit: 1 })
                    .await?
                    .items
                    .pop();
                Ok((
                    self.client.call(Resume { bot, offer }).await?,
                    newest.map_or(ItemId(0), |item| item.id),
                ))
            }
        }
    }

    /// Asks for the settlement first: if there is one, the items read afterwards are final.
    async fn catch_up(
        &mut self,
        bot: BotId,
        printer: &mut Printer<'_>,
    ) -> Result<Option<Settlement>> {
        let settled =
            self.client.call(ListTurns { bot, after: Some(TurnId(printer.turn.0 - 1)) }).await?;
        self.each_item_after(bot, printer.after, |item| printer.item(item)).await?;
        Ok(settled.into_iter().find(|settlement| settlement.turn_id == printer.turn))
    }
}

/// Prints each thing once, however often it is told of it.
struct Printer<'a> {
    output: &'a Output,
    turn: TurnId,
    after: ItemId,
    /// Bytes printed of each reply. A call is in here once its start is printed.
    printed: HashMap<ItemId, usize>,
    done: HashSet<ItemId>,
    mid_line: bool,
}

impl Printer<'_> {
    fn item(&mut self, item: Item) -> io::Result<()> {
        if item.turn_id != Some(self.turn) || item.id <= self.after || self.done.contains(&item.id)
        {
            return Ok(());
        }
        let finished = match &item.body {
            Body::Thinking { state } | Body::AssistantText { state, .. } => {
                *state != TextState::Streaming
            }
            Body::ToolCall(call) => !matches!(call.state, CallState::Queued | CallState::Running),
            Body::User { .. } | Body::Notice { .. } => true,
        };
        if finished {
            self.done.insert(item.id);
        }
        match &item.body {
            Body::Notice { notice } => self.remark(&self.output.words.notice(notice, item.at_ms)),
            _ if self.output.json => {}
            Body::AssistantText { .. } => {
                self.printed.entry(item.id).or_insert(0);
                self.text(item.id, 0, &item.text)?;
                if finished {
                    self.end_line()?;
                }
            }
            Body::ToolCall(call) if call.state != CallState::Queued => {
                let is_new = self.printed.insert(item.id, 0).is_none();
                if is_new || (finished && call.state != CallState::Done) {
                    self.remark(&call_line(call));
                }
            }
            Body::ToolCall(_) | Body::Thinking { .. } | Body::User { .. } => {}
        }
        if self.output.json && finished {
            output::json_line(&with_text(item, &self.output.words))
        } else {
            Ok(())
        }
    }

    fn text(&mut self, item: ItemId, offset: usize, text: &str) -> io::Result<()> {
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

    fn remark(&self, text: &str) {
        // On a shared terminal the remark must not start in the middle of the reply's line.
        let lead = if self.mid_line { "\n" } else { "" };
        output::remark(&format!("{lead}{text}"));
    }

    fn end_line(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.mid_line) { output::text("\n") } else { Ok(()) }
    }
}
