//! Reads a trigger as people and models type it.

use anybot_protocol::{HOST, OWN_COMPUTER, Problem, Trigger, WebhookSource};
use serde_json::{Map, Value};

type Result<T> = std::result::Result<T, Problem>;

const FIELDS: [&str; 8] =
    ["type", "source", "events", "command", "url", "selector", "path", "computer"];
const MOST_EVENTS: usize = 50;
const EVENT_BYTES: usize = 100;
const COMMAND_BYTES: usize = 10_000;
const URL_BYTES: usize = 8_000;
const SELECTOR_BYTES: usize = 300;
const PATH_BYTES: usize = 1_000;
const QUOTED_LETTERS: usize = 60;

/// Tidies a trigger, or names the field that is wrong. `value` may also be a string of JSON, or
/// only the type.
pub fn parse(value: &Value) -> Result<Trigger> {
    let mut fields = Fields::of(value)?;
    let trigger = match fields.kind()?.as_str() {
        "webhook" => Trigger::Webhook { source: fields.source()?, events: fields.events()? },
        "watch" if !fields.0.contains_key("url") => fields.watch()?,
        "watch" | "page" => fields.page()?,
        "folder" => fields.folder()?,
        other => return Err(invalid("type", &other.into())),
    };
    match fields.0.keys().next() {
        Some(name) => Err(Problem::TriggerUnknownField { name: name.clone() }),
        None => Ok(trigger),
    }
}

/// Those that have not been read yet, under their proper names.
struct Fields(Map<String, Value>);

impl Fields {
    fn of(value: &Value) -> Result<Self> {
        let object = match value {
            Value::Object(object) => object.clone(),
            Value::String(text) if text.trim().chars().all(|c| c.is_ascii_alphabetic()) => {
                Map::from_iter([("type".to_owned(), value.clone())])
            }
            Value::String(text) => {
                serde_json::from_str(text).map_err(|_| Problem::TriggerUnreadable)?
            }
            _ => return Err(Problem::TriggerUnreadable),
        };
        let mut fields = Map::new();
        // Some models fill in every field of a schema, and leave those that they do not mean blank.
        for (typed, value) in object.into_iter().filter(|(_, value)| !is_blank(value)) {
            let name = match typed.trim().to_lowercase().as_str() {
                "kind" => "type".to_owned(),
                "event" => "events".to_owned(),
                name if FIELDS.contains(&name) => name.to_owned(),
                _ => return Err(Problem::TriggerUnknownField { name: shortened(&typed) }),
            };
            if fields.get(&name).is_some_and(|other| *other != value) {
                return Err(invalid(&name, &value));
            }
            fields.insert(name, value);
        }
        Ok(Self(fields))
    }

    fn kind(&mut self) -> Result<String> {
        if let Some(kind) = self.word("type")? {
            return Ok(kind);
        }
        let telling =
            [("command", "watch"), ("url", "page"), ("path", "folder"), ("source", "webhook")];
        let found = telling.iter().find(|(field, _)| self.0.contains_key(*field));
        found.map(|(_, kind)| (*kind).to_owned()).ok_or_else(|| missing("type"))
    }

    fn source(&mut self) -> Result<WebhookSource> {
        let Some(name) = self.word("source")? else { return Ok(WebhookSource::Bearer) };
        serde_json::from_value(name.replace([' ', '-', '_'], "").into())
            .map_err(|_| invalid("source", &name.into()))
    }

    fn events(&mut self) -> Result<Vec<String>> {
        let Some(value) = self.0.shift_remove("events") else { return Ok(Vec::new()) };
        let mut events = Vec::new();
        for entry in value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice) {
            let list = entry.as_str().ok_or_else(|| invalid("events", entry))?;
            for event in list.split(',').map(|event| event.trim().to_lowercase()) {
                if !event.is_empty() && !events.contains(&event) {
                    events.push(event);
                }
                if events.len() > MOST_EVENTS {
                    return Err(invalid("events", &value));
                }
            }
        }
        let is_plain = |c: char| c.is_alphanumeric() || "._-:/".contains(c);
        let is_kind = |event: &str| event.len() <= EVENT_BYTES && event.chars().all(is_plain);
        if let Some(wrong) = events.iter().find(|event| *event != "*" && !is_kind(event)) {
            return Err(invalid("events", &wrong.as_str().into()));
        }
        Ok(if events.iter().any(|event| event == "*") { Vec::new() } else { events })
    }

    fn watch(&mut self) -> Result<Trigger> {
        self.skip_own_computer();
        Ok(Trigger::Watch { command: self.required("command", COMMAND_BYTES)? })
    }

    fn page(&mut self) -> Result<Trigger> {
        self.skip_own_computer();
        let typed = self.required("url", URL_BYTES)?;
        let url = anybot_web::address(&typed).map_err(|_| invalid("url", &typed.into()))?;
        match self.text("selector")? {
            Some(text) if text.len() > SELECTOR_BYTES || !anybot_web::is_selector(&text) => {
                Err(invalid("selector", &text.into()))
            }
            selector => Ok(Trigger::Page { url: url.into(), selector }),
        }
    }

    fn skip_own_computer(&mut self) {
        if self.0.get("computer").and_then(Value::as_str).is_some_and(is_own_computer) {
            self.0.shift_remove("computer");
        }
    }

    fn folder(&mut self) -> Result<Trigger> {
        let path = self.required("path", PATH_BYTES)?;
        let computer = match self.word("computer")? {
            None if path.starts_with(['/', '~']) => HOST.to_owned(),
            None => OWN_COMPUTER.to_owned(),
            Some(name) if name == HOST || name == OWN_COMPUTER => name,
            Some(name) => return Err(invalid("computer", &name.into())),
        };
        let leads_out = computer == OWN_COMPUTER && path.split('/').any(|part| part == "..");
        if leads_out || path.contains(char::is_control) {
            return Err(invalid("path", &path.into()));
        }
        Ok(Trigger::Folder { computer, path })
    }

    fn required(&mut self, name: &str, limit: usize) -> Result<String> {
        let text = self.text(name)?.ok_or_else(|| missing(name))?;
        if text.len() > limit || text.contains('\0') {
            return Err(invalid(name, &text.into()));
        }
        Ok(text)
    }

    fn word(&mut self, name: &str) -> Result<Option<String>> {
        Ok(self.text(name)?.map(|text| text.to_lowercase()))
    }

    fn text(&mut self, name: &str) -> Result<Option<String>> {
        match self.0.shift_remove(name) {
            None => Ok(None),
            Some(Value::String(text)) => Ok(Some(text.trim().to_owned())),
            Some(other) => Err(invalid(name, &other)),
        }
    }
}

fn is_own_computer(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(OWN_COMPUTER)
}

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(entries) => entries.is_empty(),
        _ => false,
    }
}

fn missing(name: &str) -> Problem {
    Problem::TriggerMissing { name: name.to_owned() }
}

fn invalid(name: &str, value: &Value) -> Problem {
    Problem::TriggerInvalid { name: name.to_owned(), value: shortened(&value.to_string()) }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(QUOTED_LETTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
