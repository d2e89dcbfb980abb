//! Servers' tools at the gate.

use crate::*;

fn hello() -> Value {
    json!({"text": "hello"})
}

async fn tell(app: &mut App, bot: BotId, call: Reply, answers: &[Answer]) -> Vec<Ask> {
    app.model.push(call);
    let sent = app.call(SendMessage { bot, text: "go".into(), attachments: Vec::new() }).await;
    app.answer_all(sent.turn_id, answers).await
}

#[tokio::test]
async fn a_tool_asks_first_and_always_covers_one_bot_one_server_and_one_tool() {
    let mut app = start().await;
    app.change_settings(|settings| settings.direct_mode = true).await;
    let server = connect(&mut app, "odd", unruly()).await.id;
    connect(&mut app, "twin", unruly()).await;

    let first = app.tool_answering("odd__echo", hello(), &[Answer::Always]).await;
    let (name, tool) = (String::from("odd"), String::from("echo"));
    let arguments = vec![("text".into(), "hello".into())];
    let subject = Subject::ServerTool { server: name.clone(), tool: tool.clone(), arguments };
    assert_eq!((&first.asked[0].subject, unfenced(&first.result)), (&subject, "hello"));
    assert_eq!((first.call.title.as_str(), first.call.computer), ("odd: echo", None));
    app.tool_answering("odd__echo", hello(), &[]).await;
    let coverage = Coverage::ServerTool { server, name, tool };
    let log = app.call(ListLog { before: None }).await;
    assert!(log.len() == 2 && log.iter().all(|entry| entry.summary == "odd: echo"));
    assert_eq!(log[0].ruling, Ruling::Grant { coverage });

    app.tool_answering("twin__echo", hello(), &[deny()]).await;
    let bo = app.add_bot("Bo").await.id;
    app.call(SwitchServer { server, bot: bo, on: true }).await;
    tell(&mut app, bo, Reply::call("odd__echo", hello()), &[deny()]).await;
    // After a denial, the granted tool could be a way round.
    let both = Reply::call("odd__pid", json!({})).and_call("odd__echo", hello());
    let ada = app.bot.id;
    let asked = tell(&mut app, ada, both, &[deny(), deny()]).await;
    assert!(asked[1].cautions.contains(&Caution::DeniedBefore));
    // So could direct mode.
    app.change_settings(|settings| settings.local_execution = true).await;
    let write = json!({"computer": "host", "path": "~/note.txt", "content": "x"});
    let both = Reply::call("odd__pid", json!({})).and_call("write_file", write);
    let asked = tell(&mut app, ada, both, &[deny(), deny()]).await;
    assert!(asked[1].cautions.contains(&Caution::DeniedBefore));

    // The grant follows a new name, and does not pass to another program.
    let change = |name, target| UpdateServer { server, name, target, values: None };
    app.call(change(Some("even".into()), None)).await;
    let renamed = app.tool_answering("even__echo", hello(), &[]).await;
    assert_eq!(unfenced(&renamed.result), "hello");
    app.call(change(None, Some(program(&fixtures::unruly("stdio", "brittle"))))).await;
    assert_eq!(app.call(ListGrants {}).await, []);
}

#[tokio::test]
async fn a_bot_borrows_no_server_from_another_and_a_helper_has_none() {
    let mut app = start().await;
    connect(&mut app, "odd", unruly()).await;
    let echo = || Reply::call("odd__echo", hello());
    app.tool_answering("odd__echo", hello(), &[Answer::Always]).await;

    let bo = app.add_bot("Bo").await.id;
    tell(&mut app, bo, echo(), &[]).await;
    let last = app.model.requests().pop().unwrap();
    assert_says(last.last_result().unwrap(), "There is no tool named");
    assert!(!last.tools.iter().any(|name| name.contains("__") || name == "find_tools"));

    app.model.push(Reply::call("message_bot", json!({"bot": "Ada", "message": "echo for me"})));
    let asked = tell(&mut app, bo, echo(), &[deny()]).await;
    assert!(asked[0].cautions.contains(&Caution::ForBot { name: "Bo".into() }));

    // Nor through a routine that it writes for the other.
    let schedule = json!({"frequency": "once", "date": "2099-01-01", "time": "09:00"});
    let routine = json!({"name": "R", "prompt": "echo", "bot": "Ada", "schedule": schedule});
    tell(&mut app, bo, Reply::call("create_routine", routine), &[]).await;
    let routine = app.call(FindRoutine { name: "R".into() }).await.id;
    app.model.push(echo());
    app.call(RunRoutine { routine }).await;
    let (request, ask) = app.request().await;
    assert!(ask.cautions.contains(&Caution::ForBot { name: "Bo".into() }));
    app.answer(request, deny()).await;
    app.event(|event| matches!(event, Event::RunEnded { .. }).then_some(())).await;

    app.model.push(Reply::call("start_helper", json!({"task": "echo"})));
    let (ada, before) = (app.bot.id, app.model.requests().len());
    tell(&mut app, ada, echo(), &[]).await;
    let helper = app.model.requests().remove(before + 2);
    assert_says(helper.last_result().unwrap(), "There is no tool named");
    assert!(!helper.tools.iter().any(|name| name.contains("__")));
}

#[tokio::test]
async fn a_lock_a_switch_and_no_network_each_refuse_a_granted_tool() {
    let mut app = start().await;
    let listening = fixtures::Listening::start(&fixtures::unruly("http", "plain"));
    let server = connect(&mut app, "odd", unruly()).await.id;
    connect(&mut app, "far", address(listening.url("/mcp"))).await;
    for tool in ["odd__echo", "far__echo"] {
        let called = app.tool_answering(tool, hello(), &[Answer::Always]).await;
        assert_eq!(unfenced(&called.result), "hello");
    }

    let policy = app.install.person_home.join(".anybot/policy.json");
    put(&policy, r#"{"AllowLocalExecution": false}"#);
    assert_says(&app.tool("odd__echo", hello()).await, "administrator");
    assert_eq!(unfenced(&app.tool("far__echo", hello()).await), "hello");
    let locked = Some(Problem::Locked { field: "local_execution".into() });
    let add = AddServer { name: "new".into(), target: unruly(), values: vec![], bots: vec![] };
    assert_eq!(app.try_call(add).await.err(), locked);
    assert_eq!(app.try_call(TestServer { server }).await.err(), locked);
    put(&policy, "");

    app.change_bot(|bot| bot.network = false).await;
    assert_says(&app.tool("far__echo", hello()).await, "Refused: that server is on the network");

    let grant = app.call(ListGrants {}).await[0].id;
    let (ada, twice) =
        (app.bot.id, || Reply::call("odd__echo", hello()).and_call("odd__echo", hello()));
    app.call(SetGrant { grant, level: Level::AskFirst }).await;
    tell(&mut app, ada, twice(), &[Answer::Once]).await;
    app.call(SetGrant { grant, level: Level::AskEveryTime }).await;
    let asked = tell(&mut app, ada, twice(), &[Answer::Once, Answer::Once]).await;
    assert_eq!(asked[0].always, None);
    app.call(SetGrant { grant, level: Level::Never }).await;
    assert_says(&app.tool("odd__echo", hello()).await, "never allows");

    // Switching it off closes a card that is open.
    let turn = app.start_tool("odd__pid", json!({})).await;
    app.request().await;
    app.call(SwitchServer { server, bot: app.bot.id, on: false }).await;
    app.ended(turn).await;
    let last = app.model.requests().pop().unwrap();
    assert_says(last.last_result().unwrap(), "switched that server off");
    assert!(!last.tools.contains(&"odd__pid".to_owned()));
}

#[tokio::test]
async fn a_note_written_after_a_call_names_the_tool() {
    let mut app = start().await;
    connect(&mut app, "odd", unruly()).await;
    allowed(&mut app, "odd__echo", hello()).await;
    app.tool("remember", json!({"note": "Say hello"})).await;
    let notes = app.call(ListNotes { bot: app.bot.id }).await.notes;
    assert_eq!(notes[0].sources, [NoteSource::Tool { name: "odd__echo".into() }]);
}

#[tokio::test]
async fn a_routine_asks_too_and_what_it_read_is_private() {
    let mut app = start().await;
    connect(&mut app, "odd", unruly()).await;
    let schedule = Some(json!({"frequency": "once", "date": "2099-01-01", "time": "09:00"}));
    let draft =
        RoutineDraft { name: "R".into(), prompt: "x".into(), schedule, ..Default::default() };
    let routine = app.call(AddRoutine { bot: app.bot.id, draft }).await.id;
    app.model.push(Reply::call("odd__echo", hello()));
    app.call(RunRoutine { routine }).await;
    let (request, _) = app.request().await;
    app.answer(request, Answer::Once).await;
    app.event(|event| matches!(event, Event::RunEnded { .. }).then_some(())).await;
    assert_eq!(unfenced(app.model.requests().pop().unwrap().last_result().unwrap()), "hello");

    app.call(Quit {}).await;
    app.wait_for_exit().await;
    let store = anybot_store::Store::open(&app.install.data.join("anybot.db")).unwrap();
    assert!(store.read(|tables| tables.bounds(app.bot.id)).unwrap().private);
}
