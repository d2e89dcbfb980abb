//! Puts a backup or the last copy in place: first whole and checked beside the data, then by renames.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anybot_computers::discard_scratch;
use anybot_platform::{Folders, Keys, create_private_folder};
use anybot_protocol::Problem;
use anybot_store::{Copies, Locked, Store, Tables, log_of};
use jiff::Timestamp;
use serde::Serialize;

use crate::moves::Moves;
use crate::unpack::Unpacker;
use crate::*;

const STAGE: &str = ".restoring";
const JOURNAL: &str = "moves.json";
/// What the database names by number. Another database would take it for its own.
const NUMBERED: [&str; 3] = ["undo", "caches", "lent"];
const PROFILES: &str = "browser";
/// The rest of what belongs to one database.
const BELONGINGS: [&str; 5] = [PROFILES, SKILLS, "ssh", "keys", "copies"];

/// The caller's own changes to the database, before it goes live.
type Adapt<'a> = &'a dyn Fn(&Tables<'_>) -> anybot_store::Result<()>;

#[derive(Default, Serialize)]
pub struct Restored {
    /// When the backup or the copy was made.
    pub made_at_ms: i64,
    pub bots: usize,
    pub enter_again: Vec<Locked>,
    pub host_rights_withdrawn: bool,
    /// This disk cannot hold their names.
    pub left_out: Exceptions,
    /// The folders that hold what was there before.
    pub set_aside: Vec<PathBuf>,
}

/// Data that is ready to go live. Dropping it leaves all as it was.
pub struct Staged {
    stage: Stage,
    restored: Restored,
    source: Source,
}

enum Source {
    Backup,
    /// With the folders of its browser profiles and skills, from the data folder.
    LastCopy(Vec<PathBuf>),
}

/// Finishes a restore that a crash cut short. The caller holds the data folder's lock.
pub fn finish_restore(folders: &Folders) -> Result<()> {
    Moves::finish(&folders.data.join(STAGE).join(JOURNAL))
}

/// Whether any bot's folder has something in it.
pub fn holds_files(folders: &Folders) -> Result<bool> {
    let is_empty =
        |name: &PathBuf| names_in(&folders.bots.join(name)).is_ok_and(|it| it.is_empty());
    Ok(!bot_folders_in(&folders.bots)?.iter().all(is_empty))
}

impl Staged {
    pub fn backup(
        folders: &Folders,
        file: &Path,
        adapt: Adapt<'_>,
        stopped: Stopped<'_>,
    ) -> Result<Self> {
        if !fs::metadata(file).map_err(about(file))?.is_file() || !archive::looks_like_backup(file)?
        {
            return Err(Error::NotABackup);
        }
        // Once without writing, so that a bad file does not even fill the disk for a while.
        let room = free_bytes(&folders.bots)?;
        archive::read(file, room, stopped, |_| Ok(()))?;
        let stage = Stage::new(folders)?;
        let mut unpacker = Unpacker::new(&stage.data(), &stage.bots())?;
        let manifest = archive::read(file, room, stopped, |member| unpacker.add(member))?;
        let mut restored = Restored {
            made_at_ms: manifest.made_at_ms,
            enter_again: manifest.locked,
            left_out: unpacker.finish()?,
            ..Restored::default()
        };
        let skills = names_in(&stage.data().join(SKILLS))?;
        let resettle = |tables: &Tables<'_>| {
            // The file's word is not taken for what the engine will use as a path.
            tables.forget_secrets()?;
            tables.retain_skills(&skills)?;
            if !tables.bots()?.iter().all(|bot| is_bot_folder(bot.folder.as_ref())) {
                return Err(Problem::DamagedData);
            }
            tables.move_restrictions(manifest.home.as_ref(), &folders.person_home)?;
            adapt(tables)
        };
        stage.prepare(&mut restored, resettle).map_err(|problem| match problem {
            Problem::DamagedData => Error::Damaged(DATABASE.into()),
            other => other.into(),
        })?;
        check(stopped)?;
        Ok(Self { stage, restored, source: Source::Backup })
    }

    pub fn last_copy(folders: &Folders, adapt: Adapt<'_>) -> Result<Self> {
        let (copy, made) = Copies::of(&folders.database()).last_good().ok_or(Error::NoCopy)?;
        let stage = Stage::new(folders)?;
        fs::copy(copy, stage.data().join(DATABASE))?;
        let made_at_ms = Timestamp::try_from(made).unwrap_or_default().as_millisecond();
        let mut restored = Restored { made_at_ms, ..Restored::default() };
        let (skills, keys) = (names_in(&folders.skills())?, Keys::new(folders));
        let (known, lost) = stage.prepare(&mut restored, |tables| {
            tables.retain_skills(&skills)?;
            adapt(tables)?;
            let lost = tables.forget_lost_secrets(|handle| keys.is_lost(handle))?;
            let (profiles, skills) = (tables.profiles()?, tables.skills()?);
            let profiles = profiles.iter().map(|it| Path::new(PROFILES).join(it.id.to_string()));
            let skills = skills.iter().map(|it| Path::new(SKILLS).join(&it.folder));
            Ok((profiles.chain(skills).collect(), lost))
        })?;
        restored.enter_again = lost;
        Ok(Self { stage, restored, source: Source::LastCopy(known) })
    }

    /// The caller holds the data folder's lock. Nothing is deleted.
    pub fn go_live(self) -> Result<Restored> {
        let Self { stage, mut restored, source } = self;
        let Folders { data, bots, portable, .. } = &stage.folders;
        let label = format!("set-aside-{}", Timestamp::now().strftime("%Y%m%d-%H%M%S-%3f"));
        let aside = data.join(&label);
        let mut old = vec![DATABASE.into(), log_of(DATABASE.as_ref())];
        old.extend(NUMBERED.map(PathBuf::from));
        match &source {
            Source::Backup => old.extend(BELONGINGS.map(PathBuf::from)),
            // The engine would give a later profile's folder to a new one, and delete a later skill's.
            Source::LastCopy(known) => {
                for parent in [PROFILES, SKILLS].map(Path::new) {
                    let there = names_in(&data.join(parent))?.into_iter().map(|it| parent.join(it));
                    old.extend(there.filter(|path| !known.contains(path)));
                }
            }
        }
        let mut moves = Moves::default();
        let mut transfer = |names: Vec<PathBuf>, from: &Path, to: &Path| {
            names.iter().filter(|name| moves.add(from.join(name), to.join(name))).count() > 0
        };
        if transfer(old, data, &aside) {
            restored.set_aside.push(aside.clone());
        }
        if matches!(source, Source::Backup) {
            let bots_aside = if *portable { aside.join(BOTS) } else { bots.join(&label) };
            if transfer(bot_folders_in(bots)?, bots, &bots_aside) {
                restored.set_aside.push(bots_aside);
                restored.set_aside.dedup_by(|inner, outer| inner.starts_with(outer));
            }
            transfer(bot_folders_in(&stage.bots())?, &stage.bots(), bots);
        }
        transfer(vec![SKILLS.into(), DATABASE.into()], &stage.data(), data);
        moves.add(stage.data().join(KNOWN_HOSTS), known_hosts(&stage.folders));
        moves.make(&stage.journal())?;
        Ok(restored)
    }
}

/// A hidden folder beside the data and one beside the bots' folders, which may lie on another disk.
struct Stage {
    folders: Folders,
    /// Folders that did not exist before, innermost first.
    made: Vec<PathBuf>,
    _lock: File,
}

impl Stage {
    fn new(folders: &Folders) -> Result<Self> {
        let made = [&folders.bots, &folders.data].into_iter().filter(|it| !it.exists());
        let (made, root) = (made.cloned().collect(), folders.data.join(STAGE));
        create_private_folder(&root).map_err(about(&folders.data))?;
        let lock = File::open(root)?;
        lock.try_lock().map_err(|_| Error::AlreadyRestoring)?;
        let stage = Self { folders: folders.clone(), made, _lock: lock };
        finish_restore(folders)?;
        for folder in [stage.data(), stage.bots()] {
            discard_scratch(&folder)
                .and_then(|()| create_private_folder(&folder))
                .map_err(about(&folder))?;
        }
        Ok(stage)
    }

    fn data(&self) -> PathBuf {
        self.folders.data.join(STAGE).join("data")
    }

    fn bots(&self) -> PathBuf {
        self.folders.bots.join(STAGE)
    }

    fn journal(&self) -> PathBuf {
        self.folders.data.join(STAGE).join(JOURNAL)
    }

    /// Checks and migrates the database, and withdraws what may since have been withdrawn.
    fn prepare<T>(
        &self,
        restored: &mut Restored,
        also: impl FnOnce(&Tables<'_>) -> anybot_store::Result<T>,
    ) -> anybot_store::Result<T> {
        let path = self.data().join(DATABASE);
        if !path.exists() {
            return Err(Problem::DamagedData);
        }
        let store = Store::open(&path)?;
        let value = store.write(|tables| {
            restored.bots = tables.bots()?.len();
            restored.host_rights_withdrawn = tables.withdraw_host_rights()?;
            tables.remove_view_tokens()?;
            tables.forget_watched_folders()?;
            also(tables)
        })?;
        store.checkpoint().map(|()| value)
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        // Otherwise the moves are half made, and the next start needs the rest.
        if !self.journal().exists() {
            let _ = discard_scratch(&self.bots());
            let _ = discard_scratch(&self.folders.data.join(STAGE));
            self.made.iter().for_each(|folder| drop(fs::remove_dir(folder)));
        }
    }
}

fn free_bytes(folder: &Path) -> io::Result<u64> {
    let disk = rustix::fs::statvfs(folder.ancestors().find(|it| it.exists()).unwrap_or(folder))?;
    Ok(disk.f_bavail.saturating_mul(disk.f_frsize))
}
