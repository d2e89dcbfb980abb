//! What a key that the person pressed means to the browser, whichever system they sit at.

use anybot_protocol::Modifiers;
use serde_json::{Value, json};

const NAMED: [(&str, u32); 15] = [
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Escape", 27),
    (" ", 32),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("Insert", 45),
    ("Delete", 46),
];

const PUNCTUATION: [(&str, u32); 11] = [
    ("Semicolon", 186),
    ("Equal", 187),
    ("Comma", 188),
    ("Minus", 189),
    ("Period", 190),
    ("Slash", 191),
    ("Backquote", 192),
    ("BracketLeft", 219),
    ("Backslash", 220),
    ("BracketRight", 221),
    ("Quote", 222),
];

pub(crate) struct Press<'a> {
    pub key: &'a str,
    pub code: &'a str,
    pub modifiers: Modifiers,
}

impl Press<'_> {
    /// Option and AltGr make characters too.
    pub fn character(&self) -> Option<char> {
        let character: char = self.key.parse().ok()?;
        let Modifiers { control, alt, meta, .. } = self.modifiers;
        let is_shortcut = meta || if alt { character.is_ascii_alphanumeric() } else { control };
        (!is_shortcut).then_some(character)
    }

    /// The person's clipboard is not this browser's: what they paste arrives as text.
    pub fn is_ignored(&self) -> bool {
        let is_paste = self.character().is_none() && self.key.eq_ignore_ascii_case("v");
        let does_nothing_alone =
            ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock", "Dead"];
        is_paste || does_nothing_alone.contains(&self.key)
    }

    /// Down, then up.
    pub fn events(&self) -> [Value; 2] {
        let text = self.character().or((self.key == "Enter").then_some('\r'));
        let modifiers = match self.character() {
            Some(_) => Modifiers { shift: self.modifiers.shift, ..Modifiers::default() },
            None => self.modifiers,
        };
        let up = json!({
            "type": "keyUp",
            "key": self.key,
            "code": self.code,
            "windowsVirtualKeyCode": self.number(),
            "modifiers": bits(modifiers),
        });
        let mut down = up.clone();
        down["type"] = if text.is_some() { "keyDown" } else { "rawKeyDown" }.into();
        down["text"] = text.map(String::from).unwrap_or_default().into();
        down["commands"] = self.command().into_iter().collect();
        [down, up]
    }

    fn number(&self) -> u32 {
        let listed =
            |list: &[(&str, u32)], name| list.iter().find(|it| it.0 == name).map(|it| it.1);
        let plain = |name: &str| name.parse().ok().filter(char::is_ascii_alphanumeric);
        let place = self.code.strip_prefix("Key").or(self.code.strip_prefix("Digit"));
        let function = self.key.strip_prefix('F').and_then(|number| number.parse::<u8>().ok());
        listed(&NAMED, self.key)
            .or(plain(self.key).or(place.and_then(plain)).map(|it| it.to_ascii_uppercase().into()))
            .or(listed(&PUNCTUATION, self.code))
            .or(function.map(|number| 111 + u32::from(number)))
            .unwrap_or_default()
    }

    /// Named outright, because the browser knows only its own system's shortcuts, and on macOS
    /// leaves even those to the menu bar.
    fn command(&self) -> Option<String> {
        let Modifiers { shift, control, alt, meta } = self.modifiers;
        if self.character().is_some() {
            return None;
        }
        let command = match self.key.to_ascii_lowercase().as_str() {
            "a" if control || meta => "selectAll",
            "c" if control || meta => "copy",
            "x" if control || meta => "cut",
            "z" if (control || meta) && shift => "redo",
            "z" if control || meta => "undo",
            "y" if control => "redo",
            "backspace" if meta => "deleteToBeginningOfLine",
            "backspace" if control || alt => "deleteWordBackward",
            "delete" if control || alt => "deleteWordForward",
            "arrowleft" if meta => "moveToBeginningOfLine",
            "arrowright" if meta => "moveToEndOfLine",
            "arrowup" if meta => "moveToBeginningOfDocument",
            "arrowdown" if meta => "moveToEndOfDocument",
            "arrowleft" if control || alt => "moveWordLeft",
            "arrowright" if control || alt => "moveWordRight",
            _ => return None,
        };
        let selecting =
            if shift && command.starts_with("move") { "AndModifySelection" } else { "" };
        Some(format!("{command}{selecting}"))
    }
}

/// Control and Command both stand for whichever the browser's own system uses for shortcuts.
pub(crate) fn bits(Modifiers { shift, control, alt, meta }: Modifiers) -> u8 {
    let shortcut = if cfg!(target_os = "macos") { 4 } else { 2 };
    u8::from(alt) + u8::from(control || meta) * shortcut + u8::from(shift) * 8
}
