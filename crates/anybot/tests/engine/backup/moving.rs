//! What a backup takes along, and what it leaves behind.

use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::UnixListener;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_store::Store;
use anybot_testkit::Clock;
use anybot_testkit::scripted::Latch;
use tokio::time::timeout;

use super::*;

const ODD_FILES: &str = r#"
    cd "$ANYBOT_HOME/bots/bot-1" && mkdir -p empty locked "$(printf '%0200d/%0200d' 1 2)" &&
    echo a > $'line\nbreak' && echo b > $'\xff 報告 -rf' && echo c > locked/in && echo d > run &&
    echo e > "$(printf '%0200d/%0200d/deep' 1 2)" && truncate -s 4200000 large &&
    ln -s ./a//b/ dangling && ln -s "$(printf '%0200d' 1)" long && ln -s "$HOME" outside &&
    chmod 750 run && chmod 400 locked/in && chmod 500 locked && touch -h -d 2020-02-02 run long locked
"#;

/// Names, kinds, modes, times, targets and contents.
async fn listing(install: &Install, folder: &Path) -> String {
    let list = "find . ! -type p ! -type s -printf '%p %y %m %Ts %l\\n' -type f -exec cksum {} ';'";
    install.shell(&format!("cd '{}' && {list} | sort | cat -v", folder.display())).await.ok()
}

/// With no `ANYBOT_HOME`.
fn another_computer() -> Install {
    let mut install = install();
    install.env.retain(|(name, _)| name != "ANYBOT_HOME");
    install.data = install.person_home.join(".local/share/anybot");
    install
}

#[tokio::test]
async fn another_computer_gets_the_same_chats_routines_and_files_and_goes_on() {
    let mut app = start().await;
    let old = &app.install;
    put(old.person_home.join("chart.png"), png(4, 4));
    put(
        old.person_home.join("tidy/SKILL.md"),
        "---\nname: tidy\ndescription: Tidies.\n---\nSweep.",
    );
    old.run(&["send", "Ada", "三月的決定", "--attach", "chart.png"]).await.ok();
    old.run(&["memory", "add", "Ada", "Likes tea."]).await.ok();
    old.run(&["skill", "add", "tidy", "--bot", "Ada"]).await.ok();
    let schedule = r#"{"frequency":"once","date":"2099-01-01","time":"09:00"}"#;
    let add = ["routine", "add", "Ada", "--name", "R", "--prompt", "P", "--schedule", schedule];
    old.run(&add).await.ok();
    app.tool("write_file", json!({ "path": "made.txt", "content": "made" })).await;
    let old = &app.install;
    old.shell(&format!("{ODD_FILES} mkfifo pipe")).await.ok();
    let _socket = UnixListener::bind(app.folder().join("socket")).unwrap();
    put(old.data.join("ssh/known_hosts"), "a key");
    symlink("elsewhere", old.data.join("skills/stray")).unwrap();
    let file = back_up(old).await;
    assert_eq!(fs::metadata(&file).unwrap().mode() & 0o777, 0o600);
    assert_says(&old.shell(&format!("tar tzf '{file}'")).await.ok(), "bots/bot-1/made.txt");

    let new = another_computer();
    assert_says(&new.run(&["restore", &file]).await.ok(), "The key of the provider “compatible”");
    let folder = new.person_home.join("AnyBot/bot-1");
    assert_eq!(listing(&new, &folder).await, listing(old, &app.folder()).await);
    assert!(!folder.join("pipe").exists() && !folder.join("socket").exists());
    assert_eq!(fs::read(new.data.join("ssh/known_hosts")).unwrap(), b"a key");
    for command in [
        "history Ada",
        "turns Ada",
        "routine list",
        "memory list Ada",
        "skill show tidy",
        "search 三月",
    ] {
        let command = Vec::from_iter(command.split(' ').chain(["--json"]));
        let before = old.run(&command).await.json();
        assert!(!before.is_empty(), "{command:?}");
        assert_eq!(new.run(&command).await.json(), before);
    }

    assert_says(&new.run(&["undo", "Ada"]).await.failed(1), "has expired");
    new.run_with_input(&["provider", "set", "compatible", "--key-stdin"], b"sk-new").await.ok();
    app.model.require_key("sk-new");
    app.model.push(Reply::call("read_file", json!({ "path": "made.txt" })));
    new.run(&["send", "Ada", "Again"]).await.ok();
    assert_eq!(last_request(&app).pictures, 1);
    assert_says(last_request(&app).last_result().unwrap(), "made");
    for folder in [folder, app.folder()] {
        new.shell(&format!("chmod 700 '{}/locked'", folder.display())).await.ok();
    }
}

#[tokio::test]
async fn no_secret_or_handle_is_anywhere_in_it() {
    let mut app = start().await;
    app.call(Quit {}).await;
    app.wait_for_exit().await;
    let store = Store::open(&app.install.data.join("anybot.db")).unwrap();
    let sign_in = |tables: &anybot_store::Tables<'_>| {
        // Enough to leave whole pages behind.
        (0..400).try_for_each(|number| tables.add_view_token(&format!("marker-{number:060}")))?;
        let profile = tables.default_profile(app.bot.id)?.id;
        tables.save_profile_key_handle(profile, "marker-cookies")?;
        tables.mark_logins(profile)
    };
    store.write(sign_in).unwrap();
    drop(store);
    let old = &app.install;
    put(old.data.join("browser/1/Cookies"), "marker-login");
    put(old.person_home.join("private"), "marker-outside");
    symlink(old.data.join("keys"), app.folder().join("keys")).unwrap();
    symlink(old.person_home.join("private"), app.folder().join("private")).unwrap();
    let trigger = r#"{"type":"webhook","source":"bearer"}"#;
    let add = ["routine", "add", "Ada", "--name", "Hook", "--prompt", "P", "--trigger", trigger];
    let add = [&add[..], &["--secret-stdin"]].concat();
    old.run_with_input(&add, b"marker-of-the-webhook").await.ok();
    let add = "mcp add tools --bot Ada --env TOKEN=marker-server -- true marker";
    old.run(&Vec::from_iter(add.split(' '))).await;

    let file = back_up(old).await;
    let all = String::from_utf8_lossy(&unzipped(&file)).into_owned();
    let keys = contents(&old.data.join("keys"));
    assert_eq!(keys.len(), 3);
    let handles = keys.keys().map(|path| path.file_name().unwrap().to_str().unwrap());
    let token = old.address().unwrap().token;
    for secret in handles.chain(["marker", App::KEY, token.reveal()]) {
        assert!(!all.contains(secret), "{secret}");
    }
    assert!(contents(&old.data.join("anybot-scratch")).is_empty());
    let new = install();
    let restored = new.run(&["restore", &file, "--json"]).await.json().remove(0);
    let server = new.run(&["mcp", "list", "--json"]).await.json().remove(0);
    assert_eq!(server["state"]["problem"]["code"], "server-setup-missing");
    let again =
        [("provider", "compatible"), ("webhook", "Hook"), ("server", "tools"), ("profile", "Ada")];
    let again = again.map(|(kind, name)| json!({ "kind": kind, "name": name }));
    assert_eq!(restored["enter_again"], json!(again));
}

#[tokio::test]
async fn work_goes_on_here_and_arrives_there_as_interrupted() {
    let (mut app, latch) = (start().await, Latch::new());
    app.model.push(Reply::text("Half").and_wait(&latch).and_text(" done"));
    let turn = app.send("Go").await;
    app.item(is_text).await;
    put(app.install.person_home.join("private/file"), "marker-outside");
    let (busy, private) = (app.folder().join("busy"), app.install.person_home.join("private"));
    static DONE: AtomicBool = AtomicBool::new(false);
    let churn = std::thread::spawn(move || {
        while !DONE.load(Relaxed) {
            put(busy.join("file"), "x".repeat(5000));
            fs::remove_dir_all(&busy).unwrap();
            symlink(&private, &busy).unwrap();
            std::thread::yield_now();
            fs::remove_file(&busy).unwrap();
        }
    });
    let file = back_up(&app.install).await;
    DONE.store(true, Relaxed);
    churn.join().unwrap();
    latch.open();
    assert_eq!(outline(&app.ended(turn).await.items), ["person: Go", "bot: Half done"]);
    assert!(!String::from_utf8_lossy(&unzipped(&file)).contains("marker"));

    let new = install();
    new.run(&["restore", &file]).await.ok();
    let history = new.run(&["history", "Ada", "--json"]).await.json();
    let chat = outline(&serde_json::from_value::<Vec<Item>>(json!(history)).unwrap());
    assert_eq!([&chat[0], chat.last().unwrap()], ["person: Go", "[interrupted]"]);
    assert_eq!(app.model.requests().len(), 1);
}

#[tokio::test]
async fn missed_runs_and_rights_on_the_old_computer_stay_behind() {
    let mut app = start().await;
    app.allow_host().await;
    for name in ["open", "closed"] {
        fs::create_dir(app.install.person_home.join(name)).unwrap();
        let write = json!({ "computer": "host", "path": format!("{name}/a"), "content": "" });
        app.tool_answering("write_file", write, &[Answer::Always]).await;
    }
    let grant = app.call(ListGrants {}).await[1].id;
    app.call(SetGrant { grant, level: Level::Never }).await;
    let schedule = r#"{"frequency":"hourly"}"#;
    let add = ["routine", "add", "Ada", "--name", "R", "--prompt", "P", "--schedule", schedule];
    app.install.run(&add).await.ok();
    let file = back_up(&app.install).await;

    let mut new = install();
    let mut clock = Clock::with_timers(&mut new);
    clock.pass(48 * 3600 + 60);
    assert_says(&new.run(&["restore", &file]).await.ok(), "bots will ask again");
    let runs = new.run(&["routine", "runs", "R", "--json"]).await.json();
    assert!(!runs.is_empty() && runs.iter().all(|run| run["outcome"] == "missed"), "{runs:?}");
    assert_eq!(new.run(&["routine", "list", "--json"]).await.json()[0]["paused"], false);
    assert_eq!(new.run(&["get", "local-execution"]).await.ok(), "false\n");
    let grants = new.run(&["grant", "list", "--json"]).await.json();
    let kept = Vec::from_iter(grants.iter().map(|it| [&it["level"], &it["coverage"]["folder"]]));
    assert_eq!(json!(kept), json!([["never", new.person_home.join("closed")]]));
}

#[tokio::test]
async fn files_in_a_watched_folder_do_not_arrive_as_new() {
    let app = start().await;
    put(app.folder().join("inbox/old"), "old");
    let trigger = r#"{"type":"folder","computer":"bot","path":"inbox"}"#;
    let add = ["routine", "add", "Ada", "--name", "R", "--prompt", "P", "--trigger", trigger];
    app.install.run(&add).await.ok();
    let (file, new) = (back_up(&app.install).await, install());
    new.run(&["restore", &file]).await.ok();
    new.run(&["status"]).await.ok();
    // One that arrives before the engine's first look counts as old too.
    for number in 0..5 {
        put(new.data.join(format!("bots/bot-1/inbox/fresh-{number}")), "fresh");
        if timeout(Duration::from_secs(10), app.model.wait_for_requests(1)).await.is_ok() {
            break;
        }
    }
    let woken = app.model.requests()[0].last_user().unwrap().to_owned();
    assert!(woken.contains("\"fresh-") && !woken.contains("\"old\""), "{woken}");
}
