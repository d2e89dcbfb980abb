//! A full disk: a small one of the test's own, in a private mount namespace.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::Stdio;

use anybot_client::Error;
use anybot_testkit::scripted::{Latch, Said};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Child;

use crate::processes::HOLDER;
use crate::*;

const PAGE: u64 = 4096;

struct Disk {
    filler: PathBuf,
    /// Keeps the namespace until its input closes.
    _holder: Child,
}

impl Disk {
    /// Every command of the install joins the namespace, and its `data` leads there from outside.
    async fn under(install: &mut Install) -> Self {
        fs::create_dir(&install.data).unwrap();
        let mount = format!(
            "mount -t tmpfs -o size=24m tmpfs \"$ANYBOT_HOME\" && echo mounted && exec {HOLDER}"
        );
        let mut command = install.command_for("unshare");
        command.args(["--map-root-user", "--mount", "sh", "-c", &mount]);
        let mut holder = command.stdin(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(holder.stdout.as_mut().unwrap()).lines();
        assert_eq!(lines.next_line().await.unwrap().as_deref(), Some("mounted"));
        let id = holder.id().unwrap();
        install.wrapper =
            ["nsenter", "--target", &id.to_string(), "--user", "--mount", "--preserve-credentials"]
                .map(Into::into)
                .into();
        install.data = format!("/proc/{id}/root{}", install.data.display()).into();
        Self { filler: install.data.join("filler"), _holder: holder }
    }

    fn fill_but_for(&self, pages: u64) {
        let mut filler = File::options().create(true).append(true).open(&self.filler).unwrap();
        let error = io::copy(&mut io::repeat(0), &mut filler).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::StorageFull);
        filler.set_len(filler.metadata().unwrap().len() - pages * PAGE).unwrap();
    }

    fn free(&self) {
        fs::remove_file(&self.filler).unwrap();
    }
}

#[tokio::test]
async fn a_full_disk_gives_an_error_and_damages_nothing() {
    let mut install = install();
    let disk = Disk::under(&mut install).await;
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    app.model.require_key(App::KEY);
    app.ask("before").await;

    // The disk fills in the middle of a reply.
    let latch = Latch::new();
    app.model.push(Reply::text("half").and_wait(&latch).and_text("x".repeat(20_000)));
    let install = &app.install;
    let sending = install.command(&["send", "Ada", "during"]).spawn().unwrap();
    eventually("the reply", async || install.run(&["history", "Ada"]).await.ok().contains("half"))
        .await;
    disk.fill_but_for(0);
    latch.open();
    assert!(Ran::of(sending).await.failed(1).contains("The disk is full"));

    for command in [&["bot", "set", "Ada", "--name", "Bea"][..], &["send", "Ada", "refused"]] {
        assert!(install.run(command).await.failed(1).contains("The disk is full"));
    }
    install.run(&["quit"]).await.ok();
    disk.fill_but_for(0);
    assert_eq!(install.run(&["bot", "list", "--json"]).await.json()[0]["name"], "Ada");

    disk.free();
    assert_eq!(install.run(&["send", "Ada", "after"]).await.ok(), "ok\n");
    let request = app.model.requests().pop().unwrap();
    let last_lines = request.messages.iter().map(|said| match said {
        Said::User(text) | Said::Assistant { text, .. } | Said::Result { text } => {
            text.lines().last().unwrap()
        }
    });
    assert_eq!(Vec::from_iter(last_lines), ["before", "ok", "during", "half", "after"]);
    let turns = install.run(&["turns", "Ada", "--json"]).await.json();
    assert_eq!(
        Vec::from_iter(turns.iter().map(|turn| &turn["outcome"])),
        ["success", "error", "success"]
    );
}

/// Returns how many turns the engine took on before it had to refuse one.
async fn work_until_refused(team: &mut Team, rng: &mut Rng) -> usize {
    for taken in 0..1000 {
        let turn = match team.give(rng.usize(..3), pick(rng, &Job::FINITE)).await {
            Err(Error::Refused(Problem::DiskFull)) => return taken,
            given => given.unwrap(),
        };
        loop {
            let event = team.app.event(Some).await;
            match (team.attend(&event).await, event) {
                // The request stays open, for when there is room.
                (Err(Error::Refused(Problem::DiskFull)), _) => return taken + 1,
                (Err(error), _) => panic!("{error}"),
                (_, Event::Settled { settlement }) if settlement.turn_id == turn => break,
                _ => {}
            }
        }
    }
    panic!("the disk never filled");
}

#[tokio::test]
async fn a_disk_that_fills_at_a_random_write_loses_nothing_acknowledged() {
    let (mut rng, mut taken) = (seeded(), 0);
    for _ in 0..rounds() {
        let mut install = install();
        let disk = Disk::under(&mut install).await;
        let mut team = Team::start(install, &mut rng).await;
        for is_killed in [false, true, false] {
            disk.fill_but_for(rng.u64(..160));
            taken += work_until_refused(&mut team, &mut rng).await;
            if is_killed {
                team.app.kill().await;
                team.examine().await;
                disk.fill_but_for(0);
                team.app.revive().await;
                assert_eq!(team.app.call(ListBots {}).await.len(), 3);
            }
            disk.free();
            for bot in 0..3 {
                team.app.call(Stop { bot: team.bots[bot].id }).await;
                team.work(bot, Job::Stream).await;
            }
            // Quitting empties the log, which would otherwise have room in it next time.
            team.app.install.run(&["quit"]).await.ok();
            let newest = team.examine().await;
            team.app.revive().await;
            team.audit(newest).await;
        }
        team.finish().await;
    }
    report(format!("full disks: {}, with {taken} turns begun while they filled", 3 * rounds()));
}
