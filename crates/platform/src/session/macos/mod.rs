//! A macOS session. Only an app may notify, so the engine makes a small one: see `applet.rs`.

mod applet;
mod screen;

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anybot_protocol::Problem;
use tokio::sync::mpsc::Sender;

use self::applet::Applet;
use super::{Click, Notification, Screen};
use crate::{Folders, desktop};

const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Debug, PartialEq)]
pub struct Shown(u64);

pub struct Session {
    folder: PathBuf,
    applet: Option<Applet>,
    /// The applet is not told which notification was clicked, so it counts as the newest.
    newest: Arc<AtomicU64>,
    clicks: Sender<Click>,
}

pub async fn look() -> Screen {
    screen::look()
}

impl Session {
    /// `None` over SSH. Nothing is made yet.
    pub fn find(folders: &Folders, clicks: Sender<Click>) -> Option<Self> {
        let folder = folders.data.join("notifier");
        desktop::has_display().then(|| Self {
            folder,
            applet: None,
            newest: Arc::default(),
            clicks,
        })
    }

    pub async fn screen(&mut self) -> Screen {
        screen::look()
    }

    /// macOS tells only the app itself whether it is allowed, and an applet cannot ask.
    pub async fn check(&mut self) -> Result<(), Problem> {
        in_time(self.applet()).await.map(drop)
    }

    pub async fn show(&mut self, notification: &Notification) -> Result<Shown, Problem> {
        in_time(async { self.applet().await?.show(notification).await }).await?;
        Ok(Shown(self.newest.fetch_add(1, Ordering::Relaxed) + 1))
    }

    /// An applet cannot take a notification back.
    pub async fn withdraw(&mut self, _: Shown) {}

    async fn applet(&mut self) -> io::Result<&Applet> {
        let applet = match self.applet.take() {
            Some(applet) => applet,
            None => {
                let (newest, clicks) = (self.newest.clone(), self.clicks.clone());
                let clicked = move || {
                    let on = Shown(newest.load(Ordering::Relaxed));
                    let _ = clicks.try_send(Click { on, activation: None });
                };
                Applet::prepare(&self.folder, clicked).await?
            }
        };
        Ok(self.applet.insert(applet))
    }
}

async fn in_time<T>(work: impl Future<Output = io::Result<T>>) -> Result<T, Problem> {
    let done = tokio::time::timeout(PATIENCE, work).await.unwrap_or_else(|late| Err(late.into()));
    done.map_err(|error| Problem::NoNotificationService { detail: error.to_string() })
}

/// An agent of launchd starts inside the session, so it misses nothing.
pub fn later_variables() -> HashMap<String, String> {
    HashMap::new()
}
