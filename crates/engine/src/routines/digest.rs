//! What a bot's chat keeps of a run, so that the person can ask about it there.

use std::collections::HashMap;

use anybot_protocol::{BotId, Item, Notice, Run, RunOutcome};
use anybot_store::{NewItem, Tables};
use jiff::tz::TimeZone;

use super::wording;
use crate::Result;
use crate::worker::notice;

/// Of the digests that the model has yet to be sent, only the newest stay.
const MOST_OF_A_ROUTINE: usize = 3;
const MOST_IN_ALL: usize = 12;

/// Only while no turn works in the chat's own context. `words` is the run's final reply.
pub(super) fn add(
    tables: &Tables<'_>,
    bot: BotId,
    name: &str,
    run: &Run,
    words: &str,
    zone: &TimeZone,
) -> Result<Item> {
    let (outcome, quiet) = (run.outcome.unwrap_or(RunOutcome::Error), run.quiet);
    let what = Notice::RunEnded { routine: run.routine, name: name.to_owned(), outcome, quiet };
    let bare = notice(run.turn_id, what);
    if quiet {
        return tables.add_item(bot, bare);
    }
    let said = run.turn_id.map(|turn| tables.messages_in_turn(bot, turn)).transpose()?;
    let text = wording::digest(name, run, &said.unwrap_or_default(), words, zone);
    let item =
        tables.add_item(bot, NewItem { step: Some(tables.next_step(bot)?), text, ..bare })?;

    let (mut kept, mut seen) = (0, HashMap::new());
    for (digest, routine) in tables.unsent_digests(bot)? {
        let seen = seen.entry(routine).and_modify(|seen| *seen += 1).or_insert(1);
        match *seen <= MOST_OF_A_ROUTINE && kept < MOST_IN_ALL {
            true => kept += 1,
            false => tables.drop_digest(digest)?,
        }
    }
    Ok(item)
}
