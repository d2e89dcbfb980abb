use anybot_permissions::AppAction;
use anybot_words::Words;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::Value;

use super::AppTool;

/// List every bot's routines.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListRoutines {
    /// Show this one in full, with its latest runs
    pub name: Option<String>,
}

impl AppTool for ListRoutines {
    fn action(&self) -> AppAction {
        AppAction::Look
    }

    fn title(&self) -> String {
        self.name.clone().unwrap_or_default()
    }
}

/// Have work or a reminder done later: once, on a schedule, or when something happens. It runs
/// even with the window closed.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateRoutine {
    pub name: String,
    /// The whole task. A run sees nothing of this chat
    pub prompt: String,
    #[serde(default)]
    #[schemars(schema_with = "schedule")]
    pub schedule: Option<Value>,
    /// A watch needs a schedule too; the others take none
    #[serde(default)]
    #[schemars(schema_with = "trigger")]
    pub trigger: Option<Value>,
    /// A command on the bot's computer that must exit 0 after each run
    pub check: Option<String>,
    /// Who runs it, if not you
    pub bot: Option<String>,
    /// Cap for each run
    pub run_tokens: Option<u64>,
    /// Cap for each run
    pub run_dollars: Option<f64>,
}

impl AppTool for CreateRoutine {
    fn action(&self) -> AppAction {
        AppAction::Change
    }

    fn check(&self) -> Result<(), String> {
        if self.schedule.is_none() && self.trigger.is_none() {
            return Err("Give a `schedule` or a `trigger`.".into());
        }
        if self.run_tokens == Some(0) || self.run_dollars == Some(0.0) {
            return Err("A cap of 0 would stop every run. For no cap, leave it out.".into());
        }
        check_timing(&self.schedule, &self.trigger)
    }

    fn title(&self) -> String {
        self.name.clone()
    }
}

/// Change, pause or resume a routine. What you leave out stays. A schedule or trigger is replaced
/// whole.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpdateRoutine {
    pub name: String,
    pub new_name: Option<String>,
    pub prompt: Option<String>,
    /// As in create_routine
    #[serde(default)]
    #[schemars(schema_with = "bare_schedule")]
    pub schedule: Option<Value>,
    #[serde(default)]
    #[schemars(schema_with = "bare_trigger")]
    pub trigger: Option<Value>,
    pub check: Option<String>,
    pub bot: Option<String>,
    pub paused: Option<bool>,
    /// Any of: schedule, trigger, check
    #[serde(default)]
    pub remove: Vec<String>,
}

impl UpdateRoutine {
    pub fn removes(&self, part: &str) -> bool {
        self.remove.iter().any(|name| name == part)
    }

    /// It does more than pause or resume.
    pub fn edits(&self) -> bool {
        [&self.new_name, &self.prompt, &self.check, &self.bot].iter().any(|text| text.is_some())
            || self.schedule.is_some()
            || self.trigger.is_some()
            || !self.remove.is_empty()
    }
}

impl AppTool for UpdateRoutine {
    fn action(&self) -> AppAction {
        AppAction::Change
    }

    fn check(&self) -> Result<(), String> {
        if !self.edits() && self.paused.is_none() {
            return Err(super::NOTHING_TO_CHANGE.into());
        }
        for part in &self.remove {
            let is_given = match part.as_str() {
                "schedule" => self.schedule.is_some(),
                "trigger" => self.trigger.is_some(),
                "check" => self.check.is_some(),
                _ => return Err("`remove` takes only schedule, trigger and check.".into()),
            };
            if is_given {
                return Err(format!("Either give a new `{part}` or remove it, not both."));
            }
        }
        check_timing(&self.schedule, &self.trigger)
    }

    fn title(&self) -> String {
        self.name.clone()
    }
}

/// Delete a routine and its history.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeleteRoutine {
    pub name: String,
}

impl AppTool for DeleteRoutine {
    fn action(&self) -> AppAction {
        AppAction::Weighty
    }

    fn title(&self) -> String {
        self.name.clone()
    }
}

/// Start a run as soon as the routine's bot is idle. This does not wait for it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunRoutineNow {
    pub name: String,
}

impl AppTool for RunRoutineNow {
    fn action(&self) -> AppAction {
        AppAction::Change
    }

    fn title(&self) -> String {
        self.name.clone()
    }
}

fn check_timing(schedule: &Option<Value>, trigger: &Option<Value>) -> Result<(), String> {
    let schedule = schedule.as_ref().and_then(|it| anybot_schedule::parse(it).err());
    let trigger = trigger.as_ref().and_then(|it| anybot_triggers::parse(it).err());
    schedule.or(trigger).map_or(Ok(()), |problem| Err(Words::english().problem(&problem)))
}

fn schedule(_: &mut SchemaGenerator) -> Schema {
    json_schema!({
        "type": "object",
        "properties": {
            "frequency": {
                "type": "string",
                "enum": ["once", "minutely", "hourly", "daily", "weekly", "monthly", "yearly"],
            },
            "interval": {"type": "integer", "description": "Every Nth; 1 if left out"},
            "time": {"type": "string", "description": "HH:MM. Not for minutely or hourly"},
            "date": {"type": "string", "description": "YYYY-MM-DD, for once"},
            "daysOfWeek": {
                "type": "array",
                "items": {"type": "string"},
                "description": "MO to SU, for weekly",
            },
            "monthDay": {"type": "integer", "description": "31 is any month's last day"},
            "weekdayOfMonth": {
                "type": "object",
                "properties": {"week": {"type": "integer"}, "day": {"type": "string"}},
                "description": "Instead of monthDay. Week 1 to 5, or -1 for the last",
            },
            "month": {"type": "integer", "description": "For yearly"},
            "timezone": {"type": "string", "description": "IANA name. Leave out for the person's"},
            "until": {"type": "string", "description": "Last day, YYYY-MM-DD"},
        },
        "required": ["frequency"],
    })
}

fn trigger(_: &mut SchemaGenerator) -> Schema {
    json_schema!({
        "type": "object",
        "properties": {
            "type": {"type": "string", "enum": ["webhook", "watch", "folder"]},
            "source": {"type": "string", "description": "webhook: github, sentry, pagerduty or bearer"},
            "events": {
                "type": "array",
                "items": {"type": "string"},
                "description": "webhook: only these kinds, such as push",
            },
            "command": {
                "type": "string",
                "description": "watch: runs on the bot's computer at no cost, and wakes it when the output changes",
            },
            "url": {"type": "string", "description": "watch: a page's text, instead of a command"},
            "selector": {"type": "string", "description": "CSS, to watch only part of the page"},
            "path": {"type": "string", "description": "folder: new files here wake the bot"},
            "computer": {"type": "string", "description": "folder: bot or host"},
        },
        "required": ["type"],
    })
}

fn bare_schedule(generator: &mut SchemaGenerator) -> Schema {
    bare(schedule(generator))
}

fn bare_trigger(generator: &mut SchemaGenerator) -> Schema {
    bare(trigger(generator))
}

/// Every request carries these schemas, so their words are sent only once.
fn bare(mut schema: Schema) -> Schema {
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for property in properties.into_iter().flat_map(|properties| properties.values_mut()) {
        property.as_object_mut().and_then(|property| property.shift_remove("description"));
    }
    schema
}
