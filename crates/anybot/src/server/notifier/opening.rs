//! Opens the chat whose notification was clicked.

use std::ffi::OsStr;
use std::io;
use std::path::PathBuf;

use anybot_platform::{desktop, program};
use anybot_protocol::BotId;

const WINDOW_PROGRAM: &str = "anybot-desktop";

#[derive(Clone)]
pub struct Opener {
    /// The engine's own.
    pub program: PathBuf,
    pub url: String,
}

impl Opener {
    pub fn open(&self, bot: Option<BotId>, activation: Option<String>) {
        let opener = self.clone();
        tokio::task::spawn_blocking(move || {
            if let Err(error) = opener.start_window_or_browser(bot, activation.as_deref()) {
                tracing::error!(%error, "cannot open the chat of a notification");
            }
        });
    }

    fn start_window_or_browser(&self, bot: Option<BotId>, token: Option<&str>) -> io::Result<()> {
        if let Some(window) = program::companion(&self.program, WINDOW_PROGRAM) {
            let argument = bot.map(|bot| format!("--bot={bot}"));
            return desktop::launch(
                &window,
                &Vec::from_iter(argument.iter().map(OsStr::new)),
                token,
            );
        }
        // No code to sign in with, since other users can read a command line.
        let fragment = bot.map(|bot| format!("#bot={bot}")).unwrap_or_default();
        desktop::browse(&format!("{}/{fragment}", self.url), token)
    }
}
