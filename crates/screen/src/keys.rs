//! Keys and chords, by the many names that models know them by. Errors are for the model.

use serde::{Deserialize, Serialize};

pub const MAX_CHORDS: usize = 100;
const MAX_KEYS_IN_CHORD: usize = 8;
const LAST_FUNCTION_KEY: u8 = 20;
const MAX_QUOTED_CHARS: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Key {
    /// The key that gives this character, which for some, such as `+`, takes Shift as well.
    /// A letter is in lower case, and the space bar is `' '`.
    Char(char),
    Shift,
    Control,
    /// Option on a Mac.
    Alt,
    /// Command on a Mac, and Super elsewhere.
    Meta,
    Enter,
    Tab,
    Escape,
    Backspace,
    /// Forwards.
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    Up,
    Down,
    Left,
    Right,
    CapsLock,
    Menu,
    PrintScreen,
    /// 1 to 20.
    F(u8),
}

/// Keys that go down in this order, modifiers first, and come up in the reverse.
pub type Chord = Vec<Key>;

/// An error lists the first name of each.
const NAMED: [(Key, &[&str]); 22] = [
    (Key::Shift, &["shift", "shiftl", "shiftleft", "⇧"]),
    (Key::Control, &["ctrl", "control", "ctl", "controll", "controlleft", "⌃"]),
    (Key::Alt, &["alt", "option", "opt", "altl", "altleft", "⌥"]),
    (Key::Meta, &["cmd", "command", "super", "meta", "win", "windows", "superl", "⌘"]),
    (Key::Enter, &["enter", "return", "kpenter"]),
    (Key::Tab, &["tab"]),
    (Key::Char(' '), &["space", "spacebar"]),
    (Key::Escape, &["escape", "esc"]),
    (Key::Backspace, &["backspace"]),
    (Key::Delete, &["delete", "del", "forwarddelete"]),
    (Key::Insert, &["insert", "ins"]),
    (Key::Home, &["home"]),
    (Key::End, &["end"]),
    (Key::PageUp, &["pageup", "pgup", "prior"]),
    (Key::PageDown, &["pagedown", "pgdn", "pgdown", "next"]),
    (Key::Up, &["up", "arrowup", "uparrow", "↑"]),
    (Key::Down, &["down", "arrowdown", "downarrow", "↓"]),
    (Key::Left, &["left", "arrowleft", "leftarrow", "←"]),
    (Key::Right, &["right", "arrowright", "rightarrow", "→"]),
    (Key::CapsLock, &["capslock"]),
    (Key::Menu, &["menu", "contextmenu"]),
    (Key::PrintScreen, &["printscreen", "print", "prtsc"]),
];

const SPELLED: [(char, &[&str]); 12] = [
    ('+', &["plus"]),
    ('-', &["minus", "dash", "hyphen"]),
    ('=', &["equal", "equals"]),
    (',', &["comma"]),
    ('.', &["period", "dot"]),
    ('/', &["slash"]),
    ('\\', &["backslash"]),
    (';', &["semicolon"]),
    ('\'', &["quote", "apostrophe"]),
    ('`', &["grave", "backtick", "backquote"]),
    ('[', &["bracketleft", "leftbracket"]),
    (']', &["bracketright", "rightbracket"]),
];

impl Key {
    pub fn is_modifier(self) -> bool {
        matches!(self, Self::Shift | Self::Control | Self::Alt | Self::Meta)
    }

    /// In any letter case, with or without `_` and `-` between words.
    pub fn named(name: &str) -> Option<Self> {
        let lower = name.to_lowercase();
        let word = lower.replace(['_', '-'], "");
        let knows = |names: &[&str]| names.contains(&word.as_str());
        let named = NAMED.iter().find(|(_, names)| knows(names)).map(|(key, _)| *key);
        let spelled = SPELLED.iter().find(|(_, names)| knows(names)).map(|(sign, _)| *sign);
        let single = lower.parse::<char>().ok().filter(|single| !single.is_control());
        let function = (1..=LAST_FUNCTION_KEY).find(|number| word == format!("f{number}"));
        named.or(spelled.or(single).map(Self::Char)).or(function.map(Self::F))
    }
}

/// Reads `cmd+shift+t`, or several such chords with spaces between them.
pub fn parse(text: &str) -> Result<Vec<Chord>, String> {
    if text == " " {
        return Ok(vec![vec![Key::Char(' ')]]);
    }
    let mut written: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match written.last_mut() {
            // As in `ctrl + c`.
            Some(last) if is_unfinished(last) || (word.starts_with('+') && is_modifiers(last)) => {
                last.push_str(word);
            }
            _ => written.push(word.to_owned()),
        }
    }
    match written.len() {
        0 => Err("Name a key, such as `enter` or `ctrl+c`.".into()),
        1..=MAX_CHORDS => written.iter().map(|written| chord(written)).collect(),
        _ => Err(format!("At most {MAX_CHORDS} chords fit in one call. Send them in parts.")),
    }
}

/// Reads the modifiers to hold during a click, drag or scroll. Each may be a chord of them.
pub fn modifiers(names: &[impl AsRef<str>]) -> Result<Vec<Key>, String> {
    let names = names.iter().flat_map(|name| name.as_ref().split(['+', ',', ' ']));
    let keys = names.filter(|name| !name.is_empty()).map(|name| {
        Key::named(name).filter(|key| key.is_modifier()).ok_or_else(|| {
            format!("{} is not a modifier key. Use shift, ctrl, alt or cmd.", quoted(name))
        })
    });
    keys.collect::<Result<_, _>>().map(in_order)
}

fn is_unfinished(chord: &str) -> bool {
    chord.len() > 1 && chord.ends_with('+') && !chord.ends_with("++")
}

fn is_modifiers(chord: &str) -> bool {
    chord.split('+').all(|name| Key::named(name).is_some_and(Key::is_modifier))
}

fn chord(written: &str) -> Result<Chord, String> {
    let names: Vec<_> = match written.strip_suffix("++") {
        Some(rest) => rest.split('+').chain(["+"]).collect(),
        None if written == "+" => vec!["+"],
        // As in `ctrl-c`.
        None if written.split_once('-').is_some_and(|(first, _)| is_modifiers(first))
            && !written.contains('+') =>
        {
            written.split('-').collect()
        }
        None => written.split('+').collect(),
    };
    if names.contains(&"") {
        return Err(format!("{} lacks a key. Write a chord like `ctrl+c`.", quoted(written)));
    }
    if names.len() > MAX_KEYS_IN_CHORD {
        return Err(format!("A chord holds at most {MAX_KEYS_IN_CHORD} keys."));
    }
    let keys = names.into_iter().map(|name| Key::named(name).ok_or_else(|| unknown(name)));
    keys.collect::<Result<_, _>>().map(in_order)
}

/// Each key once, modifiers first.
fn in_order(keys: Vec<Key>) -> Chord {
    let mut chord = Chord::new();
    for key in keys {
        if !chord.contains(&key) {
            chord.push(key);
        }
    }
    chord.sort_by_key(|key| !key.is_modifier());
    chord
}

fn unknown(name: &str) -> String {
    let known = NAMED.map(|(_, names)| names[0]).join(", ");
    format!(
        "{} is an unknown key. Use a single character, f1 to f{LAST_FUNCTION_KEY}, or one of: \
         {known}. Join a chord with +, and put spaces between chords.",
        quoted(name)
    )
}

fn quoted(name: &str) -> String {
    format!("{:?}", name.chars().take(MAX_QUOTED_CHARS).collect::<String>())
}
