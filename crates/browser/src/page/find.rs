//! From a ref, a position or the focus to an element, in whichever frame it is.

use std::sync::Arc;

use serde_json::{Value, json};

use super::state::Handle;
use super::world::{Remote, World, value};
use super::{Tabs, Target, VIEWPORT, advice};
use crate::Error;

const SCREENSHOT: (f64, f64) = (1024.0, 640.0);
const DEEPEST: usize = 20;

/// In CSS pixels.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub fn of_screenshot(x: f64, y: f64) -> Result<Self, Error> {
        let (width, height) = SCREENSHOT;
        if !(0.0..width).contains(&x) || !(0.0..height).contains(&y) {
            return Err(advice(format!("{x}, {y} is outside the {width} by {height} screenshot.")));
        }
        let scale = f64::from(VIEWPORT.0) / width;
        Ok(Self { x: x * scale, y: y * scale })
    }

    pub fn read(point: &Value) -> Self {
        let [x, y] = ["x", "y"].map(|axis| point[axis].as_f64().unwrap_or_default());
        Self { x, y }
    }
}

/// Models also write `ref=e12` and `[ref=e12]`.
fn number_of(reference: &str) -> Option<u64> {
    let bare = reference.trim().trim_matches(['[', ']']).trim_start_matches("ref=");
    bare.trim_start_matches('e').parse().ok()
}

impl Tabs {
    pub(super) async fn main_world(&self, tab: &Handle) -> Result<Arc<World>, Error> {
        self.world(tab, &tab.target, None).await
    }

    async fn world(
        &self,
        tab: &Handle,
        frame: &str,
        owner: Option<Remote>,
    ) -> Result<Arc<World>, Error> {
        let (known, own_session) = self.tracker.look(|state| match state.tab(tab) {
            Some(tab) => (tab.worlds.get(frame).cloned(), tab.frames.get(frame).cloned()),
            None => (None, None),
        });
        if let Some(known) = known
            && known.call("isShown", &[json!({ "objectId": known.document })]).await
                == Ok(true.into())
        {
            return Ok(known);
        }
        let around = owner.as_ref().map_or(&tab.session, |owner| &owner.world.session);
        let session = own_session.unwrap_or_else(|| around.clone());
        let world = World::enter(&self.cdp, &session, frame, owner).await?;
        self.tracker.edit(|state| state.tab_mut(tab)?.worlds.insert(frame.into(), world.clone()));
        Ok(world)
    }

    /// The world of the page that a frame shows.
    pub(super) async fn world_in(&self, tab: &Handle, frame: Remote) -> Result<Arc<World>, Error> {
        let node = frame.describe().await?;
        let id = node["frameId"].as_str().ok_or_else(|| advice("The frame is empty."))?;
        self.world(tab, id, Some(frame)).await
    }

    pub(super) async fn find(
        &self,
        tab: &Handle,
        target: Option<&Target>,
    ) -> Result<Remote, Error> {
        match target {
            Some(Target::Ref(reference)) => self.by_ref(tab, reference).await,
            Some(&Target::At { x, y }) => {
                self.innermost(tab, Some(Point::of_screenshot(x, y)?)).await
            }
            None => self.innermost(tab, None).await,
        }
    }

    async fn by_ref(&self, tab: &Handle, reference: &str) -> Result<Remote, Error> {
        let Some(number) = number_of(reference).filter(|it| (1..self.next_ref()).contains(it))
        else {
            return Err(advice("There is no such ref. Use one from the page's outline, like e12."));
        };
        let giver = self.tracker.look(|state| {
            state.listed().find_map(|tab| {
                let world = tab.worlds.values().find(|world| world.gave(number))?;
                Some((tab.handle.number, world.clone()))
            })
        });
        let found = match giver {
            Some((other, _)) if other != tab.number => {
                return Err(advice(format!("e{number} is in tab {other}. Switch to it first.")));
            }
            Some((_, world)) => world.pick("byRef", &[value(number)]).await.ok().flatten(),
            None => None,
        };
        found.ok_or_else(|| {
            advice(format!(
                "e{number} is stale: its element is no longer on the page, or it is from another profile or a browser that has closed. Read the page again for fresh refs."
            ))
        })
    }

    /// What is at the point, or else what has the focus.
    pub(super) async fn innermost(
        &self,
        tab: &Handle,
        mut point: Option<Point>,
    ) -> Result<Remote, Error> {
        let mut world = self.main_world(tab).await?;
        for _ in 0..DEEPEST {
            let picked = match point {
                Some(Point { x, y }) => world.pick("elementAt", &[value(x), value(y)]).await?,
                None => world.pick("focused", &[]).await?,
            };
            let Some(element) = picked.or(world.pick("root", &[]).await?) else { break };
            let node = element.describe().await?;
            if matches!(node["localName"].as_str(), Some("iframe" | "frame")) {
                if let Some(Point { x, y }) = point {
                    let inner =
                        element.call("intoFrame", &[value(json!({ "x": x, "y": y }))]).await?;
                    point = Some(Point::read(&inner));
                }
                world = self.world_in(tab, element).await?;
            } else if !world.learn_root_of(&node).await? {
                return Ok(element);
            }
        }
        Err(advice("Nothing is there."))
    }
}
