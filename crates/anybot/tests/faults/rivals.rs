//! Several engines started at once on one data folder.

use futures_util::future::join_all;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Child;

use crate::audit::is_interruption;
use crate::*;

/// Returns those that serve. The others must have said why they do not.
async fn start_at_once(install: &Install, count: usize) -> Vec<Child> {
    let engines: Vec<_> =
        (0..count).map(|_| install.command(&["serve"]).spawn().unwrap()).collect();
    let fates = engines.into_iter().map(async |mut engine| {
        let mut lines = BufReader::new(engine.stdout.as_mut().unwrap()).lines();
        if tokio::time::timeout(PATIENCE, lines.next_line()).await.unwrap().unwrap().is_some() {
            return Some(engine);
        }
        assert!(Ran::of(engine).await.failed(1).contains("already running"));
        None
    });
    join_all(fates).await.into_iter().flatten().collect()
}

async fn one_wins(install: &Install, count: usize) {
    let [mut winner] = start_at_once(install, count).await.try_into().unwrap();
    assert_eq!(install.address().map(|address| address.pid), winner.id());
    winner.kill().await.unwrap();
    processes::until_none(install).await;
}

#[tokio::test]
async fn of_engines_started_at_once_one_serves_and_the_others_touch_nothing() {
    let (install, mut rng) = (install(), seeded());
    one_wins(&install, 4).await;
    let mut team = Team::start(install, &mut rng).await;
    let mut started = 4;
    for round in 1..=rounds() {
        let count = rng.usize(2..=6);
        // A rival that swept the temporary folders, or recovered the turn, would spoil this.
        let command = "touch /tmp/mine; echo begun; until [ -e go ]; do sleep 0.05; done; \
            rm go /tmp/mine && echo whole";
        team.app
            .model
            .push(Reply::call("shell", json!({ "command": command, "wait_seconds": 600 })));
        let turn = team.give(0, Job::Command).await.unwrap();
        team.app.item(|item| item.text.contains("begun")).await;
        assert!(start_at_once(&team.app.install, count).await.is_empty());
        std::fs::write(team.app.folder().join("go"), "").unwrap();
        let ended = team.app.ended(turn).await;
        assert!(ended.items.iter().any(|item| item.text.contains("whole")), "{ended:?}");

        team.app.model.push(Reply::text("Half").and_hang());
        team.give(0, Job::Stream).await.unwrap();
        team.app.item(|item| item.text == "Half").await;
        team.app.kill().await;
        team.examine().await;
        one_wins(&team.app.install, count).await;
        let newest = team.examine().await;
        team.app.revive().await;
        team.audit(newest).await;
        assert_eq!(team.record.count(is_interruption), round);
        started += 2 * count;
    }
    report(format!("engines started at once: {started} in {} races", 1 + 2 * rounds()));
}
