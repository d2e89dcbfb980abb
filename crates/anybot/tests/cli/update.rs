use std::fs;
use std::os::unix::fs::symlink;

use anybot_protocol::request::{GetUpdate, Restart};
use anybot_protocol::{Answer, Problem, ProviderKind};
use anybot_testkit::{Install, User, eventually, put, put_script};

use super::*;

/// The engine's program is `~/project/bin/anybot`, a link.
async fn start_behind_link() -> App {
    let mut install = Install::new(PROGRAM, User::Current);
    install.program = install.person_home.join("project/bin/anybot");
    fs::create_dir_all(install.program.parent().unwrap()).unwrap();
    symlink(PROGRAM, &install.program).unwrap();
    App::start_in(install, ProviderKind::Compatible).await
}

/// Moves the link to a program that claims a later release, and otherwise runs `script`.
fn link_to_script(app: &App, script: &str) {
    let (file, link) = (app.install.root().join("next"), app.install.root().join("link"));
    let version = "echo 'anybot 99.0.0 (2020-01-01T00:00:00Z)'";
    put_script(
        &file,
        &format!("touch \"$HOME/ran\"\n[ $1 = --version ] && exec {version}\n{script}"),
    );
    symlink(file, &link).unwrap();
    fs::rename(link, &app.install.program).unwrap();
}

#[tokio::test]
async fn only_a_whole_and_newer_build_is_offered_and_the_old_one_works_meanwhile() {
    let mut install = Install::new(PROGRAM, User::Current);
    install.use_own_copy().await;
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    let (old, program) = (app.install.address().unwrap(), app.install.program.clone());
    let ((older, _), (newer, build)) = tokio::join!(app.make_build(-1), app.make_build(1));
    let (path, newer) = (program.display().to_string(), newer.display());

    fs::rename(older, &program).unwrap();
    assert_eq!(app.try_call(Restart {}).await, Err(Problem::ProgramOlder { path: path.clone() }));

    app.install.shell(&format!("head -c 1000000 '{newer}' > '{path}'")).await.ok();
    assert_eq!(app.try_call(Restart {}).await, Err(Problem::ProgramUnfit { path: path.clone() }));
    assert_eq!(app.call(GetUpdate {}).await, None);
    assert_has(&app.tool("shell", json!({"command": "echo $((6 * 7))"})).await, &["42"]);
    app.allow_host().await;
    let touch = json!({"computer": "host", "command": "touch made", "cwd": "~/project"});
    fs::create_dir(app.install.person_home.join("project")).unwrap();
    app.tool_answering("shell", touch, &[Answer::Once]).await;
    assert!(app.install.person_home.join("project/made").exists());

    app.install.shell(&format!("tail -c +1000001 '{newer}' >> '{path}'")).await.ok();
    assert_eq!(app.next_update().await.as_ref(), Some(&build));
    let installed = run(&app, "--version").await.ok();
    let status = run(&app, "status --json").await.json().remove(0);
    assert_eq!(installed, format!("anybot {}\n", status["update"].as_str().unwrap()));
    assert_eq!(status["pid"], old.pid);

    app.call(Restart {}).await;
    app.follow_restart(&old).await;
    assert_eq!(app.client.hello.built_ms, build.built_ms);
    assert_eq!(app.call(GetUpdate {}).await, None);
}

#[tokio::test]
async fn a_moved_link_is_followed_and_the_new_program_starts_only_after_the_old_has_exited() {
    let mut app = start_behind_link().await;
    let old = app.install.address().unwrap();
    // Nobody has waited for the old process, so it is a zombie, with no other thread left.
    let look = format!("grep -E '^(State|Threads)' /proc/{}/status > \"$HOME/old\"", old.pid);
    link_to_script(&app, &format!("{look}\nexec '{PROGRAM}' \"$@\""));
    assert_eq!(app.next_update().await.unwrap().version, "99.0.0");

    app.call(Restart {}).await;
    app.follow_restart(&old).await;
    let seen = fs::read_to_string(app.install.person_home.join("old")).unwrap();
    assert_eq!(seen, "State:\tZ (zombie)\nThreads:\t1\n");
}

#[tokio::test]
async fn a_bot_cannot_move_the_link_and_a_change_within_its_reach_is_never_run() {
    let mut app = start_behind_link().await;
    app.allow_host().await;
    let home = app.install.person_home.clone();
    // In a file, so that only the sandbox stands in its way.
    put(home.join("script"), "ln -sfn other bin/anybot; mv bin moved; touch tried; sleep 600");
    app.model.push(on_host("bash ~/script"));
    app.send("go").await;
    let (request, _) = app.request().await;
    app.answer(request, Answer::Once).await;
    eventually("its attempts", async || home.join("project/tried").exists()).await;
    assert_eq!(app.install.program.read_link().unwrap(), PathBuf::from(PROGRAM));

    link_to_script(&app, "");
    let suspect = Err(Problem::ProgramSuspect { path: app.install.program.display().to_string() });
    assert_eq!(app.try_call(Restart {}).await, suspect);
    app.stop().await;
    assert_eq!(app.try_call(Restart {}).await, suspect);
    assert!(!home.join("ran").exists());
}
