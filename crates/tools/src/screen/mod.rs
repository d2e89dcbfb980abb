//! Tools that see a screen and work its mouse and keyboard. These are their inputs, their effects
//! and the events that they plan; the engine plays those.

mod keyboard;
mod mouse;

use anybot_permissions::Action;
use anybot_screen::{Point, Timed};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Definition, Group, Work, define};

pub const SCREENSHOT: &str = "computer_use_screenshot";

pub enum ScreenCall {
    Screenshot,
    Input(Box<dyn Input>),
}

/// Takes a position in the screenshot to the screen. The error is for the model, here and below.
pub type Aim<'a> = &'a dyn Fn(f64, f64) -> Result<Point, String>;

pub struct Plan {
    pub events: Vec<Timed>,
    /// What the model is told once they have been played.
    pub done: String,
}

pub trait Input: Send + Sync {
    fn plan(&self, aim: Aim<'_>) -> Result<Plan, String>;

    /// Whether it names a position, and so needs a screenshot.
    fn is_aimed(&self) -> bool;

    fn title(&self) -> String;

    fn typed(&self) -> Option<String> {
        None
    }
}

/// See the screen. Positions in the other computer_use tools are pixels of the newest screenshot.
/// On bot it is your own screen, where programs that you start with shell appear; on host, the
/// person's.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Screenshot {}

pub(crate) fn definitions() -> Vec<Definition> {
    vec![
        define::<Screenshot>(SCREENSHOT, Group::Screen, |arguments| {
            serde_json::from_value(arguments)
                .map(|Screenshot {}| Work::Screen(ScreenCall::Screenshot))
        }),
        input::<mouse::Click>("computer_use_click"),
        input::<mouse::MouseMove>("computer_use_mouse_move"),
        input::<mouse::Drag>("computer_use_drag"),
        input::<mouse::Scroll>("computer_use_scroll"),
        input::<keyboard::Typing>("computer_use_typing"),
        input::<keyboard::PressKey>("computer_use_press_key"),
    ]
}

fn input<T: Input + JsonSchema + DeserializeOwned + 'static>(name: &'static str) -> Definition {
    define::<T>(name, Group::Screen, |arguments| {
        Ok(Work::Screen(ScreenCall::Input(Box::new(serde_json::from_value::<T>(arguments)?))))
    })
}

impl ScreenCall {
    pub(crate) fn action(&self) -> Action {
        match self {
            Self::Screenshot => Action::SeeScreen,
            Self::Input(input) => Action::ControlScreen { typed: input.typed() },
        }
    }

    pub(crate) fn title(&self) -> String {
        match self {
            Self::Screenshot => String::new(),
            Self::Input(input) => input.title(),
        }
    }

    /// Finds what is wrong with a call, whatever the screen, before the person is asked about it.
    pub(crate) fn check(&self) -> Result<(), String> {
        match self {
            Self::Screenshot => Ok(()),
            Self::Input(input) => input.plan(&|x, y| Ok(Point { x, y })).map(drop),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reviewer_is_shown_text_however_it_is_typed() {
        let typed =
            |name, arguments| match crate::prepare(name, arguments, "bot").unwrap().effect().action
            {
                Action::ControlScreen { typed } => typed,
                other => panic!("{other:?}"),
            };
        assert_eq!(typed("computer_use_typing", r#"{"value": " "}"#), Some(" ".into()));
        assert_eq!(typed("computer_use_press_key", r#"{"key": "p a y"}"#), Some("p a y".into()));
        assert_eq!(typed("computer_use_press_key", r#"{"key": "ctrl + c"}"#), None);
        assert_eq!(typed("computer_use_click", r#"{"x": "1", "y": 2.5}"#), None);
    }
}
