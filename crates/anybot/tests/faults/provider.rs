//! A provider that fails at random, in every way that takes no waiting.

use std::sync::Arc;

use anybot_testkit::scripted::Seen;
use parking_lot::Mutex;

use crate::jobs::{Script, mark_in};
use crate::*;

struct Weather {
    rng: Rng,
    failures: usize,
    /// Whether the newest reply, summaries aside, was sound.
    is_fair: bool,
    /// The marks of the calls in replies that never finished.
    unfinished: Vec<String>,
}

impl Weather {
    fn reply(&mut self, script: &Script, request: &Seen) -> Reply {
        let is_fair = self.rng.usize(..5) > 1;
        if !request.tools.is_empty() {
            self.is_fair = is_fair;
        }
        if is_fair {
            return script.reply(request);
        }
        self.failures += 1;
        let command = script.marking_command();
        self.unfinished.extend(mark_in(&command).map(str::to_owned));
        let half = Reply::text("Half").and_call("shell", json!({ "command": command }));
        let passing = |status| {
            Reply::status(status, json!({ "error": { "message": "try again" } }))
                .header("retry-after-ms", "1")
        };
        match self.rng.usize(..8) {
            0 => half.and_cut(),
            1 => half.truncated(),
            2 => Reply::status(pick(&mut self.rng, &[401, 402, 403, 404]), "no"),
            3 => Reply::raw("text/html", "<html>Sign in to this network</html>"),
            _ => passing(pick(&mut self.rng, &[429, 500, 502, 503, 529])),
        }
    }
}

#[tokio::test]
async fn a_turn_fails_only_if_its_last_request_did_and_no_call_of_a_broken_reply_runs() {
    let mut rng = seeded();
    let mut team = Team::start(install(), &mut rng).await;
    let weather = Weather { rng: rng.fork(), failures: 0, is_fair: true, unfinished: Vec::new() };
    let (weather, script) = (Arc::new(Mutex::new(weather)), team.script.clone());
    let model = weather.clone();
    team.app.model.respond(move |request| model.lock().reply(&script, request));

    let (turns, mut failed) = (24 * rounds(), 0);
    for number in 0..turns {
        let job = pick(&mut rng, &[Job::Stream, Job::Command, Job::Files]);
        let turn = team.give(number % 3, job).await.unwrap();
        let outcome = team.outcome(turn).await;
        let expected = if weather.lock().is_fair { Outcome::Success } else { Outcome::Error };
        assert_eq!(outcome, expected, "turn {number}");
        failed += usize::from(outcome == Outcome::Error);
    }

    let script = team.script.clone();
    team.app.model.respond(move |request| script.reply(request));
    team.finish().await;
    let Weather { failures, unfinished, .. } = &*weather.lock();
    assert!(*failures > 0 && team.record.ran.iter().all(|mark| !unfinished.contains(mark)));
    let explained = team.record.count(|body| match body {
        Body::Notice { notice: Notice::Failed { problem } } => {
            !matches!(problem, Problem::Internal { .. } | Problem::Storage { .. })
        }
        _ => false,
    });
    assert_eq!(explained, failed);
    report(format!("provider failures: {failures} in {turns} turns, of which {failed} failed"));
}
