//! `message_bot`.

use std::fs::read_to_string;
use std::path::Path;

use anybot_testkit::scripted::Latch;

use crate::*;

fn exchange(items: &[Item]) -> Vec<(Direction, &str, &str)> {
    fn line(item: &Item) -> Option<(Direction, &str, &str)> {
        let Body::SendMessage { direction, name, .. } = &item.body else { return None };
        Some((*direction, name, &item.text))
    }
    items.iter().filter_map(line).collect()
}

#[tokio::test]
async fn a_message_carries_files_both_ways_and_both_chats_show_it() {
    let (mut app, bo) = start().await;
    put(app.folder().join("報價.csv"), "3\n4\n");
    let with_file = |bot, text, file| {
        Reply::call("message_bot", json!({"bot": bot, "message": text, "files": [file]}))
    };
    app.model.push(with_file("bo", "add these", "報價.csv"));
    app.model.push(shell("awk '{ sum += $1 } END { print sum }' attachments/報價.csv > sum"));
    app.model.push(with_file("Ada", "the working", "sum"));
    app.model.push(Reply::text("It is 7."));
    let ended = app.ask("ask Bo").await;

    let requests = app.model.requests();
    let heard = requests[1].last_user().unwrap();
    assert!(heard.starts_with("[From the bot \"Ada\", not from the person."), "{heard}");
    assert!(!requests[1].body.contains("ask Bo"));
    let answer =
        "the working\n[Attached on your computer: \"attachments/sum\", 2 bytes]\n\nIt is 7.";
    assert_eq!(result(&requests[4]), Some(&*format!("Bo answers:\n{answer}")));
    assert_eq!(read_to_string(app.folder().join("attachments/sum")).unwrap(), "7\n");

    use Direction::{Received, Sent};
    assert_eq!(exchange(&ended.items), [(Sent, "Bo", "add these"), (Received, "Bo", answer)]);
    assert_eq!(exchange(&chat(&mut app, &bo).await), [(Received, "Ada", "add these")]);
    let turn = turns(&mut app, &bo).await.remove(0);
    assert_eq!((turn.origin, turn.quiet), (Origin::Bot { bot: app.bot.id }, true));
}

#[tokio::test]
async fn a_wrong_name_or_a_file_outside_the_folder_wakes_nobody() {
    let (mut app, bo) = start().await;
    let secret = app.install.person_home.join("secret");
    put(&secret, "made up");
    put(app.folder().join("fine"), "fine");
    std::os::unix::fs::symlink(&secret, app.folder().join("link")).unwrap();
    for arguments in [
        json!({"bot": "Cy", "message": "hi"}),
        json!({"bot": "Ada", "message": "hi"}),
        json!({"bot": "Bo", "message": " "}),
        json!({"bot": "Bo", "message": "hi", "files": ["fine", "link"]}),
        json!({"bot": "Bo", "message": "hi", "files": [secret]}),
    ] {
        assert_says(&app.tool("message_bot", arguments).await, "Not sent");
    }
    assert_eq!(chat(&mut app, &bo).await, []);
    assert_eq!(Path::new(&bo.folder).join("attachments").read_dir().unwrap().count(), 0);
}

#[tokio::test]
async fn two_bots_that_thank_each_other_for_ever_end_at_the_hop_limit() {
    for answers_with_a_call in [true, false] {
        let (mut app, bo) = start().await;
        app.model.respond(move |request| match speaker(request) {
            "Ada" => message("Bo", &format!("thanks {}", request.messages.len())),
            _ if answers_with_a_call => {
                message("Ada", &format!("thanks {}", request.messages.len()))
            }
            _ => Reply::text("thank you"),
        });
        let ended = app.ask("say thanks").await;
        assert_eq!(ended.problem(), Some(&Problem::HopLimit { limit: 8 }));
        assert_eq!(turns(&mut app, &bo).await.len(), if answers_with_a_call { 1 } else { 8 });
        assert!(app.model.requests().len() <= 18);
    }
}

#[tokio::test]
async fn a_busy_bot_is_waited_for_and_two_that_ask_each_other_do_not_wait_for_ever() {
    let (mut app, bo) = start().await;
    let latch = Latch::new();
    let ask_back = json!({"bot": "Ada", "message": "are you there?"});
    app.model.push(Reply::empty().and_wait(&latch).and_call("message_bot", ask_back));
    tell(&mut app, &bo, "ask Ada").await;
    app.model.wait_for_requests(1).await;
    app.model.push(message("Bo", "are you there?"));
    let turn = app.send("ask Bo").await;
    app.item(|item| matches!(item.body, Body::SendMessage { .. })).await;
    latch.open();

    assert_eq!(app.ended(turn).await.outcome, Outcome::Success);
    let requests = app.model.requests();
    assert_says(result(&requests[2]).unwrap(), "Ada cannot read messages until you have finished");
    assert_eq!(Vec::from_iter(requests.iter().map(speaker)), ["Bo", "Ada", "Bo", "Bo", "Ada"]);
}

#[tokio::test]
async fn stop_on_the_first_turn_stops_the_whole_chain() {
    let (mut app, bo) = start().await;
    let (cy, di) = (app.add_bot("Cy").await, app.add_bot("Di").await);
    let script = format!("touch started; {UNTIL_GO}; touch marker");
    app.model.push(message("Di", "start it and come back"));
    app.model.push(Reply::call("shell", json!({"command": script, "wait_seconds": 0})));
    app.model.push(Reply::text("started"));
    app.model.push(message("Bo", "pass it on"));
    app.model.push(message("Cy", "do it"));
    app.model.push(shell(&script));
    app.send("go").await;
    let file = |bot: &Bot, name| Path::new(&bot.folder).join(name);
    eventually("both scripts", async || {
        file(&cy, "started").exists() && file(&di, "started").exists()
    })
    .await;
    app.stop().await;

    for bot in [&app.bot.clone(), &bo, &cy] {
        assert_eq!(turns(&mut app, bot).await[0].outcome, Outcome::Cancelled);
    }
    assert_eq!(app.model.requests().len(), 6);
    for bot in [cy, di] {
        app.bot = bot;
        let left = app.tool("shell", json!({"command": "pgrep -fc 'touch [m]arker'"})).await;
        assert_eq!(left, "0\n[Exit status 1]");
    }
}

#[tokio::test]
async fn the_sender_hears_why_the_other_bot_failed_or_that_it_is_gone() {
    let (mut app, bo) = start().await;
    app.model.push(message("Bo", "hi"));
    app.model.push(Reply::status(403, json!({"error": {"message": "no access to this model"}})));
    assert_eq!(app.ask("go").await.outcome, Outcome::Success);
    assert_says(result(&last_request(&app)).unwrap(), "no access to this model");

    put(Path::new(&bo.folder).join("work"), "kept");
    put(app.folder().join("work"), "kept");
    app.model.push(message("Bo", "hi"));
    app.model.push(Reply::empty().and_hang());
    let turn = app.send("again").await;
    app.model.wait_for_requests(5).await;
    app.call(RemoveBot { bot: bo.id }).await;
    assert_eq!(app.ended(turn).await.outcome, Outcome::Success);
    assert_says(result(&last_request(&app)).unwrap(), "Bo did not finish");
    for folder in [&bo.folder, &app.bot.folder] {
        assert_eq!(read_to_string(Path::new(folder).join("work")).unwrap(), "kept");
    }
}

#[tokio::test]
async fn a_message_that_stop_held_back_is_not_acted_on_for_another_bot() {
    let (mut app, bo) = start().await;
    app.model.push(Reply::empty().and_hang());
    tell(&mut app, &bo, "tidy up").await;
    app.model.wait_for_requests(1).await;
    tell(&mut app, &bo, "and delete the old ones").await;
    app.call(Stop { bot: bo.id }).await;

    app.tool("message_bot", json!({"bot": "Bo", "message": "hi"})).await;
    assert!(app.model.requests().iter().all(|request| !request.body.contains("old ones")));
    assert_eq!(app.call(FindBot { name: "Bo".into() }).await.status.offers, [Offer::Resend]);
}

#[tokio::test]
async fn the_person_can_cut_in_without_losing_the_answer_and_cannot_rerun_it_unlimited() {
    let (mut app, bo) = start().await;
    let latch = Latch::new();
    app.model.push(message("Bo", "how many?"));
    app.model.push(Reply::text("Seven.").and_wait(&latch));
    app.model.push(Reply::text("You are welcome."));
    let turn = app.send("go").await;
    app.model.wait_for_requests(2).await;
    tell(&mut app, &bo, "thanks").await;
    latch.open();
    app.ended(turn).await;

    assert_eq!(result(&last_request(&app)), Some("Bo answers:\nSeven.\n\nYou are welcome."));
    let again = app.try_call(Resume { bot: bo.id, offer: Offer::Regenerate }).await;
    assert_eq!(again, Err(Problem::NothingToResume));
}
