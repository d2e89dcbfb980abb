//! Requests that wait for the person. One is closed exactly once: by an answer, or by withdrawal.

use std::collections::BTreeMap;
use std::time::Duration;

use anybot_protocol::{
    Answer, Ask, AskState, Body, BotId, Caution, Coverage, Event, Item, ItemId, OpenAsk, Problem,
    Settings, Subject, TurnId,
};
use anybot_store::{NewItem, Tables};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::change_settings;
use crate::services::{Services, now_ms};
use crate::worker::Worker;
use crate::{Engine, Result, validate};

/// After this a run ends, so that the bot's later routines can go on.
pub(crate) const PATIENCE_IN_A_RUN: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub(crate) struct Requests {
    open: Mutex<BTreeMap<ItemId, Pending>>,
}

struct Pending {
    shown: OpenAsk,
    item: Item,
    /// The other bots whose rights limit its turn.
    holders: Vec<BotId>,
    asker: oneshot::Sender<Answer>,
}

impl Pending {
    fn item_in(&self, state: AskState) -> Item {
        Item { body: Body::Request(Ask { state, ..self.shown.ask.clone() }), ..self.item.clone() }
    }
}

impl Requests {
    pub fn waits_for(&self, bot: BotId) -> bool {
        self.open.lock().values().any(|pending| pending.shown.bot == bot)
    }

    fn list(&self) -> Vec<OpenAsk> {
        self.open.lock().values().map(|pending| pending.shown.clone()).collect()
    }
}

impl Worker {
    /// `None` if the turn ends first. Dropping the future withdraws the request.
    pub async fn ask(&self, turn: TurnId, summary: String, mut ask: Ask) -> Result<Option<Answer>> {
        let Some(running) = self.running() else { return Ok(None) };
        let holders = running.mandate.holders.clone();
        for holder in &holders {
            let found = self.services.store.read(|tables| tables.bot(*holder));
            ask.cautions.extend(found.map(|bot| Caution::ForBot { name: bot.settings.name }));
        }
        // First, so that nothing that a bot has clicked or typed can land on the card.
        let _no_input = self.services.screen.pause().await;
        let (asker, answer) = oneshot::channel();
        let open = || {
            // Held, so that a client that is quick to answer finds the request open.
            let mut open = self.services.requests.open.lock();
            let new = NewItem {
                turn_id: Some(turn),
                at_ms: now_ms(),
                step: None,
                label: None,
                body: Body::Request(ask.clone()),
                text: summary.clone(),
            };
            let item = self.record(|tables| Ok(vec![tables.add_item(self.id, new)?]))?.remove(0);
            let id = item.id;
            open.insert(
                id,
                Pending { shown: OpenAsk { id, bot: self.id, summary, ask }, item, holders, asker },
            );
            Ok::<_, Problem>(id)
        };
        let Some(id) = self.while_running(turn, open).transpose()? else { return Ok(None) };
        let _if_dropped = Withdrawal(self, id);
        self.announce_requests();
        let Some(unanswered) = &running.mandate.unanswered else { return Ok(answer.await.ok()) };
        let answer = tokio::time::timeout(PATIENCE_IN_A_RUN, answer).await;
        Ok(answer.inspect_err(|_| unanswered.cancel()).ok().and_then(|answer| answer.ok()))
    }

    /// Closes a turn's requests unanswered.
    pub fn withdraw_of(&self, turn: TurnId) {
        self.withdraw(|item| item.turn_id == Some(turn));
    }

    fn withdraw(&self, is_chosen: impl Fn(&Item) -> bool) {
        let chosen = |_: &ItemId, pending: &mut Pending| is_chosen(&pending.item);
        let withdrawn: Vec<_> = self.services.requests.open.lock().extract_if(.., chosen).collect();
        for (_, pending) in &withdrawn {
            let item = pending.item_in(AskState::Withdrawn);
            // If this fails, the end of the turn closes the item.
            let _ = self.record(|tables| tables.update_item(&item).map(|()| vec![item]));
        }
        if !withdrawn.is_empty() {
            self.announce_requests();
        }
    }

    fn announce_requests(&self) {
        let Services { announcing, hub, requests, .. } = &*self.services;
        {
            let _announcing = announcing.lock();
            hub.publish(Event::Requests { requests: requests.list() });
        }
        self.announce_status();
    }
}

struct Withdrawal<'a>(&'a Worker, ItemId);

impl Drop for Withdrawal<'_> {
    fn drop(&mut self) {
        self.0.withdraw(|item| item.id == self.1);
    }
}

impl Engine {
    pub fn requests(&self) -> Vec<OpenAsk> {
        self.services.requests.list()
    }

    /// What the answer grants is stored together with it, before the step goes on.
    pub async fn answer_request(&self, id: ItemId, answer: Answer) -> Result<()> {
        let answer = validate::answer(answer)?;
        let changes_rules = matches!(answer, Answer::Always | Answer::DirectMode);
        let closed = || Problem::RequestClosed { id: id.0 };
        let bot = self.services.requests.open.lock().get(&id).ok_or_else(closed)?.shown.bot;
        let worker = self.worker(bot)?;
        {
            let mut open = self.services.requests.open.lock();
            let pending = open.get(&id).ok_or_else(closed)?;
            let item = pending.item_in(AskState::Answered { answer: answer.clone() });
            worker.record(|tables| {
                self.keep(tables, pending, &answer)?;
                tables.update_item(&item).map(|()| vec![item])
            })?;
            open.remove(&id).map(|pending| pending.asker.send(answer));
        }
        worker.announce_requests();
        if changes_rules {
            self.services.announce_settings()?;
            self.announce_bots().await?;
        }
        Ok(())
    }

    fn keep(&self, tables: &Tables<'_>, request: &Pending, answer: &Answer) -> Result<()> {
        let OpenAsk { bot, ask, .. } = &request.shown;
        let turn_on = |edit: fn(Settings) -> Settings| {
            change_settings(tables, self.services.locks(), |shown| Ok(edit(shown.clone())))
                .map(drop)
        };
        match (answer, &ask.subject) {
            (Answer::Once | Answer::Deny { .. }, _) => Ok(()),
            (Answer::DirectMode, _) => turn_on(|it| Settings { direct_mode: true, ..it }),
            (Answer::Always, Subject::ComputerTools) => tables.turn_on_computer_tools(*bot),
            (Answer::Always, Subject::LocalExecution) => {
                turn_on(|it| Settings { local_execution: true, ..it })
            }
            (Answer::Always, _) => {
                let without_undo = ask.cautions.contains(&Caution::NoUndo);
                ask.always.as_ref().ok_or(Problem::CannotRemember)?.iter().try_for_each(
                    |coverage| {
                        let on_one = !matches!(
                            coverage,
                            Coverage::Site { .. }
                                | Coverage::Address { .. }
                                | Coverage::Profile { .. }
                                | Coverage::ServerTool { .. }
                        );
                        let computer = on_one.then_some(ask.computer.as_str());
                        [None]
                            .into_iter()
                            .chain(request.holders.iter().copied().map(Some))
                            .try_for_each(|for_bot| {
                                tables.grant_always(*bot, for_bot, computer, coverage, without_undo)
                            })
                    },
                )
            }
        }
    }
}
