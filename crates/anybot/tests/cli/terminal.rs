//! A real pseudo-terminal, which util-linux's `script` makes.

use std::process::Stdio;

use anybot_testkit::{Install, PATIENCE};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::Child;

pub struct Terminal {
    script: Child,
    unread: Vec<u8>,
}

impl Terminal {
    /// Runs a line of shell, in which `$ANYBOT` is the program.
    pub fn run(install: &Install, line: &str) -> Self {
        let mut script = install.command_for("script");
        script.args(["--quiet", "--return", "--command", line, "/dev/null"]);
        script.env("ANYBOT", &install.program).env("SHELL", "/bin/bash").stdin(Stdio::piped());
        Self { script: script.spawn().unwrap(), unread: Vec::new() }
    }

    pub async fn press(&mut self, keys: &str) {
        self.script.stdin.as_mut().unwrap().write_all(keys.as_bytes()).await.unwrap();
    }

    /// Waits for `text`, and returns what has been shown since the last call, up to its end.
    pub async fn see(&mut self, text: &str) -> String {
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|it| it == text.as_bytes()) {
                return String::from_utf8(self.unread.drain(..at + text.len()).collect()).unwrap();
            }
            assert!(
                self.read().await,
                "no “{text}” in:\n{}",
                String::from_utf8_lossy(&self.unread)
            );
        }
    }

    /// The exit status.
    pub async fn end(mut self) -> i32 {
        while self.read().await {}
        self.script.wait().await.unwrap().code().unwrap()
    }

    async fn read(&mut self) -> bool {
        let read = self.script.stdout.as_mut().unwrap().read_buf(&mut self.unread);
        let count = tokio::time::timeout(PATIENCE, read).await;
        count
            .unwrap_or_else(|_| panic!("hangs after:\n{}", String::from_utf8_lossy(&self.unread)))
            .unwrap()
            > 0
    }
}
