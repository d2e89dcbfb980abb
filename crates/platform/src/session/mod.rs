//! The person's desktop session: whether they are at the screen, and its notifications.

#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[cfg_attr(not(target_os = "macos"), path = "linux/mod.rs")]
mod system;

use std::time::Duration;

#[cfg(not(target_os = "macos"))]
pub use system::bus;
pub(crate) use system::later_variables;
pub use system::{Session, Shown, look as screen};

/// One of the desktop's variables, such as `DISPLAY`, unless it is empty. This may block.
pub fn variable(name: &str) -> Option<String> {
    let value = std::env::var(name).ok().or_else(|| later_variables().remove(name));
    value.filter(|value| !value.is_empty())
}

/// What the system tells of the screen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Screen {
    /// Also while a screensaver runs.
    pub locked: bool,
    /// The time since the last input, where the system tells.
    pub idle: Option<Duration>,
}

/// Both texts are plain, and hold no control character.
#[derive(Debug, Clone, PartialEq)]
pub struct Notification {
    pub title: String,
    pub body: String,
    /// It stays until it is dismissed, where the system allows.
    pub stays: bool,
}

pub struct Click {
    pub on: Shown,
    /// The desktop's token that lets a window take the focus.
    pub activation: Option<String>,
}
