//! The switch to a newer build while the person is away.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use anybot_testkit::Clock;
use x11rb::protocol::xproto::{self, ScreenSaver};

use super::*;

/// Always tells of ten minutes without input, and counts how often it is asked.
struct Mutter(Arc<AtomicUsize>);

#[zbus::interface(name = "org.gnome.Mutter.IdleMonitor")]
impl Mutter {
    fn get_idletime(&self) -> u64 {
        self.0.fetch_add(1, SeqCst);
        600_000
    }
}

/// Lets the time between two checks pass, and again if the engine has missed that one.
async fn pass_hours_until(clock: &mut Clock, what: &str, is_done: impl Fn() -> bool) {
    let mut passed: Option<Instant> = None;
    eventually(what, async || {
        if !is_done() && passed.is_none_or(|at| at.elapsed() > Duration::from_secs(15)) {
            clock.pass(3901);
            passed = Some(Instant::now());
        }
        is_done()
    })
    .await;
}

#[tokio::test]
async fn it_switches_behind_a_screensaver_once_the_last_background_command_has_ended() {
    let mut install = install();
    install.use_own_copy().await;
    let desktop = Desktop::log_in(&mut install).await;
    let mut clock = Clock::with_timers(&mut install);
    let mut app = App::start_in(install, ProviderKind::Compatible).await;
    let old = app.install.address().unwrap();
    let asked = Arc::new(AtomicUsize::new(0));
    let (name, path) = ("org.gnome.Mutter.IdleMonitor", "/org/gnome/Mutter/IdleMonitor/Core");
    let _mutter = desktop.serve(name, path, Mutter(asked.clone())).await;
    let (screen, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    xproto::force_screen_saver(&screen, ScreenSaver::ACTIVE).unwrap().check().unwrap();

    app.tool("shell", json!({"command": "sleep 600 &"})).await;
    let (newer, build) = app.make_build(1).await;
    std::fs::rename(newer, &app.install.program).unwrap();
    assert_eq!(app.next_update().await.as_ref(), Some(&build));
    // The second check shows that the first has ended without a switch.
    for checks in [1, 2] {
        pass_hours_until(&mut clock, "a check", || asked.load(SeqCst) >= checks).await;
    }
    assert_eq!(app.install.address().as_ref(), Some(&old));

    app.call(RestartBot { bot: app.bot.id }).await;
    pass_hours_until(&mut clock, "the switch", || app.install.address().as_ref() != Some(&old))
        .await;
    app.follow_restart(&old).await;
    assert_eq!(app.client.hello.built_ms, build.built_ms);
}
