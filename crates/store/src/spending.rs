//! What each request to a provider cost.

use std::ops::Range;

use anybot_protocol::{BotId, TurnId, Usage};
use rusqlite::Row;

use crate::{Result, Tables};

/// No request is this large. Clamping what a provider reports keeps the sums from overflowing.
const MOST_TOKENS: u64 = 1 << 32;

#[derive(Debug, Clone, Copy)]
pub struct SpendingId(i64);

/// A sum over requests, split by whether their cost is known.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Spent {
    pub priced: Option<Usage>,
    pub unpriced: Option<Usage>,
}

impl Spent {
    pub fn total(&self) -> Usage {
        match (self.priced, self.unpriced) {
            (Some(priced), Some(unpriced)) => Usage {
                input_tokens: priced.input_tokens + unpriced.input_tokens,
                cached_tokens: priced.cached_tokens + unpriced.cached_tokens,
                output_tokens: priced.output_tokens + unpriced.output_tokens,
                dollars: None,
            },
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => Usage { dollars: Some(0.0), ..Usage::default() },
        }
    }

    fn from_sums(sums: &[Usage]) -> Self {
        let find = |priced| sums.iter().find(|sum| sum.dollars.is_some() == priced).copied();
        Self { priced: find(true), unpriced: find(false) }
    }
}

macro_rules! select_sums {
    ($filter:literal) => {
        concat!(
            "SELECT sum(input_tokens), sum(cached_tokens), sum(output_tokens), sum(dollars) FROM spending WHERE ",
            $filter,
            " GROUP BY dollars IS NULL"
        )
    };
}

fn sum(row: &Row<'_>) -> rusqlite::Result<Usage> {
    let tokens = |column| row.get(column).map(i64::unsigned_abs);
    Ok(Usage {
        input_tokens: tokens(0)?,
        cached_tokens: tokens(1)?,
        output_tokens: tokens(2)?,
        dollars: row.get(3)?,
    })
}

fn columns(usage: Usage) -> [i64; 3] {
    [usage.input_tokens, usage.cached_tokens, usage.output_tokens]
        .map(|count| count.min(MOST_TOKENS).cast_signed())
}

impl Tables<'_> {
    pub fn add_spending(
        &self,
        bot: BotId,
        turn: TurnId,
        at_ms: i64,
        usage: Usage,
    ) -> Result<SpendingId> {
        let [input, cached, output] = columns(usage);
        let sql = "INSERT INTO spending VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)";
        self.insert(sql, (bot.0, turn.0, at_ms, input, cached, output, usage.dollars))
            .map(SpendingId)
    }

    /// Makes a request count towards the caps of a turn that woke the bot that made it.
    pub fn share_spending(
        &self,
        id: SpendingId,
        bot: BotId,
        turn: TurnId,
        at_ms: i64,
    ) -> Result<()> {
        self.run("INSERT INTO shares VALUES (?, ?, ?, ?)", (id.0, bot.0, turn.0, at_ms))
    }

    pub fn correct_spending(&self, id: SpendingId, usage: Usage) -> Result<()> {
        let [input, cached, output] = columns(usage);
        self.run(
            "UPDATE spending SET input_tokens = ?, cached_tokens = ?, output_tokens = ?, dollars = ? WHERE id = ?",
            (input, cached, output, usage.dollars, id.0),
        )
    }

    pub fn remove_spending(&self, id: SpendingId) -> Result<()> {
        self.run("DELETE FROM spending WHERE id = ?", [id.0])
    }

    pub fn spent_in_turn(&self, turn: TurnId) -> Result<Spent> {
        Ok(Spent::from_sums(&self.all(select_sums!("turn_id = ?"), [turn.0], sum)?))
    }

    /// Includes the bots that it woke.
    pub fn charged_to_turn(&self, turn: TurnId) -> Result<Spent> {
        let sql = select_sums!(
            "turn_id = ?1 OR id IN (SELECT spending_id FROM shares WHERE turn_id = ?1)"
        );
        Ok(Spent::from_sums(&self.all(sql, [turn.0], sum)?))
    }

    /// Includes the bots that it woke.
    pub fn charged_between(&self, bot: BotId, ms: Range<i64>) -> Result<Spent> {
        let sql = select_sums!(
            "(bot_id = ?1 AND at_ms >= ?2 AND at_ms < ?3)
             OR id IN (SELECT spending_id FROM shares WHERE bot_id = ?1 AND at_ms >= ?2 AND at_ms < ?3)"
        );
        Ok(Spent::from_sums(&self.all(sql, (bot.0, ms.start, ms.end), sum)?))
    }

    /// The same, but only for turns that no person started.
    pub fn charged_unattended(&self, bot: BotId, ms: Range<i64>) -> Result<Spent> {
        let sql = select_sums!(
            "id IN (SELECT charge.id FROM (
                 SELECT id, turn_id FROM spending WHERE bot_id = ?1 AND at_ms >= ?2 AND at_ms < ?3
                 UNION ALL
                 SELECT spending_id, turn_id FROM shares WHERE bot_id = ?1 AND at_ms >= ?2 AND at_ms < ?3
             ) AS charge JOIN turns ON turns.id = charge.turn_id WHERE origin ->> 'by' != 'person')"
        );
        Ok(Spent::from_sums(&self.all(sql, (bot.0, ms.start, ms.end), sum)?))
    }

    pub fn spent_between(&self, bot: BotId, ms: Range<i64>) -> Result<Spent> {
        let sql = select_sums!("bot_id = ? AND at_ms >= ? AND at_ms < ?");
        Ok(Spent::from_sums(&self.all(sql, (bot.0, ms.start, ms.end), sum)?))
    }
}
