//! Whether the person is looking at AnyBot.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anybot_platform::session::{Screen, Session};
use anybot_protocol::Request;
use anybot_protocol::request::ReportFocus;
use parking_lot::Mutex;

const INPUT_LASTS: Duration = Duration::from_secs(90);

#[derive(Clone, Default)]
pub struct Presence(Arc<Mutex<Windows>>);

#[derive(Default)]
struct Windows {
    in_front: usize,
    /// When one that was in front last sent something that takes a key or a click.
    last_used: Option<Instant>,
}

/// The window of one client, which stops counting when the client leaves.
pub struct Window {
    presence: Presence,
    in_front: bool,
}

impl Presence {
    pub fn window(&self) -> Window {
        Window { presence: self.clone(), in_front: false }
    }

    /// The system is asked only while a window is in front.
    pub async fn holds(&self, session: &mut Session, since_bot_input: Option<Duration>) -> bool {
        match self.unused_for() {
            Some(unused_for) => is_at(session.screen().await, unused_for, since_bot_input),
            None => false,
        }
    }

    /// `None` with no window in front.
    fn unused_for(&self) -> Option<Duration> {
        let windows = self.0.lock();
        windows.last_used.filter(|_| windows.in_front > 0).map(|used| used.elapsed())
    }
}

/// Where the system does not tell of input, the use of the window stands in for it.
fn is_at(screen: Screen, window_unused_for: Duration, since_bot_input: Option<Duration>) -> bool {
    let quiet = screen.idle.unwrap_or(window_unused_for);
    !screen.locked && quiet < INPUT_LASTS && since_bot_input.is_none_or(|since| quiet < since)
}

impl Window {
    pub fn observe(&mut self, request: &Request) {
        match request {
            Request::ReportFocus(ReportFocus { in_front }) => self.report(*in_front),
            Request::SaveDraft(_)
            | Request::SendMessage(_)
            | Request::AnswerRequest(_)
            | Request::Resume(_)
            | Request::Stop(_) => self.report(self.in_front),
            _ => {}
        }
    }

    fn report(&mut self, in_front: bool) {
        let mut windows = self.presence.0.lock();
        windows.in_front = windows.in_front + usize::from(in_front) - usize::from(self.in_front);
        if in_front {
            windows.last_used = Some(Instant::now());
        }
        self.in_front = in_front;
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.report(false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn presence_needs_an_unlocked_screen_and_input_within_ninety_seconds() {
        let at = |locked, idle: Option<u64>, unused| {
            is_at(
                Screen { locked, idle: idle.map(Duration::from_secs) },
                Duration::from_secs(unused),
                None,
            )
        };
        assert!(at(false, Some(89), 1000));
        assert!(!at(false, Some(90), 0));
        assert!(!at(true, Some(0), 0));
        assert!(at(false, None, 89));
        assert!(!at(false, None, 90), "what cannot be known does not silence for ever");
    }

    #[test]
    fn only_input_after_a_bots_own_counts() {
        let seconds = Duration::from_secs;
        let at = |idle| {
            is_at(
                Screen { locked: false, idle: Some(seconds(idle)) },
                seconds(0),
                Some(seconds(10)),
            )
        };
        assert!(at(9) && !at(10));
    }

    #[test]
    fn each_window_counts_once_and_only_while_its_client_stays() {
        let presence = Presence::default();
        let (mut first, mut second) = (presence.window(), presence.window());
        first.report(true);
        first.report(true);
        second.report(true);
        second.report(false);
        second.report(false);
        assert!(presence.unused_for().is_some());
        drop(first);
        assert_eq!(presence.unused_for(), None);
    }
}
