//! What keys mean, in X11's numbers.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt as _, KEY_RELEASE_EVENT, Keycode, Keysym};

use super::{Outcome, Server};
use crate::keys::Key;

const UNICODE: Keysym = 0x0100_0000;

pub fn of(key: Key) -> Keysym {
    match key {
        Key::Char(latin @ ..='ÿ') => latin.into(),
        Key::Char(other) => UNICODE | u32::from(other),
        Key::Shift => 0xffe1,
        Key::Control => 0xffe3,
        Key::Alt => 0xffe9,
        Key::Meta => 0xffeb,
        Key::Enter => 0xff0d,
        Key::Tab => 0xff09,
        Key::Escape => 0xff1b,
        Key::Backspace => 0xff08,
        Key::Delete => 0xffff,
        Key::Insert => 0xff63,
        Key::Home => 0xff50,
        Key::End => 0xff57,
        Key::PageUp => 0xff55,
        Key::PageDown => 0xff56,
        Key::Up => 0xff52,
        Key::Down => 0xff54,
        Key::Left => 0xff51,
        Key::Right => 0xff53,
        Key::CapsLock => 0xffe5,
        Key::Menu => 0xff67,
        Key::PrintScreen => 0xff61,
        Key::F(number) => 0xffbd + u32::from(number),
    }
}

/// How a symbol is typed.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub code: Keycode,
    pub shifted: bool,
}

/// The layout as it is now. Only the first group's plain and shifted symbols are used.
pub struct Keymap {
    keys: Vec<(Keycode, Vec<Keysym>)>,
    modifiers: Vec<Keycode>,
}

impl Keymap {
    pub fn read(server: &Server) -> Outcome<Self> {
        let setup = server.connection.setup();
        // The server shows the layout of the keyboard that was used last, and XTEST's may differ
        // from the person's. No program sees the release of a key that is not down.
        server.fake(KEY_RELEASE_EVENT, setup.min_keycode)?;
        let codes = setup.min_keycode..=setup.max_keycode;
        let map =
            server.connection.get_keyboard_mapping(*codes.start(), codes.len().try_into()?)?;
        let modifiers = server.connection.get_modifier_mapping()?.reply()?.keycodes;
        let map = map.reply()?;
        let symbols = map.keysyms.chunks(map.keysyms_per_keycode.max(1).into()).map(Vec::from);
        Ok(Self { keys: codes.zip(symbols).collect(), modifiers })
    }

    /// Takes the lowest key, since programs know those of the main block best.
    pub fn find(&self, symbol: Keysym) -> Option<Stroke> {
        self.keys.iter().find_map(|(code, symbols)| {
            let level = symbols.iter().take(2).position(|other| *other == symbol)?;
            Some(Stroke { code: *code, shifted: level == 1 })
        })
    }

    pub fn gives(&self, code: Keycode, symbol: Keysym) -> bool {
        self.keys.iter().any(|key| key.0 == code && key.1.first() == Some(&symbol))
    }

    /// A borrowed key has one symbol on both levels.
    pub fn looks_borrowed(&self, code: Keycode) -> bool {
        let is_doubled = |symbols: &[Keysym]| matches!(symbols, [plain, shifted, ..] if *plain != 0 && plain == shifted);
        self.keys.iter().any(|key| key.0 == code && is_doubled(&key.1))
    }

    /// The keys that mean nothing. The first code is left out, which some programs ignore.
    pub fn spare(&self) -> impl Iterator<Item = Keycode> {
        let empty = self.keys.iter().skip(1).filter(|key| key.1.iter().all(|symbol| *symbol == 0));
        empty.map(|(code, _)| *code).filter(|code| !self.modifiers.contains(code))
    }
}
