use anybot_browser::page::{Act, Target};
use anybot_protocol::Submission;

use crate::common::Rig;
use crate::steps::{answer, click, press, the, write};

#[tokio::test]
async fn steps_that_could_send_something_are_told_from_those_that_cannot() {
    let rig = Rig::start().await;
    let page = rig
        .show(
            r##"<button style="position:fixed;left:900px;top:0;width:200px;height:50px"><b>Corner</b></button>
            <form><label>To <input value=Ann></label><input title=Empty>
            <input type=password title=Key value=hunter2><input autocomplete=cc-number title=Card value=4111>
            <label><input type=checkbox checked> Gift</label><button>Pay</button><button role=tab>Sly</button>
            <select title=Size><option><option>L</select>
            <select title=Status onchange=form.submit()><option><option>Closed</select></form>
            <input type=checkbox title=Public><a href=/x class=btn>Styled</a>
            <a href=/x><b onclick=f()>Inner</b></a>
            <div><textarea title=Message>Hello</textarea><span onclick=f()>Post</span></div>
            <a href=/plain>Plain</a> <a href=#>Hash</a> <a href=/x data-method=delete>Method</a>
            <div role=tab>Section</div><button onclick="confirm('Delete all?')">Clear</button>"##,
        )
        .await;
    let it = |words| the(&page, words);
    let sent = async |act| rig.browser.submission(&act).await.unwrap();
    let pairs =
        |pairs: &[(&str, &str)]| pairs.iter().map(|&(a, b)| (a.to_owned(), b.to_owned())).collect();
    let expected = Submission {
        url: rig.browser.address().unwrap().into(),
        control: "Pay".into(),
        fields: pairs(&[("To", "Ann"), ("Key", "••••"), ("Card", "••••"), ("Gift", "checked")]),
    };
    assert_eq!(sent(click(it("Pay"))).await, Some(expected));
    assert_eq!(sent(click(it("Post"))).await.unwrap().fields, pairs(&[("Message", "Hello")]));
    let typed = Act::Type { target: Some(it("Message")), text: "Bye".into(), submit: true };
    assert_eq!(sent(typed).await.unwrap().fields[0], ("Message".into(), "Bye".into()));

    let select =
        |name, option: &str| Act::Select { target: it(name), options: vec![option.into()] };
    for (act, control) in [
        (click(Target::At { x: 800.0, y: 20.0 }), Some("Corner")),
        (click(it("Sly")), Some("Sly")),
        (click(it("Hash")), Some("Hash")),
        (click(it("Method")), Some("Method")),
        (Act::Drag { from: it("Pay"), to: it("Pay") }, Some("Pay → Pay")),
        (Act::Drag { from: it("Plain"), to: it("Clear") }, Some("Plain → Clear")),
        (press(Some(it("\"To")), "a Return"), Some("a Return: Pay")),
        (write(it("\"To"), "Bo\n"), Some("Enter: Pay")),
        (select("Status", "Closed"), Some("Status: Closed")),
        (press(Some(it("Status")), "Down"), Some("Down: Status")),
        (click(it("Public")), Some("Public")),
        (click(it("Styled")), Some("Styled")),
        (click(it("Inner")), Some("Inner")),
        (press(Some(it("Plain")), "ctrl+z"), Some("ctrl+z: Plain")),
        (select("Size", "L"), None),
        (press(Some(it("Pay")), "Space"), Some("Space: Pay")),
        (Act::Type { target: None, text: "#".into(), submit: false }, Some("#")),
        (click(it("Plain")), None),
        (click(it("Section")), None),
        (click(it("Gift")), None),
        (click(it("Message")), None),
        (write(it("Message"), "a\nb"), None),
        (press(Some(it("Message")), "ctrl+a Backspace Space Tab"), None),
        (press(Some(it("Plain")), "Enter"), None),
        (Act::Hover { target: it("Pay") }, None),
    ] {
        assert_eq!(sent(act.clone()).await.map(|it| it.control).as_deref(), control, "{act:?}");
    }
    let blind = rig.browser.submission(&press(Some(it("Gift")), "Tab Space")).await;
    assert!(blind.unwrap_err().to_string().contains("a step of their own"));
    for (target, name) in [
        (it("Pay"), r#"button "Pay""#),
        (it("Key"), r#"textbox "Key""#),
        (Target::At { x: 800.0, y: 20.0 }, r#"button "Corner""#),
    ] {
        assert_eq!(rig.browser.name_of(&target).await.as_deref(), Some(name));
    }
    assert_eq!(rig.read().await, page, "asking changed the page");

    rig.does(click(it("Clear"))).await;
    assert_eq!(sent(answer(true, None)).await.unwrap().control, "OK: Delete all?");
    assert_eq!(sent(answer(false, None)).await, None);
}
