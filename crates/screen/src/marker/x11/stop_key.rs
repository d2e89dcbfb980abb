//! Ctrl+Alt+Esc, whichever window has the focus and whatever else is held or locked.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, GrabMode, Keycode, ModMask, Window};

use crate::marker::Failure;

const ESCAPE: u32 = 0xff1b;
const CONTROL_ROW: usize = 2;
const ALT_ROW: usize = 3;

/// The key codes of Control, Alt and Escape.
pub struct StopKey([Vec<Keycode>; 3]);

impl StopKey {
    /// From now on it arrives as a key press, and reaches no other program.
    pub fn grab(x: &impl Connection, root: Window) -> Result<Self, Failure> {
        let (first, last) = (x.setup().min_keycode, x.setup().max_keycode);
        let keyboard = x.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let keys =
            (first..=last).zip(keyboard.keysyms.chunks(keyboard.keysyms_per_keycode.max(1).into()));
        let escapes: Vec<_> =
            keys.filter(|(_, symbols)| symbols[0] == ESCAPE).map(|(code, _)| code).collect();
        if escapes.is_empty() {
            return Err("the keyboard has no Esc key".into());
        }
        let needed = u16::from(ModMask::CONTROL | ModMask::M1);
        for &escape in &escapes {
            for held in (0..=0xff).filter(|held| held & needed == needed) {
                // It fails where the desktop has the same shortcut. `is_down` still sees it.
                x.grab_key(false, root, held.into(), escape, GrabMode::ASYNC, GrabMode::ASYNC)?
                    .ignore_error();
            }
        }
        let modifiers = x.get_modifier_mapping()?.reply()?.keycodes;
        let row = |row| {
            modifiers.chunks((modifiers.len() / 8).max(1)).nth(row).unwrap_or_default().to_vec()
        };
        Ok(Self([row(CONTROL_ROW), row(ALT_ROW), escapes]))
    }

    /// No grab is heard while a menu is open, but the keyboard's state can always be asked for.
    pub fn is_down(&self, x: &impl Connection) -> Result<bool, Failure> {
        let down = x.query_keymap()?.reply()?.keys;
        let is_down = |code: &Keycode| down[usize::from(code / 8)] & (1 << (code % 8)) != 0;
        Ok(self.0.iter().all(|codes| codes.iter().any(is_down)))
    }
}
