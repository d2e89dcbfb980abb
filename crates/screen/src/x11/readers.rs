//! Waiting until programs have read the keys that they were sent.
//!
//! Most answer the window manager's ping, which queues behind those keys. The rest are given time.

use std::collections::HashSet;
use std::thread::sleep;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt as _, EventMask, Window,
};

use super::{Outcome, Server};

const TIME_TO_ANSWER: Duration = Duration::from_secs(5);
const BETWEEN_LOOKS: Duration = Duration::from_millis(2);
/// As the focus, it means the window under the pointer.
const POINTER_ROOT: Window = 1;
const MAX_DEPTH: usize = 64;
const MAX_PROTOCOLS: u32 = 32;

#[derive(Default)]
pub struct Readers {
    answering: HashSet<Window>,
    silent_until: Option<Instant>,
}

impl Readers {
    /// `grace` is the time that it gets if it takes no pings.
    pub fn add_focused(&mut self, server: &Server, grace: Duration) -> Outcome {
        let atoms = (server.atom("WM_PROTOCOLS")?, server.atom("_NET_WM_PING")?);
        match focused(server).into_iter().find(|window| answers(server, *window, atoms)) {
            Some(window) => _ = self.answering.insert(window),
            None => self.silent_until = Some(Instant::now() + grace),
        }
        Ok(())
    }

    pub fn outwait(self, server: &Server) -> Outcome {
        if !self.answering.is_empty() {
            listen(server, EventMask::SUBSTRUCTURE_NOTIFY)?;
            ping(server, self.answering)?;
            listen(server, EventMask::NO_EVENT)?;
        }
        if let Some(until) = self.silent_until {
            sleep(until.saturating_duration_since(Instant::now()));
        }
        Ok(())
    }
}

/// The window that gets keys, and those that it lies in. One that has just closed ends the list.
fn focused(server: &Server) -> Vec<Window> {
    let Server { connection, root, .. } = server;
    let focus = || Some(connection.get_input_focus().ok()?.reply().ok()?.focus);
    let parent = |window| Some(connection.query_tree(window).ok()?.reply().ok()?.parent);
    let pointed = |window| Some(connection.query_pointer(window).ok()?.reply().ok()?.child);
    let chain = |first, next: &dyn Fn(Window) -> Option<Window>| {
        let windows = std::iter::successors(Some(first), |window| next(*window));
        windows.take_while(|window| *window != x11rb::NONE).take(MAX_DEPTH).collect()
    };
    match focus() {
        Some(focus) if focus > POINTER_ROOT && focus != *root => chain(focus, &parent),
        _ => chain(*root, &pointed),
    }
}

fn answers(server: &Server, window: Window, (protocols, ping): (u32, u32)) -> bool {
    let asked =
        server.connection.get_property(false, window, protocols, AtomEnum::ATOM, 0, MAX_PROTOCOLS);
    let known = asked.ok().and_then(|asked| asked.reply().ok());
    known.is_some_and(|known| known.value32().into_iter().flatten().any(|atom| atom == ping))
}

/// Answers go to the root window.
fn listen(server: &Server, events: EventMask) -> Outcome {
    let wish = ChangeWindowAttributesAux::new().event_mask(events);
    Ok(server.connection.change_window_attributes(server.root, &wish)?.check()?)
}

fn ping(server: &Server, mut windows: HashSet<Window>) -> Outcome {
    let connection = &server.connection;
    let (protocols, ping) = (server.atom("WM_PROTOCOLS")?, server.atom("_NET_WM_PING")?);
    // Tells the answers from those to a window manager's own pings.
    let stamp = connection.generate_id()?;
    for &window in &windows {
        let message = ClientMessageEvent::new(32, window, protocols, [ping, stamp, window, 0, 0]);
        connection.send_event(false, window, EventMask::NO_EVENT, message)?.ignore_error();
    }
    let deadline = Instant::now() + TIME_TO_ANSWER;
    while !windows.is_empty() && Instant::now() < deadline {
        sleep(BETWEEN_LOOKS);
        windows.retain(|window| answers(server, *window, (protocols, ping)));
        while let Some(event) = connection.poll_for_event()? {
            if let Event::ClientMessage(message) = event
                && let [kind, echo, window, ..] = message.data.as_data32()
                && (kind, echo) == (ping, stamp)
            {
                windows.remove(&window);
            }
        }
    }
    Ok(())
}
