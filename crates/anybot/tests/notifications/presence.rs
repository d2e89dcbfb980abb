//! X11 is real here. The services of GNOME, KDE and logind are stand-ins.

use anybot_client::Client;
use x11rb::protocol::xproto::{self, ScreenSaver};

use super::*;

async fn sit_down(app: &mut App, desktop: &Desktop) {
    desktop.move_mouse().await;
    app.call(ReportFocus { in_front: true }).await;
}

async fn notifies(app: &mut App, desktop: &mut Desktop) -> bool {
    reply(app, "Done").await;
    !received(app, desktop).await.is_empty()
}

#[tokio::test]
async fn nothing_comes_while_present_and_all_comes_when_away() {
    let (mut app, mut desktop) = start().await;
    sit_down(&mut app, &desktop).await;
    assert!(!notifies(&mut app, &mut desktop).await);

    app.call(ReportFocus { in_front: false }).await;
    reply(&mut app, "Behind").await;
    assert_eq!(received(&mut app, &mut desktop).await, ["Ada | Behind"]);

    let mut window = Client::connect(&app.install.address().unwrap()).await.unwrap();
    window.call(ReportFocus { in_front: true }).await.unwrap();
    assert!(!notifies(&mut app, &mut desktop).await);
    drop(window);
    eventually("the focus to lapse", async || notifies(&mut app, &mut desktop).await).await;
}

#[tokio::test]
async fn a_screensaver_means_away_until_there_is_input() {
    let (mut app, mut desktop) = start().await;
    sit_down(&mut app, &desktop).await;
    let (screen, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    xproto::force_screen_saver(&screen, ScreenSaver::ACTIVE).unwrap().check().unwrap();
    assert!(notifies(&mut app, &mut desktop).await);
    desktop.move_mouse().await;
    assert!(!notifies(&mut app, &mut desktop).await);
}

struct Mutter(u64);

#[zbus::interface(name = "org.gnome.Mutter.IdleMonitor")]
impl Mutter {
    fn get_idletime(&self) -> u64 {
        self.0
    }
}

struct Locker;

#[zbus::interface(name = "org.freedesktop.ScreenSaver")]
impl Locker {
    fn get_active(&self) -> bool {
        true
    }
}

struct Logind;

#[zbus::interface(name = "org.freedesktop.login1.Session")]
impl Logind {
    #[zbus(property)]
    fn locked_hint(&self) -> bool {
        true
    }
}

#[tokio::test]
async fn a_lock_or_ninety_seconds_without_input_means_away() {
    let (mut app, mut desktop) = start().await;
    sit_down(&mut app, &desktop).await;
    let name = "org.gnome.Mutter.IdleMonitor";
    for (idle_ms, away) in [(90_000, true), (89_000, false)] {
        let mutter =
            desktop.serve(name, "/org/gnome/Mutter/IdleMonitor/Core", Mutter(idle_ms)).await;
        assert_eq!(notifies(&mut app, &mut desktop).await, away);
        mutter.release_name(name).await.unwrap();
    }

    let name = "org.freedesktop.ScreenSaver";
    let locker = desktop.serve(name, "/org/freedesktop/ScreenSaver", Locker).await;
    assert!(notifies(&mut app, &mut desktop).await);
    locker.release_name(name).await.unwrap();
    assert!(!notifies(&mut app, &mut desktop).await);

    let path = "/org/freedesktop/login1/session/auto";
    let _logind = desktop.serve("org.freedesktop.login1", path, Logind).await;
    assert!(notifies(&mut app, &mut desktop).await);
}

#[tokio::test]
async fn a_request_that_opened_in_front_of_the_person_notifies_once_they_leave() {
    let (mut app, mut desktop) = start().await;
    sit_down(&mut app, &desktop).await;
    ask_permission(&mut app).await;
    assert_eq!(received(&mut app, &mut desktop).await, [""; 0]);

    app.call(ReportFocus { in_front: false }).await;
    desktop.wait_for_notification().await;
    let [one] = &received(&mut app, &mut desktop).await[..] else { panic!("not one") };
    assert_says(one, "Ada needs your approval");
}
