//! Hands events to clients. Publishing never waits, so no client can slow a bot.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use anybot_protocol::{BotId, Event};
use parking_lot::Mutex;
use tokio::sync::Notify;

/// A client with more than this unread loses it all and is told to load again.
const BACKLOG_BYTES: usize = 8 << 20;
const EVENT_BYTES: usize = 256;

#[derive(Default)]
pub(crate) struct Hub {
    inboxes: Mutex<Vec<Weak<Inbox>>>,
}

/// Which events a client wants.
#[derive(Debug, Clone, Copy)]
pub enum Interest {
    Everything,
    Chat(BotId),
    /// All but the items and text of chats.
    Overview,
}

impl Interest {
    fn covers(self, event: &Event) -> bool {
        match self {
            Self::Everything => true,
            Self::Chat(bot) => event.bot() == Some(bot),
            Self::Overview => !matches!(event, Event::Item { .. } | Event::Text { .. }),
        }
    }
}

struct Inbox {
    interest: Interest,
    backlog: Mutex<Backlog>,
    arrival: Notify,
}

#[derive(Default)]
struct Backlog {
    events: VecDeque<Arc<Event>>,
    bytes: usize,
}

pub struct Subscription(Arc<Inbox>);

impl Hub {
    pub fn subscribe(&self, interest: Interest) -> Subscription {
        let inbox = Arc::new(Inbox { interest, backlog: Mutex::default(), arrival: Notify::new() });
        let mut inboxes = self.inboxes.lock();
        inboxes.retain(|inbox| inbox.strong_count() > 0);
        inboxes.push(Arc::downgrade(&inbox));
        Subscription(inbox)
    }

    pub fn publish(&self, event: Event) {
        let event = Arc::new(event);
        for inbox in self.inboxes.lock().iter().filter_map(Weak::upgrade) {
            if inbox.interest.covers(&event) {
                inbox.backlog.lock().push(event.clone());
                inbox.arrival.notify_one();
            }
        }
    }
}

impl Backlog {
    fn push(&mut self, event: Arc<Event>) {
        if self.bytes > BACKLOG_BYTES {
            *self = Self { events: [Arc::new(Event::Resync)].into(), bytes: 0 };
        }
        self.bytes += match &*event {
            Event::Item { item, .. } => item.weight(),
            Event::Text { text, .. } => EVENT_BYTES + text.len(),
            Event::Bots { bots } => {
                bots.iter().map(|bot| EVENT_BYTES + bot.settings.instructions.len()).sum()
            }
            Event::Requests { requests } => {
                requests.iter().map(|open| EVENT_BYTES + open.ask.weight()).sum()
            }
            Event::Routine { routine } => 4 * EVENT_BYTES + routine.settings.prompt.len(),
            Event::Notes { notebook, .. } => notebook
                .notes
                .iter()
                .fold(EVENT_BYTES, |bytes, note| bytes + EVENT_BYTES + note.text.len()),
            _ => EVENT_BYTES,
        };
        self.events.push_back(event);
    }
}

impl Subscription {
    /// Every event so far, oldest first; waits while there is none. Safe to cancel.
    pub async fn next(&self) -> VecDeque<Arc<Event>> {
        loop {
            let events = std::mem::take(&mut *self.0.backlog.lock()).events;
            if !events.is_empty() {
                return events;
            }
            self.0.arrival.notified().await;
        }
    }
}

#[cfg(test)]
mod tests {
    use anybot_protocol::ItemId;

    use super::*;

    fn text(bot: i64, text: &str) -> Event {
        Event::Text { bot: BotId(bot), item: ItemId(1), offset: 0, text: text.into() }
    }

    #[tokio::test]
    async fn a_client_gets_only_what_it_asked_for() {
        let hub = Hub::default();
        let (one, all) =
            (hub.subscribe(Interest::Chat(BotId(1))), hub.subscribe(Interest::Everything));
        let overview = hub.subscribe(Interest::Overview);
        hub.publish(text(1, "a"));
        hub.publish(text(2, "b"));
        assert_eq!(one.next().await, [Arc::new(text(1, "a"))]);
        assert_eq!(all.next().await, [Arc::new(text(1, "a")), Arc::new(text(2, "b"))]);
        hub.publish(Event::Bots { bots: Vec::new() });
        assert_eq!(overview.next().await, [Arc::new(Event::Bots { bots: Vec::new() })]);
    }

    #[tokio::test]
    async fn a_client_that_stops_reading_is_told_to_load_again() {
        let hub = Hub::default();
        let stuck = hub.subscribe(Interest::Everything);
        for _ in 0..100 {
            hub.publish(text(1, &"x".repeat(1 << 20)));
        }
        hub.publish(text(1, "last"));
        let events = stuck.next().await;
        assert!(events.len() <= 10);
        assert_eq!(*events[0], Event::Resync);
        assert_eq!(*events[events.len() - 1], text(1, "last"));
    }
}
