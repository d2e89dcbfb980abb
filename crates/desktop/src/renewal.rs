//! Where the shell is installed, and giving way to a newer one there.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, OnceLock};

use anybot_platform::program::{self, Edition};

pub const VERSION: &str = "--version";
/// Starts with only the tray icon.
pub const NO_WINDOW: &str = "--no-window";

static AT_START: LazyLock<(PathBuf, Option<Edition>)> = LazyLock::new(|| {
    let path = program::installed().unwrap_or_default();
    let edition = Edition::at(&path);
    (path, edition)
});
/// Whether the next shell is to have a window, once there is to be one.
static NEXT_HAS_WINDOW: OnceLock<bool> = OnceLock::new();

/// Call it at the start, while the file there is still this program.
pub fn installed() -> &'static Path {
    &AT_START.0
}

/// True if another program is installed and works. The shell must then end.
pub fn plan(has_window: bool) -> bool {
    let answers = || {
        let answer = Command::new(installed()).arg(VERSION).stdin(Stdio::null()).output();
        answer.is_ok_and(|it| it.status.success() && it.stdout.starts_with(b"anybot-desktop "))
    };
    Edition::at(installed()) != AT_START.1 && answers() && NEXT_HAS_WINDOW.set(has_window).is_ok()
}

/// The next shell waits for this one's lock, so it shows nothing until this one has gone.
pub fn carry_out() -> io::Result<()> {
    let Some(has_window) = NEXT_HAS_WINDOW.get() else { return Ok(()) };
    Command::new(installed()).args((!has_window).then_some(NO_WINDOW)).spawn().map(drop)
}
