//! No one source tells of the lock and of input on every desktop, so all are asked.

use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::timeout;
use x11rb::connection::Connection as _;
use x11rb::protocol::screensaver::{self, State};
use zbus::Connection;

use super::bus::{ANSWER_WITHIN, Service, connect, system_socket};
use super::later_variables;
use crate::session::Screen;

const SCREENSAVERS: [Service; 2] = [
    Service::new("org.freedesktop.ScreenSaver", "/org/freedesktop/ScreenSaver"),
    Service::new("org.gnome.ScreenSaver", "/org/gnome/ScreenSaver"),
];
const MUTTER: Service =
    Service::new("org.gnome.Mutter.IdleMonitor", "/org/gnome/Mutter/IdleMonitor/Core");
const LOGIND: Service = Service {
    name: "org.freedesktop.login1",
    path: "/org/freedesktop/login1/session/auto",
    interface: "org.freedesktop.login1.Session",
};

pub async fn look(bus: Option<&Connection>) -> Screen {
    let idle = async { MUTTER.ask(bus?, "GetIdletime", &()).await.map(Duration::from_millis) };
    let (idle, saver, locked, x11) =
        tokio::join!(idle, screensaver_runs(bus), logind_is_locked(), ask_x11());
    Screen {
        locked: saver || locked || x11.is_some_and(|x11| x11.locked),
        idle: idle.or(x11.and_then(|x11| x11.idle)),
    }
}

async fn screensaver_runs(bus: Option<&Connection>) -> bool {
    let Some(bus) = bus else { return false };
    for saver in SCREENSAVERS {
        if saver.ask(bus, "GetActive", &()).await == Some(true) {
            return true;
        }
    }
    false
}

async fn logind_is_locked() -> bool {
    let Some(socket) = system_socket() else { return false };
    match timeout(ANSWER_WITHIN, connect(&socket)).await {
        Ok(Ok(bus)) => LOGIND.is(&bus, "LockedHint").await,
        _ => false,
    }
}

async fn ask_x11() -> Option<Screen> {
    // A server that another client has grabbed keeps the thread waiting, so only one may.
    static ASKING: Semaphore = Semaphore::const_new(1);
    let permit = ASKING.try_acquire().ok()?;
    let asking = tokio::task::spawn_blocking(move || {
        let _held = permit;
        x11_screen()
    });
    timeout(ANSWER_WITHIN, asking).await.ok()?.ok()?
}

fn x11_screen() -> Option<Screen> {
    let later = later_variables();
    let variable = |name| {
        let value = std::env::var(name).ok().or_else(|| later.get(name).cloned());
        value.filter(|value| !value.is_empty())
    };
    // Xwayland sees only the input that goes to its own clients.
    let display = variable("DISPLAY").filter(|_| variable("WAYLAND_DISPLAY").is_none())?;
    let (server, screen) = x11rb::connect(Some(&display)).ok()?;
    let root = server.setup().roots.get(screen)?.root;
    let info = screensaver::query_info(&server, root).ok()?.reply().ok()?;
    Some(Screen {
        locked: State::from(info.state) == State::ON,
        idle: Some(Duration::from_millis(info.ms_since_user_input.into())),
    })
}
