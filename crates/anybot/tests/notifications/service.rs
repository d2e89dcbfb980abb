//! A desktop that cannot, or will not, show notifications.

use super::*;

#[tokio::test]
async fn with_no_bus_named_none_is_looked_for() {
    let (mut app, mut desktop) = start_with(|install| {
        // This is where D-Bus libraries look when no address is given.
        install.set_env("XDG_RUNTIME_DIR", install.root().to_owned());
        install.env.retain(|(name, _)| name != "DBUS_SESSION_BUS_ADDRESS");
    })
    .await;
    reply(&mut app, "Done").await;
    assert_eq!(app.call(CheckNotifications {}).await, Some(Problem::NoDesktopSession));
    assert_eq!(desktop.dismiss_all().await, [""; 0]);
}

#[tokio::test]
async fn a_paused_or_missing_daemon_is_reported_and_news_waits_for_one() {
    let (mut app, mut desktop) = start().await;
    assert_eq!(app.call(CheckNotifications {}).await, None);
    desktop.run("dunstctl", &["set-paused", "true"]).await.ok();
    assert_eq!(app.call(CheckNotifications {}).await, Some(Problem::NotificationsBlocked));

    desktop.end_daemon().await;
    reply(&mut app, "Early").await;
    let problem = app.call(CheckNotifications {}).await;
    assert!(matches!(problem, Some(Problem::NoNotificationService { .. })), "{problem:?}");
    desktop.start_daemon().await;
    desktop.wait_for_notification().await;
    assert_eq!(received(&mut app, &mut desktop).await, ["Ada | Early"]);
}

#[tokio::test]
async fn a_bus_with_an_abstract_name_is_reached() {
    let mut install = install();
    let name = install.root().join("abstract").display().to_string();
    let bus = tokio::net::UnixListener::bind(format!("\0{name}")).unwrap();
    install.set_env("DBUS_SESSION_BUS_ADDRESS", format!("unix:abstract={name}"));
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    let (problem, ()) =
        tokio::join!(app.call(CheckNotifications {}), async { drop(bus.accept().await.unwrap()) });
    assert!(matches!(problem, Some(Problem::NoNotificationService { .. })), "{problem:?}");
}

#[tokio::test]
async fn a_bus_that_never_answers_holds_up_neither_a_bot_nor_quitting() {
    let mut install = install();
    let socket = install.root().join("silent");
    let bus = tokio::net::UnixListener::bind(&socket).unwrap();
    install.set_env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", socket.display()));
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    let unused = futures_util::FutureExt::now_or_never(bus.accept()).is_none();
    assert!(unused, "nothing connects until there is news");

    reply(&mut app, "One").await;
    let _stuck = bus.accept().await.unwrap();
    reply(&mut app, "Two").await;
    app.install.run(&["quit"]).await.ok();
    app.wait_for_exit().await;
}
