//! What an export says of each item. It leaves out thinking, helpers, commands, typed text and
//! tools' results, where a secret could lie that the person has never seen.

use anybot_protocol::{Attachment, Body, CallState, Direction, Item, Notice, TextState, ToolCall};
use anybot_words::Words;
use jiff::tz::TimeZone;
use serde_json::json;
use url::Url;

use super::markdown::{self, SEPARATOR, code, plain};
use crate::memory::local;

pub(super) struct Writer {
    pub bot: String,
    pub words: Words,
    pub zone: TimeZone,
}

impl Writer {
    pub fn title(&self) -> String {
        format!("# {}", plain(&self.words.with("export-title", &json!({ "name": self.bot }))))
    }

    pub fn entry(&self, item: &Item) -> Option<String> {
        if item.helper.is_some() {
            return None;
        }
        match &item.body {
            Body::User { attachments, .. } => {
                Some(self.message(&self.words.get("export-you"), item, attachments))
            }
            Body::AssistantText { state: TextState::Replaced, .. } => None,
            Body::AssistantText { .. } if item.text.trim().is_empty() => None,
            Body::AssistantText { state, .. } => {
                let message = self.message(&self.bot, item, &[]);
                Some(match state {
                    TextState::Complete => message,
                    _ => format!("{message}\n\n{}", aside(&self.words.get("export-unfinished"))),
                })
            }
            Body::SendMessage { direction, name, attachments, .. } => {
                let speakers = match direction {
                    Direction::Sent => format!("{} → {name}", self.bot),
                    Direction::Received => format!("{name} → {}", self.bot),
                };
                Some(self.message(&speakers, item, attachments))
            }
            Body::ToolCall(call) => {
                let mark = if call.state == CallState::Done { '✓' } else { '✗' };
                Some(format!("{mark} {}", code(&format!("{} {}", call.tool, subject(call)))))
            }
            Body::Notice { notice } => self.notice(notice, item.at_ms),
            Body::Thinking { .. } | Body::Request(_) | Body::Changes(_) => None,
        }
    }

    fn message(&self, speaker: &str, item: &Item, attachments: &[Attachment]) -> String {
        let time = local(item.at_ms, &self.zone).strftime("%Y-%m-%d %H:%M");
        let heading = format!("## {} {SEPARATOR} {time}", plain(speaker));
        let text = Some(markdown::contained(&item.text)).filter(|text| !text.is_empty());
        let attached = self.words.get("export-attached");
        let files = attachments.iter().map(|file| format!("{attached} {}", code(&file.path)));
        Vec::from_iter([heading].into_iter().chain(text).chain(files)).join("\n\n")
    }

    fn notice(&self, notice: &Notice, at_ms: i64) -> Option<String> {
        let sentence = self.words.notice(notice, at_ms);
        // Any further line is a provider's own words.
        let line = aside(sentence.lines().next()?);
        match notice {
            Notice::Retrying { .. } | Notice::Summarised | Notice::CommandEnded { .. } => None,
            Notice::NewTopic => Some(format!("---\n\n{line}")),
            Notice::Remembered { note } | Notice::Forgot { note } => {
                Some(format!("{line} {}", code(&note.text)))
            }
            _ => Some(line),
        }
    }
}

/// The file, site or skill that a call was about. Any other title could hold a key or a password.
fn subject(ToolCall { tool, title, .. }: &ToolCall) -> String {
    match tool.as_str() {
        "read_file" | "write_file" | "edit_file" | "use_skill" | "save_skill" => title.clone(),
        "web_fetch" | "browser_open" => {
            let address = Url::parse(title).ok();
            address.as_ref().and_then(Url::host_str).unwrap_or_default().to_owned()
        }
        _ => String::new(),
    }
}

fn aside(text: &str) -> String {
    format!("*{}*", plain(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_names_no_command_no_typed_text_and_only_the_site_of_an_address() {
        let shown = |tool: &str, title: &str| {
            let call = json!({ "tool": tool, "title": title, "arguments": "", "state": "done" });
            subject(&serde_json::from_value(call).unwrap())
        };
        assert_eq!(shown("web_fetch", "https://me:pw@example.com/hook/pw?key=pw"), "example.com");
        for tool in ["shell", "browser_act", "computer_use_typing", "browser_open", "a_new_tool"] {
            assert_eq!(shown(tool, "me:pw"), "");
        }
    }
}
