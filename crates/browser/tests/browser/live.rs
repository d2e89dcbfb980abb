use anybot_browser::Sight;
use anybot_protocol::{LiveInput, LivePage, Modifiers, MouseButton};
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use tokio::time::{Duration, timeout};

use crate::common::{Rig, SIZE, Site, eventually};
use crate::{CORNER, click, files_with};

const PLAIN: Modifiers = Modifiers { shift: false, control: false, alt: false, meta: false };
const COMMAND: Modifiers = Modifiers { meta: true, ..PLAIN };

struct Person<'a>(&'a Rig);

impl Person<'_> {
    async fn click(&self, x: f64, y: f64) {
        let (x, y, button) = (x / 1280.0, y / 800.0, MouseButton::Left);
        self.0.browser.input(LiveInput::Move { x, y }).await;
        for down in [true, false] {
            let input = LiveInput::Button { x, y, button, down, clicks: 1, modifiers: PLAIN };
            self.0.browser.input(input).await;
        }
    }

    async fn press(&self, key: &str, modifiers: Modifiers) {
        let input = LiveInput::Key { key: key.into(), code: String::new(), modifiers };
        self.0.browser.input(input).await;
    }

    async fn types(&self, text: &str) {
        for key in text.chars() {
            self.press(&key.to_string(), PLAIN).await;
        }
    }
}

async fn next<T>(sights: &mut BoxStream<'_, Sight>, pick: impl Fn(Sight) -> Option<T>) -> T {
    let looking = async {
        loop {
            if let Some(found) = pick(sights.next().await.unwrap()) {
                return found;
            }
        }
    };
    timeout(Duration::from_secs(40), looking).await.unwrap()
}

async fn sees_page(sights: &mut BoxStream<'_, Sight>, holds: impl Fn(&LivePage) -> bool) {
    next(sights, |sight| matches!(sight, Sight::Page(page) if holds(&page)).then_some(())).await;
}

/// Until the picture's bottom right is red (0), green (1) or blue (2).
async fn sees_colour(sights: &mut BoxStream<'_, Sight>, channel: usize) {
    next(sights, |sight| {
        let Sight::Picture(jpeg) = sight else { return None };
        let picture = image::load_from_memory(&jpeg).unwrap().into_rgb8();
        // A new tab may be seen once before it has its size.
        let picture = Some(picture).filter(|it| it.dimensions() == (1280, 800))?;
        let pixel = picture.get_pixel(1200, 780).0;
        (0..3).all(|it| (pixel[it] > 128) == (it == channel)).then_some(())
    })
    .await;
}

async fn was_sent(site: &Site, path: &str) -> String {
    assert!(eventually(async || site.last_request(path).is_some()).await, "{path}");
    site.last_request(path).unwrap()
}

#[tokio::test]
async fn watchers_see_a_still_page_at_once_and_follow_the_tabs() {
    let rig = Rig::start().await;
    let blue = rig.world.site.add("<body bgcolor=blue>");
    rig.show(&format!("<body bgcolor=red><a href={blue} target=_blank {CORNER}>More</a>")).await;
    for _ in 0..2 {
        sees_colour(&mut rig.browser.sights(), 0).await;
    }
    let mut first = rig.browser.sights();
    sees_colour(&mut first, 0).await;
    let mut second = rig.browser.sights();
    sees_colour(&mut second, 0).await;
    rig.act(click()).await.unwrap();
    sees_colour(&mut first, 2).await;
    drop(first);
    sees_page(&mut second, |page| page.tabs.len() == 2 && page.tabs[1].current).await;

    rig.browser.take_over().await.unwrap();
    rig.browser.input(LiveInput::SwitchTab { number: 1 }).await;
    sees_colour(&mut second, 0).await;
    rig.world.site.page(
        "/flicker",
        "<body><script>let left = 20; const paint = () => {
            document.bgColor = --left ? left % 2 ? 'red' : 'blue' : 'lime';
            if (left) requestAnimationFrame(paint) }; paint()</script>",
    );
    let url = rig.world.site.cross_site_url("/flicker").into();
    rig.browser.input(LiveInput::Go { url }).await;
    sees_colour(&mut second, 1).await;
    rig.browser.close().await;
    assert!(second.next().await.is_none());
}

#[tokio::test]
async fn the_person_logs_in_and_nothing_that_they_typed_comes_back() {
    let rig = Rig::start().await;
    let (site, person) = (&rig.world.site, Person(&rig));
    site.page(
        "/in",
        "<body>Signed in.<script>const sent = new URLSearchParams(location.search);
        document.title = sent.get('password');
        document.body.append(` Hello ${sent.get('user')}, not ${sent.get('password').toUpperCase()}.`)
        </script>",
    );
    rig.show(&format!(
        "<form action=/in><input name=user {CORNER}><input name=password type=password>
        <input name=note><button>Log in</button></form>"
    ))
    .await;
    person.click(40.0, 40.0).await;
    person.types("ignored").await;
    assert!(!rig.read().await.page.contains("ignored"));

    rig.browser.take_over().await.unwrap();
    assert!(rig.browser.read(0, SIZE).await.is_err());
    person.click(40.0, 40.0).await;
    person.types("wrong").await;
    person.press("a", COMMAND).await;
    rig.browser.input(LiveInput::Text { text: "王小明".into() }).await;
    person.press("Tab", PLAIN).await;
    person.types("cor horse&9x").await;
    person.press("Backspace", PLAIN).await;
    person.press("ArrowLeft", COMMAND).await;
    for _ in 0..3 {
        person.press("ArrowRight", PLAIN).await;
    }
    person.types("re").await;
    person.press("Tab", PLAIN).await;
    person.types("zq").await;
    rig.browser.hand_back().await;
    let form = rig.read().await.page;
    assert!(!form.contains("王小明") && !form.contains("zq"), "{form}");

    rig.browser.take_over().await.unwrap();
    person.press("Enter", PLAIN).await;
    let sent = was_sent(site, "/in").await;
    let expected = "?user=%E7%8E%8B%E5%B0%8F%E6%98%8E&password=corre+horse%269&note=zq ";
    assert!(sent.contains(expected), "{sent}");
    rig.browser.hand_back().await;
    let page = rig.sees("Signed in. Hello [hidden], not [hidden].").await;
    let all = format!("{page} {}", rig.browser.address().unwrap()).to_lowercase();
    assert!(!["corre", "horse", "王", "%e7"].iter().any(|it| all.contains(it)), "{all}");

    let at = |top| format!("style='position:absolute;left:0;top:{top}px;margin:0;font-size:30px'");
    rig.show(&format!(
        "<body style=height:3000px><pre {}>Shown\n王小明</pre><input value='corre horse&9' {}>
        <iframe srcdoc='<body style=margin:0>Dear 王小明' {}></iframe><script>scroll(0, 1000)</script>",
        at(1000),
        at(1200),
        at(1400),
    ))
    .await;
    let picture = image::load_from_memory(&rig.browser.screenshot().await.unwrap()).unwrap();
    let picture = picture.into_rgb8();
    let is_covered = |y| (5..45).all(|x| picture.get_pixel(x, y).0 == [128; 3]);
    assert_eq!([15, 55, 215, 410].map(is_covered), [false, true, true, true]);
    rig.browser.close().await;
}

#[tokio::test]
async fn the_person_can_use_menus_dates_dialogs_the_wheel_and_the_address_bar() {
    let rig = Rig::start().await;
    let (site, person, elsewhere) = (&rig.world.site, Person(&rig), Site::start().await);
    rig.world.subresources.admit(elsewhere.port);
    let menu = "<select onchange=\"fetch('/chose-' + value)\" style='width:100px;height:30px'>
        <option>a<option style='height:200px'>NAME</select>";
    site.page("/frame", &format!("<body style=margin:0>{}", menu.replace("NAME", "framed")));
    let place = |x: u32| format!("position:fixed;top:0;left:{x}px;border:0");
    let start = site.page(
        "/start",
        &format!(
            "<body style='margin:0;height:3000px' onscroll=\"fetch('/scrolled')\">{}
            <iframe src={} height=400 style='{}'></iframe>
            <input type=date style='{}' onchange=\"fetch('/date-' + value)\">
            <button style='{}' onclick=\"fetch('/answer-' + prompt('Code?'))\">Ask</button>",
            menu.replace("NAME", "own"),
            site.cross_site_url("/frame"),
            place(200),
            place(600),
            place(900),
        ),
    );
    rig.open(&start).await.unwrap();
    let mut sights = rig.browser.sights();
    rig.browser.take_over().await.unwrap();

    person.click(610.0, 8.0).await;
    person.types("03042031").await;
    was_sent(site, "/date-2031-03-04").await;
    for (x, chosen) in [(30.0, "/chose-own"), (230.0, "/chose-framed")] {
        person.click(x, 15.0).await;
        person.click(x, 180.0).await;
        was_sent(site, chosen).await;
    }
    person.click(910.0, 8.0).await;
    sees_page(&mut sights, |page| page.dialog.as_ref().is_some_and(|it| it.takes_text)).await;
    rig.browser.input(LiveInput::AnswerDialog { accept: true, text: "4711".into() }).await;
    was_sent(site, "/answer-4711").await;
    rig.browser.input(LiveInput::Wheel { x: 0.9, y: 0.9, dx: 0.0, dy: 300.0 }).await;
    was_sent(site, "/scrolled").await;

    let is_at = |path: &str| rig.browser.address().is_some_and(|url| url.path() == path);
    let url = format!("127.0.0.1:{}/there", elsewhere.page("/there", "There").port().unwrap());
    rig.browser.input(LiveInput::Go { url }).await;
    assert!(eventually(async || is_at("/there")).await);
    assert!(!rig.world.visits.was_asked(elsewhere.port));
    site.page("/start", "Your code is 4711.");
    // The browser ignores Back while a page is still arriving.
    let goes_back = async || {
        if !is_at("/start") {
            rig.browser.input(LiveInput::Back).await;
        }
        is_at("/start")
    };
    assert!(eventually(goes_back).await);
    rig.browser.hand_back().await;
    rig.sees("Your code is [hidden].").await;
    assert!(rig.open(&elsewhere.url("/there")).await.is_err());
    rig.browser.close().await;
}

#[tokio::test]
async fn a_typed_code_is_not_left_on_disk_and_stays_hidden_after_a_restart() {
    const CODE: &str = "Zebra4711Code";
    let rig = Rig::start().await;
    let (site, person) = (&rig.world.site, Person(&rig));
    let lasting = |kind| ["Cache-Control: max-age=9000", kind];
    let mut icon = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(16, 16).write_to(&mut icon, image::ImageFormat::Png).unwrap();
    site.reply("/icon", "200 OK", &lasting("Content-Type: image/png"), icon.get_ref());
    let script = format!("sessionStorage.code = '{CODE}'; fetch('/ran'); {}", "0;".repeat(2000));
    site.reply("/script", "200 OK", &lasting("Content-Type: text/javascript"), script.as_bytes());
    let page = format!(
        "<title>{CODE}</title><link rel=icon href=/icon><script src=/script?{CODE}></script>
        You entered {CODE}."
    );
    let echo = site.reply("/echo", "200 OK", &lasting("Content-Type: text/html"), page.as_bytes());
    rig.show(&format!("<form action=/echo><input name=code {CORNER}></form>")).await;
    rig.browser.take_over().await.unwrap();
    person.click(40.0, 40.0).await;
    rig.browser.input(LiveInput::Text { text: CODE.into() }).await;
    person.press("Enter", PLAIN).await;
    was_sent(site, "/ran").await;
    was_sent(site, "/icon").await;
    rig.browser.hand_back().await;
    rig.sees("You entered [hidden].").await;
    // Logins that go by way of another site depend on this.
    rig.open(&site.cross_site_url("/script")).await.unwrap();
    let kept = rig.show("<script>document.write('Kept ', sessionStorage.code)</script>").await;
    assert!(kept.page.contains("Kept [hidden]"), "{}", kept.page);
    assert_eq!(files_with(&rig.world, CODE), "");
    rig.browser.close().await;
    assert_eq!(files_with(&rig.world, CODE), "");
    assert_ne!(files_with(&rig.world, "exit_type"), "", "the search works");

    let rig = rig.world.start().await;
    let page = rig.open(&echo).await.unwrap().page;
    assert!(page.contains("You entered [hidden].") && !page.contains(CODE), "{page}");
    rig.browser.close().await;
}
