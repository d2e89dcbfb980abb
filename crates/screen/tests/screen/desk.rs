//! A real X server, with a real program on it that reports what it gets.

use std::process::Stdio;
use std::time::Duration;

use anybot_screen::x11::Display;
use anybot_screen::{Player, Screen, Timed, gesture, keys};
use tokio::io::{AsyncBufReadExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};
use tokio::time::timeout;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, PropMode, Window};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

const RECORDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/screen/recorder.tcl");

pub struct Program {
    lines: Lines<BufReader<ChildStdout>>,
    process: Child,
}

impl Program {
    fn start(command: &mut Command) -> Self {
        let command = command.stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Self { lines: BufReader::new(process.stdout.take().unwrap()).lines(), process }
    }

    pub async fn line(&mut self) -> String {
        timeout(Duration::from_secs(60), self.lines.next_line()).await.unwrap().unwrap().unwrap()
    }
}

impl Drop for Program {
    /// Asked rather than killed, so that a server removes its socket.
    fn drop(&mut self) {
        let id = self.process.id().map(|id| format!("kill {id}"));
        let _ = std::process::Command::new("sh").arg("-c").args(id).status();
    }
}

pub struct Desk {
    pub screen: Player,
    pub x: RustConnection,
    pub root: Window,
    name: String,
    _server: Program,
}

impl Desk {
    pub async fn new(geometry: &str) -> Self {
        let options = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-extension", "GLX"];
        let mut server =
            Program::start(Command::new("Xvfb").args(options).args(["-screen", "0", geometry]));
        let name = format!(":{}", server.line().await);
        let (x, _) = x11rb::connect(Some(&name)).unwrap();
        let (root, shown) = (x.setup().roots[0].root, name.clone());
        Self { screen: Player::new(move || Display::open(&shown)), x, root, name, _server: server }
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> Program {
        Program::start(self.command(program).args(arguments))
    }

    pub async fn set_layout(&self, layout: &str) {
        assert!(self.command("setxkbmap").arg(layout).status().await.unwrap().success());
    }

    pub async fn recorder(&self, milliseconds_per_key: &str) -> Program {
        let mut recorder =
            self.run("wish", &["-encoding", "utf-8", RECORDER, milliseconds_per_key]);
        assert_eq!(recorder.line().await, "ready");
        // Tk answers pings, but does not say so as GTK, Qt and Chromium do.
        let window = self.x.get_input_focus().unwrap().reply().unwrap().focus;
        let [protocols, ping] = ["WM_PROTOCOLS", "_NET_WM_PING"]
            .map(|name| self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom);
        let claim =
            self.x.change_property32(PropMode::APPEND, window, protocols, AtomEnum::ATOM, &[ping]);
        claim.unwrap().check().unwrap();
        recorder
    }

    /// All that the recorder gets from a gesture, which Escape marks the end of.
    pub async fn record(&self, recorder: &mut Program, events: Vec<Timed>) -> Vec<String> {
        self.screen.play([events, press("esc")].concat()).await.unwrap();
        self.screen.release().await;
        let mut lines = Vec::new();
        loop {
            match recorder.line().await {
                line if line.starts_with("key Escape") => return lines,
                line => lines.push(line),
            }
        }
    }

    /// Whether any key is down, and the buttons and modifiers that are on.
    pub fn state(&self) -> (bool, u16) {
        let keys = self.x.query_keymap().unwrap().reply().unwrap().keys;
        (keys != [0; 32], self.x.query_pointer(self.root).unwrap().reply().unwrap().mask.into())
    }

    pub fn keymap(&self) -> Vec<Vec<u32>> {
        let map = self.x.get_keyboard_mapping(8, 248).unwrap().reply().unwrap();
        let keys = map.keysyms.chunks(map.keysyms_per_keycode.into());
        keys.map(|key| key.iter().copied().filter(|symbol| *symbol != 0).collect()).collect()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name).env("LC_ALL", "C.UTF-8").env_remove("XMODIFIERS");
        command
    }
}

pub fn press(chords: &str) -> Vec<Timed> {
    let events = gesture::press(&keys::parse(chords).unwrap(), None).unwrap();
    // On a busy machine, a pause could last until the key repeats.
    events.into_iter().map(|timed| Timed { then: Duration::ZERO, ..timed }).collect()
}
