//! Real mouse events.

use std::sync::Arc;
use std::time::Duration;

use anybot_protocol::MouseButton;
use serde_json::{Value, json};

use super::find::Point;
use super::refusal::{Halt, granted};
use super::state::Handle;
use super::world::{Remote, World, value};
use super::{Direction, Tabs, Target, VIEWPORT};
use crate::Error;

const DRAG_STEPS: u32 = 8;
/// What covers an element is often on its way out.
const RETRIES: [u64; 2] = [100, 400];
/// The waits for an element to come to rest under the pointer.
const SETTLING: [u64; 5] = [50, 100, 250, 600, 2000];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Press,
    Rest,
    /// The thing that is being dragged may well cover it.
    Drop,
}

/// Lets go if a drag is stopped halfway.
struct Grip<'a> {
    tabs: &'a Tabs,
    tab: &'a Handle,
    origin: Option<Point>,
}

fn mouse(kind: &str, at: Point, button: &str, clicks: u8) -> Value {
    let buttons = match button {
        _ if kind == "mouseReleased" => 0,
        "left" => 1,
        "right" => 2,
        "middle" => 4,
        _ => 0,
    };
    json!({ "type": kind, "x": at.x, "y": at.y, "button": button, "buttons": buttons, "clickCount": clicks })
}

impl Tabs {
    /// The events are all sent at once, so that Stop or a dialog leaves no button or key down.
    pub(super) async fn input(&self, tab: &Handle, method: &str, events: Vec<Value>) {
        let sent = events.into_iter().map(|event| self.cdp.call(Some(&tab.session), method, event));
        // One may well close the tab, and the next read tells what came of them.
        futures_util::future::join_all(sent.collect::<Vec<_>>()).await;
    }

    async fn mouse(&self, tab: &Handle, events: Vec<Value>) {
        self.input(tab, "Input.dispatchMouseEvent", events).await;
    }

    /// The point in the tab, and the frame that it lies in.
    pub(super) async fn aim(
        &self,
        tab: &Handle,
        target: &Target,
        purpose: Purpose,
    ) -> Result<(Point, Arc<World>), Halt> {
        let element = self.find(tab, Some(target)).await?;
        if let &Target::At { x, y } = target {
            return Ok((Point::of_screenshot(x, y)?, element.world.clone()));
        }
        let mut aimed = reach(&element, purpose, false).await?;
        for pause in RETRIES {
            if !matches!(aimed["refusal"].as_str(), Some("covered" | "unseen")) {
                break;
            }
            tokio::time::sleep(Duration::from_millis(pause)).await;
            aimed = reach(&element, purpose, true).await?;
        }
        Ok((Point::read(&granted(aimed)?), element.world.clone()))
    }

    /// Moves the pointer onto the target. There it may shift, or swap its picture for one that has
    /// yet to load and so flicker in and out of reach.
    pub(super) async fn approach(
        &self,
        tab: &Handle,
        target: &Target,
    ) -> Result<(Point, Arc<World>), Halt> {
        let (mut at, world) = self.aim(tab, target, Purpose::Press).await?;
        if matches!(target, Target::At { .. }) {
            return Ok((at, world));
        }
        for pause in SETTLING {
            self.hover(tab, at).await;
            // A page may draw the element anew in the same place.
            let Ok(element) = self.find(tab, Some(target)).await else { break };
            let aimed = reach(&element, Purpose::Press, false).await?;
            if aimed["refusal"].is_null() {
                at = Point::read(&aimed);
                if aimed["hovered"] == true {
                    break;
                }
            }
            tokio::time::sleep(Duration::from_millis(pause)).await;
        }
        Ok((at, world))
    }

    pub(super) async fn click(&self, tab: &Handle, at: Point, button: MouseButton, count: u8) {
        let button = match button {
            MouseButton::Left => "left",
            MouseButton::Middle => "middle",
            MouseButton::Right => "right",
        };
        let mut events = vec![mouse("mouseMoved", at, "none", 0)];
        for clicks in 1..=count.clamp(1, 3) {
            events.extend(
                ["mousePressed", "mouseReleased"].map(|kind| mouse(kind, at, button, clicks)),
            );
        }
        self.mouse(tab, events).await;
    }

    pub(super) async fn hover(&self, tab: &Handle, at: Point) {
        self.mouse(tab, vec![mouse("mouseMoved", at, "none", 0)]).await;
    }

    pub(super) async fn drag(
        &self,
        tab: &Handle,
        from: &Target,
        to: &Target,
    ) -> Result<Arc<World>, Halt> {
        self.find(tab, Some(to)).await?;
        let (start, world) = self.aim(tab, from, Purpose::Press).await?;
        let take_dragged = || self.tracker.edit(|state| state.tab_mut(tab)?.dragged.take());
        take_dragged();
        let mut grip = Grip { tabs: self, tab, origin: Some(start) };
        self.input(tab, "Input.setInterceptDrags", vec![json!({ "enabled": true })]).await;
        // With a count of none, letting go where it began is no click.
        self.mouse(
            tab,
            vec![mouse("mouseMoved", start, "none", 0), mouse("mousePressed", start, "left", 0)],
        )
        .await;
        // It has to be picked up before the page is scrolled to where it goes.
        for nudge in [3.0, 6.0] {
            self.mouse(
                tab,
                vec![mouse("mouseMoved", Point { x: start.x + nudge, ..start }, "left", 0)],
            )
            .await;
        }
        let (mut end, _) = self.aim(tab, to, Purpose::Drop).await?;
        if matches!(to, Target::Ref(_)) {
            // A list makes room only once the pointer has passed the middle of an item.
            end.x += (end.x - start.x).clamp(-2.0, 2.0);
            end.y += (end.y - start.y).clamp(-2.0, 2.0);
        }
        let mut dragged = None;
        for step in (1..=DRAG_STEPS).chain([DRAG_STEPS]) {
            let share = f64::from(step) / f64::from(DRAG_STEPS);
            let at = Point {
                x: start.x + (end.x - start.x) * share,
                y: start.y + (end.y - start.y) * share,
            };
            self.mouse(tab, vec![mouse("mouseMoved", at, "left", 0)]).await;
            dragged = take_dragged();
            if dragged.is_some() {
                break;
            }
        }
        for kind in dragged.iter().flat_map(|_| ["dragEnter", "dragOver", "drop"]) {
            let event = json!({ "type": kind, "x": end.x, "y": end.y, "data": dragged });
            self.input(tab, "Input.dispatchDragEvent", vec![event]).await;
        }
        grip.origin = None;
        self.mouse(tab, vec![mouse("mouseReleased", end, "left", 1)]).await;
        Ok(world)
    }

    /// Says where that left it.
    pub(super) async fn scroll(
        &self,
        tab: &Handle,
        target: Option<&Target>,
        direction: Direction,
    ) -> Result<String, Halt> {
        let sideways = [value(matches!(direction, Direction::Left | Direction::Right))];
        let (width, height) = (f64::from(VIEWPORT.0), f64::from(VIEWPORT.1));
        let (at, element) = match target {
            Some(target) => {
                (self.aim(tab, target, Purpose::Drop).await?.0, self.find(tab, Some(target)).await?)
            }
            None => {
                // A map or a list in the middle would take the wheel from a page that scrolls.
                let root = self.main_world(tab).await?.pick("root", &[]).await?;
                let scrolls = match &root {
                    Some(root) => !root.call("scrollArea", &sideways).await?["at"].is_null(),
                    None => false,
                };
                let at = Point { x: if scrolls { 1.0 } else { width / 2.0 }, y: height / 2.0 };
                (at, self.innermost(tab, Some(at)).await?)
            }
        };
        let before = element.call("scrollArea", &sideways).await?;
        let step = before["length"].as_f64().unwrap_or(height) * 0.8;
        let (across, down) = match direction {
            Direction::Up => (0.0, -step),
            Direction::Down => (0.0, step),
            Direction::Left => (-step, 0.0),
            Direction::Right => (step, 0.0),
        };
        let wheel =
            json!({ "type": "mouseWheel", "x": at.x, "y": at.y, "deltaX": across, "deltaY": down });
        let area =
            element.world.pick("scrolled", &[element.argument(), sideways[0].clone()]).await?;
        self.hover(tab, at).await;
        self.mouse(tab, vec![wheel]).await;
        element.world.call("drawn", &[]).await?;
        Ok(match area.unwrap_or(element).call("scrollArea", &sideways).await?["at"].as_u64() {
            Some(percent) => format!("Scrolled to {percent}%."),
            None => "Nothing there has a scroll bar in that direction.".into(),
        })
    }
}

/// Scrolls the element into view, and carries its point out through the frames around it.
async fn reach(element: &Remote, purpose: Purpose, scroll: bool) -> Result<Value, Error> {
    let uncovered = purpose != Purpose::Drop;
    let needs = |scroll: bool| {
        [value(
            json!({ "scroll": scroll, "enabled": purpose == Purpose::Press, "uncovered": uncovered }),
        )]
    };
    let mut point = element.call("aim", &needs(scroll)).await?;
    let frames: Vec<_> =
        std::iter::successors(element.world.owner.as_ref(), |frame| frame.world.owner.as_ref())
            .collect();
    // The browser hands a click to the frame that it last drew there.
    if frames.iter().any(|frame| frame.world.session != element.world.session) {
        element.world.call("drawn", &[]).await?;
        for frame in &frames {
            frame.world.call("drawn", &[]).await?;
        }
    }
    for frame in frames {
        if point["refusal"].is_null() {
            point = frame.call("outOfFrame", &[value(point), value(uncovered)]).await?;
        }
    }
    Ok(point)
}

impl Drop for Grip<'_> {
    fn drop(&mut self) {
        let send = |method, params| self.tabs.cdp.send(Some(&self.tab.session), method, params);
        if let Some(origin) = self.origin {
            send("Input.cancelDragging", json!({}));
            send("Input.dispatchMouseEvent", mouse("mouseMoved", origin, "left", 0));
            send("Input.dispatchMouseEvent", mouse("mouseReleased", origin, "left", 0));
        }
        send("Input.setInterceptDrags", json!({ "enabled": false }));
    }
}
