//! Plays what the person does in the live view. Nothing here may be logged.

use std::time::Duration;

use anybot_protocol::{LiveInput, Modifiers, MouseButton};
use serde_json::{Value, json};
use tokio::time::timeout;
use url::Url;

use super::Live;
use super::keys::{Press, bits};
use crate::fence::destination;
use crate::page::VIEWPORT;

/// A page that is busy or loading must not hold up the person's next move for longer.
const ANSWER_TIME: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Hands {
    held: Option<MouseButton>,
    at: (f64, f64),
    /// Since the focus last moved.
    has_typed: bool,
}

impl Live {
    pub async fn input(&self, input: LiveInput) {
        let hands = &mut *self.hands.lock().await;
        if !*self.taken_over.borrow() {
            return;
        }
        match input {
            LiveInput::AnswerDialog { accept, text } => {
                self.typed.lock().remember(&text);
                let _ = timeout(ANSWER_TIME, self.tabs.answer_dialog(accept, Some(&text))).await;
            }
            LiveInput::SwitchTab { number } => {
                self.leave_field(hands).await;
                let _ = timeout(ANSWER_TIME, self.tabs.switch(number)).await;
            }
            LiveInput::Go { url } => {
                if let Some(url) = typed_address(&url) {
                    self.leave_field(hands).await;
                    self.typed.lock().remember_address(&url);
                    self.send("Page.navigate", json!({ "url": url.as_str() }));
                }
            }
            LiveInput::Back => {
                self.leave_field(hands).await;
                let _ = timeout(ANSWER_TIME, self.tabs.go_back()).await;
            }
            LiveInput::Reload => {
                self.leave_field(hands).await;
                self.send("Page.reload", json!({}));
            }
            _ if self.tabs.watch().borrow().dialog.is_some() => {}
            LiveInput::Move { x, y } => {
                hands.at = (x, y);
                self.send("Input.dispatchMouseEvent", hands.event("mouseMoved"));
            }
            LiveInput::Wheel { x, y, dx, dy } => {
                hands.at = (x, y);
                let mut event = hands.event("mouseWheel");
                (event["deltaX"], event["deltaY"]) = (dx.into(), dy.into());
                self.send("Input.dispatchMouseEvent", event);
            }
            LiveInput::Button { x, y, button, down, clicks, modifiers } => {
                self.leave_field(hands).await;
                (hands.at, hands.held) = ((x, y), down.then_some(button));
                let mut event = hands.event(if down { "mousePressed" } else { "mouseReleased" });
                event["button"] = json!(button);
                event["clickCount"] = clicks.clamp(1, 3).into();
                event["modifiers"] = bits(modifiers).into();
                self.call("Input.dispatchMouseEvent", event).await;
            }
            LiveInput::Key { key, code, modifiers } => {
                self.press(hands, Press { key: &key, code: &code, modifiers }).await;
            }
            LiveInput::Text { text } => {
                self.typed.lock().paste(&text);
                self.enter_field(hands).await;
                self.call("Input.insertText", json!({ "text": text })).await;
            }
        }
    }

    pub(super) async fn let_go(&self) {
        let hands = &mut *self.hands.lock().await;
        self.leave_field(hands).await;
        if let Some(button) = hands.held.take() {
            let mut event = hands.event("mouseReleased");
            event["button"] = json!(button);
            self.send("Input.dispatchMouseEvent", event);
        }
    }

    async fn press(&self, hands: &mut Hands, press: Press<'_>) {
        if press.is_ignored() {
            return;
        }
        match press.character() {
            Some(character) => {
                self.typed.lock().push(character);
                self.enter_field(hands).await;
            }
            None if press.key == "Backspace" && press.modifiers == Modifiers::default() => {
                self.typed.lock().backspace();
            }
            None if ["Enter", "Tab", "Escape"].contains(&press.key) => {
                self.leave_field(hands).await
            }
            None => self.typed.lock().end_run(),
        }
        for event in press.events() {
            self.call("Input.dispatchKeyEvent", event).await;
        }
    }

    /// Before every character, since a page may move the focus itself.
    async fn enter_field(&self, hands: &mut Hands) {
        hands.has_typed = true;
        let _ = timeout(ANSWER_TIME, self.tabs.guard_typing()).await;
    }

    /// After edits in the middle, only the field knows what the keys have come to.
    async fn leave_field(&self, hands: &mut Hands) {
        self.typed.lock().end_run();
        if std::mem::take(&mut hands.has_typed)
            && let Ok(Some(value)) = timeout(ANSWER_TIME, self.tabs.guard_typing()).await
        {
            self.typed.lock().remember(&value);
        }
    }

    fn send(&self, method: &str, params: Value) {
        if let Some(session) = self.tabs.current_session() {
            self.cdp.send(Some(&session), method, params);
        }
    }

    /// Input that opens a dialog is not answered until that has closed.
    async fn call(&self, method: &str, params: Value) -> Option<Value> {
        let mut page = self.tabs.watch();
        let answer = self.cdp.call(Some(&self.tabs.current_session()?), method, params);
        tokio::select! {
            answer = timeout(ANSWER_TIME, answer) => answer.ok()?.ok(),
            _ = page.wait_for(|page| page.dialog.is_some()) => None,
        }
    }
}

impl Hands {
    fn event(&self, kind: &str) -> Value {
        let pixel =
            |fraction: f64, size: u32| (fraction * f64::from(size)).clamp(0.0, f64::from(size - 1));
        let (button, buttons) = match self.held {
            None => ("none", 0),
            Some(MouseButton::Left) => ("left", 1),
            Some(MouseButton::Right) => ("right", 2),
            Some(MouseButton::Middle) => ("middle", 4),
        };
        let (x, y) = (pixel(self.at.0, VIEWPORT.0), pixel(self.at.1, VIEWPORT.1));
        json!({ "type": kind, "x": x, "y": y, "button": button, "buttons": buttons })
    }
}

/// As in any address bar, the scheme may be left out.
fn typed_address(typed: &str) -> Option<Url> {
    let typed = typed.trim();
    if let Ok(url) = Url::parse(typed)
        && url.has_authority()
    {
        return destination(&url).map(|_| url);
    }
    let url =
        Url::parse(&format!("https://{typed}")).ok().filter(|url| url.username().is_empty())?;
    match destination(&url)?.1.host.fixed_addresses() {
        Some(_) => Url::parse(&format!("http://{typed}")).ok(),
        None => Some(url),
    }
}

#[cfg(test)]
mod tests {
    use super::typed_address;

    #[test]
    fn the_address_bar_leads_only_to_the_web() {
        for (typed, expected) in [
            (" site.test/a?b=http://c ", Some("https://site.test/a?b=http://c")),
            ("http://site.test", Some("http://site.test/")),
            ("localhost:8000", Some("http://localhost:8000/")),
            ("file:///etc/hosts", None),
            ("chrome://settings", None),
            ("javascript:alert(1)", None),
            ("view-source:http://site.test", None),
            ("mailto:amy@site.test", None),
            ("", None),
        ] {
            assert_eq!(typed_address(typed).map(String::from).as_deref(), expected, "{typed}");
        }
    }
}
