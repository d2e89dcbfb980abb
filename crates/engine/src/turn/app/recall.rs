//! `search_history`

use anybot_protocol::{ItemId, Origin};
use anybot_store::{Recall, Recalled, Spoken};
use anybot_tools::app::SearchHistory;
use anybot_tools::{Output, outside_from};
use jiff::tz::TimeZone;
use serde_json::json;

use super::{Attempt, Setback};
use crate::turn::Turn;
use crate::{context, memory, validate};

const MOST_BYTES: usize = 9_000;
const BYTES_FOR_A_MATCH: usize = 1_100;
const BYTES_FOR_A_LISTED_MESSAGE: usize = 450;
/// A token is three bytes or more. The rest is for the dates and the fence.
const BYTES_IN_A_TOKEN: usize = 2;

impl Turn<'_> {
    pub(super) async fn search_history(&self, call: SearchHistory) -> Attempt {
        let (services, query) = (&self.worker.services, call.query.unwrap_or_default());
        validate::query(&query)?;
        let zone = services.time_zone()?;
        let during_ms = memory::during(call.from.as_deref(), call.to.as_deref(), &zone);
        let context_tokens = services.choose(&self.wanted).await?.context_tokens;
        let room =
            (context::result_limit(context_tokens, 1) as usize * BYTES_IN_A_TOKEN).min(MOST_BYTES);
        let each = if query.is_empty() { BYTES_FOR_A_LISTED_MESSAGE } else { BYTES_FOR_A_MATCH };
        let recall = Recall {
            bot: self.worker.id,
            query,
            during_ms: during_ms.map_err(Setback::Advice)?,
            // Some models fill every argument that they do not need with 0.
            before: call.before.filter(|id| *id > 0).map(ItemId),
            turn: self.id,
            first_step: services.store.read(|tables| tables.bounds(self.lane))?.first_step,
            without_private: self.other_holders().next().is_some(),
            room,
            most: (room / each).max(1),
        };
        let found = services.blocking(move |services| services.store.recall(&recall)).await?;
        if found.passages.iter().flatten().any(|spoken| spoken.private) {
            self.worker.mark_private(self.running)?;
        }
        Ok(Output::success(worded(&found, &zone)))
    }
}

fn worded(Recalled { passages, is_partial, next }: &Recalled, zone: &TimeZone) -> String {
    if passages.is_empty() {
        return "No earlier message matches. Try other words, or only dates.".to_owned();
    }
    let passage = |messages: &Vec<Spoken>| {
        Vec::from_iter(messages.iter().map(|spoken| line(spoken, zone))).join("\n")
    };
    let found = Vec::from_iter(passages.iter().map(passage)).join("\n\n");
    let what = if *is_partial { "No message has all of that. The closest" } else { "Matches" };
    let older = next.map(|id| format!("\nThere are older matches: call again with `before` {id}."));
    format!(
        "{what}, newest first, in the person's time:\n{}{}",
        outside_from("earlier messages", &found),
        older.unwrap_or_default()
    )
}

/// The text is quoted, so that a reply cannot pass for the person's words.
fn line(spoken: &Spoken, zone: &TimeZone) -> String {
    let speaker = match spoken.origin {
        _ if spoken.from_person => "Person",
        Some(Origin::Routine { .. }) => "You, in a routine's run",
        Some(Origin::Bot { .. }) => "You, to another bot",
        _ => "You",
    };
    let time = memory::local(spoken.at_ms, zone).strftime("%a %Y-%m-%d %H:%M");
    format!("[{time}] {speaker}: {}", json!(spoken.text))
}
