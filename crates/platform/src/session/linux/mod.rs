//! A Linux desktop, through D-Bus and X11.

pub mod bus;
mod notifications;
mod screen;

use std::collections::HashMap;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use anybot_protocol::Problem;
use tokio::sync::mpsc::Sender;
use zbus::Connection;
use zbus::zvariant::OwnedValue;

pub use self::notifications::Shown;
use super::{Click, Notification, Screen};
use crate::{Folders, desktop};

/// Long enough for the bus to start a notification daemon.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Session {
    socket: PathBuf,
    bus: Option<Connection>,
    clicks: Sender<Click>,
}

impl Session {
    /// `None` unless the environment names a session bus. Nothing is connected yet.
    pub fn find(_: &Folders, clicks: Sender<Click>) -> Option<Self> {
        Some(Self { socket: bus::session_socket()?, bus: None, clicks })
    }

    pub async fn screen(&mut self) -> Screen {
        screen::look(in_time(self.bus()).await.ok().as_ref()).await
    }

    /// Whether a notification would be seen.
    pub async fn check(&mut self) -> Result<(), Problem> {
        let held = in_time(async { notifications::are_held(&self.bus().await?).await }).await?;
        if held { Err(Problem::NotificationsBlocked) } else { Ok(()) }
    }

    pub async fn show(&mut self, notification: &Notification) -> Result<Shown, Problem> {
        in_time(async { notifications::show(&self.bus().await?, notification).await }).await
    }

    pub async fn withdraw(&mut self, shown: Shown) {
        if let Some(bus) = &self.bus {
            notifications::withdraw(bus, shown).await;
        }
    }

    async fn bus(&mut self) -> zbus::Result<Connection> {
        if let Some(bus) = self.bus.as_ref().filter(|bus| !bus.is_closed()) {
            return Ok(bus.clone());
        }
        let bus = bus::connect(&self.socket).await?;
        notifications::pass_on_clicks(&bus, self.clicks.clone()).await?;
        Ok(self.bus.insert(bus).clone())
    }
}

/// One look at the screen, which leaves no connection open.
pub async fn look() -> Screen {
    let bus = async { in_time(bus::connect(&bus::session_socket()?)).await.ok() };
    screen::look(bus.await.as_ref()).await
}

async fn in_time<T>(work: impl Future<Output = zbus::Result<T>>) -> Result<T, Problem> {
    let lacking = |detail: String| Problem::NoNotificationService { detail };
    let done = tokio::time::timeout(PATIENCE, work).await;
    done.map_err(|late| lacking(late.to_string()))?.map_err(|error| lacking(error.to_string()))
}

/// What a process that systemd started at login has missed: the desktop came up after it, and
/// told only systemd of its display and its input method. This blocks.
pub fn later_variables() -> HashMap<String, String> {
    let ask = || {
        let stream = UnixStream::connect(bus::session_socket()?).ok()?;
        let bus = zbus::blocking::connection::Builder::async_io_unix_stream(stream);
        let bus = bus.method_timeout(bus::ANSWER_WITHIN).build().ok()?;
        let reply = bus.call_method(
            Some("org.freedesktop.systemd1"),
            "/org/freedesktop/systemd1",
            Some(bus::PROPERTIES),
            "Get",
            &("org.freedesktop.systemd1.Manager", "Environment"),
        );
        Vec::<String>::try_from(reply.ok()?.body().deserialize::<OwnedValue>().ok()?).ok()
    };
    let started_early = std::env::var_os("INVOCATION_ID").is_some() && !desktop::has_display();
    let assignments = started_early.then(ask).flatten().unwrap_or_default();
    assignments
        .iter()
        .filter_map(|assignment| assignment.split_once('='))
        .filter(|(name, _)| std::env::var_os(name).is_none())
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .collect()
}
