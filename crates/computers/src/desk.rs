//! Where a document from the web or a remote computer is read: a sandbox of its own, with no
//! network and nothing of any bot's or the person's in it.

use std::sync::Arc;

use anybot_documents::Query;
use tempfile::TempDir;
use tokio::fs::File;
use tokio::io::AsyncWriteExt;

use crate::sandbox::scratch_folder;
use crate::sealed::Sealed;
use crate::{Computer, Error, Fault, Reading, Site};

const NAME: &str = "document";

pub struct Desk<'a> {
    site: &'a Arc<Site>,
    folder: TempDir,
    file: File,
}

impl<'a> Desk<'a> {
    pub async fn new(site: &'a Arc<Site>) -> Result<Self, Error> {
        let folder = scratch_folder(site, "document-").map_err(unkept)?;
        let file = File::create(folder.path().join(NAME)).await.map_err(unkept)?;
        Ok(Self { site, folder, file })
    }

    /// The document's next bytes.
    pub async fn add(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.file.write_all(bytes).await.map_err(unkept)
    }

    pub async fn read(mut self, query: Query) -> Result<Reading, Error> {
        self.file.flush().await.map_err(unkept)?;
        let computer = Sealed::new(self.site.clone(), self.folder.path().to_owned(), None, None);
        let reading = computer.read_document(NAME.into(), query, self.site).await;
        computer.shut_down().await;
        // The turn can go on, since its own computer may need no sandbox.
        reading.map_err(|error| match error {
            Error::Fault(_) => error,
            _ => Fault::Other("the sandbox that reads documents cannot run here".into()).into(),
        })
    }
}

fn unkept(error: std::io::Error) -> Error {
    Fault::Other(format!("a temporary copy of it cannot be made: {error}")).into()
}
