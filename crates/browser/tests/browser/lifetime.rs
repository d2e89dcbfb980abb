use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use anybot_browser::{Browser, Error};
use anybot_protocol::Language;
use rustix::process::Signal;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;

use crate::common::{Rig, World, eventually};
use crate::{again, assert_passes, part, processes, script};

const LOG_IN: [&str; 4] = [
    "Content-Type: text/html",
    "Set-Cookie: session=first-secret; HttpOnly",
    "Set-Cookie: lasting=second-secret; Max-Age=9000; SameSite=Strict",
    "Set-Cookie: __Host-parted=third; Secure; Path=/; Partitioned; SameSite=None",
];
const ALL: [&str; 3] = ["__Host-parted=third", "lasting=second-secret", "session=first-secret"];

async fn log_in(rig: &Rig) {
    rig.open(&rig.world.site.reply("/in", "200 OK", &LOG_IN, b"Welcome")).await.unwrap();
}

async fn cookies(rig: &Rig) -> Vec<String> {
    let url = rig.world.site.add("Account");
    rig.open(&url).await.unwrap();
    let request = rig.world.site.last_request(url.path()).unwrap();
    let header = request.lines().filter_map(|line| line.strip_prefix("Cookie: "));
    let mut cookies: Vec<_> = header.flat_map(|it| it.split("; ")).map(str::to_owned).collect();
    cookies.sort();
    cookies
}

async fn assert_all_end(world: &World) {
    assert!(eventually(async || processes::of(&world.profile()).is_empty()).await);
}

#[tokio::test]
async fn it_is_private_looks_ordinary_and_keeps_logins_but_not_past_a_logout() {
    let mut world = World::new().await;
    world.launch.language = Some(Language::TraditionalChinese);
    world.launch.time_zone = Some("Asia/Taipei".into());
    let (profile, rig) = (world.profile(), world.start().await);
    let script = "document.write([navigator.webdriver, navigator.language, innerWidth, innerHeight,
        Intl.DateTimeFormat().resolvedOptions().timeZone].join(' '))";
    let page = rig.show(&format!("<script>{script}</script>")).await.page;
    assert!(page.contains("false zh-TW 1280 800 Asia/Taipei"), "{page}");
    let request = rig.world.site.requests().remove(0);
    assert!(request.contains(" Chrome/") && !request.contains("Headless"), "{request}");
    assert!(!request.contains("Proxy-"), "{request}");
    assert_eq!(processes::open_ports(&profile), [""; 0]);
    assert_eq!(fs::metadata(&profile).unwrap().permissions().mode() & 0o777, 0o700);
    // Without our own lock, it is like a browser that somebody else started on the profile.
    fs::remove_file(profile.join("anybot.lock")).unwrap();
    assert_eq!(Browser::start(rig.world.launch.clone()).await.err(), Some(Error::InUse));

    log_in(&rig).await;
    rig.browser.close().await;
    assert_eq!(rig.browser.read(0, 100).await, Err(Error::Gone));
    assert_all_end(&rig.world).await;
    let jar = fs::read(profile.join("anybot.cookies")).unwrap();
    assert!(!String::from_utf8_lossy(&jar).contains("secret"));

    let rig = rig.world.start().await;
    assert_eq!(cookies(&rig).await, ALL);
    let log_out = ["Content-Type: text/html", "Set-Cookie: lasting=; Max-Age=0"];
    rig.open(&rig.world.site.reply("/out", "200 OK", &log_out, b"Bye")).await.unwrap();
    processes::signal(processes::main(&profile), Signal::KILL);
    rig.browser.closed().await;
    assert!(!rig.browser.is_running());

    let rig = rig.world.start().await;
    assert_eq!(cookies(&rig).await, [ALL[0], ALL[2]]);
    processes::signal(processes::main(&profile), Signal::STOP);
    rig.browser.close().await;
    assert_all_end(&rig.world).await;
}

#[tokio::test]
async fn a_hung_browser_ends_with_a_killed_engine_and_the_login_stays() {
    let mut world = World::new().await;
    if let Some(profile) = part() {
        world.launch.profile = profile.into();
        let rig = world.start().await;
        log_in(&rig).await;
        println!("\nlogged in");
        return rig.browser.closed().await;
    }
    let profile = world.profile();
    // Beside the real browser runs a process that takes no notice of anything.
    let hung = "(trap '' HUP TERM; sleep 300; :) >/dev/null 2>&1 3<&- 4>&- &";
    let real = anybot_browser::find().unwrap();
    let program = script(&world, &format!("{hung}\nexec '{}' \"$@\"", real.display()));
    let mut engine = again(profile.to_str().unwrap());
    engine.env("ANYBOT_BROWSER", program).env("TMPDIR", world.folder.path());
    let mut engine = engine.spawn().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines();
    while lines.next_line().await.unwrap().unwrap() != "logged in" {}
    processes::signal(engine.id().unwrap() as i32, Signal::STOP);
    processes::signal(processes::main(&profile), Signal::KILL);
    assert!(!processes::of(&profile).is_empty());
    engine.kill().await.unwrap();
    assert_all_end(&world).await;

    assert!(profile.join("SingletonLock").is_symlink());
    let rig = world.start().await;
    assert_eq!(cookies(&rig).await, ALL);
    let Rig { browser, world } = rig;
    drop(browser);
    assert_all_end(&world).await;
}

#[tokio::test]
async fn a_missing_or_broken_browser_is_explained() {
    let world = World::new().await;
    if let Some(expected) = part() {
        let error = Browser::start(world.launch).await.err().unwrap().to_string();
        return assert!(error.ends_with(&expected), "{error}");
    }
    let program = world.folder.path().join("browser");
    let mut missing = again("Install Chrome, Brave, Edge or Chromium.");
    assert_passes(missing.env("ANYBOT_BROWSER", &program)).await;
    let program = script(&world, "echo \"no libnss3 [$API_KEY]\" >&2");
    let mut broken = again("it quit at once. no libnss3 []");
    assert_passes(broken.env("ANYBOT_BROWSER", &program).env("API_KEY", "secret")).await;
}

#[tokio::test]
async fn a_login_made_in_the_window_is_there_for_the_bot() {
    if part().is_none() {
        let mut display = Command::new("Xvfb");
        display.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]);
        let mut display = display.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
        let number = BufReader::new(display.stdout.take().unwrap()).lines().next_line().await;
        let mut inside = again("window");
        inside.env("DISPLAY", format!(":{}", number.unwrap().unwrap()));
        inside.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env_remove("WAYLAND_DISPLAY");
        assert_passes(&mut inside).await;
        processes::signal(display.id().unwrap() as i32, Signal::TERM);
        display.wait().await.unwrap();
        return;
    }
    let xdotool = async |words: &str| {
        Command::new("xdotool").args(words.split(' ')).output().await.unwrap().status.success()
    };
    let world = World::new().await;
    let url = world.site.reply("/in", "200 OK", &LOG_IN, b"<title>Welcome</title>");
    let window = Browser::start_window(world.launch.clone()).await.unwrap();
    assert_eq!(window.read(0, 100).await, Err(Error::InUse));
    let jar = || fs::metadata(world.profile().join("anybot.cookies")).map_or(0, |it| it.len());
    let focus = "search --onlyvisible --name about:blank windowfocus --sync";
    assert!(eventually(async || xdotool(focus).await).await);
    assert!(xdotool(&format!("key ctrl+l type {url}\n")).await);
    assert!(eventually(async || jar() > 300).await);
    assert!(xdotool("key ctrl+w").await);
    window.closed().await;
    assert_eq!(world.visits.asked(), []);
    assert!(world.subresources.asked().iter().all(|asked| asked.port == world.site.port));

    let rig = world.start().await;
    assert_eq!(cookies(&rig).await, ALL);
    rig.browser.close().await;
}
