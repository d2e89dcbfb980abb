//! `kill -9` at random moments of a busy team's work.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::time::{Duration, Instant};

use anybot_client::Error;
use futures_util::{StreamExt, stream};
use rustix::process::{Pid, Signal, kill_process};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use crate::audit::{is_interruption, is_start_of_run};
use crate::jobs::SLEEPER;
use crate::*;

/// Each kill is followed by a check of the whole database, which must therefore stay small.
const KILLS_IN_ONE_FOLDER: usize = 100;
const FOLDERS_AT_ONCE: usize = 3;

/// The kill comes a random while after the first bot, or the routine, has got this far.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Moment {
    Starting,
    Sending,
    Streaming,
    Steering,
    CallRunning,
    CallDone(Job),
    /// Nobody answers it.
    Request,
    Answering,
    Routine,
    BotMessage,
    Helper,
}

const MOMENTS: [Moment; 13] = [
    Moment::Starting,
    Moment::Sending,
    Moment::Streaming,
    Moment::Steering,
    Moment::CallRunning,
    Moment::CallDone(Job::Command),
    Moment::CallDone(Job::Background),
    Moment::CallDone(Job::Request),
    Moment::Request,
    Moment::Answering,
    Moment::Routine,
    Moment::BotMessage,
    Moment::Helper,
];

impl Moment {
    fn job(self) -> Job {
        match self {
            Self::Starting | Self::Streaming | Self::Steering | Self::Routine => Job::Stream,
            Self::Sending | Self::CallRunning => Job::Command,
            Self::CallDone(job) => job,
            Self::Request | Self::Answering => Job::Request,
            Self::BotMessage => Job::Message,
            Self::Helper => Job::Helper,
        }
    }

    fn has_come(self, event: &Event, first_bot: BotId) -> bool {
        let Event::Item { bot, item } = event else { return false };
        match (self, &item.body) {
            (Self::Routine, body) => is_start_of_run(body),
            _ if *bot != first_bot => false,
            // So that its own bad end is reported, and not a wait for ever.
            (_, Body::Notice { notice: Notice::Failed { .. } }) => true,
            (Self::CallRunning, Body::ToolCall(call)) => call.state != CallState::Queued,
            (Self::CallDone(_), Body::ToolCall(call)) => {
                matches!(call.state, CallState::Done | CallState::Failed)
            }
            (Self::Starting | Self::Streaming | Self::Steering, Body::AssistantText { .. })
            | (Self::Request | Self::Answering, Body::Request(_))
            | (Self::BotMessage, Body::SendMessage { .. }) => true,
            (Self::Helper, _) => item.helper.is_some(),
            _ => false,
        }
    }
}

/// Works until the engine is gone. The first bot is left to the moment's job.
async fn keep_busy(
    team: &mut Team,
    rng: &mut Rng,
    moment: Moment,
    has_come: &Notify,
) -> Result<Infallible, Error> {
    let other = rng.usize(1..3);
    let bot =
        team.app.client.call(FindBot { name: team.bots[other].settings.name.clone() }).await?;
    if let Some(&offer) = bot.status.offers.last().filter(|_| rng.bool()) {
        // A run that was waiting may have taken the bot meanwhile, and then this is refused.
        if let Err(lost @ Error::Lost(_)) =
            team.app.client.call(Resume { bot: bot.id, offer }).await
        {
            return Err(lost);
        }
    }
    if moment == Moment::Sending {
        has_come.notify_one();
    }
    team.give(0, moment.job()).await?;
    team.give(other, pick(rng, &Job::FINITE)).await?;
    if moment == Moment::Routine || rng.usize(..8) == 0 {
        team.run_routine().await?;
    }
    let mut is_to_steer = moment == Moment::Steering;
    loop {
        let event = team.app.client.event().await?;
        if moment.has_come(&event, team.bots[0].id) {
            has_come.notify_one();
            if std::mem::take(&mut is_to_steer) {
                team.give(0, Job::Command).await?;
            }
        }
        if moment != Moment::Request {
            team.attend(&event).await?;
        }
    }
}

async fn kill_at(team: &mut Team, rng: &mut Rng, moment: Moment) {
    // Short delays are likeliest, since most steps are short.
    let longest = 1 << rng.u32(..8);
    let delay = rng.u64(..longest);
    let engine = Pid::from_raw(team.app.client.hello.pid.cast_signed()).unwrap();
    let (has_come, root) = (Notify::new(), team.app.install.root().to_owned());
    let mut work = std::pin::pin!(keep_busy(team, rng, moment, &has_come));
    let wait = async {
        let in_time = timeout(PATIENCE, has_come.notified()).await.is_ok();
        assert!(in_time, "{moment:?} never came");
        if moment.job() == Job::Background {
            // This also shows that the search for what is left can see into a sandbox.
            let is_sleeper = |(_, line): &(u32, String)| line.trim_end() == SLEEPER;
            let sleepers = || processes::all(&root).into_iter().filter(is_sleeper).count();
            eventually("two sleepers", async || sleepers() == 2).await;
        }
        if delay > 0 {
            sleep(Duration::from_millis(delay)).await;
        }
    };
    tokio::select! {
        biased;
        () = wait => kill_process(engine, Signal::KILL).unwrap(),
        Err(error) = &mut work => panic!("before the kill: {error}"),
    }
    // An acknowledgement that had left the engine still counts.
    let Err(end) = timeout(PATIENCE, work).await.unwrap();
    assert!(matches!(end, Error::Lost(_)), "{end}");
}

async fn kill_while_starting(install: &Install, after: Duration) {
    let mut engine = install.command(&["serve"]).spawn().unwrap();
    sleep(after).await;
    engine.start_kill().unwrap();
    let ended = Ran::of(engine).await;
    assert_eq!(ended.status, None, "{ended:?}");
}

type Figures = BTreeMap<&'static str, usize>;

async fn kill_often(kills: usize, mut rng: Rng) -> Figures {
    let install = install();
    // The very first start, which makes the database.
    kill_while_starting(&install, Duration::from_millis(rng.u64(..60))).await;
    processes::until_none(&install).await;
    let mut team = Team::start(install, &mut rng).await;
    team.schedule_each_minute().await;

    let (mut moments, mut start_time) = (Vec::new(), Duration::from_millis(50));
    for _ in 0..kills {
        if moments.is_empty() {
            moments.extend(MOMENTS);
            rng.shuffle(&mut moments);
        }
        let moment = moments.pop().unwrap();
        kill_at(&mut team, &mut rng.fork(), moment).await;
        let (mut newest, share) = (team.examine().await, rng.f64());
        if moment == Moment::Starting {
            kill_while_starting(&team.app.install, start_time.mul_f64(share)).await;
            newest = team.examine().await;
        }
        let began = Instant::now();
        team.app.revive().await;
        start_time = began.elapsed();
        team.audit(newest).await;
        team.record.check_nothing_failed();
    }
    team.finish().await;
    team.record.check_nothing_failed();
    figures(&team, kills)
}

fn figures(team: &Team, kills: usize) -> Figures {
    let Team { record, promises, .. } = team;
    let is_cut_call =
        |body: &Body| matches!(body, Body::ToolCall(call) if call.state == CallState::Interrupted);
    let is_cut_reply =
        |body: &Body| matches!(body, Body::AssistantText { state: TextState::Interrupted, .. });
    let is_withdrawn =
        |body: &Body| matches!(body, Body::Request(ask) if ask.state == AskState::Withdrawn);
    let cut_runs = record.runs.iter().filter(|run| run.outcome == Some(RunOutcome::Error));
    Figures::from([
        ("kills at work", kills),
        ("messages acknowledged", promises.messages.len()),
        ("commands run", record.ran.len()),
        ("routine runs", record.count(is_start_of_run)),
        ("routine runs cut", cut_runs.count()),
        ("turns cut", record.count(is_interruption)),
        ("calls cut", record.count(is_cut_call)),
        ("replies cut", record.count(is_cut_reply)),
        ("requests withdrawn", record.count(is_withdrawn)),
    ])
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn random_kills_lose_nothing_repeat_nothing_and_leave_nothing() {
    let (kills, mut rng) = (setting("FAULTS_KILLS", MOMENTS.len()), seeded());
    let folders = (0..kills)
        .step_by(KILLS_IN_ONE_FOLDER)
        .map(|done| kill_often(KILLS_IN_ONE_FOLDER.min(kills - done), rng.fork()));
    let all: Vec<_> = stream::iter(folders).buffer_unordered(FOLDERS_AT_ONCE).collect().await;
    let mut totals = Figures::new();
    for (name, count) in all.into_iter().flatten() {
        *totals.entry(name).or_default() += count;
    }
    assert!(totals["requests withdrawn"] > 0 && totals["commands run"] > 0, "{totals:?}");
    for (name, count) in totals {
        report(format!("{name}: {count}"));
    }
}
