use anybot_browser::page::{Act, Direction, Target};
use anybot_protocol::MouseButton;

use crate::common::{Rig, eventually};
use crate::steps::{click, notes, press, shows, the, write};

const SAY: &str =
    "<p id=said></p><script>const say = (text) => { said.textContent = text }</script>";

#[tokio::test]
async fn steps_wait_and_reach_fields_and_frames() {
    let rig = Rig::start().await;
    a_step_waits_for_what_it_set_off(&rig).await;
    fields_take_text_keys_options_and_files(&rig).await;
    frames_of_any_site_are_read_and_reached(&rig).await;
}

async fn fields_take_text_keys_options_and_files(rig: &Rig) {
    let fields = r#"<form onsubmit="say('sent ' + n.value); return false">
        <input id=n title=Name value=old onkeydown="say(`${event.isTrusted} ${event.code} ${event.keyCode}`)"></form>
        <textarea title=Note>old</textarea><div contenteditable title=Body><p>old<p>text</div>
        <input type=date title=Day onchange="say('day ' + value)"><input type=color title=Tint>
        <input type=range title=Level><input readonly title=Fixed><button disabled>Off</button>
        <select title=Size onchange="say('size ' + value)"><option>Small<option value=l>Large</select>
        <select title=Tags multiple><option>a<option>b<option>c</select>
        <input type=file title=Attach onchange="files[0].text().then(say)">
        <input type=file id=f hidden multiple onchange="say(files.length + ' files')">
        <button onclick=f.click()>Pick</button>"#;
    let page = rig.show(&format!("{fields}{SAY}")).await;
    let it = |words| the(&page, words);
    let typed = rig.does(write(it("Name"), "龜😀 é!a")).await;
    shows(&typed, "value=\"龜😀 é!a\" focused");
    shows(&typed, "true KeyA 65");
    shows(&rig.does(press(None, "ctrl+a shift+b Home x")).await, "value=\"xB\"");
    shows(&rig.does(Act::Type { target: None, text: "y".into(), submit: true }).await, "sent xyB");
    shows(&rig.does(write(it("Name"), "")).await, "textbox \"Name\" focused");
    let long = "字".repeat(300);
    shows(
        &rig.does(write(it("Note"), &format!("a\n{long}"))).await,
        &format!("value=\"a\\n{long}\""),
    );
    shows(&rig.does(write(it("Body"), "new")).await, "value=\"new\"");
    shows(&rig.does(write(it("Day"), "2027-03-14")).await, "day 2027-03-14");
    rig.refuses(write(it("Day"), "14 March"), "like 2025-12-31").await;
    shows(&rig.does(write(it("Tint"), "#FF0000")).await, "value=\"#ff0000\"");
    shows(&rig.does(write(it("Level"), "7")).await, "value=\"7\"");
    rig.refuses(write(it("Fixed"), "x"), "read-only").await;
    rig.refuses(write(it("Pick"), " "), "not a text field").await;
    rig.refuses(click(it("Off")), "disabled").await;
    rig.refuses(press(None, "hello"), "use type").await;

    let select = |words, options: &[&str]| Act::Select {
        target: it(words),
        options: options.iter().map(|&option| option.into()).collect(),
    };
    shows(&rig.does(select("Size", &["large"])).await, "size l");
    shows(&rig.does(select("Tags", &["a", "c"])).await, "value=\"a, c\"");
    let missing = rig.does(select("Size", &["Huge"])).await;
    notes(&missing, "Nothing was done");
    shows(&missing, "\"Small\", \"Large\"");
    rig.refuses(select("Name", &["a"]), "not a select").await;

    let file = rig.browser.upload_file("報表.txt").unwrap();
    std::fs::write(&file, "the contents").unwrap();
    let upload = |words, count| Act::Upload { target: it(words), files: vec![file.clone(); count] };
    shows(&rig.does(upload("Attach", 1)).await, "value=\"報表.txt\"");
    rig.sees("the contents").await;
    rig.refuses(upload("Attach", 2), "only one").await;
    notes(&rig.does(click(it("Pick"))).await, "Use upload");
    shows(&rig.does(upload("Pick", 2)).await, "2 files");
}

#[tokio::test]
async fn the_pointer_clicks_hovers_drags_and_scrolls() {
    let rig = Rig::start().await;
    let html = r#"<style>#m p { display: none } #m:hover p { display: block }</style>
        <button style="position:absolute;left:990px;top:490px;width:20px;height:20px" onclick="say('spot')">.</button>
        <button ondblclick="say('twice')" oncontextmenu="say('menu')">Many</button>
        <div id=m><button>More</button><p>Revealed</p></div>
        <div style=position:relative><button>Under</button><div style=position:absolute;inset:0>Sale!</div></div>
        <label><input type=checkbox hidden> Styled</label>
        <div draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
        <div onmousedown="held = true">Knob</div>
        <div style=height:50px;overflow:auto><p style=height:150px>List</div>
        <div style=height:3000px></div>
        <div ondragover=event.preventDefault() ondrop="say('got ' + event.dataTransfer.getData('text'))"
          onmouseup="say('held ' + held)">Bin</div>
        <button onclick="say('far ' + event.isTrusted)">Far</button>"#;
    let page = rig.show(&format!("{html}{SAY}")).await;
    let it = |words| the(&page, words);
    shows(&rig.does(click(Target::At { x: 800.0, y: 400.0 })).await, "+ spot");
    rig.refuses(click(Target::At { x: 2000.0, y: f64::NAN }), "outside").await;
    let many = |button, count| Act::Click { target: it("Many"), button, count };
    shows(&rig.does(many(MouseButton::Left, 2)).await, "+ twice");
    shows(&rig.does(many(MouseButton::Right, 1)).await, "+ menu");
    shows(&rig.does(Act::Hover { target: it("More") }).await, "+ Revealed");
    let covered = rig.does(click(it("Under"))).await;
    notes(&covered, "covers the element");
    assert_eq!(covered.page, "element \"Sale!\"");
    shows(&rig.does(click(it("Styled"))).await, "checkbox \"Styled\" checked");
    let scroll = |target| Act::Scroll { target, direction: Direction::Down };
    shows(&rig.does(scroll(Some(it("scrollable")))).await, "+ scrollable at=30%");
    let scrolled = rig.does(scroll(None)).await;
    notes(&scrolled, "Scrolled to 2");
    notes(&scrolled, "did not change");
    shows(&rig.does(click(it("Far"))).await, "+ far true");
    shows(&rig.does(Act::Drag { from: it("Card"), to: it("Bin") }).await, "+ got card");
    shows(&rig.does(Act::Drag { from: it("Knob"), to: it("Bin") }).await, "+ held true");

    // Like an icon whose picture for the pointer has yet to load.
    let html = r#"<style>.loading:hover { display: none }</style><button class=loading
        onmouseover="setTimeout(() => className = '', 700)" onclick="say('liked')">Like</button>"#;
    let page = rig.show(&format!("{html}{SAY}")).await;
    shows(&rig.does(click(the(&page, "Like"))).await, "+ liked");

    // Stop, while the page dwells on the button going down.
    let html = r#"<button onmousedown=dwell() onmouseup="say('up')" onclick="say('clicked')">Knob</button>
        <button onmousemove="say('buttons ' + event.buttons)" onmouseup="say('dropped')">Bin</button>
        <script>function dwell() {
            const asked = new XMLHttpRequest();
            do { asked.open('GET', '/go-on', false); asked.send(); } while (asked.status != 200);
        }</script>"#;
    let (page, site) = (rig.show(&format!("{html}{SAY}")).await, &rig.world.site);
    tokio::select! {
        done = rig.act(Act::Drag { from: the(&page, "Knob"), to: the(&page, "Bin") }) => panic!("{done:?}"),
        is_down = eventually(async || site.last_request("/go-on").is_some()) => assert!(is_down),
    }
    site.page("/go-on", "");
    let after = rig.sees("up").await;
    assert!(!after.contains("clicked") && !after.contains("dropped"), "{after}");
    shows(&rig.does(Act::Hover { target: the(&page, "Bin") }).await, "buttons 0");
}

async fn frames_of_any_site_are_read_and_reached(rig: &Rig) {
    let site = &rig.world.site;
    let form = r#"<input title=Field><div id=h></div><script>
        const root = h.attachShadow({ mode: 'closed' })
        root.innerHTML = '<span>Press</span>'
        root.firstChild.onclick = () => say('pressed ' + document.querySelector('input').value)</script>"#;
    let inner = site.page("/inner", &format!("{form}{SAY}"));
    site.page(
        "/middle",
        &format!("Middle<div style=height:400px></div><iframe title=Nested src={inner}></iframe>"),
    );
    let (middle, style) =
        (site.cross_site_url("/middle"), "margin:900px 70px;border:9px solid;padding:7px");
    let page = rig
        .show(&format!(
            "<iframe title=Same src=/inner style='{style};scale:0.6'></iframe>
            <iframe title=Other src={middle} width=500 style='{style}'></iframe>
            <iframe hidden src=/inner></iframe>End"
        ))
        .await;
    let expected = r#"frame "Same" []:
  textbox "Field" []
  clickable "Press" []
frame "Other" []:
  Middle
  frame "Nested" []:
    textbox "Field" []
    clickable "Press" []
End"#;
    assert_eq!(crate::steps::body(&page), expected);
    for (indent, text) in [("\n    ", "far"), ("\n  ", "near")] {
        rig.does(write(the(&page, &format!("{indent}textbox")), text)).await;
        let pressed = rig.does(click(the(&page, &format!("{indent}clickable")))).await;
        shows(&pressed, &format!("pressed {text}"));
    }
    let (near, far) = (the(&page, "\n  textbox"), the(&page, "\n    textbox"));
    let sites = async |field| rig.browser.recipients(&write(field, "")).await.unwrap();
    assert_eq!(sites(near).await, [site.url("/")]);
    assert_eq!(sites(far).await, [site.url("/"), site.cross_site_url("/")]);

    let page = rig.show("<input title=Outer><iframe src=/inner></iframe>").await;
    rig.refuses(press(Some(the(&page, "Outer")), "Tab x"), "another frame").await;
    assert!(!rig.read().await.page.contains("value="));
}

async fn a_step_waits_for_what_it_set_off(rig: &Rig) {
    let site = &rig.world.site;
    site.page("/data", "fetched");
    site.page("/next", "<title>Next</title>Arrived");
    site.reply(
        "/worker.js",
        "200 OK",
        &["Content-Type: text/javascript"],
        b"postMessage('worked')",
    );
    let html = r#"<button onclick="say('loading'); fetch('/data').then(r => r.text()).then(say)">Fetch</button>
        <button onclick="setTimeout(say, 200, 'late')">Timer</button>
        <button onclick="new Worker('/worker.js').onmessage = (e) => setTimeout(say, 900, e.data + '!')">Work</button>
        <button onclick="history.pushState(0, '', '/pushed')">Route</button>
        <button onclick="setInterval(() => say('tick ' + Math.random()), 5)">Restless</button>
        <form action=/next><button>Go</button></form>"#;
    let page = rig.show(&format!("{html}{SAY}")).await;
    rig.refuses(Act::Back, "no earlier page").await;
    let fetched = rig.does(click(the(&page, "Fetch"))).await;
    shows(&fetched, "fetched");
    assert!(!fetched.page.contains("Timer"), "{fetched:?}");
    shows(&rig.does(click(the(&page, "Timer"))).await, "+ late");
    rig.does(click(the(&page, "Work"))).await;
    let wait = |text: &str, seconds| Act::Wait { text: Some(text.into()), seconds };
    notes(&rig.does(wait("WORKED!", 1e9)).await, "is on the page");
    notes(&rig.does(wait("never", 0.1)).await, "did not show");
    shows(&rig.does(click(the(&page, "Route"))).await, "/pushed");
    shows(&rig.does(Act::Back).await, "- Address");
    shows(&rig.does(click(the(&page, "Restless"))).await, "+ tick");
    let next = rig.does(click(the(&page, "Go"))).await;
    assert_eq!(next.page, format!("Title: Next\nAddress: {}\n\nArrived", site.url("/next?")));
    shows(&rig.does(Act::Back).await, "button \"Fetch\"");
}
