//! Bad files and occupied places. Each is refused, and nothing changes.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use tar::EntryType::{self, Directory, Fifo, GNULongName, Link, Regular, Symlink};

use super::*;

const MANIFEST: &[u8] = br#"{"format":1,"version":"","made_at_ms":0,"home":"/","locked":[]}"#;
const DATABASE: &[u8] = include_bytes!("../formats/1.db");

/// Written by hand, since the library refuses such names. A link's `bytes` are its target.
fn entry(kind: EntryType, name: &str, bytes: &[u8]) -> Vec<u8> {
    let is_link = matches!(kind, Symlink | Link);
    let (target, bytes) = if is_link { (bytes, &[][..]) } else { (&[][..], bytes) };
    let mut entry = [&header(kind, name, bytes.len() as u64, target), bytes].concat();
    entry.resize(entry.len().next_multiple_of(512), 0);
    entry
}

fn header(kind: EntryType, name: &str, size: u64, target: &[u8]) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_link_name_literal(target).unwrap();
    header.set_entry_type(kind);
    header.set_size(size);
    header.set_mode(0o755);
    header.set_mtime(0);
    header.set_cksum();
    header.as_bytes().to_vec()
}

fn archive(manifest: &[u8], entries: &[Vec<u8>]) -> Vec<u8> {
    let mut zipped = GzEncoder::new(Vec::new(), Compression::fast());
    let manifest = entry(Regular, "anybot-backup.json", manifest);
    zipped.write_all(&[manifest, entries.concat(), vec![0; 1024]].concat()).unwrap();
    zipped.finish().unwrap()
}

fn in_bot_folder(entries: &[Vec<u8>]) -> Vec<u8> {
    let folders = [entry(Directory, "bots", b""), entry(Directory, "bots/bot-1", b"")];
    archive(MANIFEST, &[&folders, entries].concat())
}

#[tokio::test]
async fn a_bad_backup_changes_nothing() {
    let install = install();
    let home = install.person_home.to_str().unwrap();
    let with_database = |bytes: &[u8]| archive(MANIFEST, &[entry(Regular, "anybot.db", bytes)]);
    let good = with_database(DATABASE);
    let altered =
        |bytes: &[u8], at: usize| [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat();
    let escape = [
        entry(Symlink, "bots/bot-1/out", home.as_bytes()),
        entry(Regular, "bots/bot-1/out/escaped", b"x"),
    ];
    let damaged = [
        good[..good.len() / 2].to_vec(),
        good[..good.len() - 1].to_vec(),
        altered(&good, good.len() / 2),
        altered(&good, good.len() - 6),
        with_database(&DATABASE[..8192]),
        in_bot_folder(&[]),
        in_bot_folder(&escape),
        in_bot_folder(&[entry(Regular, "bots/bot-1/../../escaped", b"x")]),
        in_bot_folder(&[entry(Regular, &format!("{home}/escaped"), b"x")]),
        in_bot_folder(&[entry(Link, "bots/bot-1/same", b"anybot.db")]),
        in_bot_folder(&[entry(Fifo, "bots/bot-1/pipe", b"")]),
        in_bot_folder(&[entry(Symlink, "bots/bot-2", home.as_bytes())]),
        in_bot_folder(&[entry(Regular, "engine.json", b"{}")]),
        in_bot_folder(&[entry(GNULongName, "././@LongLink", &[b'a'; 1_100_000])]),
    ];
    let others = [
        (Vec::new(), "not an AnyBot backup"),
        (DATABASE.to_vec(), "not an AnyBot backup"),
        (archive(br#"{"format":2}"#, &[]), "newer AnyBot"),
        (with_database(&altered(DATABASE, 63)), "newer AnyBot"),
        (in_bot_folder(&[header(Regular, "bots/bot-1/huge", 1 << 60, b"")]), "unpacks to more"),
    ];
    let damaged = damaged.map(|bytes| (bytes, "cut short or damaged"));
    for (number, (bytes, complaint)) in damaged.into_iter().chain(others).enumerate() {
        put(install.person_home.join("file"), bytes);
        let before = contents(install.root());
        let said = install.run(&["restore", "file"]).await.failed(1);
        assert!(said.contains(complaint), "{number}: {said}");
        assert!(contents(install.root()) == before, "{number}");
    }
    assert_says(&install.run(&["restore", "missing"]).await.failed(1), "missing");

    // An older format is migrated, and a copy that has been opened but never used is no obstacle.
    install.run(&["status"]).await.ok();
    put(install.person_home.join("file"), good);
    install.run(&["restore", "file"]).await.ok();
    assert_says(&install.run(&["history", "小安"]).await.ok(), "台北");
}

#[tokio::test]
async fn data_that_is_there_is_refused_or_set_aside_whole() {
    let mut app = start().await;
    put(app.folder().join("file"), "early");
    let file = back_up(&app.install).await;
    put(app.folder().join("file"), "late");
    app.ask("Said later").await;
    let (old, engine) = (&app.install, app.install.address());
    assert_says(&old.run(&["restore", &file]).await.failed(1), "--replace");
    put(old.person_home.join("cut"), &fs::read(&file).unwrap()[..2000]);
    assert_says(&old.run(&["restore", "cut", "--replace"]).await.failed(1), "cut short");
    assert_eq!(old.address(), engine);

    let restored = old.run(&["restore", &file, "--replace", "--json"]).await.json().remove(0);
    assert_eq!(fs::read(app.folder().join("file")).unwrap(), b"early");
    assert_eq!(old.run(&["history", "Ada", "--json"]).await.ok(), "");
    let mut aside = install();
    aside.data = restored["set_aside"][0].as_str().unwrap().into();
    aside.set_env("ANYBOT_HOME", aside.data.clone());
    assert_eq!(fs::read(aside.data.join("bots/bot-1/file")).unwrap(), b"late");
    app.model.require_key(App::KEY);
    aside.run(&["send", "Ada", "Still here"]).await.ok();
    assert_eq!(sent(&last_request(&app))[0], "person: Said later");

    let files_alone = install();
    put(files_alone.data.join("bots/bot-1/mine"), "");
    assert_says(&files_alone.run(&["restore", &file]).await.failed(1), "--replace");
    let saved = fs::read(&file).unwrap();
    assert_says(&files_alone.run(&["backup", &file]).await.failed(1), "no bot here");
    assert!(fs::read(&file).unwrap() == saved);
}

#[tokio::test]
async fn a_backup_replaces_only_a_backup_and_names_what_it_cannot_read() {
    let app = App::start_in(Install::new(PROGRAM, User::Ordinary), ProviderKind::Compatible).await;
    let install = &app.install;
    install
        .shell("echo mine > thesis && cd ../data/bots/bot-1 && touch shut && chmod 0 shut")
        .await
        .ok();
    for (file, complaint) in [
        ("thesis", "not an AnyBot backup"),
        ("../data/anybot.db", "not an AnyBot backup"),
        (".", "not an AnyBot backup"),
        ("../data/bots/bot-1/all", "bot’s folder"),
        ("nowhere/all", "nowhere/all"),
        ("nowhere/", "nowhere/"),
    ] {
        assert_says(&install.run(&["backup", file]).await.failed(1), complaint);
    }
    for _ in 0..2 {
        let ran = install.run(&["backup", "all"]).await;
        assert_says(&ran.stderr, "bots/bot-1/shut");
        ran.ok();
    }
    assert_eq!(install.shell("ls -A; cat thesis").await.ok(), "all\nthesis\nmine\n");
}

#[tokio::test]
async fn a_restore_that_was_killed_among_its_moves_is_finished_by_the_next_start() {
    let install = install();
    let (staged, live) =
        (install.data.join(".restoring/data/anybot.db"), install.data.join("anybot.db"));
    put(&staged, DATABASE);
    put(install.data.join(".restoring/moves.json"), json!([[staged, live]]).to_string());
    assert_says(&install.run(&["bot", "list"]).await.ok(), "小安");
}
