//! A read and a click, beside Playwright with the same Chromium. The two take turns.
//!
//! A read is the whole outline, against an ARIA snapshot with refs. A click lasts until its effect
//! has been read: ours waits and returns the change, and Playwright's is followed by a snapshot.

use std::process::Stdio;
use std::time::Instant;

use anybot_browser::page::{Act, Target};
use anybot_protocol::MouseButton;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};
use url::Url;

use crate::Figure;
use crate::browser_rig::{Rig, Site};
use crate::measure::{median, ms};

const ROUNDS: usize = 15;
const WHOLE: usize = usize::MAX;
const COUNTER: &str = "<button onclick=count.textContent++>Count</button><p id=count>0</p>";

struct Playwright {
    process: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Playwright {
    fn start(site: &Site) -> Self {
        let mut node = Command::new("node");
        node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/bench/playwright.mjs"));
        node.arg(anybot_browser::find().unwrap()).arg(format!("127.0.0.1:{}", site.port));
        let mut process = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { answers: BufReader::new(process.stdout.take().unwrap()).lines(), process }
    }

    /// Milliseconds, and the snapshot's bytes.
    async fn run(&mut self, command: &str) -> (f64, f64) {
        let input = self.process.stdin.as_mut().unwrap();
        input.write_all(format!("{command}\n").as_bytes()).await.unwrap();
        let answer = self.answers.next_line().await.unwrap().unwrap();
        let (time, size) = answer.split_once(' ').unwrap();
        (time.parse().unwrap(), size.parse().unwrap())
    }
}

/// The server answers once on each connection.
fn serve(site: &Site, path: &str, html: &str) -> Url {
    let headers = ["Content-Type: text/html; charset=utf-8", "Connection: close"];
    site.reply(path, "200 OK", &headers, format!("<!doctype html>{html}").as_bytes())
}

fn repeated(count: usize, html: &str) -> String {
    (0..count).map(|number| html.replace('№', &number.to_string())).collect()
}

fn pages(site: &Site) -> [(&'static str, String); 4] {
    let fields = "<p><label>Name № <input value='Person №' required></label>
        <label>Size № <select><option>Small<option>Medium<option>Large</select></label>
        <label><input type=checkbox> Gift №</label></p>";
    let sentence = "A sentence of ordinary length, with <em>some</em> stress in it. ".repeat(5);
    let section = format!("<h2>Part №</h2><p>{sentence}<a href=/notes/№>Note №</a><p>{sentence}");
    let row = "<tr><td>№<td><a href=/orders/№>Order №</a><td>Paid<td>№.50<td><button>Edit</button>";
    let cards = "<div><template shadowrootmode=open><h3>Card №</h3><slot></slot>
        <button>Open</button></template>About №</div>";
    let inner = serve(site, "/inner", &repeated(5, fields));
    let other = site.cross_site_url("/inner");
    [
        ("a form of 60 fields", format!("<form>{}</form>", repeated(20, fields))),
        ("an article of 60 parts", format!("<article>{}</article>", repeated(60, &section))),
        ("a table of 1,000 rows", format!("<table>{}</table>", repeated(1000, row))),
        (
            "two frames and 30 shadow roots",
            format!(
                "<iframe src={inner}></iframe><iframe src={other}></iframe>{}",
                repeated(30, cards)
            ),
        ),
    ]
}

fn figure(what: &str, page: &str, unit: &str, ours: f64, theirs: f64) -> Figure {
    Figure {
        measure: format!("{what} {page}").leak(),
        found: format!("{ours:.1} {unit} against {theirs:.1}: {:.2} times", ours / theirs),
        target: "At most Playwright's".into(),
        met: ours <= theirs,
    }
}

pub async fn figures() -> Vec<Figure> {
    let rig = Rig::start().await;
    serve(&rig.world.site, "/favicon.ico", "");
    let (mut peer, mut figures) = (Playwright::start(&rig.world.site), Vec::new());
    for (name, html) in pages(&rig.world.site) {
        let url = serve(&rig.world.site, "/", &format!("{COUNTER}{html}"));
        let outline = rig.browser.open(&url, WHOLE).await.unwrap().page;
        let (_, their_size) = peer.run(&format!("open {url}")).await;
        let counter = outline.split(['=', ']']).skip_while(|part| !part.ends_with("[ref")).nth(1);
        let target = Target::Ref(counter.unwrap().into());
        let click = Act::Click { target, button: MouseButton::Left, count: 1 };
        let mut times: [Vec<f64>; 4] = Default::default();
        for round in 1..=ROUNDS {
            let started = Instant::now();
            rig.browser.read(0, WHOLE).await.unwrap();
            times[0].push(ms(started.elapsed()));
            times[1].push(peer.run("read").await.0);
            let started = Instant::now();
            let changed = rig.browser.act(&click, WHOLE).await.unwrap().page;
            times[2].push(ms(started.elapsed()));
            assert!(changed.contains(&format!("+ {round}")), "{changed}");
            times[3].push(peer.run("click").await.0);
        }
        let [read, their_read, click, their_click] = times.map(median);
        figures.extend([
            figure("A read of", name, "ms", read, their_read),
            figure("A click and its result on", name, "ms", click, their_click),
            figure("The outline of", name, "KB", outline.len() as f64 / 1e3, their_size / 1e3),
        ]);
    }
    peer.process.wait().await.unwrap();
    rig.browser.close().await;
    figures
}
