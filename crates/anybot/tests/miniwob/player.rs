//! The hands and eyes of a solver: the browser tools, and nothing else.

use anybot_testkit::{App, eventually};
use serde_json::{Value, json};

use crate::server::Server;

pub struct Player {
    app: App,
    server: Server,
    /// What the task asks.
    pub goal: String,
    /// The outline as it was last read, without the goal.
    pub page: String,
}

#[derive(Clone)]
pub struct Control {
    /// From its role to its states.
    pub words: String,
    pub name: String,
    pub reference: String,
}

#[track_caller]
pub fn between(text: &str, before: &str, after: &str) -> String {
    let found = text.split_once(before).and_then(|(_, rest)| rest.split_once(after));
    found.unwrap_or_else(|| panic!("no {before}…{after} in:\n{text}")).0.to_owned()
}

/// Those of one role, in reading order.
pub fn controls(text: &str, role: &str) -> Vec<Control> {
    let lines = text.lines().filter(|line| !line.starts_with("- "));
    let parts = lines.flat_map(|line| line.split_inclusive(']'));
    let found = parts.filter_map(|part| {
        let (words, reference) = part.strip_suffix(']')?.split_once("[ref=")?;
        let words = &words[words.find(&format!("{role} "))?..];
        let name = words[role.len()..].strip_prefix(" \"").and_then(|rest| rest.split('"').next());
        let name = name.unwrap_or_default().into();
        Some(Control { words: words.into(), name, reference: reference.into() })
    });
    found.collect()
}

impl Player {
    pub async fn start() -> Self {
        let (mut app, server) =
            (App::start(env!("CARGO_BIN_EXE_anybot")).await, Server::start().await);
        app.change_settings(|settings| settings.network_allow = vec![server.address.clone()]).await;
        Self { app, server, goal: String::new(), page: String::new() }
    }

    /// `MINIWOB_SEED` plays other episodes.
    pub async fn solve(&mut self, task: &str, solver: impl AsyncFnOnce(&mut Self)) {
        let seed = std::env::var("MINIWOB_SEED").unwrap_or("1".into());
        let url = format!("http://{}/miniwob/{task}.html?{seed}", self.server.address);
        println!("=== {task}");
        let opened = self.tool("browser_open", json!({ "url": url })).await;
        self.take_in(&opened);
        Box::pin(solver(self)).await;
        let rewards = &self.server.rewards;
        let judged = eventually("the episode's end", async || !rewards.lock().is_empty());
        judged.await;
        assert_eq!(std::mem::take(&mut *rewards.lock()), [1.0], "{task}: {}", self.goal);
    }

    async fn tool(&mut self, name: &str, arguments: Value) -> String {
        println!("> {name} {arguments}");
        let result = Box::pin(self.app.tool(name, arguments)).await;
        println!("{result}");
        result
    }

    fn take_in(&mut self, result: &str) {
        let outline = between(result.split_once("Address: ").unwrap().1, "\n\n", "</outside_data>");
        let (goal, page) = outline.split_once('\n').unwrap();
        (self.goal, self.page) = (goal.into(), page.into());
    }

    pub async fn look(&mut self) {
        let read = self.tool("browser_read", json!({})).await;
        self.take_in(&read);
    }

    /// The goal's words that stand in quotes.
    pub fn quoted(&self, index: usize) -> String {
        self.goal.split('"').nth(2 * index + 1).unwrap().to_owned()
    }

    pub fn all(&self, role: &str) -> Vec<Control> {
        controls(&self.page, role)
    }

    pub fn named(&self, role: &str, name: &str) -> Option<Control> {
        self.all(role).into_iter().find(|control| control.name == name)
    }

    /// Returns what changed.
    pub async fn act(&mut self, action: &str, on: &Control, mut more: Value) -> String {
        (more["action"], more["ref"]) = (action.into(), on.reference.clone().into());
        self.tool("browser_act", more).await
    }

    pub async fn click(&mut self, control: &Control) -> String {
        self.act("click", control, json!({})).await
    }

    pub async fn click_named(&mut self, role: &str, name: &str) -> String {
        let control = self.named(role, name).unwrap_or_else(|| panic!("no {role} {name}"));
        self.click(&control).await
    }

    /// Into the `index`th text box.
    pub async fn write(&mut self, index: usize, text: &str) -> String {
        self.act("type", &self.all("textbox")[index], json!({ "text": text })).await
    }

    pub async fn submit(&mut self) {
        self.click_named("button", "Submit").await;
    }
}
