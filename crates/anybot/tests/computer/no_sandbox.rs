use anybot_protocol::{Outcome, Problem};
use anybot_testkit::scripted::Reply;

use crate::*;

/// An engine whose `PATH` holds only this stand-in for bubblewrap, or nothing.
async fn start_with(bwrap: Option<&str>) -> App {
    let mut install = install(User::Current);
    let tools = install.root().join("tools");
    bwrap.inspect(|script| put_script(tools.join("bwrap"), script));
    install.set_env("PATH", tools);
    start_in(install).await
}

/// Checks that neither a command nor a file tool runs, and returns why.
async fn refusal(app: &mut App) -> Problem {
    let mut problems = Vec::new();
    for (tool, arguments) in [
        ("shell", json!({"command": "echo > ran"})),
        ("write_file", json!({"path": "ran", "content": ""})),
    ] {
        app.model.push(Reply::call(tool, arguments));
        let ended = app.ask("go").await;
        assert_eq!(ended.outcome, Outcome::Error);
        problems.push(ended.problem().unwrap().clone());
    }
    assert!(!app.folder().join("ran").exists());
    assert_eq!(problems[0], problems[1]);
    problems.remove(0)
}

#[tokio::test]
async fn without_bubblewrap_the_turn_ends_with_the_fix_and_the_fix_works() {
    let mut app = start_with(None).await;
    assert_eq!(refusal(&mut app).await, Problem::SandboxMissing);

    app.model.push(Reply::call("shell", json!({"command": "true"})));
    assert_says(&app.install.run(&["send", "Ada", "go"]).await.failed(1), "install bubblewrap");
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
