//! Runs one call that the gate has let through, with undo watching.

use std::time::Instant;

use anybot_permissions::{Action, Permit, Reach};
use anybot_protocol::{CallDetail, CallState, HOST, OWN_COMPUTER, Progress};
use anybot_tools::{Context, Output, Prepared, Ran};

use super::line::Line;
use super::{Turn, refusal};
use crate::Result;

impl Turn<'_> {
    pub(super) async fn run_permitted(
        &self,
        prepared: Prepared,
        permit: Permit,
        line: &Line<'_>,
    ) -> Result<Output> {
        let computer = self.computer_of(&prepared);
        let is_watched = undo_watches(&prepared, &permit, &computer);
        let is_write = matches!(permit.effect().action, Action::Write { .. });
        let _writing = if is_write { Some(self.running.writing.lock().await) } else { None };
        let undoable = match self.ready_undo(is_watched, &permit, line).await {
            Ok(undoable) => undoable,
            Err(problem) => return Ok(refusal::unrecorded(&problem)),
        };
        line.change(|call| {
            (call.state, call.recording) = (CallState::Running, None);
            (call.ruling, call.no_undo) = (permit.ruling().cloned(), !undoable);
        })?;
        if computer != OWN_COMPUTER && !is_write {
            self.worker.mark_private(self.running)?;
        }
        if computer == HOST
            && matches!(permit.reach(), Reach::Run { writes, .. } if !writes.is_empty())
        {
            self.running.host_commands.lock().push(line.item.id);
        }

        let (started, title, terminal) = (Instant::now(), prepared.title(), prepared.terminal());
        let output = self.carry_out(prepared, permit, line).await?;
        if output.awaits_end {
            self.listen_for(line.item.id, title)?;
        }
        if let (Some(id), Some(CallDetail::Command { exit_status: Some(_) })) =
            (terminal, &output.detail)
        {
            self.worker.awaited.lock().remove(&id);
        }
        line.call.lock().duration_ms = Some(started.elapsed().as_millis() as u64);
        if is_watched {
            self.worker.after_call(self.id, &computer).await;
        }
        Ok(output)
    }

    /// Records what the call may change, and says whether all of that can be undone.
    async fn ready_undo(&self, is_watched: bool, permit: &Permit, line: &Line<'_>) -> Result<bool> {
        if !is_watched {
            return Ok(!matches!(permit.reach(), Reach::Write(_) | Reach::Run { .. }));
        }
        // If the disk is full, storing the result will say so.
        let progress = |so_far: Progress| _ = line.change(|call| call.recording = Some(so_far));
        self.worker.before_call(self.id, permit, &progress).await
    }

    async fn carry_out(
        &self,
        prepared: Prepared,
        permit: Permit,
        line: &Line<'_>,
    ) -> Result<Output> {
        let call = line.item.id;
        let live = |text: &str| _ = line.save(text.to_owned(), None);
        let context =
            Context { room: Some(self), computers: self.worker, turn: self.id, call, live: &live };
        Ok(match prepared.run(permit, context).await {
            Ran::Done(output) => output,
            Ran::InApp(work) => self.run_in_app(work, call).await?,
            Ran::Server(work) => Box::pin(self.run_on_server(work)).await?,
            Ran::Web(work) => Box::pin(self.run_on_web(work)).await?,
            Ran::Browser(work, permit) => Box::pin(self.run_in_browser(work, permit)).await?,
            Ran::Screen(work, permit) => Box::pin(self.run_on_screen(work, permit)).await?,
        })
    }
}

/// Undo sees the files of this machine, and nothing that is done on the person's screen.
fn undo_watches(prepared: &Prepared, permit: &Permit, computer: &str) -> bool {
    match permit.effect().action {
        Action::ControlScreen { .. } => computer == OWN_COMPUTER,
        Action::SeeScreen | Action::ReadBrowser => false,
        _ => prepared.is_on_a_computer() && (computer == OWN_COMPUTER || computer == HOST),
    }
}
