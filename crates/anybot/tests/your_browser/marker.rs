//! The real marker on a real X server.

use std::path::PathBuf;
use std::process::Stdio;

use anybot_protocol::Problem;
use anybot_screen::marker::{Marker, STOP_KEY};
use anybot_testkit::{Install, PATIENCE, assert_says, eventually, put_script};
use futures_util::FutureExt;
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::*;
use x11rb::rust_connection::RustConnection;

use crate::desktop::{Desktop, Running, xdotool};

struct Scene {
    x: RustConnection,
    root: Window,
    install: Install,
    desktop: Desktop,
}

impl Scene {
    async fn new() -> Self {
        let mut install = crate::install();
        let desktop = Desktop::screen(&mut install).await;
        let x = x11rb::connect(Some(&desktop.display)).unwrap().0;
        Self { root: x.setup().roots[0].root, x, install, desktop }
    }

    async fn show(&self, news: &str) -> Marker {
        let program = program_on(&self.install, &self.desktop.display);
        Marker::show(&program, &format!("{news} · {STOP_KEY}")).await.unwrap()
    }

    /// From the bottom up.
    fn windows(&self) -> Vec<Window> {
        self.x.query_tree(self.root).unwrap().reply().unwrap().children
    }

    /// Where it is, and its pixels.
    fn look(&self) -> (GetGeometryReply, Vec<u8>) {
        let window = *self.windows().last().unwrap();
        let at = self.x.get_geometry(window).unwrap().reply().unwrap();
        let image =
            self.x.get_image(ImageFormat::Z_PIXMAP, self.root, at.x, at.y, at.width, at.height, !0);
        (at, image.unwrap().reply().unwrap().data)
    }

    async fn remove(&self, marker: Marker) {
        drop(marker);
        eventually("its end", async || self.windows().is_empty()).await;
    }

    async fn keys(&self, commands: &str) {
        xdotool(&self.install, commands).await.ok();
    }
}

/// The test's own environment stays as it is.
fn program_on(install: &Install, display: &str) -> PathBuf {
    let (script, anybot) = (install.root().join("on-display"), install.program.display());
    let home = install.person_home.display();
    put_script(
        &script,
        &format!(
            "exec env -i PATH=/usr/bin:/bin HOME='{home}' DISPLAY='{display}' '{anybot}' \"$@\""
        ),
    );
    script
}

async fn is_stopped(marker: &Marker) {
    timeout(PATIENCE, marker.stop_pressed()).await.unwrap();
}

#[tokio::test]
async fn it_shows_its_line_above_everything_and_takes_no_click() {
    let scene = Scene::new().await;
    let mut pictures = Vec::new();
    // Missing characters would all look the same. The last is too long for the screen.
    for name in ["小龜", "小熊", "🐢", "🐻", &"龜".repeat(150)] {
        let marker = scene.show(name).await;
        let (at, pixels) = scene.look();
        assert!(
            at.y == 0 && at.x >= 0 && (2 * at.x + at.width.cast_signed() - 800).abs() <= 1,
            "{at:?}"
        );
        assert!(!pictures.contains(&pixels), "{name}");
        pictures.push(pixels);
        scene.remove(marker).await;
    }

    let _marker = scene.show("Ada is using your mouse and keyboard").await;
    let (pill, cover) = (scene.windows()[0], scene.x.generate_id().unwrap());
    let (class, settings) =
        (WindowClass::INPUT_OUTPUT, CreateWindowAux::new().override_redirect(1));
    scene.x.create_window(0, cover, scene.root, 0, 0, 800, 600, 0, class, 0, &settings).unwrap();
    scene.x.map_window(cover).unwrap();
    eventually("its return to the top", async || scene.windows() == [cover, pill]).await;
    scene.keys("mousemove 400 28").await;
    assert_eq!(scene.x.query_pointer(scene.root).unwrap().reply().unwrap().child, cover);
}

#[tokio::test]
async fn the_stop_key_works_whatever_is_locked_held_or_grabbed() {
    let scene = Scene::new().await;
    for before in
        ["key a", "key Num_Lock", "key Caps_Lock", "keydown shift keydown super mousedown 1"]
    {
        let marker = scene.show("Ada").await;
        scene.keys(&format!("{before} key Escape key ctrl+Escape key ctrl+alt+a sleep 0.1")).await;
        assert_eq!(marker.stop_pressed().now_or_never(), None, "{before}");
        scene.keys("keydown ctrl keydown alt key --delay 0 Escape keyup alt keyup ctrl").await;
        is_stopped(&marker).await;
        assert_eq!((marker.stop_pressed().now_or_never(), scene.windows().len()), (Some(()), 1));
        scene.remove(marker).await;
    }

    // As an open menu does.
    let marker = scene.show("Ada").await;
    let grab = scene.x.grab_keyboard(
        false,
        scene.root,
        x11rb::CURRENT_TIME,
        GrabMode::ASYNC,
        GrabMode::ASYNC,
    );
    assert_eq!(grab.unwrap().reply().unwrap().status, GrabStatus::SUCCESS);
    scene.keys("keydown ctrl keydown alt keydown Escape").await;
    is_stopped(&marker).await;
}

#[tokio::test]
async fn it_ends_with_the_engine_and_its_own_end_is_a_stop() {
    let scene = Scene::new().await;
    let mut command = scene.install.command(&["__marker"]);
    command.stdin(Stdio::piped());
    let mut helper = Running::of(command);
    let mut engines_end = helper.0.stdin.take().unwrap();
    engines_end.write_all(b"Ada\n").await.unwrap();
    assert_eq!((helper.first_line().await.as_str(), scene.windows().len()), ("ready", 1));
    drop(engines_end);
    eventually("its end", async || scene.windows().is_empty()).await;

    let marker = scene.show("Ada").await;
    scene.x.unmap_window(scene.windows()[0]).unwrap().check().unwrap();
    is_stopped(&marker).await;

    let Err(Problem::ScreenFailed { detail }) =
        Marker::show(&program_on(&scene.install, ""), "Ada").await
    else {
        panic!("it claims to be shown");
    };
    assert_says(&detail, "cannot be shown");
}
