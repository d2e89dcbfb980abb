//! What a bot's row shows, and the ways to go on. All of it follows from the store.

use anybot_protocol::{Body, BotId, BotStatus, Event, Offer, Origin, Surface, TextState};
use anybot_store::{Lane, Tables};

use super::Worker;
use crate::Result;

const PREVIEW_CHARACTERS: u32 = 160;

impl Worker {
    pub fn status(&self) -> Result<BotStatus> {
        let running =
            [(Surface::Browser, self.has_browser()), (Surface::Screen, self.has_screen())];
        let live =
            running.into_iter().filter_map(|(surface, runs)| runs.then_some(surface)).collect();
        let (taken_over, holds_screen) =
            (self.taken_over(), self.services.screen.holder() == Some(self.id));
        let state = self.state.lock();
        let turn = state.running.as_ref().map(|running| running.turn);
        let needs_approval = self.services.requests.waits_for(self.id);
        self.services.store.read(|tables| {
            let words = tables.last_words(self.id, PREVIEW_CHARACTERS)?.unwrap_or_default();
            let last_line = words.split_whitespace().collect::<Vec<_>>().join(" ");
            let status = BotStatus {
                turn,
                stalled: !state.stalled.is_empty(),
                needs_approval,
                unread: tables.has_unread(self.id)?,
                last_line,
                live,
                taken_over,
                holds_screen,
                ..BotStatus::default()
            };
            if turn.is_some() {
                return Ok(status);
            }
            Ok(BotStatus {
                last_outcome: tables.last_outcome(self.id)?,
                offers: offers(tables, self.id)?,
                ..status
            })
        })
    }

    pub fn set_stalled(&self, lane: Lane, stalled: bool) {
        let has_changed = {
            let lanes = &mut self.state.lock().stalled;
            let was_clear = lanes.is_empty();
            lanes.retain(|other| *other != lane);
            lanes.extend(stalled.then_some(lane));
            was_clear != lanes.is_empty()
        };
        if has_changed {
            self.announce_status();
        }
    }

    pub fn announce_status(&self) {
        let _announcing = self.services.announcing.lock();
        self.services.hub.publish(match self.status() {
            Ok(status) => Event::Status { bot: self.id, status },
            Err(problem) => Event::Trouble { bot: self.id, problem },
        });
    }
}

pub(super) fn offers(tables: &Tables<'_>, bot: BotId) -> Result<Vec<Offer>> {
    if tables.waiting_messages(bot)? > 0 {
        return Ok(vec![Offer::Resend]);
    }
    let last = tables.last_entry(bot)?.map(|entry| entry.item);
    // Going on would do another bot's bidding without that bot's limits.
    if let Some(turn) = last.as_ref().and_then(|item| item.turn_id)
        && matches!(tables.origin(turn)?, Some(Origin::Bot { .. }))
    {
        return Ok(Vec::new());
    }
    Ok(match last.map(|item| item.body) {
        Some(Body::User { .. }) => vec![Offer::Resend],
        Some(Body::ToolCall(_)) => vec![Offer::Continue],
        Some(Body::Thinking { .. } | Body::AssistantText { state: TextState::Complete, .. }) => {
            vec![Offer::Regenerate]
        }
        Some(Body::AssistantText { .. }) => vec![Offer::Regenerate, Offer::Continue],
        Some(
            Body::Notice { .. } | Body::Request(_) | Body::Changes(_) | Body::SendMessage { .. },
        )
        | None => Vec::new(),
    })
}
