//! Reads schedules, and says when they come due. The time is always passed in.

mod calendar;
mod catch_up;
mod describe;
mod fields;
mod parse;
mod recurrence;
mod spelling;
mod ticks;

pub use catch_up::{Due, Missed};
pub use parse::parse;
pub use recurrence::Recurrence;
