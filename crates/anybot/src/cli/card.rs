//! Words a request, and the grants, rules and rulings that go with it.

use anybot_protocol::{
    Answer, Ask, AskState, Caution, Coverage, HOST, ItemId, OWN_COMPUTER, OpenAsk, Rule, Ruling,
    Subject,
};
use serde_json::{Value, json};

use super::visible;
use crate::words::Words;

/// Past either of these, the start of a command may have scrolled out of sight.
const SCREEN_ROWS: usize = 12;
const SCREEN_CHARACTERS: usize = 800;

/// All that the person needs in order to answer.
pub fn card(OpenAsk { id, ask, .. }: &OpenAsk, bot: &str, words: &Words) -> String {
    let mut lines = vec![number(*id, words) + &question(ask, bot, words)];
    let with = |key: &str, text: &str| format!("  {}", words.with(key, &json!({ "text": text })));
    let quoted = |text: &str| {
        let (rows, characters) = (text.lines().count(), text.chars().count());
        let size = json!({ "rows": rows, "characters": characters });
        let is_long = rows > SCREEN_ROWS || characters > SCREEN_CHARACTERS;
        let note = is_long.then(|| format!("  {}", words.with("cli-card-long", &size)));
        [visible::block(text)].into_iter().chain(note)
    };
    match &ask.subject {
        Subject::App { arguments, .. } | Subject::ServerTool { arguments, .. } => {
            for (name, value) in arguments {
                lines.push(format!("  {}:", visible::line(name)));
                lines.extend(quoted(value));
            }
        }
        Subject::Command { command, cwd, writes } => {
            lines.extend(quoted(command));
            lines.extend(cwd.iter().map(|cwd| with("cli-card-cwd", &visible::line(cwd))));
            match writes.as_deref() {
                None => lines.push(with("cli-card-writes-anything", "")),
                Some([]) => lines.push(with("cli-card-writes-nothing", "")),
                Some(folders) => lines.extend(
                    folders.iter().map(|folder| with("cli-card-writes", &visible::line(folder))),
                ),
            }
        }
        Subject::Change { path, diff } => {
            lines.extend(quoted(diff));
            lines.push(with("cli-card-file", &visible::line(path)));
        }
        Subject::Site { .. } => lines.push(with("cli-card-why-site", "")),
        Subject::Address { address, .. } => {
            lines.push(with("cli-card-why-address", &visible::line(address)))
        }
        Subject::Submit { submission } => {
            lines.push(with("cli-card-page", &visible::line(&submission.url)));
            lines.push(with("cli-card-control", &visible::line(&submission.control)));
            for (label, value) in &submission.fields {
                lines.extend(quoted(&format!("{label}: {value}")));
            }
        }
        Subject::TakeOver { reason, .. } => {
            lines.extend(quoted(reason));
            lines.push(with("cli-card-take-over", ""));
        }
        Subject::SeeScreen | Subject::ControlScreen | Subject::ReadBrowser => {
            lines.push(with(&format!("cli-card-{}", variant(&json!(ask.subject))), ""));
            lines.push(with("cli-card-once-is-a-turn", ""))
        }
        Subject::ComputerTools | Subject::LocalExecution | Subject::Profile { .. } => {
            lines.push(with("cli-card-once-is-a-turn", ""))
        }
    }
    lines.extend(ask.cautions.iter().map(|it| format!("  ! {}", caution(it, words))));
    match (&ask.always, &ask.subject) {
        (None, _) => {}
        (Some(_), Subject::ComputerTools) => lines.push(with("cli-card-always-tools", "")),
        (Some(_), Subject::LocalExecution) => lines.push(with("cli-card-always-local", "")),
        (Some(kept), _) => {
            lines.extend(kept.iter().map(|it| with("cli-card-always", &coverage(it, words))))
        }
    }
    lines.join("\n")
}

pub fn number(id: ItemId, words: &Words) -> String {
    words.with("cli-request", &json!({ "id": id.to_string() }))
}

pub fn question(ask: &Ask, bot: &str, words: &Words) -> String {
    let place = match &ask.subject {
        Subject::Site { host } => host.clone(),
        Subject::Address { host, port, .. } => format!("{host}:{port}"),
        Subject::App { tool, .. } => tool.clone(),
        Subject::ServerTool { server, tool, .. } => format!("{server}: {tool}"),
        Subject::Profile { name } => profile_name(name.as_deref(), words),
        _ => String::new(),
    };
    let arguments = json!({
        "bot": visible::line(bot),
        "computer": computer(&ask.computer, words),
        "place": visible::line(&place),
    });
    words.with(&format!("cli-ask-{}", variant(&json!(ask.subject))), &arguments)
}

pub fn how_to_answer(OpenAsk { id, ask, .. }: &OpenAsk, words: &Words) -> String {
    let key = if ask.always.is_some() { "cli-answer-with-always" } else { "cli-answer-with" };
    words.with(key, &json!({ "id": id.to_string() }))
}

/// Allowing a take-over grants nothing: it says that the person has finished.
pub fn outcome(ask: &Ask, words: &Words) -> String {
    match (&ask.subject, &ask.state) {
        (Subject::TakeOver { .. }, AskState::Answered { answer })
            if !matches!(answer, Answer::Deny { .. }) =>
        {
            words.get("cli-state-handed-back")
        }
        _ => state(&ask.state, words),
    }
}

pub fn state(state: &AskState, words: &Words) -> String {
    let state = json!(state);
    let outcome = state.get("answer").unwrap_or(&state);
    let worded = words.get(&format!("cli-state-{}", variant(outcome)));
    match outcome["reason"].as_str().filter(|reason| !reason.is_empty()) {
        Some(reason) => format!("{worded} ({})", visible::line(reason)),
        None => worded,
    }
}

pub fn coverage(coverage: &Coverage, words: &Words) -> String {
    let (key, what, folder) = match coverage {
        Coverage::Files { folder } => ("cli-covers-files", String::new(), folder.as_str()),
        Coverage::Command { prefix, folder } => {
            let prefix = Vec::from_iter(prefix.iter().map(|word| shell_word(word))).join(" ");
            match folder {
                Some(folder) => ("cli-covers-command-in", prefix, folder.as_str()),
                None => ("cli-covers-command", prefix, ""),
            }
        }
        Coverage::Site { host } => ("cli-covers-place", host.clone(), ""),
        Coverage::Address { host, port } => ("cli-covers-place", format!("{host}:{port}"), ""),
        Coverage::Profile { name, .. } => {
            ("cli-covers-profile", profile_name(name.as_deref(), words), "")
        }
        Coverage::ServerTool { name, tool, .. } => {
            ("cli-covers-server-tool", format!("{name}: {tool}"), "")
        }
        Coverage::SeeScreen => ("cli-covers-see-screen", String::new(), ""),
        Coverage::ControlScreen => ("cli-covers-control-screen", String::new(), ""),
        Coverage::ReadBrowser => ("cli-covers-read-browser", String::new(), ""),
    };
    words.with(key, &json!({ "what": visible::line(&what), "folder": visible::line(folder) }))
}

pub fn profile_name(name: Option<&str>, words: &Words) -> String {
    name.map_or_else(|| words.get("cli-profile-default"), visible::line)
}

pub fn rule(rule: &Rule, words: &Words) -> String {
    match rule {
        Rule::Own { text } => visible::line(text),
        usual => words.get(&format!("cli-rule-{}", variant(&json!(usual)))),
    }
}

pub fn ruling(ruling: &Ruling, words: &Words) -> String {
    let text = match ruling {
        Ruling::Grant { coverage: it } | Ruling::Never { coverage: it } => coverage(it, words),
        Ruling::Rule { rule: it } => rule(it, words),
        _ => String::new(),
    };
    words.with(&format!("cli-ruling-{}", variant(&json!(ruling))), &json!({ "text": text }))
}

/// As a shell needs it typed.
pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:=@+,".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// The tag of one of the protocol's enums.
pub fn variant(value: &Value) -> &str {
    value["type"].as_str().unwrap_or_default()
}

fn computer(name: &str, words: &Words) -> String {
    match name {
        OWN_COMPUTER => words.get("cli-computer-own"),
        HOST => words.get("cli-computer-host"),
        _ => words.with("cli-computer-named", &json!({ "name": visible::line(name) })),
    }
}

fn caution(caution: &Caution, words: &Words) -> String {
    let text = match caution {
        Caution::NoSandbox { problem } => words.problem(problem),
        Caution::Rule { rule: it } => rule(it, words),
        Caution::ForBot { name } => visible::line(name),
        _ => String::new(),
    };
    words.with(&format!("cli-caution-{}", variant(&json!(caution))), &json!({ "text": text }))
}

#[cfg(test)]
mod tests {
    use anybot_protocol::{Answer, BotId, Language};

    use super::*;

    /// Serde lists every variant when it meets an unknown one.
    fn variants<T: serde::de::DeserializeOwned + std::fmt::Debug>() -> Vec<String> {
        let error = serde_json::from_value::<T>(json!({ "type": "" })).unwrap_err().to_string();
        error.split('`').skip(3).step_by(2).map(str::to_owned).collect()
    }

    #[test]
    fn every_variant_is_worded() {
        let words = crate::words::words(None);
        for (family, variants) in [
            ("ask", variants::<Subject>()),
            ("caution", variants::<Caution>()),
            ("ruling", variants::<Ruling>()),
            ("rule", variants::<Rule>()),
            ("state", [variants::<AskState>(), variants::<Answer>()].concat()),
        ] {
            assert!(variants.len() > 3);
            for variant in variants.iter().filter(|it| !matches!(it.as_str(), "own" | "answered")) {
                assert!(words.has(&format!("cli-{family}-{variant}")), "{family} {variant}");
            }
        }
    }

    #[test]
    fn a_command_cannot_forge_the_lines_of_its_card_or_scroll_away_unnoticed() {
        let command = format!("touch a{}  May change: nothing", "\n".repeat(20));
        let folder = "/a\n  ! Safe".to_owned();
        let ask = Ask {
            computer: HOST.into(),
            subject: Subject::Command { command, cwd: None, writes: Some(vec![folder.clone()]) },
            cautions: vec![Caution::NoUndo, Caution::Rule { rule: Rule::Deleting }],
            always: Some(vec![Coverage::Command {
                prefix: vec!["touch".into(), "a b".into()],
                folder: Some(folder),
            }]),
            state: AskState::Open,
        };
        let open = OpenAsk { id: ItemId(7), bot: BotId(1), summary: String::new(), ask };
        let shown = card(&open, "Ada", &crate::words::words(Some(Language::English)));
        assert_eq!(
            Vec::from_iter(shown.lines().filter(|line| !line.starts_with("  │ "))),
            [
                "Request 7: Allow Ada to run this command on your computer?",
                "  That is 21 lines and 48 characters. Read it from its start.",
                "  May change: /a␊  ! Safe",
                "  ! This cannot be undone.",
                "  ! It matches an “Always ask” rule: Deleting files or folders",
                "  “Always” allows: commands that start with “touch 'a b'”, changing /a␊  ! Safe",
            ]
        );
    }
}
