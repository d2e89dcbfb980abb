//! The system's `ssh` as a carrier: one shared connection, with a session on it for each call.

mod known_hosts;
mod master;
mod options;

use std::fmt::Display;
use std::path::PathBuf;

use anybot_protocol::{Problem, SshComputer};
use futures_util::future::BoxFuture;
use tokio::process::Command;
use tokio::sync::Mutex;

pub use self::known_hosts::{HostKey, KnownHosts};
use self::master::Master;
use self::options::Options;
pub use self::options::is_destination;
use super::{Carrier, Remote};
use crate::{Computer, Error};

/// `ssh` runs this while it checks the host's key, which is before it signs in.
const RECORD_KEY: &str = r#"KnownHostsCommand=/bin/sh -c 'echo "$*" >> "$0"'"#;

pub struct Ssh {
    computer: SshComputer,
    /// Private, and hidden from every sandbox. `ssh` runs there and names its files relatively,
    /// so that a socket's path stays within its limit of about 100 bytes.
    folder: PathBuf,
    /// The file of accepted keys, in `folder`.
    keys: String,
    master: Mutex<Option<Master>>,
}

impl Ssh {
    pub fn new(computer: SshComputer, known: &KnownHosts) -> Self {
        let (folder, keys) = (known.folder().to_owned(), known_hosts::FILE.to_owned());
        Self { computer, folder, keys, master: Mutex::default() }
    }

    /// Signs in on a connection of its own, and runs a script. An unknown host is refused, unless
    /// it presents the key with the fingerprint `accepted`. Stores nothing, and returns the key
    /// that must be stored for the computer if there is one.
    pub async fn test(
        computer: &SshComputer,
        known: &KnownHosts,
        accepted: Option<&str>,
    ) -> Result<Option<HostKey>, Problem> {
        let ssh = || Self::new(computer.clone(), known);
        let refusal = match ssh().try_out().await {
            // It may be known only because its key was accepted for another computer.
            Ok(()) => return known.find(&ssh().options().await?.known_as).map_err(failed),
            Err(refusal) if is_unknown_host(&refusal) => refusal,
            Err(problem) => return Err(problem),
        };
        let (key, fingerprint) = ssh().presented_key().await?.ok_or(refusal)?;
        if accepted != Some(&fingerprint) {
            let HostKey { host, kind: key_type, .. } = key;
            return Err(Problem::UnknownHostKey { host, key_type, fingerprint });
        }
        let (trial, keys) = known.scratch_file(&format!("{key}\n")).map_err(failed)?;
        Self { keys, ..ssh() }.try_out().await?;
        drop(trial);
        Ok(Some(key))
    }

    async fn try_out(self) -> Result<(), Problem> {
        let remote = Remote::new(self);
        let answer = remote.places(&[]).await;
        remote.shut_down().await;
        match answer {
            Ok(_) => Ok(()),
            Err(Error::Unreachable(problem)) => Err(problem),
            Err(error) => Err(failed(error)),
        }
    }

    /// The key of an unknown host, and its fingerprint. They come through a file, because a server
    /// can put words of its own on standard error.
    async fn presented_key(&self) -> Result<Option<(HostKey, String)>, Problem> {
        let (record, name) =
            KnownHosts::new(self.folder.clone()).scratch_file("").map_err(failed)?;
        let options = self.options().await?;
        // A certificate cannot be stored as a host's key.
        let plain = format!("HostKeyAlgorithms={}", options.plain_kinds);
        let options = options.with(plain).with(format!("{RECORD_KEY} {name} %I %H %t %K %f"));
        match Master::connect(options).await {
            Err(problem) if !is_unknown_host(&problem) => return Err(problem),
            Err(_) => {}
            Ok(_) => return Ok(None),
        }
        let record = std::fs::read_to_string(&record).map_err(failed)?;
        let line = record.lines().find_map(|line| line.strip_prefix("HOSTNAME "));
        Ok(line.and_then(HostKey::parse).map(|(key, fingerprint)| (key, fingerprint.to_owned())))
    }

    async fn options(&self) -> Result<Options, Problem> {
        Options::read(&self.computer, &self.folder, &self.keys).await
    }
}

impl Carrier for Ssh {
    fn shell(&self, program: &'static str) -> BoxFuture<'_, Result<Command, Problem>> {
        Box::pin(async move {
            let mut latest = self.master.lock().await;
            let master = match latest.take_if(Master::is_connected) {
                Some(master) => master,
                None => {
                    *latest = None;
                    Master::connect(self.options().await?).await?
                }
            };
            Ok(latest.insert(master).session(&format!("exec sh -c '{program}'")))
        })
    }

    fn diagnose(&self, complaint: String) -> Problem {
        diagnose(complaint)
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            if let Some(master) = self.master.lock().await.take() {
                master.close().await;
            }
        })
    }
}

fn diagnose(detail: String) -> Problem {
    let says = |phrases: [&str; 2]| phrases.iter().any(|phrase| detail.contains(phrase));
    if says(["HOST IDENTIFICATION HAS CHANGED", "REVOKED HOST KEY"]) {
        Problem::HostKeyChanged { detail }
    } else if says(["Permission denied (", "Too many authentication failures"]) {
        Problem::SshSignInFailed { detail }
    } else {
        Problem::SshFailed { detail }
    }
}

fn is_unknown_host(problem: &Problem) -> bool {
    matches!(problem, Problem::SshFailed { detail } if detail.contains("host key is known for"))
}

fn failed(detail: impl Display) -> Problem {
    Problem::SshFailed { detail: detail.to_string() }
}
