//! What a click starts. `ui/e2e/native-shell.spec.ts` shows that the real window obeys.

use super::*;

/// Away from the window program that may have been built beside it.
fn set_apart(install: &mut Install) {
    let apart = install.root().join("anybot");
    let linked = std::fs::hard_link(&install.program, &apart);
    linked.or_else(|_| std::fs::copy(&install.program, &apart).map(drop)).unwrap();
    install.program = apart;
}

async fn reply_and_click(app: &mut App, desktop: &Desktop) {
    app.bot = app.add_bot("Bo").await;
    reply(app, "Done").await;
    catch_up(app).await;
    desktop.click_notification().await;
}

#[tokio::test]
async fn a_click_starts_the_window_on_that_chat_without_the_keys() {
    let (mut app, desktop) = start_with(|install| {
        set_apart(install);
        put_recorder(install, "anybot-desktop");
        install.set_env("OPENAI_API_KEY", App::KEY);
    })
    .await;
    reply_and_click(&mut app, &desktop).await;
    let (arguments, environment) = recorded(&app.install, "anybot-desktop").await;
    assert_eq!(arguments, format!("--bot={}", app.bot.id));
    assert_says(&environment, &format!("ANYBOT_HOME={}", app.install.data.display()));
    assert!(!environment.contains(App::KEY));
}

#[tokio::test]
async fn with_no_window_program_a_click_opens_the_browser_with_no_secret() {
    let (mut app, desktop) = start_with(|install| {
        set_apart(install);
        put_recorder(install, "xdg-open");
    })
    .await;
    reply_and_click(&mut app, &desktop).await;
    let url = app.install.address().unwrap().url();
    assert_eq!(recorded(&app.install, "xdg-open").await.0, format!("{url}/#bot={}", app.bot.id));
}

struct Systemd(Vec<String>);

#[zbus::interface(name = "org.freedesktop.systemd1.Manager")]
impl Systemd {
    #[zbus(property)]
    fn environment(&self) -> Vec<String> {
        self.0.clone()
    }
}

#[tokio::test]
async fn an_engine_started_before_the_desktop_still_finds_its_display() {
    let (mut app, desktop) = start_with(|install| {
        set_apart(install);
        put_recorder(install, "anybot-desktop");
        install.env.retain(|(name, _)| name != "DISPLAY");
        install.set_env("INVOCATION_ID", "1");
    })
    .await;
    let display = format!("DISPLAY={}", desktop.display);
    let systemd = Systemd(vec![display.clone(), "ANYBOT_HOME=/other".into(), "X_API_KEY=k".into()]);
    let _stand_in =
        desktop.serve("org.freedesktop.systemd1", "/org/freedesktop/systemd1", systemd).await;
    reply_and_click(&mut app, &desktop).await;
    let (_, environment) = recorded(&app.install, "anybot-desktop").await;
    assert_says(&environment, &display);
    assert!(!environment.contains("/other") && !environment.contains("X_API_KEY"));
}
