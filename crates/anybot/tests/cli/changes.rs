use std::fs;

use crate::*;

async fn turn(app: &App, command: &str) -> String {
    app.model.push(Reply::call("shell", json!({ "command": command })));
    let ran = run(app, "send Ada tidy").await;
    assert_eq!(ran.status, Some(0), "{ran:?}");
    ran.stderr
}

#[tokio::test]
async fn changes_are_listed_undone_and_made_again_and_a_later_edit_is_named() {
    let app = App::start(PROGRAM).await;
    assert_has(&run(&app, "undo Ada").await.failed(1), &["no changed files"]);
    let read = |name: &str| fs::read_to_string(app.folder().join(name)).ok();
    fs::create_dir_all(app.folder()).unwrap();
    for name in ["edited", "gone", "mine"] {
        fs::write(app.folder().join(name), "old\n").unwrap();
    }
    let told = turn(&app, r"echo new | tee edited mine $'a\nb'; rm gone").await;
    let id = run(&app, "turns Ada --json").await.json()[0]["turn_id"].to_string();
    let undo = format!("undo Ada --turn {id}");
    assert_has(&told, &["1 added, 2 changed, 1 removed", "  + a␊b\n", "  - gone\n", &undo]);
    assert_has(
        &run(&app, "changes Ada --diff").await.ok(),
        &["  ~ edited\n", "  │ -old\n  │ +new\n"],
    );
    assert_eq!(run(&app, "changes Ada --json").await.json().len(), 4);

    fs::write(app.folder().join("mine"), "my own\n").unwrap();
    assert_has(
        &run(&app, &undo).await.ok(),
        &["Undid the changes to 3 files", "Left alone", "\n  mine\n"],
    );
    let texts = || ["edited", "gone", "mine", "a\nb"].map(read);
    assert_eq!(json!(texts()), json!(["old\n", "old\n", "my own\n", null]));
    assert_has(
        &run(&app, "history Ada").await.ok(),
        &["(undone)", "[The changes were undone]", "\n  mine\n"],
    );

    assert_has(&run(&app, "undo Ada").await.ok(), &["made again"]);
    assert_eq!(json!(texts()), json!(["new\n", null, "my own\n", "new\n"]));
}

#[tokio::test]
async fn a_computer_is_recovered_and_that_can_be_undone() {
    let app = App::start(PROGRAM).await;
    turn(&app, "echo 1 > first").await;
    turn(&app, "seq 600 | xargs touch").await;
    assert_eq!(run(&app, "changes Ada --json").await.json().len(), 600);
    let points = run(&app, "bot recover Ada --json").await.json();
    assert_eq!((points.len(), &points[1]["opening"]), (2, &json!("tidy")));
    let left = || ["first", "600"].map(|name| app.folder().join(name).exists());
    assert_eq!(left(), [true, true]);

    let recovered = run(&app, &format!("bot recover Ada --turn {}", points[1]["turn_id"])).await;
    assert_has(&recovered.ok(), &["601 files", "To undo: anybot undo Ada\n"]);
    assert_eq!(left(), [false, false]);
    run(&app, "undo Ada").await.ok();
    assert_eq!(left(), [true, true]);
}
