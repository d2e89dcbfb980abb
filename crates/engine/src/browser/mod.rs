//! The bots' own browsers: their profiles, and which of them run for whom.

mod downloads;
mod pool;
mod profiles;
mod seats;
mod session;
mod stage;

use std::time::Duration;

use anybot_protocol::Problem;
use anybot_protocol::request::{Check, CheckSubject};

use crate::Engine;
use crate::worker::Worker;
pub(crate) use downloads::Brought;
pub(crate) use pool::{Browsers, Lease};
use seats::Seat;

/// For downloads that are under way as a turn ends. It is short, since Stop waits too.
const LAST_WAIT: Duration = Duration::from_secs(1);

impl Worker {
    /// Its turn has ended, in whatever way, so another bot may have its profiles.
    pub async fn leave_browser(&self) {
        let browsers = &self.services.browsers;
        let Some(running) = self.running() else { return };
        let was_used = |seat: &Seat| seat.bot == Some(self.id) && seat.is_in_turn;
        for session in browsers.chosen(was_used) {
            self.bring_in(&session, Some(running.turn), LAST_WAIT).await.tell(self);
            // What it opened within another bot's limits would otherwise go on with its own rights.
            if !running.mandate.holders.is_empty()
                && browsers.with_seat(&session, |seat| seat.is_taken) == Some(false)
            {
                session.close().await;
            }
            browsers.with_seat(&session, |seat| seat.is_in_turn = false);
        }
        browsers.release(self.id);
    }

    pub async fn close_browser(&self) {
        self.services.browsers.close(|seat| seat.bot == Some(self.id)).await;
    }
}

impl Engine {
    pub(crate) async fn check_browser(&self) -> Check {
        let path = anybot_browser::find().map(|path| path.to_string_lossy().into_owned());
        let problem = path.is_none().then_some(Problem::NoBrowser);
        Check { subject: CheckSubject::Browser { path }, problem }
    }
}
