//! Turns events into what CoreGraphics is told. It keeps no state for a poster, so each event
//! must carry the modifiers and the button that are down.

use anybot_protocol::{MouseButton, Problem};

use super::key_codes;
use crate::{Direction, Event, Point, failed};

/// No key has it, so no layout or shortcut claims the text.
pub const TEXT_KEY: u16 = 128;
const PIXELS_PER_STEP: i32 = 16;
const MOVED: u32 = 5;

/// The numbers are those of `CGEventType` and `CGMouseButton`.
#[derive(Debug, PartialEq)]
pub enum Post {
    Mouse { kind: u32, button: u32, at: Point, clicks: u8 },
    Key { code: u16, down: bool, text: Vec<u16> },
    Scroll { up: i32, left: i32 },
}

#[derive(Default)]
pub struct Hands {
    modifiers: u64,
    buttons: Vec<MouseButton>,
}

impl Hands {
    /// What to post, and with which flags.
    pub fn plan(&mut self, event: &Event) -> Result<(Post, u64), Problem> {
        let mut own_flags = 0;
        let post = match *event {
            Event::Move(at) => match self.buttons.last().map(numbers) {
                Some((button, [.., dragged])) => {
                    Post::Mouse { kind: dragged, button, at, clicks: 1 }
                }
                None => Post::Mouse { kind: MOVED, button: 0, at, clicks: 0 },
            },
            Event::Button { button, down, at, clicks } => {
                self.buttons.retain(|held| *held != button);
                self.buttons.extend(down.then_some(button));
                let (button, [pressed, released, _]) = numbers(&button);
                Post::Mouse { kind: if down { pressed } else { released }, button, at, clicks }
            }
            Event::Key { key, down } => {
                let (code, flags) = key_codes::of(key).ok_or_else(|| {
                    failed("A US keyboard has no such key. Type that character as text instead.")
                })?;
                match (key.is_modifier(), down) {
                    (true, true) => self.modifiers |= flags,
                    (true, false) => self.modifiers &= !flags,
                    (false, _) => own_flags = flags,
                }
                Post::Key { code, down, text: Vec::new() }
            }
            Event::Text { ref chunk, down } => {
                Post::Key { code: TEXT_KEY, down, text: chunk.encode_utf16().collect() }
            }
            Event::Wheel { direction, amount } => {
                let pixels = i32::from(amount) * PIXELS_PER_STEP;
                let (up, left) = match direction {
                    Direction::Up => (pixels, 0),
                    Direction::Down => (-pixels, 0),
                    Direction::Left => (0, pixels),
                    Direction::Right => (0, -pixels),
                };
                Post::Scroll { up, left }
            }
        };
        Ok((post, self.modifiers | own_flags))
    }
}

/// A button's number, and the kinds of event for its press, release and drag.
pub fn numbers(button: &MouseButton) -> (u32, [u32; 3]) {
    match button {
        MouseButton::Left => (0, [1, 2, 6]),
        MouseButton::Right => (1, [3, 4, 7]),
        MouseButton::Middle => (2, [25, 26, 27]),
    }
}

#[cfg(test)]
mod tests {
    use super::key_codes::{COMMAND, CONTROL, FUNCTION, KEYPAD, OPTION, SHIFT};
    use super::*;
    use crate::keys::{self, Key};
    use crate::{Timed, gesture};

    const AT: Point = Point { x: 3.0, y: 4.5 };

    fn planned(events: Vec<Timed>) -> Vec<(Post, u64)> {
        let mut hands = Hands::default();
        let posts = events.iter().map(|timed| hands.plan(&timed.event).unwrap()).collect();
        assert_eq!((hands.modifiers, hands.buttons), (0, Vec::new()));
        posts
    }

    fn key(code: u16, down: bool, flags: u64) -> (Post, u64) {
        (Post::Key { code, down, text: Vec::new() }, flags)
    }

    fn mouse(kind: u32, button: u32, clicks: u8, flags: u64) -> (Post, u64) {
        (Post::Mouse { kind, button, at: AT, clicks }, flags)
    }

    fn pressed(chords: &str) -> Vec<(Post, u64)> {
        planned(gesture::press(&keys::parse(chords).unwrap(), None).unwrap())
    }

    #[test]
    fn a_double_click_counts_its_clicks_and_carries_its_modifier() {
        let clicks =
            [(1, 1), (2, 1), (1, 2), (2, 2)].map(|(kind, clicks)| mouse(kind, 0, clicks, OPTION));
        let expected = [mouse(5, 0, 0, 0), key(58, true, OPTION)].into_iter().chain(clicks);
        let expected: Vec<_> = expected.chain([key(58, false, 0)]).collect();
        assert_eq!(planned(gesture::click(AT, MouseButton::Left, 2, &[Key::Alt])), expected);
    }

    #[test]
    fn a_move_with_a_button_down_is_that_buttons_drag() {
        let mut posts = planned(gesture::drag(&[AT, AT], MouseButton::Right, &[]).unwrap());
        posts.dedup();
        assert_eq!(
            posts,
            [mouse(5, 0, 0, 0), mouse(3, 1, 1, 0), mouse(7, 1, 1, 0), mouse(4, 1, 1, 0)]
        );
    }

    #[test]
    fn a_chord_has_the_flags_of_a_real_keyboard() {
        let both = COMMAND | SHIFT;
        assert_eq!(
            pressed("cmd++"),
            [key(55, true, COMMAND), key(24, true, both), key(24, false, both), key(55, false, 0)]
        );
        assert_eq!(pressed("ctrl+left")[1], key(123, true, CONTROL | FUNCTION | KEYPAD));
        assert!(Hands::default().plan(&Event::Key { key: Key::Char('你'), down: true }).is_err());
    }

    #[test]
    fn text_goes_as_utf16_on_key_128() {
        let typed = |down| (Post::Key { code: 128, down, text: vec![0x4f60, 0xd83d, 0xdc22] }, 0);
        assert_eq!(planned(gesture::typing("你🐢").unwrap()), [typed(true), typed(false)]);
    }

    #[test]
    fn a_scroll_moves_first_and_down_and_right_are_negative() {
        use Direction::*;
        for (direction, up, left) in [(Up, 48, 0), (Down, -48, 0), (Left, 0, 48), (Right, 0, -48)] {
            let posts = planned(gesture::scroll(direction, 3, Some(AT), &[]));
            assert_eq!(posts, [mouse(5, 0, 0, 0), (Post::Scroll { up, left }, 0)]);
        }
    }
}
