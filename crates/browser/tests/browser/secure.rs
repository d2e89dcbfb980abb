//! What ordinary sites do, over HTTPS.

use std::fs;
use std::process::Stdio;

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;

use crate::common::World;
use crate::{again, assert_passes, part, script};

/// Prints the digest of the key that is to be trusted.
const CERTIFICATES: &str = "set -e; for name in trusted unknown; do
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
        -keyout key -out certificate -addext subjectAltName=DNS:localhost,IP:127.0.0.1
    cat key certificate > $name; done
    openssl pkey -in trusted -pubout -outform der | openssl dgst -sha256 -binary | openssl base64";

/// Each way of loading goes to a site that nothing has asked for before, and there are more sites
/// than the browser keeps connections to a proxy.
const BUSY: &str = r#"<body><script>
    const sites = PORTS.map(port => `https://localhost:${port}`), site = () => sites.pop();
    const load = (tag, event, fields) => new Promise((done, onerror) => document.body.append(
        Object.assign(document.createElement(tag), { [event]: done, onerror }, fields)));
    const hear = from => new Promise((onmessage, onerror) => Object.assign(from, { onmessage, onerror }));
    const blob = text => URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
    const early = site();
    load('link', 'onload', { rel: 'preconnect', href: early });
    const ways = {
        script: load('script', 'onload', { src: `${site()}/script` }),
        redirect: load('script', 'onload', { src: `${site()}/to?${site()}/script` }),
        frame: Promise.all([load('iframe', 'onload', { src: `${site()}/to?${site()}/frame` }),
            new Promise(done => addEventListener('message', done))]),
        sound: load('audio', 'onloadedmetadata', { src: `${site()}/sound` }),
        events: hear(new EventSource(`${site()}/events`)),
        preflight: fetch(site(), { headers: { 'X-Token': '1' } }),
        worker: hear(new Worker(blob(`fetch('${site()}').then(() => postMessage(1))`))),
        many: Promise.all(sites.map(site => fetch(site).then(reply => reply.text()))),
    };
    ways.preconnected = ways.many.then(() => fetch(early));
    for (const [way, loading] of Object.entries(ways))
        loading.then(() => document.body.append(` ${way}.`), () => document.body.append(` ${way}?`));
    Promise.allSettled(Object.values(ways)).then(all => document.body.append(
        ` Loaded ${all.filter(it => it.status == 'fulfilled').length} of ${all.length}`));
    </script>"#;

#[tokio::test]
async fn ordinary_sites_load_over_https_and_an_unknown_certificate_does_not() {
    let world = World::new().await;
    let Some(ports) = part() else {
        let folder = world.folder.path();
        let made = Command::new("sh").args(["-c", CERTIFICATES]).current_dir(folder).output().await;
        let digest = String::from_utf8(made.unwrap().stdout).unwrap();
        let mut server = Command::new("python3");
        server.args(["-c", include_str!("secure.py")]).current_dir(folder).kill_on_drop(true);
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let ports = BufReader::new(server.stdout.take().unwrap()).lines().next_line().await;
        let ports = ports.unwrap().unwrap();
        let others = &ports.split(' ').collect::<Vec<_>>()[1..50];
        fs::write(folder.join("busy.html"), BUSY.replace("PORTS", &format!("{others:?}"))).unwrap();
        let (real, digest) = (anybot_browser::find().unwrap(), digest.trim());
        let trusting = format!("--ignore-certificate-errors-spki-list={digest}");
        let program = script(&world, &format!("exec '{}' {trusting} \"$@\"", real.display()));
        return assert_passes(again(&ports).env("ANYBOT_BROWSER", program)).await;
    };
    let ports: Vec<u16> = ports.split(' ').map(|port| port.parse().unwrap()).collect();
    let (home, unknown) = (ports[0], ports[50]);
    ports.iter().for_each(|port| world.subresources.admit(*port));
    [home, unknown].into_iter().for_each(|port| world.visits.admit(port));
    let rig = world.start().await;
    let open = async |port, path| {
        rig.open(&format!("https://127.0.0.1:{port}{path}").parse().unwrap()).await
    };

    let page = open(home, "/first").await.unwrap().page;
    assert!(page.contains("/first over a new connection"), "{page}");
    // The first connection may still be busy with the site's icon.
    let is_kept = async || open(home, "/next").await.unwrap().page.contains("/next over an old");
    assert!(is_kept().await || is_kept().await);
    // An open connection is no way round the rules.
    rig.world.visits.shut(home);
    assert!(open(home, "/shut").await.unwrap_err().to_string().ends_with("is closed."));
    rig.world.visits.admit(home);

    open(home, "/busy").await.unwrap();
    let page = rig.sees("Loaded").await;
    assert!(page.contains("Loaded 9 of 9"), "{page}");
    assert!(rig.world.visits.asked().iter().all(|asked| asked.port == home));

    let refusal = open(unknown, "/").await.unwrap_err().to_string();
    assert!(refusal.contains("ERR_CERT_AUTHORITY_INVALID"), "{refusal}");
    open(home, "/last").await.unwrap();
    rig.sees("/last over").await;
    rig.browser.close().await;
}
