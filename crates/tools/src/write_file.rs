use anybot_computers::{Computer, Error, Fault, MAX_FILE_BYTES};
use anybot_permissions::Action;
use encoding_rs::UTF_8;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::failure::Failure;
use crate::text::{self, Form};
use crate::{Context, Output, Running, Tool, change, in_background, one_line};

/// Create or replace a UTF-8 text file, and any folders that it needs.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WriteFile {
    /// Relative to your own folder, such as notes.txt
    path: String,
    content: String,
}

impl Tool for WriteFile {
    fn action(&self) -> Action {
        Action::Write { path: self.path.clone() }
    }

    fn title(&self) -> String {
        self.path.clone()
    }

    fn run<'a>(self: Box<Self>, computer: &'a dyn Computer, _: Context<'a>) -> Running<'a> {
        Box::pin(run(*self, computer))
    }
}

async fn run(call: WriteFile, computer: &dyn Computer) -> Result<Output, Failure> {
    let WriteFile { path, content } = call;
    let failure = |error| Failure::at("write", &path, error);
    if content.len() > MAX_FILE_BYTES {
        return Err(failure(Fault::TooLarge.into()));
    }
    let before = match computer.read(path.clone()).await {
        Ok(bytes) => bytes,
        // Whatever stands in the way of the write is reported by the write.
        Err(Error::Fault(_)) => Default::default(),
        Err(error) => return Err(error.into()),
    };
    computer.write(path.clone(), content.clone().into()).await.map_err(failure)?;

    in_background(move || {
        let mut text = format!("Wrote {} bytes to {}.", content.len(), one_line(&path));
        let before = text::decode(&before, UTF_8).ok();
        if !matches!(before, Some((_, form)) if form == Form::PLAIN) {
            text += " The file that this replaced was not plain UTF-8, and the new one is. \
                     To keep an encoding or a byte-order mark, use edit_file.";
        }
        let before = before.map(|(before, _)| before).unwrap_or_default();
        Ok(Output {
            text,
            detail: Some(change::detail(&path, &before, &content)),
            ..Output::default()
        })
    })
    .await
}
