//! What a gesture is made of. A back end posts these one at a time.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anybot_protocol::MouseButton;
use serde::{Deserialize, Serialize};

use crate::keys::Key;

/// In the screen's own points, from the top left of the main screen.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// With a button down, this drags.
    Move(Point),
    /// `clicks` is 2 in the second click of a double click.
    Button { button: MouseButton, down: bool, at: Point, clicks: u8 },
    /// A modifier is a key like any other, and applies to all events while it is down.
    Key { key: Key, down: bool },
    /// At most 20 UTF-16 units, and no control character.
    Text { chunk: String, down: bool },
    /// Under the pointer.
    Wheel { direction: Direction, amount: u8 },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Timed {
    pub event: Event,
    /// The pause after it.
    pub then: Duration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl fmt::Display for Direction {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        to.write_str(match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}

impl FromStr for Direction {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        [Self::Up, Self::Down, Self::Left, Self::Right]
            .into_iter()
            .find(|direction| name.trim().eq_ignore_ascii_case(&direction.to_string()))
            .ok_or_else(|| "The direction must be up, down, left or right.".to_owned())
    }
}
