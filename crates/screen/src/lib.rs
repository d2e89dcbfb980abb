//! Screenshots, and gestures with the mouse and keyboard.
//!
//! A [`gesture`] is planned as a list of timed events. A [`Player`] posts them to a [`Backend`],
//! which is all that differs between systems.

mod event;
pub mod gesture;
mod held;
pub mod keys;
pub mod live;
#[cfg(any(target_os = "macos", test))]
mod macos;
pub mod marker;
mod player;
mod scale;
pub mod shot;
mod text;
#[cfg(not(target_os = "macos"))]
pub mod x11;

use std::sync::Arc;

use anybot_protocol::Problem;
use futures_util::future::BoxFuture;

pub use self::event::{Direction, Event, Point, Timed};
pub use self::player::{PATIENCE, Player, time_allowed};
use self::shot::{Glimpse, Shot};

/// The main screen as it is now.
pub struct Frame {
    pub pixels: image::RgbImage,
    /// Its size, which on a high-density display is less than that of the pixels.
    pub points: (f64, f64),
}

/// One system's screen. Its calls may block.
pub trait Backend: Send {
    fn capture(&mut self) -> Result<Frame, Problem>;

    /// The size that a frame would have now.
    fn points(&mut self) -> Result<(f64, f64), Problem> {
        self.capture().map(|frame| frame.points)
    }

    fn post(&mut self, event: &Event) -> Result<(), Problem>;

    /// The last call to a back end that has posted. It returns once all its input is delivered.
    fn drain(&mut self) -> Result<(), Problem>;
}

/// The person's screen, or a bot's own.
pub trait Screen: Send + Sync {
    fn shot(&self) -> BoxFuture<'_, Result<Shot, Problem>>;

    /// Its size now.
    fn points(&self) -> BoxFuture<'_, Result<(f64, f64), Problem>>;

    /// `None` if the screen still has the mark that was `seen`.
    fn glimpse(&self, seen: Option<u64>) -> BoxFuture<'_, Result<Option<Glimpse>, Problem>>;

    /// An error, or dropping the future, stops the gesture and lifts every key and button.
    fn play(&self, events: Vec<Timed>) -> BoxFuture<'_, Result<(), Problem>>;

    /// Stops any gesture and lifts every key and button. It returns once all input has drained.
    fn release(&self) -> BoxFuture<'_, ()>;
}

/// The person's screen.
#[cfg(target_os = "macos")]
pub fn host() -> Result<Arc<dyn Screen>, Problem> {
    Ok(Arc::new(Player::new(macos::Display::open)))
}

/// The person's screen.
#[cfg(not(target_os = "macos"))]
pub fn host() -> Result<Arc<dyn Screen>, Problem> {
    let name = x11::host_display()?;
    Ok(Arc::new(Player::new(move || x11::Display::open(&name))))
}

/// Whether the person's screen could be used now. It shows them no prompt.
#[cfg(target_os = "macos")]
pub fn check_host() -> Result<(), Problem> {
    macos::check()
}

/// Whether the person's screen could be used now. This blocks.
#[cfg(not(target_os = "macos"))]
pub fn check_host() -> Result<(), Problem> {
    x11::Display::open(&x11::host_display()?).map(drop)
}

pub fn failed(detail: impl std::fmt::Display) -> Problem {
    Problem::ScreenFailed { detail: detail.to_string() }
}
