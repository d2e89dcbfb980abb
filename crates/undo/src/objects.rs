//! Files' contents and folders' entries, each stored once under its hash. An object gets its name
//! only when it is wholly on the disk, so one that exists can be relied on.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use tempfile::TempDir;

use crate::disk::{self, Flush};
use crate::format::{self, Entry, Hash};
use crate::{Control, Error, Result, Vault};

/// Up to this, a file is read once into memory instead of being cloned.
const SMALL: u64 = 64 << 10;

impl Vault {
    pub(crate) fn objects(&self) -> PathBuf {
        self.root.join("objects")
    }

    pub(crate) fn object(&self, hash: &Hash) -> PathBuf {
        self.objects().join(blake3::Hash::from(*hash).to_hex().as_str())
    }

    /// Opens an object, once it has proved to be whole.
    pub(crate) fn open_object(&self, hash: &Hash, control: &Control<'_>) -> Result<File> {
        let file = File::open(self.object(hash))?;
        let (found, _) = disk::hash(&file, file.metadata()?.len(), control)?;
        if found == *hash { Ok(file) } else { Err(Error::Damaged) }
    }

    pub(crate) fn read_object(&self, hash: &Hash) -> Result<Vec<u8>> {
        let bytes = disk::if_there(fs::read(self.object(hash)))?;
        bytes.filter(|bytes| blake3::hash(bytes) == *hash).ok_or(Error::Damaged)
    }

    pub(crate) fn read_tree(&self, hash: &Hash) -> Result<Vec<Entry>> {
        format::decode(&self.read_object(hash)?)
    }
}

/// New objects, which are stored together or, when this is dropped, not at all.
pub(crate) struct Batch<'a> {
    vault: &'a Vault,
    /// Made on first use: most batches stay empty.
    waiting_room: Mutex<Option<Arc<(TempDir, OwnedFd)>>>,
    names: AtomicU64,
    new: Mutex<HashMap<Hash, (String, u64)>>,
    flush: Flush,
}

impl<'a> Batch<'a> {
    pub fn new(vault: &'a Vault) -> Self {
        let (waiting_room, names, new, flush) = Default::default();
        Self { vault, waiting_room, names, new, flush }
    }

    pub fn add_bytes(&self, hash: Hash, bytes: &[u8]) -> Result<()> {
        if !self.has(&hash) {
            let name = self.name();
            let mut file = disk::create(&self.room()?.1, name.as_bytes())?;
            file.write_all(bytes)?;
            self.keep(hash, name, file, bytes.len() as u64)?;
        }
        Ok(())
    }

    /// Returns the hash and length of what was kept.
    pub fn add_file(&self, file: &File, bytes: u64, control: &Control<'_>) -> Result<(Hash, u64)> {
        if bytes <= SMALL {
            let mut content = Vec::with_capacity(bytes as usize);
            file.take(bytes).read_to_end(&mut content)?;
            let hash = blake3::hash(&content).into();
            self.add_bytes(hash, &content)?;
            return Ok((hash, content.len() as u64));
        }
        let found = disk::hash(file, bytes, control)?;
        if self.has(&found.0) {
            return Ok(found);
        }
        let name = self.name();
        let copy = disk::copy(file, bytes, &self.room()?.1, name.as_bytes(), control)?;
        // The original may have changed meanwhile.
        let (hash, bytes) = disk::hash(&copy, copy.metadata()?.len(), control)?;
        self.keep(hash, name, copy, bytes)?;
        Ok((hash, bytes))
    }

    pub fn store(self) -> Result<()> {
        let Some(room) = self.waiting_room.into_inner() else { return Ok(()) };
        self.flush.finish()?;
        for (hash, (name, bytes)) in self.new.into_inner() {
            fs::rename(room.0.path().join(name), self.vault.object(&hash))?;
            self.vault.grown.fetch_add(bytes, Relaxed);
        }
        Ok(File::open(self.vault.objects())?.sync_all()?)
    }

    fn has(&self, hash: &Hash) -> bool {
        let is_new = self.new.lock().contains_key(hash);
        is_new || self.vault.object(hash).exists()
    }

    fn name(&self) -> String {
        self.names.fetch_add(1, Relaxed).to_string()
    }

    fn keep(&self, hash: Hash, name: String, file: File, bytes: u64) -> Result<()> {
        self.flush.add(file)?;
        self.new.lock().insert(hash, (name, bytes));
        Ok(())
    }

    fn room(&self) -> Result<Arc<(TempDir, OwnedFd)>> {
        let mut room = self.waiting_room.lock();
        if let Some(room) = &*room {
            return Ok(room.clone());
        }
        let folder = tempfile::tempdir_in(self.vault.incoming())?;
        let descriptor = File::open(folder.path())?.into();
        Ok(room.insert(Arc::new((folder, descriptor))).clone())
    }
}

pub(crate) fn hash_named(path: &Path) -> Option<Hash> {
    Some(blake3::Hash::from_hex(path.file_name()?.as_encoded_bytes()).ok()?.into())
}
