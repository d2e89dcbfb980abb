//! Stands in for the person's screen.

use std::process::Stdio;

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::*;

pub struct Desk {
    pub display: String,
    server: Child,
}

impl Desk {
    /// `size` is such as `800x600`.
    pub async fn start(size: &str) -> Self {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{size}x24")])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
        Self { display: format!(":{}", lines.next_line().await.unwrap().unwrap()), server }
    }

    pub fn command(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8");
        command.kill_on_drop(true);
        command
    }

    pub async fn run(&self, script: &str) -> String {
        let output = self.command(script).output().await.unwrap();
        assert!(output.status.success(), "{script}: {output:?}");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    pub async fn windows(&self) -> String {
        self.run("xwininfo -root -children || true").await
    }

    pub async fn until_no_marker(&self) {
        eventually("the marker goes", async || !self.windows().await.contains("anybot-marker"))
            .await;
    }
}

impl Drop for Desk {
    /// Asked rather than killed, so that it removes its socket.
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process};
        if let Some(pid) = self.server.id().and_then(|id| Pid::from_raw(id.cast_signed())) {
            _ = kill_process(pid, Signal::TERM);
        }
    }
}
