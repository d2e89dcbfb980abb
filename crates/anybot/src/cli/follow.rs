//! Starts or steers a turn and follows it to its end.

use std::path::PathBuf;
use std::process::ExitCode;

use anybot_client::Error::Refused;
use anybot_protocol::request::{
    History, ListTurns, MarkRead, Resume, SendMessage, Stop, Subscribe,
};
use anybot_protocol::{AskState, Body, BotId, Event, ItemId, Offer, Outcome, Settlement, TurnId};
use serde_json::json;
use tokio::signal::unix::{Signal, SignalKind, signal};

use super::asking::Asker;
use super::awaited::awaited_name;
use super::printer::Printer;
use super::{Result, Session, card, output};
use crate::failure::Failure;

pub const CANCELLED: u8 = 130;

pub struct Followed<'a> {
    pub bot: BotId,
    pub name: &'a str,
    pub turn: TurnId,
    /// The last item that is not part of the answer.
    pub after: ItemId,
    /// It began before this command listened, so it may have got anywhere.
    pub is_under_way: bool,
}

/// From now on, Ctrl-C no longer ends the command.
pub fn interrupts() -> Result<Signal> {
    Ok(signal(SignalKind::interrupt())?)
}

pub enum Opening {
    Message(String, Vec<PathBuf>),
    Offer(Offer),
}

impl Session<'_> {
    pub(super) async fn follow(mut self, name: String, opening: Opening) -> Result<ExitCode> {
        let found = self.bot(name.clone()).await?;
        let bot = found.id;
        // Until here Ctrl-C just ends the command, as nothing has been sent.
        let attachments = match &opening {
            Opening::Message(_, files) => self.attach(bot, files).await?,
            Opening::Offer(_) => Vec::new(),
        };
        let interrupts = interrupts()?;
        self.client.call(Subscribe { bot: Some(bot) }).await?;
        let (turn, after) = self.open_turn(bot, opening, attachments).await?;
        let is_under_way = found.status.turn.is_some();
        let followed = Followed { bot, name: &found.settings.name, turn, after, is_under_way };
        let Some(settlement) = self.follow_turn(followed, interrupts).await? else {
            return Ok(ExitCode::from(CANCELLED));
        };
        if self.output.json {
            output::json_line(&settlement)?;
        }
        Ok(match settlement.outcome {
            Outcome::Success => ExitCode::SUCCESS,
            Outcome::Cancelled => ExitCode::from(CANCELLED),
            Outcome::Error => ExitCode::FAILURE,
        })
    }

    /// Prints a turn and asks its requests. `None` if the person would not wait for it to stop.
    pub(super) async fn follow_turn(
        &mut self,
        followed: Followed<'_>,
        interrupts: Signal,
    ) -> Result<Option<Settlement>> {
        let Followed { bot, name, turn, after, .. } = followed;
        let mut printer = Printer::new(self.output, name, turn, after);
        let settlement = self.until_settled(followed, &mut printer, interrupts).await;
        printer.end_line()?;
        match settlement {
            Err(Failure::Message("cli-engine-lost", _)) => {
                return Err(Failure::Message("cli-engine-lost-in-turn", json!({ "name": name })));
            }
            // The engine may be quitting or its disk full, and the turn's outcome matters more.
            Ok(Some(_)) => _ = self.client.call(MarkRead { bot }).await,
            _ => {}
        }
        settlement
    }

    async fn until_settled(
        &mut self,
        Followed { bot, name, turn, is_under_way, .. }: Followed<'_>,
        printer: &mut Printer<'_>,
        mut interrupts: Signal,
    ) -> Result<Option<Settlement>> {
        let words = &self.output.words;
        let mut asker = Asker::new(self.output);
        // Other bots' events are wanted only once the turn may wait for one of them.
        let (mut needs_all, mut hears_all) = (is_under_way, false);
        let mut requests_changed = true;
        let mut closed_elsewhere: Vec<String> = Vec::new();
        // Nothing is printed during a prompt, so that a model cannot put a card of its own there.
        let mut is_behind = false;
        loop {
            if needs_all && !hears_all {
                // What the old subscription had yet to send is lost.
                self.client.call(Subscribe { bot: None }).await?;
                (hears_all, is_behind, requests_changed) = (true, true, true);
            }
            if std::mem::take(&mut requests_changed) {
                asker.load(self.requests_holding_up(bot, name).await?);
                // What led up to a request comes before its card.
                is_behind |= asker.has_due();
            }
            if !asker.is_prompting() {
                closed_elsewhere.drain(..).for_each(|line| printer.remark(&line));
                if std::mem::take(&mut is_behind)
                    && let Some(settlement) = self.catch_up(bot, printer).await?
                {
                    return Ok(Some(settlement));
                }
            }
            while let Some((name, open)) = asker.take_due() {
                printer.make_room();
                asker.show(&name, open);
            }
            is_behind |= asker.is_prompting();
            let event = tokio::select! {
                event = self.client.event() => event?,
                answer = asker.answer() => {
                    let Some(answer) = answer else { continue };
                    match self.client.call(answer).await {
                        Err(Refused(problem)) => printer.remark(&words.problem(&problem)),
                        sent => sent?,
                    }
                    continue;
                }
                _ = interrupts.recv() => {
                    tokio::select! {
                        stopped = self.client.call(Stop { bot }) => stopped?,
                        _ = interrupts.recv() => return Ok(None),
                    }
                    continue;
                }
            };
            if let Event::Item { item, .. } = &event {
                let awaits = item.turn_id == Some(turn) && awaited_name(item).is_some();
                needs_all |= awaits;
                requests_changed = awaits || matches!(item.body, Body::Request(_));
            }
            match event {
                Event::Resync => (needs_all, requests_changed, is_behind) = (true, true, true),
                Event::Item { bot: other, item } if other != bot && asker.has_shown(item.id) => {
                    if let Body::Request(ask) = &item.body
                        && ask.state != AskState::Open
                    {
                        let state = card::outcome(ask, words);
                        closed_elsewhere.push(card::number(item.id, words) + &state);
                    }
                }
                _ if event.bot() != Some(bot) => {}
                Event::Settled { settlement } if settlement.turn_id == turn => {
                    asker.load(Vec::new());
                    if is_behind {
                        self.catch_up(bot, printer).await?;
                    }
                    return Ok(Some(settlement));
                }
                Event::Trouble { problem, .. } => printer.remark(&words.problem(&problem)),
                _ if is_behind => {}
                Event::Item { item, .. } => printer.item(item)?,
                Event::Text { item, offset, text, .. } => {
                    printer.text(item, offset as usize, &text)?
                }
                Event::Status { status, .. } if status.stalled => {
                    printer.remark(&words.get("stalled"))
                }
                _ => {}
            }
        }
    }

    /// Also returns the last item that is not part of the answer.
    async fn open_turn(
        &mut self,
        bot: BotId,
        opening: Opening,
        attachments: Vec<String>,
    ) -> Result<(TurnId, ItemId)> {
        match opening {
            Opening::Message(text, _) => {
                let sent = self.client.call(SendMessage { bot, text, attachments }).await?;
                Ok((sent.turn_id, sent.item))
            }
            Opening::Offer(offer) => {
                let newest = self
                    .client
                    .call(History { bot, before: None, after: None, limit: 1 })
                    .await?
                    .items
                    .pop();
                Ok((
                    self.client.call(Resume { bot, offer }).await?,
                    newest.map_or(ItemId(0), |item| item.id),
                ))
            }
        }
    }

    /// Asks for the settlement first: if there is one, the items read afterwards are final.
    async fn catch_up(
        &mut self,
        bot: BotId,
        printer: &mut Printer<'_>,
    ) -> Result<Option<Settlement>> {
        let settled =
            self.client.call(ListTurns { bot, after: Some(TurnId(printer.turn.0 - 1)) }).await?;
        self.each_item_after(bot, printer.after, |item| printer.item(item)).await?;
        Ok(settled.into_iter().find(|settlement| settlement.turn_id == printer.turn))
    }
}
