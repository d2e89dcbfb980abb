use anybot_permissions::{Decision, Verdict};
use anybot_protocol::{Coverage, Grant, GrantId, Level};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::commands::table;
use crate::scene::{PROJECT, SSH, Scene, command, files, grant, holder, outcome};

fn strictness(decision: &Decision) -> u8 {
    match outcome(decision) {
        "reads" | "free" => 0,
        "granted" | "goes" | "allowed" => 1,
        "review" => 2,
        "asks" => 3,
        _ => 4,
    }
}

/// The table's commands that mean the same wherever they stand in a chain.
fn part() -> impl Strategy<Value = String> {
    let stands_alone = |text: &String| {
        !["cd", "#", "<<", "unclosed"].iter().any(|sign| text.contains(sign))
            && !text.ends_with('&')
    };
    select(table().into_iter().map(|(text, _)| text).filter(stands_alone).collect::<Vec<_>>())
}

fn everyday() -> impl Strategy<Value = &'static str> {
    select(vec![
        "ls",
        "make",
        "git push",
        "rm a",
        "echo a > b",
        "env make",
        "touch src/a",
        "cd src && make",
        "git log > a",
    ])
}

fn grants(computer: &'static str) -> impl Strategy<Value = Vec<Grant>> {
    let prefixes = ["make", "rm", "git push", "npm install", "touch", "sort"];
    let in_folder = |folder| {
        prefixes.map(|prefix| command(prefix, Some(folder))).into_iter().chain([files(folder)])
    };
    let coverages: Vec<Coverage> =
        [PROJECT, "/home/ann/project/src"].into_iter().flat_map(in_folder).collect();
    let levels = vec![
        Level::Always,
        Level::Always,
        Level::Always,
        Level::AskFirst,
        Level::AskEveryTime,
        Level::Never,
    ];
    let one = (select(coverages), select(levels), any::<bool>(), 0..4i64);
    let one = one.prop_map(move |(coverage, level, without_undo, id)| Grant {
        id: GrantId(id),
        without_undo,
        ..grant(computer, coverage, level)
    });
    vec(one, 0..8)
}

fn scene() -> impl Strategy<Value = Scene> {
    let verdicts = select(vec![Verdict::NoMatch, Verdict::Doubt]);
    let with_grants =
        select(vec!["host", SSH]).prop_flat_map(|computer| (Just(computer), grants(computer)));
    (with_grants, any::<bool>(), any::<bool>(), verdicts).prop_map(
        |((computer, grants), direct, undoable, verdict)| {
            let mut scene = Scene { undoable, ..Scene::on(computer).reviewed(verdict) };
            scene.situation.rights = vec![holder(grants)];
            scene.situation.answered.confirmed = vec![GrantId(0)];
            if direct { scene.direct() } else { scene }
        },
    )
}

/// Text that is dense in what a shell treats specially.
fn noise() -> impl Strategy<Value = String> {
    let pieces = "ls|rm -r|sh -c|env|find|-exec|cd|git|A|<<A|<<-|a=|$(|${|$((|$'|for|do|case|in|🐢|龜|~|..|--|-|\\\n|\r|\0| | | |\n";
    let piece = prop_oneof![
        select(pieces.split('|').collect::<Vec<_>>()).prop_map(str::to_owned),
        "[ -/:-@\\[-`{-~]"
    ];
    vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_chain_is_judged_more_leniently_than_its_strictest_part(
        scene in scene(),
        parts in vec((prop_oneof![part(), everyday().prop_map(|text| text.replace("cd src && ", ""))], select(vec![" && ", " || ", "; ", " | ", " & ", "\n"])), 2..5),
    ) {
        let chain: String = parts.iter().map(|(part, joint)| format!("{part}{joint}")).collect();
        let chain = format!("{chain}pwd");
        let whole = strictness(&scene.run(&chain));
        for (part, _) in &parts {
            prop_assert!(whole >= strictness(&scene.run(part)), "{chain:?} is more lenient than {part:?}");
        }
    }

    #[test]
    fn another_bot_behind_a_turn_never_loosens_it(
        (scene, others) in scene().prop_flat_map(|scene| (Just(scene.clone()), grants(scene.computer))),
        text in everyday(),
    ) {
        let mut shared = scene.clone();
        shared.situation.rights.push(holder(others));
        prop_assert!(strictness(&shared.run(text)) >= strictness(&scene.run(text)));
        prop_assert!(strictness(&shared.write("project/src/a")) >= strictness(&scene.write("project/src/a")));
    }

    #[test]
    fn what_always_offers_is_enough_the_next_time(computer in select(vec!["host", SSH]), first in part(), second in everyday()) {
        let (scene, text) = (Scene::on(computer), format!("{first} && {second}"));
        if let Decision::Ask(anybot_permissions::Question { always: Some(offer), .. }) = scene.run(&text) {
            let scene = offer.into_iter().fold(scene, |scene, coverage| scene.granted(coverage, Level::Always));
            prop_assert_eq!(outcome(&scene.run(&text)), "granted", "{}", text);
        }
    }

    #[test]
    fn any_text_gets_a_decision_and_hides_no_refused_command_before_it(scene in scene(), text in prop_oneof![noise(), ".{0,40}"]) {
        for decision in [scene.run(&text), scene.read(&text), scene.write(&text), scene.run_in("make", Some(&text), Some(&[&text]))] {
            prop_assert_ne!(outcome(&decision), "review");
        }
        prop_assert_eq!(outcome(&scene.run(&format!("reboot\n{text}"))), "forbidden");
    }
}
