use super::*;
use crate::Unfinished;

/// A vault as the first format left it, in the middle of a redo and of another turn.
fn from_fixture() -> Bench {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/formats/1");
    Bench::new(&format!("cp -R '{fixture}' ../undo; touch ../undo/open/*"))
}

#[test]
fn the_first_format_still_opens() {
    let bench = from_fixture();
    let (shelf, key) = (bench.shelf(), Key::Turn(1));
    let unfinished = [(BOT, Unfinished::Turn(Key::Turn(2))), (BOT, Unfinished::Restore(key))];
    assert_eq!(bench.vault.unfinished().unwrap(), unfinished);
    assert_eq!(shelf.unfinished_direction(key).unwrap(), Some(true));
    let record = shelf.record(key).unwrap().unwrap();
    assert_eq!(listed(&record), "+d +d/run +link");
    assert_eq!(bench.restore(&record, true).files, 3);
    assert_eq!(bench.read("link"), "echo 龜\n");
    assert_eq!(
        bench.picture()[Path::new("d/run")],
        (0o100_750, "echo 龜\n".into(), (1_000_000_000, 0))
    );
    bench.run("rm -r d");
    assert_eq!(listed(&shelf.finish_after_crash(Key::Turn(2)).unwrap().unwrap()), "-d -d/run");
}

#[test]
fn a_newer_format_is_refused_and_never_swept() {
    let bench = from_fixture();
    bench.run("echo 'anybot-undo 2' > ../undo/records/1.turn.1");
    let objects = bench.objects();
    assert!(matches!(bench.shelf().record(Key::Turn(1)), Err(Error::Newer)));
    assert!(matches!(bench.vault.expire(i64::MAX), Err(Error::Newer)));
    assert_eq!(bench.objects(), objects);
}
