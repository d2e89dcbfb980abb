use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use super::*;

/// How many files a new record of the whole folder reads.
fn files_read(bench: &Bench, turn: i64) -> u64 {
    let read = AtomicU64::new(0);
    let control = Control { progress: &|_| _ = read.fetch_add(1, Relaxed), ..Control::NONE };
    let mut record = Record::new(Key::Turn(turn), turn);
    bench.shelf().watch(&mut record, &Spot::BOT_FOLDER, &control).unwrap();
    bench.end(record);
    read.into_inner()
}

fn on_host(path: &Path) -> Spot {
    Spot::new(Place::Host, path).unwrap()
}

#[test]
fn unchanged_files_are_neither_read_nor_stored_again() {
    let bench = Bench::new("mkdir d; for n in $(seq 20); do echo $n > d/$n; done; cp d/1 copy");
    std::thread::sleep(2 * crate::index::FINE_TICK);
    assert_eq!(files_read(&bench, 1), 21);
    // Twenty contents and two folders.
    assert_eq!(bench.objects(), 22);
    let indexes = picture(&bench.vault.indexes());
    assert_eq!((files_read(&bench, 2), bench.objects()), (0, 22));
    assert_eq!(picture(&bench.vault.indexes()), indexes);
}

#[test]
fn an_edit_that_keeps_the_size_and_time_is_seen() {
    let bench = Bench::new("echo 1 > f; touch -t 200102030405 f");
    std::thread::sleep(2 * crate::index::FINE_TICK);
    assert_eq!(listed(&bench.turn(1, "echo 2 > f; touch -t 200102030405 f")), "~f");
}

#[test]
fn a_file_changed_within_a_clock_tick_is_not_trusted_to_the_index() {
    let bench = Bench::new("echo 1 > f");
    let mut status = crate::cursor::Status::from(rustix::fs::stat(bench.folder.join("f")).unwrap());
    let at = |ms| SystemTime::UNIX_EPOCH + Duration::from_millis(ms);
    for (changed, too_soon, late) in [((9, 1), 9_010, 9_100), ((9, 0), 10_900, 13_000)] {
        status.changed = changed;
        assert!(!crate::index::has_settled(&status, at(too_soon)));
        assert!(crate::index::has_settled(&status, at(late)));
    }
}

#[test]
fn a_file_is_recorded_alone_with_the_folders_made_for_it() {
    let bench = Bench::new("echo 1 > f; echo 2 > other");
    let mut record = bench.begin(1, "f");
    bench.shelf().watch(&mut record, &spot("a/b/new"), &Control::NONE).unwrap();
    assert_eq!(bench.objects(), 1);
    bench.run("echo 3 | tee f > other; mkdir -p a/b; echo 4 > a/b/new");
    let record = bench.end(record);
    assert_eq!(listed(&record), "+a +a/b +a/b/new ~f");
    let diff = |index| bench.shelf().diff(&record, index).unwrap();
    assert_eq!(diff(3).unwrap(), "--- f\n+++ f\n@@ -1 +1 @@\n-1\n+3\n");
    assert_eq!(diff(0), None);
}

#[test]
fn diffs_are_bounded() {
    let diff = crate::unified_diff("a\nb", "", &"龜\n".repeat(50_000));
    assert!(diff.starts_with("--- a b\n") && diff.ends_with('…') && diff.chars().count() == 20_000);
    assert_eq!(crate::unified_diff("f", "", &"\n".repeat(300_000)), "…");
}

#[test]
fn what_others_do_between_two_actions_is_not_the_turns() {
    let bench = Bench::new("echo 0 | tee twice shared > theirs");
    let (shelf, mut record) = (bench.shelf(), Record::new(Key::Turn(1), 1));
    for (action, between) in [
        ("echo 1 | tee twice shared > passing", "echo mine | tee shared > theirs"),
        ("echo 2 | tee twice > shared; rm passing", ""),
    ] {
        shelf.watch(&mut record, &on_host(&bench.folder), &Control::NONE).unwrap();
        bench.run(action);
        shelf.take_stock(&mut record, Place::Host).unwrap();
        bench.run(between);
    }
    assert_eq!(bench.restore(&bench.end(record), false).files, 2);
    assert_eq!(["twice", "shared", "theirs"].map(|f| bench.read(f)), ["0\n", "mine\n", "mine\n"]);
}

#[test]
fn links_and_skipped_folders_are_not_entered() {
    let bench = Bench::new("mkdir skipped ../outside; echo 1 | tee skipped/f > ../outside/f");
    let record = bench.turn(1, "ln -s ../outside d; ln -s ../outside/f f; echo 2 > skipped/f");
    assert_eq!(listed(&record), "+d +f");
    assert!(!bench.vault.object(blake3::hash(b"1\n").as_bytes()).exists());
    let through_link = bench.shelf().watch(&mut record.clone(), &spot("d/f"), &Control::NONE);
    assert!(matches!(through_link, Err(Error::Io(_))));
}

#[test]
fn a_name_swapped_for_a_link_during_a_record_is_not_followed() {
    let bench = Bench::new("mkdir d ../outside; echo 1 | tee d/f > f; echo secret > ../outside/f");
    let once = std::sync::Once::new();
    let swap = "rm -r d f; ln -s ../outside d; ln -s ../outside/f f";
    let control = Control { progress: &|_| once.call_once(|| bench.run(swap)), ..Control::NONE };
    bench.shelf().watch(&mut Record::new(Key::Turn(1), 1), &spot(""), &control).unwrap();
    assert_eq!(bench.read("f"), "secret\n");
    assert!(!bench.vault.object(blake3::hash(b"secret\n").as_bytes()).exists());
}

#[test]
fn what_vanishes_during_a_record_does_not_hold_up_the_undo() {
    // Once for each moment at which the record asks whether to go on.
    for moment in 0..5 {
        let bench = Bench::new("mkdir part; echo 1 | tee part/f > download.part");
        let asked = AtomicU64::new(0);
        let stopped = || {
            if asked.fetch_add(1, Relaxed) == moment {
                bench.run("rm -r *part");
            }
            false
        };
        let (mut record, control) =
            (Record::new(Key::Turn(1), 1), Control { stopped: &stopped, ..Control::NONE });
        bench.shelf().watch(&mut record, &spot(""), &control).unwrap();
        bench.run("echo 2 > new");
        assert_eq!(bench.undo(&bench.end(record)), [""; 0], "at {moment}");
        assert!(!bench.has("new"));
    }
}

#[test]
fn a_wider_watch_that_begins_while_a_command_writes_keeps_the_original() {
    let bench = Bench::new("mkdir d; echo original > d/f; mkdir e; touch e/last");
    let mut record = bench.begin(1, "d");
    bench.run("echo first > d/f");
    let progress = |now: anybot_protocol::Progress| {
        if now.files == 1 {
            bench.run("echo second > d/f");
        }
    };
    let control = Control { progress: &progress, ..Control::NONE };
    bench.shelf().watch(&mut record, &spot(""), &control).unwrap();
    assert_eq!(bench.read("d/f"), "second\n");
    bench.undo(&bench.end(record));
    assert_eq!(bench.read("d/f"), "original\n");
}

#[test]
fn a_stopped_record_leaves_nothing() {
    let bench = Bench::new("for n in $(seq 6); do echo $n > $n; done");
    let so_far = AtomicU64::new(0);
    let control = Control {
        stopped: &|| so_far.load(Relaxed) == 3,
        progress: &|now| {
            assert_eq!(now.of, 6);
            so_far.store(now.files, Relaxed);
        },
    };
    let stopped = bench.shelf().watch(&mut Record::new(Key::Turn(1), 1), &spot(""), &control);
    assert!(matches!(stopped, Err(Error::Stopped)));
    assert!(picture(&bench.top.join("undo")).keys().all(|path| path.iter().count() == 1));
}

#[test]
fn a_turn_that_goes_past_a_limit_can_still_be_taken_back() {
    for (excess, stays) in
        [("head -c 2000 /dev/zero > big", "big"), ("mkdir many; touch many/{1..20}", "many")]
    {
        let mut bench = Bench::new("mkdir d; echo 1 > d/gone; echo 2 > edited");
        (bench.vault.limits.entries, bench.vault.limits.bytes) = (10, 1000);
        assert!(bench.vault.can_record(&on_host(&bench.folder)));
        let before = bench.picture();
        let record = bench.turn(1, &format!("rm d/gone; echo 3 | tee edited > new; {excess}"));
        assert!(!bench.vault.can_record(&on_host(&bench.folder)));
        assert_eq!(bench.undo(&record), [stays]);
        bench.run(&format!("rm -r {stays}"));
        assert_eq!(bench.picture(), before);
    }
}

#[test]
fn after_a_crash_later_edits_are_not_the_turns() {
    let bench = Bench::new("");
    let key = bench.begin(1, "").key;
    bench.run("touch bots; touch -t 209901010000 persons");
    assert_eq!(bench.vault.unfinished().unwrap(), [(BOT, crate::Unfinished::Turn(key))]);
    assert_eq!(listed(&bench.shelf().finish_after_crash(key).unwrap().unwrap()), "+bots");
}
