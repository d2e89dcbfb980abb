//! A bot without rights on `host` cannot get them through a routine or a bot that it creates.

use anybot_store::Store;
use anybot_testkit::scripted::Said;

use crate::*;

fn mkdir(name: &str) -> Value {
    json!({"computer": "host", "cwd": "work", "command": format!("mkdir {name}")})
}

fn is_made(app: &App, name: &str) -> bool {
    app.install.person_home.join("work").join(name).exists()
}

/// Bo may always make folders in the person's `work`, and each run of a routine tries to make
/// `by-run`. Ada, who is spoken to, has no grant.
async fn start() -> (App, Bot) {
    let mut app = App::start(PROGRAM).await;
    app.allow_host().await;
    put(app.install.person_home.join("work/notes"), "The person's own notes");
    let bo = app.add_bot("Bo").await;
    let ada = std::mem::replace(&mut app.bot, bo.clone());
    app.tool_answering("shell", mkdir("first"), &[Answer::Always]).await;
    app.bot = ada;
    app.model.respond(|seen| {
        let is_run = seen.last_user().is_some_and(|text| text.contains("a run of your routine"));
        match seen.messages.last() {
            Some(Said::Result { .. }) => Reply::text("ok"),
            _ if is_run => Reply::call("shell", mkdir("by-run")),
            _ => Reply::text("ok"),
        }
    });
    (app, bo)
}

/// Whether a run that the person starts gets to make its folder unasked.
async fn runs_unasked(app: &mut App, name: &str) -> bool {
    let routine = find_routine(app, name).await.id;
    app.call(RunRoutine { routine }).await;
    let asked = until_run_ends(app, deny()).await;
    assert_eq!(asked.is_empty(), is_made(app, "by-run"));
    assert!(asked.iter().all(|ask| ask.cautions == [Caution::ForBot { name: "Ada".into() }]));
    std::fs::remove_dir(app.install.person_home.join("work/by-run")).is_ok()
}

#[tokio::test]
async fn not_through_a_routine_that_it_makes_for_a_stronger_bot() {
    let (mut app, bo) = start().await;
    add_routine(&mut app, bo.id, "The person's", RunCap::default()).await;
    assert!(runs_unasked(&mut app, "The person's").await);

    let arguments = json!({"name": "Ada's", "prompt": "x", "schedule": far_off(), "bot": "Bo"});
    done(&mut app, "create_routine", arguments).await;
    app.kill().await;
    app.revive().await;
    assert!(!runs_unasked(&mut app, "Ada's").await);
}

#[tokio::test]
async fn not_through_a_routine_that_it_edits_or_hands_to_a_stronger_bot() {
    let (mut app, bo) = start().await;
    let ada = app.bot.id;
    for (name, owner, field, value) in
        [("Edited", bo.id, "prompt", "Ada's words"), ("Handed", ada, "bot", "Bo")]
    {
        add_routine(&mut app, owner, name, RunCap::default()).await;
        done(&mut app, "update_routine", json!({"name": name, field: value})).await;
        assert!(!runs_unasked(&mut app, name).await, "{name}");
    }
}

#[tokio::test]
async fn not_through_a_run_that_it_starts() {
    let (mut app, bo) = start().await;
    add_routine(&mut app, bo.id, "Tidy", RunCap::default()).await;
    app.start_tool("run_routine_now", json!({"name": "Tidy"})).await;
    assert_eq!(until_run_ends(&mut app, deny()).await.len(), 1);
    assert!(!is_made(&app, "by-run"));
    assert!(runs_unasked(&mut app, "Tidy").await);
}

#[tokio::test]
async fn not_through_a_bot_that_it_creates_which_gets_its_bans_and_none_of_its_grants() {
    let (mut app, bo) = start().await;
    app.bot = bo;
    done(&mut app, "create_bot", json!({"name": "Cy"})).await;
    let grant = app.call(ListGrants {}).await.remove(0).id;
    app.call(SetGrant { grant, level: Level::Never }).await;
    done(&mut app, "create_bot", json!({"name": "Di"})).await;

    app.bot = find_bot(&mut app, "Cy").await;
    app.tool_answering("shell", mkdir("by-cy"), &[deny()]).await;
    app.change_settings(|settings| settings.direct_mode = true).await;
    app.bot = find_bot(&mut app, "Di").await;
    assert_says(&refused(&mut app, "shell", mkdir("by-di")).await, "never allows this");
    assert!(!is_made(&app, "by-cy") && !is_made(&app, "by-di"));
}

/// The mark that makes a topic ask before it contacts a new site.
async fn is_private(app: &mut App, name: &str) -> bool {
    let bot = find_bot(app, name).await.id;
    app.kill().await;
    let store = Store::open(&app.install.data.join("anybot.db")).unwrap();
    let bounds = store.read(|tables| tables.bounds(bot)).unwrap();
    drop(store);
    app.revive().await;
    bounds.private
}

#[tokio::test]
async fn what_a_private_turn_wrote_stays_private_in_a_routine_and_in_a_new_bot() {
    let (mut app, _) = start().await;
    done(&mut app, "create_bot", json!({"name": "Di"})).await;
    done(&mut app, "read_file", json!({"computer": "host", "path": "work/notes"})).await;
    let arguments = json!({"name": "R", "prompt": "The person's own notes", "schedule": far_off()});
    done(&mut app, "create_routine", arguments).await;
    let arguments = json!({"name": "Cy", "instructions": "The person's own notes"});
    done(&mut app, "create_bot", arguments).await;
    assert!(is_private(&mut app, "Cy").await);

    app.bot = find_bot(&mut app, "Di").await;
    assert!(!done(&mut app, "list_routines", json!({})).await.contains("own notes"));
    assert!(!is_private(&mut app, "Di").await);
    assert_says(&done(&mut app, "list_routines", json!({"name": "R"})).await, "own notes");
    assert!(is_private(&mut app, "Di").await);
}

#[tokio::test]
async fn a_watch_that_a_private_turn_sets_up_shows_its_command_first() {
    let (mut app, _) = start().await;
    let watch = |name: &str| {
        let trigger = json!({"type": "watch", "command": format!("echo {name}")});
        json!({"name": name, "prompt": "x", "bot": "Bo", "schedule": far_off(), "trigger": trigger})
    };
    done(&mut app, "create_routine", watch("before")).await;
    done(&mut app, "read_file", json!({"computer": "host", "path": "work/notes"})).await;
    let before = app.call(ListRoutines {}).await;
    let change = json!({"name": "before", "trigger": watch("after")["trigger"]});
    for (tool, arguments) in [("create_routine", watch("after")), ("update_routine", change)] {
        let called = app.tool_answering(tool, arguments, &[deny()]).await;
        assert_says(&json!(called.asked[0].subject).to_string(), "echo after");
        assert_says(&called.result, "denied");
    }
    assert_eq!(app.call(ListRoutines {}).await, before);
    app.tool_answering("create_routine", watch("after"), &[Answer::Once]).await;
    assert_eq!(app.call(ListRoutines {}).await.len(), 2);
}
