//! The window manager's order of windows.

use std::error::Error;
use std::time::Duration;

use anybot_platform::session::variable;
use tokio::sync::Semaphore;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, MapState};

use crate::choose::Window;

const PATIENCE: Duration = Duration::from_secs(5);
const MOST_WORDS: u32 = 4096;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_CLIENT_LIST_STACKING,
        _NET_WM_NAME,
        _NET_WM_PID,
        _NET_WM_STATE,
        _NET_WM_STATE_HIDDEN,
        _NET_WM_WINDOW_OPACITY,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_NORMAL,
    }
}

type Tried<T> = Result<T, Box<dyn Error>>;

/// Each window with its title, from front to back. `None` where X11 does not know them all.
pub async fn stack() -> Option<Vec<(Window, String)>> {
    // A server that another client has grabbed keeps the thread waiting, so only one may.
    static ASKING: Semaphore = Semaphore::const_new(1);
    let asking = async {
        let permit = ASKING.acquire().await.ok()?;
        let stack = tokio::task::spawn_blocking(move || {
            let _held = permit;
            let display = variable("DISPLAY").filter(|_| variable("WAYLAND_DISPLAY").is_none())?;
            ask(&display).ok().filter(|stack| !stack.is_empty())
        });
        stack.await.ok()?
    };
    tokio::time::timeout(PATIENCE, asking).await.ok()?
}

fn ask(display: &str) -> Tried<Vec<(Window, String)>> {
    let (x, screen) = x11rb::connect(Some(display))?;
    let atoms = Atoms::new(&x)?.reply()?;
    let stack = words(&x, x.setup().roots[screen].root, atoms._NET_CLIENT_LIST_STACKING)?;
    // Any of them may close meanwhile.
    Ok(stack.into_iter().rev().filter_map(|window| describe(&x, &atoms, window).ok()).collect())
}

fn describe(x: &impl Connection, atoms: &Atoms, id: u32) -> Tried<(Window, String)> {
    let first = |property| words(x, id, property).map(|words| words.first().copied());
    let is_ordinary = x.get_window_attributes(id)?.reply()?.map_state == MapState::VIEWABLE
        && !words(x, id, atoms._NET_WM_STATE)?.contains(&atoms._NET_WM_STATE_HIDDEN)
        && first(atoms._NET_WM_WINDOW_TYPE)?
            .is_none_or(|it| it == atoms._NET_WM_WINDOW_TYPE_NORMAL);
    let geometry = x.get_geometry(id)?.reply()?;
    let window = Window {
        process: first(atoms._NET_WM_PID)?.ok_or("no process")?,
        is_ordinary,
        size: (geometry.width.into(), geometry.height.into()),
        opacity: first(atoms._NET_WM_WINDOW_OPACITY)?
            .map_or(1.0, |it| f64::from(it) / f64::from(u32::MAX)),
    };
    let title =
        x.get_property(false, id, atoms._NET_WM_NAME, AtomEnum::ANY, 0, MOST_WORDS)?.reply()?;
    Ok((window, String::from_utf8_lossy(&title.value).into_owned()))
}

fn words(x: &impl Connection, window: u32, property: u32) -> Tried<Vec<u32>> {
    let reply = x.get_property(false, window, property, AtomEnum::ANY, 0, MOST_WORDS)?.reply()?;
    Ok(reply.value32().into_iter().flatten().collect())
}
