use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::sync::Arc;
use std::time::Duration;

use anybot_browser::Error;
use anybot_browser::page::{Act, Target};
use anybot_network::OwnServers;
use futures_util::future::BoxFuture;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream, UdpSocket};
use url::Url;

use crate::common::{Rig, Site, World, eventually};
use crate::{CORNER, again, assert_passes, click, files_with, part, processes};

const SCRIPT: [&str; 1] = ["Content-Type: text/javascript"];

fn closed(site: &Site) -> String {
    format!("127.0.0.1:{} is closed.", site.port)
}

/// What a click reports, and what comes to light after it.
async fn assert_click_is_refused(rig: &Rig, reason: &str) {
    let mut notes = rig.act(click()).await.unwrap().notes;
    let told = eventually(async || {
        notes.extend(rig.read().await.notes);
        notes.iter().any(|note| note.contains(reason))
    });
    assert!(told.await, "{notes:?}");
}

#[tokio::test]
async fn it_sends_nothing_of_its_own_and_nothing_goes_around_the_proxy() {
    let rig = Rig::start().await;
    let World { site, visits, subresources, .. } = &rig.world;
    assert_eq!((visits.asked(), subresources.asked()), (vec![], vec![]));
    let (unasked, stun) = (Site::start().await, UdpSocket::bind("127.0.0.1:0").await.unwrap());
    let (other, stun_address) = (unasked.url("/"), stun.local_addr().unwrap());
    site.page("/in", "Welcome");
    rig.show(&format!(
        r#"<link rel=preconnect href={other}>
        <script type=speculationrules>{{"prefetch": [{{"urls": ["{other}"]}}]}}</script>
        <form method=post action=/in><input name=user autocomplete=username value=amy>
        <input type=password name=password {CORNER}><button>Log in</button></form><script>
        const call = new RTCPeerConnection({{ iceServers: [{{ urls: 'stun:{stun_address}' }}] }});
        call.onicegatheringstatechange = () => document.body.append(call.iceGatheringState);
        call.onicecandidate = event => document.body.append(event.candidate?.candidate ?? '');
        call.createDataChannel(''); call.setLocalDescription();
        </script>"#
    ))
    .await;
    assert!(!rig.sees("complete").await.contains("candidate"));
    assert!(stun.try_recv(&mut [0; 64]).is_err());
    let target = Some(Target::At { x: 40.0, y: 40.0 });
    rig.act(Act::Type { target, text: "hunter2!".into(), submit: true }).await.unwrap();
    rig.sees("Welcome").await;

    // Even a place that the page has just been to is closed to another program.
    let switches = processes::read(processes::main(&rig.world.profile()), "cmdline");
    for rule in ["=http=http://", ";https=http://"] {
        let listener = switches.split(rule).nth(1).unwrap().split(';').next().unwrap();
        for password in ["", "Proxy-Authorization: Basic YW55Ym90Og==\r\n"] {
            let mut stranger = BufReader::new(TcpStream::connect(listener).await.unwrap());
            let request = format!("CONNECT 127.0.0.1:{} HTTP/1.1\r\n{password}\r\n", site.port);
            stranger.write_all(request.as_bytes()).await.unwrap();
            let status = stranger.lines().next_line().await.unwrap().unwrap();
            assert!(status.starts_with("HTTP/1.1 407"), "{status}");
        }
    }
    rig.browser.close().await;
    for asked in [visits.asked(), subresources.asked()].concat() {
        assert_eq!(asked.to_string(), format!("127.0.0.1:{}", site.port));
    }
    assert_eq!(files_with(&rig.world, "hunter2"), "");
}

#[tokio::test]
async fn visits_are_checked_wherever_they_start_and_a_refusal_gives_its_reason() {
    let rig = Rig::start().await;
    let (site, shut) = (&rig.world.site, Site::start().await);
    rig.world.subresources.admit(shut.port);
    let away = shut.page("/", "Away");
    let here = rig.show("Here").await;
    let redirect = site.reply("/go", "302 Found", &[&format!("Location: {away}")], b"");
    for url in [&away, &redirect] {
        assert_eq!(rig.open(url).await, Err(Error::Advice(closed(&shut))));
    }
    let secret = rig.world.folder.path().join("secret.txt");
    fs::write(&secret, "a secret").unwrap();
    let file = Url::from_file_path(secret).unwrap();
    let to_file = site.reply("/file", "302 Found", &[&format!("Location: {file}")], b"");
    let source = format!("view-source:{away}");
    for url in [file.as_str(), "chrome://version", &source, "javascript:1", "data:,hello"] {
        let refusal = rig.open(&url.parse().unwrap()).await.unwrap_err().to_string();
        assert!(refusal.contains("Only http and https"), "{refusal}");
    }
    assert_eq!(rig.read().await.page, here.page);
    assert!(rig.open(&to_file).await.is_err());

    for control in [
        format!("<a href={away} {CORNER}>Go</a>"),
        format!("<form method=post action={redirect}><button {CORNER}>Go</button></form>"),
        format!("<a href={away} target=_blank {CORNER}>Go</a>"),
        format!("<button onclick=\"window.open('{away}', '', 'width=300')\" {CORNER}>Go</button>"),
        format!("<button onclick=\"window.open().location = '{away}'\" {CORNER}>Go</button>"),
    ] {
        rig.show(&control).await;
        assert_click_is_refused(&rig, &closed(&shut)).await;
    }
    assert_eq!(shut.requests(), [""; 0]);

    let gone = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = gone.local_addr().unwrap().port();
    rig.world.visits.admit(port);
    let secure = format!("https://127.0.0.1:{port}/").parse().unwrap();
    let refusal = rig.open(&secure).await.unwrap_err().to_string();
    assert_eq!(refusal, format!("127.0.0.1:{port} is closed."));

    let guarded = ["WWW-Authenticate: Basic realm=x", "Content-Type: text/html"];
    let opened = rig.open(&site.reply("/basic", "401 Unauthorized", &guarded, b"Who?")).await;
    assert!(format!("{opened:?}").contains("HTTP user name and password"), "{opened:?}");
    assert!(!site.last_request("/basic").unwrap().contains("Authorization"));
    rig.browser.close().await;
}

#[tokio::test]
async fn a_sites_worker_cannot_answer_a_visit_unchecked() {
    let rig = Rig::start().await;
    let (site, other) = (&rig.world.site, Site::start().await);
    rig.world.admit(&other);
    let worker = "onfetch = event => event.respondWith(fetch(event.request.url))";
    other.reply("/worker.js", "200 OK", &SCRIPT, worker.as_bytes());
    let installing = other.add(
        "<body><script>navigator.serviceWorker.register('/worker.js');
        navigator.serviceWorker.ready.then(() => document.body.append('Installed'))</script>",
    );
    rig.open(&installing).await.unwrap();
    rig.sees("Installed").await;
    rig.world.visits.shut(other.port);
    let away = other.page("/away", "Away");
    assert_eq!(rig.open(&away).await, Err(Error::Advice(closed(&other))));
    for control in [
        format!("<a href={away} {CORNER}>Go</a>"),
        format!("<a href={away} target=_blank {CORNER}>Go</a>"),
        format!("<button onclick=\"window.open('{away}')\" {CORNER}>Go</button>"),
    ] {
        rig.open(&site.add(&control)).await.unwrap();
        assert_click_is_refused(&rig, &closed(&other)).await;
    }
    assert_eq!(other.last_request("/away"), None);
    rig.browser.close().await;
}

struct Own(u16);

impl OwnServers for Own {
    fn connect(&self, port: u16) -> BoxFuture<'_, Option<TcpStream>> {
        Box::pin(async move {
            TcpStream::connect(("127.0.0.1", Some(port).filter(|it| *it == self.0)?)).await.ok()
        })
    }
}

/// A page that loads something from each of the sites, each in another way.
fn busy_page(site: &Site, others: &[Site]) -> Url {
    let to = |index: usize| others[index].url("/sent");
    let fetch = |index| format!("fetch('{}', {{ mode: 'no-cors' }})", to(index));
    site.reply("/worker.js", "200 OK", &SCRIPT, fetch(0).as_bytes());
    site.reply("/shared.js", "200 OK", &SCRIPT, fetch(1).as_bytes());
    site.reply("/service.js", "200 OK", &SCRIPT, fetch(2).as_bytes());
    site.page("/frame", &format!("<img src={}>", to(3)));
    site.add(&format!(
        "<iframe src={}></iframe><iframe src={}></iframe><img src={} referrerpolicy=no-referrer>
        <script>new Worker('/worker.js'); new SharedWorker('/shared.js');
        navigator.serviceWorker.register('/service.js', {{ scope: '/elsewhere/' }});
        new WebSocket('ws://127.0.0.1:{}/sent'); navigator.sendBeacon('{}')</script>",
        site.cross_site_url("/frame"),
        to(4),
        to(5),
        others[6].port,
        to(7),
    ))
}

#[tokio::test]
async fn a_sites_page_loads_freely_but_all_that_the_bots_own_page_loads_is_a_visit() {
    let (mut world, own_site) = (World::new().await, Site::start().await);
    let own: Arc<dyn OwnServers> = Arc::new(Own(own_site.port));
    world.launch.ways.visits.own_servers = Some(own.clone());
    world.launch.ways.subresources.own_servers = Some(own);
    let rig = world.start().await;
    for (is_own, site) in [(false, &rig.world.site), (true, &own_site)] {
        let others = futures_util::future::join_all((0..8).map(|_| Site::start())).await;
        others.iter().for_each(|other| rig.world.subresources.admit(other.port));
        rig.open(&busy_page(site, &others)).await.unwrap();
        for (way, other) in others.iter().enumerate() {
            let outcome = || (rig.world.visits.was_asked(other.port), !other.requests().is_empty());
            eventually(async || outcome() != (false, false)).await;
            assert_eq!(outcome(), (is_own, !is_own), "way {way}, own page: {is_own}");
        }
    }
    rig.browser.close().await;
}

#[tokio::test]
async fn waiting_for_the_person_is_not_the_pages_time_and_stop_calls_it_off() {
    let mut world = World::new().await;
    world.launch.time_limit = Duration::from_secs(10);
    let rig = world.start().await;
    let World { site, visits, launch, .. } = &rig.world;

    let undecided = visits.person.write().await;
    let stopped = site.page("/stopped", "Stopped");
    tokio::select! {
        opened = rig.open(&stopped) => panic!("{opened:?}"),
        asked = eventually(async || visits.was_asked(site.port)) => assert!(asked),
    }
    let url = site.add("Allowed at last");
    let deciding = async {
        assert!(eventually(async || visits.asked().len() == 2).await);
        tokio::time::sleep(launch.time_limit + Duration::from_millis(500)).await;
        drop(undecided);
    };
    let (opened, ()) = tokio::join!(rig.open(&url), deciding);
    let opened = opened.unwrap();
    assert!(opened.page.contains("Allowed at last") && opened.notes.is_empty(), "{opened:?}");
    assert_eq!(site.last_request("/stopped"), None);
    rig.browser.close().await;
}

#[tokio::test]
async fn a_page_gets_no_permission_and_starts_no_other_program() {
    let Some(folder) = part() else {
        let folder = tempfile::tempdir().unwrap();
        for name in ["xdg-open", "xdg-email"] {
            let program = folder.path().join(name);
            fs::write(&program, "#!/bin/sh\necho \"$@\" >> \"${0%/*}/started\"").unwrap();
            fs::set_permissions(program, fs::Permissions::from_mode(0o755)).unwrap();
        }
        let folder = folder.path().to_str().unwrap();
        let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
        return assert_passes(again(folder).env("PATH", path)).await;
    };
    let rig = Rig::start().await;
    for link in ["mailto:amy", "news:comp.lang", "tel:1", "some-app:run"] {
        rig.show(&format!("<a href={link} {CORNER}>Go</a>")).await;
        let _ = rig.act(click()).await;
    }
    rig.show(&format!(
        "<button {CORNER} onclick='ask()'>Ask</button><script>async function ask() {{
            const answers = await Promise.allSettled([
                navigator.clipboard.readText(),
                navigator.mediaDevices.getUserMedia({{ video: true }}),
                new Promise((yes, no) => navigator.geolocation.getCurrentPosition(yes, no))]);
            print();
            document.body.append(answers.map(it => it.status), await Notification.requestPermission());
        }}</script>"
    ))
    .await;
    rig.act(click()).await.unwrap();
    rig.sees("rejected,rejected,rejecteddenied").await;
    rig.browser.close().await;
    assert_eq!(fs::read_to_string(format!("{folder}/started")).ok(), None);
}
