//! The day that daily caps were counting when the time zone last changed.

use std::ops::Range;

use crate::{Result, Tables};

impl Tables<'_> {
    pub fn held_day(&self) -> Result<Option<Range<i64>>> {
        self.one("SELECT start_ms, end_ms FROM held_day", (), |row| Ok(row.get(0)?..row.get(1)?))
    }

    pub fn hold_day(&self, ms: Range<i64>) -> Result<()> {
        self.run("REPLACE INTO held_day VALUES (1, ?, ?)", (ms.start, ms.end))
    }
}
