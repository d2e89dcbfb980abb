//! What a model can ask of a page.

use std::path::PathBuf;

use anybot_protocol::MouseButton;

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// From the outline, such as `e12`.
    Ref(String),
    /// In the screenshot's pixels.
    At { x: f64, y: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    Click {
        target: Target,
        button: MouseButton,
        count: u8,
    },
    /// Replaces the target's text. With no target, it types at the cursor.
    Type {
        target: Option<Target>,
        text: String,
        submit: bool,
    },
    /// Chords such as `ctrl+a`, separated by spaces.
    Press {
        target: Option<Target>,
        keys: String,
    },
    Select {
        target: Target,
        options: Vec<String>,
    },
    Hover {
        target: Target,
    },
    Drag {
        from: Target,
        to: Target,
    },
    /// By most of the height or width of the page, or of the area that holds the target.
    Scroll {
        target: Option<Target>,
        direction: Direction,
    },
    Upload {
        target: Target,
        files: Vec<PathBuf>,
    },
    /// Until the text shows, for at most `seconds`. With no text, for all of them.
    Wait {
        text: Option<String>,
        seconds: f64,
    },
    Back,
    SwitchTab {
        number: u32,
    },
    CloseTab {
        number: Option<u32>,
    },
    Dialog {
        accept: bool,
        text: Option<String>,
    },
}
