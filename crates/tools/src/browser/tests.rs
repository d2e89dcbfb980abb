use anybot_browser::page::{Act, Direction, Target};
use anybot_permissions::Effect;
use serde_json::{Value, json};

use super::*;
use crate::Prepared;

fn prepare(name: &str, arguments: Value) -> Result<Prepared, String> {
    crate::prepare(name, &arguments.to_string(), "bot")
}

#[test]
fn the_definitions_are_small() {
    let tools = definitions().into_iter();
    let all = tools.map(
        |tool| json!({"name": tool.name, "description": tool.description, "parameters": tool.schema}),
    );
    let bytes = json!(Vec::from_iter(all)).to_string().len();
    assert!(bytes < 3600, "{bytes}");
}

#[test]
fn loosely_written_steps_are_understood() {
    let e3 = || Target::Ref("e3".into());
    for (arguments, expected, acts) in [
        (
            json!({"action": "Type", "ref": "[ref=e3]", "text": "", "x": 0, "y": 0}),
            Act::Type { target: Some(e3()), text: String::new(), submit: false },
            true,
        ),
        (
            json!({"action": "press", "key": "Enter", "x": 0, "y": 0}),
            Act::Press { target: None, keys: "Enter".into() },
            true,
        ),
        (
            json!({"action": "select", "ref": "e3", "text": "", "items": ["台北", "台中"]}),
            Act::Select { target: e3(), options: vec!["台北".into(), "台中".into()] },
            true,
        ),
        (
            json!({"action": "drag", "ref": "e3", "to_x": "5", "to_y": 7.5}),
            Act::Drag { from: e3(), to: Target::At { x: 5.0, y: 7.5 } },
            true,
        ),
        (json!({"action": "accept dialog"}), Act::Dialog { accept: true, text: None }, true),
        (
            json!({"action": "scroll"}),
            Act::Scroll { target: None, direction: Direction::Down },
            false,
        ),
        (json!({"action": "switch-tab", "text": "2"}), Act::SwitchTab { number: 2 }, false),
    ] {
        let call = prepare("browser_act", arguments).unwrap();
        let Some(BrowserCall::Act(step)) = call.in_browser() else { panic!() };
        assert_eq!(step.act(), Ok(expected));
        assert_eq!(call.effect().action, Action::Browse { profile: None, acts });
    }
}

#[test]
fn a_mistake_is_told_what_to_do_instead() {
    for (name, arguments, advice) in [
        ("browser_act", json!({"action": "navigate"}), "call browser_open"),
        ("browser_act", json!({"action": "click"}), "click needs `ref`"),
        ("browser_act", json!({"action": "click", "ref": "#save"}), "A ref looks like e12"),
        ("browser_act", json!({"action": "click", "x": 4}), "both x and y"),
        ("browser_act", json!({"action": "type", "ref": "e1"}), "type needs `text`"),
        ("browser_act", json!({"action": "drag", "ref": "e1"}), "drag needs `to`"),
        ("browser_act", json!({"action": "scroll", "text": "end"}), "up, down, left or right"),
        ("browser_open", json!({"url": "file:///notes.txt"}), "http"),
        ("browser_profiles", json!({"action": "remove", "name": "a"}), "list, add or use"),
        ("browser_profiles", json!({"action": "use", "name": "my chrome"}), "never your current"),
        ("request_takeover", json!({"reason": " "}), "what the person should do"),
    ] {
        let told = prepare(name, arguments).err().unwrap();
        assert!(told.contains(advice), "{told}");
    }
}

#[test]
fn the_reserved_names_and_a_mac_with_only_safari_lead_to_the_persons_browser() {
    for name in
        ["Your browser", " YOUR  Browser", "你的瀏覽器", "我的Chrome", "你的　chrome", "my Chrome"]
    {
        let effect = prepare("browser_read", json!({"profile": name})).unwrap().effect();
        assert_eq!(effect, Effect { computer: "host".into(), action: Action::ReadBrowser });
    }
    let is_redirected = |name, arguments| {
        prepare(name, arguments).unwrap().in_browser().unwrap().is_for_the_persons(|| true)
    };
    assert!(is_redirected("browser_read", json!({})));
    assert!(!is_redirected("browser_read", json!({"profile": "Work"})));
    assert!(!is_redirected("browser_act", json!({"action": "back"})));
}
