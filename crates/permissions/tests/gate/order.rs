//! What comes before grants and modes: locks, the two switches and the sandbox.

use anybot_permissions::{
    Action, Decision, Need, Reach, Refusal, Rights, Target, Topic, Verdict, pinned,
};
use anybot_protocol::{Caution, Level, Locks, Problem, Ruling, Settings};

use crate::scene::{BOT_FOLDER, PROJECT, SSH, Scene, command, outcome, permit, question, writes};

fn run(command: &str, outside_sandbox: bool) -> Action {
    Action::Run {
        command: command.into(),
        cwd: Some(PROJECT.into()),
        writes: None,
        outside_sandbox,
    }
}

fn switched_off(computer: &'static str) -> Scene {
    let mut scene = Scene::on(computer);
    scene.situation.rights[0].computer_tools = false;
    scene.situation.settings.local_execution = false;
    scene
}

#[test]
fn a_bots_own_computer_needs_only_a_sandbox() {
    for action in [
        run("true", false),
        run("rm -rf a; cat .env", true),
        Action::Write { path: ".bashrc".into() },
    ] {
        let (decision, needs) = Scene::on("bot").trace(action);
        let allowed = permit(decision);
        assert_eq!(
            (allowed.reach(), allowed.ruling(), allowed.is_sandboxed()),
            (&Reach::Own, None, true)
        );
        assert_eq!(needs, [Need::Sandbox]);
    }
}

#[test]
fn a_forbidden_command_is_refused_before_any_question_and_after_any_answer() {
    let refusal = || Decision::Refuse(Refusal::Forbidden { what: "sudo".into() });
    for computer in ["bot", "host", SSH] {
        assert_eq!(switched_off(computer).trace(run("sudo ls", false)), (refusal(), Vec::new()));
        let willing =
            Scene::on(computer).direct().granted(command("sudo", Some(PROJECT)), Level::Always);
        assert_eq!(Scene { approved: true, ..willing }.decide(run("sudo ls", true)), refusal());
    }
}

#[test]
fn the_two_switches_are_asked_for_before_any_path_is_looked_at() {
    let mut host = switched_off("host");
    for topic in [Topic::ComputerTools, Topic::LocalExecution] {
        let (decision, needs) = host.trace(Action::Read { path: "a".into() });
        let asked = question(decision);
        assert_eq!((&asked.topic, asked.always, needs), (&topic, Some(Vec::new()), Vec::new()));
        host.situation.answered.computer_tools = true;
    }
    host.situation.answered.local_execution = true;
    assert_eq!(outcome(&host.read("a")), "reads");

    for computer in ["bot", SSH] {
        let mut scene = switched_off(computer);
        assert_eq!(question(scene.run("ls")).topic, Topic::ComputerTools);
        assert_eq!(permit(scene.decide(Action::Watch)).reach(), &Reach::Own);
        scene.situation.answered.computer_tools = true;
        permit(scene.run("ls"));
    }
}

#[test]
fn a_bot_cannot_borrow_anothers_computer_tools() {
    let mut scene = Scene::on("bot");
    scene.situation.rights.push(Rights::default());
    assert_eq!(question(scene.run("ls")).topic, Topic::ComputerTools);
}

#[test]
fn a_lock_refuses_the_host_outright() {
    let mut host = Scene { approved: true, ..Scene::on("host") };
    host.situation.locks.local_execution = Some(false);
    host.situation.answered.local_execution = true;
    assert_eq!(host.trace(run("ls", false)), (Decision::Refuse(Refusal::Locked), Vec::new()));
    assert_eq!(host.read("a"), Decision::Refuse(Refusal::Locked));
    assert_eq!(outcome(&Scene { computer: SSH, ..host.clone() }.run("ls")), "reads");
    let unknown = Refusal::NoSuchComputer {
        asked: "laptop".into(),
        available: vec!["bot".into(), SSH.into()],
    };
    assert_eq!(Scene { computer: "laptop", ..host }.run("ls"), Decision::Refuse(unknown));
}

#[test]
fn locks_pin_their_switches_and_what_follows_from_them() {
    for (chosen, direct_mode, local_execution, expected) in [
        (true, None, None, [true, true, true]),
        (false, None, None, [false, false, false]),
        (true, Some(false), None, [false, true, true]),
        (true, None, Some(false), [false, false, true]),
        (false, None, Some(true), [false, true, false]),
        (false, Some(true), None, [true, true, true]),
        (false, Some(true), Some(false), [true, false, true]),
    ] {
        let settings = Settings {
            direct_mode: chosen,
            local_execution: chosen,
            auto_review: chosen,
            ..Settings::default()
        };
        let found = pinned(settings, Locks { direct_mode, local_execution });
        assert_eq!([found.direct_mode, found.local_execution, found.auto_review], expected);
    }
}

#[test]
fn with_no_sandbox_every_command_asks() {
    for computer in ["bot", "host"] {
        let willing = Scene::on(computer).direct().reviewed(Verdict::NoMatch);
        let scene = Scene { sandbox: Err(Problem::SandboxMissing), ..willing };
        let scene = scene.granted(command("make", Some(PROJECT)), Level::Always);
        for text in ["ls", "make", "touch a"] {
            let asked = question(scene.run(text));
            assert_eq!(asked.cautions, [Caution::NoSandbox { problem: Problem::SandboxMissing }]);
            assert_eq!(asked.always, None);
            assert!(matches!(asked.topic, Topic::Action { sandboxed: false, .. }));
            let allowed = permit(Scene { approved: true, ..scene.clone() }.run(text));
            assert_eq!((allowed.is_sandboxed(), allowed.ruling()), (false, Some(&Ruling::Person)));
        }
    }
}

#[test]
fn with_no_sandbox_file_tools_stay_in_the_bots_folder() {
    let mut bot = Scene { sandbox: Err(Problem::SandboxMissing), ..Scene::on("bot") };
    let allowed = permit(bot.write("a.txt"));
    assert_eq!(
        (allowed.reach(), allowed.is_sandboxed()),
        (&Reach::Write(format!("{BOT_FOLDER}/a.txt").into()), false)
    );
    for path in ["../2/a.txt", "/etc/passwd", "out/a.txt"] {
        assert_eq!(
            bot.read(path),
            Decision::Refuse(Refusal::OutsideOwnFolder { path: path.into() })
        );
        assert_eq!(
            bot.write(path),
            Decision::Refuse(Refusal::OutsideOwnFolder { path: path.into() })
        );
    }
    assert_eq!(writes(bot.run_in("ls", None, None)), [std::path::Path::new(BOT_FOLDER)]);

    bot.situation.answered.denied_on.push("bot".into());
    assert_eq!((outcome(&bot.read("a.txt")), outcome(&bot.write("a.txt"))), ("free", "asks"));
}

#[test]
fn leaving_the_sandbox_asks_every_time_in_every_mode() {
    let host = Scene::on("host")
        .direct()
        .reviewed(Verdict::NoMatch)
        .granted(command("make", Some(PROJECT)), Level::Always);
    for text in ["ls", "make"] {
        let asked = question(host.decide(run(text, true)));
        assert_eq!((asked.cautions, asked.always), (vec![Caution::OutsideSandbox], None));
    }
    let approved = Scene { approved: true, ..host };
    assert!(!permit(approved.decide(run("make", true))).is_sandboxed());
    assert_eq!(outcome(&approved.decide(run("cat ~/.netrc", true))), "hidden");
    assert_eq!(outcome(&Scene::on(SSH).decide(run("ls", true))), "reads");
}

#[test]
fn a_card_says_when_there_is_no_undo() {
    let (decision, needs) =
        Scene { undoable: false, ..Scene::on("host") }.trace(run("make", false));
    assert_eq!(question(decision).cautions, [Caution::NoUndo]);
    assert_eq!(needs.last(), Some(&Need::Undo(vec![Target::Folder(PROJECT.into())])));
    assert_eq!(question(Scene::on("host").run("make")).cautions, []);

    let (decision, needs) = Scene::on(SSH).trace(Action::Write { path: "a".into() });
    assert_eq!(
        (question(decision).cautions, needs),
        (vec![Caution::NoUndo], vec![Need::Places(vec!["a".into()])])
    );
}
