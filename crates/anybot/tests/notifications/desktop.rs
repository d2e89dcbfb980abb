//! A private screen, session bus and notification daemon.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use anybot_testkit::{Install, Ran, eventually, put};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use zbus::object_server::Interface;

const DUNST: &str = "[global]\nmarkup = full\nformat = \"%b\"\nhistory_length = 0\n\
    stack_duplicates = false\n[all]\nsummary = \"*\"\ntimeout = 0\n";

pub struct Desktop {
    pub display: String,
    pub bus: String,
    settings: PathBuf,
    daemon: Option<Child>,
    servers: Vec<Child>,
    dismissed: usize,
}

impl Desktop {
    /// Puts `install` on it. There is no notification daemon yet.
    pub async fn log_in(install: &mut Install) -> Self {
        let root = install.root().to_owned();
        // It starts no services, so none of this computer's own takes part.
        let bus_settings = format!(
            r#"<busconfig><type>session</type><listen>unix:path={}/bus</listen>
            <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/>
            <allow own="*"/></policy></busconfig>"#,
            root.display()
        );
        put(root.join("bus.conf"), bus_settings);
        put(root.join("dunstrc"), DUNST);
        let mut screen = install.command_for("Xvfb");
        screen.args(["-displayfd", "1", "-screen", "0", "640x480x24", "-noreset"]);
        screen.args(["-extension", "GLX"]);
        let mut bus = install.command_for("dbus-daemon");
        bus.arg("--print-address").arg("--config-file").arg(root.join("bus.conf"));
        let ((screen, number), (server, bus)) = tokio::join!(first_line(screen), first_line(bus));
        let display = format!(":{number}");

        install.set_env("DISPLAY", &display);
        install.set_env("DBUS_SESSION_BUS_ADDRESS", &bus);
        install.set_env("DBUS_SYSTEM_BUS_ADDRESS", &bus);
        let mut path = OsString::from(root.join("bin"));
        path.push(":/usr/bin:/bin");
        install.set_env("PATH", path);
        // So that no test makes a noise.
        crate::put_recorder(install, "canberra-gtk-play");
        let (settings, servers) = (root.join("dunstrc"), vec![screen, server]);
        Self { display, bus, settings, daemon: None, servers, dismissed: 0 }
    }

    pub async fn start_daemon(&mut self) {
        self.daemon =
            Some(self.command("dunst").arg("-config").arg(&self.settings).spawn().unwrap());
        self.dismissed = 0;
        eventually("dunst", async || self.run("dunstctl", &["is-paused"]).await.status == Some(0))
            .await;
    }

    pub async fn end_daemon(&mut self) {
        self.daemon.take().unwrap().kill().await.unwrap();
        eventually("its end", async || {
            self.run("dunstctl", &["is-paused"]).await.status != Some(0)
        })
        .await;
    }

    pub async fn run(&self, program: &str, arguments: &[&str]) -> Ran {
        Ran::of(self.command(program).args(arguments).spawn().unwrap()).await
    }

    pub async fn move_mouse(&self) {
        self.run("xdotool", &["mousemove", "10", "10", "mousemove", "20", "20"]).await.ok();
    }

    pub async fn click_notification(&self) {
        self.run("dunstctl", &["action"]).await.ok();
    }

    pub async fn on_screen(&self) -> usize {
        let counts = self.run("dunstctl", &["count"]).await.ok();
        let numbers = counts.split_whitespace().filter_map(|word| word.parse::<usize>().ok());
        // Those about to be drawn, and those drawn. The history comes last.
        numbers.take(2).sum()
    }

    /// For one that is ten seconds off, so it asks seldom.
    pub async fn wait_for_notification(&self) {
        eventually("a notification", async || {
            tokio::time::sleep(Duration::from_millis(500)).await;
            self.on_screen().await > 0
        })
        .await;
    }

    /// Each new one as `title | body`, in the order sent. Withdrawn ones are among them.
    pub async fn dismiss_all(&mut self) -> Vec<String> {
        self.run("dunstctl", &["close-all"]).await.ok();
        let history = self.run("dunstctl", &["history"]).await.ok();
        let history: Value = serde_json::from_str(&history).unwrap();
        let mut all = history["data"][0].as_array().unwrap().clone();
        all.sort_by_key(|one| one["id"]["data"].as_i64());
        let text = |one: &Value, field: &str| one[field]["data"].as_str().unwrap().to_owned();
        let new = &all[std::mem::replace(&mut self.dismissed, all.len())..];
        new.iter().map(|one| format!("{} | {}", text(one, "summary"), text(one, "body"))).collect()
    }

    /// A stand-in for a service of the desktop, until it is dropped.
    pub async fn serve(&self, name: &str, path: &str, object: impl Interface) -> zbus::Connection {
        let builder = zbus::connection::Builder::address(self.bus.as_str()).unwrap();
        builder.name(name).unwrap().serve_at(path, object).unwrap().build().await.unwrap()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", "/usr/bin:/bin").env("LANG", "C.UTF-8");
        command.env("DISPLAY", &self.display).env("DBUS_SESSION_BUS_ADDRESS", &self.bus);
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        command
    }
}

impl Drop for Desktop {
    /// Xvfb removes its socket only when it is asked to end.
    fn drop(&mut self) {
        for pid in self.servers.iter().filter_map(|it| Pid::from_raw(it.id()?.cast_signed())) {
            let _ = kill_process(pid, Signal::TERM);
        }
    }
}

async fn first_line(mut command: Command) -> (Child, String) {
    let mut child = command.kill_on_drop(false).stderr(Stdio::null()).spawn().unwrap();
    let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next_line().await;
    (child, line.unwrap().unwrap())
}
