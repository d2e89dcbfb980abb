//! The person's screen on a Mac. What to post is worked out apart from posting it, so that it is
//! tested on every system.

#[cfg(target_os = "macos")]
mod aftercare;
#[cfg(target_os = "macos")]
mod capture;
#[cfg(target_os = "macos")]
mod display;
mod hands;
mod key_codes;

#[cfg(target_os = "macos")]
pub use self::{
    aftercare::Aftercare,
    display::{Display, check},
};
