//! `xev`, filling a screen: a real program that writes down what it is sent.

use std::path::PathBuf;

use tokio::process::Child;

use crate::*;

const XEV: &str = "exec stdbuf -oL xev -name Recorder -geometry 2000x2000+0+0";

pub struct Recorder {
    log: PathBuf,
    taken: usize,
    _program: Option<Child>,
}

impl Recorder {
    pub async fn on_desk(desk: &Desk, app: &App) -> Self {
        let log = app.install.root().join("recorded");
        let program = desk.command(&format!("{XEV} > {}", log.display())).spawn().unwrap();
        Self { log, taken: 0, _program: Some(program) }.shown("Expose").await
    }

    /// The bot starts it with `shell`.
    pub async fn on_own_screen(app: &mut App) -> Self {
        let command = format!("LC_ALL=C.UTF-8 {XEV} > recorded");
        let shell = Reply::call("shell", json!({ "command": command, "wait_seconds": 0 }));
        all_done(turn(app, [on("bot", [look()]), shell]).await);
        Self { log: app.folder().join("recorded"), taken: 0, _program: None }.shown("FocusIn").await
    }

    async fn shown(self, sign: &str) -> Self {
        eventually("the recorder shows", async || self.text().contains(sign)).await;
        self
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(&self.log).unwrap_or_default()).into_owned()
    }

    /// What has not been taken yet, such as `+1@20,30` and `-1@20,30` for the first button, `@5,6`
    /// for a move with a button down, `+Shift_L` for a key, and `+你` for one that gives text.
    pub fn events(&self) -> Vec<String> {
        self.text().split("\n\n").filter_map(event).skip(self.taken).collect()
    }

    /// Everything up to `last`, once that has come.
    pub async fn take_until(&mut self, last: &str) -> Vec<String> {
        let count = || self.events().iter().position(|event| event == last).map(|at| at + 1);
        eventually(last, async || count().is_some()).await;
        let events = self.events()[..count().unwrap()].to_vec();
        self.taken += events.len();
        events
    }
}

fn event(block: &str) -> Option<String> {
    let between = |start: &str, end: &str| Some(block.split_once(start)?.1.split_once(end)?.0);
    let kind = block.trim_start().split(' ').next()?;
    let (sign, at) = (if kind.ends_with("Press") { '+' } else { '-' }, between("root:(", ")")?);
    match kind {
        "ButtonPress" | "ButtonRelease" => Some(format!("{sign}{}@{at}", between("button ", ",")?)),
        "MotionNotify" => {
            let buttons = u32::from_str_radix(between("state 0x", ",")?, 16).ok()? >> 8;
            (buttons != 0).then(|| format!("@{at}"))
        }
        "KeyPress" | "KeyRelease" => {
            // The last line, so that half an event is not read.
            block.find("XFilterEvent")?;
            let text = between("XLookupString gives", "\n")?.split_once('"');
            let text = text.and_then(|(_, rest)| rest.strip_suffix('"'));
            let name = between("(keysym ", ")")?.split_once(", ")?.1;
            let text = text.filter(|text| !text.contains(char::is_control));
            Some(format!("{sign}{}", text.unwrap_or(name)))
        }
        _ => None,
    }
}

/// The text that these events type.
pub fn typed(events: &[String]) -> String {
    let keys = events.iter().filter_map(|event| event.strip_prefix('+'));
    let keys = keys.map(|key| if key == "Return" { "\n" } else { key });
    keys.filter(|key| key.chars().count() == 1).collect()
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("Recorded and not taken: {:?}", self.events());
        }
    }
}
