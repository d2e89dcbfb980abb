//! Nothing is left down, however a gesture ends.

use std::sync::Arc;
use std::time::Duration;

use anybot_protocol::{MouseButton, Problem};
use anybot_screen::keys::{self, Key};
use anybot_screen::{Backend, Direction, Event, Frame, Player, Screen, Timed, failed, gesture};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use tokio::sync::watch;

use crate::at;

#[derive(Default)]
struct Record {
    posts: Vec<Event>,
    down: Vec<String>,
    is_drained: bool,
}

struct Recorder {
    record: watch::Sender<Record>,
    /// This post gets through, and is reported as a failure.
    fails_at: Option<usize>,
}

impl Backend for Recorder {
    fn capture(&mut self) -> Result<Frame, Problem> {
        Err(Problem::NoDisplay)
    }

    fn post(&mut self, event: &Event) -> Result<(), Problem> {
        let change = match event {
            Event::Button { button, down, .. } => Some((format!("{button:?} button"), *down)),
            Event::Key { key, down } => Some((format!("{key:?}"), *down)),
            Event::Text { chunk, down } => Some((format!("{chunk:?}"), *down)),
            _ => None,
        };
        let index = self.record.borrow().posts.len();
        self.record.send_modify(|record| {
            record.posts.push(event.clone());
            record.is_drained = false;
            match change {
                Some((name, true)) => record.down.push(name),
                Some((name, false)) => record.down.retain(|other| *other != name),
                None => {}
            }
        });
        if self.fails_at == Some(index) { Err(failed("as planned")) } else { Ok(()) }
    }

    fn drain(&mut self) -> Result<(), Problem> {
        self.record.send_modify(|record| record.is_drained = true);
        Ok(())
    }
}

fn recorded(fails_at: Option<usize>) -> (Arc<Player>, watch::Receiver<Record>) {
    let (record, seen) = watch::channel(Record::default());
    (Arc::new(Player::new(move || Ok(Recorder { record: record.clone(), fails_at }))), seen)
}

#[tokio::test]
async fn a_long_hold_ends_at_a_drop_or_a_release() {
    for by_release in [false, true] {
        let (player, mut record) = recorded(None);
        let mut events = gesture::press(&keys::parse("ctrl+a b").unwrap(), None).unwrap();
        events[1].then = Duration::from_secs(3600);
        let shared = player.clone();
        let playing = tokio::spawn(async move { shared.play(events).await });
        record.wait_for(|record| record.down.len() == 2).await.unwrap();
        if by_release {
            player.release().await;
            assert!(record.borrow().is_drained);
            assert!(playing.await.unwrap().is_err());
        } else {
            playing.abort();
        }
        let record = record.wait_for(|record| record.is_drained).await.unwrap();
        let lifts = [Key::Char('a'), Key::Control].map(|key| Event::Key { key, down: false });
        assert_eq!(record.posts[2..], lifts);
    }
}

#[tokio::test]
async fn a_lone_button_stays_down_until_the_player_goes_and_is_lifted_where_the_pointer_is() {
    let (player, mut record) = recorded(None);
    let button = |down, at| Event::Button { button: MouseButton::Left, down, at, clicks: 1 };
    let press = Timed { event: button(true, at(1.0, 1.0)), then: Duration::ZERO };
    player.play(vec![press]).await.unwrap();
    player.play(gesture::mouse_move(at(9.0, 9.0))).await.unwrap();
    assert_eq!(record.borrow().down, ["Left button"]);
    drop(player);
    let record = record.wait_for(|record| record.is_drained).await.unwrap();
    assert_eq!(record.posts[2..], [button(false, at(9.0, 9.0))]);
}

fn any_gesture() -> impl Strategy<Value = Vec<Timed>> {
    let point = || (0.0..999.0, 0.0..999.0).prop_map(|(x, y)| at(x, y));
    let button = || select(vec![MouseButton::Left, MouseButton::Middle, MouseButton::Right]);
    let held = || subsequence(vec![Key::Shift, Key::Control, Key::Alt, Key::Meta], 0..=4);
    let path = prop::collection::vec(point(), 2..5);
    let gestures = prop_oneof![
        (point(), button(), 0..5_u8, held())
            .prop_map(|(at, button, count, held)| gesture::click(at, button, count, &held)),
        (path, button(), held())
            .prop_map(|(path, button, held)| gesture::drag(&path, button, &held).unwrap()),
        (prop::option::of(point()), any::<u8>(), held())
            .prop_map(|(at, amount, held)| gesture::scroll(Direction::Up, amount, at, &held)),
        "(\\PC|\n){1,50}".prop_map(|text| gesture::typing(&text).unwrap()),
        "(((ctrl|alt|shift|a)\\+){0,3}(a|tab|shift) ){1,4}".prop_map(|chords| gesture::press(
            &keys::parse(&chords).unwrap(),
            None
        )
        .unwrap()),
    ];
    let hurried = |timed: Timed| Timed { then: Duration::ZERO, ..timed };
    gestures.prop_map(move |events| events.into_iter().map(hurried).collect())
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn every_gesture_is_balanced_even_when_cut(events in any_gesture(), cut: Index) {
        let cut = cut.index(events.len());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        runtime.block_on(async {
            let (player, whole) = recorded(None);
            player.play(events.clone()).await.unwrap();
            assert!(whole.borrow().posts.iter().eq(events.iter().map(|timed| &timed.event)));
            assert!(whole.borrow().down.is_empty());

            let (player, released) = recorded(None);
            player.play(events[..cut].to_vec()).await.unwrap();
            player.release().await;
            assert!(released.borrow().down.is_empty() && released.borrow().is_drained);

            let (player, broken) = recorded(Some(cut));
            assert_eq!(player.play(events.clone()).await, Err(failed("as planned")));
            assert!(broken.borrow().down.is_empty() && broken.borrow().is_drained);
            player.play(events).await.unwrap();
        });
    }
}
