//! Stores a reply's calls and runs them.

use anybot_permissions::{Action, AppAction};
use anybot_protocol::{Body, CallDetail, CallState, Item, ItemId, OWN_COMPUTER, ToolCall};
use anybot_providers::Call;
use anybot_store::{NewItem, Picture, Tables};
use anybot_tools::{Computers, Output, Prepared};
use futures_util::future::join_all;

use super::Turn;
use super::gate::Passage;
use super::line::Line;
use crate::services::now_ms;
use crate::{Result, pictures};

const MOST_AT_ONCE: usize = 8;

/// A stored call. It has no work left if it was malformed.
pub(super) struct Planned {
    pub item: Item,
    work: Option<Prepared>,
}

/// Neighbouring calls of one kind run together.
#[derive(PartialEq)]
enum Company {
    Readers,
    Delegates,
}

impl Planned {
    fn company(&self) -> Option<Company> {
        match self.work.as_ref().map(Prepared::effect) {
            Some(effect) if effect.action == Action::App(AppAction::Delegate) => {
                Some(Company::Delegates)
            }
            effect => effect.is_none_or(|effect| effect.only_reads()).then_some(Company::Readers),
        }
    }
}

impl Turn<'_> {
    /// Stores every call before any runs, so that a crash can close them all.
    pub(super) fn plan_calls(
        &self,
        tables: &Tables<'_>,
        step: i64,
        calls: Vec<Call>,
    ) -> Result<Vec<Planned>> {
        let plan = |(index, call): (usize, Call)| {
            let default = self.bot.default_computer.as_deref().unwrap_or(OWN_COMPUTER);
            let prepared = self
                .catalogue
                .prepare(&call.name, &call.arguments)
                .unwrap_or_else(|| anybot_tools::prepare(&call.name, &call.arguments, default))
                .and_then(|prepared| {
                    match self.lane.helper().is_some() && !prepared.suits_a_helper() {
                        true => Err("A helper has only the file, shell and web tools.".to_owned()),
                        false => Ok(prepared),
                    }
                });
            let title = prepared.as_ref().map(Prepared::title).unwrap_or_default();
            let computer = prepared
                .as_ref()
                .ok()
                .filter(|prepared| prepared.is_on_a_computer())
                .map(|prepared| self.computer_of(prepared));
            let (work, state, text) = match prepared {
                // The first call starts at once, which saves a write in the commonest step.
                Ok(work) => (
                    Some(work),
                    if index == 0 { CallState::Running } else { CallState::Queued },
                    String::new(),
                ),
                Err(mistake) => (None, CallState::Failed, mistake),
            };
            let Call { id, name: tool, arguments } = call;
            let body = Body::ToolCall(ToolCall {
                tool,
                arguments,
                title,
                computer,
                state,
                duration_ms: None,
                detail: None,
                ruling: None,
                no_undo: false,
                recording: None,
            });
            let new = NewItem {
                turn_id: Some(self.id),
                at_ms: now_ms(),
                step: Some(step),
                label: Some(id),
                body,
                text,
            };
            Ok(Planned { item: tables.add_item(self.lane, new)?, work })
        };
        calls.into_iter().enumerate().map(plan).collect()
    }

    /// A terminal belongs to the computer that its command ran on, whatever the call names.
    pub(super) fn computer_of(&self, prepared: &Prepared) -> String {
        let caller = prepared.terminal().and_then(|id| self.worker.workstation.caller(id));
        caller.map_or_else(|| prepared.effect().computer, |caller| caller.computer)
    }

    /// The finished calls come back in call order.
    pub(super) async fn run_calls(&self, calls: Vec<Planned>) -> Result<Vec<Item>> {
        let mut finished = Vec::new();
        let mut calls = calls.into_iter().peekable();
        while let Some(first) = calls.next() {
            let company = first.company();
            let joins = |next: &Planned| company.is_some() && next.company() == company;
            let mut batch = vec![first];
            batch.extend(std::iter::from_fn(|| calls.next_if(joins)).take(MOST_AT_ONCE - 1));
            for result in join_all(batch.into_iter().map(|call| self.run_call(call))).await {
                finished.push(result?);
            }
        }
        Ok(finished)
    }

    async fn run_call(&self, Planned { item, work }: Planned) -> Result<Item> {
        let (Some(prepared), Body::ToolCall(call)) = (work, item.body.clone()) else {
            return Ok(item);
        };
        let line = Line::new(self, item, call);
        let waiting = || line.change(|call| call.state = CallState::Queued);
        let mut summary = prepared.summary();
        if let Some(title) = self.named_step(&prepared).await {
            summary = format!("{} {title}", prepared.name());
            line.change(|call| call.title = title)?;
        }
        let mut output = match self.pass_gate(&prepared, &summary, waiting).await? {
            Passage::Permitted(permit) => self.run_permitted(prepared, permit, &line).await?,
            Passage::Barred { text, ruling } => {
                line.call.lock().ruling = ruling;
                Output { text, failed: true, ..Output::default() }
            }
        };
        // A command may have given up on a connection that the person is still asked about.
        self.worker.requests_closed().await;
        self.worker.take_notes().iter().for_each(|note| output.add_note(note));

        let picture = self.fit_picture(&mut output, line.item.id).await?;
        {
            let mut call = line.call.lock();
            call.state = if output.failed { CallState::Failed } else { CallState::Done };
            (call.detail, call.recording) = (output.detail, None);
        }
        let item = line.save(output.text, picture)?;
        match output.fatal {
            Some(problem) => {
                self.worker.services.sandbox.forget();
                Err(problem)
            }
            None => Ok(item),
        }
    }

    /// A picture that cannot be read fails its call, since a provider would refuse every request with it.
    async fn fit_picture(&self, output: &mut Output, call: ItemId) -> Result<Option<Picture>> {
        let Some(bytes) = output.picture.take() else { return Ok(None) };
        match output.detail {
            Some(CallDetail::Screenshot { kept: true }) => return Ok(Some(pictures::jpeg(bytes))),
            Some(CallDetail::Screenshot { kept: false }) => {
                self.worker.unkept.hold(call, bytes);
                return Ok(None);
            }
            _ => {}
        }
        let picture = self.worker.services.blocking(move |_| Ok(pictures::fit(&bytes))).await?;
        output.detail = picture
            .as_ref()
            .map(|picture| CallDetail::Picture { media_type: picture.media_type.clone() });
        if picture.is_none() {
            (output.failed, output.text) = (
                true,
                "This picture is damaged or too large to unpack, so you cannot see it.".into(),
            );
        }
        Ok(picture)
    }
}
