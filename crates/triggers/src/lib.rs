//! The rules of triggers. Nothing here does I/O or reads the clock.

mod arrivals;
mod change;
mod delivery;
mod excerpt;
mod parse;
mod rate;
mod signature;

pub use arrivals::{Arrivals, Listed, Progress, is_passed_over, without_placeholders};
pub use change::{Sight, describe_change};
pub use delivery::{Delivery, Headers};
pub use parse::parse;
pub use rate::Rate;
pub use signature::{could_be_genuine, is_genuine};
