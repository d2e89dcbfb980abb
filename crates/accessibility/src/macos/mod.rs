//! A Mac: windows from the window server, pages from the AX API.

mod ax;
mod windows;

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anybot_platform::privacy::Permission;
use tokio::task::spawn_blocking;
use url::Url;

use crate::choose::Window;
use crate::process::{Family, Process};
use crate::tree::{self, Element, Silent};
use crate::{Error, Opener, bundle};

const OPEN: &str = "/usr/bin/open";
const CHROME: &str = "/Applications/Google Chrome.app";

pub async fn survey() -> (Vec<Window>, Vec<Process>) {
    let survey = spawn_blocking(|| {
        let windows = windows::all();
        let owners = windows::owners(&windows);
        (windows, owners)
    });
    survey.await.unwrap_or_default()
}

/// `open` picks any running copy of an app, and for Chromium that might be AnyBot's own.
pub fn opener(process: &Process, url: &Url) -> Opener {
    let may_be_ours =
        process.family() == Some(Family::Chromium) && !process.program.ends_with("Arc");
    match bundle::of(&process.program).filter(|_| !may_be_ours) {
        Some(app) => open(&["-a".as_ref(), app.as_os_str()], url),
        None => process.opener(url, Path::is_dir),
    }
}

/// For when no browser of the person's runs. `-n` passes over AnyBot's own Chrome.
pub fn starter(url: &Url) -> Option<Opener> {
    Some(if Path::new(CHROME).exists() {
        open(&["-n", "-a", CHROME, "--args"].map(OsStr::new), url)
    } else {
        open(&["-b", "com.apple.Safari"].map(OsStr::new), url)
    })
}

fn open(switches: &[&OsStr], url: &Url) -> Opener {
    Opener(OPEN.into(), switches.iter().map(OsString::from).chain([url.as_str().into()]).collect())
}

pub async fn require_permission() -> Result<(), Error> {
    if ax::is_allowed() {
        return Ok(());
    }
    let _ = spawn_blocking(|| Permission::Accessibility.ask()).await;
    Err(Error::AccessibilityOff)
}

pub fn how_to_turn_on(process: &Process) -> &'static str {
    match process.family() {
        Some(Family::Chromium) => {
            "ask the person to switch on “Native accessibility API support” and “Web accessibility” at chrome://accessibility."
        }
        Some(Family::Firefox) => {
            "ask the person to set accessibility.force_disabled to 0 at about:config."
        }
        _ => "ask the person to bring a tab with a web page to the front.",
    }
}

pub struct Tree(Process);

impl Tree {
    pub fn of(process: &Process) -> Self {
        Self(process.clone())
    }
}

impl tree::Tree for Tree {
    type Node = ax::Node;

    async fn focused_window(&self) -> Result<Option<ax::Node>, Silent> {
        let process = self.0.clone();
        spawn_blocking(move || ax::focused_window(&process)).await.unwrap_or(Err(Silent))
    }

    async fn element(&self, node: &ax::Node) -> Result<Element<ax::Node>, Silent> {
        let node = node.clone();
        spawn_blocking(move || node.describe()).await.unwrap_or(Err(Silent))
    }
}
