//! Words the result of a step.

use std::sync::Arc;

use super::events::MOST_PAGE_BYTES;
use super::excerpt::{changes, page, weight};
use super::markup::{plain, quoted};
use super::outline::Outline;
use super::state::{Dialog, DialogKind, Handle, Loading, State};
use super::{Tabs, advice};
use crate::Error;

const SHORT_PAGE: usize = 4000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Written by the page, so to be fenced. May be empty.
    pub page: String,
    /// AnyBot's own words, with nothing of the page's in them.
    pub notes: Vec<String>,
}

/// A tab as it was at one moment.
pub(super) struct View {
    pub tab: Handle,
    pub heading: String,
    pub outline: Outline,
}

impl View {
    pub fn text(&self) -> String {
        [&self.heading, "\n", &self.outline.body].concat()
    }

    pub fn continues(&self, earlier: &Self) -> bool {
        Arc::ptr_eq(&self.outline.world, &earlier.outline.world)
    }
}

impl Tabs {
    /// The title, the address, and the other tabs if there are any.
    pub(super) fn heading(&self, state: &State, of: &Handle, title: &str) -> String {
        let blank = self.blank();
        let safe = |text: &str, size| plain(page(&blank(text), 0, size));
        let mut heading = String::new();
        if let Some(tab) = state.tab(of) {
            heading += &format!("Title: {}\nAddress: {}\n", safe(title, 400), safe(&tab.url, 500));
        }
        for tab in state.listed().filter(|_| state.recent.len() > 1) {
            let number = tab.handle.number;
            heading += &match tab.handle == *of {
                true => format!("Tab {number}: this one\n"),
                false => format!(
                    "Tab {number}: {} {}\n",
                    quoted(&safe(&tab.title, 60)),
                    safe(&tab.url, 80)
                ),
            };
        }
        heading
    }

    pub(super) fn whole(&self, view: &View, offset: usize, size: usize) -> Result<Report, Error> {
        let Outline { body, .. } = &view.outline;
        let total = body.chars().count();
        if offset > 0 && offset >= total {
            return Err(advice(format!(
                "The page has only {total} characters. Use a smaller offset."
            )));
        }
        let part = page(body, offset, size.saturating_sub(weight(&view.heading)).max(size / 2));
        let end = offset + part.chars().count();
        let mut notes = self.conditions(view, None);
        if end < total {
            notes.push(format!(
                "Characters {offset} to {end} of {total}. For more, call browser_read with offset {end}."
            ));
        }
        if body.is_empty() {
            notes.push("The page shows no text and no controls.".into());
        }
        let page = [&view.heading, "\n", part].concat().trim_end().to_owned();
        Ok(Report { page, notes })
    }

    pub(super) fn changed(
        &self,
        old: Option<&View>,
        new: &View,
        size: usize,
    ) -> Result<Report, Error> {
        let Some(old) = old.filter(|old| new.continues(old)) else {
            return self.whole(new, 0, size);
        };
        let text = new.text();
        let page = changes(&old.text(), &text);
        if weight(&page) > size || (page.len() > 500 && page.len() > text.len() * 2 / 3) {
            return self.whole(new, 0, size);
        }
        let mut notes = self.conditions(new, Some(old));
        notes.push(match page.is_empty() {
            true => "Done. The page's text and controls did not change.".into(),
            false => "Done. These lines came (+) and went (-); the other refs still hold.".into(),
        });
        Ok(Report { page, notes })
    }

    /// Those that did not hold already.
    fn conditions(&self, view: &View, old: Option<&View>) -> Vec<String> {
        let known = old.map(|old| remarks(&old.outline)).unwrap_or_default();
        let mut notes: Vec<String> = Vec::new();
        self.tracker.look(|state| {
            let Some(tab) = state.tab(&view.tab) else { return };
            if let Some(status) = tab.status.filter(|status| *status >= 400 && old.is_none()) {
                notes.push(format!("The site answered with HTTP status {status}."));
            }
            if tab.document.1 > MOST_PAGE_BYTES && !view.outline.is_cut && old.is_none() {
                notes.push(TOO_LARGE.into());
            }
            if matches!(tab.loading, Loading::Asked | Loading::Parsing) {
                notes.push("The page is still loading, so this may be only a part of it.".into());
            }
        });
        let fresh = remarks(&view.outline).into_iter().filter(|note| !known.contains(note));
        notes.extend(fresh.map(String::from));
        notes
    }

    pub(super) fn dialog_report(&self, dialog: &Dialog) -> Report {
        let blank = self.blank();
        let message = quoted(&blank(&dialog.message));
        let (page, answer) = match dialog.kind {
            DialogKind::Alert => (format!("alert {message}"), "accept_dialog"),
            DialogKind::Confirm => {
                (format!("confirm {message}"), "accept_dialog or dismiss_dialog")
            }
            DialogKind::Prompt => (
                format!("prompt {message} value={}", quoted(&blank(&dialog.suggestion))),
                "accept_dialog, with the answer as text, or dismiss_dialog",
            ),
            DialogKind::Leave => (
                String::new(),
                "accept_dialog to leave and lose unsaved changes, or dismiss_dialog to stay",
            ),
        };
        Report { page, notes: vec![format!("The page is waiting on a dialog. Use {answer}.")] }
    }
}

const TOO_LARGE: &str = "The page is very large, and only its beginning can be read.";

fn remarks(outline: &Outline) -> Vec<&'static str> {
    let remarks = [
        (
            outline.asks_for_login && outline.body.len() < SHORT_PAGE,
            "This page asks for a login or a code. Call request_takeover, so that the person can enter it; never ask for it in the chat.",
        ),
        (
            outline.is_covered,
            "What is listed under \"in front\" covers the page. Deal with it first.",
        ),
        (outline.is_cut, TOO_LARGE),
        (outline.lacks_a_frame, "A frame could not be read, and is shown empty."),
    ];
    remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark)).collect()
}
