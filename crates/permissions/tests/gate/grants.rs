use anybot_permissions::{Decision, Refusal, Verdict};
use anybot_protocol::{Caution, GrantId, Level, Ruling};

use crate::scene::{HOME, PROJECT, SSH, Scene, command, files, holder, outcome, permit, question};

const OTHER: &str = "/home/ann/other";

fn host_with(prefix: &str, level: Level) -> Scene {
    Scene::on("host").granted(command(prefix, Some(PROJECT)), level)
}

#[test]
fn always_remembers_a_sensible_prefix() {
    for (text, prefix) in [
        ("npm install left-pad", "npm install"),
        ("npm run build -- --watch", "npm run build"),
        ("git commit -m a", "git commit"),
        ("cargo run --release", "cargo run"),
        ("gh pr create --fill", "gh pr create"),
        ("mkdir -p a/{b,c}", "mkdir"),
        ("./build.sh all", "./build.sh"),
        ("python3 script.py a", "python3 script.py"),
        ("python -m pytest -x", "python -m pytest"),
        ("python -m pip install a", "python -m pip install"),
        ("uv run python a.py", "uv run python a.py"),
        ("npx prettier --write .", "npx prettier"),
        ("node --version", "node --version"),
        ("sort -o a b", "sort"),
        ("ls && make 2>&1 | tail", "make"),
    ] {
        assert_eq!(
            question(Scene::on("host").run(text)).always,
            Some(vec![command(prefix, Some(PROJECT))]),
            "{text}"
        );
    }
}

#[test]
fn an_interpreter_a_wrapper_or_a_hidden_command_is_neither_offered_nor_honoured() {
    for (text, prefix) in [
        ("bash", "bash"),
        ("bash -c make", "bash -c"),
        ("/usr/bin/python3.13 -c pass", "/usr/bin/python3.13"),
        ("python -c pass", "python -c"),
        ("python - <<END\npass\nEND", "python"),
        ("python -m timeit pass", "python -m timeit"),
        ("node -e 1", "node"),
        ("perl -pi -e 1 a", "perl"),
        ("awk 1 a", "awk"),
        ("env make", "env"),
        ("xargs make", "xargs"),
        ("timeout 5 make", "timeout"),
        ("npx -c make", "npx"),
        ("uv run bash", "uv run"),
        ("docker run a", "docker run"),
        ("git -c a=b commit", "git"),
        ("find . -exec make {} +", "find"),
        ("sort --compress-program=sh a", "sort"),
        ("eval make", "eval"),
        ("PATH=. make", "make"),
        ("make $(./a)", "make"),
        ("make `./a`", "make"),
        ("make <(./a)", "make"),
        ("make > $OUT", "make"),
        ("make \"a", "make"),
        ("for a in b; do make; done", "make"),
    ] {
        assert_eq!(question(host_with(prefix, Level::Always).run(text)).always, None, "{text}");
    }
    assert_eq!(outcome(&host_with("python", Level::Always).run("python a.py")), "asks");
}

#[test]
fn a_command_grant_holds_for_its_words_folder_and_computer() {
    let host = host_with("npm install", Level::Always);
    let coverage = command("npm install", Some(PROJECT));
    assert_eq!(permit(host.run("npm install a")).ruling(), Some(&Ruling::Grant { coverage }));
    assert_eq!(outcome(&host.run("cd web && npm 'install' | tail")), "granted");
    assert_eq!(outcome(&host.run_in("npm install", Some("project/web"), None)), "granted");

    for text in [
        "npm publish",
        "npm installer",
        "./npm install",
        "npm install; make",
        "cd ../other && npm install",
    ] {
        assert_eq!(outcome(&host.run(text)), "asks", "{text}");
    }
    for cwd in [OTHER, "/home/ann/project2", "project/elsewhere", "/home/ann/Project", HOME] {
        assert_eq!(outcome(&host.run_in("npm install", Some(cwd), None)), "asks", "{cwd}");
    }
    assert_eq!(outcome(&host.run_in("npm install", Some(PROJECT), Some(&[".", OTHER]))), "asks");
    assert_eq!(outcome(&host.run_in("npm install", Some(OTHER), Some(&[PROJECT]))), "asks");
    assert_eq!(outcome(&Scene { computer: SSH, ..host }.run("npm install")), "asks");
}

#[test]
fn a_grant_without_a_folder_changes_none() {
    let coverage = command("uptime", None);
    assert_eq!(
        question(Scene::on("host").run_in("uptime", None, None)).always,
        Some(vec![coverage.clone()])
    );
    let host = Scene::on("host").granted(coverage, Level::Always);
    assert_eq!(outcome(&host.run_in("uptime", None, None)), "granted");
    assert_eq!(outcome(&host.run("uptime")), "asks");
}

#[test]
fn only_what_is_missing_is_offered() {
    let asked =
        question(host_with("make", Level::Always).run("make && git add . && git add a > log"));
    assert_eq!(asked.always, Some(vec![command("git add", Some(PROJECT)), files(PROJECT)]));
}

#[test]
fn a_files_grant_covers_writes_and_redirections_in_its_folder() {
    let host = Scene::on("host").granted(files(PROJECT), Level::Always);
    assert_eq!(outcome(&host.write("project/src/a.rs")), "granted");
    for text in ["echo a > b", "git log >> src/log", "cat > a <<'END'\n$(text)\nEND"] {
        assert_eq!(outcome(&host.run(text)), "granted", "{text}");
    }
    for text in ["echo a > ../b", "echo a > elsewhere/b", "echo a > *.txt", "make > log", "rm a"] {
        assert_eq!(outcome(&host.run(text)), "asks", "{text}");
    }
    // Git can run programs, and those could use the other folder.
    assert_eq!(outcome(&host.run_in("git log > log", Some(PROJECT), Some(&[".", OTHER]))), "asks");
    assert_eq!(outcome(&host.write("project/elsewhere/a")), "asks");
    assert_eq!(outcome(&host.write("project/.env")), "hidden");
    assert_eq!(
        outcome(&Scene::on("host").granted(files(HOME), Level::Always).write("a.txt")),
        "asks"
    );
}

#[test]
fn over_ssh_a_grant_covers_only_commands_that_name_nothing_outside_its_folder() {
    let server = Scene::on(SSH).granted(command("rm", Some(PROJECT)), Level::Always);
    assert_eq!(outcome(&server.run("rm -r build *.o")), "granted");
    for text in
        ["rm ../a", "rm /var/a", "rm elsewhere/a", "rm $A", "rm {a,../b}", "cd /var && rm a"]
    {
        assert_eq!(outcome(&server.run(text)), "asks", "{text}");
    }
}

#[test]
fn ask_first_asks_once_in_a_turn_in_any_mode() {
    let mut host = host_with("make", Level::AskFirst).direct().reviewed(Verdict::NoMatch);
    assert_eq!(question(host.run("make")).confirms, [GrantId(1)]);
    assert_eq!(question(host.run("env make")).confirms, [GrantId(1)]);
    host.situation.answered.confirmed.push(GrantId(1));
    assert_eq!(outcome(&host.run("make")), "granted");
}

#[test]
fn ask_every_time_and_never_hold_in_direct_mode_and_through_wrappers() {
    for text in [
        "git push",
        "ls && git push -f",
        "/usr/bin/git -C . push",
        "bash -c 'git push'",
        "echo $(git push)",
    ] {
        let direct = |level| host_with("git push", level).direct().reviewed(Verdict::NoMatch);
        assert_eq!(question(direct(Level::AskEveryTime).run(text)).always, None, "{text}");
        let never =
            Decision::Refuse(Refusal::Never { coverage: command("git push", Some(PROJECT)) });
        assert_eq!(Scene { approved: true, ..direct(Level::Never) }.run(text), never, "{text}");
    }
}

#[test]
fn a_folder_set_to_never_is_not_changed_by_any_route() {
    let host = Scene::on("host")
        .direct()
        .reviewed(Verdict::NoMatch)
        .granted(files("/home/ann/project/src"), Level::Never);
    assert_eq!(outcome(&host.write("project/src/a")), "never");
    assert_eq!(outcome(&host.run("echo a > src/a")), "never");
    assert_eq!(outcome(&host.run_in("make", Some("project/src"), None)), "never");
    assert_eq!(outcome(&host.run("make")), "asks");
    assert_eq!(outcome(&host.run("cat src/a")), "reads");
    let server = Scene::on(SSH).direct().granted(files(OTHER), Level::Never);
    assert_eq!(outcome(&server.run("touch ../other/a")), "asks");
}

#[test]
fn the_most_specific_grant_wins_and_of_equals_the_strictest() {
    let host = Scene::on("host")
        .granted(files(PROJECT), Level::Never)
        .granted(files("/home/ann/project/out"), Level::Always);
    assert_eq!(
        (outcome(&host.write("project/a")), outcome(&host.write("project/out/a"))),
        ("never", "granted")
    );

    let host = host_with("git push", Level::Always)
        .granted(command("git push --force", Some(PROJECT)), Level::Never);
    assert_eq!(
        (outcome(&host.run("git push")), outcome(&host.run("git push origin --force"))),
        ("granted", "never")
    );

    for (first, second, expected) in
        [(Level::Never, Level::Always, "never"), (Level::Always, Level::AskEveryTime, "asks")]
    {
        assert_eq!(
            outcome(
                &host_with("make", first)
                    .granted(command("make", Some(PROJECT)), second)
                    .run("make")
            ),
            expected
        );
    }
}

#[test]
fn a_grant_covers_what_cannot_be_undone_only_if_its_card_said_so() {
    let mut host = Scene { undoable: false, ..host_with("make", Level::Always) };
    let asked = question(host.run("make"));
    assert_eq!(
        (asked.cautions, asked.always),
        (vec![Caution::NoUndo], Some(vec![command("make", Some(PROJECT))]))
    );
    host.situation.rights[0].grants[0].without_undo = true;
    assert_eq!(outcome(&host.run("make")), "granted");
}

#[test]
fn a_turn_for_another_bot_has_only_the_grants_that_both_hold() {
    let mut host = host_with("make", Level::Always);
    host.situation.rights.push(holder(Vec::new()));
    assert_eq!(outcome(&host.run("make")), "asks");
    host.situation.rights[1] = host.situation.rights[0].clone();
    assert_eq!(outcome(&host.run("make")), "granted");
    host.situation.rights[1].grants[0].level = Level::Never;
    assert_eq!(outcome(&host.run("make")), "never");
}
