//! What a repository's own files say. Git is never run for this, since a repository's settings
//! can make it run any program.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use crate::sandbox::toolchains::expand;

const MAX_INDEX_BYTES: u64 = 128 << 20;
pub const MAX_SETTINGS_BYTES: u64 = 1 << 20;
/// An index entry's times, device, inode, mode, owner and size.
const STATUS_BYTES: usize = 40;
const HAS_MORE_FLAGS: u8 = 0x40;
/// How the name of an empty file's content starts, in SHA-1 and in SHA-256.
const EMPTY_CONTENT: [[u8; 4]; 2] = [[0xe6, 0x9d, 0xe2, 0x9b], [0x47, 0x3a, 0x0f, 0x4c]];

/// The `.git` of the repository that `path` lies in.
pub fn enclosing(path: &Path) -> Option<PathBuf> {
    path.ancestors().map(|folder| folder.join(".git")).find(|it| it.exists())
}

/// Where a repository keeps its index. In a submodule or a worktree, `.git` only names that place.
pub fn folder(dot_git: &Path) -> Option<PathBuf> {
    let folder = match read_small(dot_git, MAX_SETTINGS_BYTES) {
        Some(text) => named(dot_git.parent()?, text.strip_prefix(b"gitdir:")?)?,
        None => dot_git.canonicalize().ok()?,
    };
    folder.join("HEAD").exists().then_some(folder)
}

/// Where the hooks and settings are, which all worktrees share.
pub fn common_folder(folder: &Path) -> PathBuf {
    let common = read_small(&folder.join("commondir"), MAX_SETTINGS_BYTES);
    common.and_then(|text| named(folder, &text)).unwrap_or_else(|| folder.to_owned())
}

/// The values of a key, in whichever section of a settings file.
pub fn settings(file: &Path, key: &str) -> Vec<String> {
    let text = read_small(file, MAX_SETTINGS_BYTES).unwrap_or_default();
    (String::from_utf8_lossy(&text).lines().filter_map(|line| line.split_once('=')))
        .filter(|(name, _)| name.trim().eq_ignore_ascii_case(key))
        .map(|(_, value)| value.trim().trim_matches('"').to_owned())
        .collect()
}

/// Those of `files` that Git does not track. One that it holds as empty counts among them, or
/// `git add` on a masked file would unmask it for the next command.
pub fn untracked(mut files: BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let mut repositories: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for file in &files {
        if let Some(dot_git) = enclosing(file)
            && let Some(name) = dot_git.parent().and_then(|top| file.strip_prefix(top).ok())
        {
            let name = name.as_os_str().as_bytes().to_owned();
            repositories.entry(dot_git).or_default().insert(name);
        }
    }
    for (dot_git, names) in repositories {
        let Some(folder) = folder(&dot_git) else { continue };
        let format = settings(&common_folder(&folder).join("config"), "objectformat");
        let hash_bytes = if format == ["sha256"] { 32 } else { 20 };
        for index in
            expand(&folder, "sharedindex.*").into_iter().take(4).chain([folder.join("index")])
        {
            let index = read_small(&index, MAX_INDEX_BYTES).unwrap_or_default();
            read_index(&index, hash_bytes, |name, hash| {
                if names.contains(name) && !EMPTY_CONTENT.iter().any(|it| hash.starts_with(it)) {
                    files.remove(&dot_git.with_file_name(OsStr::from_bytes(name)));
                }
            });
        }
    }
    files
}

/// A regular file of up to `most` bytes.
pub fn read_small(path: &Path, most: u64) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|found| found.is_file() && found.len() <= most)?;
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path).ok()?;
    let mut content = Vec::new();
    file.take(most).read_to_end(&mut content).ok().map(|_| content)
}

fn named(start: &Path, text: &[u8]) -> Option<PathBuf> {
    start.join(OsStr::from_bytes(text.trim_ascii())).canonicalize().ok()
}

/// Gives each entry's name and hash, as far as the index makes sense. See gitformat-index(5).
fn read_index(index: &[u8], hash_bytes: usize, mut each: impl FnMut(&[u8], &[u8])) -> Option<()> {
    let (version, rest) = index.strip_prefix(b"DIRC")?.split_first_chunk()?;
    let (count, mut rest) = rest.split_first_chunk()?;
    let shares_prefixes = u32::from_be_bytes(*version) == 4;
    let mut name = Vec::new();
    for _ in 0..u32::from_be_bytes(*count) {
        let flags_at = STATUS_BYTES + hash_bytes;
        let hash = rest.get(STATUS_BYTES..flags_at)?;
        let mut at = flags_at + if rest.get(flags_at)? & HAS_MORE_FLAGS == 0 { 2 } else { 4 };
        let dropped = if shares_prefixes { number(rest, &mut at)? } else { name.len() };
        name.truncate(name.len().checked_sub(dropped)?);
        let end = at + rest.get(at..)?.iter().position(|byte| *byte == 0)?;
        name.extend(&rest[at..end]);
        each(&name, hash);
        rest = rest.get(if shares_prefixes { end + 1 } else { (end + 1).next_multiple_of(8) }..)?;
    }
    Some(())
}

/// Seven bits to a byte, where each further byte also adds one to what came before.
fn number(bytes: &[u8], at: &mut usize) -> Option<usize> {
    let mut value = 0_usize;
    loop {
        let byte = *bytes.get(*at)?;
        *at += 1;
        value += usize::from(byte & 0x7f);
        if byte < 0x80 {
            return Some(value);
        }
        value = value.checked_add(1)?.checked_mul(0x80)?;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_form_of_index_tells_what_is_tracked() {
        let deep = format!("{}/甲.key", "d".repeat(200));
        for (options, afterwards) in [
            ("", "true"),
            ("", "git update-index --index-version 4"),
            ("", "git update-index --split-index"),
            ("--object-format=sha256", "true"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let top = folder.path().canonicalize().unwrap();
            let script = format!(
                "git init -q {options}; mkdir $(dirname {deep}); touch empty.key
                 git add empty.key; for f in {deep} e.key new.key promised.key empty.key z.key; do echo x > $f; done
                 git add {deep} e.key z.key; git add -N promised.key; {afterwards}"
            );
            let mut shell = std::process::Command::new("sh");
            assert!(shell.args(["-ec", &script]).current_dir(&top).status().unwrap().success());

            let paths = |names: &[&str]| names.iter().map(|name| top.join(name)).collect();
            let all = paths(&[&deep, "e.key", "empty.key", "new.key", "promised.key", "z.key"]);
            let expected = paths(&["empty.key", "new.key", "promised.key"]);
            assert_eq!(untracked(all), expected, "{options} {afterwards}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_damaged_index_yields_no_more_than_it_holds(
            version in 2..=4_u8,
            body in prop::collection::vec(prop_oneof![Just(0), Just(0xff), any::<u8>()], 0..600),
        ) {
            let index = [b"DIRC", &[0, 0, 0, version][..], &[0xff; 4], &body].concat();
            let mut entries = 0;
            prop_assert_eq!(read_index(&index, 20, |_, _| entries += 1), None);
            prop_assert!(entries <= body.len() / (STATUS_BYTES + 20));
        }
    }
}
