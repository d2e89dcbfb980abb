use std::fmt;

use anybot_protocol::MouseButton;
use anybot_screen::keys::{self, Key};
use anybot_screen::{Direction, gesture};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Aim, Input, Plan};

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[schemars(inline)]
struct Position {
    x: f64,
    y: f64,
}

impl fmt::Display for Position {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(to, "({}, {})", self.x, self.y)
    }
}

/// Click at a position.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Click {
    x: f64,
    y: f64,
    /// left, middle or right
    button: Option<String>,
    /// 2 for a double click
    count: Option<u64>,
    /// shift, ctrl, alt or cmd
    modifier_keys: Option<Vec<String>>,
    /// Some models send it unasked.
    #[schemars(skip)]
    method: Option<String>,
}

impl Input for Click {
    fn plan(&self, aim: Aim<'_>) -> Result<Plan, String> {
        if self.method.as_ref().is_some_and(|it| !it.trim().eq_ignore_ascii_case("coordinate")) {
            return Err("The only `method` is coordinate. Leave it out, and give x and y.".into());
        }
        let (count, verb) = match self.count.unwrap_or(1) {
            1 => (1, "Clicked"),
            2 => (2, "Double-clicked"),
            3 => (3, "Triple-clicked"),
            _ => return Err("`count` must be 1, 2 or 3.".into()),
        };
        let ((button, name), held) = (button(&self.button)?, modifiers(&self.modifier_keys)?);
        Ok(Plan {
            events: gesture::click(aim(self.x, self.y)?, button, count, &held),
            done: format!("{verb} at {} with the {name} button.", self.title()),
        })
    }

    fn is_aimed(&self) -> bool {
        true
    }

    fn title(&self) -> String {
        Position { x: self.x, y: self.y }.to_string()
    }
}

/// Move the pointer.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MouseMove {
    x: f64,
    y: f64,
}

impl Input for MouseMove {
    fn plan(&self, aim: Aim<'_>) -> Result<Plan, String> {
        let events = gesture::mouse_move(aim(self.x, self.y)?);
        Ok(Plan { events, done: format!("Moved the pointer to {}.", self.title()) })
    }

    fn is_aimed(&self) -> bool {
        true
    }

    fn title(&self) -> String {
        Position { x: self.x, y: self.y }.to_string()
    }
}

/// Drag along a path.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Drag {
    /// At least two points
    path: Vec<Position>,
    button: Option<String>,
    modifier_keys: Option<Vec<String>>,
}

impl Drag {
    fn ends(&self, between: &str) -> String {
        let ends = self.path.first().zip(self.path.last());
        ends.map(|(first, last)| format!("{first} {between} {last}")).unwrap_or_default()
    }
}

impl Input for Drag {
    fn plan(&self, aim: Aim<'_>) -> Result<Plan, String> {
        let ((button, name), held) = (button(&self.button)?, modifiers(&self.modifier_keys)?);
        let path = self.path.iter().map(|at| aim(at.x, at.y)).collect::<Result<Vec<_>, _>>()?;
        Ok(Plan {
            events: gesture::drag(&path, button, &held)?,
            done: format!("Dragged from {} with the {name} button.", self.ends("to")),
        })
    }

    fn is_aimed(&self) -> bool {
        true
    }

    fn title(&self) -> String {
        self.ends("→")
    }
}

/// Scroll at a position, or without one under the pointer.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scroll {
    /// up, down, left or right
    direction: String,
    /// 1 to 20 steps; 3 if left out
    amount: Option<i64>,
    x: Option<f64>,
    y: Option<f64>,
    modifier_keys: Option<Vec<String>>,
}

impl Input for Scroll {
    fn plan(&self, aim: Aim<'_>) -> Result<Plan, String> {
        let direction: Direction = self.direction.parse()?;
        let (at, place) = match (self.x, self.y) {
            (Some(x), Some(y)) => (Some(aim(x, y)?), format!("at {}", Position { x, y })),
            (None, None) => (None, "under the pointer".to_owned()),
            _ => {
                return Err("Give both `x` and `y`, or neither to scroll under the pointer.".into());
            }
        };
        let amount = gesture::scroll_amount(self.amount);
        Ok(Plan {
            events: gesture::scroll(direction, amount, at, &modifiers(&self.modifier_keys)?),
            done: format!("Scrolled {direction} by {amount} {place}."),
        })
    }

    fn is_aimed(&self) -> bool {
        self.x.is_some()
    }

    /// An arrow reads the same in every language.
    fn title(&self) -> String {
        let arrow = match self.direction.parse() {
            Ok(Direction::Up) => '↑',
            Ok(Direction::Left) => '←',
            Ok(Direction::Right) => '→',
            _ => '↓',
        };
        format!("{arrow} {}", gesture::scroll_amount(self.amount))
    }
}

fn button(name: &Option<String>) -> Result<(MouseButton, &'static str), String> {
    let wanted = name.as_deref().map_or("left", str::trim);
    [(MouseButton::Left, "left"), (MouseButton::Middle, "middle"), (MouseButton::Right, "right")]
        .into_iter()
        .find(|(_, name)| name.eq_ignore_ascii_case(wanted))
        .ok_or_else(|| "`button` must be left, middle or right.".to_owned())
}

fn modifiers(names: &Option<Vec<String>>) -> Result<Vec<Key>, String> {
    keys::modifiers(names.as_deref().unwrap_or_default())
}
