//! `list_computers` and `update_settings`

use anybot_permissions::Situation;
use anybot_protocol::{HOST, OWN_COMPUTER, Problem};
use anybot_tools::Output;
use anybot_tools::app::{ListComputers, UpdateSettings};
use serde_json::json;

use super::{Attempt, Setback, entry, listed};
use crate::turn::Turn;

impl Turn<'_> {
    /// An SSH computer's address and account are the person's own business, so only its name shows.
    pub(super) fn list_computers(&self, ListComputers { name }: ListComputers) -> Attempt {
        const ASKS: &str = "Call a tool on it, and the app asks the person where that is needed";
        let Situation { locks, remotes, .. } = self.worker.situation()?;
        let on_host = match locks.local_execution {
            Some(false) => "Never: an administrator has turned it off",
            _ => ASKS,
        };
        let mut computers = vec![
            (OWN_COMPUTER, "Your own sealed computer", "Call a tool on it"),
            (HOST, "The person's computer", on_host),
        ];
        computers.extend(remotes.iter().map(|name| (&**name, "Another of theirs, over SSH", ASKS)));
        if let Some(name) = name {
            computers.retain(|(known, ..)| known.to_lowercase() == name.trim().to_lowercase());
            if computers.is_empty() {
                return Err(Problem::UnknownComputer { name }.into());
            }
        }
        let default = self.bot.default_computer.as_deref().unwrap_or(OWN_COMPUTER);
        let entries = computers.into_iter().map(|(name, what, how)| {
            entry(json!({"name": name, "is": what, "use": how, "your_default": name == default}))
        });
        Ok(Output::success(listed(entries.collect())))
    }

    pub(super) async fn update_settings(&self, call: UpdateSettings) -> Attempt {
        let engine = self.worker.services.engine()?;
        let before = engine.settings()?;
        let edited = call.applied_to(before.clone()).map_err(Setback::Advice)?;
        let saved = engine.save_settings(edited, Some(before)).await?;
        let zone = saved.time_zone.as_deref().unwrap_or("system");
        let now = json!({"theme": saved.theme, "accent": saved.accent, "time_zone": zone});
        Ok(Output::success(format!("Saved: {now}")))
    }
}
