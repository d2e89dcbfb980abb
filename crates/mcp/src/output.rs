//! Tools and their results, cut to size.

use base64::prelude::{BASE64_STANDARD, Engine};
use rmcp::model::{self, CallToolResult, ContentBlock, ResourceContents};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::config::Secrets;

const MAX_TITLE_BYTES: usize = 200;
const MAX_DESCRIPTION_BYTES: usize = 8_000;
const MAX_TEXT_BYTES: usize = 1 << 20;
const MAX_PICTURES: usize = 8;
const CUT: &str = "\n[The rest was cut off.]";

/// All of it is the server's own word.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tool {
    pub name: String,
    pub title: Option<String>,
    pub description: String,
    /// Of its arguments, not yet made safe for any provider.
    pub schema: Value,
    pub read_only: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Output {
    /// At most 1 MiB. If the server gave no text, its structured content is written here.
    pub text: String,
    /// At most eight. Nothing has checked that they are pictures.
    pub pictures: Vec<Vec<u8>>,
    /// The tool ran and failed.
    pub is_error: bool,
}

impl Tool {
    pub(crate) fn of(tool: model::Tool, secrets: &Secrets) -> Self {
        let cut = |text: &str, most| {
            let mut text = text.to_owned();
            secrets.mask_likely(&mut text);
            text[..text.floor_char_boundary(most)].to_owned()
        };
        let mut schema = Value::Object(std::sync::Arc::unwrap_or_clone(tool.input_schema));
        mask_within(&mut schema, secrets);
        let marks = tool.annotations.unwrap_or_default();
        Self {
            name: tool.name.into_owned(),
            title: tool.title.or(marks.title).map(|title| cut(&title, MAX_TITLE_BYTES)),
            description: cut(&tool.description.unwrap_or_default(), MAX_DESCRIPTION_BYTES),
            schema,
            read_only: marks.read_only_hint == Some(true),
        }
    }
}

/// A server may give its own key as an argument's default.
fn mask_within(value: &mut Value, secrets: &Secrets) {
    match value {
        Value::String(text) => secrets.mask_likely(text),
        Value::Array(items) => items.iter_mut().for_each(|item| mask_within(item, secrets)),
        Value::Object(fields) => fields.values_mut().for_each(|it| mask_within(it, secrets)),
        _ => {}
    }
}

impl Output {
    pub(crate) fn of(result: CallToolResult, secrets: &Secrets) -> Self {
        let mut output = Self { is_error: result.is_error == Some(true), ..Self::default() };
        let has_text = (result.content.iter())
            .any(|block| matches!(block, ContentBlock::Text(it) if !it.text.is_empty()));
        let mut parts: Vec<_> =
            result.content.into_iter().filter_map(|it| output.take(it)).collect();
        parts.extend(result.structured_content.filter(|_| !has_text).map(|it| it.to_string()));
        output.text = parts.join("\n");
        secrets.mask_likely(&mut output.text);
        if output.text.len() > MAX_TEXT_BYTES {
            let kept = output.text.floor_char_boundary(MAX_TEXT_BYTES - CUT.len());
            output.text = [&output.text[..kept], CUT].concat();
        }
        output
    }

    /// Keeps a picture, and returns anything else as text.
    fn take(&mut self, block: ContentBlock) -> Option<String> {
        match block {
            ContentBlock::Text(text) => Some(text.text),
            ContentBlock::Image(image) => self.take_picture(&image.data),
            ContentBlock::ResourceLink(link) => Some(format!("[Link: {} {}]", link.name, link.uri)),
            ContentBlock::Resource(embedded) => {
                match embedded.resource {
                    ResourceContents::TextResourceContents { uri, text, .. } => {
                        Some(format!("[{uri}]\n{text}"))
                    }
                    ResourceContents::BlobResourceContents {
                        mime_type: Some(kind), blob, ..
                    } if kind.starts_with("image/") => self.take_picture(&blob),
                    _ => Some("[A file that is not text was left out.]".into()),
                }
            }
            _ => Some("[Sound or other content was left out.]".into()),
        }
    }

    fn take_picture(&mut self, data: &str) -> Option<String> {
        if self.pictures.len() == MAX_PICTURES {
            return Some("[A further picture was left out.]".into());
        }
        let Ok(bytes) = BASE64_STANDARD.decode(data.replace(['\r', '\n'], "")) else {
            return Some("[A damaged picture was left out.]".into());
        };
        self.pictures.push(bytes);
        None
    }
}
