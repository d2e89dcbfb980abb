//! The marker on X11.

mod fonts;
mod paint;
mod stop_key;
mod window;

use std::convert::Infallible;
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConfigureWindowAux, ConnectionExt, EventMask, StackMode,
};

use super::{Failure, tell_ready, tell_stop};
use stop_key::StopKey;

/// Shorter than any press of a finger. It also paces a contest with another window for the top.
const TICK: Duration = Duration::from_millis(25);

pub fn show(line: &str) -> Result<Infallible, Failure> {
    let (x, number) = x11rb::connect(anybot_platform::session::variable("DISPLAY").as_deref())?;
    let root = x.setup().roots[number].root;
    x.change_window_attributes(
        root,
        &ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY),
    )?;
    let stop_key = StopKey::grab(&x, root)?;
    let window = window::open(&x, number, line)?;
    tell_ready();

    let mut told = false;
    loop {
        let (mut pressed, mut covered) = (stop_key.is_down(&x)?, false);
        while let Some(event) = x.poll_for_event()? {
            match event {
                Event::KeyPress(_) => pressed = true,
                Event::UnmapNotify(it) if it.window == window => {
                    return Err("it was taken off the screen".into());
                }
                Event::MapNotify(_) | Event::ConfigureNotify(_) | Event::CirculateNotify(_) => {
                    covered = true
                }
                _ => {}
            }
        }
        if pressed {
            // Programs must hear the bot's keys come up.
            x.ungrab_keyboard(x11rb::CURRENT_TIME)?.check()?;
            if !std::mem::replace(&mut told, true) {
                tell_stop();
            }
        }
        if covered {
            x.configure_window(window, &ConfigureWindowAux::new().stack_mode(StackMode::ABOVE))?
                .check()?;
        }
        std::thread::sleep(TICK);
    }
}
