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

#[derive(Deserialize, Default)]
struct Control {
    label: String,
    /// A click on it sends nothing.
    harmless: bool,
    editable: bool,
    link: bool,
    fields: Vec<(String, String)>,
}

impl Control {
    fn could_send(&self, chords: &[Chord]) -> bool {
        let mut in_field = self.editable;
        chords.iter().enumerate().any(|(index, chord)| match chord.key.as_str() {
            "Enter" => index > 0 || !(self.link && self.harmless),
            " " if index == 0 && self.harmless => false,
            "Tab" => {
                in_field = false;
                false
            }
            "Escape" | "Home" | "End" | "PageUp" | "PageDown" => false,
            key if key.starts_with("Arrow") => false,
            "a" | "c" | "v" | "x" | "y" | "z" if chord.is_shortcut() => chord.modifiers.alt,
            // Outside a field, any key may be one of the page's shortcuts.
            key => !in_field || chord.is_shortcut() || (key.len() > 1 && key.starts_with('F')),
        })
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
            Act::Click { target, .. } | Act::Drag { from: target, .. } => {
                let control = self.control(tab, Some(target), None).await?;
                ((!control.harmless).then(|| control.label.clone()), control)
            }
            Act::Type { target, text, submit } => {
                let control = self.control(tab, target.as_ref(), Some(text)).await?;
                let are_shortcuts = target.is_none() && !control.editable;
                (submit.then(|| "Enter".into()).or(are_shortcuts.then(|| text.clone())), control)
            }
            Act::Press { target, keys } => {
                let control = self.control(tab, target.as_ref(), None).await?;
                let name = match control.label.as_str() {
                    label if label.is_empty() || control.editable => keys.clone(),
                    label => format!("{keys}: {label}"),
                };
                (control.could_send(&Chord::parse_all(keys)?).then_some(name), control)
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
