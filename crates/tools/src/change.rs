//! What a write or an edit changed, for the view.

use std::time::Duration;

use anybot_protocol::CallDetail;
use similar::TextDiff;

use crate::{one_line, shorten};

const MAX_DIFF_CHARACTERS: usize = 20_000;
/// Past this, the diff is still right but may not be the shortest.
const DIFF_TIME: Duration = Duration::from_millis(200);
/// Each line costs tens of bytes to compare, so files with more are not compared.
const MAX_DIFF_LINES: usize = 200_000;

pub fn detail(path: &str, before: &str, after: &str) -> CallDetail {
    let diff = match before.lines().count() + after.lines().count() {
        ..=MAX_DIFF_LINES => {
            let name = one_line(path);
            let lines = TextDiff::configure().timeout(DIFF_TIME).diff_lines(before, after);
            shorten(&lines.unified_diff().header(&name, &name).to_string(), MAX_DIFF_CHARACTERS)
        }
        _ => "…".to_owned(),
    };
    CallDetail::Change { path: path.to_owned(), diff }
}
