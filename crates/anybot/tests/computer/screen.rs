//! The life of a bot's own screen.

use std::time::Duration;

use anybot_protocol::{Problem, TurnId};
use anybot_screen::{gesture, keys};
use anybot_testkit::PATIENCE;
use tokio::time::timeout;

use crate::direct::Direct;
use crate::*;

/// A search fails if a window goes away during it, so it is repeated.
const WINDOW: &str = "echo 'wm title . Note; bind . <Key> {exec touch %K}' > note.tcl
    wish note.tcl >/dev/null 2>&1 &
    until xdotool search --onlyvisible --name Note >/dev/null 2>&1; do sleep 0.05; done";
const SERVER: &str = "$(tr -d ' ' < /tmp/.X20-lock)";

async fn becomes(direct: &Direct, running: bool) {
    let mut screen = direct.workstation.watch_screen();
    timeout(PATIENCE, screen.wait_for(|now| *now == running)).await.unwrap().unwrap();
}

#[tokio::test]
async fn the_first_window_starts_the_screen_which_does_not_keep_the_sandbox_awake() {
    let direct = Direct::new();
    let station = &direct.workstation;
    assert_eq!(direct.run("grep -l Xvfb /proc/[0-9]*/comm").await, "");
    assert!(station.screen(false).await.unwrap().is_none());

    assert_eq!(direct.run(WINDOW).await, "");
    let screen = station.screen(false).await.unwrap().unwrap();
    let shot = screen.shot().await.unwrap();
    assert_eq!((shot.size, shot.points), ((1024, 640), (1280.0, 800.0)));
    let picture = image::load_from_memory(&shot.jpeg).unwrap().into_luma8();
    assert!(picture[(512, 320)][0] > 200 && picture[(9, 9)][0] < 100);
    // Only the proxy listens on TCP, and the screen has left nothing in the bot's folder.
    let listeners = "cat /proc/net/tcp* | grep -c ' 0A '; ls -A";
    assert_eq!(direct.run(listeners).await, "1\nnote.tcl\n");

    assert!(!station.rest().await);
    station.stop_turn(TurnId(1)).await;
    assert!(station.has_screen() && station.rest().await && !station.has_screen());
    assert_eq!(screen.glimpse(None).await, Err(Problem::NoDisplay));
    screen.release().await;
    assert!(!station.has_screen());
}

#[tokio::test]
async fn whatever_a_command_ends_is_started_again() {
    let direct = Direct::new();
    let screen = direct.workstation.screen(true).await.unwrap().unwrap();
    direct.run(&format!("kill -9 {SERVER}")).await;
    screen.shot().await.unwrap();

    direct.run(&format!("kill {SERVER}")).await;
    becomes(&direct, false).await;
    assert_says(&direct.run("xwininfo -root").await, "Width: 1280");
    becomes(&direct, true).await;

    direct.run("rm -r /tmp/.X11-unix /tmp/.screen").await;
    screen.shot().await.unwrap();
    let end_manager = "pid=$(grep -lx openbox /proc/[0-9]*/comm | cut -d/ -f3); kill -9 $pid
        while [ -e /proc/$pid ]; do sleep 0.05; done";
    assert_eq!(direct.run(end_manager).await, "");
    screen.shot().await.unwrap();
    let focused = "until xdotool getactivewindow getwindowname 2>/dev/null; do sleep 0.05; done";
    assert_eq!(direct.run(&format!("{WINDOW}; {focused}")).await, "Note\n");

    // A gesture that is dropped lets go, and leaves the computer running.
    let mut hold = gesture::press(&keys::parse("shift+f2").unwrap(), None).unwrap();
    hold[1].then = Duration::from_secs(3600);
    tokio::select! {
        outcome = screen.play(hold) => panic!("{outcome:?}"),
        _ = direct.run("until [ -e F2 ]; do sleep 0.05; done") => {}
    }
    screen.play(gesture::typing("a").unwrap()).await.unwrap();
    let typed = direct.run("until ls [aA] 2>/dev/null; do sleep 0.05; done").await;
    assert_eq!(typed, "a\n");
    direct.workstation.shut_down().await;
}
