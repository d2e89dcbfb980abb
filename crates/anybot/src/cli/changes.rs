//! `anybot changes`, `undo` and `bot recover`

use anybot_protocol::request::{
    FindChanges, ListChanges, ListRecoveryPoints, RecoverComputer, ShowChange, Undo,
};
use anybot_protocol::{
    Body, BotId, ChangeKind, Changes, ChangesState, FileChange, ItemId, Problem, Restored, TurnId,
};
use serde_json::json;

use super::times;
use super::{Result, Session, card, output, visible};
use crate::words::Words;

impl Session<'_> {
    pub(super) async fn list_changes(
        &mut self,
        name: String,
        turn: Option<i64>,
        with_diffs: bool,
    ) -> Result {
        let bot = self.bot(name).await?.id;
        let (item, _, changes) = self.find_changes(bot, turn).await?;
        if !self.output.json {
            output::text(&(headline(&changes, &self.output.words) + "\n"))?;
        }
        let mut from = 0;
        loop {
            let page = self.client.call(ListChanges { bot, item, from }).await?;
            let Some(last) = page.last() else { return Ok(()) };
            from = last.index + 1;
            for file in page {
                let (mut line, mut plain) = (json!(file), file_line(&file));
                if with_diffs && !file.is_folder {
                    let diff =
                        self.client.call(ShowChange { bot, item, index: file.index }).await?;
                    let none = || format!("    {}", self.output.words.get("cli-no-diff"));
                    let shown = diff.as_deref().filter(|diff| !diff.is_empty());
                    plain = format!("{plain}\n{}", shown.map_or_else(none, visible::block));
                    line["diff"] = json!(diff);
                }
                self.output.result(&line, |_| plain)?;
            }
        }
    }

    pub(super) async fn undo(&mut self, name: String, turn: Option<i64>) -> Result {
        let bot = self.bot(name).await?.id;
        let (item, turn_id, changes) = self.find_changes(bot, turn).await?;
        let redo = changes.state == ChangesState::Undone;
        let restored = self.client.call(Undo { bot, item, redo }).await?;
        let mut line = json!(restored);
        (line["turn_id"], line["redo"]) = (json!(turn_id), json!(redo));
        let key = if redo { "cli-redone" } else { "cli-undone" };
        Ok(self
            .output
            .result(&line, |words| words.with(key, &line) + &left_alone(&restored, words))?)
    }

    pub(super) async fn recover(&mut self, name: String, turn: Option<i64>) -> Result {
        let bot = self.bot(name).await?;
        let Some(turn) = turn.map(TurnId) else {
            let points = self.client.call(ListRecoveryPoints { bot: bot.id }).await?;
            let zone = self.time_zone();
            return Ok(self.output.table("cli-points", &points, |point| {
                let opening = visible::line(&point.opening);
                vec![point.turn_id.to_string(), times::local(&zone, point.at_ms), opening]
            })?);
        };
        let restored = self.client.call(RecoverComputer { bot: bot.id, turn }).await?;
        Ok(self.output.result(&restored, |words| {
            let mut text = words.with("cli-recovered", &json!(restored));
            text += &left_alone(&restored, words);
            if restored.files > 0 {
                text = format!("{text}\n{}", how_to_undo(&bot.settings.name, None, words));
            }
            text
        })?)
    }

    async fn find_changes(
        &mut self,
        bot: BotId,
        turn: Option<i64>,
    ) -> Result<(ItemId, Option<TurnId>, Changes)> {
        let item = self.client.call(FindChanges { bot, turn: turn.map(TurnId) }).await?;
        match item.body {
            Body::Changes(changes) => Ok((item.id, item.turn_id, changes)),
            _ => Err(Problem::NothingToUndo.into()),
        }
    }
}

pub fn headline(changes: &Changes, words: &Words) -> String {
    words.with("cli-changes", &json!(changes))
}

/// The counts, the first files, and how to undo them.
pub fn summary(changes: &Changes, bot: &str, turn: Option<TurnId>, words: &Words) -> String {
    let mut lines = vec![headline(changes, words)];
    lines.extend(changes.files.iter().map(file_line));
    let all = changes.added + changes.changed + changes.removed;
    lines.extend(more(all, changes.files.len(), words));
    // Only the latest recovery can be named, by giving no turn.
    if changes.state == ChangesState::Made && turn.is_some() {
        lines.push(how_to_undo(bot, turn, words));
    }
    lines.join("\n")
}

/// Lines to go after a sentence, each with the line break before it.
pub fn left_alone(restored: &Restored, words: &Words) -> String {
    if restored.left_alone == 0 {
        return String::new();
    }
    let mut lines = vec![String::new(), words.with("cli-left-alone", &json!(restored))];
    lines.extend(restored.left_alone_paths.iter().map(|path| format!("  {}", visible::line(path))));
    lines.extend(more(restored.left_alone, restored.left_alone_paths.len(), words));
    lines.join("\n")
}

fn how_to_undo(bot: &str, turn: Option<TurnId>, words: &Words) -> String {
    let flag = turn.map(|turn| format!(" --turn {turn}")).unwrap_or_default();
    let command = format!("anybot undo {}{flag}", card::shell_word(bot));
    words.with("cli-how-to-undo", &json!({ "command": command }))
}

fn more(all: u64, shown: usize, words: &Words) -> Option<String> {
    let count = all.saturating_sub(shown as u64);
    (count > 0).then(|| format!("  {}", words.with("cli-more", &json!({ "count": count }))))
}

fn file_line(file: &FileChange) -> String {
    let mark = match file.kind {
        ChangeKind::Added => '+',
        ChangeKind::Changed => '~',
        ChangeKind::Removed => '-',
    };
    format!("  {mark} {}{}", visible::line(&file.path), if file.is_folder { "/" } else { "" })
}
