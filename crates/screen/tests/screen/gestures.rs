use std::time::Duration;

use anybot_protocol::{LiveInput, Modifiers, MouseButton};
use anybot_screen::keys::{self, Key};
use anybot_screen::live::Hands;
use anybot_screen::{Direction, Event, Timed, gesture};
use proptest::prelude::*;

use crate::at;

/// Each event in short, followed by its pause in milliseconds if it has one.
fn told(events: Vec<Timed>) -> String {
    let sign = |down| if down { '+' } else { '-' };
    let words = events.into_iter().flat_map(|Timed { event, then }| {
        let word = match event {
            Event::Move(to) => format!("{},{}", to.x, to.y),
            Event::Button { button, down, at, clicks } => {
                format!("{}{button:?}{clicks}@{},{}", sign(down), at.x, at.y)
            }
            Event::Key { key: Key::Char(key), down } => format!("{}{key}", sign(down)),
            Event::Key { key, down } => format!("{}{key:?}", sign(down)),
            Event::Text { chunk, down } => format!("{}'{chunk}'", sign(down)),
            Event::Wheel { direction, amount } => format!("{direction}*{amount}"),
        };
        [word].into_iter().chain((!then.is_zero()).then(|| then.as_millis().to_string()))
    });
    words.collect::<Vec<_>>().join(" ")
}

fn chunks(text: &str) -> Vec<String> {
    let pieces = gesture::typing(text).unwrap().into_iter().filter_map(|timed| match timed.event {
        Event::Text { chunk, down: true } => Some(chunk),
        Event::Key { key, down: true } => Some(if key == Key::Tab { "\t" } else { "\n" }.into()),
        _ => None,
    });
    pieces.collect()
}

#[test]
fn the_mouse_keeps_its_timings() {
    assert_eq!(
        told(gesture::click(at(3.0, 4.0), MouseButton::Left, 2, &[Key::Shift])),
        "3,4 +Shift +Left1@3,4 30 -Left1@3,4 80 +Left2@3,4 30 -Left2@3,4 -Shift"
    );
    let path = [at(0.0, 0.0), at(6.0, 0.0), at(6.0, 12.0)];
    assert_eq!(
        told(gesture::drag(&path, MouseButton::Right, &[]).unwrap()),
        "0,0 +Right1@0,0 40 1,0 8 2,0 8 3,0 8 4,0 8 5,0 8 6,0 8 \
         6,2 8 6,4 8 6,6 8 6,8 8 6,10 8 6,12 8 -Right1@6,12"
    );
    let scroll = |amount, place| told(gesture::scroll(Direction::Down, amount, place, &[Key::Alt]));
    assert_eq!(scroll(99, Some(at(1.0, 2.0))), "1,2 +Alt down*20 -Alt");
    assert_eq!(scroll(0, None), "+Alt down*1 -Alt");
    assert_eq!(
        [None, Some(-4), Some(7), Some(i64::MAX)].map(gesture::scroll_amount),
        [3, 1, 7, 20]
    );
    assert_eq!("LeFt".parse(), Ok(Direction::Left));
}

#[test]
fn the_keyboard_keeps_its_timings() {
    let press = |keys, hold| told(gesture::press(&keys::parse(keys).unwrap(), hold).unwrap());
    assert_eq!(
        press("cmd+shift+t esc", None),
        "+Meta +Shift +t 35 -t -Shift -Meta 20 +Escape 35 -Escape"
    );
    assert_eq!(press("a", Some(Duration::MAX)), "+a 5000 -a");
    assert_eq!(
        told(gesture::typing("你好\r\n\t").unwrap()),
        "+'你好' 35 -'你好' 20 +Enter 35 -Enter 20 +Tab 35 -Tab"
    );
}

#[test]
fn a_chunk_never_splits_a_character() {
    let start = "a".repeat(19);
    for last in ["😀", "e\u{301}", "👨‍👩‍👧", "🇹🇼"] {
        assert_eq!(chunks(&format!("{start}{last}")), [&start, last]);
    }
    assert_eq!(chunks(&format!("{start}好!")), [format!("{start}好"), "!".into()]);
}

#[test]
fn what_cannot_be_done_is_explained() {
    let drag = |points| gesture::drag(&vec![at(1.0, 1.0); points], MouseButton::Left, &[]);
    let holds = gesture::press(&vec![vec![Key::Up]; 13], Some(Duration::from_secs(5)));
    for (outcome, advice) in [
        (drag(1), "at least two points"),
        (drag(201), "at most 200"),
        (gesture::typing(""), "empty"),
        (gesture::typing("a\u{1b}"), "U+001B"),
        (gesture::typing(&"好".repeat(10_001)), "in parts"),
        (holds, "in parts"),
    ] {
        assert!(outcome.unwrap_err().contains(advice), "{advice}");
    }
}

#[test]
fn the_persons_input_becomes_events() {
    let (none, mut hands) = (Modifiers::default(), Hands::default());
    let (shift, control) = (Modifiers { shift: true, ..none }, Modifiers { control: true, ..none });
    let key = |key: &str, code: &str, modifiers| LiveInput::Key {
        key: key.into(),
        code: code.into(),
        modifiers,
    };
    let wheel = |dy| LiveInput::Wheel { x: 0.0, y: 0.0, dx: 0.0, dy };
    let button = MouseButton::Left;
    for (input, expected) in [
        (LiveInput::Move { x: 0.5, y: 7.0 }, "100,100"),
        (
            LiveInput::Button { x: 0.5, y: 0.0, button, down: true, clicks: 1, modifiers: shift },
            "+Shift +Left1@100,0 -Shift",
        ),
        (wheel(-30.0), "0,0"),
        (wheel(-80.0), "0,0 up*2"),
        (key("A", "KeyA", shift), "+'A' -'A'"),
        (key("с", "KeyC", control), "+Control +c -c -Control"),
        (key("ArrowLeft", "ArrowLeft", shift), "+Shift +Left -Left -Shift"),
        (key("Dead", "Quote", none), ""),
        (LiveInput::Text { text: "好\0\n".into() }, "+'好' -'好' +Enter -Enter"),
        (LiveInput::Reload, ""),
    ] {
        assert_eq!(told(hands.events(&input, (200.0, 100.0))), expected);
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn chunks_are_short_and_add_up_to_the_text(text in "(\\PC|[\n\t😀]|\u{301}{1,25}){1,60}") {
        let chunks = chunks(&text);
        prop_assert!(chunks.iter().all(|chunk| (1..=20).contains(&chunk.encode_utf16().count())));
        prop_assert_eq!(chunks.concat(), text);
    }
}
