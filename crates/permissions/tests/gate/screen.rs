use anybot_permissions::{Action, Decision, Refusal, Topic, Verdict};
use anybot_protocol::{Caution, Coverage, Level, Problem, Rule};

use crate::scene::{SSH, Scene, holder, outcome, question};

const CLICK: Action = Action::ControlScreen { typed: None };
const RIGHTS: [(Action, Coverage); 3] = [
    (Action::SeeScreen, Coverage::SeeScreen),
    (CLICK, Coverage::ControlScreen),
    (Action::ReadBrowser, Coverage::ReadBrowser),
];

#[test]
fn the_bots_own_screen_needs_only_its_sandbox() {
    for action in [Action::SeeScreen, CLICK] {
        assert_eq!(outcome(&Scene::on("bot").decide(action.clone())), "free");
        let unsealed = Scene { sandbox: Err(Problem::SandboxMissing), ..Scene::on("bot") };
        for scene in [unsealed, Scene::on(SSH)] {
            assert_eq!(scene.decide(action.clone()), Decision::Refuse(Refusal::NoScreen));
        }
    }
}

#[test]
fn each_right_is_its_own_and_every_bot_in_a_chain_needs_it() {
    for (action, right) in RIGHTS {
        for (_, granted) in RIGHTS {
            let mut host = Scene::on("host").granted(granted.clone(), Level::Always);
            let expected = if granted == right { "granted" } else { "asks" };
            assert_eq!(outcome(&host.decide(action.clone())), expected);
            host.situation.rights.push(holder(Vec::new()));
            assert_eq!(question(host.decide(action.clone())).topic, Topic::Right(right.clone()));
        }
    }
}

#[test]
fn the_switch_and_the_lock_on_the_persons_computer_come_before_any_grant() {
    for (action, right) in RIGHTS {
        let mut host = Scene::on("host").granted(right, Level::Always);
        host.situation.settings.local_execution = false;
        assert_eq!(question(host.decide(action.clone())).topic, Topic::LocalExecution);
        host.situation.locks.local_execution = Some(false);
        assert_eq!(host.decide(action), Decision::Refuse(Refusal::Locked));
    }
}

#[test]
fn direct_mode_reviews_the_request_once_and_each_text() {
    let typing = || Action::ControlScreen { typed: Some("Dear all".into()) };
    let mut host = Scene::on("host").direct();
    assert_eq!(outcome(&host.decide(Action::SeeScreen)), "goes");
    assert_eq!(outcome(&host.decide(CLICK)), "review");
    host.situation.answered.screen_reviewed = true;
    assert_eq!(outcome(&host.decide(CLICK)), "goes");
    assert_eq!(outcome(&host.clone().reviewed(Verdict::NoMatch).decide(typing())), "goes");
    let asked = question(host.reviewed(Verdict::Ask(Rule::Posting)).decide(typing()));
    assert_eq!((asked.cautions, asked.always), (vec![Caution::Rule { rule: Rule::Posting }], None));
}

#[test]
fn the_keyboard_is_no_way_round_a_denial() {
    let mut host = Scene::on("host").granted(Coverage::ControlScreen, Level::Always);
    host.situation.answered.denied_on.push("host".into());
    assert_eq!(question(host.decide(CLICK)).cautions, [Caution::DeniedBefore]);
}
