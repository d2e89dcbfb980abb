//! Search on a remote computer. The far side only lists folders and sifts lines; what is ignored,
//! what is secret and what matches are decided here.

mod results;
mod sieve;
mod walk;

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anybot_documents::is_named_as_document;
use tokio::time::timeout;

use self::results::{Pattern, Results};
use self::walk::Walk;
use super::files::{nonsense, split_paths};
use super::line::Line;
use super::notes::Piece;
use super::script::{self, Script};
use super::session::Session;
use crate::matching::glob;
use crate::{Error, Found, MAX_FILE_BYTES, SEARCH_TIME, Search, SearchEnd};

/// Well within every system's limit on the arguments of a program.
const MAX_BATCH_BYTES: usize = 48 << 10;
const MAX_LINE_BYTES: usize = MAX_FILE_BYTES;

pub async fn run(line: &Line, search: &Search) -> Result<Found, Error> {
    let pattern = search.pattern.as_deref().map(Pattern::new).transpose()?;
    let sieve = search.pattern.as_deref().map(sieve::for_pattern).unwrap_or_default();
    let mut session = Session::open(line, script::SEARCH, &[&search.path, &sieve]).await?;
    let mut results = Results::default();
    let work = look(&mut session, search, pattern.as_ref(), &mut results);
    let end = timeout(SEARCH_TIME, work).await.unwrap_or(Ok(SearchEnd::TimeLimit))?;
    Ok(results.finish(end, search.wanted_lines))
}

async fn look(
    session: &mut Session,
    search: &Search,
    pattern: Option<&Pattern>,
    results: &mut Results,
) -> Result<SearchEnd, Error> {
    let start = split_paths(&session.answer(MAX_FILE_BYTES).await?);
    let [home, root, real_home, real_root, kind] = &start[..] else { return Err(nonsense()) };
    let name_of = |path: &Path| -> PathBuf {
        let named = root.join(path.strip_prefix(real_root).unwrap_or(path));
        named.strip_prefix(home).unwrap_or(&named).components().collect()
    };
    let is_folder = kind == Path::new("folder");
    let base = real_root.parent().filter(|_| !is_folder).unwrap_or(real_root);
    let glob = glob(base, search.glob.as_deref())?;

    let mut walk = Walk::start(session, real_home, real_root, is_folder).await?;
    while let Some(mut entries) = walk.next(session, &mut results.unreadable).await? {
        entries.retain(|entry| !glob.matched(&entry.path, false).is_ignore());
        match pattern {
            None => entries.iter().for_each(|entry| results.add_file(name_of(&entry.path))),
            Some(pattern) => {
                let files = entries.iter().filter(|entry| entry.is_regular);
                let (documents, files): (Vec<_>, Vec<_>) = files
                    .map(|entry| entry.path.as_path())
                    .partition(|path| is_named_as_document(path));
                results.documents += documents.len();
                let batches = batches(files.into_iter());
                scan(session, &batches, pattern, &name_of, results).await?;
            }
        }
        if results.is_full() {
            return Ok(SearchEnd::LineLimit);
        }
    }
    Ok(SearchEnd::Complete)
}

/// The files for each run of grep. One whose name could be misread in grep's output goes alone.
fn batches<'a>(files: impl Iterator<Item = &'a Path>) -> Vec<Vec<&'a Path>> {
    let mut batches: Vec<Vec<&Path>> = Vec::new();
    let mut room = 0;
    for file in files {
        let name = bytes(file);
        let is_plain = !name.iter().any(|byte| b":\n".contains(byte));
        match batches.last_mut() {
            Some(batch) if is_plain && name.len() <= room => {
                batch.push(file);
                room -= name.len();
            }
            _ => {
                batches.push(vec![file]);
                room = if is_plain { MAX_BATCH_BYTES } else { 0 };
            }
        }
    }
    batches
}

/// Leaves the rest of the answer unread once the results are full.
async fn scan(
    session: &mut Session,
    batches: &[Vec<&Path>],
    pattern: &Pattern,
    name_of: &(impl Fn(&Path) -> PathBuf + Sync),
    results: &mut Results,
) -> Result<(), Error> {
    if batches.is_empty() {
        return Ok(());
    }
    let mut order = Script::default();
    batches.iter().for_each(|batch| order.call("scan", batch.iter().map(|file| bytes(file))));
    session.send(&order.line()).await;

    let mut coming = batches.iter();
    let mut batch: &[&Path] = &[];
    let mut line = Vec::new();
    while !results.is_full()
        && let Some(piece) = session.next_of_answer().await?
    {
        match piece {
            Piece::Note(name, _) if name == "batch" => {
                batch = coming.next().ok_or_else(nonsense)?
            }
            Piece::Note(..) => results.unreadable += 1,
            Piece::Data(data) => {
                for part in data.split_inclusive(|byte| *byte == b'\n') {
                    line.extend(&part[..part.len().min(MAX_LINE_BYTES - line.len())]);
                    if !part.ends_with(b"\n") {
                        continue;
                    }
                    if let Some((file, number, text)) = read_hit(&line, batch)
                        && let Some(at) = pattern.find(text)
                    {
                        results.add_line(name_of(file), number, text, at);
                    }
                    line.clear();
                }
            }
        }
    }
    Ok(())
}

/// A line of grep's output, which must be about a file of the batch.
fn read_hit<'a, 'b>(line: &'a [u8], batch: &[&'b Path]) -> Option<(&'b Path, u64, &'a [u8])> {
    let field = |bytes: &'a [u8]| {
        let colon = memchr::memchr(b':', bytes)?;
        Some((&bytes[..colon], &bytes[colon + 1..]))
    };
    let (file, rest) = match batch {
        [only] => (*only, line),
        _ => {
            let (name, rest) = field(line)?;
            (*batch.iter().find(|file| bytes(file) == name)?, rest)
        }
    };
    let (number, text) = field(rest)?;
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    Some((
        file,
        str::from_utf8(number).ok()?.parse().ok()?,
        text.strip_suffix(b"\n").unwrap_or(text),
    ))
}

fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_bytes()
}
