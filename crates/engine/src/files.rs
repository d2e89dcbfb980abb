//! Files between the person and a bot's folder: attachments in, previews and documents out.

use std::fs::{File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anybot_computers::{Folder, NewFile};
use anybot_platform::desktop;
use anybot_protocol::request::FILE_LIMIT;
use anybot_protocol::{Attachment, BotId, Problem};
use anybot_store::Picture;
use bytes::Bytes;
use futures_util::{Stream, StreamExt};
use tokio::io::AsyncWriteExt;

use crate::context::MOST_PICTURES;
use crate::{Engine, Result, pictures};

const ATTACHMENTS: &str = "attachments";
/// Leaves room for a number, within the 255 bytes that file systems allow.
const NAME_BYTES: usize = 200;
const SNIFFED_BYTES: u64 = 64;

/// Kinds that the desktop shows and does not run. Web pages and SVG are not here: their
/// scripts could send the bot's files anywhere.
const DOCUMENTS: &[&str] = &[
    "avif", "bmp", "csv", "docx", "epub", "flac", "gif", "heic", "ics", "jpeg", "jpg", "json",
    "log", "m4a", "markdown", "md", "mov", "mp3", "mp4", "odp", "ods", "odt", "ogg", "pdf", "png",
    "pptx", "tiff", "tsv", "txt", "wav", "webm", "webp", "xlsx",
];

impl Engine {
    /// Copies a file to the bot's computer and returns its path there. A failure leaves nothing.
    pub async fn attach(
        &self,
        bot: BotId,
        name: &str,
        declared_bytes: u64,
        mut chunks: impl Stream<Item = io::Result<Bytes>> + Unpin,
    ) -> Result<String> {
        check_size(name, declared_bytes)?;
        let new = self.folder(bot)?.create(ATTACHMENTS, &safe_name(name))?;
        let mut file = tokio::fs::File::from_std(new.file.try_clone()?);
        let mut bytes = 0;
        while let Some(chunk) = chunks.next().await.transpose()? {
            bytes += chunk.len() as u64;
            check_size(name, bytes)?;
            file.write_all(&chunk).await?;
        }
        file.flush().await?;
        let path = self.services.blocking(|_| Ok(format!("{ATTACHMENTS}/{}", new.keep()?))).await?;
        self.worker(bot)?.note_attachment(&path);
        Ok(path)
    }

    pub fn read_file(&self, bot: BotId, path: &str) -> Result<File> {
        open(&self.folder(bot)?, path)
    }

    /// Opens a copy, because the bot could swap the original for a program after the check.
    pub async fn open_file(&self, bot: BotId, path: String) -> Result<()> {
        let original = self.read_file(bot, &path)?;
        let name = safe_name(&path);
        let extension = Path::new(&name)
            .extension()
            .and_then(|extension| extension.to_str())
            .unwrap_or_default();
        if !DOCUMENTS.contains(&extension.to_lowercase().as_str()) {
            return Err(Problem::NotADocument { path });
        }
        check_size(&name, original.metadata()?.len())?;
        let copy_and_open = move |services: &crate::Services| {
            let path = tempfile::tempdir_in(services.folders.scratch())?.keep().join(name);
            let mut copy = File::create(&path)?;
            io::copy(&mut original.take(FILE_LIMIT), &mut copy)?;
            copy.set_permissions(Permissions::from_mode(0o400))?;
            desktop::open(&path).map_err(cannot_open)
        };
        self.services.blocking(copy_and_open).await
    }

    pub async fn show_file(&self, bot: BotId, path: Option<String>) -> Result<()> {
        let folder = self.folder(bot)?;
        path.as_ref().map(|path| open(&folder, path)).transpose()?;
        let relative = path.and_then(|path| folder.relative(&path)).unwrap_or_default();
        let parent = folder.path().join(relative.parent().unwrap_or(&relative));
        self.services
            .blocking(move |_| desktop::show(&parent, relative.file_name()).map_err(cannot_open))
            .await
    }

    /// Copies files from one bot's folder to another's. A failure leaves none of them.
    pub(crate) async fn hand_over(
        &self,
        from: BotId,
        to: BotId,
        paths: Vec<String>,
    ) -> Result<Vec<Attachment>> {
        let (source, target, receiver) = (self.folder(from)?, self.folder(to)?, self.worker(to)?);
        let copy = move |_: &_| {
            let mut copies = Vec::new();
            for path in paths {
                let mut new = target.create(ATTACHMENTS, &safe_name(&path))?;
                let bytes =
                    io::copy(&mut open(&source, &path)?.take(FILE_LIMIT + 1), &mut new.file)?;
                check_size(&path, bytes)?;
                copies.push((new, bytes));
            }
            let keep = |(new, bytes): (NewFile, _)| {
                let path = format!("{ATTACHMENTS}/{}", new.keep()?);
                receiver.note_attachment(&path);
                Ok(Attachment { path, bytes, picture: None })
            };
            copies.into_iter().map(keep).collect()
        };
        self.services.blocking(copy).await
    }

    /// Checks a message's attachments, and takes the first pictures among them for the model.
    pub(crate) async fn inspect_attachments(
        &self,
        bot: BotId,
        paths: Vec<String>,
    ) -> Result<(Vec<Attachment>, Vec<Picture>)> {
        if paths.is_empty() {
            return Ok(Default::default());
        }
        let folder = self.folder(bot)?;
        let inspect = move |_: &_| {
            let (mut attachments, mut pictures) = (Vec::new(), Vec::new());
            for path in paths {
                let file = open(&folder, &path)?;
                let (bytes, position) = (file.metadata()?.len(), pictures.len() as u32);
                let picture = if position < MOST_PICTURES { picture_in(file)? } else { None };
                attachments.push(Attachment {
                    path,
                    bytes,
                    picture: picture.as_ref().map(|_| position),
                });
                pictures.extend(picture);
            }
            Ok((attachments, pictures))
        };
        self.services.blocking(inspect).await
    }

    fn folder(&self, bot: BotId) -> Result<Folder> {
        Ok(Folder::new(self.worker(bot)?.folder.clone()))
    }
}

fn open(folder: &Folder, path: &str) -> Result<File> {
    folder.open(path).map_err(|_| Problem::FileUnavailable { path: path.to_owned() })
}

fn picture_in(file: File) -> Result<Option<Picture>> {
    let mut bytes = Vec::new();
    (&file).take(SNIFFED_BYTES).read_to_end(&mut bytes)?;
    if image::guess_format(&bytes).is_err() {
        return Ok(None);
    }
    file.take(FILE_LIMIT).read_to_end(&mut bytes)?;
    Ok(pictures::fit(&bytes))
}

fn check_size(name: &str, bytes: u64) -> Result<()> {
    if bytes <= FILE_LIMIT { Ok(()) } else { Err(Problem::file_too_large(name)) }
}

pub(crate) fn cannot_open(error: io::Error) -> Problem {
    Problem::CannotOpen { detail: error.to_string() }
}

/// The last part of a path, with no control characters. A long name loses its middle, not its extension.
pub(crate) fn safe_name(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or_default().trim().replace(char::is_control, "_");
    if name.trim_matches('.').is_empty() {
        return "file".to_owned();
    }
    if name.len() <= NAME_BYTES {
        return name;
    }
    let (head, tail) =
        (name.floor_char_boundary(NAME_BYTES - 23), name.ceil_char_boundary(name.len() - 20));
    format!("{}…{}", &name[..head], &name[tail..])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_name_becomes_one_plain_name_with_its_extension(path in "[./\\n\\x00 ]{0,4}[a龜🐢]{0,120}(\\.pdf)?") {
            let name = safe_name(&path);
            prop_assert!(name.len() <= NAME_BYTES && !name.contains(char::is_control));
            prop_assert_eq!(Path::new(&name).file_name().and_then(|name| name.to_str()), Some(name.as_str()));
            prop_assert_eq!(name.ends_with(".pdf"), path.ends_with(".pdf"));
        }
    }
}
