//! What the tray shows, on any system.

use std::cmp::Reverse;

use tauri::image::Image;
use tauri::include_image;

use crate::command::{Action, Command};
use crate::team::{Member, State, Team};
use crate::words::Words;

const MOST_BOTS: usize = 12;
const NAME_CHARACTERS: usize = 32;

#[derive(Debug, Clone, PartialEq)]
pub struct Contents {
    /// `None` while no engine runs.
    pub state: Option<State>,
    pub tooltip: String,
    /// Lines separate the groups.
    pub groups: Vec<Vec<Entry>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// Plain text, with no mnemonics.
    pub label: String,
    /// `None` for a remark that cannot be chosen.
    pub action: Option<Action>,
}

impl Contents {
    pub fn new(team: Option<&Team>, words: &Words) -> Self {
        let entry = |key, action| vec![Entry { label: words.get(key), action }];
        let mut groups = vec![
            entry("tray-open", Some(Action::Show)),
            team.map_or_else(|| entry("state-stopped", None), |team| bots(&team.members, words)),
            [entry("menu-restart", Some(Action::Restart)), entry("menu-quit", Some(Action::Quit))]
                .concat(),
        ];
        groups.retain(|group| !group.is_empty());
        let state = team.map(Team::state);
        let tooltip = words.with("tray-tooltip", [("state", words.get(state_key(state)).into())]);
        Self { state, tooltip, groups }
    }

    /// Each differs in outline as well as colour, since macOS draws only the outline.
    pub fn icon(&self) -> Image<'static> {
        match self.state {
            None => include_image!("icons/tray/stopped.png"),
            Some(State::Idle) => include_image!("icons/tray/idle.png"),
            Some(State::Unread) => include_image!("icons/tray/unread.png"),
            Some(State::Working) => include_image!("icons/tray/working.png"),
            Some(State::Failed) => include_image!("icons/tray/failed.png"),
            Some(State::NeedsApproval) => include_image!("icons/tray/needs-approval.png"),
        }
    }
}

fn state_key(state: Option<State>) -> &'static str {
    match state {
        None => "state-stopped",
        Some(State::Idle) => "state-idle",
        Some(State::Unread) => "state-unread",
        Some(State::Working) => "state-working",
        Some(State::Failed) => "state-failed",
        Some(State::NeedsApproval) => "state-needs-approval",
    }
}

/// In the sidebar's order. Idle bots are the first to be left out of a long list.
fn bots(members: &[Member], words: &Words) -> Vec<Entry> {
    let mut shown = Vec::from_iter(members.iter().enumerate());
    shown.sort_by_key(|(_, member)| Reverse(member.state));
    shown.truncate(MOST_BOTS);
    shown.sort_by_key(|(place, _)| *place);
    let mut entries = Vec::from_iter(shown.into_iter().map(|(_, member)| Entry {
        label: label(member, words),
        action: Some(Action::Page(Command::OpenBot { bot: member.id })),
    }));
    if members.len() > MOST_BOTS {
        let label = words.with("tray-more", [("count", (members.len() - MOST_BOTS).into())]);
        entries.push(Entry { label, action: Some(Action::Show) });
    }
    entries
}

fn label(member: &Member, words: &Words) -> String {
    let mut characters = member.name.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut name = String::from_iter(characters.by_ref().take(NAME_CHARACTERS));
    name.extend(characters.next().map(|_| '…'));
    if member.state == State::Idle {
        return name;
    }
    let state = words.get(state_key(Some(member.state)));
    words.with("tray-bot", [("name", name.into()), ("state", state.into())])
}

#[cfg(test)]
mod tests {
    use anybot_protocol::{BotId, Language, Settings};

    use super::*;

    fn contents(bots: impl IntoIterator<Item = (String, State)>, language: Language) -> Contents {
        let member = |((name, state), id)| Member { id: BotId(id), name, state };
        let members = bots.into_iter().zip(1..).map(member).collect();
        let team = Team { port: 1, settings: Settings::default(), members };
        Contents::new(Some(&team), &Words::new(Some(language)))
    }

    fn labels(contents: &Contents) -> Vec<&str> {
        contents.groups.iter().flatten().map(|entry| entry.label.as_str()).collect()
    }

    #[test]
    fn bots_are_listed_with_their_state_in_the_person_s_language() {
        let bots = [("Scout".into(), State::Idle), ("{ $name }".into(), State::Working)];
        let english = contents(bots.clone(), Language::English);
        assert_eq!(
            labels(&english),
            ["Open AnyBot", "Scout", "{ $name } — Working", "Restart AnyBot", "Quit AnyBot"]
        );
        assert_eq!(english.tooltip, "AnyBot — Working");
        assert_eq!(labels(&contents(bots, Language::TraditionalChinese))[2], "{ $name }（工作中）");
    }

    #[test]
    fn a_long_name_is_cut_and_stays_on_one_line() {
        let shown = contents([(format!("a\n{}", "長".repeat(99)), State::Idle)], Language::English);
        assert_eq!(labels(&shown)[1], format!("a {}…", "長".repeat(30)));
    }

    #[test]
    fn a_long_list_keeps_the_bots_that_need_the_person() {
        let state = |n| if n == 40 { State::Failed } else { State::Idle };
        let shown = contents((1..=40).map(|n| (n.to_string(), state(n))), Language::English);
        assert_eq!(labels(&shown)[11..15], ["11", "40 — Failed", "28 more…", "Restart AnyBot"]);
    }

    #[test]
    fn no_group_is_empty_and_a_stopped_engine_is_named() {
        assert_eq!(contents([], Language::English).groups.len(), 2);
        let stopped = Contents::new(None, &Words::new(Some(Language::English)));
        assert_eq!(stopped.groups[1], [Entry { label: "Not running".into(), action: None }]);
    }

    #[test]
    fn the_icons_differ_without_their_colours() {
        let states =
            [State::Idle, State::Unread, State::Working, State::Failed, State::NeedsApproval]
                .map(Some);
        let outline = |state| {
            let icon = Contents { state, tooltip: String::new(), groups: Vec::new() }.icon();
            Vec::from_iter(icon.rgba().chunks(4).map(|pixel| pixel[3]))
        };
        let outlines = states.into_iter().chain([None]).map(outline);
        assert_eq!(std::collections::BTreeSet::from_iter(outlines).len(), 6);
    }
}
