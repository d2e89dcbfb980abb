use anybot_computers::{Computer, MAX_FILE_BYTES};
use anybot_permissions::Action;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::failure::Failure;
use crate::replace::{Refusal, replace};
use crate::{
    Context, Output, Place, Running, Tool, change, document, in_background, one_line, text,
};

/// Replace exact text in a file, leaving the rest untouched.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EditFile {
    path: String,
    /// The text to replace. It must occur exactly once, unless all is true
    old: String,
    new: String,
    /// Replace every occurrence
    all: Option<bool>,
    /// Only if it is not UTF-8, such as big5
    encoding: Option<String>,
}

impl Tool for EditFile {
    fn action(&self) -> Action {
        Action::Write { path: self.path.clone() }
    }

    fn title(&self) -> String {
        self.path.clone()
    }

    fn preview<'a>(&'a self, computer: &'a dyn Computer) -> Running<'a, String> {
        Box::pin(async { Ok(change::diff_in(self.clone().plan(computer).await?.1)) })
    }

    fn run<'a>(self: Box<Self>, Place { computer, .. }: Place<'a>, _: Context<'a>) -> Running<'a> {
        Box::pin(async move {
            let path = self.path.clone();
            let (after, output) = self.plan(computer).await?;
            let written = computer.write(path.clone(), after.into()).await;
            written.map(|()| output).map_err(|error| Failure::at("edit", &path, error))
        })
    }
}

impl EditFile {
    /// The file's new bytes, and the result once they are written.
    async fn plan(self, computer: &dyn Computer) -> Result<(Vec<u8>, Output), Failure> {
        let before = computer.read(self.path.clone()).await;
        let before = before.map_err(|error| Failure::at("edit", &self.path, error))?;
        in_background(move || self.apply(&before)).await
    }

    fn apply(&self, bytes: &[u8]) -> Result<(Vec<u8>, Output), Failure> {
        let path = one_line(&self.path);
        if document::is_document(&self.path, bytes) {
            return Err(document::not_written(&self.path));
        }
        let refuse = |reason: String| Failure::advice(format!("{path} was not changed: {reason}"));
        let encoding = text::encoding(self.encoding.as_deref())?;
        let (before, form) = text::decode(bytes, encoding).map_err(|fault| fault.at(&path))?;
        let name = form.encoding.name();
        if form.encode(&before).as_deref() != Some(bytes) {
            return Err(refuse(format!(
                "saving it as {name} would alter other bytes too. Check the encoding, or change \
                 the bytes with shell."
            )));
        }

        let (after, count) = replace(&before, &self.old, &self.new, self.all.unwrap_or(false))
            .map_err(|refusal| refuse(refusal.to_string()))?;
        let bytes = form.encode(&after).ok_or_else(|| {
            refuse(format!("{name} cannot hold some characters of `new`. Use other characters."))
        })?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(refuse(Refusal::TooLarge.to_string()));
        }
        let output = Output {
            text: format!(
                "Replaced {count} {} in {path}.",
                if count == 1 { "match" } else { "matches" }
            ),
            detail: Some(change::detail(&self.path, &before, &after)),
            ..Output::default()
        };
        Ok((bytes, output))
    }
}
