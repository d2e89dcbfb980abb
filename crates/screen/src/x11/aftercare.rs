//! Tidies the keyboard after an engine that was killed in mid-gesture.

use x11rb::protocol::xproto::{BUTTON_RELEASE_EVENT, ConnectionExt as _};
use x11rb::protocol::xproto::{KEY_RELEASE_EVENT, Keycode};

use super::keysyms::Keymap;
use super::{Outcome, Server, loans};

pub struct Aftercare {
    server: Server,
    /// The keys that a gesture could borrow.
    spare: Vec<Keycode>,
}

impl Aftercare {
    /// Call it before any input is sent.
    pub fn prepare() -> Outcome<Self> {
        let name = anybot_platform::session::variable("DISPLAY");
        let server = name.and_then(|name| Server::connect(&name).ok());
        let server = server.ok_or("there is no display")?;
        let spare = Keymap::read(&server)?.spare().collect();
        Ok(Self { server, spare })
    }

    /// XTEST lifts only what it has pressed, so what the person holds stays down.
    pub fn tidy(self) -> Outcome {
        let Self { server, mut spare } = self;
        let buttons = server.connection.get_pointer_mapping()?.reply()?.map;
        for (button, _) in (1..=u8::MAX).zip(buttons) {
            server.fake(BUTTON_RELEASE_EVENT, button)?;
        }
        let down = server.connection.query_keymap()?.reply()?.keys;
        for code in (0..=u8::MAX).filter(|code| down[usize::from(code / 8)] & 1 << (code % 8) != 0)
        {
            server.fake(KEY_RELEASE_EVENT, code)?;
        }
        let map = Keymap::read(&server)?;
        spare.retain(|code| map.looks_borrowed(*code));
        loans::bind(&server, spare.into_iter().map(|code| (code, x11rb::NO_SYMBOL)).collect())
    }
}
