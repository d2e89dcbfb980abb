//! The file that the running engine holds locked. It tells clients the port and the token.

use std::fs::{File, TryLockError};
use std::io;
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::Path;
use std::time::Duration;

use anybot_protocol::Secret;
use serde::{Deserialize, Serialize};

/// The file is always rewritten in place at this size, which works on a full disk.
const SIZE: usize = 128;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Address {
    pub pid: u32,
    pub port: u16,
    /// New at every start.
    pub token: Secret,
}

impl Address {
    /// `None` unless an engine holds the lock: after it ends, anyone may take its port.
    pub fn of_running_engine(path: &Path) -> io::Result<Option<Self>> {
        let file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        match file.try_lock_shared() {
            Ok(()) => Ok(None),
            Err(TryLockError::WouldBlock) => Ok(read(&file)),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }
}

fn read(file: &File) -> Option<Address> {
    serde_json::from_str(&io::read_to_string(file).ok()?).ok()
}

/// Makes its holder the one engine of a data folder, until the process ends.
pub struct EngineLock(File);

impl EngineLock {
    /// `None` when another engine holds it. Also returns the last engine's address.
    pub fn take(path: &Path) -> io::Result<Option<(Self, Option<Address>)>> {
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .mode(0o600)
            .open(path)?;
        // A client that looks for an engine holds the lock for an instant.
        for _ in 0..50 {
            match file.try_lock() {
                Ok(()) => {
                    let last = read(&file);
                    return Ok(Some((Self(file), last)));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
        Ok(None)
    }

    pub fn publish(&self, address: &Address) -> io::Result<()> {
        self.0.write_all_at(format!("{:SIZE$}\n", serde_json::to_string(address)?).as_bytes(), 0)
    }
}
