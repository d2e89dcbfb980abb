//! The host keys that the person accepted in AnyBot. Each line's comment names its computer.

use std::fmt::{self, Display};
use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub const FILE: &str = "known_hosts";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HostKey {
    pub(super) host: String,
    pub(super) kind: String,
    base64: String,
}

impl HostKey {
    /// Also returns the rest of the line.
    pub(super) fn parse(line: &str) -> Option<(Self, &str)> {
        let mut words = line.splitn(4, ' ');
        let mut word = || words.next().map(str::to_owned);
        let key = Self { host: word()?, kind: word()?, base64: word()? };
        Some((key, words.next()?))
    }
}

impl Display for HostKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {} {}", self.host, self.kind, self.base64)
    }
}

pub struct KnownHosts {
    folder: PathBuf,
}

impl KnownHosts {
    /// No sandbox may reach `folder`: it also holds the sockets of open connections.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Replaces the computer's key, or with `None` forgets it. Not for two callers at once.
    pub fn set(&self, computer: &str, key: Option<&HostKey>) -> io::Result<()> {
        let before = self.read()?;
        let others = before
            .lines()
            .filter(|line| HostKey::parse(line).is_none_or(|(_, owner)| owner != computer));
        let mut after: String = others.flat_map(|line| [line, "\n"]).collect();
        after.extend(key.map(|key| format!("{key} {computer}\n")));
        if after != before {
            let (draft, _) = self.scratch_file(&after)?;
            draft.as_file().sync_data()?;
            draft.persist(self.folder.join(FILE))?;
        }
        Ok(())
    }

    pub(super) fn find(&self, host: &str) -> io::Result<Option<HostKey>> {
        let text = self.read()?;
        let mut keys = text.lines().filter_map(HostKey::parse).map(|(key, _)| key);
        Ok(keys.find(|key| key.host.eq_ignore_ascii_case(host)))
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn create_folder(&self) -> io::Result<()> {
        DirBuilder::new().recursive(true).mode(0o700).create(&self.folder)
    }

    /// A temporary file in the folder, and its name.
    pub(super) fn scratch_file(&self, text: &str) -> io::Result<(NamedTempFile, String)> {
        self.create_folder()?;
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(text.as_bytes())?;
        let name = file.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok((file, name))
    }

    fn read(&self) -> io::Result<String> {
        match fs::read_to_string(self.folder.join(FILE)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
            read => read,
        }
    }
}
