//! The files of installed skills, and the copies that are lent to bots.
//!
//! A bot's own computer sees its folder of copies, read-only. It lies outside the bot's folder, so
//! undo takes no notice of it.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anybot_platform::{Folders, create_private_folder};
use anybot_protocol::{BotId, Problem};
use anybot_skills::{Bundle, File, tidy_name};
use anybot_store::SkillRecord;
use rustix::fs::fsync;

use crate::Result;

pub(crate) struct Shelf {
    installed: PathBuf,
    lent: PathBuf,
}

impl Shelf {
    pub fn new(folders: &Folders) -> Self {
        Self { installed: folders.skills(), lent: folders.lent() }
    }

    /// Also mends a copy that has been damaged.
    pub fn put(&self, bundle: &Bundle) -> Result<()> {
        let folder = self.installed.join(bundle.digest());
        let there = read(&folder).ok().and_then(|files| Bundle::new("skill", files).ok());
        if there.is_some_and(|there| there.files() == bundle.files()) {
            return Ok(());
        }
        _ = fs::remove_dir_all(&folder);
        Ok(write(bundle, &self.installed, &folder)?)
    }

    pub fn read(&self, skill: &SkillRecord) -> Result<Bundle> {
        let files = read(&self.installed.join(&skill.folder)).map_err(|error| {
            Problem::SkillUnreadable { file: skill.name.clone(), detail: error.to_string() }
        })?;
        let mut bundle = Bundle::new(&skill.name, files)?;
        bundle.manifest.name.clone_from(&skill.name);
        Ok(bundle)
    }

    /// Returns where the bot's computer has the files.
    pub fn lend(&self, skill: &SkillRecord, bundle: &Bundle, bot: BotId) -> Result<PathBuf> {
        let parent = self.lent.join(bot.to_string());
        let folder = parent.join(lent_name(skill));
        if !folder.exists() {
            write(bundle, &parent, &folder)?;
        }
        Ok(folder.canonicalize()?)
    }

    /// Removes whatever these no longer account for.
    pub fn sweep(&self, installed: &[SkillRecord], by_bot: &[(BotId, Vec<SkillRecord>)]) {
        keep_only(&self.installed, installed.iter().map(|skill| skill.folder.clone()).collect());
        keep_only(&self.lent, by_bot.iter().map(|(bot, _)| bot.to_string()).collect());
        for (bot, skills) in by_bot {
            keep_only(&self.lent.join(bot.to_string()), skills.iter().map(lent_name).collect());
        }
    }
}

/// Another version has another name, so a copy that exists is a current one.
fn lent_name(skill: &SkillRecord) -> String {
    format!("{}-{:.8}", tidy_name(&skill.name).unwrap_or_default(), skill.folder)
}

/// `folder` appears in `parent` whole, or not at all.
fn write(bundle: &Bundle, parent: &Path, folder: &Path) -> io::Result<()> {
    create_private_folder(parent)?;
    let draft = tempfile::tempdir_in(parent)?;
    let mut holders = BTreeSet::new();
    for File { path, executable, bytes } in bundle.files() {
        holders.extend(Path::new(path).ancestors().skip(1));
        let (path, mode) = (draft.path().join(path), if *executable { 0o755 } else { 0o644 });
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut file = fs::File::options().write(true).create_new(true).mode(mode).open(path)?;
        file.write_all(bytes)?;
        // Not `sync_all`, which on a Mac empties the drive's cache each time. The store does so once.
        fsync(file)?;
    }
    for holder in holders {
        fsync(fs::File::open(draft.path().join(holder))?)?;
    }
    fs::rename(draft.keep(), folder)?;
    Ok(fsync(fs::File::open(parent)?)?)
}

fn read(folder: &Path) -> io::Result<Vec<File>> {
    let (mut files, mut prefixes) = (Vec::new(), vec![String::new()]);
    while let Some(prefix) = prefixes.pop() {
        for entry in fs::read_dir(folder.join(&prefix))? {
            let entry = entry?;
            let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
            let metadata = entry.metadata()?;
            if metadata.is_dir() {
                prefixes.push(path + "/");
            } else if metadata.is_file() {
                let executable = metadata.permissions().mode() & 0o100 != 0;
                files.push(File { path, executable, bytes: fs::read(entry.path())? });
            }
        }
    }
    Ok(files)
}

fn keep_only(parent: &Path, names: Vec<String>) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        if !names.iter().any(|name| entry.file_name() == **name)
            && let Err(error) = fs::remove_dir_all(entry.path())
        {
            tracing::warn!(%error, path = ?entry.path(), "cannot remove a skill's files");
        }
    }
}
