//! API keys: in the system keychain, or in files that only the user can read where there is none.
//!
//! A key is never overwritten. Each one gets a new handle, so the database decides in one commit
//! which key is current. All of these calls block.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anybot_protocol::{Problem, Secret};
use keyring::Entry;

use crate::{Folders, create_private_folder, random_name};

const SERVICE: &str = "com.anybot.AnyBot";
const IN_KEYCHAIN: &str = "keychain-";

#[derive(Clone)]
pub struct Keys {
    folder: PathBuf,
    portable: bool,
}

impl Keys {
    pub fn new(folders: &Folders) -> Self {
        Self { folder: folders.data.join("keys"), portable: folders.portable }
    }

    /// Where new keys go, unless that is the keychain.
    pub fn folder_in_use(&self) -> Option<&Path> {
        (self.portable || Entry::store_status().is_err()).then_some(&self.folder)
    }

    /// Returns the key's handle.
    pub fn save(&self, key: &Secret) -> Result<String, Problem> {
        let name = random_name()?;
        let Some(folder) = self.folder_in_use() else {
            let handle = format!("{IN_KEYCHAIN}{name}");
            in_keychain(&handle, |entry| entry.set_password(key.reveal()))?;
            return Ok(handle);
        };
        create_private_folder(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(key.reveal().as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(folder.join(&name)).map_err(|failure| failure.error)?;
        File::open(folder)?.sync_all()?;
        Ok(name)
    }

    pub fn load(&self, handle: &str) -> Result<Secret, Problem> {
        if handle.starts_with(IN_KEYCHAIN) {
            return in_keychain(handle, Entry::get_password).map(Secret::new);
        }
        Ok(Secret::new(fs::read_to_string(self.folder.join(handle))?))
    }

    /// `None` if it is not on this machine, as after a backup is restored.
    pub fn find(&self, handle: &str) -> Result<Option<Secret>, Problem> {
        if !handle.starts_with(IN_KEYCHAIN) {
            return self.folder.join(handle).try_exists()?.then(|| self.load(handle)).transpose();
        }
        if Entry::store_status().is_err() {
            return Ok(None);
        }
        in_keychain(handle, |entry| match entry.get_password() {
            Err(keyring::Error::NoEntry) => Ok(None),
            found => found.map(Secret::new).map(Some),
        })
    }

    /// True only if it is certain, so not while the keychain is locked or out of reach.
    pub fn is_lost(&self, handle: &str) -> bool {
        let can_tell = !handle.starts_with(IN_KEYCHAIN) || Entry::store_status().is_ok();
        can_tell && matches!(self.find(handle), Ok(None))
    }

    pub fn remove(&self, handle: &str) -> Result<(), Problem> {
        if handle.starts_with(IN_KEYCHAIN) {
            return in_keychain(handle, Entry::delete_credential);
        }
        Ok(fs::remove_file(self.folder.join(handle))?)
    }
}

fn in_keychain<T>(
    handle: &str,
    action: impl FnOnce(&Entry) -> keyring::Result<T>,
) -> Result<T, Problem> {
    let done = Entry::new(SERVICE, handle).and_then(|entry| action(&entry));
    done.map_err(|error| Problem::Keychain { detail: error.to_string() })
}
