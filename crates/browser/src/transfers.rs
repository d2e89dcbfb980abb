//! Files on their way out of the browser or into it, in a private folder of the profile.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, mem};

use serde_json::{Value, json};
use tempfile::TempPath;
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::Error;
use crate::cdp::Cdp;
use crate::process::Mode;

/// Of all the downloads that have not been collected.
const MOST_BYTES: u64 = 2 << 30;
const MOST_DOWNLOADS: usize = 20;
const MOST_UPLOADS: usize = 100;
const LONGEST_NAME_BYTES: usize = 200;

/// The names are the site's own text.
#[derive(Debug, Default)]
pub struct Downloads {
    pub finished: Vec<Download>,
    pub running: Vec<String>,
    /// Each name, with the reason.
    pub failed: Vec<String>,
}

#[derive(Debug)]
pub struct Download {
    /// One plain, visible file name.
    pub name: String,
    pub file: TempPath,
}

pub(crate) struct Transfers {
    folder: PathBuf,
    ledger: watch::Sender<Ledger>,
    uploads: parking_lot::Mutex<Vec<PathBuf>>,
}

#[derive(Default)]
struct Ledger {
    /// Each one's name and size so far, by its id.
    running: HashMap<String, (String, u64)>,
    finished: Vec<Download>,
    finished_bytes: u64,
    failed: Vec<String>,
}

impl Transfers {
    pub async fn start(
        cdp: &Cdp,
        profile: &Path,
        mode: Mode,
        tasks: &mut JoinSet<()>,
    ) -> Result<Self, Error> {
        let folder = profile.join("Transfers");
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).map_err(Error::start)?;
        let ledger = watch::Sender::new(Ledger::default());
        let mut events = cdp.events(|event| event.method.starts_with("Browser.download"));
        let (watched, staging, browser) = (ledger.clone(), folder.clone(), cdp.clone());
        tasks.spawn(async move {
            while let Some(event) = events.recv().await {
                watched.send_modify(|ledger| {
                    if !ledger.record(&event.params, &staging) {
                        let download = json!({ "guid": event.params["guid"] });
                        browser.send(None, "Browser.cancelDownload", download);
                    }
                });
            }
        });
        let path = folder.to_string_lossy();
        let how =
            json!({ "behavior": "allowAndName", "downloadPath": path, "eventsEnabled": true });
        // What the person saves in a window goes where their downloads always go.
        if mode == Mode::Headless {
            cdp.call(None, "Browser.setDownloadBehavior", how).await?;
        }
        Ok(Self { folder, ledger, uploads: parking_lot::Mutex::default() })
    }

    pub async fn has_downloads(&self, wait: Duration) -> bool {
        let any = |it: &Ledger| {
            !(it.running.is_empty() && it.finished.is_empty() && it.failed.is_empty())
        };
        tokio::time::timeout(wait, self.ledger.subscribe().wait_for(any)).await.is_ok()
    }

    pub async fn downloads(&self, wait: Duration) -> Downloads {
        let mut ledger = self.ledger.subscribe();
        let _ = tokio::time::timeout(wait, ledger.wait_for(|it| it.running.is_empty())).await;
        let mut downloads = Downloads::default();
        self.ledger.send_modify(|ledger| {
            ledger.finished_bytes = 0;
            downloads = Downloads {
                finished: mem::take(&mut ledger.finished),
                running: ledger.running.values().map(|(name, _)| name.clone()).collect(),
                failed: mem::take(&mut ledger.failed),
            };
        });
        downloads
    }

    /// A page reads the file when its form is sent, so it stays until many others have followed.
    pub fn upload_file(&self, name: &str) -> io::Result<PathBuf> {
        let folder = tempfile::tempdir_in(&self.folder)?.keep();
        let mut uploads = self.uploads.lock();
        if uploads.len() == MOST_UPLOADS {
            let _ = fs::remove_dir_all(uploads.remove(0));
        }
        uploads.push(folder.clone());
        Ok(folder.join(plain_name(name)))
    }

    /// Finished downloads can still be collected.
    pub fn end(&self) {
        for folder in self.uploads.lock().drain(..) {
            let _ = fs::remove_dir_all(folder);
        }
        self.ledger.send_modify(|ledger| {
            for (name, _) in mem::take(&mut ledger.running).into_values() {
                ledger.fail(&name, "the browser closed");
            }
        });
    }
}

impl Ledger {
    /// Whether the download may go on.
    fn record(&mut self, event: &Value, folder: &Path) -> bool {
        let id = event["guid"].as_str().unwrap_or_default();
        if let Some(name) = event["suggestedFilename"].as_str().map(plain_name) {
            if self.running.len() + self.finished.len() >= MOST_DOWNLOADS {
                self.fail(&name, "too many downloads at once");
                return false;
            }
            self.running.insert(id.to_owned(), (name, 0));
            return true;
        }
        let is_complete = event["state"] == "completed";
        // Dropping it removes the file, which is right for one that was called off too late.
        let file = is_complete.then(|| TempPath::try_from_path(folder.join(plain_name(id))).ok());
        let Some((name, _)) = self.running.remove(id) else {
            return event["state"] != "inProgress";
        };
        let size = |field: &str| event[field].as_f64().unwrap_or_default() as u64;
        let size = size("receivedBytes").max(size("totalBytes"));
        let others = self.finished_bytes + self.running.values().map(|it| it.1).sum::<u64>();
        if size.saturating_add(others) > MOST_BYTES {
            self.fail(&name, "downloads are limited to 2 GiB");
            return false;
        }
        match file.flatten() {
            Some(file) => {
                self.finished_bytes += size;
                self.finished.push(Download { name, file });
            }
            None if event["state"] == "inProgress" => {
                self.running.insert(id.to_owned(), (name, size));
            }
            None => self.fail(&name, "it was interrupted"),
        }
        true
    }

    fn fail(&mut self, name: &str, reason: &str) {
        if self.failed.len() < MOST_DOWNLOADS {
            self.failed.push(format!("{name} ({reason})"));
        }
    }
}

/// A long name loses its middle, so that it keeps its ending.
fn plain_name(suggested: &str) -> String {
    let name = suggested.replace(|it: char| it.is_control() || "/\\".contains(it), "_");
    let name = name.trim_start_matches(|it: char| it == '.' || it.is_whitespace()).trim_end();
    match name.len() {
        0 => "download".to_owned(),
        1..=LONGEST_NAME_BYTES => name.to_owned(),
        length => {
            let start = &name[..name.floor_char_boundary(LONGEST_NAME_BYTES - 20)];
            format!("{start}{}", &name[name.ceil_char_boundary(length - 20)..])
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..Default::default() })]
        #[test]
        fn a_name_is_one_visible_file(suggested in "[./\\\\ \na報]{0,150}") {
            let name = plain_name(&suggested);
            prop_assert!((1..=LONGEST_NAME_BYTES).contains(&name.len()));
            prop_assert!(!name.starts_with('.') && !name.contains(['/', '\\', '\n']));
        }
    }
}
