//! `backup` and `restore`. The files are read and written here, so the engine stays light.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anybot_backup::{Destination, Error, Exceptions, Restored, Staged, Stopped, holds_files};
use anybot_client::EngineLock;
use anybot_engine::skip_due_runs;
use anybot_platform::{Folders, process};
use anybot_protocol::Problem;
use anybot_protocol::request::{CopyDatabase, ListBots, ListProviders};
use anybot_store::{Copies, inspect};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::json;
use tokio::signal::unix::{SignalKind, signal};

use super::output::{self, Output};
use super::{Result, engine, times};
use crate::failure::Failure;
use crate::words::Words;

const CANCELLED: u8 = 130;

pub async fn back_up(folders: &Folders, file: &Path, output: &mut Output) -> Result<ExitCode> {
    let destination = Destination::new(file, folders).map_err(|error| worded(error, file))?;
    let mut client = engine::connect(folders).await?;
    *output = Output::new(output.json, client.hello.settings.language);
    let interruption = Interruption::catch()?;
    let copy = PathBuf::from(client.call(CopyDatabase {}).await?);
    drop(client);
    let folders = folders.clone();
    let write = move |stopped: Stopped<'_>| destination.write(&folders, &copy, stopped);
    let Some(saved) = interruption.run(write, file).await? else { return Ok(CANCELLED.into()) };
    name_exceptions(&output.words, "cli-backup-left-out", &saved.left_out);
    name_exceptions(&output.words, "cli-backup-changing", &saved.changing);
    let megabytes = (saved.bytes as f64 / 1e5).round().max(1.0) / 10.0;
    let facts = json!({ "path": file.display().to_string(), "megabytes": megabytes });
    output.result(&saved, |words| words.with("cli-backup-saved", &facts))?;
    Ok(ExitCode::SUCCESS)
}

/// With no file, goes back to the last copy of the database.
pub async fn restore(
    folders: &Folders,
    file: Option<PathBuf>,
    replace: bool,
    output: &Output,
) -> Result<ExitCode> {
    let (is_backup, named) = (file.is_some(), file.clone().unwrap_or_else(|| folders.database()));
    let vet = |found: anybot_store::Result<bool>| -> Result {
        let has_files = || holds_files(folders).map_err(|error| worded(error, &named));
        let refusal = match found {
            Ok(false) if is_backup && !has_files()? => return Ok(()),
            _ if is_backup => "cli-restore-not-empty",
            Err(Problem::DamagedData) => return Ok(()),
            Err(problem) => return Err(problem.into()),
            Ok(_) => "cli-restore-not-damaged",
        };
        Err(Failure::Message(refusal, json!({ "folder": folders.data })))
    };
    if !replace {
        vet(survey(folders, is_backup).await?)?;
    }

    let place = folders.clone();
    let stage = move |stopped: Stopped<'_>| match file {
        Some(file) => Staged::backup(&place, &file, &skip_due_runs, stopped),
        None => Staged::last_copy(&place, &skip_due_runs),
    };
    let staged = Interruption::catch()?.run(stage, &named).await?;
    let Some(staged) = staged else { return Ok(CANCELLED.into()) };

    if let Some(client) = engine::connect_if_running(folders).await? {
        engine::quit(folders, client).await?;
    }
    let _lock = EngineLock::take(&folders.engine_file())?.ok_or_else(|| {
        Failure::Message("cli-already-running", json!({ "folder": folders.data }))
    })?;
    if !replace {
        vet(inspect(&folders.database()))?;
    }
    let restored = staged.go_live().map_err(|error| worded(error, &named))?;
    name_exceptions(&output.words, "cli-restore-left-out", &restored.left_out);
    output.result(&restored, |words| summary(words, &restored))?;
    Ok(ExitCode::SUCCESS)
}

/// Why the engine does not start, and the way out.
pub fn offer_last_copy(folders: &Folders) -> Failure {
    let (path, folder) = (folders.database(), &folders.data);
    match Copies::of(&path).last_good() {
        Some((_, made)) => {
            let made = Timestamp::try_from(made).unwrap_or_default().as_millisecond();
            let time = times::local(&TimeZone::system(), made);
            Failure::Message("cli-damaged", json!({ "path": path, "time": time }))
        }
        None => Failure::Message("cli-damaged-no-copy", json!({ "path": path, "folder": folder })),
    }
}

pub fn worded(error: Error, file: &Path) -> Failure {
    let about = |key, path: &Path, detail: String| {
        Failure::Message(key, json!({ "path": path.display().to_string(), "detail": detail }))
    };
    let key = match error {
        Error::Problem(problem) => return problem.into(),
        Error::File(path, error) => return about("cli-backup-file", &path, error.to_string()),
        Error::Damaged(detail) => return about("cli-restore-damaged", file, detail),
        Error::NoRoom(bytes) => {
            let facts = json!({ "megabytes": bytes / 1_000_000 });
            return Failure::Message("cli-restore-no-room", facts);
        }
        Error::NotABackup => "cli-restore-not-a-backup",
        Error::WouldOverwrite => "cli-backup-would-overwrite",
        Error::WouldEmpty => "cli-backup-would-empty",
        Error::InBotFolder => "cli-backup-in-bot-folder",
        Error::NoCopy => "cli-restore-no-copy",
        Error::AlreadyRestoring => "cli-restore-busy",
        Error::Stopped => return Failure::OutputClosed,
    };
    about(key, file, String::new())
}

/// Whether the database has a bot or a provider, or else what is wrong with it. A running engine
/// has it locked, so that is asked instead.
async fn survey(folders: &Folders, is_backup: bool) -> Result<anybot_store::Result<bool>> {
    let Some(mut client) = engine::connect_if_running(folders).await? else {
        return Ok(inspect(&folders.database()));
    };
    if is_backup {
        let has_bots = !client.call(ListBots {}).await?.is_empty();
        return Ok(Ok(has_bots || !client.call(ListProviders {}).await?.is_empty()));
    }
    let copy = match client.call(CopyDatabase {}).await {
        Err(anybot_client::Error::Refused(problem)) => return Ok(Err(problem)),
        copied => PathBuf::from(copied?),
    };
    let found = inspect(&copy);
    std::fs::remove_file(copy)?;
    Ok(found)
}

fn summary(words: &Words, restored: &Restored) -> String {
    let time = times::local(&TimeZone::system(), restored.made_at_ms);
    let mut lines =
        vec![words.with("cli-restored", &json!({ "count": restored.bots, "time": time }))];
    let aside = |folder| words.with("cli-restore-set-aside", &json!({ "folder": folder }));
    lines.extend(restored.set_aside.iter().map(aside));
    lines.extend(restored.host_rights_withdrawn.then(|| words.get("cli-restore-rights")));
    lines.extend((!restored.enter_again.is_empty()).then(|| words.get("cli-restore-enter-again")));
    for locked in &restored.enter_again {
        lines.push(format!("  {}", words.with("cli-restore-secret", &json!(locked))));
    }
    lines.join("\n")
}

fn name_exceptions(words: &Words, key: &str, exceptions: &Exceptions) {
    if exceptions.count > 0 {
        output::remark(&words.with(key, &json!({ "count": exceptions.count })));
        exceptions
            .paths
            .iter()
            .for_each(|path| output::remark(&format!("  {}", path.escape_debug())));
    }
}

/// Turns Ctrl-C and the like into a request to stop, so that no partial file is left.
struct Interruption(Arc<AtomicBool>);

impl Interruption {
    fn catch() -> Result<Self> {
        let asked = Arc::new(AtomicBool::new(false));
        for kind in [SignalKind::interrupt(), SignalKind::terminate()] {
            let (mut signals, asked) = (signal(kind)?, asked.clone());
            tokio::spawn(
                async move { signals.recv().await.inspect(|()| asked.store(true, Relaxed)) },
            );
        }
        Ok(Self(asked))
    }

    /// `None` if it was stopped.
    async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(Stopped<'_>) -> anybot_backup::Result<T> + Send + 'static,
        file: &Path,
    ) -> Result<Option<T>> {
        process::allow_more_descriptors()?;
        let done = tokio::task::spawn_blocking(move || work(&|| self.0.load(Relaxed))).await;
        match done.map_err(|error| Problem::Internal { detail: error.to_string() })? {
            Err(Error::Stopped) => Ok(None),
            done => done.map(Some).map_err(|error| worded(error, file)),
        }
    }
}
