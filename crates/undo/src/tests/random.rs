use std::ffi::OsStr;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// APFS takes only UTF-8.
const ODD: &[u8] = if cfg!(target_os = "linux") { b"\xff\n" } else { b"\n" };
const NAMES: [&[u8]; 4] = [b"a", b"a.b", "龜 ".as_bytes(), ODD];

#[derive(Debug, Clone)]
enum Operation {
    Write(PathBuf, u8),
    Append(PathBuf),
    Folder(PathBuf),
    Remove(PathBuf),
    Move(PathBuf, PathBuf),
    HardLink(PathBuf, PathBuf),
    Symlink(PathBuf),
    Mode(PathBuf, u32),
}

fn operations() -> impl Strategy<Value = Vec<Operation>> {
    let path = || {
        let names = prop::collection::vec(prop::sample::select(&NAMES[..]), 1..4);
        names.prop_map(|names| names.into_iter().map(OsStr::from_bytes).collect::<PathBuf>())
    };
    let operation = prop_oneof![
        4 => (path(), 0..4u8).prop_map(|(path, content)| Operation::Write(path, content)),
        1 => path().prop_map(Operation::Append),
        1 => path().prop_map(Operation::Folder),
        2 => path().prop_map(Operation::Remove),
        3 => (path(), path()).prop_map(|(from, to)| Operation::Move(from, to)),
        1 => (path(), path()).prop_map(|(from, to)| Operation::HardLink(from, to)),
        1 => path().prop_map(Operation::Symlink),
        2 => (path(), 0..0o100u32).prop_map(|(path, mode)| Operation::Mode(path, 0o700 | mode)),
    ];
    prop::collection::vec(operation, 0..30)
}

/// Many make no sense where they land, and fail.
fn perform(top: &Path, operations: &[Operation]) {
    let room_for = |path: &Path| {
        let _ = fs::create_dir_all(top.join(path).parent().unwrap());
        top.join(path)
    };
    for operation in operations {
        let _ = match operation {
            Operation::Write(path, size) => {
                fs::write(room_for(path), vec![*size; usize::from(*size) * 30_000])
            }
            Operation::Append(path) => (fs::File::options().append(true).open(top.join(path)))
                .and_then(|mut file| file.write_all(b"more")),
            Operation::Folder(path) => fs::create_dir(room_for(path)),
            Operation::Remove(path) => {
                fs::remove_file(top.join(path)).or_else(|_| fs::remove_dir_all(top.join(path)))
            }
            Operation::Move(from, to) => fs::rename(top.join(from), room_for(to)),
            Operation::HardLink(from, to) => fs::hard_link(top.join(from), room_for(to)),
            Operation::Symlink(path) => symlink("a", room_for(path)),
            Operation::Mode(path, mode) => {
                fs::set_permissions(top.join(path), fs::Permissions::from_mode(*mode))
            }
        };
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn undo_gives_the_original_and_redo_the_result(
        start in operations(),
        turns in [operations(), operations()],
    ) {
        let bench = Bench::new("");
        perform(&bench.folder, &start);
        let (mut pictures, mut records) = (vec![bench.picture()], Vec::new());
        for (operations, turn) in turns.iter().zip(1..) {
            let record = bench.begin(turn, "");
            perform(&bench.folder, operations);
            records.push(bench.end(record));
            pictures.push(bench.picture());
        }
        for (turn, forwards, picture) in [(1, false, 1), (0, false, 0), (0, true, 1), (1, true, 2)] {
            prop_assert_eq!(bench.restore(&records[turn], forwards).left_alone, 0);
            prop_assert!(bench.picture() == pictures[picture]);
        }
        let recovery = bench.shelf().plan_recovery(1, 3).unwrap().unwrap();
        for (forwards, picture) in [(true, 0), (false, 2)] {
            prop_assert_eq!(bench.restore(&recovery, forwards).left_alone, 0);
            prop_assert!(bench.picture() == pictures[picture]);
        }
    }
}
