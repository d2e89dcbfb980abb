//! A bot's search of its own past: the messages that match, each with its neighbours.

use std::collections::HashMap;
use std::ops::Range;

use anybot_protocol::{BotId, ItemId, Origin, TurnId};
use rusqlite::ToSql;

use crate::search::{is_unspaced, locate, phrase};
use crate::sql::Json;
use crate::{Result, Store, Tables};

/// When no message holds every word, this many of the newest that hold each one are weighed.
const WEIGHED_FOR_A_WORD: usize = 200;
const MOST_WORDS: usize = 16;

pub struct Recall {
    pub bot: BotId,
    /// With no words, every message matches.
    pub query: String,
    pub during_ms: Option<Range<i64>>,
    pub before: Option<ItemId>,
    /// The asking turn, whose messages from `first_step` on are in front of the model already.
    pub turn: TurnId,
    pub first_step: i64,
    /// Leaves out replies that may hold something from the person's computers.
    pub without_private: bool,
    /// The most bytes of text in the answer, and the most matches.
    pub room: usize,
    pub most: usize,
}

#[derive(Default)]
pub struct Recalled {
    /// Newest first. Each is a match with the messages around it, in the chat's order.
    pub passages: Vec<Vec<Spoken>>,
    /// No message holds every word, so these are the closest.
    pub is_partial: bool,
    /// The `before` that gives the older matches, if there are any.
    pub next: Option<ItemId>,
}

pub struct Spoken {
    pub at_ms: i64,
    pub from_person: bool,
    /// Of its turn.
    pub origin: Option<Origin>,
    pub private: bool,
    /// Cut to fit, with an ellipsis at each cut.
    pub text: String,
}

/// What a bot may be told again. A message that waits has not been given to it yet.
macro_rules! recallable {
    ($select:literal, $rest:literal) => {
        concat!(
            $select,
            " WHERE bot_id = :bot AND NOT is_open AND items.id BETWEEN :first AND :last
              AND body ->> 'kind' IN ('user', 'assistant-text') AND body ->> 'state' IS NOT 'replaced'
              AND NOT (turn_id IS :turn AND step >= :step)
              AND NOT (:guarded AND body ->> 'kind' != 'user' AND EXISTS (
                  SELECT 1 FROM private_spans WHERE private_spans.bot_id = :bot
                  AND after_item < items.id AND coalesce(last_item, items.id) >= items.id)) ",
            $rest
        )
    };
}

const MATCHING: &str = recallable!(
    "SELECT items.id FROM words CROSS JOIN items ON items.id = words.rowid",
    "AND words MATCH :words AND words.rowid BETWEEN :first AND :last
     AND at_ms >= :from AND at_ms < :to ORDER BY words.rowid DESC LIMIT :most"
);
const LATEST: &str = recallable!(
    "SELECT id FROM items INDEXED BY items_spoken",
    "AND NOT is_aside AND at_ms >= :from AND at_ms < :to ORDER BY id DESC LIMIT :most"
);
const PREVIOUS: &str = recallable!(
    "SELECT id FROM items INDEXED BY items_spoken",
    "AND NOT is_aside ORDER BY id DESC LIMIT 1"
);
const FOLLOWING: &str = recallable!(
    "SELECT id FROM items INDEXED BY items_spoken",
    "AND NOT is_aside ORDER BY id LIMIT 1"
);

/// The first and the last id.
type Span = (i64, i64);

impl Store {
    /// The connection is let go between statements, so other bots carry on meanwhile.
    pub fn recall(&self, recall: &Recall) -> Result<Recalled> {
        let Some(span) = self.read(|tables| tables.span(recall))? else {
            return Ok(Recalled::default());
        };
        let mut terms = Vec::from_iter(
            recall.query.split_whitespace().filter(|term| term.contains(char::is_alphanumeric)),
        );
        let mut ids = self.matching(recall, span, &terms, recall.most + 1)?;
        let next = (ids.len() > recall.most).then(|| ids[recall.most - 1]);
        let is_partial = ids.is_empty();
        if is_partial {
            (ids, terms) = self.closest(recall, span, pieces(&terms))?;
        }
        ids.truncate(recall.most);
        ids.sort_by(|one, other| other.cmp(one));

        let room = recall.room / ids.len().max(1);
        let (mut passages, mut shown) = (Vec::new(), ids.clone());
        for id in ids {
            let around = match terms.is_empty() {
                true => [None, None],
                false => self.read(|tables| tables.neighbours(recall, id))?,
            };
            let [previous, following] = around.map(|id| id.filter(|id| !shown.contains(id)));
            shown.extend(previous.into_iter().chain(following));
            let own_room = room - room / 4 * previous.iter().chain(&following).count();
            let mut passage = Vec::new();
            for (id, room) in [(previous, room / 4), (Some(id), own_room), (following, room / 4)] {
                let Some(id) = id else { continue };
                let spoken = self.read(|tables| tables.spoken(recall.bot, id))?;
                passage.extend(spoken.map(|it| Spoken { text: cut(&it.text, &terms, room), ..it }));
            }
            passages.push(passage);
        }
        Ok(Recalled { passages, is_partial, next })
    }

    /// The newest messages that hold every term.
    fn matching(
        &self,
        recall: &Recall,
        span: Span,
        terms: &[&str],
        most: usize,
    ) -> Result<Vec<ItemId>> {
        let Range { start, end } = recall.during_ms.clone().unwrap_or(i64::MIN..i64::MAX);
        let (words, most) =
            (Vec::from_iter(terms.iter().map(|it| phrase(it))).join(" "), most as i64);
        let given: [(_, &dyn ToSql); 4] =
            [(":words", &words), (":from", &start), (":to", &end), (":most", &most)];
        let (sql, given) =
            if terms.is_empty() { (LATEST, &given[1..]) } else { (MATCHING, &given[..]) };
        self.read(|tables| tables.recallable(sql, recall, span, given))
    }

    /// Messages that hold some of the terms, best first, and the terms, rarest first. A rare term
    /// counts for more.
    fn closest<'a>(
        &self,
        recall: &Recall,
        span: Span,
        terms: Vec<&'a str>,
    ) -> Result<(Vec<ItemId>, Vec<&'a str>)> {
        let (mut scores, mut counted) = (HashMap::<ItemId, usize>::new(), Vec::new());
        for term in terms {
            let ids = self.matching(recall, span, &[term], WEIGHED_FOR_A_WORD)?;
            for id in &ids {
                *scores.entry(*id).or_default() += WEIGHED_FOR_A_WORD / ids.len();
            }
            counted.push((ids.len(), term));
        }
        let mut ids = Vec::from_iter(scores.keys().copied());
        ids.sort_by_key(|id| std::cmp::Reverse((scores[id], *id)));
        counted.sort();
        Ok((ids, counted.into_iter().map(|(_, term)| term).collect()))
    }
}

impl Tables<'_> {
    /// Dates become ids, within which the index of words can stay.
    fn span(&self, recall: &Recall) -> Result<Option<Span>> {
        let last = recall.before.map_or(i64::MAX, |id| id.0 - 1);
        let Some(during) = &recall.during_ms else { return Ok(Some((0, last))) };
        let sql = "SELECT min(id), max(id) FROM items INDEXED BY items_by_bot
                   WHERE bot_id = ? AND id <= ? AND at_ms >= ? AND at_ms < ?";
        let span = self.one(sql, (recall.bot.0, last, during.start, during.end), |row| {
            Ok(row.get::<_, Option<i64>>(0)?.zip(row.get::<_, Option<i64>>(1)?))
        });
        Ok(span?.flatten())
    }

    fn recallable(
        &self,
        sql: &str,
        recall: &Recall,
        (first, last): Span,
        more: &[(&str, &dyn ToSql)],
    ) -> Result<Vec<ItemId>> {
        let always: [(_, &dyn ToSql); 6] = [
            (":bot", &recall.bot.0),
            (":first", &first),
            (":last", &last),
            (":turn", &recall.turn.0),
            (":step", &recall.first_step),
            (":guarded", &recall.without_private),
        ];
        self.all(sql, &[&always, more].concat()[..], |row| row.get(0).map(ItemId))
    }

    /// The messages on either side, where they belong to the same context.
    fn neighbours(&self, recall: &Recall, id: ItemId) -> Result<[Option<ItemId>; 2]> {
        let same_lane =
            "SELECT 1 FROM items WHERE id = ?1 AND lane = (SELECT lane FROM items WHERE id = ?2)";
        let neighbour = |sql, span| match self.recallable(sql, recall, span, &[])?.pop() {
            Some(other) => self.one(same_lane, (other.0, id.0), |_| Ok(other)),
            None => Ok(None),
        };
        Ok([neighbour(PREVIOUS, (0, id.0 - 1))?, neighbour(FOLLOWING, (id.0 + 1, i64::MAX))?])
    }

    fn spoken(&self, bot: BotId, id: ItemId) -> Result<Option<Spoken>> {
        let was_private = self.was_private(bot, id)?;
        let sql = "SELECT at_ms, body ->> 'kind' = 'user', (SELECT origin FROM turns WHERE id = turn_id),
                          text || coalesce((SELECT group_concat(' [' || (value ->> 'path') || ']', '')
                                            FROM json_each(body, '$.attachments')), '')
                   FROM items WHERE id = ?";
        self.one(sql, [id.0], |row| {
            let from_person: bool = row.get(1)?;
            Ok(Spoken {
                at_ms: row.get(0)?,
                from_person,
                origin: row.get::<_, Option<Json<Origin>>>(2)?.map(|origin| origin.0),
                private: was_private && !from_person,
                text: row.get(3)?,
            })
        })
    }
}

/// What to try one by one: the terms, and then their parts.
fn pieces<'a>(terms: &[&'a str]) -> Vec<&'a str> {
    let words = terms.iter().flat_map(|term| term.split(|it: char| !it.is_alphanumeric()));
    let mut pieces = Vec::new();
    for piece in terms.iter().copied().chain(words.flat_map(parts)) {
        if !pieces.contains(&piece) && pieces.len() < MOST_WORDS {
            pieces.push(piece);
        }
    }
    pieces
}

/// Chinese has no spaces, so it becomes each pair of characters, and parts from other scripts.
fn parts(word: &str) -> Vec<&str> {
    let text = |run: &[(usize, char)]| {
        let (start, (end, last)) = (run[0].0, run[run.len() - 1]);
        &word[start..end + last.len_utf8()]
    };
    let characters = Vec::from_iter(word.char_indices());
    let runs = characters.chunk_by(|one, next| is_unspaced(one.1) == is_unspaced(next.1));
    runs.flat_map(|run| {
        run.windows(if is_unspaced(run[0].1) { run.len().min(2) } else { run.len() })
    })
    .map(text)
    .collect()
}

/// At most `room` bytes from around the first term that is found, or else from the start.
fn cut(text: &str, terms: &[&str], room: usize) -> String {
    if text.len() <= room {
        return text.to_owned();
    }
    let start = locate(text, terms).start.saturating_sub(room / 3).min(text.len() - room);
    let start = text.ceil_char_boundary(start);
    let end = text.floor_char_boundary(start + room);
    let mark = |is_cut| if is_cut { "…" } else { "" };
    [mark(start > 0), &text[start..end], mark(end < text.len())].concat()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn chinese_is_tried_in_pairs() {
        assert_eq!(
            pieces(&["預算決定", "tea", "茶", "預算"]),
            ["預算決定", "tea", "茶", "預算", "算決", "決定"]
        );
        assert_eq!(pieces(&["用SQLite、茶"]), ["用SQLite、茶", "用", "SQLite", "茶"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_cut_fits_and_keeps_the_match(head in "[aİé龜🐢 ]{0,60}", tail in "[aİé龜🐢 ]{0,60}", room in 16..90usize) {
            let text = format!("{head}Tea{tail}");
            let shown = cut(&text, &["tea"], room);
            let shown = shown.trim_matches('…');
            prop_assert!(shown.len() <= room && shown.contains("Tea") && text.contains(shown));
        }
    }
}
