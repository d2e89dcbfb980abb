//! The time between a copy of the data and its return. What came due then may have run already.

use anybot_protocol::RunOutcome;
use anybot_store::Tables;
use jiff::Timestamp;

use super::ledger;
use crate::{Result, time_zone};

/// Writes down as missed whatever waits or has come due, so that only what is to come runs.
pub fn skip_due_runs(tables: &Tables<'_>) -> Result<()> {
    let (now, zone) = (Timestamp::now(), time_zone(&tables.settings()?));
    for mut record in tables.routine_records()? {
        ledger::advance(tables, &mut record, now, &zone)?;
        if let Some(run) = tables.waiting_run(record.id)? {
            tables.update_run(&ledger::ended(
                run,
                RunOutcome::Missed,
                None,
                now.as_millisecond(),
            ))?;
        }
        tables.take_payloads(record.id)?;
    }
    Ok(())
}
