use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::*;

const START: &str = "mkdir -p locked/in was-folder empty; echo 1 > locked/in/f; echo 2 > moved
    echo 3 > edited; echo 4 > was-file; echo 5 > was-folder/f; ln -s edited link; chmod 555 locked/in";
const TURN: &str = "chmod 755 locked/in; rm locked/in/f; echo 6 > locked/in/g; chmod 555 locked/in
    mkdir new; mv moved new/; chmod 500 new; echo 7 > edited; chmod +x edited; rmdir empty
    rm -r was-file was-folder link; mkdir was-file; echo 8 | tee was-file/f > was-folder";

/// Restores until it has been asked `steps` times whether to go on. True if it got to the end.
fn restore_for(bench: &Bench, record: &Record, steps: i64) -> bool {
    let left = AtomicI64::new(steps);
    let stopped = || left.fetch_sub(1, Relaxed) == 0;
    match bench.shelf().restore_under(
        record,
        false,
        &Control { stopped: &stopped, ..Control::NONE },
    ) {
        Ok(_) => true,
        Err(Error::Stopped) => false,
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn a_restore_cut_at_any_step_is_finished_by_the_next() {
    let bench = Bench::new(START);
    let before = bench.picture();
    let record = bench.turn(1, TURN);
    let after = bench.picture();
    for steps in 0.. {
        let finished = restore_for(&bench, &record, steps);
        assert!(bench.has("moved") || bench.has("new/moved"));
        // The next attempt is cut too.
        restore_for(&bench, &record, steps / 2);
        assert_eq!(bench.undo(&record), [""; 0], "cut at {steps}");
        assert_eq!(bench.picture(), before, "cut at {steps}");
        assert_eq!(bench.restore(&record, true).left_alone, 0);
        assert_eq!(bench.picture(), after);
        if finished {
            return assert!(steps > 30);
        }
    }
}

#[test]
fn a_folder_swapped_for_a_link_at_any_step_leads_nowhere_outside() {
    for steps in 0.. {
        let bench = Bench::new("mkdir -p d/e ../outside/e; echo old | tee d/edited d/e/gone >d/x");
        let record =
            bench.turn(1, "echo new | tee d/edited >d/e/added; rm d/e/gone; chmod 700 d/e");
        bench.run("cp -a d/. ../outside/");
        let outside = picture(&bench.top.join("outside"));
        let left = AtomicI64::new(steps);
        let swap = || {
            if left.fetch_sub(1, Relaxed) == 0 {
                bench.run("mv d aside; ln -s ../outside d");
            }
            false
        };
        let control = Control { stopped: &swap, ..Control::NONE };
        bench.shelf().restore_under(&record, false, &control).unwrap();
        assert_eq!(picture(&bench.top.join("outside")), outside, "swapped at {steps}");
        if left.into_inner() >= 0 {
            return assert!(steps > 10);
        }
    }
}

#[test]
fn a_file_that_changed_since_is_left_alone_and_named() {
    let bench = Bench::new("echo 1 | tee edited also > removed");
    let record = bench.turn(1, "echo 2 | tee edited > also; rm removed; mkdir d; echo 3 > d/added");
    bench.run("echo 4 | tee edited removed > d/added");
    assert_eq!(bench.undo(&record), ["d/added", "edited", "removed"]);
    assert_eq!(
        ["also", "edited", "removed", "d/added"].map(|f| bench.read(f)),
        ["1\n", "4\n", "4\n", "4\n"]
    );
}

#[test]
fn a_moved_file_keeps_a_name_whatever_became_of_the_other() {
    let bench = Bench::new("mkdir d; echo a > a; echo b > b; echo c > d/c");
    let record = bench.turn(1, "mv a a2; mv b b2; mv d/c c2");
    bench.run("echo mine > a; echo edited >> b2; rmdir d");
    assert_eq!(bench.undo(&record), ["a", "a2", "b2", "c2", "d/c"]);
    let contents = ["a", "a2", "b", "b2", "c2"].map(|file| bench.read(file));
    assert_eq!(contents, ["mine\n", "a\n", "b\n", "b\nedited\n", "c\n"]);
}

#[test]
fn a_file_that_was_moved_and_edited_stays_if_its_old_name_is_taken() {
    for new in ["d/f.txt", "renamed.txt", "f.md"] {
        let bench = Bench::new("mkdir d; echo old > f.txt; echo moved > g.txt");
        let turn = format!("mv f.txt {new}; echo edited >> {new}; mv g.txt h.txt; echo 1 > x.log");
        let record = bench.turn(1, &turn);
        bench.run("echo mine > f.txt");
        assert_eq!(bench.undo(&record).len(), 2);
        assert_eq!(bench.read(new), "old\nedited\n");
        assert!(bench.has("g.txt") && !bench.has("h.txt") && !bench.has("x.log"));
    }
}

#[test]
fn moved_and_edited_files_keep_their_tags() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};
    let bench = Bench::new("mkdir d; echo 1 > moved; echo 2 > edited");
    let files = ["moved", "edited"].map(|name| bench.folder.join(name));
    for file in &files {
        setxattr(file, "user.tags", b"red", XattrFlags::empty()).unwrap();
    }
    let inode = files[0].metadata().unwrap().ino();
    assert_eq!(bench.undo(&bench.turn(1, "mv moved d/; echo 3 >> edited")), [""; 0]);
    for file in &files {
        let mut tag = [0; 3];
        getxattr(file, "user.tags", &mut tag[..]).unwrap();
        assert_eq!(&tag, b"red");
    }
    let moved = files[0].metadata().unwrap();
    assert_eq!((moved.ino(), moved.nlink(), bench.read("edited")), (inode, 1, "2\n".into()));
}

#[test]
fn nothing_is_removed_or_overwritten_from_a_damaged_record() {
    let bench = Bench::new("echo old > edited");
    let record = bench.turn(1, "echo new > edited; echo added > added");
    for content in ["old\n", "added\n"] {
        fs::write(bench.vault.object(blake3::hash(content.as_bytes()).as_bytes()), "x").unwrap();
    }
    let after = bench.picture();
    assert_eq!(bench.undo(&record), ["added", "edited"]);
    assert_eq!(bench.picture(), after);
}

#[test]
fn pipes_are_never_opened_or_removed() {
    let bench = Bench::new("mkfifo pipe; echo 1 > f");
    let record = bench.turn(1, "mkdir d; mkfifo d/pipe; rm f; mkfifo f");
    assert_eq!(listed(&record), "+d -f");
    assert_eq!(bench.undo(&record), ["d", "f"]);
    bench.run("test -p pipe -a -p d/pipe -a -p f");
}

#[test]
fn hard_links_and_times_come_back() {
    let bench = Bench::new("mkdir d; echo 1 > d/a; ln d/a b; touch -t 200102030405 d d/a");
    let time = |path| bench.folder.join(path).metadata().unwrap().mtime();
    let then = time("d");
    bench.undo(&bench.turn(1, "rm -r d b"));
    bench.run("test d/a -ef b");
    assert_eq!((time("d"), time("b")), (then, then));
}

#[test]
fn nesting_past_the_longest_path_is_restored() {
    let descend = |each: &str| {
        format!("p=$(printf 'folder/%.0s' $(seq 100)); for _ in $(seq 7); do {each} cd $p; done;")
    };
    let bench = Bench::new(&format!("{} echo deep > f", descend("mkdir -p $p;")));
    let record = bench.turn(1, "rm -r folder");
    assert_eq!(bench.restore(&record, false).files, 701);
    bench.run(&format!("{} grep -q deep f", descend("")));
    assert_eq!(bench.restore(&record, true).files, 701);
}

#[test]
fn recovery_goes_back_through_turns_of_file_tools_and_undos() {
    let bench = Bench::new("echo 0 > f");
    let first = bench.turn(1, "echo 1 > made");
    let at_second = bench.picture();
    let second = bench.begin(2, "f");
    bench.run("echo 2 > f");
    bench.end(second);
    bench.undo(&first);
    bench.turn(3, "echo 3 | tee f > later");
    assert_eq!(bench.shelf().recovery_points(9).unwrap(), [(3, 3), (2, 2), (1, 1)]);
    assert!(bench.shelf().plan_recovery(0, 4).unwrap().is_none());
    bench.restore(&bench.shelf().plan_recovery(2, 4).unwrap().unwrap(), true);
    assert_eq!(bench.picture(), at_second);
}
