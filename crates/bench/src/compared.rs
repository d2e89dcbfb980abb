//! The figures that are judged as a ratio to Codex. The two take turns, so noise hits both alike.

use std::path::Path;
use std::time::Duration;

use anybot_protocol::request::{AddRoutine, Quit};
use anybot_protocol::{Bot, ProviderKind, RoutineDraft};
use anybot_testkit::scripted::{Reply, ScriptedModel};
use anybot_testkit::{App, Install, User};
use serde_json::json;

use crate::codex::Codex;
use crate::measure::{median, step_gaps, timed, tree_memory};
use crate::{Figure, bare};

const ROUNDS: usize = 15;
const STEP_ROUNDS: usize = 5;
const STEPS: usize = 30;
const BOTS: usize = 20;
const ROUTINES: usize = 200;
const SETTLE: Duration = Duration::from_secs(3);

fn figure(measure: &'static str, unit: &str, ours: f64, theirs: f64, share: f64) -> Figure {
    let found = format!("{ours:.1} {unit} against {theirs:.1}: 1/{:.1}", theirs / ours);
    Figure { measure, found, target: format!("1/{share} of Codex"), met: ours * share <= theirs }
}

pub async fn figures(anybot: &Path, codex: &Path, scratch: &Path) -> Vec<Figure> {
    let codex = Codex::new(codex, scratch).await;
    // Both speak the Responses format.
    let mut app = App::start_in(Install::new(anybot, User::Current), ProviderKind::Openai).await;
    send(&app).await;
    codex.turn().await;
    let size = |model: &ScriptedModel| model.requests()[0].body.len() as f64 / 1e3;
    let first_request = figure("First request", "KB", size(&app.model), size(&codex.model), 2.0);
    let step = step(&app, &codex).await;

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        app.install.run(&["topic", "Ada"]).await.ok();
        ours.push(timed(send(&app)).await);
        theirs.push(timed(codex.turn()).await);
    }
    let message = figure("One message, start to exit", "ms", median(ours), median(theirs), 5.0);

    let mut bots = vec![app.bot.clone()];
    for number in 1..BOTS {
        bots.push(app.add_bot(&format!("Bot {number}")).await);
    }
    add_routines(&mut app, &bots).await;
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        app.call(Quit {}).await;
        app.wait_for_exit().await;
        ours.push(timed(app.revive()).await);
        let mut server = None;
        theirs.push(timed(async { server = Some(codex.serve().await) }).await);
        server.unwrap().kill().await.unwrap();
    }
    let start = figure(
        "Engine start to ready, with 20 bots and 200 routines",
        "ms",
        median(ours),
        median(theirs),
        2.0,
    );

    let server = codex.serve().await;
    let requests = app.model.requests().len();
    for bot in bots {
        app.bot = bot;
        app.ask("hello").await;
    }
    tokio::time::sleep(SETTLE).await;
    assert_eq!(app.model.requests().len(), requests + BOTS, "an idle engine asked the model");
    let (ours, theirs) = (tree_memory(app.client.hello.pid), tree_memory(server.id().unwrap()));
    let memory = figure(
        "Idle memory, with 200 routines, after 20 bots have answered",
        "MiB",
        ours,
        theirs,
        4.0,
    );
    vec![step, message, start, memory, first_request]
}

/// None comes due for two hours.
async fn add_routines(app: &mut App, bots: &[Bot]) {
    for (number, bot) in bots.iter().cycle().take(ROUTINES).enumerate() {
        let draft = RoutineDraft {
            name: format!("Routine {number}"),
            prompt: "Read the news and report what has changed. ".repeat(10),
            schedule: Some(json!({"frequency": "hourly", "interval": 2 + number})),
            ..RoutineDraft::default()
        };
        app.call(AddRoutine { bot: bot.id, draft }).await;
    }
}

async fn send(app: &App) {
    app.install.run(&["send", "Ada", "go"]).await.ok();
}

async fn step(app: &App, codex: &Codex) -> Figure {
    let bare_model = ScriptedModel::start().await;
    let our_call = Reply::call("shell", json!({ "command": "true" }));
    let their_call = Reply::call("exec_command", json!({ "cmd": "true" }));
    let (mut ours, mut theirs, mut bare) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..STEP_ROUNDS {
        app.install.run(&["topic", "Ada"]).await.ok();
        ours.extend(step_gaps(&app.model, &our_call, STEPS, send(app)).await);
        theirs.extend(step_gaps(&codex.model, &their_call, STEPS, codex.turn()).await);
        bare.extend(
            step_gaps(
                &bare_model,
                &our_call,
                STEPS,
                bare::turn(bare_model.base_url(ProviderKind::Compatible)),
            )
            .await,
        );
    }
    let told = codex.model.requests().pop().unwrap();
    assert!(
        told.last_result().unwrap().contains("exited with code 0"),
        "Codex could not run the command"
    );
    let mut figure = figure(
        "Gap per `true` shell step, sandboxed and stored",
        "ms",
        median(ours),
        median(theirs),
        15.0,
    );
    figure.found += &format!(" (a bare client: {:.1} ms)", median(bare));
    figure
}
