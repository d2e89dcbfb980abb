//! The bots' own browsers: their profiles, and which of them run for whom.

mod downloads;
mod pool;
mod profiles;
mod seats;
mod session;
mod stage;

use anybot_protocol::Problem;
use anybot_protocol::request::{Check, CheckSubject};

use crate::Engine;
use crate::worker::Worker;
pub(crate) use downloads::Brought;
pub(crate) use pool::{Browsers, Lease};

impl Worker {
    /// Its turn has ended, in whatever way, so another bot may have its profiles.
    pub async fn leave_browser(&self) {
        let browsers = &self.services.browsers;
        let Some(running) = self.running() else { return };
        for session in browsers.chosen(|seat| seat.bot == Some(self.id) && seat.is_held) {
            self.bring_in(&session, Some(running.turn)).await;
        }
        // What it opened within another bot's limits would otherwise go on with its own rights.
        if !running.mandate.holders.is_empty() {
            browsers
                .close(|seat| seat.bot == Some(self.id) && seat.is_held && !seat.is_taken)
                .await;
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
