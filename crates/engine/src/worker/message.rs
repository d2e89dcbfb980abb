//! The person's messages, which start a turn or steer the running one.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use anybot_protocol::request::Sent;
use anybot_protocol::{Attachment, Body, BotId, Item, Origin, Problem, TurnId};
use anybot_store::{NewItem, Picture, Tables};
use jiff::{Timestamp, ZonedDateTime};

use super::{Mandate, Running, Worker};
use crate::Result;

const MOST_WAITING_MESSAGES: u32 = 100;

/// What the person sends.
pub(crate) struct Message {
    pub text: String,
    pub attachments: Vec<Attachment>,
    pub pictures: Vec<Picture>,
}

impl Message {
    /// Stores it as waiting for the model.
    fn store(
        self,
        tables: &Tables<'_>,
        bot: BotId,
        turn: TurnId,
        steering: bool,
        sent_at: &ZonedDateTime,
    ) -> Result<Vec<Item>> {
        let new = NewItem {
            turn_id: Some(turn),
            at_ms: sent_at.timestamp().as_millisecond(),
            step: None,
            label: Some(sent_at.strftime("%A %Y-%m-%d %H:%M %:Q").to_string()),
            body: Body::User { steering, delivered: false, attachments: self.attachments },
            text: self.text,
        };
        let item = tables.add_item(bot, new)?;
        tables.add_pictures(item.id, &self.pictures)?;
        Ok(vec![item])
    }
}

struct Sender<'a>(&'a Worker);

impl<'a> Sender<'a> {
    fn new(worker: &'a Worker) -> Self {
        worker.senders.fetch_add(1, SeqCst);
        Self(worker)
    }
}

impl Drop for Sender<'_> {
    fn drop(&mut self) {
        self.0.senders.fetch_sub(1, SeqCst);
        self.0.freed.notify_waiters();
    }
}

impl Worker {
    pub async fn send(self: &Arc<Self>, message: Message) -> Result<Sent> {
        let sent_at = Timestamp::now().to_zoned_datetime(self.services.time_zone()?);
        let _before_any_wake = Sender::new(self);
        let sent = loop {
            let ending = {
                let mut state = self.state.lock();
                match state.running.clone() {
                    Some(running) if state.ending => running,
                    Some(running) => break self.steer(running.turn, message, &sent_at)?,
                    None => {
                        let add = |tables: &Tables<'_>, running: &Running| {
                            message.store(tables, self.id, running.turn, false, &sent_at)
                        };
                        let (running, items) =
                            self.start(&mut state, Mandate::of(Origin::Person), None, add)?;
                        break Sent { turn_id: running.turn, item: items[0].id };
                    }
                }
            };
            ending.ending().await;
        };
        self.announce_status();
        Ok(sent)
    }

    pub fn is_steered(&self, running: &Running) -> Result<bool> {
        Ok(!self.services.store.read(|tables| running.waiting_messages(tables))?.is_empty())
    }

    /// Ends the turn unless a message waits. One lock covers both, so none can slip in between.
    pub fn end_unless_steered(&self, running: &Running) -> Result<bool> {
        let mut state = self.state.lock();
        let done = !self.is_steered(running)?;
        state.ending |= done;
        Ok(done)
    }

    fn steer(&self, turn: TurnId, message: Message, sent_at: &ZonedDateTime) -> Result<Sent> {
        let items = self.record(|tables| {
            if tables.waiting_messages(self.id)? >= MOST_WAITING_MESSAGES {
                return Err(Problem::TooManyWaiting { limit: MOST_WAITING_MESSAGES.into() });
            }
            message.store(tables, self.id, turn, true, sent_at)
        })?;
        self.steered.notify_waiters();
        Ok(Sent { turn_id: turn, item: items[0].id })
    }
}
