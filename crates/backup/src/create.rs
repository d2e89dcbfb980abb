//! Writes a backup. The file gets its name only when it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anybot_platform::Folders;
use anybot_store::{Locked, Store};
use flate2::Compression;
use flate2::write::GzEncoder;
use jiff::Timestamp;
use serde::Serialize;
use tempfile::{NamedTempFile, TempDir};

use crate::archive::{FORMAT, Manifest, looks_like_backup};
use crate::pack::Packer;
use crate::*;

/// A place that can take a backup.
pub struct Destination {
    path: PathBuf,
    draft: NamedTempFile,
}

#[derive(Serialize)]
pub struct Saved {
    pub bytes: u64,
    /// In the bots' folders.
    pub files: u64,
    /// They cannot be read, or lie too deep.
    pub left_out: Exceptions,
    /// They were being written while they were read.
    pub changing: Exceptions,
}

impl Destination {
    /// It replaces nothing but an earlier backup or an empty file.
    pub fn new(file: &Path, folders: &Folders) -> Result<Self> {
        let path = resolve(file).map_err(about(file))?;
        if let Ok(there) = fs::metadata(&path)
            && !(there.is_file() && (there.len() == 0 || looks_like_backup(&path)?))
        {
            return Err(Error::WouldOverwrite);
        }
        let holds_it = |name: &PathBuf| {
            folders.bots.join(name).canonicalize().is_ok_and(|folder| path.starts_with(folder))
        };
        if bot_folders_in(&folders.bots)?.iter().any(holds_it) {
            return Err(Error::InBotFolder);
        }
        let draft = NamedTempFile::with_prefix_in(".anybot-backup-", parent(&path));
        Ok(Self { draft: draft.map_err(about(file))?, path })
    }

    /// `copy` is a copy of the database, which this removes.
    pub fn write(self, folders: &Folders, copy: &Path, stopped: Stopped<'_>) -> Result<Saved> {
        let Self { path, draft } = self;
        let Snapshot { database, locked, has_bots } = without_secrets(copy)?;
        // As when `backup` is typed for `restore` on a new computer.
        if !has_bots && fs::metadata(&path).is_ok_and(|earlier| earlier.len() > 0) {
            return Err(Error::WouldEmpty);
        }
        let manifest = Manifest {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            made_at_ms: Timestamp::now().as_millisecond(),
            home: folders.person_home.to_string_lossy().into_owned(),
            locked,
        };
        let bots = bot_folders_in(&folders.bots)?;
        let compressed = GzEncoder::new(draft.as_file().try_clone()?, Compression::fast());
        let mut packer = Packer {
            archive: tar::Builder::new(BufWriter::with_capacity(1 << 16, compressed)),
            stopped,
            files: 0,
            left_out: Exceptions::default(),
            changing: Exceptions::default(),
        };
        let packed = pack(&mut packer, &manifest, &database, folders, &bots);
        check(stopped).and(packed.map_err(about(&path)))?;
        let Packer { archive, files, left_out, changing, .. } = packer;
        let close = || -> io::Result<u64> {
            let file = archive.into_inner()?.into_inner()?.finish()?;
            file.sync_all()?;
            Ok(file.metadata()?.len())
        };
        let bytes = close().map_err(about(&path))?;
        draft.persist(&path).map_err(about(&path))?;
        // Some network disks cannot sync a folder.
        let _ = File::open(parent(&path)).and_then(|folder| folder.sync_all());
        Ok(Saved { bytes, files, left_out, changing })
    }
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Its real path, whether or not it exists yet.
fn resolve(file: &Path) -> io::Result<PathBuf> {
    let file = std::path::absolute(file)?;
    if file.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return file.canonicalize();
    }
    let name = file.file_name().unwrap_or_default();
    file.canonicalize().or_else(|_| Ok(parent(&file).canonicalize()?.join(name)))
}

struct Snapshot {
    /// It no longer has a name.
    database: File,
    locked: Vec<Locked>,
    has_bots: bool,
}

fn without_secrets(copy: &Path) -> Result<Snapshot> {
    let bench = TempDir::new_in(parent(copy))?;
    let (whole, compact) = (bench.path().join(DATABASE), bench.path().join("compact"));
    fs::rename(copy, &whole)?;
    let store = Store::open(&whole)?;
    let locked = store.write(|tables| tables.forget_secrets())?;
    store.compact_into(&compact)?;
    let has_bots = !store.read(|tables| tables.bots())?.is_empty();
    Ok(Snapshot { database: File::open(compact)?, locked, has_bots })
}

fn pack(
    packer: &mut Packer<'_, impl Write>,
    manifest: &Manifest,
    database: &File,
    folders: &Folders,
    bots: &[PathBuf],
) -> io::Result<()> {
    packer.bytes(MANIFEST, &serde_json::to_vec_pretty(manifest)?, manifest.made_at_ms / 1000)?;
    // Before the rest, while they are still those that the database names.
    if let Some(skills) = if_there(&folders.skills())? {
        packer.folder(SKILLS.as_ref(), &skills)?;
    }
    packer.file(DATABASE.as_ref(), database)?;
    if let Some(hosts) = if_there(&known_hosts(folders))? {
        packer.file(KNOWN_HOSTS.as_ref(), &hosts)?;
    }
    packer.files = 0;
    packer.empty_folder(BOTS.as_ref(), &fs::metadata(&folders.bots)?)?;
    for name in bots {
        let path = Path::new(BOTS).join(name);
        // The folder itself is out of the bot's reach, and the person may have made it a link.
        match File::open(folders.bots.join(name).join(".")) {
            Ok(folder) => packer.folder(&path, &folder)?,
            Err(_) => packer.left_out.add(&path),
        }
    }
    Ok(())
}

fn if_there(path: &Path) -> io::Result<Option<File>> {
    path.try_exists()?.then(|| File::open(path)).transpose()
}
