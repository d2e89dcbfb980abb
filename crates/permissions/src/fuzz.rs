//! The fuzz target of the command classifier. It only decides: nothing is ever run.

use std::path::PathBuf;

use anybot_protocol::{BotId, HOST, Settings};

use crate::shell::{Script, copies_files};
use crate::{Action, Decision, Effect, Findings, Need, Places, Refusal, Rights, Situation, decide};

/// Any text gets a decision, and cannot hide a line before it that writes or is always refused.
pub fn command(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    copies_files(&text);
    for part in Script::read(&text).shortened().calls() {
        assert!(part.prefix().is_none_or(|prefix| part.starts_with(&prefix)), "{part:?}");
    }
    let writing = on_host(format!("touch a\n{text}"));
    assert!(matches!(writing, Decision::Ask(_) | Decision::Refuse(_)), "{writing:?}");
    let refused = on_host(format!("reboot\n{text}"));
    assert!(matches!(refused, Decision::Refuse(Refusal::Forbidden { .. })), "{refused:?}");
}

/// For a bot with no grants, on a made-up disk with no links.
fn on_host(command: String) -> Decision {
    let home = PathBuf::from("/home/ann");
    let cwd = Some("/home/ann/project".into());
    let action = Action::Run { command, cwd, writes: None, outside_sandbox: false };
    let effect = Effect { computer: HOST.into(), action };
    let rights =
        Rights { bot: Some(BotId(1)), computer_tools: true, network: true, grants: Vec::new() };
    let situation = Situation {
        rights: vec![rights],
        settings: Settings { local_execution: true, ..Settings::default() },
        ..Situation::default()
    };
    let mut findings =
        Findings { sandbox: Some(Ok(())), undoable: Some(true), ..Findings::default() };
    match decide(&effect, &situation, &findings) {
        Decision::Find(Need::Places(paths)) => {
            let resolved = paths.iter().map(|path| (path.clone(), home.join(path))).collect();
            findings.places =
                Some(Places { resolved, own: Default::default(), installation: None, home });
            decide(&effect, &situation, &findings)
        }
        decision => decision,
    }
}
