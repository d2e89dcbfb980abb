//! Moves what a browser has downloaded into its bot's folder.

use std::fs::File;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use anybot_browser::Download;
use anybot_computers::Folder;
use anybot_protocol::{Attachment, TurnId};
use anybot_tools::{one_line, outside};

use super::Lease;
use super::session::Session;
use crate::files::safe_name;
use crate::worker::Worker;

/// How long a step waits for the downloads that are under way.
const WAIT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(crate) struct Brought {
    pub files: Vec<Attachment>,
    running: Vec<String>,
    failed: Vec<String>,
}

impl Brought {
    /// For the model. The names are the page's, so they are fenced.
    pub fn news(&self) -> Option<String> {
        let saved = self.files.iter().map(|Attachment { path, bytes, .. }| {
            format!("Downloaded to your folder: {path} ({bytes} bytes)")
        });
        let running = self.running.iter().map(|name| {
            format!("Still downloading: {} (a later step says when it is done)", one_line(name))
        });
        let failed = self.failed.iter().map(|name| format!("Download failed: {}", one_line(name)));
        let lines = Vec::from_iter(saved.chain(running).chain(failed));
        (!lines.is_empty()).then(|| outside(&lines.join("\n")))
    }

    /// With the bot's next tool result, by when what is under way may have ended.
    pub(super) fn tell(mut self, worker: &Worker) {
        self.running.clear();
        self.news().into_iter().for_each(|news| worker.tell_model(news));
    }

    /// The browser is closing.
    pub(super) fn cut_short(mut self) -> Self {
        self.failed.append(&mut self.running);
        self
    }
}

impl Worker {
    pub async fn await_downloads(&self, lease: &Lease, turn: TurnId) -> Brought {
        self.bring_in(lease.session(), Some(turn), WAIT).await
    }

    /// Takes those that finish in time. With a turn, undoing that removes them again.
    pub(super) async fn bring_in(
        &self,
        session: &Arc<Session>,
        turn: Option<TurnId>,
        wait: Duration,
    ) -> Brought {
        let Some(browser) = session.browser() else { return Brought::default() };
        let downloads = browser.downloads(wait).await;
        let mut brought =
            Brought { files: Vec::new(), running: downloads.running, failed: downloads.failed };
        // Kept with the session, so that Stop during the record loses none.
        session.arrived.lock().extend(downloads.finished);
        if session.arrived.lock().is_empty() {
            return brought;
        }
        if let Some(turn) = turn {
            self.before_download(turn).await;
        }
        let (arrived, folder) =
            (std::mem::take(&mut *session.arrived.lock()), Folder::new(self.folder.clone()));
        let save_all = move |_: &_| {
            for download in arrived {
                match save(&folder, &download) {
                    Ok(file) => brought.files.push(file),
                    Err(error) => brought.failed.push(format!("{} ({error})", download.name)),
                }
            }
            Ok(brought)
        };
        let brought = self.services.blocking(save_all).await.unwrap_or_default();
        if turn.is_none() {
            brought.files.iter().for_each(|file| self.note_attachment(&file.path));
        }
        brought
    }
}

fn save(folder: &Folder, download: &Download) -> io::Result<Attachment> {
    // The folder is the bot's home, where a name with a leading dot would configure its programs.
    let mut new = folder.create(".", safe_name(&download.name).trim_start_matches('.'))?;
    let bytes = io::copy(&mut File::open(&download.file)?, &mut new.file)?;
    Ok(Attachment { path: new.keep()?, bytes, picture: None })
}
