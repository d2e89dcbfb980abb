//! Whole jobs, as a person would ask for them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use anybot_testkit::scripted::Reply;
use anybot_testkit::{put, put_script, terminal_id};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;

use crate::sender::Hook;
use crate::*;

#[derive(Default)]
struct Shop {
    price: AtomicU32,
    visits: AtomicU32,
}

async fn open_shop() -> (u16, Arc<Shop>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (port, shop) = (listener.local_addr().unwrap().port(), Arc::new(Shop::default()));
    let served = shop.clone();
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            let mut lines = BufReader::new(&mut stream).lines();
            while lines.next_line().await.is_ok_and(|line| line.is_some_and(|it| !it.is_empty())) {}
            let page = format!("HTTP/1.0 200 OK\r\n\r\nNT${}\n", served.price.load(SeqCst));
            served.visits.fetch_add(1, SeqCst);
            let _ = stream.write_all(page.as_bytes()).await;
        }
    });
    (port, shop)
}

#[tokio::test]
async fn a_price_is_watched_until_friday_for_free_and_a_reminder_comes_in_40_minutes() {
    let (mut app, mut clock) = start_on_monday().await;
    let (port, shop) = open_shop().await;
    shop.price.store(1_200, SeqCst);
    app.change_settings(|settings| {
        settings.time_zone = Some("Asia/Taipei".into());
        settings.network_allow = vec![format!("localhost:{port}")];
    })
    .await;
    let watch = json!({
        "name": "price",
        "prompt": "Tell me the new price.",
        "schedule": {"frequency": "minutely", "interval": 15, "until": "2027-03-05"},
        "trigger": {"type": "watch", "command": format!("curl -fsS http://localhost:{port}/kettle")},
    });
    let reminder = json!({
        "name": "tea",
        "prompt": "Remind me of the tea.",
        "schedule": {"frequency": "once", "date": "2027-03-01", "time": "09:40"},
    });
    app.model.push(Reply::call("create_routine", watch).and_call("create_routine", reminder));
    app.ask("Watch the kettle's price every 15 minutes until Friday. Remind me in 40 minutes.")
        .await;
    let [watch, reminder]: [Routine; 2] = app.call(ListRoutines {}).await.try_into().unwrap();
    let asked = app.model.requests().len();

    clock.set("2027-03-01T09:40:01+08:00");
    app.notice_time().await;
    let run = ended_runs(&mut app, &reminder, 1).await.remove(0);
    assert_eq!((run.outcome, run.late), (Some(RunOutcome::Success), false));
    assert_says(&opening(&app), "Remind me of the tea.");

    come_due_until(&mut app, &mut clock, async |_| shop.visits.load(SeqCst) >= 8).await;
    assert_eq!((runs(&mut app, &watch).await.len(), app.model.requests().len()), (0, asked + 1));

    shop.price.store(990, SeqCst);
    clock.set("2027-03-05T12:00:00+08:00");
    let visits = shop.visits.load(SeqCst);
    come_due_until(&mut app, &mut clock, async |_| shop.visits.load(SeqCst) >= visits + 3).await;
    ended_runs(&mut app, &watch, 1).await;
    assert_says(&opening(&app), "NT$1200\n\nAfter (exit status 0):\nNT$990");

    clock.set("2027-03-06T00:30:00+08:00");
    app.notice_time().await;
    assert_eq!(reload(&mut app, &watch).await.next_ms, [0; 0]);
    assert_eq!(app.model.requests().len(), asked + 2);
}

#[tokio::test]
async fn a_failing_build_is_looked_into_through_long_tests_and_an_overloaded_provider() {
    let mut install = Install::new(PROGRAM, User::Current);
    let mut clock = Clock::with_timers(&mut install);
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    let script = "until [ -e go ]; do sleep 0.05; done; echo 'FAILED test_totals'; exit 1";
    put_script(app.folder().join("test"), script);
    let hook = Hook::add(&mut app, "github", &["workflow_run.completed.failure"]).await;
    let tests = json!({"command": "./test", "wait_seconds": 0, "wake": true});
    app.model.push(Reply::call("shell", tests));
    app.model.push(Reply::text("The tests are running."));

    let build = |conclusion| json!({"action": "completed", "workflow_run": {"conclusion": conclusion, "head_sha": "c0ffee"}});
    assert_eq!(hook.github("workflow_run", "1", &build("success")).await, 200);
    assert_eq!(hook.github("workflow_run", "2", &build("failure")).await, 202);
    app.model.wait_for_requests(2).await;
    let waiting = app.model.requests().remove(1);
    assert_says(waiting.last_user().unwrap(), "c0ffee");
    app.item(|item| item.text == "The tests are running.").await;

    clock.pass(12 * 60);
    assert_eq!(runs(&mut app, &hook.routine).await[0].outcome, None);
    let overloaded = || Reply::status(529, "").header("retry-after", "0.01");
    app.model.push(overloaded());
    let id = terminal_id(waiting.last_result().unwrap());
    app.model.push(Reply::call("read_terminal", json!({"id": id})));
    app.model.push(overloaded());
    app.model.push(Reply::text("test_totals fails at c0ffee."));
    put(app.folder().join("go"), "");

    let run = ended_runs(&mut app, &hook.routine, 1).await.remove(0);
    assert_eq!((run.outcome, run.problem), (Some(RunOutcome::Success), None));
    assert!(run.ended_ms.unwrap() - run.started_ms.unwrap() >= 12 * 60_000);
    assert_says(app.model.requests()[5].last_result().unwrap(), "FAILED test_totals");
    assert!(app.history().await.iter().any(|item| item.text == "test_totals fails at c0ffee."));
}
