use anybot_computers::{Computer, Error, Fault, MAX_FILE_BYTES};
use anybot_documents::is_pdf;
use anybot_permissions::Action;
use encoding_rs::UTF_8;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::failure::Failure;
use crate::text::{self, Form};
use crate::{Context, Output, Place, Running, Tool, change, document, in_background, one_line};

/// Create or replace a UTF-8 text file, and any folders that it needs.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WriteFile {
    /// Relative to the home folder, such as notes.txt
    path: String,
    content: String,
}

impl Tool for WriteFile {
    fn action(&self) -> Action {
        Action::Write { path: self.path.clone() }
    }

    fn check(&self) -> Result<(), Failure> {
        match document::would_be_broken(&self.path, &self.content) {
            true => Err(document::not_written(&self.path)),
            false => Ok(()),
        }
    }

    fn title(&self) -> String {
        self.path.clone()
    }

    fn preview<'a>(&'a self, computer: &'a dyn Computer) -> Running<'a, String> {
        Box::pin(async { Ok(change::diff_in(self.clone().plan(computer).await?)) })
    }

    fn run<'a>(self: Box<Self>, Place { computer, .. }: Place<'a>, _: Context<'a>) -> Running<'a> {
        Box::pin(async move {
            let output = self.clone().plan(computer).await?;
            let written = computer.write(self.path.clone(), self.content.into()).await;
            written.map(|()| output).map_err(|error| Failure::at("write", &self.path, error))
        })
    }
}

impl WriteFile {
    /// The result once the file is written.
    async fn plan(self, computer: &dyn Computer) -> Result<Output, Failure> {
        let Self { path, content } = self;
        if content.len() > MAX_FILE_BYTES {
            return Err(Failure::at("write", &path, Fault::TooLarge.into()));
        }
        let before = match computer.read(path.clone()).await {
            Ok(bytes) if is_pdf(&bytes) && !is_pdf(content.as_bytes()) => {
                return Err(document::not_written(&path));
            }
            Ok(bytes) => Some(bytes),
            Err(Error::Fault(Fault::TooLarge)) => None,
            // Whatever else stands in the way of the write is reported by the write.
            Err(Error::Fault(_)) => Some(Default::default()),
            Err(error) => return Err(error.into()),
        };
        in_background(move || {
            let mut text = format!("Wrote {} bytes to {}.", content.len(), one_line(&path));
            let decoded = before.as_ref().and_then(|bytes| text::decode(bytes, UTF_8).ok());
            if before.is_some() && !matches!(decoded, Some((_, form)) if form == Form::PLAIN) {
                text += " The file that this replaced was not plain UTF-8, and the new one is. \
                         To keep an encoding or a byte-order mark, use edit_file.";
            }
            // The diff must show that something is replaced, even where it cannot show what.
            let before = decoded.map_or("…\n".into(), |(before, _)| before);
            let detail = Some(change::detail(&path, &before, &content));
            Ok(Output { text, detail, ..Output::default() })
        })
        .await
    }
}
