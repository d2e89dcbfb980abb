//! Only files under a temporary home are involved. No systemd runs.

use std::fs;
use std::path::PathBuf;

use anybot_testkit::put;

use super::*;

async fn start_under_systemd() -> App {
    let mut install = install();
    let runtime = install.root().join("run");
    fs::create_dir_all(runtime.join("systemd")).unwrap();
    install.set_env("XDG_RUNTIME_DIR", runtime);
    App::start_in(install, ProviderKind::Compatible).await
}

fn wanted(app: &App) -> Vec<PathBuf> {
    let folder = app.install.person_home.join(".config/systemd/user/default.target.wants");
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[tokio::test]
async fn it_is_installed_read_from_disk_and_removed() {
    let mut app = start_under_systemd().await;
    assert!(!app.call(GetStartAtLogin {}).await);
    for on in [false, true, true] {
        app.call(SetStartAtLogin { on }).await;
        assert_eq!(app.call(GetStartAtLogin {}).await, on);
    }
    let [link] = &wanted(&app)[..] else { panic!("not one unit") };
    let file = fs::read_link(link).unwrap();
    let unit = fs::read_to_string(&file).unwrap();
    let program = app.install.program.canonicalize().unwrap().display().to_string();
    assert_says(&unit, &format!("ExecStart=\":{program}\" serve\n"));
    assert_says(&unit, &format!("Environment=\"ANYBOT_HOME={}\"\n", app.install.data.display()));

    fs::write(&file, unit.replace(&program, "/moved/anybot")).unwrap();
    assert!(!app.call(GetStartAtLogin {}).await, "its program is gone");
    app.call(SetStartAtLogin { on: true }).await;
    fs::remove_file(link).unwrap();
    assert!(!app.call(GetStartAtLogin {}).await, "as after systemctl disable");

    app.call(SetStartAtLogin { on: true }).await;
    app.call(SetStartAtLogin { on: false }).await;
    assert!(wanted(&app).is_empty() && !file.exists());
}

#[tokio::test]
async fn it_says_why_when_it_cannot() {
    let mut app = App::start_in(install(), ProviderKind::Compatible).await;
    assert_eq!(app.try_call(SetStartAtLogin { on: true }).await, Err(Problem::NoLoginService));
    assert!(!app.install.person_home.join(".config").exists());

    let mut app = start_under_systemd().await;
    put(app.install.person_home.join(".config"), "not a folder");
    let refused = app.try_call(SetStartAtLogin { on: true }).await;
    assert!(matches!(refused, Err(Problem::LoginNotChanged { .. })), "{refused:?}");
    assert!(!app.call(GetStartAtLogin {}).await);
}
