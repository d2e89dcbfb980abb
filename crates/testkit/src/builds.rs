//! Other builds of the program, and following an engine through a restart.

use std::path::PathBuf;

use anybot_client::{Address, Client};
use anybot_protocol::request::Subscribe;
use anybot_protocol::{Build, Event};

use crate::{App, Install, eventually};

impl Install {
    /// From now on it runs from a file that the test may replace.
    pub async fn use_own_copy(&mut self) {
        let copy = self.root().join("anybot");
        // By another process, since Linux will not run a file that any fork still holds open.
        self.shell(&format!("cp '{}' '{}'", self.program.display(), copy.display())).await.ok();
        self.program = copy;
    }
}

impl App {
    /// A copy of the installed program that says it was built `seconds` later.
    pub async fn make_build(&self, seconds: i64) -> (PathBuf, Build) {
        let hello = &self.client.hello;
        let (old, new) = (hello.built_ms / 1000, hello.built_ms / 1000 + seconds);
        let path = self.install.root().join(format!("build-{new}"));
        let script = format!(
            "set -e; build='{}'; cp '{}' \"$build\"
            for at in $(LC_ALL=C grep -obUaF {old} \"$build\" | cut -d: -f1); do
                printf {new} | dd of=\"$build\" bs=1 seek=$at conv=notrunc
            done",
            path.display(),
            self.install.program.display(),
        );
        self.install.shell(&script).await.ok();
        (path, Build { version: hello.version.clone(), built_ms: new * 1000 })
    }

    pub async fn next_update(&mut self) -> Option<Build> {
        self.event(|event| if let Event::Update { update } = event { Some(update) } else { None })
            .await
    }

    /// Connects to the engine that starts after the one at `old`.
    pub async fn follow_restart(&mut self, old: &Address) {
        let is_new = async || self.install.address().is_some_and(|now| now.token != old.token);
        eventually("the next engine", is_new).await;
        self.client = Client::connect(&self.install.address().unwrap()).await.unwrap();
        self.call(Subscribe { bot: None }).await;
    }
}
