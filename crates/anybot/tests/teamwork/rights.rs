//! A turn that another bot woke has only the rights that both hold.

use tokio::net::TcpListener;

use crate::*;

fn mkdir(name: &str) -> Reply {
    Reply::call(
        "shell",
        json!({"computer": "host", "cwd": "work", "command": format!("mkdir {name}")}),
    )
}

/// Bo may always make folders in the person's `work`. Ada has no grant.
async fn start_with_a_grant() -> (App, Bot) {
    let (mut app, bo) = start().await;
    app.allow_host().await;
    put(app.install.person_home.join("work/notes"), "private");
    app.model.push(mkdir("first"));
    let turn = tell(&mut app, &bo, "go").await;
    app.answer_all(turn, &[Answer::Always]).await;
    (app, bo)
}

async fn through_bo(app: &mut App, call: Reply, answers: &[Answer]) -> Vec<Ask> {
    app.model.push(message("Bo", "do it for me"));
    app.model.push(call);
    let turn = app.send("go").await;
    app.answer_all(turn, answers).await
}

#[tokio::test]
async fn a_bot_cannot_borrow_the_grant_of_another() {
    let (mut app, bo) = start_with_a_grant().await;
    let asked = through_bo(&mut app, mkdir("borrowed"), &[deny()]).await;
    assert_eq!(asked[0].cautions, [Caution::ForBot { name: "Ada".into() }]);
    assert!(!app.install.person_home.join("work/borrowed").exists());

    app.model.push(mkdir("own"));
    let turn = tell(&mut app, &bo, "go").await;
    app.answer_all(turn, &[]).await;
    assert!(app.install.person_home.join("work/own").exists());
}

#[tokio::test]
async fn always_in_a_chain_holds_for_that_pair_and_gives_the_sender_nothing() {
    let (mut app, _) = start_with_a_grant().await;
    through_bo(&mut app, mkdir("a"), &[Answer::Always]).await;
    through_bo(&mut app, mkdir("b"), &[]).await;
    assert!(app.install.person_home.join("work/b").exists());

    app.model.push(mkdir("c"));
    let turn = app.send("yourself").await;
    app.answer_all(turn, &[deny()]).await;
    app.bot = app.add_bot("Cy").await;
    through_bo(&mut app, mkdir("c"), &[deny()]).await;
}

#[tokio::test]
async fn a_bot_without_computer_tools_cannot_use_those_of_another() {
    let (mut app, _) = start_with_a_grant().await;
    app.change_bot(|bot| bot.computer_tools = false).await;
    let read = || Reply::call("read_file", json!({"computer": "host", "path": "work/notes"}));
    let asked = through_bo(&mut app, read(), &[deny()]).await;
    assert_eq!(asked[0].subject, Subject::ComputerTools);
    assert!(app.model.requests().iter().all(|request| result(request) != Some("private")));

    through_bo(&mut app, read(), &[Answer::Always]).await;
    assert!(!app.call(FindBot { name: "Ada".into() }).await.settings.computer_tools);
}

#[tokio::test]
async fn a_denial_follows_the_work_to_another_bot_and_back() {
    let (mut app, _) = start_with_a_grant().await;
    app.change_settings(|settings| settings.direct_mode = true).await;
    let delete =
        || Reply::call("shell", json!({"computer": "host", "cwd": "work", "command": "rm notes"}));
    for script in [
        [delete(), message("Bo", "do it"), mkdir("a"), Reply::text("denied")],
        [message("Bo", "do it"), delete(), Reply::text("denied"), mkdir("a")],
    ] {
        script.into_iter().for_each(|reply| app.model.push(reply));
        let turn = app.send("go").await;
        let asked = app.answer_all(turn, &[deny(), deny()]).await;
        assert!(asked[1].cautions.contains(&Caution::DeniedBefore), "{asked:?}");
    }
}

#[tokio::test]
async fn a_bot_without_network_cannot_use_that_of_another_even_later() {
    let (mut app, bo) = start().await;
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    app.change_settings(|settings| settings.network_allow = vec![address.to_string()]).await;
    app.change_bot(|bot| bot.network = false).await;
    let fetch = format!("curl -sm 20 --noproxy '' http://{address}/");

    through_bo(&mut app, shell(&format!("{fetch}/now; ({UNTIL_GO}; {fetch}/later) &")), &[]).await;
    app.model.push(shell(&format!("touch go; sleep 0.5; {fetch}own")));
    tell(&mut app, &bo, "fetch it for me").await;

    let mut first = [0; 8];
    let (mut connection, _) = listener.accept().await.unwrap();
    tokio::io::AsyncReadExt::read_exact(&mut connection, &mut first).await.unwrap();
    assert_eq!(&first, b"GET /own");
}
