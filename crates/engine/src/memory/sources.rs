//! Says what may have steered a note.

use std::collections::BTreeSet;

use anybot_protocol::NoteSource;
use anybot_tools::{Group, definitions, one_line};

/// Keeps a note small after a topic with many servers' tools.
const MOST_OF_A_KIND: usize = 3;

/// `intake` names every tool that has run. Most of them bring in nobody else's text.
pub(crate) fn sources(intake: BTreeSet<NoteSource>) -> Vec<NoteSource> {
    let sorted = BTreeSet::from_iter(intake.into_iter().filter_map(|source| match source {
        NoteSource::Tool { name } => of_tool(&name),
        other => Some(other),
    }));
    let sorted = Vec::from_iter(sorted);
    let kinds =
        sorted.chunk_by(|one, next| std::mem::discriminant(one) == std::mem::discriminant(next));
    kinds.flat_map(|kind| kind.iter().take(MOST_OF_A_KIND).cloned()).collect()
}

fn of_tool(name: &str) -> Option<NoteSource> {
    let group = definitions().iter().find(|tool| tool.name == name).map(|tool| tool.group);
    match (name, group) {
        ("search_history", _) => Some(NoteSource::Recalled),
        ("write_file" | "save_skill", _) => None,
        (_, Some(Group::Computer)) => Some(NoteSource::Files),
        (_, Some(Group::Web | Group::Browser)) => Some(NoteSource::Web),
        (_, Some(Group::Screen)) => Some(NoteSource::Screen),
        // Another bot's answer and a helper's calls are in the intake by themselves.
        (
            _,
            Some(Group::Bots | Group::Routines | Group::Settings | Group::Memory | Group::Loader),
        ) => None,
        _ => Some(NoteSource::Tool { name: one_line(name) }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tool_that_is_not_known_counts_as_outside_text() {
        let tool = |name: &str| NoteSource::Tool { name: name.into() };
        let ran = ["web_fetch", "browser_read", "list_bots", "remember", "d", "c", "b", "a"];
        let expected = [NoteSource::Web, tool("a"), tool("b"), tool("c")];
        assert_eq!(sources(ran.map(tool).into()), expected);
    }
}
