use anybot_protocol::{MouseButton, Problem};
use anybot_screen::keys::Key;
use anybot_screen::x11::Display;
use anybot_screen::{Direction, Screen, gesture, shot};
use x11rb::protocol::randr;
use x11rb::protocol::xkb::{self, Group, ID};
use x11rb::protocol::xproto::{ConnectionExt, ModMask};

use crate::at;
use crate::desk::{Desk, press};

const TEXT: &str = "Zy@{é É^ß} 你好😀 Привет\t1\n";

/// The characters that the recorder's keys gave.
fn typed(lines: Vec<String>) -> String {
    let keys = lines.iter().map(|line| line.splitn(4, ' ').nth(3).unwrap());
    keys.collect::<String>().replace('⏎', "\n")
}

/// The recorder's keys that are not modifiers, each with the modifiers that were on.
fn chords(lines: Vec<String>) -> Vec<String> {
    let keys = lines.iter().map(|line| line.split(' ').skip(1).take(2).collect::<Vec<_>>());
    keys.filter(|key| !key[0].ends_with("_L")).map(|key| key.join(" ")).collect()
}

/// More characters than a keyboard has spare keys.
fn many_characters(count: usize) -> String {
    ('一'..).take(count).collect()
}

#[tokio::test]
async fn a_program_gets_exactly_the_gestures_at_two_sizes() {
    for (geometry, size, scale) in [("800x600x16", (800, 600), 1), ("2048x1152x24", (1024, 576), 2)]
    {
        let desk = Desk::new(geometry).await;
        let mut tk = desk.recorder("0").await;
        let shot = desk.screen.shot().await.unwrap();
        let seen = image::load_from_memory(&shot.jpeg).unwrap().into_rgb8();
        let colour = |x, y| seen[(x, y)].0.map(|value| value > 240);
        assert_eq!((shot.size, seen.dimensions()), (size, size));
        assert_eq!(colour(9, 9), [true, false, false]);
        assert_eq!(colour(size.0 - 5, size.1 - 5), [false, false, true]);

        let point = |x, y| shot::point(shot.size, shot.points, x, y).unwrap();
        let (here, there) = (point(100.0, 50.0), point(160.0, 110.0));
        let drag = gesture::drag(&[here, there], MouseButton::Left, &[]).unwrap();
        let mut double = gesture::click(point(300.0, 9.0), MouseButton::Left, 2, &[]);
        double.iter_mut().for_each(|timed| timed.then /= 10);
        let (a, b) =
            (format!("{},{}", 100 * scale, 50 * scale), format!("{},{}", 160 * scale, 110 * scale));
        let c = format!("{},{}", 300 * scale, 9 * scale);
        for (events, expected) in [
            (
                gesture::click(here, MouseButton::Right, 1, &[Key::Control]),
                format!("key Control_L 0 |+3 {a} 4|-3 {a}"),
            ),
            (
                gesture::scroll(Direction::Down, 2, Some(there), &[]),
                format!("+5 {b} 0|-5 {b}|+5 {b} 0|-5 {b}"),
            ),
            (gesture::scroll(Direction::Up, 1, None, &[]), format!("+4 {b} 0|-4 {b}")),
            (double, format!("+1 {c} 0|-1 {c}|double {c}|-1 {c}")),
        ] {
            assert_eq!(desk.record(&mut tk, events).await.join("|"), expected);
        }
        // Tk merges the moves that it has fallen behind with.
        let dragged = desk.record(&mut tk, drag).await;
        assert_eq!(dragged[0], format!("+1 {a} 0"));
        assert_eq!(dragged[dragged.len() - 2..], [format!("drag {b}"), format!("-1 {b}")]);

        assert_eq!(typed(desk.record(&mut tk, gesture::typing(TEXT).unwrap()).await), TEXT);
        let pressed = desk.record(&mut tk, press("ctrl+shift+t cmd+f5 alt+left ctrl++")).await;
        assert_eq!(chords(pressed), ["T 5", "F5 64", "Left 8", "plus 5"]);

        let mut cut = gesture::drag(&[here, there], MouseButton::Left, &[Key::Shift]).unwrap();
        cut.truncate(4);
        desk.screen.play(cut).await.unwrap();
        assert_eq!(desk.state(), (true, 0x101));
        desk.screen.release().await;
        assert_eq!(desk.state(), (false, 0));
    }
}

#[tokio::test]
async fn neither_the_layout_nor_caps_lock_matters_and_both_are_kept() {
    let desk = Desk::new("640x480x24").await;
    xkb::use_extension(&desk.x, 1, 0).unwrap().reply().unwrap();
    let keyboard = ID::USE_CORE_KBD.into();
    for (layout, group) in
        [("de", Group::M1), ("fr", Group::M1), ("ru", Group::M1), ("us,ru", Group::M2)]
    {
        desk.set_layout(layout).await;
        let mut tk = desk.recorder("0").await;
        let (caps, none) = (ModMask::LOCK, ModMask::default());
        desk.record(&mut tk, Vec::new()).await;
        xkb::latch_lock_state(&desk.x, keyboard, caps, caps, true, group, none, false, 0).unwrap();
        let before = desk.keymap();

        let text = typed(desk.record(&mut tk, gesture::typing(TEXT).unwrap()).await);
        assert_eq!(text, TEXT, "{layout}");
        let pressed = chords(desk.record(&mut tk, press("ctrl+z ctrl+a")).await);
        assert_eq!(pressed, ["z 4", "a 4"], "{layout}");

        let state = xkb::get_state(&desk.x, keyboard).unwrap().reply().unwrap();
        assert_eq!((state.mods, state.locked_group), (caps, group), "{layout}");
        assert_eq!(desk.keymap(), before, "{layout}");
    }
}

#[tokio::test]
async fn a_slow_program_still_reads_every_character() {
    let desk = Desk::new("640x480x24").await;
    let mut tk = desk.recorder("100").await;
    let text = many_characters(45);
    assert_eq!(typed(desk.record(&mut tk, gesture::typing(&text).unwrap()).await), text);
}

#[tokio::test]
async fn so_does_one_that_answers_no_ping_and_it_sees_sideways_scrolls() {
    let desk = Desk::new("640x480x24").await;
    let mut xev = desk.run("stdbuf", &["-oL", "xev", "-geometry", "640x480+0+0"]);
    while !xev.line().await.starts_with("Expose") {}
    let text = many_characters(25) + "😀";
    let sideways =
        [Direction::Left, Direction::Right].map(|way| gesture::scroll(way, 1, None, &[]));
    desk.screen.play([gesture::typing(&text).unwrap(), sideways.concat()].concat()).await.unwrap();

    let (mut read, mut buttons) = (String::new(), Vec::new());
    while buttons.len() < 4 {
        let line = xev.line().await;
        read.extend(line.split('"').nth(1).filter(|_| line.contains("XmbLookupString")));
        buttons.extend(line.split(", ").find(|part| part.starts_with("button")).map(str::to_owned));
    }
    assert_eq!(read, text);
    assert_eq!(buttons, ["button 6", "button 6", "button 7", "button 7"]);
}

#[tokio::test]
async fn only_the_primary_monitor_is_seen_and_reached() {
    let desk = Desk::new("1000x600x24").await;
    let whole = desk.screen.glimpse(None).await.unwrap().unwrap();
    assert_eq!(shot::jpeg_size(&whole.jpeg), Some((1000, 600)));
    assert_eq!(desk.screen.glimpse(Some(whole.mark)).await, Ok(None));
    let mut tk = desk.recorder("0").await;
    assert!(desk.screen.glimpse(Some(whole.mark)).await.unwrap().is_some());

    let name = desk.x.intern_atom(false, b"right").unwrap().reply().unwrap().atom;
    let (x, y, width, height) = (600, 300, 400, 300);
    let monitor =
        randr::MonitorInfo { name, primary: true, x, y, width, height, ..Default::default() };
    randr::set_monitor(&desk.x, desk.root, monitor).unwrap().check().unwrap();
    let shot = desk.screen.shot().await.unwrap();
    assert_eq!((shot.size, desk.screen.points().await), ((400, 300), Ok((400.0, 300.0))));
    assert!(image::load_from_memory(&shot.jpeg).unwrap().into_rgb8()[(395, 295)][2] > 240);
    let click = gesture::click(at(-50.0, 20.0), MouseButton::Middle, 1, &[]);
    assert_eq!(desk.record(&mut tk, click).await, ["+2 600,320 0", "-2 600,320"]);
}

#[tokio::test]
async fn a_left_handed_mouse_changes_nothing() {
    let desk = Desk::new("320x240x24").await;
    let mut tk = desk.recorder("0").await;
    let mut buttons = desk.x.get_pointer_mapping().unwrap().reply().unwrap().map;
    buttons.swap(0, 2);
    desk.x.set_pointer_mapping(&buttons).unwrap().reply().unwrap();
    let click = |x| gesture::click(at(x, 5.0), MouseButton::Left, 1, &[]);
    let clicks = desk.record(&mut tk, [click(5.0), click(99.0)].concat()).await;
    assert_eq!(clicks, ["+1 5,5 0", "-1 5,5", "+1 99,5 0", "-1 99,5"]);
}

#[test]
fn a_display_that_cannot_be_opened_is_missing() {
    assert_eq!(Display::open("no display").err(), Some(Problem::NoDisplay));
}
