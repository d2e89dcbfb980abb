//! System notifications while the person is away. It only reads events, so it never delays a bot.

mod opening;
mod outbox;
mod wording;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use anybot_engine::{Engine, Interest, Subscription};
use anybot_platform::Folders;
use anybot_platform::session::{Click, Session, Shown};
use anybot_protocol::{Event, Problem};
use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot, watch};

pub use self::opening::Opener;
use self::outbox::{Outbox, Slot};
use super::presence::Presence;

const QUEUE: usize = 8;

type Check = oneshot::Sender<Option<Problem>>;

pub struct Notifier {
    checks: mpsc::Sender<Check>,
}

struct Task {
    engine: Arc<Engine>,
    presence: Presence,
    opener: Opener,
    session: Session,
    outbox: Outbox,
    shown: BTreeMap<Slot, Shown>,
}

impl Notifier {
    /// Hears every event from now on, and holds `finished` until it has dealt with the last.
    /// Without a desktop session it does nothing at all.
    pub fn start(
        engine: Arc<Engine>,
        folders: &Folders,
        presence: Presence,
        opener: Opener,
        finished: watch::Receiver<bool>,
    ) -> Self {
        let (checks, asked) = mpsc::channel(QUEUE);
        let (clicks, clicked) = mpsc::channel(QUEUE);
        if let Some(session) = Session::find(folders, clicks) {
            let events = engine.subscribe(Interest::Overview);
            let (outbox, shown) = (Outbox::new(Instant::now()), BTreeMap::new());
            let task = Task { engine, presence, opener, session, outbox, shown };
            tokio::spawn(task.run(events, clicked, asked, finished));
        }
        Self { checks }
    }

    /// Why notifications cannot be shown. It answers once all earlier events have been dealt with.
    pub async fn check(&self) -> Option<Problem> {
        let (check, answer) = oneshot::channel();
        let _ = self.checks.send(check).await;
        answer.await.unwrap_or(Some(Problem::NoDesktopSession))
    }
}

impl Task {
    async fn run(
        mut self,
        events: Subscription,
        mut clicks: mpsc::Receiver<Click>,
        mut checks: mpsc::Receiver<Check>,
        mut finished: watch::Receiver<bool>,
    ) {
        loop {
            let next_look = self.outbox.next_look();
            let look = tokio::time::sleep_until(next_look.unwrap_or_else(Instant::now).into());
            tokio::select! {
                biased;
                Some(click) = clicks.recv() => self.open(click),
                events = events.next() => events.iter().for_each(|event| self.take(event)),
                () = look, if next_look.is_some() => {}
                Some(check) = checks.recv() => drop(check.send(self.session.check().await.err())),
                () = finished.wait_for(|finished| *finished).map(drop) => return,
            }
            for slot in self.outbox.take_outdated() {
                self.withdraw(slot).await;
            }
            if self.outbox.next_look().is_some_and(|due| due <= Instant::now()) {
                self.deliver().await;
                self.outbox.looked(Instant::now());
            }
        }
    }

    fn take(&mut self, event: &Event) {
        match event {
            Event::Resync => self.take(&Event::Requests { requests: self.engine.requests() }),
            event => self.outbox.take(event, Instant::now()),
        }
    }

    async fn deliver(&mut self) {
        let settings = self.engine.settings().unwrap_or_default();
        if !settings.notifications {
            return self.outbox.clear();
        }
        if self.presence.holds(&mut self.session, self.engine.since_bot_input()).await {
            return self.outbox.keep_only_requests();
        }
        while let Some((slot, news)) = self.outbox.next(Instant::now()) {
            let notification = wording::word(&self.engine, settings.language, slot.bot(), news);
            // Replaced in place, it would stay silent and unseen on some desktops.
            self.withdraw(slot).await;
            match self.session.show(&notification).await {
                Ok(shown) => self.shown.insert(slot, shown),
                // At login, the engine may be up before the desktop is.
                Err(_) => return,
            };
            self.outbox.sent(slot, Instant::now());
        }
    }

    async fn withdraw(&mut self, slot: Slot) {
        if let Some(shown) = self.shown.remove(&slot) {
            self.session.withdraw(shown).await;
        }
    }

    fn open(&self, Click { on, activation }: Click) {
        if let Some((slot, _)) = self.shown.iter().find(|(_, shown)| **shown == on) {
            self.opener.open(slot.bot(), activation);
        }
    }
}
