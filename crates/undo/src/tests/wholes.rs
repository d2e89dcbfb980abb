use super::*;

/// Commits a new version of `f`, whatever the account's own settings are.
fn commit(text: &str) -> String {
    format!(
        "export GIT_CONFIG_GLOBAL=/dev/null; git init -q; echo {text} > f; git add f
        git -c user.name=a -c user.email=a@b -c maintenance.auto=false commit -qm {text};"
    )
}

fn assert_history(bench: &Bench, branch: &str, messages: &str) {
    bench.run(&format!(
        r#"git fsck --no-dangling --no-progress; test "$(git log --format=%s {branch} | xargs)" = '{messages}'"#
    ));
}

#[test]
fn an_undone_commit_leaves_whatever_was_built_on_it_whole() {
    let bench = Bench::new(&commit("one"));
    let record = bench.turn(1, &commit("two"));
    bench.run("git branch kept");
    assert_eq!(bench.undo(&record), [""; 0]);
    assert_history(&bench, "HEAD", "one");
    assert_history(&bench, "kept", "two one");
    bench.run("git diff --quiet HEAD");

    bench.restore(&record, true);
    bench.run(&commit("three"));
    bench.undo(&record);
    assert_history(&bench, "HEAD", "three two one");
}

#[test]
fn a_branch_that_the_person_went_on_with_stays_checked_out() {
    let there_and_back = "git checkout -q -; git checkout -q feat";
    for (since, is_kept) in [("true", false), (&commit("two"), true), (there_and_back, true)] {
        let bench = Bench::new(&commit("one"));
        let record = bench.turn(1, "git checkout -qb feat");
        bench.run(since);
        assert_eq!(bench.undo(&record).contains(&".git/HEAD".into()), is_kept);
        assert_eq!(bench.read(".git/HEAD").contains("feat"), is_kept);
        bench.run("git diff --quiet HEAD");
    }
}

#[test]
fn a_new_repository_goes_whole_or_stays_whole() {
    for (since, left) in [("true", &[][..]), ("git tag mine", &[".git"][..])] {
        let bench = Bench::new("");
        let record = bench.turn(1, &commit("one"));
        bench.run(since);
        assert_eq!(bench.undo(&record), left);
        match left {
            [] => assert_eq!(bench.picture(), Picture::new()),
            _ => assert_history(&bench, "mine", "one"),
        }
    }
}

#[test]
fn a_database_is_not_parted_from_its_log() {
    let bench = Bench::new("echo 0 | tee a.db b.db b.db-wal c.db > c.db-wal");
    let record = bench.turn(1, "echo 1 | tee a.db b.db b.db-wal c.db > c.db-wal");
    bench.run("echo 2 | tee a.db-wal > b.db");
    assert_eq!(bench.undo(&record), ["a.db", "b.db", "b.db-wal"]);
    assert_eq!(
        ["a.db", "b.db-wal", "c.db", "c.db-wal"].map(|f| bench.read(f)).concat(),
        "1\n1\n0\n0\n"
    );
}
