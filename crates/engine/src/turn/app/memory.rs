//! `remember` and `forget`, and the notes that a request carries.

use anybot_protocol::{BotId, Note, NoteId, NoteSource, Notice, Origin, Problem};
use anybot_store::{Author, Bounds, NewNote, Tables};
use anybot_tools::Output;
use anybot_tools::app::{Forget, Remember};

use super::{Attempt, Setback};
use crate::Result;
use crate::memory::{self, Briefing};
use crate::services::now_ms;
use crate::turn::Turn;
use crate::worker::notice;

impl Turn<'_> {
    /// A private note marks the context that is shown it. A helper is shown none.
    pub(in crate::turn) fn briefing(
        &self,
        bounds: &Bounds,
        context_tokens: u32,
    ) -> Result<Briefing> {
        if self.lane.helper().is_some() {
            return Ok(Briefing::default());
        }
        let services = &self.worker.services;
        let mut snapshot =
            services.store.read(|tables| tables.snapshot(self.lane, bounds.first_step))?;
        if snapshot.notes.is_empty() && snapshot.complete_through.is_none() {
            return Ok(Briefing::default());
        }
        if self.other_holders().next().is_some() {
            snapshot.notes.retain(|note| !note.private);
        }
        let briefing = Briefing::of(snapshot, context_tokens, &services.time_zone()?);
        if briefing.private && !bounds.private {
            self.worker.mark_private(self.running)?;
        }
        Ok(briefing)
    }

    /// The other bots that the turn works for. They may have no right to the person's computers.
    pub(super) fn other_holders(&self) -> impl Iterator<Item = BotId> {
        self.running.mandate.holders.iter().copied().filter(|holder| *holder != self.worker.id)
    }

    pub(super) async fn remember(&self, Remember { note }: Remember) -> Attempt {
        let (bot, lane, services) = (self.worker.id, self.lane, &self.worker.services);
        let text = memory::tidy(&note)?;
        if let Some(twin) = services.store.read(|tables| memory::twin(tables, bot, &text))? {
            return Ok(Output::success(format!("Note {} says that already.", twin.id)));
        }
        let mut intake = services.blocking(move |services| services.store.intake(lane)).await?;
        let saved = self.write_note(
            |note| Notice::Remembered { note },
            |tables| {
                let Bounds { private, first_step, .. } = tables.bounds(lane)?;
                for holder in self.other_holders() {
                    let name =
                        tables.bot(holder).map_or(format!("#{holder}"), |it| it.settings.name);
                    intake.insert(NoteSource::Bot { name });
                }
                // Or copying a note would rid it of its sources.
                if tables.snapshot(lane, first_step)?.notes.iter().any(|it| !it.sources.is_empty())
                {
                    intake.insert(NoteSource::Recalled);
                }
                let (author, sources) = (self.note_author(), memory::sources(intake));
                memory::save(
                    tables,
                    bot,
                    None,
                    NewNote { text, at_ms: now_ms(), author, sources, private },
                )
            },
        );
        match saved {
            Err(Problem::MemoryFull { .. } | Problem::TooMany { .. }) => Err(Setback::Advice(
                "Nothing was saved, because your memory is full. Forget a note that matters less, \
                 or save a shorter one."
                    .into(),
            )),
            saved => Ok(Output::success(format!("Saved as note {}.", saved?.id))),
        }
    }

    pub(super) fn forget(&self, Forget { id }: Forget) -> Attempt {
        let (bot, id) = (self.worker.id, NoteId(id));
        let (note, author) = self.worker.services.store.read(|tables| tables.note(bot, id))?;
        if self.note_author() == Author::Unattended && author != Author::Unattended {
            return Err(Setback::Advice(format!(
                "Note {id} comes from the person, so it can be removed only in a turn that they start."
            )));
        }
        self.write_note(
            |note| Notice::Forgot { note },
            |tables| tables.remove_note(bot, id).map(|()| note),
        )?;
        Ok(Output::success(format!("Note {id} is removed. Disregard it where it is still listed.")))
    }

    fn note_author(&self) -> Author {
        match self.running.mandate.origin {
            Origin::Person => Author::Attended,
            _ => Author::Unattended,
        }
    }

    /// The change and its line in the chat are stored together.
    fn write_note(
        &self,
        line: fn(Note) -> Notice,
        change: impl FnOnce(&Tables<'_>) -> Result<Note>,
    ) -> Result<Note> {
        let (bot, services) = (self.worker.id, &self.worker.services);
        let (note, item) = services.store.write(|tables| {
            tables.hold_snapshot(self.lane)?;
            let note = change(tables)?;
            tables.refresh_snapshots(bot, Some(self.lane))?;
            let item = tables.add_item(self.lane, notice(Some(self.id), line(note.clone())))?;
            Ok((note, item))
        })?;
        self.worker.show(&[item]);
        services.announce_notes(bot).map(|()| note)
    }
}
