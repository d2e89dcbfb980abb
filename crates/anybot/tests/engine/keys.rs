use std::os::unix::fs::PermissionsExt;

use anybot_protocol::request::*;
use anybot_protocol::*;
use anybot_testkit::scripted::{Reply, ScriptedModel};
use serde_json::json;

use crate::*;

#[tokio::test]
async fn a_key_is_only_in_its_private_file_even_when_the_provider_repeats_it() {
    let mut app = start().await;
    app.model.push(Reply::status(
        401,
        json!({ "error": { "message": format!("Wrong key: {}", App::KEY) } }),
    ));
    let ended = app.ask("hi").await;
    assert!(!format!("{ended:?} {}", json!(app.call(ListProviders {}).await)).contains(App::KEY));

    let holders = app.install.shell(&format!("grep -rl {} \"$ANYBOT_HOME\"", App::KEY)).await.ok();
    let [holder] = holders.lines().collect::<Vec<_>>()[..] else { panic!("{holders}") };
    assert!(holder.starts_with(app.install.data.join("keys").to_str().unwrap()));
    let data = &app.install.data;
    for path in [
        holder.into(),
        data.join("engine.json"),
        data.join("anybot.db"),
        data.join("anybot.db-wal"),
        data.join("bots"),
    ] {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[tokio::test]
async fn a_key_never_follows_its_provider_to_another_origin() {
    let mut app = start().await;
    let other = ScriptedModel::start().await;
    let Provider { id: provider, mut settings, .. } = app.call(ListProviders {}).await.remove(0);
    settings.base_url = Some(other.base_url(settings.kind));

    app.model.push(
        Reply::status(307, "")
            .header("location", format!("{}/chat/completions", other.base_url(settings.kind))),
    );
    assert_eq!(app.ask("redirected").await.outcome, Outcome::Error);
    let refused =
        app.try_call(UpdateProvider { provider, settings: settings.clone(), key: None }).await;
    assert_eq!((refused, other.requests().len()), (Err(Problem::KeyNeededForNewAddress), 0));

    assert!(
        !app.call(UpdateProvider { provider, settings, key: Some(Secret::new("")) }).await.has_key
    );
    app.ask("moved").await;
    assert_eq!(other.requests()[0].key, None);
    assert_eq!(std::fs::read_dir(app.install.data.join("keys")).unwrap().count(), 0);
}

#[tokio::test]
async fn a_key_is_read_as_people_save_it() {
    let app = start().await;
    app.model.require_key("sk-1");
    let set = ["provider", "set", "compatible", "--key-stdin"];
    for saved in
        [&b"sk-1\n"[..], b"  sk-1 \r\n\r\n", b"\xef\xbb\xbfsk-1", b"\xff\xfes\0k\0-\x001\0\r\0\n\0"]
    {
        app.install.run_with_input(&set, saved).await.ok();
        app.install.run(&["provider", "models", "compatible"]).await.ok();
    }
    assert!(app.install.run_with_input(&set, b"\n").await.failed(1).contains("no key"));
    let complaint = app.install.run_with_input(&set, b"sk-1\r\nX-Injected: yes").await.failed(1);
    assert!(complaint.contains("Copy it again") && !complaint.contains("sk-1"));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn by_default_keys_go_to_the_keychain_and_bots_to_the_home_folder() {
    let mut install = install();
    install.env.retain(|(name, _)| name != "ANYBOT_HOME");
    install.data = install.person_home.join(".local/share/anybot");
    install.set_env("XDG_RUNTIME_DIR", install.root().to_owned());
    let model = ScriptedModel::start().await;
    model.require_key("sk-in-keychain");
    let script = r#"set -e
        printf password | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null 2>&1 &
        trap "kill $!" EXIT
        until dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames | grep -q secrets; do sleep 0.05; done
        echo sk-in-keychain | "$0" provider add p --kind compatible --base-url "$1" --key-stdin
        "$0" bot add Ada --provider p --model m
        "$0" restart
        "$0" send Ada hi
        "$0" doctor
        "$0" quit"#;
    let mut session = install.command_for("dbus-run-session");
    session
        .args(["--", "bash", "-c", script])
        .arg(&install.program)
        .arg(model.base_url(ProviderKind::Compatible));
    let printed = anybot_testkit::Ran::of(session.spawn().unwrap()).await.ok();

    assert!(printed.contains("✓ Keys, in the system keychain"), "{printed}");
    assert!(install.person_home.join("AnyBot/bot-1").is_dir());
    assert_eq!(install.shell("grep -rl sk-in-keychain ~").await.status, Some(1));

    // With no keychain, the old key is out of reach and a new one goes to a file.
    install.set_env(
        "DBUS_SESSION_BUS_ADDRESS",
        format!("unix:path={}/no-bus", install.root().display()),
    );
    assert!(install.run(&["send", "Ada", "hi"]).await.failed(1).contains("keychain"));
    install.run_with_input(&["provider", "set", "p", "--key-stdin"], b"sk-in-keychain").await.ok();
    install.run(&["resend", "Ada"]).await.ok();
    assert!(install.run(&["doctor"]).await.ok().contains("files that only you can read"));
}
