//! Typing, keys and files.

use std::path::PathBuf;
use std::sync::Arc;

use anybot_protocol::MouseButton;
use serde_json::json;

use super::chord::Chord;
use super::pointer::Purpose;
use super::refusal::{Halt, granted};
use super::state::Handle;
use super::world::{World, value};
use super::{Tabs, Target, advice};

/// Of a longer text, all but the last character go in at once.
const MOST_KEYS: usize = 100;

impl Tabs {
    pub(super) async fn strike(&self, tab: &Handle, chord: &Chord) {
        self.input(tab, "Input.dispatchKeyEvent", chord.events()).await;
    }

    async fn insert(&self, tab: &Handle, text: &str) {
        self.input(tab, "Input.insertText", vec![json!({ "text": text })]).await;
    }

    pub(super) async fn type_text(
        &self,
        tab: &Handle,
        target: Option<&Target>,
        text: &str,
    ) -> Result<Arc<World>, Halt> {
        let field = self.find(tab, target).await?;
        if target.is_some() {
            if granted(field.call("startTyping", &[value(text)]).await?)?["done"] == true {
                return Ok(field.world.clone());
            }
            if text.is_empty() {
                self.strike(tab, &Chord::named("Backspace")).await;
            }
        }
        let text = text.replace("\r\n", "\n");
        let last = text.char_indices().next_back().map_or(0, |(at, _)| at);
        let (inserted, keyed) =
            text.split_at(if text.chars().count() > MOST_KEYS { last } else { 0 });
        if !inserted.is_empty() {
            self.insert(tab, inserted).await;
        }
        for character in keyed.chars() {
            // As keys, a line break could send a message and a tab would leave the field.
            match character.is_control() {
                true => self.insert(tab, &character.to_string()).await,
                false => self.strike(tab, &Chord::typing(character)).await,
            }
        }
        Ok(field.world.clone())
    }

    pub(super) async fn press(
        &self,
        tab: &Handle,
        target: Option<&Target>,
        keys: &str,
    ) -> Result<Arc<World>, Halt> {
        let chords = Chord::parse_all(keys)?;
        let element = self.find(tab, target).await?;
        if target.is_some() {
            granted(element.call("focus", &[]).await?)?;
        }
        let first = self.innermost(tab, None).await?.world.clone();
        let mut has_moved = false;
        for chord in &chords {
            // The site of that frame has not been checked.
            if has_moved && !Arc::ptr_eq(&first, &self.innermost(tab, None).await?.world) {
                return Err(advice("Tab moved the focus to another frame, so the keys after it were not pressed. Press them in a step of their own.").into());
            }
            has_moved |= chord.key == "Tab";
            let copies = match chord.key.to_lowercase().as_str() {
                "c" | "x" | "insert" => chord.is_shortcut(),
                key => key == "delete" && chord.modifiers.shift,
            };
            if copies && self.innermost(tab, None).await?.call("isSecret", &[]).await? == true {
                return Err(advice("That field holds a secret, which cannot be copied.").into());
            }
            self.strike(tab, chord).await;
        }
        Ok(element.world.clone())
    }

    pub(super) async fn upload(
        &self,
        tab: &Handle,
        target: &Target,
        files: &[PathBuf],
    ) -> Result<Arc<World>, Halt> {
        if files.is_empty() {
            return Err(advice("Name at least one file.").into());
        }
        let files: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
        let element = self.find(tab, Some(target)).await?;
        let (session, mut order, takes_many) = match element
            .world
            .pick("fileInput", &[element.argument()])
            .await?
        {
            Some(input) => {
                let node = input.describe().await?["backendNodeId"].take();
                let takes_many = input.call("takesMany", &[]).await? == true;
                (element.world.session.clone(), json!({ "backendNodeId": node }), takes_many)
            }
            None => {
                let (at, _) = self.aim(tab, target, Purpose::Press).await?;
                self.click(tab, at, MouseButton::Left, 1).await;
                let opened = self.tracker.until(|state| state.tab(tab)?.chooser.clone());
                let Some((session, opened)) = self.patience.within(self.limit / 8, opened).await
                else {
                    return Err(advice("The element was clicked, but it opened no file chooser. Read the page, and upload to a file field or the button that picks a file.").into());
                };
                self.tracker.edit(|state| state.tab_mut(tab)?.chooser.take());
                let node = json!({ "backendNodeId": opened["backendNodeId"] });
                (session, node, opened["mode"] == "selectMultiple")
            }
        };
        if files.len() > 1 && !takes_many {
            return Err(advice("This field takes only one file.").into());
        }
        order["files"] = files.into();
        self.cdp.call(Some(&session), "DOM.setFileInputFiles", order).await?;
        Ok(element.world.clone())
    }
}
