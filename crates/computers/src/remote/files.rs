//! Reading and writing files on the far side, and finding where paths lead there.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anybot_documents::{MAX_DOCUMENT_BYTES, Query, Unreadable};
use anybot_permissions::Places;
use bytes::Bytes;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::line::Line;
use super::notes::Piece;
use super::script;
use super::session::Session;
use crate::{Desk, Error, Fault, MAX_FILE_BYTES, Reading, Site};

const TRANSFER_TIME: Duration = Duration::from_secs(10 * 60);

pub async fn read(line: &Line, path: &str) -> Result<Bytes, Error> {
    let limit = (MAX_FILE_BYTES + 1).to_string();
    let mut session = Session::open(line, script::READ, &[path, &limit]).await?;
    Ok(in_time(session.answer(MAX_FILE_BYTES)).await?.into())
}

/// The far side has no reader, so the file comes here, and only ever to disk.
pub async fn read_document(
    line: &Line,
    path: &str,
    query: Query,
    site: &Arc<Site>,
) -> Result<Reading, Error> {
    let limit = (MAX_DOCUMENT_BYTES + 1).to_string();
    let mut session = Session::open(line, script::READ, &[path, &limit]).await?;
    let (mut desk, mut size) = (Desk::new(site).await?, 0);
    in_time(async {
        while size <= MAX_DOCUMENT_BYTES
            && let Some(piece) = session.next_of_answer().await?
        {
            if let Piece::Data(data) = piece {
                size += data.len();
                desk.add(&data).await?;
            }
        }
        Ok(())
    })
    .await?;
    drop(session);
    if size > MAX_DOCUMENT_BYTES { Ok(Err(Unreadable::TooLarge)) } else { desk.read(query).await }
}

/// Once `abandoned`, it sends no more, and returns when the far side has finished or given up.
pub async fn write(
    line: &Line,
    path: &str,
    content: &[u8],
    abandoned: CancellationToken,
) -> Result<(), Error> {
    let arguments = [path, &content.len().to_string()];
    let open = abandoned.run_until_cancelled(Session::open(line, script::WRITE, &arguments));
    let mut session = open.await.ok_or(Error::Disconnected)??;
    in_time(async {
        abandoned.run_until_cancelled(session.send(content)).await;
        session.end_input();
        session.answer(MAX_FILE_BYTES).await.map(drop)
    })
    .await
}

pub async fn places(line: &Line, paths: &[String]) -> Result<Places, Error> {
    let arguments: Vec<_> = ["~"].into_iter().chain(paths.iter().map(String::as_str)).collect();
    let mut session = Session::open(line, script::PLACES, &arguments).await?;
    match split_paths(&in_time(session.answer(MAX_FILE_BYTES)).await?).split_first() {
        Some((home, found)) if found.len() == paths.len() => Ok(Places {
            home: home.clone(),
            resolved: paths.iter().cloned().zip(found.iter().cloned()).collect(),
            ..Places::default()
        }),
        _ => Err(nonsense()),
    }
}

/// Each ends with a NUL.
pub fn split_paths(bytes: &[u8]) -> Vec<PathBuf> {
    let ended = bytes.split_inclusive(|byte| *byte == 0).filter_map(|path| path.strip_suffix(&[0]));
    ended.map(|path| OsStr::from_bytes(path).into()).collect()
}

pub fn nonsense() -> Error {
    Fault::Other("the computer's answer made no sense".into()).into()
}

async fn in_time<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let late = |_| Fault::Other("the computer did not finish in time".into());
    timeout(TRANSFER_TIME, work).await.map_err(late)?
}
