//! A database that is damaged or too new, and the copies to go back to.

use std::fs;
use std::os::unix::fs::FileExt;

use anybot_protocol::request::{History, Quit, SaveDraft};
use anybot_protocol::{Problem, Settings};
use anybot_store::{Store, inspect};
use anybot_testkit::{assert_says, eventually, put};

use crate::backup::contents;
use crate::*;

const PAGE: usize = 4096;

/// The engine has ended, after a chat that is longer than a page.
async fn used() -> App {
    let mut app = start().await;
    app.ask(&"remember ".repeat(1000)).await;
    app.call(Quit {}).await;
    app.wait_for_exit().await;
    app
}

#[tokio::test]
async fn damaged_or_newer_data_is_refused_untouched_and_the_last_copy_brings_it_back() {
    let app = used().await;
    let (install, path) = (&app.install, app.install.data.join("anybot.db"));
    assert_says(&install.run(&["restore", "--last-copy"]).await.failed(1), "not damaged");
    let good = fs::read(&path).unwrap();
    let (mut newer, mut holed) = (good.clone(), good.clone());
    // The last byte of SQLite's `user_version`.
    newer[63] = 200;
    holed[5 * PAGE..6 * PAGE].fill(0);
    let refuses = async |complaint| {
        let before = contents(&install.data);
        assert_says(&install.run(&["bot", "list"]).await.failed(1), complaint);
        assert!(contents(&install.data) == before);
    };
    put(&path, newer);
    refuses("newer AnyBot").await;
    assert_says(&install.run(&["restore", "--last-copy"]).await.failed(1), "newer AnyBot");
    fs::remove_file(&path).unwrap();
    refuses("anybot restore --last-copy").await;
    for bytes in [&[][..], &[b'x'; 2 * PAGE], &good[..8 * PAGE], &good[..good.len() - 1], &holed] {
        put(&path, bytes);
        refuses("anybot restore --last-copy").await;
    }

    put(install.data.join("browser/9/Cookies"), "of a profile that the copy does not know");
    let restored = install.run(&["restore", "--last-copy", "--json"]).await.json().remove(0);
    let aside = std::path::Path::new(restored["set_aside"][0].as_str().unwrap());
    assert!(fs::read(aside.join("anybot.db")).unwrap() == holed);
    assert!(aside.join("browser/9/Cookies").exists());
    app.model.require_key(App::KEY);
    install.run(&["send", "Ada", "Again"]).await.ok();
    assert_says(&sent(&last_request(&app))[0], "remember");
}

#[tokio::test]
async fn after_a_crash_an_emptied_database_keeps_its_log_and_a_bad_copy_is_passed_over() {
    let mut app = start().await;
    app.ask("Hello").await;
    let data = app.install.data.clone();
    eventually("a copy", async || data.join("copies/latest.db").exists()).await;
    app.ask("Later").await;
    app.kill().await;
    put(data.join("anybot.db"), "");
    fs::rename(data.join("copies/latest.db"), data.join("copies/previous.db")).unwrap();
    put(data.join("copies/latest.db"), "junk");
    let before = contents(&data);
    assert_says(&app.install.run(&["url"]).await.failed(1), "last good copy");
    assert!(contents(&data) == before && !before[&data.join("anybot.db-wal")].is_empty());
    app.install.run(&["restore", "--last-copy"]).await.ok();
    assert_says(&app.install.run(&["history", "Ada"]).await.ok(), "Hello");

    let fresh = install();
    put(fresh.data.join("anybot.db"), "");
    assert_says(&fresh.run(&["status"]).await.failed(1), "no good copy");
}

#[tokio::test]
async fn going_back_keeps_a_later_skill_and_names_a_key_that_has_been_replaced() {
    let app = used().await;
    let (install, data) = (&app.install, &app.install.data);
    let early = fs::read(data.join("copies/latest.db")).unwrap();
    let skill = "---\nname: tidy\ndescription: Tidies.\n---\nSweep.";
    put(install.person_home.join("tidy/SKILL.md"), skill);
    install.run(&["skill", "add", "tidy"]).await.ok();
    let set_key = ["provider", "set", "compatible", "--key-stdin"];
    install.run_with_input(&set_key, b"sk-later").await.ok();
    install.run(&["quit"]).await.ok();
    put(data.join("copies/latest.db"), early);
    put(data.join("anybot.db"), "");

    let restored = install.run(&["restore", "--last-copy", "--json"]).await.json().remove(0);
    assert_eq!(restored["enter_again"], json!([{ "kind": "provider", "name": "compatible" }]));
    let aside = std::path::Path::new(restored["set_aside"][0].as_str().unwrap());
    assert!(contents(&aside.join("skills")).values().any(|file| file == skill.as_bytes()));
    install.run_with_input(&set_key, App::KEY.as_bytes()).await.ok();
    install.run(&["send", "Ada", "Again"]).await.ok();
}

#[tokio::test]
async fn damage_under_a_running_engine_ends_all_writing() {
    let mut app = used().await;
    app.revive().await;
    let path = app.install.data.join("anybot.db");
    let (copies, length) =
        (contents(&path.with_file_name("copies")), path.metadata().unwrap().len());
    let file = fs::File::options().write(true).open(&path).unwrap();
    file.write_all_at(&vec![0xff; length as usize - PAGE], PAGE as u64).unwrap();
    let damaged = fs::read(&path).unwrap();
    let bot = app.bot.id;
    let history = app.try_call(History { bot, before: None, after: None, limit: 9 }).await;
    assert_eq!(history.err(), Some(Problem::DamagedData));
    assert_eq!(app.try_call(SaveDraft { bot, text: "x".into() }).await, Err(Problem::DamagedData));
    assert_says(&app.install.run(&["backup", "all"]).await.failed(1), "damaged");

    let restored = app.install.run(&["restore", "--last-copy", "--json"]).await.json().remove(0);
    let aside = std::path::Path::new(restored["set_aside"][0].as_str().unwrap());
    assert!(fs::read(aside.join("anybot.db")).unwrap() == damaged);
    assert!(contents(&path.with_file_name("copies")) == copies);
    assert_says(&app.install.run(&["history", "Ada"]).await.ok(), "remember");
}

#[tokio::test]
async fn a_backup_replaces_the_data_of_an_engine_that_can_no_longer_read_it() {
    let mut app = start().await;
    app.install.run(&["backup", "all"]).await.ok();
    app.call(Quit {}).await;
    app.wait_for_exit().await;
    app.revive().await;
    let file = fs::File::options().write(true).open(app.install.data.join("anybot.db")).unwrap();
    file.set_len(PAGE as u64).unwrap();
    app.install.run(&["restore", "all", "--replace"]).await.ok();
    assert_says(&app.install.run(&["bot", "list"]).await.ok(), "Ada");
}

#[test]
fn each_migration_leaves_a_copy_of_the_old_format_and_two_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (path, copies) = (folder.path().join("anybot.db"), folder.path().join("copies"));
    let formats: [(u8, &[u8]); 3] = [
        (1, include_bytes!("formats/1.db")),
        (6, include_bytes!("formats/6.db")),
        (7, include_bytes!("formats/7.db")),
    ];
    put(copies.join("the person's own.db"), "");
    for (format, bytes) in formats {
        put(&path, bytes);
        drop(Store::open(&path).unwrap());
        let copy = copies.join(format!("format-{format}.db"));
        assert_eq!((fs::read(&copy).unwrap()[63], inspect(&copy)), (format, Ok(true)));
    }
    let kept = ["format-6.db", "format-7.db", "the person's own.db"].map(|name| copies.join(name));
    assert_eq!(Vec::from_iter(contents(&copies).into_keys()), kept);
}

#[test]
fn a_large_database_is_copied_whole_amid_writes_and_checked_once_it_was_touched() {
    let folder = tempfile::tempdir().unwrap();
    let (path, copy) = (folder.path().join("anybot.db"), folder.path().join("copy.db"));
    let store = Store::open(&path).unwrap();
    let write = |number: usize| {
        let time_zone = Some(number.to_string().repeat(600_000));
        store
            .write(|tables| tables.save_settings(&Settings { time_zone, ..Settings::default() }))
            .unwrap()
    };
    write(10);
    std::thread::scope(|scope| {
        scope.spawn(|| (11..20).for_each(write));
        for _ in 0..5 {
            store.copy_to(&mut fs::File::create(&copy).unwrap()).unwrap();
            assert_eq!(inspect(&copy), Ok(false));
        }
    });
    store.checkpoint().unwrap();
    drop(store);
    assert!(path.with_extension("checked").exists());
    let mut bytes = fs::read(&path).unwrap();
    bytes[5 * PAGE..6 * PAGE].fill(0);
    put(&copy, bytes);
    fs::rename(copy, &path).unwrap();
    assert_eq!(Store::open(&path).err(), Some(Problem::DamagedData));
}
