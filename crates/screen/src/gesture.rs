//! Each gesture as a list of timed events. Errors are for the model.

use std::time::Duration;

use anybot_protocol::MouseButton;

use crate::keys::{Chord, Key};
use crate::text::{self, Piece};
use crate::{Direction, Event, Point, Timed};

pub const MAX_CLICKS: u8 = 3;
pub const MAX_DRAG_POINTS: usize = 200;
pub const MAX_TYPED_CHARS: usize = 10_000;
pub const MAX_KEY_HOLD: Duration = Duration::from_secs(5);
const MAX_HOLDS_IN_ALL: Duration = Duration::from_secs(60);

const AT_ONCE: Duration = Duration::ZERO;
const CLICK_HOLD: Duration = Duration::from_millis(30);
const BETWEEN_CLICKS: Duration = Duration::from_millis(80);
const DRAG_HOLD: Duration = Duration::from_millis(40);
const DRAG_STEPS: u8 = 6;
const BETWEEN_DRAG_STEPS: Duration = Duration::from_millis(8);
const KEY_HOLD: Duration = Duration::from_millis(35);
const BETWEEN_KEYS: Duration = Duration::from_millis(20);
const USUAL_SCROLL: i64 = 3;
const MAX_SCROLL: i64 = 20;

/// `count` is kept within 1 to [`MAX_CLICKS`].
pub fn click(at: Point, button: MouseButton, count: u8, modifiers: &[Key]) -> Vec<Timed> {
    let clicks = (1..=count.clamp(1, MAX_CLICKS)).flat_map(|clicks| {
        [(true, CLICK_HOLD), (false, BETWEEN_CLICKS)]
            .map(|(down, then)| Timed { event: Event::Button { button, down, at, clicks }, then })
    });
    [mouse_move(at), holding(modifiers, finished(clicks))].concat()
}

pub fn mouse_move(to: Point) -> Vec<Timed> {
    vec![at_once(Event::Move(to))]
}

pub fn drag(path: &[Point], button: MouseButton, modifiers: &[Key]) -> Result<Vec<Timed>, String> {
    let &[first, .., last] = path else {
        return Err("A drag needs at least two points: where it starts and where it ends.".into());
    };
    if path.len() > MAX_DRAG_POINTS {
        return Err(format!("A drag takes at most {MAX_DRAG_POINTS} points. Use fewer."));
    }
    let button = |down, at| Event::Button { button, down, at, clicks: 1 };
    let mut events = vec![Timed { event: button(true, first), then: DRAG_HOLD }];
    for (from, to) in path.iter().zip(&path[1..]) {
        events.extend((0..DRAG_STEPS).rev().map(|steps_left| {
            let back = |from: f64, to: f64| {
                to - (to - from) * f64::from(steps_left) / f64::from(DRAG_STEPS)
            };
            let point = Point { x: back(from.x, to.x), y: back(from.y, to.y) };
            Timed { event: Event::Move(point), then: BETWEEN_DRAG_STEPS }
        }));
    }
    events.push(at_once(button(false, last)));
    Ok([mouse_move(first), holding(modifiers, events)].concat())
}

/// 3 if left out, and kept within 1 to 20.
pub fn scroll_amount(asked: Option<i64>) -> u8 {
    asked.unwrap_or(USUAL_SCROLL).clamp(1, MAX_SCROLL) as u8
}

/// Without `at`, it scrolls under the pointer.
pub fn scroll(
    direction: Direction,
    amount: u8,
    at: Option<Point>,
    modifiers: &[Key],
) -> Vec<Timed> {
    let wheel = at_once(Event::Wheel { direction, amount: scroll_amount(Some(amount.into())) });
    [at.map(mouse_move).unwrap_or_default(), holding(modifiers, vec![wheel])].concat()
}

pub fn typing(value: &str) -> Result<Vec<Timed>, String> {
    if value.is_empty() {
        return Err("The text is empty. Give the text to type.".into());
    }
    if value.chars().count() > MAX_TYPED_CHARS {
        return Err(format!(
            "At most {MAX_TYPED_CHARS} characters fit in one call. Type in parts."
        ));
    }
    Ok(finished(text::pieces(value)?.into_iter().flat_map(|piece| {
        [(true, KEY_HOLD), (false, BETWEEN_KEYS)].map(|(down, then)| match piece {
            Piece::Chunk(chunk) => Timed { event: Event::Text { chunk: chunk.into(), down }, then },
            Piece::Key(key) => Timed { event: Event::Key { key, down }, then },
        })
    })))
}

/// `hold` is 35 ms if left out, and at most [`MAX_KEY_HOLD`].
pub fn press(chords: &[Chord], hold: Option<Duration>) -> Result<Vec<Timed>, String> {
    let hold = hold.unwrap_or(KEY_HOLD).min(MAX_KEY_HOLD);
    if hold.saturating_mul(chords.len() as u32) > MAX_HOLDS_IN_ALL {
        let seconds = MAX_HOLDS_IN_ALL.as_secs();
        return Err(format!("These holds last over {seconds} seconds in all. Send them in parts."));
    }
    Ok(finished(chords.iter().flat_map(|chord| {
        [ending_with(downs(chord), hold), ending_with(ups(chord), BETWEEN_KEYS)].concat()
    })))
}

pub(crate) fn holding(keys: &[Key], events: Vec<Timed>) -> Vec<Timed> {
    downs(keys).chain(events).chain(ups(keys)).collect()
}

pub(crate) fn at_once(event: Event) -> Timed {
    Timed { event, then: AT_ONCE }
}

fn downs(keys: &[Key]) -> impl Iterator<Item = Timed> {
    keys.iter().map(|&key| at_once(Event::Key { key, down: true }))
}

fn ups(keys: &[Key]) -> impl Iterator<Item = Timed> {
    keys.iter().rev().map(|&key| at_once(Event::Key { key, down: false }))
}

fn finished(events: impl Iterator<Item = Timed>) -> Vec<Timed> {
    ending_with(events, AT_ONCE)
}

fn ending_with(events: impl Iterator<Item = Timed>, pause: Duration) -> Vec<Timed> {
    let mut events: Vec<_> = events.collect();
    if let Some(last) = events.last_mut() {
        last.then = pause;
    }
    events
}
