//! Lifts what an engine that was killed in mid-gesture has left down.

use anybot_protocol::MouseButton;
use objc2_core_graphics::{CGEvent, CGEventSource, CGEventSourceStateID, CGMouseButton};

use super::display::Display;
use super::hands::{Post, TEXT_KEY, numbers};
use crate::Point;

const STATE: CGEventSourceStateID = CGEventSourceStateID::HIDSystemState;
/// It reads as down for as long as it is on.
const CAPS_LOCK: u16 = 57;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub struct Aftercare;

impl Aftercare {
    pub fn prepare() -> Outcome<Self> {
        Ok(Self)
    }

    pub fn tidy(self) -> Outcome {
        let at = CGEvent::location(CGEvent::new(None).as_deref());
        let at = Point { x: at.x, y: at.y };
        let buttons = [MouseButton::Left, MouseButton::Right, MouseButton::Middle]
            .map(|button| numbers(&button))
            .into_iter()
            .filter(|(button, _)| CGEventSource::button_state(STATE, CGMouseButton(*button)))
            .map(|(button, [_, kind, _])| Post::Mouse { kind, button, at, clicks: 1 });
        let keys = (0..TEXT_KEY)
            .filter(|code| *code != CAPS_LOCK && CGEventSource::key_state(STATE, *code))
            .map(|code| Post::Key { code, down: false, text: Vec::new() });
        let mut display = Display::default();
        for lift in buttons.chain(keys) {
            display.send(lift, 0).map_err(|_| "macOS did not make the event")?;
        }
        // A process that ends at once may take its events with it.
        std::thread::sleep(super::display::DELIVERY);
        Ok(())
    }
}
