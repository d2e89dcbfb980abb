//! What a program is given, and that nothing of it is left behind.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::fixtures::{is_locked, unruly};
use super::*;

#[tokio::test]
async fn a_program_gets_only_its_own_variables_and_its_key_stays_out_of_text() {
    let env = json!({ "API_KEY": "very-secret-value", "NOTES": "/srv/notes" });
    let server = server(json!({ "command": unruly("stdio", "plain"), "env": env }));
    let mut got: BTreeMap<String, String> =
        serde_json::from_str(&text(&server, "env").await).unwrap();
    for usual in ["LANG", "LC_ALL", "LC_CTYPE", "LOGNAME", "TMPDIR", "TZ", "USER"] {
        got.remove(usual);
    }
    let Setting { home, path, .. } = setting();
    let expected =
        json!({ "API_KEY": "•••", "HOME": home, "NOTES": "/srv/notes", "PATH": path.to_str() });
    assert_eq!(json!(got), expected);

    let died = call(&server, "die", json!({})).await.unwrap_err().to_string();
    assert!(died.ends_with("dying with •••\nExit status 3."), "{died}");
    assert!(has_tool(&server, "echo").await);
}

#[tokio::test]
async fn a_program_finds_those_that_lie_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["launcher", "beside"] {
        std::os::unix::fs::symlink("/bin/sh", folder.path().join(name)).unwrap();
    }
    let launcher = folder.path().join("launcher");
    let server = server(json!({ "command": launcher, "args": ["-c", "beside -c 'echo found'"] }));
    assert_eq!(server.tools().await, Err(Error::Ended { last_words: "found".into() }));
}

#[tokio::test]
async fn a_failed_start_is_explained() {
    let shell = |script: &str| json!({ "command": "sh", "args": ["-c", script] });
    let missing = server(json!({ "command": "no-such-program" })).tools().await;
    assert_eq!(missing, Err(Error::NoProgram { command: "no-such-program".into() }));
    let missing = server(json!({ "command": "API_KEY=abc npx" })).tools().await;
    assert_eq!(missing, Err(Error::NoProgram { command: "API_KEY=•••".into() }));

    let failed = server(shell("seq 100000 >&2; echo set a token >&2; exit 2")).tools().await;
    let Err(Error::Ended { last_words }) = failed else { panic!("{failed:?}") };
    assert!(last_words.len() < 2_000 && last_words.ends_with("set a token\nExit status 2."));

    assert_eq!(server(shell("yes")).tools().await, Err(Error::Flooded));

    let hasty = Setting { start_time: Duration::from_millis(200), ..setting() };
    let silent = Server::new(config(&shell("sleep 600")), hasty);
    assert_eq!(silent.tools().await, Err(Error::TimedOut));
    silent.close().await;

    let silent = server(shell("sleep 600"));
    let (started, ()) = tokio::join!(biased; silent.tools(), silent.close());
    assert!(matches!(started, Err(Error::Ended { .. })), "{started:?}");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn each_run_leaves_nothing_for_the_next() {
    let lock = tempfile::NamedTempFile::new().unwrap();
    let server = program(unruly("stdio", "stubborn"));
    for round in 0..6 {
        let locked = call(&server, "abandon", json!({ "file": lock.path() })).await.unwrap();
        assert!(locked.text == "locked" && is_locked(lock.path()), "round {round}");
        match round {
            0 | 1 => {
                server.close().await;
                assert!(!is_locked(lock.path()));
            }
            2 | 3 => assert!(call(&server, "die", json!({})).await.is_err()),
            4 => assert!(server.call("hang", Default::default(), Duration::ZERO).await.is_err()),
            _ => {}
        }
    }
    drop(server);
    until(async || !is_locked(lock.path())).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_tree_ends_when_the_engine_is_killed() {
    let lock = tempfile::NamedTempFile::new().unwrap();
    let config = json!(config(&json!({ "command": unruly("stdio", "stubborn") }))).to_string();
    let arguments = [config, "abandon".into(), json!({ "file": lock.path() }).to_string()];
    let mut engine = Command::new(HOST).args(arguments).stdout(Stdio::piped()).spawn().unwrap();
    let said = BufReader::new(engine.stdout.take().unwrap()).lines().next();
    let was_locked = is_locked(lock.path());
    engine.kill().unwrap();
    engine.wait().unwrap();
    assert!(said.unwrap().unwrap() == "locked" && was_locked);
    until(async || !is_locked(lock.path())).await;
}
