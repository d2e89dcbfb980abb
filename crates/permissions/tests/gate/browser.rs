use anybot_permissions::{Action, Decision, Need, Reach, Rights, Topic, Verdict};
use anybot_protocol::{BotId, Caution, Coverage, Level, Profile, ProfileId, Rule, Submission};

use crate::scene::{Scene, holder, outcome, permit, question};

fn in_profile(name: Option<&str>, maker: Option<i64>, has_logins: bool) -> Scene {
    let profile = Profile {
        id: ProfileId(7),
        name: name.map(str::to_owned),
        maker: maker.map(BotId),
        has_logins,
        used_by: Vec::new(),
        window_open: false,
    };
    Scene { profile: Some(profile), ..Scene::on("bot") }
}

fn shop() -> Coverage {
    Coverage::Profile { profile: ProfileId(7), name: Some("Shop".into()) }
}

fn browse(scene: &Scene, acts: bool) -> Decision {
    scene.decide(Action::Browse { profile: None, acts })
}

fn about_to_pay(has_logins: bool) -> Scene {
    let submission = Submission { url: "u".into(), control: "Pay".into(), fields: Vec::new() };
    Scene { submission: Some(submission), ..in_profile(None, Some(1), has_logins) }
}

#[test]
fn fetching_needs_nothing_and_the_browser_only_the_computer_tools() {
    let mut scene = in_profile(None, Some(1), false);
    scene.sandbox = Err(anybot_protocol::Problem::SandboxMissing);
    assert_eq!(outcome(&browse(&scene, true)), "free");
    scene.situation.rights[0].computer_tools = false;
    assert_eq!(outcome(&scene.decide(Action::Web)), "free");
    assert_eq!(question(browse(&scene, false)).topic, Topic::ComputerTools);
}

#[test]
fn a_bot_asks_for_a_profile_that_it_did_not_make() {
    assert_eq!(outcome(&browse(&in_profile(Some("Shop"), Some(1), true), false)), "free");
    for maker in [None, Some(2)] {
        let mut scene = in_profile(Some("Shop"), maker, false);
        let asked = question(browse(&scene, false));
        assert_eq!((asked.topic, asked.always), (Topic::Right(shop()), Some(vec![shop()])));
        for (level, expected) in
            [(Level::Always, "granted"), (Level::AskFirst, "asks"), (Level::Never, "never")]
        {
            let granted = scene.clone().direct().granted(shop(), level);
            assert_eq!(outcome(&browse(&granted, false)), expected);
        }
        assert_eq!(outcome(&browse(&scene.clone().direct(), false)), "goes");
        scene.situation.answered.allowed.push(shop());
        assert_eq!(outcome(&browse(&scene, false)), "allowed");
        let every_time = question(browse(&scene.granted(shop(), Level::AskEveryTime), false));
        assert_eq!(every_time.always, None);
    }
}

#[test]
fn no_bot_borrows_the_logins_of_one_that_works_for_it() {
    for (has_logins, expected) in [(false, "free"), (true, "asks")] {
        let mut scene = in_profile(None, Some(1), has_logins);
        scene.situation.rights.push(Rights { bot: Some(BotId(2)), ..holder(Vec::new()) });
        assert_eq!(outcome(&browse(&scene, false)), expected);
    }
}

#[test]
fn only_a_submission_with_the_persons_logins_is_reviewed() {
    let act = || Action::Browse { profile: None, acts: true };
    assert_eq!(about_to_pay(false).trace(act()).1, [Need::Profile]);
    assert_eq!(outcome(&browse(&about_to_pay(true), false)), "free");
    assert_eq!(outcome(&browse(&in_profile(None, Some(1), true), true)), "free");
    assert_eq!(outcome(&browse(&about_to_pay(true), true)), "review");

    let mut without_rules = about_to_pay(true);
    without_rules.situation.settings.ask_rules = vec![Rule::NewSite];
    assert_eq!(outcome(&browse(&without_rules, true)), "free");
}

#[test]
fn a_submission_asks_on_a_match_in_doubt_and_after_a_denial_in_every_mode() {
    for scene in [about_to_pay(true), about_to_pay(true).direct()] {
        let cautions = |scene: &Scene| question(browse(scene, true)).cautions;
        let paying = scene.clone().reviewed(Verdict::Ask(Rule::Paying));
        assert_eq!(cautions(&paying), [Caution::Rule { rule: Rule::Paying }]);
        assert_eq!(cautions(&scene.clone().reviewed(Verdict::Doubt)), [Caution::Unreviewed]);

        let mut harmless = scene.reviewed(Verdict::NoMatch);
        for allowed in [&harmless, &Scene { approved: true, ..paying }] {
            let permit = permit(browse(allowed, true));
            let Reach::Profile { submission, .. } = permit.reach() else { panic!() };
            assert_eq!(*submission, allowed.submission);
        }
        harmless.situation.answered.denied_on.push("bot".into());
        assert_eq!(cautions(&harmless), [Caution::DeniedBefore]);
    }
}
