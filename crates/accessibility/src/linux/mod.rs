//! A Linux desktop: processes from `/proc`, the order of windows from X11, pages from AT-SPI.

mod atspi;
mod elements;
mod processes;
mod x11;

use std::path::Path;

use anybot_platform::session::variable;
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;
use url::Url;

use crate::choose::Window;
use crate::process::{Family, Process};
use crate::tree::{self, Element, Silent};
use crate::{Error, Opener};
use atspi::{Bus, Node};

pub async fn survey() -> (Vec<Window>, Vec<Process>) {
    let look = spawn_blocking(|| (processes::browsers(), variable("WAYLAND_DISPLAY").is_some()));
    let (mut processes, is_wayland) = look.await.unwrap_or_default();
    let windows: Vec<_> = match x11::stack().await {
        Some(stack) => stack.into_iter().map(|(window, _)| window).collect(),
        None => told_windows(&processes).await,
    };
    // One with no window here belongs to another desktop. Only Wayland can hide a window.
    processes.retain(|it| is_wayland || windows.iter().any(|window| window.process == it.id));
    (windows, processes)
}

/// Wayland tells no order, but a browser tells which of its windows has the focus.
async fn told_windows(processes: &[Process]) -> Vec<Window> {
    let Some(bus) = Bus::connect().await else { return Vec::new() };
    let mut frames = Vec::new();
    for process in processes {
        let its_frames = bus.frames(process.id).await.unwrap_or_default();
        frames.extend(its_frames.into_iter().map(|frame| (process.id, frame)));
    }
    frames.sort_by_key(|(_, frame)| !frame.is_active);
    let window = |(process, frame): (_, atspi::Frame)| Window {
        process,
        is_ordinary: frame.is_showing,
        size: (1.0, 1.0),
        opacity: 1.0,
    };
    frames.into_iter().map(window).collect()
}

pub fn opener(process: &Process, url: &Url) -> Opener {
    let Opener(program, arguments) = process.opener(url, Path::is_dir);
    // A snap finds its profile only when it is started as one.
    let snap = program.strip_prefix("/snap").ok().and_then(|inside| inside.iter().next());
    Opener(snap.map(|name| Path::new("/snap/bin").join(name)).unwrap_or(program), arguments)
}

/// None is started: it would have no tree.
pub fn starter(_: &Url) -> Option<Opener> {
    None
}

pub async fn require_permission() -> Result<(), Error> {
    Ok(())
}

pub fn how_to_turn_on(process: &Process) -> &'static str {
    if process.family() == Some(Family::Firefox) {
        "ask the person to quit it and start it with GNOME_ACCESSIBILITY=1 in its environment. \
         The package at-spi2-core must be installed."
    } else {
        "ask the person to quit it and start it with ACCESSIBILITY_ENABLED=1 in its environment and \
         the switch --force-renderer-accessibility. The package at-spi2-core must be installed."
    }
}

pub struct Tree {
    process: u32,
    bus: OnceCell<Bus>,
}

impl Tree {
    pub fn of(process: &Process) -> Self {
        Self { process: process.id, bus: OnceCell::new() }
    }

    async fn bus(&self) -> Option<&Bus> {
        self.bus.get_or_try_init(async || Bus::connect().await.ok_or(())).await.ok()
    }
}

impl tree::Tree for Tree {
    type Node = Node;

    /// X11's word comes first: Chromium may go on calling a window active after another has opened.
    async fn focused_window(&self) -> Result<Option<Node>, Silent> {
        let Some(bus) = self.bus().await else { return Ok(None) };
        let mut stack = x11::stack().await.unwrap_or_default();
        stack.retain(|(window, _)| window.process == self.process);
        let front = stack.iter().find(|(window, _)| window.counts()).or(stack.first());
        let title = front.map_or("", |(_, title)| title);
        let frames = bus.frames(self.process).await?.into_iter().rev();
        Ok(frames
            .max_by_key(|frame| (likeness(&frame.name, title), frame.is_active, frame.is_showing))
            .map(|frame| frame.node))
    }

    async fn element(&self, node: &Node) -> Result<Element<Node>, Silent> {
        match self.bus.get() {
            Some(bus) => elements::describe(bus, node).await,
            None => Ok(Element::UNREAD),
        }
    }
}

/// A window's name for screen readers may say more than its title, such as that it plays sound.
fn likeness(name: &str, title: &str) -> usize {
    name.chars().zip(title.chars()).take_while(|(one, other)| one == other).count()
}
