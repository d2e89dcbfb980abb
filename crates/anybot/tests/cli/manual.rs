use std::process::Command;

use crate::{PROGRAM, assert_has};

fn bash(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut bash = Command::new("bash");
    bash.args(["-ec", script, PROGRAM]).current_dir(&folder).env("LC_ALL", "C");
    let ran = bash.env_remove("LANGUAGE").env("ANYBOT_HOME", folder.path()).output().unwrap();
    assert!(ran.status.success(), "{ran:?}");
    String::from_utf8(ran.stdout).unwrap()
}

#[test]
fn bash_completes_a_command() {
    let script = r#"eval "$("$0" completions bash)"
        COMP_WORDS=(anybot routine pre) COMP_CWORD=2
        _anybot anybot pre routine
        echo "${COMPREPLY[@]}" $(ls)"#;
    assert_eq!(bash(script), "preview\n");
}

#[test]
fn each_command_has_a_man_page() {
    let pages = bash(r#""$0" manual man1; cat man1/anybot.1 man1/anybot-bot-add.1"#);
    assert_has(&pages, &[".TH anybot 1", "Check the sandbox", r"\-\-provider"]);
}
