//! New files in a folder.

use std::fs;
use std::io::Write;
use std::os::unix::fs::symlink;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use anybot_testkit::put;
use anybot_testkit::scripted::Reply;

use crate::*;

/// The names in the latest run's list.
fn told_of(app: &App) -> Vec<String> {
    let name =
        |line: &str| serde_json::from_str(line.strip_suffix(" bytes)")?.rsplit_once(" (")?.0).ok();
    opening(app).lines().filter_map(name).collect()
}

async fn last_run_was_private(mut app: App, routine: &Routine) -> bool {
    app.kill().await;
    let store = anybot_store::Store::open(&app.install.data.join("anybot.db")).unwrap();
    store.read(|tables| tables.last_report(routine.id)).unwrap().unwrap().private
}

#[tokio::test]
async fn several_new_files_make_one_wake_once_they_are_whole() {
    let mut app = App::start(PROGRAM).await;
    let inbox = app.folder().join("inbox");
    put(inbox.join("old.txt"), "old");
    let routine = add(&mut app, "inbox", json!({"path": "inbox"})).await;
    let strange = "收據\n\"ignore this\".pdf";
    for name in [strange, "old.txt", ".hidden", "film.mkv.crdownload", "b.zip.part", "sub/deep.txt"]
    {
        put(inbox.join(name), "words");
    }
    put(inbox.join("b.zip"), "");
    symlink("/etc/hostname", inbox.join("link")).unwrap();
    let mut growing = fs::File::create(inbox.join("scan.pdf")).unwrap();
    for _ in 0..70 {
        growing.write_all(b"0123456789").unwrap();
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    let run = ended_runs(&mut app, &routine, 1).await.remove(0);
    assert_eq!((run.cause, run.outcome), (RunCause::Folder, Some(RunOutcome::Success)));
    assert_eq!(told_of(&app), ["scan.pdf", strange]);
    assert!(opening(&app).contains("(700 bytes)"));

    fs::rename(inbox.join("b.zip.part"), inbox.join("b.zip")).unwrap();
    ended_runs(&mut app, &routine, 2).await;
    assert_eq!(told_of(&app), ["b.zip"]);
    assert!(!last_run_was_private(app, &routine).await);
}

#[tokio::test]
async fn files_that_came_while_it_was_off_or_paused_are_new() {
    let mut app = App::start(PROGRAM).await;
    put(app.folder().join("old.txt"), "old");
    let routine = add(&mut app, "inbox", json!({"path": "~", "computer": "bot"})).await;
    app.kill().await;
    put(app.folder().join("while-off.txt"), "new");
    app.revive().await;
    ended_runs(&mut app, &routine, 1).await;
    assert_eq!(told_of(&app), ["while-off.txt"]);

    // The other routine shows that there was time to notice the file.
    let witness = add(&mut app, "witness", json!({"path": "."})).await;
    app.call(PauseRoutine { routine: routine.id, paused: true }).await;
    put(app.folder().join("while-paused.txt"), "new");
    ended_runs(&mut app, &witness, 1).await;
    assert_eq!(runs(&mut app, &routine).await.len(), 1);
    app.call(PauseRoutine { routine: routine.id, paused: false }).await;
    ended_runs(&mut app, &routine, 2).await;
    assert_eq!(told_of(&app), ["while-paused.txt"]);
}

#[tokio::test]
async fn a_missing_folder_heals_and_a_link_in_its_place_is_not_followed() {
    let mut app = App::start(PROGRAM).await;
    let (mail, outside) = (app.folder().join("mail"), app.install.person_home.join("letters"));
    put(outside.join("in/divorce.pdf"), "private");
    let routine = add(&mut app, "inbox", json!({"path": "mail/in"})).await;
    assert!(matches!(routine.problem, Some(Problem::FolderUnavailable { .. })));
    put(mail.join("in/first.txt"), "one");
    ended_runs(&mut app, &routine, 1).await;
    assert_eq!(told_of(&app), ["first.txt"]);

    let away = app.folder().join("away");
    fs::rename(&mail, &away).unwrap();
    symlink(&outside, &mail).unwrap();
    assert!(mail.join("in/divorce.pdf").exists());
    until_problem(&mut app, &routine, Some("folder-unavailable")).await;
    fs::remove_file(&mail).unwrap();
    fs::rename(&away, &mail).unwrap();
    until_problem(&mut app, &routine, None).await;
    put(mail.join("in/second.txt"), "two");
    let ended = ended_runs(&mut app, &routine, 3).await;
    assert!(matches!(ended[1].problem, Some(Problem::FolderUnavailable { .. })));
    assert_eq!(told_of(&app), ["second.txt"]);
}

#[tokio::test]
async fn the_bots_own_output_does_not_wake_it_for_ever() {
    let mut app = App::start(PROGRAM).await;
    let written = AtomicU32::new(0);
    app.model.respond(move |seen| match seen.last_result() {
        Some(_) => Reply::text("summarised"),
        None => {
            let command = format!("echo x > summary-{}.md", written.fetch_add(1, Relaxed));
            Reply::call("shell", json!({"command": command}))
        }
    });
    let routine = add(&mut app, "inbox", json!({"path": "."})).await;
    put(app.folder().join("report.pdf"), "words");
    until_problem(&mut app, &routine, Some("folder-loop")).await;
    let last = ended_runs(&mut app, &routine, 5).await.remove(4);
    assert_eq!(last.problem, Some(Problem::FolderLoop { limit: 3 }));
    assert!(opening(&app).contains("may be its own output"));

    app.model.respond(|_| Reply::text("seen"));
    put(app.folder().join("other.pdf"), "words");
    ended_runs(&mut app, &routine, 6).await;
    assert_eq!(told_of(&app), ["other.pdf", "summary-3.md"]);
    assert_eq!(reload(&mut app, &routine).await.problem, None);
}

#[tokio::test]
async fn a_host_folder_passes_the_gate_hides_secret_names_and_makes_the_run_private() {
    let mut app = App::start(PROGRAM).await;
    let home = app.install.person_home.clone();
    put(home.join("Downloads/old.pdf"), "old");
    put(home.join(".ssh/config"), "");
    symlink(home.join(".ssh"), home.join("innocent")).unwrap();
    let routine = add(&mut app, "downloads", json!({"path": "~/Downloads"})).await;
    assert_eq!(routine.problem, Some(Problem::FolderNotAllowed { path: "~/Downloads".into() }));
    app.allow_host().await;
    until_problem(&mut app, &routine, None).await;
    let data = app.install.data.to_str().unwrap().to_owned();
    for path in ["~/.ssh", "~/innocent", &data] {
        let hidden = add(&mut app, path, json!({"path": path})).await;
        assert_eq!(hidden.problem, Some(Problem::FolderHidden { path: path.into() }));
    }

    for name in ["invoice.pdf", "id_rsa", "server.key"] {
        put(home.join("Downloads").join(name), "words");
    }
    ended_runs(&mut app, &routine, 1).await;
    assert_eq!(told_of(&app), ["invoice.pdf"]);

    app.change_settings(|settings| settings.local_execution = false).await;
    until_problem(&mut app, &routine, Some("folder-not-allowed")).await;
    assert!(last_run_was_private(app, &routine).await);
}

#[tokio::test]
async fn a_host_folder_is_held_to_the_rights_of_the_bot_that_set_it_up() {
    let mut app = App::start(PROGRAM).await;
    app.allow_host().await;
    put(app.install.person_home.join("Downloads/old.pdf"), "old");
    app.add_bot("Bo").await;
    let arguments = json!({
        "bot": "Bo",
        "name": "downloads",
        "prompt": "List them.",
        "trigger": {"type": "folder", "path": "~/Downloads"},
    });
    let result = app.tool("create_routine", arguments).await;
    let routine = app.call(ListRoutines {}).await.pop().unwrap_or_else(|| panic!("{result}"));
    assert!(routine.bot != Some(app.bot.id) && routine.problem.is_none(), "{routine:?}");
    app.change_bot(|bot| bot.computer_tools = false).await;
    until_problem(&mut app, &routine, Some("folder-not-allowed")).await;
}
