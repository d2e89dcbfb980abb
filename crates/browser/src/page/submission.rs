//! Whether a step could send something off. In doubt, it could.

use std::time::Duration;

use anybot_protocol::Submission;
use serde::Deserialize;

use super::chord::Chord;
use super::excerpt::page;
use super::state::{DialogKind, Handle};
use super::world::value;
use super::{Act, Tabs, Target, advice};
use crate::Error;

const MOVES: [&str; 4] = ["Home", "End", "PageUp", "PageDown"];

#[derive(Deserialize)]
struct Control {
    label: String,
    /// The one that Enter presses in its form.
    button: String,
    /// A choice that may be sent as soon as it changes.
    live: bool,
    multiline: bool,
    /// A click on it sends nothing.
    harmless: bool,
    editable: bool,
    link: bool,
    fields: Vec<(String, String)>,
}

impl Control {
    /// The keys, and what they are pressed on.
    fn pressing(&self, keys: &str) -> String {
        match if self.editable { &self.button } else { &self.label } {
            label if label.is_empty() => keys.to_owned(),
            label => format!("{keys}: {label}"),
        }
    }

    /// The place of the last key that could.
    fn could_send(&self, chords: &[Chord]) -> Option<usize> {
        let mut in_field = self.editable;
        let sends = chords.iter().enumerate().map(|(index, chord)| match chord.key.as_str() {
            "Enter" => index > 0 || !(self.link && self.harmless),
            " " if index == 0 && self.harmless && !chord.is_shortcut() => false,
            "Tab" => {
                in_field = false;
                false
            }
            "Escape" => false,
            key if key.starts_with("Arrow") || MOVES.contains(&key) => {
                self.live || (chord.is_shortcut() && !in_field)
            }
            "a" | "c" if chord.is_shortcut() => chord.modifiers.alt,
            "v" | "x" | "y" | "z" if chord.is_shortcut() => chord.modifiers.alt || !in_field,
            // Outside a field, any key may be one of the page's shortcuts.
            key => !in_field || chord.is_shortcut() || (key.len() > 1 && key.starts_with('F')),
        });
        Vec::from_iter(sends).iter().rposition(|sends| *sends)
    }
}

impl Tabs {
    /// Changes nothing on the page.
    pub async fn submission(&self, act: &Act) -> Result<Option<Submission>, Error> {
        let _turn = self.shown.lock().await;
        let Some((tab, url, dialog)) = self.tracker.look(|state| {
            state.current().map(|tab| (tab.handle.clone(), tab.url.clone(), tab.dialog.clone()))
        }) else {
            return Ok(None);
        };
        let sent = match (act, dialog) {
            (Act::Dialog { accept: true, text }, Some(dialog)) => {
                let answer = text.clone().unwrap_or(dialog.suggestion);
                let fields = (dialog.kind == DialogKind::Prompt).then(|| ("Answer".into(), answer));
                matches!(dialog.kind, DialogKind::Confirm | DialogKind::Prompt)
                    .then(|| (format!("OK: {}", dialog.message), Vec::from_iter(fields)))
            }
            (Act::Back | Act::SwitchTab { .. } | Act::CloseTab { .. } | Act::Dialog { .. }, _)
            | (_, Some(_)) => None,
            _ => self.bounded(Duration::ZERO, Box::pin(self.sent_by(&tab, act))).await?.flatten(),
        };
        let blank = self.blank();
        let short = |text: &str| page(&blank(text), 0, 600).to_owned();
        Ok(sent.map(|(control, fields)| Submission {
            url: short(&url),
            control: short(&control),
            fields: fields.iter().map(|(label, value)| (short(label), short(value))).collect(),
        }))
    }

    async fn sent_by(
        &self,
        tab: &Handle,
        act: &Act,
    ) -> Result<Option<(String, Vec<(String, String)>)>, Error> {
        let (name, control) = match act {
            Act::Click { target, .. } => {
                let control = self.control(tab, Some(target), None).await?;
                ((!control.harmless).then(|| control.label.clone()), control)
            }
            Act::Drag { from, to } => {
                let control = self.control(tab, Some(from), None).await?;
                let onto = self.control(tab, Some(to), None).await?.label;
                (Some(format!("{} → {onto}", control.label)), control)
            }
            Act::Select { target, options } => {
                let control = self.control(tab, Some(target), None).await?;
                let name = format!("{}: {}", control.label, options.join(", "));
                ((control.live || !control.harmless).then_some(name), control)
            }
            Act::Type { target, text, submit } => {
                let control = self.control(tab, target.as_ref(), Some(text)).await?;
                // A field of one line takes a line break for Enter.
                let enters = *submit || (text.contains(['\n', '\r']) && !control.multiline);
                let name = match () {
                    () if target.is_none() && !control.editable => Some(text.clone()),
                    () if enters => Some(control.pressing("Enter")),
                    () => control.live.then(|| control.label.clone()),
                };
                (name, control)
            }
            Act::Press { target, keys } => {
                let control = self.control(tab, target.as_ref(), None).await?;
                let chords = Chord::parse_all(keys)?;
                let last = control.could_send(&chords);
                // Nobody could be told what such a key lands on.
                if last.is_some_and(|last| chords[..last].iter().any(|it| it.key == "Tab")) {
                    return Err(advice(
                        "Nothing was done. Press the keys after Tab in a step of their own.",
                    ));
                }
                (last.map(|_| control.pressing(keys)), control)
            }
            Act::Upload { target, files } => {
                let mut control = self.control(tab, Some(target), None).await?;
                let names = files.iter().filter_map(|file| file.file_name());
                control
                    .fields
                    .extend(names.map(|name| ("File".into(), name.to_string_lossy().into())));
                (Some(control.label.clone()), control)
            }
            _ => return Ok(None),
        };
        Ok(name.map(|name| (name, control.fields)))
    }

    async fn control(
        &self,
        tab: &Handle,
        target: Option<&Target>,
        typed: Option<&str>,
    ) -> Result<Control, Error> {
        let element = self.find(tab, target).await?;
        element.world.learn_listeners().await?;
        let control = element.call("sending", &[value(typed)]).await?;
        serde_json::from_value(control).map_err(|_| advice("The element could not be examined."))
    }
}
