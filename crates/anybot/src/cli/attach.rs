//! `anybot send --attach`

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anybot_protocol::request::{FILE_LIMIT, FILES_LIMIT};
use anybot_protocol::{BotId, Problem};
use serde_json::json;

use super::{Result, Session};
use crate::failure::Failure;

impl Session<'_> {
    /// Checks every file before it copies any.
    pub(super) async fn attach(&mut self, bot: BotId, paths: &[PathBuf]) -> Result<Vec<String>> {
        if paths.len() > FILES_LIMIT {
            return Err(Problem::TooManyFiles { limit: FILES_LIMIT as u64 }.into());
        }
        let files: Vec<_> = paths.iter().map(|path| open(path)).collect::<Result<_>>()?;
        let mut attached = Vec::new();
        for (path, file) in paths.iter().zip(files) {
            let mut bytes = Vec::new();
            // A pipe has no size to check beforehand.
            file.take(FILE_LIMIT + 1)
                .read_to_end(&mut bytes)
                .map_err(|error| unreadable(path, error))?;
            check_size(path, bytes.len() as u64)?;
            attached.push(self.client.upload(bot, &name(path), bytes).await?);
        }
        Ok(attached)
    }
}

fn open(path: &Path) -> Result<File> {
    let opened = File::open(path).and_then(|file| Ok((file.metadata()?, file)));
    let (metadata, file) = opened.map_err(|error| unreadable(path, error))?;
    if metadata.is_dir() {
        return Err(unreadable(path, io::ErrorKind::IsADirectory.into()));
    }
    check_size(path, metadata.len()).map(|()| file)
}

fn check_size(path: &Path, bytes: u64) -> Result {
    if bytes <= FILE_LIMIT { Ok(()) } else { Err(Problem::file_too_large(&name(path)).into()) }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn unreadable(path: &Path, error: io::Error) -> Failure {
    Failure::Message(
        "cli-cannot-read",
        json!({ "path": path.to_string_lossy(), "detail": error.to_string() }),
    )
}
