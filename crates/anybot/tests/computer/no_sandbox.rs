use std::os::unix::fs::symlink;

use anybot_protocol::{Answer, Caution, Problem};
use anybot_testkit::deny;

use crate::*;

/// An engine whose `PATH` holds only this stand-in for bubblewrap, or nothing.
async fn start_with(bwrap: Option<&str>) -> App {
    let mut install = install(User::Current);
    let tools = install.root().join("tools");
    bwrap.inspect(|script| put_script(tools.join("bwrap"), script));
    install.set_env("PATH", tools);
    start_in(install).await
}

/// Checks that a command asks first and does not run when denied, and returns the card's reason.
async fn refusal(app: &mut App) -> Problem {
    let called = app.tool_answering("shell", json!({"command": "echo > ran"}), &[deny()]).await;
    assert!(!app.folder().join("ran").exists());
    match &called.asked[0].cautions[..] {
        [Caution::NoSandbox { problem }] => problem.clone(),
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn without_a_sandbox_every_command_asks_even_in_direct_mode() {
    let mut install = install(User::Current);
    install.set_env("PATH", install.root().join("tools"));
    install.set_env("SOME_API_TOKEN", "made-up-secret");
    let mut app = start_in(install).await;
    app.change_settings(|settings| settings.direct_mode = true).await;

    for (computer, home) in [("bot", app.folder()), ("host", app.install.person_home.clone())] {
        let call = json!({"computer": computer, "command": "echo $HOME $SOME_API_TOKEN; pwd"});
        let called = app.tool_answering("shell", call, &[Answer::Once]).await;
        assert_eq!(called.result, format!("{0}\n{0}\n[Exit status 0]", home.display()));
        assert_eq!(called.asked[0].always, None);
    }
}

#[tokio::test]
async fn without_a_sandbox_file_tools_keep_to_their_places() {
    let mut app = start_with(None).await;
    app.allow_host().await;
    let home = app.install.person_home.clone();
    put(home.join("diary.txt"), "word of the diary\n");
    for hidden in [".netrc", "app/.env", "dotfiles/token"] {
        put(home.join(hidden), "word of a secret\n");
    }
    symlink("dotfiles/token", home.join(".token")).unwrap();

    app.tool("write_file", json!({"path": "notes/a.txt", "content": "word of mine"})).await;
    symlink(&home, app.folder().join("link")).unwrap();
    assert_eq!(
        app.tool("search", json!({"pattern": "word"})).await,
        "notes/a.txt:1:word of mine\n"
    );
    assert!(!app.tool("read_file", json!({"path": "link/diary.txt"})).await.contains("word"));

    let found = app.tool("search", json!({"computer": "host", "pattern": "word"})).await;
    assert_eq!(found, "diary.txt:1:word of the diary\n");
    let read = app.tool("read_file", json!({"computer": "host", "path": "dotfiles/token"})).await;
    assert_says(&read, "permission is denied");
}

#[tokio::test]
async fn without_bubblewrap_the_fix_is_named_and_the_fix_works() {
    let mut app = start_with(None).await;
    assert_eq!(refusal(&mut app).await, Problem::SandboxMissing);

    let doctor = app.install.run(&["doctor"]).await;
    assert_eq!(doctor.status, Some(1));
    assert_says(&doctor.stdout, "install bubblewrap");

    let real = which::which("bwrap").unwrap();
    put_script(app.install.root().join("tools/bwrap"), &format!("exec {real:?} \"$@\""));
    assert_eq!(printed(&mut app, "echo fine").await, "fine\n");
    assert!(!app.install.run(&["doctor"]).await.stdout.contains("install bubblewrap"));
}

#[tokio::test]
async fn forbidden_namespaces_are_told_from_other_failures() {
    let complain = |detail| format!("echo '{detail}' >&2; exit 1");
    let detail = "bwrap: setting up uid map: Permission denied";
    let mut app = start_with(Some(&complain(detail))).await;
    assert_eq!(refusal(&mut app).await, Problem::SandboxForbidden { detail: detail.into() });

    let detail = "bwrap: Unknown option --as-pid-1";
    let mut app = start_with(Some(&complain(detail))).await;
    assert_eq!(refusal(&mut app).await, Problem::SandboxFailed { detail: detail.into() });
}

#[tokio::test]
async fn a_supervisor_of_another_version_is_refused() {
    let mut app = start_with(Some(r"printf '\0\0\0\4\3old'")).await;
    let detail = "the anybot program has changed since the engine started".into();
    assert_eq!(refusal(&mut app).await, Problem::SandboxFailed { detail });
}
