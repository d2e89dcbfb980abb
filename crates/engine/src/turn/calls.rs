//! Takes a reply's calls through the gate and runs them.

use std::time::Instant;

use anybot_permissions::{Decision, Permit, Refusal, decide};
use anybot_protocol::{Body, CallDetail, CallState, Item, ToolCall};
use anybot_providers::Call;
use anybot_store::{NewItem, Picture, Tables};
use anybot_tools::{Context, Output, Prepared};
use futures_util::future::join_all;

use super::Turn;
use crate::services::now_ms;
use crate::{Result, pictures};

const MOST_AT_ONCE: usize = 8;

/// A stored call. It has no work left if it was malformed or refused.
pub(super) struct Planned {
    pub item: Item,
    work: Option<(Prepared, Permit)>,
}

impl Planned {
    fn only_reads(&self) -> bool {
        self.work.as_ref().is_none_or(|(_, permit)| permit.effect().only_reads())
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
            let prepared = anybot_tools::prepare(&call.name, &call.arguments);
            let title = prepared.as_ref().map(Prepared::title).unwrap_or_default();
            let computer = prepared.as_ref().ok().map(|prepared| prepared.effect().computer);
            let (work, state, text) = match prepared.and_then(|prepared| self.pass_gate(prepared)) {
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
            });
            let new = NewItem {
                turn_id: Some(self.id),
                at_ms: now_ms(),
                step: Some(step),
                label: Some(id),
                body,
                text,
            };
            Ok(Planned { item: tables.add_item(self.worker.id, new)?, work })
        };
        calls.into_iter().enumerate().map(plan).collect()
    }

    fn pass_gate(&self, prepared: Prepared) -> std::result::Result<(Prepared, Permit), String> {
        match decide(prepared.effect(), &self.rights) {
            Decision::Allow(permit) => Ok((prepared, permit)),
            Decision::Refuse(Refusal::NoSuchComputer { asked, available }) => Err(format!(
                "You have no computer named {asked:?}. Leave `computer` out, or use one of: {}.",
                available.join(", ")
            )),
        }
    }

    /// Neighbours that only read run together. The finished calls come back in call order.
    pub(super) async fn run_calls(&self, calls: Vec<Planned>) -> Result<Vec<Item>> {
        let mut finished = Vec::new();
        let mut calls = calls.into_iter().peekable();
        while let Some(first) = calls.next() {
            let company = if first.only_reads() { MOST_AT_ONCE - 1 } else { 0 };
            let mut batch = vec![first];
            batch.extend(std::iter::from_fn(|| calls.next_if(Planned::only_reads)).take(company));
            for result in join_all(batch.into_iter().map(|call| self.run_call(call))).await {
                finished.push(result?);
            }
        }
        Ok(finished)
    }

    async fn run_call(&self, Planned { mut item, work }: Planned) -> Result<Item> {
        let (Some((prepared, permit)), Body::ToolCall(mut call)) = (work, item.body.clone()) else {
            return Ok(item);
        };
        if std::mem::replace(&mut call.state, CallState::Running) == CallState::Queued {
            item.body = Body::ToolCall(call.clone());
            self.save_call(item.clone(), None)?;
        }
        let live = |text: &str| {
            // If the disk is full, storing the result will say so.
            let _ = self.save_call(Item { text: text.to_owned(), ..item.clone() }, None);
        };
        let started = Instant::now();
        let context = Context {
            workstation: &self.worker.workstation,
            turn: self.id,
            call: item.id,
            live: &live,
        };
        let mut output = prepared.run(permit, context).await;

        let picture = self.fit_picture(&mut output).await?;
        call.state = if output.failed { CallState::Failed } else { CallState::Done };
        call.duration_ms = Some(started.elapsed().as_millis() as u64);
        call.detail = output.detail;
        let item = Item { text: output.text, body: Body::ToolCall(call), ..item };
        self.save_call(item.clone(), picture)?;
        output.fatal.map_or(Ok(item), Err)
    }

    /// A picture that cannot be read fails its call, since a provider would refuse every request with it.
    async fn fit_picture(&self, output: &mut Output) -> Result<Option<Picture>> {
        let Some(bytes) = output.picture.take() else { return Ok(None) };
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

    fn save_call(&self, item: Item, picture: Option<Picture>) -> Result<()> {
        let save = |tables: &Tables<'_>| {
            tables.update_item(&item)?;
            tables.add_pictures(item.id, picture.as_slice())?;
            Ok(vec![item])
        };
        self.worker.record(save).map(drop)
    }
}
