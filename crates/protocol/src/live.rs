//! The live view's own WebSocket, `GET /api/bots/{bot}/live?surface={surface}`. The engine sends
//! each picture as a binary JPEG and each [`LivePage`] as text. The client sends [`LiveInput`],
//! which counts only during a take-over and is never stored or logged.

use crate::wire;

wire! {
    /// Something of a bot's that the person can watch and take over.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum Surface {
        Browser,
        /// The bot's own screen.
        Screen,
    }

    /// What a browser shows around its page.
    #[derive(Default)]
    pub struct LivePage {
        pub tabs: Vec<LiveTab>,
        pub dialog: Option<LiveDialog>,
    }

    pub struct LiveTab {
        pub number: u32,
        pub title: String,
        pub url: String,
        pub current: bool,
    }

    /// A page's alert, confirm or prompt.
    pub struct LiveDialog {
        pub message: String,
        pub takes_text: bool,
        pub can_cancel: bool,
    }

    /// `x` and `y` are fractions of the picture's width and height.
    #[serde(tag = "type", rename_all = "kebab-case")]
    pub enum LiveInput {
        Move { x: f64, y: f64 },
        Button { x: f64, y: f64, button: MouseButton, down: bool, clicks: u8, modifiers: Modifiers },
        /// In pixels, with down and right positive.
        Wheel { x: f64, y: f64, dx: f64, dy: f64 },
        /// One whole press. `key` and `code` are as in a DOM keyboard event.
        Key { key: String, code: String, modifiers: Modifiers },
        /// Pasted, or committed by an input method.
        Text { text: String },
        Go { url: String },
        Back,
        Reload,
        SwitchTab { number: u32 },
        AnswerDialog { accept: bool, text: String },
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum MouseButton {
        Left,
        Middle,
        Right,
    }

    #[derive(Copy, Eq, Default)]
    #[serde(default)]
    pub struct Modifiers {
        pub shift: bool,
        pub control: bool,
        pub alt: bool,
        pub meta: bool,
    }
}
