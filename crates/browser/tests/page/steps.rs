//! Short ways to write steps and to check their results.

use anybot_browser::page::{Act, Report, Target};
use anybot_protocol::MouseButton;

use crate::common::Rig;

/// The first ref after these words.
#[track_caller]
pub fn the(report: &Report, words: &str) -> Target {
    let Some((_, rest)) = report.page.split_once(words) else {
        panic!("no {words} in {report:#?}")
    };
    Target::Ref(rest.split_once("[ref=").unwrap().1.split_once(']').unwrap().0.to_owned())
}

pub fn click(target: Target) -> Act {
    Act::Click { target, button: MouseButton::Left, count: 1 }
}

pub fn write(target: Target, text: &str) -> Act {
    Act::Type { target: Some(target), text: text.into(), submit: false }
}

pub fn press(target: Option<Target>, keys: &str) -> Act {
    Act::Press { target, keys: keys.into() }
}

pub fn answer(accept: bool, text: Option<&str>) -> Act {
    Act::Dialog { accept, text: text.map(Into::into) }
}

/// Without the heading and the refs' numbers.
pub fn body(report: &Report) -> String {
    let mut parts = report.page.split_once("\n\n").unwrap().1.split("[ref=e");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |body, part| body + "[" + part.trim_start_matches(char::is_numeric))
}

#[track_caller]
pub fn shows(report: &Report, words: &str) {
    assert!(report.page.contains(words), "no {words:?} in:\n{}\n{:?}", report.page, report.notes);
}

#[track_caller]
pub fn notes(report: &Report, words: &str) {
    assert!(report.notes.iter().any(|note| note.contains(words)), "no {words:?} in {report:#?}");
}

impl Rig {
    pub async fn does(&self, act: Act) -> Report {
        self.act(act.clone()).await.unwrap_or_else(|error| panic!("{act:?}: {error}"))
    }

    pub async fn refuses(&self, act: Act, words: &str) {
        let error = self.act(act).await.unwrap_err().to_string();
        assert!(error.contains(words), "no {words:?} in {error:?}");
    }
}
