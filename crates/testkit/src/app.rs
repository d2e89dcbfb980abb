//! A running engine with one provider, which is scripted, and one bot.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use anybot_client::{Client, Error};
use anybot_protocol::request::*;
use anybot_protocol::*;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Child;

use crate::scripted::{Reply, ScriptedModel};
use crate::{Install, PATIENCE, User};

pub struct App {
    pub install: Install,
    pub model: ScriptedModel,
    /// The bot that the methods below speak to. It is named Ada.
    pub bot: Bot,
    /// Subscribed to everything.
    pub client: Client,
    engine: Child,
}

/// A settled turn.
#[derive(Debug)]
pub struct Ended {
    pub outcome: Outcome,
    pub usage: Usage,
    pub items: Vec<Item>,
}

impl App {
    pub const KEY: &str = "sk-made-up-for-tests";

    pub async fn start(program: impl AsRef<Path>) -> Self {
        Self::start_in(Install::new(program, User::Current), ProviderKind::Compatible).await
    }

    pub async fn start_in(install: Install, kind: ProviderKind) -> Self {
        let model = ScriptedModel::start().await;
        let (engine, mut client) = serve(&install).await;
        let provider = add_provider(&mut client, &model, kind).await;
        let bot = client
            .call(AddBot { settings: BotSettings::new("Ada", provider, "scripted") })
            .await
            .unwrap();
        Self { install, model, bot, client, engine }
    }

    pub fn folder(&self) -> PathBuf {
        self.bot.folder.clone().into()
    }

    #[track_caller]
    pub fn call<C: Call>(&mut self, call: C) -> impl Future<Output = C::Reply> {
        let caller = std::panic::Location::caller();
        async move {
            self.try_call(call)
                .await
                .unwrap_or_else(|problem| panic!("{caller}: refused with {problem:?}"))
        }
    }

    pub async fn try_call<C: Call>(&mut self, call: C) -> Result<C::Reply, Problem> {
        match tokio::time::timeout(PATIENCE, self.client.call(call))
            .await
            .expect("the engine does not answer")
        {
            Ok(reply) => Ok(reply),
            Err(Error::Refused(problem)) => Err(problem),
            Err(lost) => panic!("{lost}"),
        }
    }

    /// Another provider in front of the same script.
    pub async fn add_provider(&mut self, kind: ProviderKind) -> ProviderId {
        add_provider(&mut self.client, &self.model, kind).await
    }

    pub async fn add_bot(&mut self, name: &str) -> Bot {
        self.call(AddBot {
            settings: BotSettings::new(name, self.bot.settings.provider, "scripted"),
        })
        .await
    }

    pub async fn change_bot(&mut self, change: impl FnOnce(&mut BotSettings)) {
        let mut settings = self.bot.settings.clone();
        change(&mut settings);
        self.bot = self.call(UpdateBot { bot: self.bot.id, settings, from: None }).await;
    }

    /// Starts or steers a turn without waiting for it.
    pub async fn send(&mut self, text: &str) -> TurnId {
        self.call(SendMessage { bot: self.bot.id, text: text.into(), attachments: Vec::new() })
            .await
            .turn_id
    }

    /// A whole turn.
    pub async fn ask(&mut self, text: &str) -> Ended {
        let turn = self.send(text).await;
        self.ended(turn).await
    }

    pub async fn resume(&mut self, offer: Offer) -> Ended {
        let turn = self.call(Resume { bot: self.bot.id, offer }).await;
        self.ended(turn).await
    }

    pub async fn stop(&mut self) {
        self.call(Stop { bot: self.bot.id }).await;
    }

    /// A turn of one call. Returns what the model was told of it.
    pub async fn tool(&mut self, name: &str, arguments: Value) -> String {
        self.model.push(Reply::call(name, arguments));
        self.model.push(Reply::text("done"));
        let ended = self.ask("go").await;
        assert_eq!(ended.outcome, Outcome::Success, "{ended:?}");
        self.model.requests().last().unwrap().last_result().unwrap().to_owned()
    }

    /// Skips events until `pick` takes one.
    pub async fn event<T>(&mut self, mut pick: impl FnMut(Event) -> Option<T>) -> T {
        let wait = async {
            loop {
                if let Some(picked) = pick(self.client.event().await.unwrap()) {
                    return picked;
                }
            }
        };
        tokio::time::timeout(PATIENCE, wait).await.expect("the event never came")
    }

    /// Skips events until one carries an item that `wanted` accepts.
    pub async fn item(&mut self, wanted: impl Fn(&Item) -> bool) -> Item {
        self.event(|event| {
            if let Event::Item { item, .. } = event { wanted(&item).then_some(item) } else { None }
        })
        .await
    }

    pub async fn ended(&mut self, turn: TurnId) -> Ended {
        let settled = |event| match event {
            Event::Settled { settlement } if settlement.turn_id == turn => Some(settlement),
            _ => None,
        };
        let Settlement { outcome, usage, bot, .. } = self.event(settled).await;
        let mut items =
            self.call(History { bot, before: None, after: None, limit: PAGE_LIMIT }).await.items;
        items.retain(|item| item.turn_id == Some(turn));
        Ended { outcome, usage, items }
    }

    pub async fn history(&mut self) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        loop {
            let after = Some(items.last().map_or(ItemId(0), |item| item.id));
            let page = self
                .call(History { bot: self.bot.id, before: None, after, limit: PAGE_LIMIT })
                .await;
            items.extend(page.items);
            if !page.more {
                return items;
            }
        }
    }

    pub async fn status(&mut self) -> BotStatus {
        self.call(FindBot { name: self.bot.settings.name.clone() }).await.status
    }

    pub async fn outcomes(&mut self) -> Vec<Outcome> {
        self.call(ListTurns { bot: self.bot.id, after: None })
            .await
            .iter()
            .map(|turn| turn.outcome)
            .collect()
    }

    /// `kill -9`. Follow it with [`App::revive`] to go on.
    pub async fn kill(&mut self) {
        self.engine.kill().await.unwrap();
    }

    pub async fn wait_for_exit(&mut self) {
        let exit = tokio::time::timeout(PATIENCE, self.engine.wait()).await;
        exit.expect("the engine does not end").unwrap();
    }

    /// Waits for the engine to end, and starts it again on the same data.
    pub async fn revive(&mut self) {
        self.wait_for_exit().await;
        (self.engine, self.client) = serve(&self.install).await;
    }
}

impl Ended {
    /// Why the turn failed.
    pub fn problem(&self) -> Option<&Problem> {
        self.notices().into_iter().find_map(|notice| {
            if let Notice::Failed { problem } = notice { Some(problem) } else { None }
        })
    }

    pub fn notices(&self) -> Vec<&Notice> {
        self.items
            .iter()
            .filter_map(
                |item| if let Body::Notice { notice } = &item.body { Some(notice) } else { None },
            )
            .collect()
    }
}

async fn serve(install: &Install) -> (Child, Client) {
    let mut engine = install.command(&["serve"]).stderr(Stdio::inherit()).spawn().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines();
    let first = tokio::time::timeout(PATIENCE, lines.next_line()).await.unwrap().unwrap();
    let address = install.address().expect("the engine did not start");
    assert_eq!(first, Some(address.url()));
    let mut client = Client::connect(&address).await.unwrap();
    client.call(Subscribe { bot: None }).await.unwrap();
    (engine, client)
}

async fn add_provider(
    client: &mut Client,
    model: &ScriptedModel,
    kind: ProviderKind,
) -> ProviderId {
    let name = format!("{kind:?}").to_lowercase();
    let settings =
        ProviderSettings { name, kind, base_url: Some(model.base_url(kind)), stall_seconds: None };
    client.call(AddProvider { settings, key: Some(Secret::new(App::KEY)) }).await.unwrap().id
}
