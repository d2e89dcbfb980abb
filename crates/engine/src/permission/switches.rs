//! How the permission switches hang together, and what an administrator's locks leave of them.

use anybot_permissions::pinned;
use anybot_protocol::{Locks, Problem, Settings};
use anybot_store::Tables;

use crate::Result;
use crate::merge::merge;

/// Stores an edit of the settings as the person sees them. Returns whether bots changed too.
pub(crate) fn change_settings(
    tables: &Tables<'_>,
    locks: Locks,
    edit: impl FnOnce(&Settings) -> Result<Settings>,
) -> Result<bool> {
    let stored = tables.settings()?;
    let shown = pinned(stored.clone(), locks);
    let wanted = linked(&shown, edit(&shown)?, locks)?;
    // What a lock has pinned is not stored, or it would outlast the lock.
    tables.save_settings(&merge(&stored, &shown, &wanted)?)?;
    let goes_direct = wanted.direct_mode && !shown.direct_mode;
    if goes_direct {
        for bot in tables.bots()? {
            tables.turn_on_computer_tools(bot.id)?;
        }
    }
    Ok(goes_direct)
}

fn linked(shown: &Settings, mut wanted: Settings, locks: Locks) -> Result<Settings> {
    let turned_off = |switch: fn(&Settings) -> bool| switch(shown) && !switch(&wanted);
    if turned_off(|it| it.local_execution) || turned_off(|it| it.auto_review) {
        wanted.direct_mode = false;
    }
    if wanted.direct_mode && !shown.direct_mode {
        wanted.auto_review = true;
        wanted.local_execution = locks.local_execution != Some(false);
    }
    let possible = pinned(wanted.clone(), locks);
    let field = if possible.local_execution != wanted.local_execution {
        "local_execution"
    } else if possible != wanted {
        "direct_mode"
    } else {
        return Ok(wanted);
    };
    Err(Problem::Locked { field: field.into() })
}
