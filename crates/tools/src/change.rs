//! What a write or an edit changed, for the view.

use anybot_protocol::CallDetail;

use crate::{Output, one_line};

pub fn detail(path: &str, before: &str, after: &str) -> CallDetail {
    let diff = anybot_undo::unified_diff(&one_line(path), before, after);
    CallDetail::Change { path: path.to_owned(), diff }
}

pub fn diff_in(output: Output) -> String {
    match output.detail {
        Some(CallDetail::Change { diff, .. }) => diff,
        _ => String::new(),
    }
}
