//! Reads a tab, frame by frame, into one text.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde::Deserialize;
use serde_json::json;
use tokio::time::{Instant, timeout_at};

use super::markup::{self, FRAME};
use super::state::Handle;
use super::world::{World, value};
use super::{Tabs, advice};
use crate::Error;

const MOST_CHARACTERS: usize = 500_000;
const MOST_FRAMES: usize = 30;
const DEEPEST_CLOSED_ROOT: usize = 8;

pub(super) struct Outline {
    /// Tells one document from the next.
    pub world: Arc<World>,
    pub title: String,
    pub body: String,
    pub asks_for_login: bool,
    pub is_covered: bool,
    pub is_cut: bool,
    pub lacks_a_frame: bool,
}

#[derive(Deserialize)]
struct Part {
    text: String,
    title: String,
    frames: Vec<u64>,
    next: u64,
    login: bool,
    covered: bool,
    cut: bool,
    suspects: bool,
}

struct Reading<'a> {
    tabs: &'a Tabs,
    tab: &'a Handle,
    outline: Outline,
    worlds: Vec<Arc<World>>,
    /// For all the frames together.
    deadline: Instant,
}

impl Tabs {
    pub(super) fn next_ref(&self) -> u64 {
        self.counter().load(Ordering::Relaxed)
    }

    fn counter(&self) -> &AtomicU64 {
        self.next_ref.get_or_init(|| Arc::new(AtomicU64::new(1)))
    }

    pub(super) async fn outline(&self, tab: &Handle) -> Result<Outline, Error> {
        let world = self.main_world(tab).await?;
        let part = self.part(&world, MOST_CHARACTERS, self.limit / 8).await?;
        let outline = Outline {
            world: world.clone(),
            title: part.title.clone(),
            body: String::new(),
            asks_for_login: false,
            is_covered: part.covered,
            is_cut: false,
            lacks_a_frame: false,
        };
        let (title, deadline) = (part.title.clone(), Instant::now() + self.limit / 5);
        let mut reading = Reading { tabs: self, tab, outline, worlds: Vec::new(), deadline };
        reading.add(world, part, "").await;
        let Reading { outline, worlds, .. } = reading;
        self.tracker.edit(|state| {
            let tab = state.tab_mut(tab)?;
            tab.title = title;
            if !outline.lacks_a_frame {
                tab.worlds.retain(|_, known| worlds.iter().any(|seen| Arc::ptr_eq(seen, known)));
            }
            Some(())
        });
        Ok(outline)
    }

    async fn part(&self, world: &Arc<World>, room: usize, time: Duration) -> Result<Part, Error> {
        world.learn_listeners().await?;
        let mut depth = 0;
        loop {
            let confirmed = world.refs.lock().last().map_or(0, |given| given.end - 1);
            let (next, time) = (self.next_ref(), time.as_millis());
            let order = json!({ "confirmed": confirmed, "next": next, "room": room, "time": time });
            let part: Part = serde_json::from_value(world.call("outline", &[value(order)]).await?)
                .map_err(|_| advice("The page could not be read."))?;
            if part.next > next {
                world.refs.lock().push(next..part.next);
                self.counter().fetch_max(part.next, Ordering::Relaxed);
            }
            depth += 1;
            if !part.suspects || depth > DEEPEST_CLOSED_ROOT || !world.learn_closed_roots().await? {
                return Ok(part);
            }
        }
    }
}

impl Reading<'_> {
    fn add<'a>(&'a mut self, world: Arc<World>, part: Part, indent: &'a str) -> BoxFuture<'a, ()> {
        async move {
            self.worlds.push(world.clone());
            self.outline.asks_for_login |= part.login;
            self.outline.is_cut |= part.cut;
            let text = markup::render(&part.text, &*self.tabs.blank());
            let mut frames = part.frames.into_iter();
            for line in text.lines() {
                let Some(inner) = line.strip_suffix(FRAME) else {
                    self.outline.body.extend([indent, line, "\n"]);
                    continue;
                };
                match self.frame(&world, frames.next()).await {
                    Some((world, part)) => self.add(world, part, &[indent, inner].concat()).await,
                    None => self.outline.lacks_a_frame = true,
                }
            }
        }
        .boxed()
    }

    async fn frame(&self, around: &Arc<World>, number: Option<u64>) -> Option<(Arc<World>, Part)> {
        let room = MOST_CHARACTERS.checked_sub(self.outline.body.len())?;
        let reading = async {
            let frame = around.pick("byRef", &[value(number?)]).await.ok()??;
            let world = self.tabs.world_in(self.tab, frame).await.ok()?;
            let part = self.tabs.part(&world, room, self.tabs.limit / 20).await.ok()?;
            Some((world, part))
        };
        // One stuck frame must leave time for the others.
        let deadline = self.deadline.min(Instant::now() + self.tabs.limit / 8);
        if self.worlds.len() > MOST_FRAMES {
            return None;
        }
        timeout_at(deadline, reading).await.ok()?
    }
}
