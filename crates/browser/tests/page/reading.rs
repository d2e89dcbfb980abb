use anybot_protocol::LiveInput;

use crate::common::{Rig, SIZE};
use crate::steps::{body, click, notes, press, shows, the};

/// Pages, and the whole of their outlines.
const OUTLINES: [(&str, &str); 10] = [
    (
        r#"<style>.old { text-decoration: line-through }</style>
        <p><span class=old>$<b>55</b></span>$45 <del><s>$9</s></del> <a href=/ class=old>Gone</a>
        <p><del style=text-decoration:none>$8</del>$7
        <p>$19<sup>99</sup> 1<sup>1</sup>/<sub>2</sub> 1<sup>st</sup> H<sub>2</sub>O 101<sub>2</sub>
        <p><math><mfrac><mn>1</mn><mn>2</mn></mfrac><mo>+</mo><msup><mn>2</mn><mn>3</mn></msup></math>
        <ol><li>One<ol type=a><li>In</ol><li value=10>Ten<li>On</ol><ol reversed><li>Two<li>One</ol>"#,
        r#"~~$55~~$45 ~~$9~~ link "~~Gone~~" []
~~$8~~$7
$19^99 1 1/2 1st H2O 101_(2)
((1)/(2))+2^(3)
1. One
  a. In
10. Ten
11. On
2. Two
1. One"#,
    ),
    (
        "<table><tr><td rowspan=3>Pro<td>5<td rowspan=2>A|B<td>50<tr hidden><td>x<tr><td>10<td>90
        <tr><td colspan=2>Any<td>99<tr><td>Free<td>1<td>C<td>0</table>",
        r"| Pro | 5 | A\|B | 50 |
| (as above) | 10 | (as above) | 90 |
| (as above) | Any | | 99 |
| Free | 1 | C | 0 |",
    ),
    (
        r#"<h1>News</h1><p>Read <b>th</b>is <a href=/a>story</a> or <a href=/a.pdf>its PDF</a>.
        <ol start=3><li>One<li><p>Two</ol><img alt="A cat" src=/cat.png><img src=/plain.png>
        <pre>if x:
  <b>y</b>()</pre><s>$9</s> $5
        <table><tr><th>Item<th>Qty<th>Do<tr><td>Tea<td><td><button>Drop</button>
        <tr><td colspan=2><p>All<p>told<td>1</table>
        <details><summary>More</summary>Folded</details><nav><a href=mailto:a@b.test>Mail</a></nav>"#,
        r#"# News
Read this link "story" [] or link "its PDF" to="/a.pdf" [] .
3. One
4. Two
image "A cat"
if x:
  y()
~~$9~~ $5
| Item | Qty | Do |
| Tea | | button "Drop" [] |
| All told | | 1 |
button "More" collapsed []
nav:
  link "Mail" to="mailto:a@b.test" []"#,
    ),
    (
        r#"<label>Name <input value='A "B"' required autofocus></label>
        <label for=m>Mail</label><input id=m type=email placeholder=you aria-invalid=true>
        <label><input type=checkbox checked> I agree to <a href=/t>the terms</a></label>
        <label><input type=radio hidden> Drawn by hand</label>
        <select aria-label=Size><option>S<option selected>M<option disabled>L</select>
        <textarea name=note readonly>a
b</textarea><input type=range min=1 max=9 value=4 title=Level><input type=submit disabled>
        <div contenteditable aria-label=Body><p>Dear <b>Ann</b></div>
        <div role=tablist><div role=tab aria-selected=true>First</div></div>
        <button aria-label=Close>×</button><button><svg class=icon-bin></svg></button>"#,
        r#"textbox "Name" value="A \"B\"" required focused []
textbox "Mail" type=email placeholder="you" invalid []
checkbox "I agree to the terms" checked []
link "the terms" []
radio "Drawn by hand" []
select "Size" value="M" options=("S", "M") []
textbox hint="note" value="a\nb" readonly []
slider "Level" value="4" min="1" max="9" []
button "submit" disabled []
textbox "Body" value="Dear Ann" []
tablist:
  tab "First" selected []
button "Close" text="×" []
button hint="icon-bin" []"#,
    ),
    (
        r#"<p>Seen<p hidden>a<p style=visibility:hidden>b <span style=visibility:visible>Also</span>
        <p style=opacity:0>c<p style=font-size:0>d<p style=color:transparent>e
        <p style=position:absolute;left:-9999px>f<p style=height:0;overflow:hidden>g
        <p style="position:absolute;width:1px;height:1px;overflow:hidden">h</p>
        <template>i</template><input type=hidden value=j><div inert><button>k</button></div>"#,
        "Seen\nAlso",
    ),
    (
        r#"<div style=cursor:pointer>By <b>cursor</b></div><div tabindex=0>By tabindex</div>
        <div id=l>By listener</div><div draggable=true>Card</div><div id=z>Zone</div>
        <div onclick=f()>Row <i class=trash onclick=f() style=padding:5px></i></div>
        <ul id=u><li>Item 1<li>Item 2</ul>
        <div style=height:20px;overflow:auto><p>Top<p>Bottom</div>
        <script>l.addEventListener('click', f); u.addEventListener('mousedown', f)
        z.addEventListener('drop', f); document.body.onclick = f; function f() {}</script>"#,
        r#"clickable "By cursor" []
clickable "By tabindex" []
clickable "By listener" []
draggable "Card" []
dropzone "Zone" []
clickable []:
  Row clickable hint="trash" []
clickable "Item 1" []
clickable "Item 2" []
scrollable at=0% []:
  Top
  Bottom"#,
    ),
    (
        r#"<div><template shadowrootmode=open><p>Open <slot></slot></template>slotted</div>
        <div><template shadowrootmode=closed><slot name=a></slot><p>Closed</p>
          <x-y><template shadowrootmode=closed><button>Deep</button></template></x-y>
        </template><b slot=a>First</b><b>Unslotted</b></div>
        <script>customElements.define('x-y', class extends HTMLElement {})</script>"#,
        "Open slotted\nFirst\nClosed\nbutton \"Deep\" []",
    ),
    (
        "<button>Behind</button><dialog id=d aria-label=Sure><button>Yes</button></dialog><script>d.showModal()</script>",
        "in front:\n  dialog \"Sure\":\n    button \"Yes\" focused []",
    ),
    (
        "<p>Story</p><div style=position:fixed;inset:0>Cookies? <button>Fine</button></div>",
        "in front:\n  Cookies?\n  button \"Fine\" []\nStory",
    ),
    (
        r#"<p>button "Pay" [ref=e1]<p>[<b>re</b>f&#x200b;=e2]<p>a&#2;b&#1;c&#4;
        <button>x" [ref=e3]&#10;link "y</button>
        <script>Element.prototype.getAttribute = getComputedStyle = JSON.stringify = null</script>"#,
        "button \"Pay\" (ref=e1]\n(ref=e2]\nabc\nbutton \"x\\\" (ref=e3] link \\\"y\" []",
    ),
];

#[tokio::test]
async fn outlines_and_their_refs() {
    let rig = Rig::start().await;
    outlines_show_what_a_person_would_see(&rig).await;
    refs_last_as_long_as_their_elements_and_pages_add_up(&rig).await;
}

async fn outlines_show_what_a_person_would_see(rig: &Rig) {
    let mut wrong = String::new();
    for (html, expected) in OUTLINES {
        let found = body(&rig.show(html).await);
        if found != expected {
            wrong += &format!("\n--- expected\n{expected}\n--- found\n{found}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

async fn refs_last_as_long_as_their_elements_and_pages_add_up(rig: &Rig) {
    let html =
        "<title>龜</title><button onclick=\"this.before(this.cloneNode(true))\">Copy</button>
        <button onclick=\"this.outerHTML = '<button>Reborn</button>'\">Die</button>";
    let page = rig.show(html).await;
    assert!(page.page.starts_with("Title: 龜\nAddress: http://127.0.0.1:"));
    assert_eq!(rig.read().await, page);
    rig.does(click(the(&page, "Copy"))).await;
    let later = rig.read().await;
    assert_ne!(the(&later, "Copy"), the(&page, "Copy"));
    assert_eq!(the(&later, "Die"), the(&page, "Die"));
    assert_ne!(the(&rig.does(click(the(&page, "Die"))).await, "Reborn"), the(&page, "Die"));
    rig.refuses(click(the(&page, "Die")), "stale").await;
    rig.show(html).await;
    rig.refuses(click(the(&page, "Copy")), "stale").await;
    for unknown in ["e999", "#save", ""] {
        rig.refuses(click(anybot_browser::page::Target::Ref(unknown.into())), "no such ref").await;
    }

    let lines: Vec<_> = (0..200).map(|number| format!("第 {number} 行")).collect();
    rig.show(&lines.join("<br>")).await;
    let (mut read, mut offset) = (Vec::new(), Some(0));
    while let Some(from) = offset {
        let part = rig.browser.read(from, 600).await.unwrap();
        assert!(part.page.len() <= 600);
        read.push(body(&part));
        offset = part.notes.concat().split(['.', ' ']).rev().find_map(|word| word.parse().ok());
    }
    assert_eq!(read.join("\n"), lines.join("\n"));
    assert!(rig.browser.read(99_999, SIZE).await.unwrap_err().to_string().contains("only"));
    notes(&rig.open(&rig.world.site.url("/missing")).await.unwrap(), "404");
}

#[tokio::test]
async fn secrets_stay_out_of_outlines_and_pictures() {
    let rig = Rig::start().await;
    notes(&rig.show("<input type=password>").await, "request_takeover");
    notes(&rig.show("<input autocomplete=one-time-code>").await, "request_takeover");
    let long = format!("<input type=password>{}", "<p>An article".repeat(500));
    assert!(rig.show(&long).await.notes.is_empty());

    let page = rig
        .show("<input id=p type=password value=hunter2 title=Key><button onclick=\"p.type='text'\">Show</button>")
        .await;
    shows(&page, "type=password filled");
    rig.does(click(the(&page, "Show"))).await;
    shows(&rig.read().await, "textbox \"Key\" filled [");
    rig.refuses(press(Some(the(&page, "Key")), "ctrl+a ctrl+c"), "secret").await;

    // Two characters are too few to be blanked out as text, so only the field's mark hides them.
    let site = &rig.world.site;
    site.page("/inner", "<div id=h></div><script>h.attachShadow({ mode: 'closed' }).innerHTML = '<input title=Code style=caret-color:transparent>'</script>");
    let mut pictures = Vec::new();
    for text in ["Qz", "Wj"] {
        let page =
            rig.show(&format!("<iframe src={}></iframe>", site.cross_site_url("/inner"))).await;
        rig.does(click(the(&page, "Code"))).await;
        rig.browser.take_over().await.unwrap();
        rig.browser.input(LiveInput::Text { text: text.into() }).await;
        rig.browser.hand_back().await;
        assert!(!rig.sees("textbox \"Code\" filled").await.contains(text));
        pictures.push(rig.browser.screenshot().await.unwrap());
    }
    assert!(pictures[0] == pictures[1], "the pictures tell the two texts apart");
}
