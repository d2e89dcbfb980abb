//! Three bots, on three wire formats, and the person who gives them jobs.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anybot_client::Error;

use crate::audit::{Promises, Record};
use crate::database::{self, Newest};
use crate::jobs::{COLLEAGUE, LEDGER, Script, mark_in};
use crate::*;

pub struct Team {
    pub app: App,
    /// The last is the colleague.
    pub bots: Vec<Bot>,
    pub routine: RoutineId,
    pub script: Arc<Script>,
    pub promises: Promises,
    pub record: Record,
    ledgers: Vec<PathBuf>,
    sent: usize,
}

impl Team {
    pub async fn start(install: Install, rng: &mut Rng) -> Self {
        let script = Arc::new(Script::new(install.person_home.join("project")));
        fs::create_dir(&script.project).unwrap();
        let mut kinds = FORMATS;
        rng.shuffle(&mut kinds);
        let mut app = App::start_in(install, kinds[0]).await;
        app.model.keep_no_requests();
        let model = script.clone();
        app.model.respond(move |request| model.reply(request));
        app.allow_host().await;
        // So small a context that summaries are part of the work.
        app.change_bot(|bot| {
            (bot.context_tokens, bot.daily_tokens) = (Some(16_000), Some(1 << 32))
        })
        .await;

        let mut bots = vec![app.bot.clone()];
        for (name, kind) in [("Bo", kinds[1]), (COLLEAGUE, kinds[2])] {
            let (name, provider) = (name.into(), app.add_provider(kind).await);
            let settings = BotSettings { name, provider, ..app.bot.settings.clone() };
            bots.push(app.call(AddBot { settings }).await);
        }
        let draft = draft(json!({ "frequency": "hourly", "interval": 100 }));
        let routine = app.call(AddRoutine { bot: bots[2].id, draft }).await.id;

        // Through `data`, which also leads into an engine's own mount namespace.
        let folders = bots
            .iter()
            .map(|bot| app.install.data.join(bot.folder.rsplit_once("/data/").unwrap().1));
        let ledgers = folders.chain([script.project.clone()]).map(|it| it.join(LEDGER)).collect();
        let (promises, record) = Default::default();
        Self { app, bots, routine, script, promises, record, ledgers, sent: 0 }
    }

    /// Otherwise the routine runs only when asked.
    pub async fn schedule_each_minute(&mut self) {
        let draft = draft(json!({ "frequency": "minutely" }));
        self.app.call(UpdateRoutine { routine: self.routine, bot: self.bots[2].id, draft }).await;
    }

    pub async fn give(&mut self, bot: usize, job: Job) -> Result<TurnId, Error> {
        self.sent += 1;
        let is_to_itself = job == Job::Message && self.bots[bot].settings.name == COLLEAGUE;
        let job = if is_to_itself { Job::Command } else { job };
        let (bot, text) = (self.bots[bot].id, format!("Number {}, {}", self.sent, job.words()));
        let message = SendMessage { bot, text: text.clone(), attachments: Vec::new() };
        let Sent { turn_id, item } = self.app.client.call(message).await?;
        self.promises.messages.insert(item, text);
        Ok(turn_id)
    }

    pub async fn run_routine(&mut self) -> Result<RunId, Error> {
        let run = self.app.client.call(RunRoutine { routine: self.routine }).await?.id;
        self.promises.runs.insert(run);
        Ok(run)
    }

    pub async fn finish_a_run(&mut self) {
        let id = self.run_routine().await.unwrap();
        self.until(|event| {
            matches!(event, Event::RunEnded { run, .. } if run.id == id).then_some(())
        })
        .await;
    }

    /// Allows what the event asks for, if it opens a request.
    pub async fn attend(&mut self, event: &Event) -> Result<(), Error> {
        if let Event::Item { item: Item { id, body: Body::Request(ask), .. }, .. } = event
            && let (AskState::Open, Subject::Command { command, .. }) = (&ask.state, &ask.subject)
            && self.promises.allowed.insert(mark_in(command).unwrap().to_owned())
        {
            self.app.client.call(AnswerRequest { request: *id, answer: Answer::Once }).await?;
            self.promises.answers.insert(*id);
        }
        Ok(())
    }

    /// Allows every request until `pick` takes an event.
    pub async fn until<T>(&mut self, mut pick: impl FnMut(&Event) -> Option<T>) -> T {
        loop {
            let event = self.app.event(Some).await;
            self.attend(&event).await.unwrap();
            if let Some(picked) = pick(&event) {
                return picked;
            }
        }
    }

    pub async fn outcome(&mut self, turn: TurnId) -> Outcome {
        self.until(|event| match event {
            Event::Settled { settlement } if settlement.turn_id == turn => Some(settlement.outcome),
            _ => None,
        })
        .await
    }

    /// A whole turn, which must succeed.
    pub async fn work(&mut self, bot: usize, job: Job) {
        let turn = self.give(bot, job).await.unwrap();
        if self.outcome(turn).await != Outcome::Success {
            let last = History { bot: self.bots[bot].id, before: None, after: None, limit: 5 };
            panic!("{job:?} failed: {:#?}", self.app.call(last).await.items);
        }
    }

    /// Checks what an engine has left, once it has been ended.
    pub async fn examine(&mut self) -> Newest {
        self.app.wait_for_exit().await;
        processes::until_none(&self.app.install).await;
        assert_eq!(self.app.model.rejections(), [""; 0]);
        let data = self.app.install.data.clone();
        let ledgers = self.ledgers.iter().flat_map(fs::read_to_string).collect::<String>();
        self.record.ran = ledgers.lines().map(str::to_owned).collect();
        tokio::task::spawn_blocking(move || database::examine(&data)).await.unwrap()
    }

    /// Checks what the engine that now runs has made of that.
    pub async fn audit(&mut self, newest: Newest) {
        self.record.read(&mut self.app, &self.bots, self.routine, newest).await;
        self.record.check(&self.promises);
    }

    /// Each bot must still work, and then the whole of every chat is checked afresh.
    pub async fn finish(&mut self) {
        for bot in 0..self.bots.len() {
            self.work(bot, Job::Files).await;
        }
        self.app.kill().await;
        self.record = Record::default();
        let newest = self.examine().await;
        self.app.revive().await;
        self.audit(newest).await;
        self.app.kill().await;
        processes::until_none(&self.app.install).await;
    }
}

fn draft(schedule: serde_json::Value) -> RoutineDraft {
    let (name, prompt) = ("Rounds".into(), Job::Command.words());
    RoutineDraft { name, prompt, schedule: Some(schedule), ..RoutineDraft::default() }
}
