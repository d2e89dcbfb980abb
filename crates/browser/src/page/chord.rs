//! Keys as a model names them.

use anybot_protocol::Modifiers;
use serde_json::Value;

use super::advice;
use crate::Error;
use crate::live::keys::Press;

const MOST_CHORDS: usize = 200;

/// The DOM's name, then others for it.
const NAMED: [(&str, &[&str]); 15] = [
    ("Enter", &["return"]),
    ("Tab", &[]),
    ("Escape", &["esc"]),
    ("Backspace", &[]),
    ("Delete", &["del"]),
    ("Insert", &[]),
    (" ", &["space", "spacebar"]),
    ("Home", &[]),
    ("End", &[]),
    ("PageUp", &["pgup"]),
    ("PageDown", &["pgdn"]),
    ("ArrowUp", &["up"]),
    ("ArrowDown", &["down"]),
    ("ArrowLeft", &["left"]),
    ("ArrowRight", &["right"]),
];

/// The US layout: each key's character, without and with Shift.
const PLACES: [(&str, [char; 2]); 21] = [
    ("Backquote", ['`', '~']),
    ("Digit1", ['1', '!']),
    ("Digit2", ['2', '@']),
    ("Digit3", ['3', '#']),
    ("Digit4", ['4', '$']),
    ("Digit5", ['5', '%']),
    ("Digit6", ['6', '^']),
    ("Digit7", ['7', '&']),
    ("Digit8", ['8', '*']),
    ("Digit9", ['9', '(']),
    ("Digit0", ['0', ')']),
    ("Minus", ['-', '_']),
    ("Equal", ['=', '+']),
    ("BracketLeft", ['[', '{']),
    ("BracketRight", [']', '}']),
    ("Backslash", ['\\', '|']),
    ("Semicolon", [';', ':']),
    ("Quote", ['\'', '"']),
    ("Comma", [',', '<']),
    ("Period", ['.', '>']),
    ("Slash", ['/', '?']),
];

#[derive(Debug, PartialEq)]
pub(super) struct Chord {
    /// As in a DOM keyboard event.
    pub key: String,
    code: String,
    pub modifiers: Modifiers,
}

impl Chord {
    pub fn named(key: &str) -> Self {
        let code = if key == " " { "Space" } else { key };
        Self { key: key.into(), code: code.into(), modifiers: Modifiers::default() }
    }

    pub fn typing(character: char) -> Self {
        let place = PLACES.iter().find(|(_, characters)| characters.contains(&character));
        let (code, shift) = match place {
            Some((code, [_, shifted])) => ((*code).to_owned(), character == *shifted),
            None if character.is_ascii_alphabetic() => {
                (format!("Key{}", character.to_ascii_uppercase()), character.is_ascii_uppercase())
            }
            None if character == ' ' => return Self::named(" "),
            None => (String::new(), false),
        };
        Self { key: character.into(), code, modifiers: Modifiers { shift, ..Modifiers::default() } }
    }

    /// Separated by spaces.
    pub fn parse_all(keys: &str) -> Result<Vec<Self>, Error> {
        let keys = keys.replace(" + ", "+");
        let chords: Option<Vec<_>> = keys.split_whitespace().map(Self::parse).collect();
        chords.filter(|chords| (1..=MOST_CHORDS).contains(&chords.len())).ok_or_else(|| {
            advice(format!(
                "Give 1 to {MOST_CHORDS} keys with spaces between, such as Enter, Escape, Tab, Space, ArrowDown, PageUp, F2, a or ctrl+a. To write text, use type."
            ))
        })
    }

    fn parse(chord: &str) -> Option<Self> {
        let (mut held, mut name) = (Modifiers::default(), chord);
        while let Some((modifier, rest)) = name.split_once('+').filter(|_| name != "+") {
            match modifier.to_lowercase().as_str() {
                "shift" => held.shift = true,
                "ctrl" | "control" => held.control = true,
                "alt" | "option" => held.alt = true,
                "cmd" | "command" | "meta" | "super" => held.meta = true,
                _ => return None,
            }
            name = rest;
        }
        let lower = name.to_lowercase().replace('_', "");
        let named = NAMED
            .iter()
            .find(|(key, others)| key.eq_ignore_ascii_case(&lower) || others.contains(&&*lower));
        let function = lower
            .strip_prefix('f')
            .and_then(|it| it.parse().ok())
            .filter(|it| (1..=12).contains(it));
        let mut chord = match (named, function, name.parse::<char>()) {
            (Some((key, _)), ..) => Self::named(key),
            (_, Some(number), _) => Self::named(&format!("F{number}")),
            (.., Ok(character)) if held.shift => Self::typing(shifted(character)),
            (.., Ok(character)) if held == Modifiers::default() => Self::typing(character),
            (.., Ok(character)) => Self::typing(character.to_ascii_lowercase()),
            _ => return None,
        };
        chord.modifiers = Modifiers { shift: held.shift || chord.modifiers.shift, ..held };
        Some(chord)
    }

    pub fn is_shortcut(&self) -> bool {
        self.modifiers.control || self.modifiers.alt || self.modifiers.meta
    }

    pub fn events(&self) -> Vec<Value> {
        let press = Press { key: &self.key, code: &self.code, modifiers: self.modifiers };
        let [mut down, up] = press.events();
        if self.key == "v" && (self.modifiers.control || self.modifiers.meta) {
            down["commands"] = vec!["paste"].into();
        }
        vec![down, up]
    }
}

fn shifted(character: char) -> char {
    let place = PLACES.iter().find(|(_, [plain, _])| *plain == character);
    place.map_or(character.to_ascii_uppercase(), |(_, [_, shifted])| *shifted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chords_are_read_as_models_write_them() {
        let chords =
            Chord::parse_all("RETURN Control + A shift+1 cmd++ page_down f5 _ 龜").unwrap();
        let read: Vec<_> =
            chords.iter().map(|it| (&*it.key, it.modifiers.shift, it.is_shortcut())).collect();
        let expected = [
            ("Enter", false, false),
            ("a", false, true),
            ("!", true, false),
            ("+", true, true),
            ("PageDown", false, false),
            ("F5", false, false),
            ("_", true, false),
            ("龜", false, false),
        ];
        assert_eq!(read, expected);
        for bad in ["", "hello", "ctrl+", "hyper+a", "F13"] {
            assert!(Chord::parse_all(bad).is_err(), "{bad}");
        }
    }
}
