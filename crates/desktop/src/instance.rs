//! One shell for each data folder. The system frees the lock when its holder dies, however it dies.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::{SocketAddr, UnixListener, UnixStream};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, thread};

use anybot_platform::create_private_folder;
use anybot_protocol::BotId;
use serde::{Deserialize, Serialize};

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

/// What a start asks for, besides a window.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Wish {
    /// The desktop's token that lets the window take the focus.
    pub activation: Option<String>,
    /// Whose chat to show.
    pub bot: Option<BotId>,
}

/// A later start, waiting to hear that it may end. Without an answer it takes over.
pub struct Caller(UnixStream);

impl Instance {
    /// `None` once a running copy has agreed to show its window.
    pub fn claim(folder: &Path, wish: &Wish) -> Result<Option<Self>, Failure> {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            if let Some(instance) = Self::take(folder).map_err(Failure::DataFolder)? {
                return Ok(Some(instance));
            }
            // This fails while the holder is still starting, or already ending.
            if ask_to_show(folder, wish).is_ok() {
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
                let wish =
                    serde_json::from_reader((&stream).take(REQUEST_BYTES)).unwrap_or_default();
                inbox.send(Message::LaterStart { caller: Caller(stream), wish });
            }
        });
    }
}

impl Caller {
    pub fn dismiss(mut self) {
        let _ = self.0.write_all(b"\n");
    }
}

fn ask_to_show(folder: &Path, wish: &Wish) -> io::Result<()> {
    let mut stream = at_socket(folder, UnixStream::connect_addr)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(&serde_json::to_vec(wish)?)?;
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
    fn a_later_start_hands_over_its_wish_and_ends_even_in_a_deep_folder() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("deep".repeat(40));
        let (inbox, messages) = Inbox::new();
        Instance::claim(&folder, &Wish::default()).unwrap().unwrap().answer_later_starts(inbox);

        let sent = Wish { activation: Some("token".into()), bot: Some(BotId(7)) };
        let expected = sent.clone();
        let later = thread::spawn(move || Instance::claim(&folder, &sent).unwrap());
        let Ok(Message::LaterStart { caller, wish }) = messages.recv() else {
            panic!("expected a later start");
        };
        assert_eq!(wish, expected);
        caller.dismiss();
        assert!(later.join().unwrap().is_none());
    }

    #[test]
    fn a_later_start_takes_over_from_a_copy_that_ends_without_answering() {
        let home = tempfile::tempdir().unwrap();
        let first = Instance::claim(home.path(), &Wish::default()).unwrap().unwrap();
        let folder = home.path().to_owned();
        let later = thread::spawn(move || Instance::claim(&folder, &Wish::default()).unwrap());
        drop((first.listener.accept().unwrap(), first));
        assert!(later.join().unwrap().is_some());
    }

    #[test]
    fn each_data_folder_has_its_own() {
        let home = tempfile::tempdir().unwrap();
        let claimed =
            ["a", "b"].map(|name| Instance::claim(&home.path().join(name), &Wish::default()));
        assert!(matches!(claimed, [Ok(Some(_)), Ok(Some(_))]));
    }
}
