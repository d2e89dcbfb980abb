//! A program of the supervisor's own. It runs as a command does, so nothing of it is left behind.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{Builder, JoinHandle};

use parking_lot::Mutex;

use crate::Command;
use crate::supervisor::commands::Commands;
use crate::wire::{Id, Reply};

const KEPT_OUTPUT_BYTES: usize = 400;

/// Dropping it stops the program, and waits until it is gone.
pub struct Service {
    id: Id,
    commands: Arc<Commands>,
    state: Arc<State>,
    relay: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct State {
    has_ended: AtomicBool,
    output: Mutex<Vec<u8>>,
}

impl Service {
    pub fn start(
        commands: &Arc<Commands>,
        id: Id,
        command: Command,
        ended: impl FnOnce() + Send + 'static,
    ) -> io::Result<Self> {
        let leash = commands.leash(id)?;
        let mut service =
            Self { id, commands: commands.clone(), state: Arc::default(), relay: None };
        let (commands, state) = (commands.clone(), service.state.clone());
        service.relay = Some(Builder::new().spawn(move || {
            let _ = commands.run(id, &command, &leash, |reply| match reply {
                Reply::Output(bytes) => {
                    let mut output = state.output.lock();
                    output.extend_from_slice(&bytes);
                    let surplus = output.len().saturating_sub(KEPT_OUTPUT_BYTES);
                    output.drain(..surplus);
                }
                Reply::Exited(_) => commands.stop(|other| other == id),
                _ => {}
            });
            state.has_ended.store(true, SeqCst);
            ended();
        })?);
        Ok(service)
    }

    pub fn is_running(&self) -> bool {
        !self.state.has_ended.load(SeqCst)
    }

    pub fn last_words(&self) -> String {
        String::from_utf8_lossy(&self.state.output.lock()).trim().to_owned()
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.commands.stop(|id| id == self.id);
        if let Some(relay) = self.relay.take() {
            let _ = relay.join();
        }
    }
}
