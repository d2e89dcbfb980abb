//! A private network that several sandboxes join. It lasts while its descriptors are open, with
//! no process to hold it.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::process::Stdio;

use anybot_protocol::Problem;
use tokio::process::Command;
use tokio::time::timeout;

use super::bubblewrap;
use super::launch::{GREETING_TIME, channel, complaint, failed};
use crate::descriptors;

/// The user namespace that owns the network, then the network's own.
pub struct SharedNetwork([OwnedFd; 2]);

impl SharedNetwork {
    pub async fn make(program: &Path) -> Result<Self, Problem> {
        let (ours, theirs) = channel().map_err(failed)?;
        let mut maker = Command::from(bubblewrap::network_maker(program)?)
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(failed)?;
        let namespaces = async {
            Ok([descriptors::wait_for(&ours).await?.0, descriptors::wait_for(&ours).await?.0])
        };
        match timeout(GREETING_TIME, namespaces).await.map_err(failed)? {
            Ok(namespaces) => Ok(Self(namespaces)),
            Err(error) => Err(complaint(&mut maker, error).await),
        }
    }

    /// Sends it to a process that is to join.
    pub fn send(&self, channel: impl AsFd) -> io::Result<()> {
        self.0.iter().try_for_each(|namespace| descriptors::send(&channel, namespace))
    }
}
