//! The bot's own screen, as the engine drives it. Only the supervisor talks to the X server, which
//! the bot controls, and what it sends back is checked.

pub mod setup;

use std::sync::Weak;
use std::time::Duration;

use anybot_protocol::Problem;
use anybot_screen::shot::{self, Glimpse, Shot};
use anybot_screen::{PATIENCE, Screen, Timed, failed, time_allowed};
use futures_util::future::BoxFuture;

use crate::Error;
use crate::sealed::Sealed;
use crate::wire::{Answer, Picture, Question, ScreenAnswer, ScreenQuestion};

/// Enough to give up on one server and start the next. The supervisor's own limits come first,
/// since a late answer ends the sandbox.
const START_TIME: Duration = PATIENCE.saturating_mul(3);
const MAX_DETAIL_CHARS: usize = 500;

pub struct OwnScreen(pub Weak<Sealed>);

impl OwnScreen {
    pub async fn start(&self) -> Result<(), Problem> {
        self.ask(ScreenQuestion::Start).await.map(drop)
    }

    async fn ask(&self, question: ScreenQuestion) -> Result<ScreenAnswer, Problem> {
        let link = self.0.upgrade().and_then(|sealed| match question.starts_screen() {
            true => Some(sealed.open()),
            false => sealed.running(),
        });
        let link = link.ok_or(Problem::NoDisplay)?;
        let time = match &question {
            ScreenQuestion::Play(events) => time_allowed(events),
            _ => PATIENCE,
        };
        let question = Question::Screen(question);
        match link.ask_within(START_TIME + time, question, Answer::into_screen).await {
            Ok(ScreenAnswer::NotRunning) => Err(Problem::NoDisplay),
            Ok(answer) => Ok(answer),
            Err(Error::Unavailable(problem)) => Err(problem),
            Err(error) => {
                Err(failed(error.to_string().chars().take(MAX_DETAIL_CHARS).collect::<String>()))
            }
        }
    }
}

impl Screen for OwnScreen {
    fn shot(&self) -> BoxFuture<'_, Result<Shot, Problem>> {
        Box::pin(async {
            match self.ask(ScreenQuestion::Shot).await? {
                ScreenAnswer::Picture(picture) => as_shot(picture).ok_or_else(nonsense),
                _ => Err(nonsense()),
            }
        })
    }

    fn points(&self) -> BoxFuture<'_, Result<(f64, f64), Problem>> {
        Box::pin(async {
            match self.ask(ScreenQuestion::Size).await? {
                ScreenAnswer::Size(size) => as_points(size).ok_or_else(nonsense),
                _ => Err(nonsense()),
            }
        })
    }

    fn glimpse(&self, seen: Option<u64>) -> BoxFuture<'_, Result<Option<Glimpse>, Problem>> {
        Box::pin(async move {
            match self.ask(ScreenQuestion::Glimpse { seen }).await? {
                ScreenAnswer::Done => Ok(None),
                ScreenAnswer::Picture(picture) => {
                    as_glimpse(picture).map(Some).ok_or_else(nonsense)
                }
                _ => Err(nonsense()),
            }
        })
    }

    fn play(&self, events: Vec<Timed>) -> BoxFuture<'_, Result<(), Problem>> {
        Box::pin(async { self.ask(ScreenQuestion::Play(events)).await.map(drop) })
    }

    fn release(&self) -> BoxFuture<'_, ()> {
        Box::pin(async { _ = self.ask(ScreenQuestion::Release).await })
    }
}

fn as_points((width, height): (u32, u32)) -> Option<(f64, f64)> {
    let fits = |edge| (1..=setup::MAX_EDGE).contains(&edge);
    (fits(width) && fits(height)).then_some((width.into(), height.into()))
}

fn as_shot(Picture { jpeg, screen, .. }: Picture) -> Option<Shot> {
    let (points, size) = (as_points(screen)?, shot::fitted(screen));
    let is_sound = jpeg.len() <= shot::MAX_BYTES && shot::jpeg_size(&jpeg) == Some(size);
    is_sound.then(|| Shot { jpeg: jpeg.into(), size, points })
}

fn as_glimpse(Picture { jpeg, screen, mark }: Picture) -> Option<Glimpse> {
    let points = as_points(screen)?;
    (shot::jpeg_size(&jpeg) == Some(screen)).then(|| Glimpse { jpeg: jpeg.into(), points, mark })
}

fn nonsense() -> Problem {
    failed("the screen's answer made no sense")
}

#[test]
fn a_picture_must_be_what_it_claims() {
    let frame = anybot_screen::Frame { pixels: image::RgbImage::new(40, 30), points: (40.0, 30.0) };
    let real = shot::of(frame).unwrap();
    let picture = |jpeg: &[u8], screen| Picture { jpeg: jpeg.to_vec().into(), screen, mark: 0 };
    assert_eq!(as_shot(picture(&real.jpeg, (40, 30))).as_ref(), Some(&real));
    assert!(as_glimpse(picture(&real.jpeg, (40, 30))).is_some());

    let padded = [real.jpeg.clone(), vec![0; shot::MAX_BYTES]].concat();
    assert_eq!(as_shot(picture(&padded, (40, 30))), None);
    for (jpeg, screen) in [(&real.jpeg[..], (41, 30)), (&real.jpeg, (0, 0)), (b"<svg/>", (40, 30))]
    {
        assert_eq!(as_shot(picture(jpeg, screen)), None);
        assert_eq!(as_glimpse(picture(jpeg, screen)), None);
    }
    assert_eq!(as_points((u32::MAX, 1)), None);
}
