//! The virtual key codes of a US keyboard.

use crate::keys::Key;

/// A character's place is its key code. `§` stands where a US keyboard has no character.
const PLAIN: &str = "asdfhgzxcv§bqweryt123465=97-80]ou[ip§lj'k;\\,/nm.§ `";
const SHIFTED: &str = "ASDFHGZXCV§BQWERYT!@#$^%+(&_*)}OU{IP§LJ\"K:|<?NM>§ ~";
const FUNCTION_KEYS: [u16; 20] =
    [122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111, 105, 107, 113, 106, 64, 79, 80, 90];

pub const SHIFT: u64 = 1 << 17;
pub const CONTROL: u64 = 1 << 18;
pub const OPTION: u64 = 1 << 19;
pub const COMMAND: u64 = 1 << 20;
pub const KEYPAD: u64 = 1 << 21;
pub const FUNCTION: u64 = 1 << 23;

/// Its code, and the flags that a real keyboard sends with it. System shortcuts such as
/// Control+Left match only with those.
pub fn of(key: Key) -> Option<(u16, u64)> {
    Some(match key {
        Key::Char(character) => {
            let place = |keys: &str| keys.chars().position(|it| it == character && it.is_ascii());
            let (code, flags) = place(PLAIN).zip(Some(0)).or(place(SHIFTED).zip(Some(SHIFT)))?;
            (code as u16, flags)
        }
        Key::Shift => (56, SHIFT),
        Key::Control => (59, CONTROL),
        Key::Alt => (58, OPTION),
        Key::Meta => (55, COMMAND),
        Key::Enter => (36, 0),
        Key::Tab => (48, 0),
        Key::Escape => (53, 0),
        Key::Backspace => (51, 0),
        Key::CapsLock => (57, 0),
        Key::Menu => (110, 0),
        Key::Insert => (114, FUNCTION),
        Key::Home => (115, FUNCTION),
        Key::PageUp => (116, FUNCTION),
        Key::Delete => (117, FUNCTION),
        Key::End => (119, FUNCTION),
        Key::PageDown => (121, FUNCTION),
        Key::Left => (123, FUNCTION | KEYPAD),
        Key::Right => (124, FUNCTION | KEYPAD),
        Key::Down => (125, FUNCTION | KEYPAD),
        Key::Up => (126, FUNCTION | KEYPAD),
        Key::PrintScreen => return of(Key::F(13)),
        Key::F(number) => (*FUNCTION_KEYS.get(usize::from(number).checked_sub(1)?)?, FUNCTION),
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn characters_have_the_codes_of_a_us_keyboard() {
        let known =
            [('a', 0), ('c', 8), ('v', 9), ('b', 11), ('t', 17), ('5', 23), ('=', 24), ('0', 29)];
        let more = [('p', 35), ('l', 37), ('\\', 42), ('.', 47), (' ', 49), ('`', 50)];
        for (character, code) in known.into_iter().chain(more) {
            assert_eq!(of(Key::Char(character)), Some((code, 0)), "{character}");
        }
        for (shifted, plain) in
            "~!@#$%^&*()_+{}|:\"<>?".chars().zip("`1234567890-=[]\\;',./".chars())
        {
            assert_eq!(of(Key::Char(shifted)), of(Key::Char(plain)).map(|(code, _)| (code, SHIFT)));
        }
        assert_eq!([Key::Char('§'), Key::Char('你'), Key::F(0), Key::F(21)].map(of), [None; 4]);
    }

    #[test]
    fn no_two_keys_are_pressed_alike() {
        let named = "shift ctrl alt cmd enter tab esc backspace del ins home end pgup pgdn up down left right capslock menu";
        let keys = named.split(' ').map(|name| Key::named(name).unwrap());
        let keys: Vec<_> =
            keys.chain((' '..='~').map(Key::Char)).chain((1..=20).map(Key::F)).collect();
        let presses: HashSet<_> = keys
            .iter()
            .map(|&key| of(key).unwrap())
            .map(|(code, flags)| (code, flags & SHIFT))
            .collect();
        assert_eq!(presses.len(), keys.len());
    }
}
