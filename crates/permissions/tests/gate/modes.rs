use anybot_permissions::Verdict;
use anybot_protocol::{Caution, Level, Rule, Ruling};

use crate::scene::{PROJECT, SSH, Scene, command, files, outcome, permit, question};

fn own(text: &str) -> Rule {
    Rule::Own { text: text.to_owned() }
}

fn auto_review() -> Scene {
    let mut host = Scene::on("host");
    host.situation.settings.auto_review = true;
    host.situation.settings.allow_rules = vec![own("Building")];
    host
}

#[test]
fn auto_review_allows_only_by_one_of_the_persons_rules() {
    let reviewed = |verdict| auto_review().reviewed(verdict).run("make");
    assert_eq!(
        permit(reviewed(Verdict::Allow(own("Building")))).ruling(),
        Some(&Ruling::Rule { rule: own("Building") })
    );
    assert_eq!(question(reviewed(Verdict::Allow(own("Anything")))).cautions, [Caution::Unreviewed]);
    assert_eq!(question(reviewed(Verdict::Doubt)).cautions, [Caution::Unreviewed]);
    assert_eq!(
        question(reviewed(Verdict::Ask(Rule::Paying))).cautions,
        [Caution::Rule { rule: Rule::Paying }]
    );
    assert_eq!(question(reviewed(Verdict::NoMatch)).cautions, []);
}

#[test]
fn always_ask_wins_a_conflict() {
    let mut host = auto_review().reviewed(Verdict::Allow(own("Building")));
    assert_eq!(
        question(host.run("make && rm a")).cautions,
        [Caution::Rule { rule: Rule::Deleting }]
    );
    host.situation.settings.ask_rules.push(own("Building"));
    assert_eq!(question(host.run("make")).cautions, [Caution::Rule { rule: own("Building") }]);
}

#[test]
fn auto_review_never_passes_a_command_that_hides_what_it_runs() {
    let host = auto_review().reviewed(Verdict::Allow(own("Building")));
    for text in [
        "make $(./a)",
        "make `./a`",
        "eval make",
        "env eval make",
        "sh -c 'make $(./a)'",
        "$MAKE",
        "make )",
    ] {
        assert_eq!(outcome(&host.run(text)), "asks", "{text}");
    }
}

#[test]
fn no_model_is_asked_where_its_answer_cannot_matter() {
    let mut host = auto_review();
    assert_eq!(outcome(&host.run("make")), "review");
    host.situation.settings.allow_rules.clear();
    assert_eq!(outcome(&host.run("make")), "asks");

    let mut host = Scene::on("host").direct();
    assert_eq!(outcome(&host.write("project/a")), "goes");
    host.situation.settings.ask_rules = vec![Rule::NewSite];
    assert_eq!((outcome(&host.run("make")), outcome(&host.run("rm a"))), ("goes", "goes"));
    host.situation.settings.ask_rules.push(own("Changing my thesis"));
    assert_eq!(
        (outcome(&host.write("project/a")), outcome(&host.run("touch a"))),
        ("review", "review")
    );
}

#[test]
fn direct_mode_goes_ahead_unless_a_rule_matches_or_the_review_fails() {
    for computer in ["host", SSH] {
        let reviewed = |verdict, text| Scene::on(computer).direct().reviewed(verdict).run(text);
        assert_eq!(
            permit(reviewed(Verdict::NoMatch, "make $(./a)")).ruling(),
            Some(&Ruling::DirectMode)
        );
        assert_eq!(question(reviewed(Verdict::Doubt, "make")).cautions[0], Caution::Unreviewed);
        assert_eq!(
            question(reviewed(Verdict::Ask(Rule::Posting), "make")).cautions[0],
            Caution::Rule { rule: Rule::Posting }
        );
        assert_eq!(
            question(reviewed(Verdict::NoMatch, "rm a")).cautions[0],
            Caution::Rule { rule: Rule::Deleting }
        );
    }
}

#[test]
fn no_mode_passes_a_change_that_undo_cannot_record() {
    for scene in [auto_review(), auto_review().direct()] {
        let host = Scene { undoable: false, ..scene.reviewed(Verdict::Allow(own("Building"))) };
        assert_eq!(question(host.run("make")).cautions, [Caution::NoUndo]);
        assert_eq!(question(host.write("project/a")).cautions, [Caution::NoUndo]);
    }
}

#[test]
fn after_a_denial_every_other_route_asks() {
    let host = Scene::on("host")
        .direct()
        .reviewed(Verdict::NoMatch)
        .granted(files(PROJECT), Level::Always);
    let mut host = host.granted(command("python a.py", Some(PROJECT)), Level::Always);
    host.situation.answered.denied_on.push("host".into());
    for decision in [
        host.run("find old -delete"),
        host.run("python a.py"),
        host.run("mv old /tmp"),
        host.write("project/a"),
    ] {
        assert_eq!(question(decision).cautions, [Caution::DeniedBefore]);
    }
    assert_eq!((outcome(&host.run("ls")), outcome(&host.read("project/a"))), ("reads", "reads"));
    assert_eq!(outcome(&Scene { computer: SSH, ..host.clone() }.run("touch a")), "goes");
    assert_eq!(
        permit(Scene { approved: true, ..host }.run("python a.py")).ruling(),
        Some(&Ruling::Person)
    );
}
