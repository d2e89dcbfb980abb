use super::*;

#[test]
fn old_records_go_with_what_only_they_needed() {
    let mut bench = Bench::new("echo first > f; echo kept > g");
    bench.vault.limits.age_ms = 10;
    bench.turn(1, "echo second > f");
    let before = bench.picture();
    let recent = bench.turn(8, "rm f g");
    assert!(bench.vault.is_expiry_due());
    assert_eq!(bench.vault.expire(12).unwrap(), [(BOT, Key::Turn(1))]);
    assert!(!bench.vault.is_expiry_due());
    assert!(!bench.vault.object(blake3::hash(b"first\n").as_bytes()).exists());
    bench.undo(&recent);
    assert_eq!(bench.picture(), before);
}

#[test]
fn the_oldest_go_once_the_total_is_passed() {
    let mut bench = Bench::new("");
    bench.vault.limits.total_bytes = 25_000;
    for turn in 1..=4 {
        bench.turn(turn, "head -c 10000 /dev/urandom > f");
    }
    assert_eq!(bench.vault.expire(5).unwrap(), [(BOT, Key::Turn(2)), (BOT, Key::Turn(1))]);
}

#[test]
fn a_record_being_made_or_still_open_loses_nothing() {
    let bench = Bench::new("echo 1 > f");
    std::thread::sleep(2 * crate::index::FINE_TICK);
    let before = bench.picture();
    // The index now names objects that are about to go.
    bench.turn(1, "");
    bench.vault.forget(BOT).unwrap();
    bench.vault.expire(2).unwrap();
    assert_eq!(bench.objects(), 0);

    let expire = || !bench.vault.expire(i64::MAX).unwrap().is_empty();
    let mut record = Record::new(Key::Turn(2), 2);
    let control = Control { stopped: &expire, ..Control::NONE };
    bench.shelf().watch(&mut record, &spot(""), &control).unwrap();
    bench.run("rm f");
    assert!(!expire());
    bench.undo(&bench.end(record));
    assert_eq!(bench.picture(), before);
}
