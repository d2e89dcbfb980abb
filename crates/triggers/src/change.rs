//! Shows a model how the result of a watch has changed.

use crate::excerpt::clip;

const SIDE_BYTES: usize = 5_000;
const CONTEXT_BYTES: usize = 500;

/// What one look saw.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    /// Of a command.
    pub status: Option<i32>,
    pub output: &'a str,
}

/// Long output is shown from just before the first difference.
pub fn describe_change(watched: &str, before: Sight<'_>, after: Sight<'_>) -> String {
    let is_long = before.output.len().max(after.output.len()) > SIDE_BYTES;
    let pairs = before.output.bytes().zip(after.output.bytes());
    let shared = pairs.take_while(|(old, new)| old == new).count();
    let start = if is_long { shared.saturating_sub(CONTEXT_BYTES) } else { 0 };
    let side = |title: &str, sight: Sight<'_>| {
        let shown = &sight.output[sight.output.floor_char_boundary(start)..];
        let lead = if start > 0 { "…" } else { "" };
        let status = sight.status.map(|it| format!(" (exit status {it})")).unwrap_or_default();
        format!("{title}{status}:\n{lead}{}", clip(shown.trim_end(), SIDE_BYTES))
    };
    let note = match before.output == after.output && before.status == after.status {
        true => " The difference is in a part of the output that was too long to keep.",
        false => "",
    };
    let (before, after) = (side("Before", before), side("After", after));
    format!("{watched} has changed.{note}\n\n{before}\n\n{after}")
}
