//! All the files of one skill, checked so that writing them out stays inside one folder.

use std::collections::BTreeSet;

use anybot_protocol::{Problem, SkillFile};
use unicode_normalization::UnicodeNormalization;

use crate::{MANIFEST, Manifest, Result};

pub const MOST_FILES: usize = 1_000;
pub const MOST_BYTES: usize = 10_000_000;
const PATH_BYTES: usize = 255;

#[derive(Debug, Clone, PartialEq)]
pub struct File {
    pub path: String,
    pub executable: bool,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Bundle {
    pub manifest: Manifest,
    files: Vec<File>,
}

impl Bundle {
    /// `folder` is where the files were found, for a problem.
    pub fn new(folder: &str, mut files: Vec<File>) -> Result<Self> {
        let bytes: usize = files.iter().map(|file| file.bytes.len()).sum();
        if files.len() > MOST_FILES || bytes > MOST_BYTES {
            return Err(too_large(folder));
        }
        if let Some(path) = unfit_path(&files) {
            return Err(Problem::SkillBadPath {
                file: format!("{folder}/{}", path.escape_debug()),
            });
        }
        files.iter_mut().for_each(File::tidy);
        files.sort_by_cached_key(|file| (file.path != MANIFEST, file.path.clone()));
        let first = files.first().filter(|file| file.path == MANIFEST);
        let first = first.ok_or_else(|| Problem::NoSkillFound { source: folder.into() })?;
        let manifest = Manifest::parse(&first.bytes, &format!("{folder}/{MANIFEST}"))?;
        Ok(Self { manifest, files })
    }

    /// `SKILL.md` comes first.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// Equal for skills whose files are the same.
    pub fn digest(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        for File { path, executable, bytes } in &self.files {
            hasher.update(format!("{path}\0{executable}\0{}\0", bytes.len()).as_bytes());
            hasher.update(bytes);
        }
        hasher.finalize().to_hex()[..32].to_owned()
    }

    pub fn shown(&self) -> Vec<SkillFile> {
        let show = |file: &File| SkillFile {
            path: file.path.clone(),
            bytes: file.bytes.len() as u64,
            executable: file.executable,
            text: file.text().map(str::to_owned),
        };
        self.files.iter().map(show).collect()
    }
}

impl File {
    pub(crate) fn text(&self) -> Option<&str> {
        str::from_utf8(&self.bytes).ok().filter(|text| !text.contains('\0'))
    }

    /// A script that was saved on Windows would not run. Other files stay byte for byte.
    fn tidy(&mut self) {
        if self.path.eq_ignore_ascii_case(MANIFEST) {
            self.path = MANIFEST.into();
        }
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&self.bytes);
        let is_run = self.path == MANIFEST || self.path.ends_with(".sh") || text.starts_with("#!");
        if is_run && !is_damaged {
            let lines = text.split('\n').map(|line| line.trim_end_matches('\r'));
            self.bytes = Vec::from_iter(lines).join("\n").trim_start_matches('\u{feff}').into();
        }
    }
}

pub fn too_large(folder: &str) -> Problem {
    let (megabytes, files) = (MOST_BYTES as u64 / 1_000_000, MOST_FILES as u64);
    Problem::SkillTooLarge { file: folder.into(), megabytes, files }
}

/// A path that leads elsewhere, or that would be the same as another on a disk that ignores case.
fn unfit_path(files: &[File]) -> Option<&str> {
    let folded = |path: &str| String::from_iter(path.nfc()).to_lowercase();
    let mut taken = BTreeSet::new();
    for File { path, .. } in files {
        let key = folded(path);
        taken.extend(key.match_indices('/').map(|(end, _)| key[..end].to_owned()));
    }
    files.iter().map(|file| file.path.as_str()).find(|path| {
        let key = folded(path);
        path.len() > PATH_BYTES
            || path.contains(char::is_control)
            || key.split('/').any(|part| matches!(part, "" | "." | ".." | ".git"))
            || !taken.insert(key)
    })
}

#[cfg(test)]
mod tests {
    use std::path::{Component, Path};

    use proptest::prelude::*;

    use super::*;

    fn bundle(others: &[(&str, &str)]) -> Result<Bundle> {
        let files = others.iter().chain(&[("skill.md", "---\ndescription: d\n---\n")]);
        let file = |&(path, text): &(&str, &str)| File {
            path: path.into(),
            executable: false,
            bytes: text.into(),
        };
        Bundle::new("tax", files.map(file).collect())
    }

    #[test]
    fn a_path_that_leads_out_or_collides_is_refused() {
        for path in ["../x", "/x", "a/../../x", "a//b", ".Git/config", "a\nb", "Skill.MD", "b/c"] {
            let made = bundle(&[("b", ""), (path, "")]);
            assert!(matches!(made, Err(Problem::SkillBadPath { .. })), "{path}");
        }
    }

    #[test]
    fn only_scripts_lose_their_carriage_returns() {
        let made = bundle(&[("run", "\u{feff}#!/bin/sh\r\nls\r\n"), ("a.csv", "\u{feff}1\r\n")]);
        let made = made.unwrap();
        let texts = Vec::from_iter(made.files()[1..].iter().filter_map(File::text));
        assert_eq!(texts, ["\u{feff}1\r\n", "#!/bin/sh\nls\n"]);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn every_accepted_path_stays_inside(path in "[a./]{0,7}") {
            let is_inside = Path::new(&path).components().all(|it| matches!(it, Component::Normal(_)));
            prop_assert!(is_inside || bundle(&[(&path, "")]).is_err());
        }
    }
}
