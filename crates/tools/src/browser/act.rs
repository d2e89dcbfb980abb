//! `browser_act`: from flat arguments, which any model can write, to one step on a page.

use anybot_browser::page::{Act, Direction, Target};
use anybot_protocol::MouseButton;
use anybot_protocol::request::FILES_LIMIT;
use schemars::JsonSchema;
use serde::Deserialize;

const ACTIONS: &str = "click, double_click, right_click, type, press, select, hover, drag, scroll, \
    upload, wait, back, switch_tab, close_tab, accept_dialog, dismiss_dialog";
const MOST_CHARACTERS: usize = 100_000;

/// Do one thing on the browser's current page, and get what changed. Downloads land in your folder.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BrowserAct {
    /// click, double_click, right_click, type, press, select, hover, drag, scroll, upload, wait,
    /// back, switch_tab, close_tab, accept_dialog or dismiss_dialog
    action: String,
    /// The control, such as e12
    #[serde(rename = "ref")]
    reference: Option<String>,
    /// type: replaces the field's text. press: keys, such as Enter or ctrl+a. select: the option.
    /// scroll: up, down, left or right. upload: a file in your folder. wait: text to wait for.
    /// accept_dialog: the answer
    #[serde(alias = "key", alias = "keys", alias = "value", alias = "direction", alias = "path")]
    // Typing nothing empties a field, and a space is a key.
    #[schemars(length(min = 0))]
    text: Option<String>,
    /// Press Enter after typing
    submit: Option<bool>,
    /// Several options or files
    items: Option<Vec<String>>,
    /// With y, a place in browser_screenshot, instead of ref
    x: Option<f64>,
    y: Option<f64>,
    /// drag: the ref to drop on, or else to_x and to_y
    to: Option<String>,
    to_x: Option<f64>,
    to_y: Option<f64>,
    /// A tab's number
    tab: Option<u32>,
    /// wait: at most 30
    seconds: Option<f64>,
}

impl BrowserAct {
    pub fn act(&self) -> Result<Act, String> {
        let action = self.action.trim().to_lowercase().replace([' ', '-'], "_");
        let needs = |what: &str| format!("{action} needs {what}.");
        if self.text.as_ref().is_some_and(|text| text.chars().count() > MOST_CHARACTERS) {
            return Err(format!("`text` can have at most {MOST_CHARACTERS} characters."));
        }
        let place = self.place()?;
        let control =
            || place.clone().ok_or_else(|| needs("`ref`, such as e12, from the page's outline"));
        let click = |button, count| control().map(|target| Act::Click { target, button, count });
        let text = self.text.clone().filter(|text| !text.is_empty());
        let tab = self.tab.filter(|tab| *tab > 0).or_else(|| text.as_ref()?.trim().parse().ok());
        let items = |what: &str| {
            let several = self.items.clone().filter(|items| !items.is_empty());
            several.or(text.clone().map(|one| vec![one])).ok_or_else(|| needs(what))
        };
        Ok(match &*action {
            "click" => click(MouseButton::Left, 1)?,
            "double_click" => click(MouseButton::Left, 2)?,
            "right_click" => click(MouseButton::Right, 1)?,
            "type" | "fill" => Act::Type {
                text: self.text.clone().ok_or_else(|| needs("`text`"))?,
                submit: self.submit.unwrap_or_default(),
                target: place,
            },
            "press" => Act::Press {
                keys: match text.as_deref() {
                    Some(" ") => "Space".to_owned(),
                    _ => text.ok_or_else(|| needs("the keys as `text`, such as Enter"))?,
                },
                target: place,
            },
            "select" => Act::Select { target: control()?, options: items("the option as `text`")? },
            "hover" => Act::Hover { target: control()? },
            "drag" => Act::Drag {
                from: control()?,
                to: target(self.to.as_deref(), self.to_x, self.to_y)?
                    .ok_or_else(|| needs("`to`, a ref, or else `to_x` and `to_y`"))?,
            },
            "scroll" => Act::Scroll {
                direction: direction(text.as_deref())
                    .ok_or_else(|| needs("up, down, left or right as `text`"))?,
                target: place,
            },
            "upload" => match items("the file's path as `text`")? {
                paths if paths.len() > FILES_LIMIT => {
                    return Err(format!("Upload at most {FILES_LIMIT} files at once."));
                }
                paths => Act::Upload {
                    target: control()?,
                    files: paths.into_iter().map(Into::into).collect(),
                },
            },
            "wait" => {
                let usual = if text.is_some() { 20.0 } else { 2.0 };
                Act::Wait { text, seconds: self.seconds.filter(|it| *it > 0.0).unwrap_or(usual) }
            }
            "back" | "go_back" => Act::Back,
            "switch_tab" => {
                Act::SwitchTab { number: tab.ok_or_else(|| needs("`tab`, its number"))? }
            }
            "close_tab" => Act::CloseTab { number: tab },
            "accept_dialog" => Act::Dialog { accept: true, text },
            "dismiss_dialog" => Act::Dialog { accept: false, text: None },
            _ => {
                return Err(format!(
                    "`action` must be one of: {ACTIONS}. To go to an address, call browser_open."
                ));
            }
        })
    }

    pub fn place(&self) -> Result<Option<Target>, String> {
        target(self.reference.as_deref(), self.x, self.y)
    }

    pub(super) fn may_submit(&self) -> bool {
        !matches!(
            self.act(),
            Ok(Act::Hover { .. }
                | Act::Scroll { .. }
                | Act::Wait { .. }
                | Act::Back
                | Act::SwitchTab { .. }
                | Act::CloseTab { .. }
                | Act::Dialog { accept: false, .. })
        )
    }

    /// `control` stands in for the ref.
    pub fn title(&self, control: Option<&str>) -> String {
        let words = self.text.iter().chain(self.items.iter().flatten()).map(String::as_str);
        let given = control.or(self.reference.as_deref()).into_iter().chain(words);
        given.fold(self.action.clone(), |title, part| title + " " + part)
    }
}

/// A ref wins, since some models fill every argument that they do not need with 0.
fn target(
    reference: Option<&str>,
    x: Option<f64>,
    y: Option<f64>,
) -> Result<Option<Target>, String> {
    match (reference, x, y) {
        (Some(reference), ..) => {
            let bare = reference.trim_matches(['[', ']', ' ', '@']).trim_start_matches("ref=");
            let is_ref = bare.len() <= 20
                && bare.ends_with(|last: char| last.is_ascii_digit())
                && bare.chars().all(|character| character.is_ascii_alphanumeric());
            match is_ref {
                true => Ok(Some(Target::Ref(bare.to_owned()))),
                false => Err("A ref looks like e12. It follows each control in what browser_read \
                              returns. A label or a CSS selector does not work."
                    .into()),
            }
        }
        (None, None, None) | (None, Some(0.0), Some(0.0)) => Ok(None),
        (None, Some(x), Some(y)) => Ok(Some(Target::At { x, y })),
        _ => Err("A position needs both x and y.".into()),
    }
}

fn direction(text: Option<&str>) -> Option<Direction> {
    match &*text.unwrap_or("down").trim().to_lowercase() {
        "up" => Some(Direction::Up),
        "down" => Some(Direction::Down),
        "left" => Some(Direction::Left),
        "right" => Some(Direction::Right),
        _ => None,
    }
}
