//! One shell for each data folder. The system frees the lock when its holder dies, however it dies.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::{SocketAddr, UnixListener, UnixStream};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, thread};

use anybot_platform::create_private_folder;

use crate::failure::Failure;
use crate::shell::{Inbox, Message};

const LOCK: &str = "desktop.lock";
const SOCKET: &str = "desktop.sock";
/// Longer than the first copy waits for the engine to start or end.
const PATIENCE: Duration = Duration::from_secs(45);
const RETRY: Duration = Duration::from_millis(50);
const REQUEST_WITHIN: Duration = Duration::from_secs(2);
const REQUEST_BYTES: u64 = 1024;

pub struct Instance {
    lock: File,
    listener: UnixListener,
}

/// A later start, waiting to hear that it may end. Without an answer it takes over.
pub struct Caller(UnixStream);

impl Instance {
    /// `None` once a running copy has agreed to show its window. `activation` is the desktop's
    /// token that lets that window take the focus.
    pub fn claim(folder: &Path, activation: Option<&str>) -> Result<Option<Self>, Failure> {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            if let Some(instance) = Self::take(folder).map_err(Failure::DataFolder)? {
                return Ok(Some(instance));
            }
            // This fails while the holder is still starting, or already ending.
            if ask_to_show(folder, activation).is_ok() {
                return Ok(None);
            }
            thread::sleep(RETRY);
        }
        Err(Failure::Unresponsive)
    }

    fn take(folder: &Path) -> io::Result<Option<Self>> {
        create_private_folder(folder)?;
        let lock = File::create(folder.join(LOCK))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error),
        }
        let _ = fs::remove_file(folder.join(SOCKET));
        Ok(Some(Self { lock, listener: at_socket(folder, UnixListener::bind_addr)? }))
    }

    pub fn answer_later_starts(self, inbox: Inbox) {
        thread::spawn(move || {
            let _held = self.lock;
            for stream in self.listener.incoming().map_while(Result::ok) {
                // macOS refuses a timeout on a socket whose other end has gone.
                let _ = stream.set_read_timeout(Some(REQUEST_WITHIN));
                let activation = io::read_to_string((&stream).take(REQUEST_BYTES)).ok();
                let activation = activation.filter(|token| !token.is_empty());
                inbox.send(Message::LaterStart { caller: Caller(stream), activation });
            }
        });
    }
}

impl Caller {
    pub fn dismiss(mut self) {
        let _ = self.0.write_all(b"\n");
    }
}

fn ask_to_show(folder: &Path, activation: Option<&str>) -> io::Result<()> {
    let mut stream = at_socket(folder, UnixStream::connect_addr)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(activation.unwrap_or_default().as_bytes())?;
    stream.shutdown(Shutdown::Write)?;
    stream.read_exact(&mut [0])
}

/// A socket's path holds about 100 bytes, so a longer one is reached from inside its folder.
/// This runs before any other thread has started.
fn at_socket<T>(folder: &Path, open: fn(&SocketAddr) -> io::Result<T>) -> io::Result<T> {
    if let Ok(address) = SocketAddr::from_pathname(folder.join(SOCKET)) {
        return open(&address);
    }
    let (before, address) = (env::current_dir(), SocketAddr::from_pathname(SOCKET)?);
    env::set_current_dir(folder)?;
    let opened = open(&address);
    if let Ok(before) = before {
        env::set_current_dir(before)?;
    }
    opened
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_start_hands_over_its_token_and_ends_even_in_a_deep_folder() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("deep".repeat(40));
        let (inbox, messages) = Inbox::new();
        Instance::claim(&folder, None).unwrap().unwrap().answer_later_starts(inbox);

        let later = thread::spawn(move || Instance::claim(&folder, Some("token")).unwrap());
        let Ok(Message::LaterStart { caller, activation }) = messages.recv() else {
            panic!("expected a later start");
        };
        assert_eq!(activation.as_deref(), Some("token"));
        caller.dismiss();
        assert!(later.join().unwrap().is_none());
    }

    #[test]
    fn a_later_start_takes_over_from_a_copy_that_ends_without_answering() {
        let home = tempfile::tempdir().unwrap();
        let first = Instance::claim(home.path(), None).unwrap().unwrap();
        let folder = home.path().to_owned();
        let later = thread::spawn(move || Instance::claim(&folder, None).unwrap());
        drop((first.listener.accept().unwrap(), first));
        assert!(later.join().unwrap().is_some());
    }

    #[test]
    fn each_data_folder_has_its_own() {
        let home = tempfile::tempdir().unwrap();
        let claimed = ["a", "b"].map(|name| Instance::claim(&home.path().join(name), None));
        assert!(matches!(claimed, [Ok(Some(_)), Ok(Some(_))]));
    }
}
