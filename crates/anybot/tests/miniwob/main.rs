//! MiniWoB's tasks, solved through the real engine by scripts that see only what the tools show.
//! Each page judges its own episode. `scripts/test` installs the pages.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod dragging;
mod forms;
mod menus;
mod pickers;
mod player;
mod server;
