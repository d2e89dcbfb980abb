//! Words a routine.

use anybot_protocol::{Phrase, Routine, RoutineSettings, Trigger};
use jiff::tz::TimeZone;
use serde_json::{Value, json};

use super::{runs, times, visible};
use crate::words::Words;

/// A routine with its settings at the top level, where a script looks for `name`.
pub fn flat(routine: &Routine, bot: Option<&str>, words: &Words) -> Value {
    let mut flat = json!(routine.settings);
    flat["id"] = json!(routine.id);
    flat["bot"] = json!(bot);
    flat["paused"] = json!(routine.paused);
    flat["description"] = json!(when(routine, words));
    flat["next"] = routine.next_ms.iter().copied().map(times::utc).collect();
    flat["webhook_url"] = json!(routine.webhook_url);
    flat["problem"] = json!(routine.problem);
    flat["last_run"] = json!(routine.last_run.as_ref().map(runs::flat));
    flat
}

pub fn row(routine: &Routine, bot: Option<&str>, zone: &TimeZone, words: &Words) -> Vec<String> {
    let next = match routine.next_ms.first() {
        _ if routine.problem.is_some() => words.get("cli-routine-failing"),
        _ if routine.paused => words.get("cli-routine-paused"),
        next => next.map(|&ms| times::local(zone, ms)).unwrap_or_default(),
    };
    vec![
        visible::line(&routine.settings.name),
        visible::line(bot.unwrap_or_default()),
        when(routine, words),
        next,
        routine.last_run.as_ref().map(|run| runs::outcome(run, words)).unwrap_or_default(),
    ]
}

pub fn card(routine: &Routine, bot: Option<&str>, zone: &TimeZone, words: &Words) -> String {
    let settings = &routine.settings;
    let with = |key, text: &str| format!("  {}", words.with(key, &json!({ "text": text })));
    let mut lines = vec![visible::line(&settings.name)];
    lines.extend(bot.map(|bot| with("cli-routine-bot", &visible::line(bot))));
    lines.push(with("cli-routine-when", &when(routine, words)));
    let next = Vec::from_iter(routine.next_ms.iter().map(|&ms| times::local(zone, ms)));
    if routine.paused {
        lines.push(with("cli-routine-next", &words.get("cli-routine-paused")));
    } else if !next.is_empty() {
        lines.push(with("cli-routine-next", &next.join(", ")));
    }
    lines.extend(particulars(settings, words));
    if let Some(run) = &routine.last_run {
        let text = format!("{} {}", times::local(zone, run.due_ms), runs::outcome(run, words));
        lines.push(with("cli-routine-last", &text));
    }
    lines.extend(routine.problem.iter().map(|problem| format!("  ! {}", words.problem(problem))));
    lines.extend(routine.webhook_url.iter().map(|url| with("cli-routine-address", url)));
    lines.join("\n")
}

/// What it watches, runs and may spend.
pub fn particulars(settings: &RoutineSettings, words: &Words) -> Vec<String> {
    let with = |key, text: &str| format!("  {}", words.with(key, &json!({ "text": text })));
    let mut lines = Vec::new();
    match &settings.trigger {
        Some(Trigger::Webhook { events, .. }) if !events.is_empty() => {
            lines.push(with("cli-routine-events", &visible::line(&events.join(", "))))
        }
        Some(Trigger::Watch { command }) => {
            lines.extend([with("cli-routine-watch", ""), visible::block(command)])
        }
        Some(Trigger::Page { url, selector }) => {
            lines.push(with("cli-routine-page", &visible::line(url)));
            lines
                .extend(selector.iter().map(|it| with("cli-routine-selector", &visible::line(it))));
        }
        _ => {}
    }
    lines.extend([with("cli-routine-prompt", ""), visible::block(&settings.prompt)]);
    if let Some(check) = &settings.check {
        lines.extend([with("cli-routine-check", ""), visible::block(check)]);
    }
    lines.extend(settings.cap.tokens.map(|cap| with("cli-routine-tokens", &cap.to_string())));
    lines.extend(settings.cap.dollars.map(|cap| with("cli-routine-dollars", &cap.to_string())));
    lines
}

fn when(routine: &Routine, words: &Words) -> String {
    when_due(&routine.settings, routine.description.as_ref(), words)
}

pub fn when_due(settings: &RoutineSettings, schedule: Option<&Phrase>, words: &Words) -> String {
    let schedule = schedule.map(|it| words.phrase(it)).unwrap_or_default();
    match &settings.trigger {
        None => schedule,
        Some(Trigger::Watch { .. } | Trigger::Page { .. }) => {
            words.with("cli-when-watch", &json!({ "text": schedule }))
        }
        Some(Trigger::Webhook { source, .. }) => {
            words.with("cli-when-webhook", &json!({ "source": source }))
        }
        Some(Trigger::Folder { computer, path }) => words
            .with("cli-when-folder", &json!({ "computer": computer, "path": visible::line(path) })),
    }
}
