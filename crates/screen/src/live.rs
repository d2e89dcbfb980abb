//! What the person does in the live view, as events.

use anybot_protocol::{LiveInput, Modifiers};

use crate::gesture::{self, at_once, holding};
use crate::keys::Key;
use crate::{Direction, Event, Point, Timed};

const PIXELS_PER_WHEEL_STEP: f64 = 50.0;

/// Turns one person's input into events. A button stays down from one input to a later one, so
/// call [`Screen::release`](crate::Screen::release) when they leave.
#[derive(Default)]
pub struct Hands {
    /// A touchpad sends a step in many small parts.
    unspent: (f64, f64),
}

impl Hands {
    /// `points` is the screen's size. Input that means nothing on a screen gives no events.
    pub fn events(&mut self, input: &LiveInput, points: (f64, f64)) -> Vec<Timed> {
        let place = |x: f64, y: f64| Point {
            x: x.clamp(0.0, 1.0) * points.0,
            y: y.clamp(0.0, 1.0) * points.1,
        };
        match *input {
            LiveInput::Move { x, y } => gesture::mouse_move(place(x, y)),
            LiveInput::Button { x, y, button, down, clicks, modifiers } => {
                let event = Event::Button { button, down, at: place(x, y), clicks };
                holding(&held(modifiers), vec![at_once(event)])
            }
            LiveInput::Wheel { x, y, dx, dy } => [
                gesture::mouse_move(place(x, y)),
                wheel(&mut self.unspent.0, dx, Direction::Left, Direction::Right),
                wheel(&mut self.unspent.1, dy, Direction::Up, Direction::Down),
            ]
            .concat(),
            LiveInput::Key { ref key, ref code, modifiers } => press(key, code, modifiers),
            LiveInput::Text { ref text } => typed(text),
            _ => Vec::new(),
        }
    }
}

fn wheel(unspent: &mut f64, pixels: f64, back: Direction, on: Direction) -> Vec<Timed> {
    let total = *unspent + pixels;
    *unspent = total % PIXELS_PER_WHEEL_STEP;
    match (total.abs() / PIXELS_PER_WHEEL_STEP) as u8 {
        0 => Vec::new(),
        steps => gesture::scroll(if total < 0.0 { back } else { on }, steps, None, &[]),
    }
}

fn press(name: &str, code: &str, modifiers: Modifiers) -> Vec<Timed> {
    let is_chord = modifiers.control || modifiers.alt || modifiers.meta;
    let key = match name.parse::<char>() {
        // The person's own layout has already applied Shift.
        Ok(_) if !is_chord => return typed(name),
        // A shortcut on a Cyrillic or Zhuyin layout means the Latin letter on that key.
        Ok(other) if !other.is_ascii() => Key::named(code.strip_prefix("Key").unwrap_or(name)),
        _ => Key::named(name),
    };
    // The person's Caps Lock shows in the letters that they send.
    match key.filter(|key| !key.is_modifier() && *key != Key::CapsLock) {
        Some(key) => holding(&[held(modifiers), vec![key]].concat(), Vec::new()),
        None => Vec::new(),
    }
}

fn typed(text: &str) -> Vec<Timed> {
    let typeable = text.chars().filter(|next| !next.is_control() || "\r\n\t".contains(*next));
    let text: String = typeable.take(gesture::MAX_TYPED_CHARS).collect();
    let events = gesture::typing(&text).unwrap_or_default();
    events.into_iter().map(|timed| at_once(timed.event)).collect()
}

fn held(Modifiers { shift, control, alt, meta }: Modifiers) -> Vec<Key> {
    [(control, Key::Control), (alt, Key::Alt), (shift, Key::Shift), (meta, Key::Meta)]
        .into_iter()
        .filter_map(|(is_down, key)| is_down.then_some(key))
        .collect()
}
