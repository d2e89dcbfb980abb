use anybot_computers::{Computer, clip};
use anybot_documents::{Query, Unreadable, is_named_as_document, may_be_document};
use anybot_permissions::Action;
use anybot_protocol::CallDetail;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::failure::Failure;
use crate::printout::add_note;
use crate::{Context, Output, Place, Running, Tool, document, in_background, one_line, text};

const USUAL_LINES: usize = 2000;
const MAX_CHARACTERS: usize = 40_000;

/// Read a text, PDF, DOCX or XLSX file, or look at a picture.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadFile {
    path: String,
    /// PDF page or sheet to start at, from 1
    page: Option<usize>,
    /// First line, from 1
    offset: Option<usize>,
    /// Number of lines, default 2000
    limit: Option<usize>,
    /// Where to start in a very long first line
    column: Option<usize>,
    /// Only if it is not UTF-8, such as big5
    encoding: Option<String>,
}

impl Tool for ReadFile {
    fn action(&self) -> Action {
        Action::Read { path: self.path.clone() }
    }

    fn title(&self) -> String {
        self.path.clone()
    }

    fn run<'a>(
        self: Box<Self>,
        Place { computer, .. }: Place<'a>,
        context: Context<'a>,
    ) -> Running<'a> {
        Box::pin(async move {
            // Going by the name first spares fetching a document twice.
            let is_named = is_named_as_document(&self.path);
            if is_named && let Some(output) = self.as_document(computer, context).await? {
                return Ok(output);
            }
            let read = computer.read(self.path.clone()).await;
            let bytes = read.map_err(|error| Failure::at("read", &self.path, error))?;
            if !is_named
                && may_be_document(&bytes)
                && let Some(output) = self.as_document(computer, context).await?
            {
                return Ok(output);
            }
            in_background(move || self.present(&bytes)).await
        })
    }
}

impl ReadFile {
    /// `None` if it turns out to be something else.
    async fn as_document(
        &self,
        computer: &dyn Computer,
        context: Context<'_>,
    ) -> Result<Option<Output>, Failure> {
        let mut room = MAX_CHARACTERS;
        if let Some(shown) = context.room {
            room = room.min((shown.tokens().await as usize).saturating_mul(4));
        }
        let query = Query {
            page: self.page,
            line: self.offset.unwrap_or(1),
            column: self.column.unwrap_or(1),
            most_lines: self.lines(),
            room: room.saturating_sub(document::NOTE_ROOM),
        };
        let site = context.computers.workstation().site();
        let reading = computer.read_document(self.path.clone(), query, site).await;
        match reading.map_err(|error| Failure::at("read", &self.path, error))? {
            Ok(excerpt) => Ok(Some(Output::success(document::worded(excerpt)))),
            Err(Unreadable::OtherKind) => Ok(None),
            Err(why) => {
                Err(Failure::advice(format!("Cannot read {}: {why}.", one_line(&self.path))))
            }
        }
    }

    fn lines(&self) -> usize {
        self.limit.filter(|limit| *limit > 0).unwrap_or(USUAL_LINES)
    }

    fn present(&self, bytes: &[u8]) -> Result<Output, Failure> {
        if let Some(media_type) = picture_type(bytes) {
            return Ok(Output {
                text: format!("{} is a picture ({media_type}).", one_line(&self.path)),
                picture: Some(bytes.to_vec()),
                detail: Some(CallDetail::Picture { media_type: media_type.to_owned() }),
                ..Output::default()
            });
        }
        let encoding = text::encoding(self.encoding.as_deref())?;
        let (text, _) = text::decode(bytes, encoding).map_err(|fault| fault.at(&self.path))?;
        let from_one = |number: Option<usize>| number.unwrap_or(1).max(1);
        let text = page(&text, from_one(self.offset), from_one(self.column), self.lines())?;
        Ok(Output { text, ..Output::default() })
    }
}

/// The kinds of picture that models accept.
fn picture_type(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', b'\r', b'\n', 0x1a, b'\n', ..] => Some("image/png"),
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] if bytes.contains(&0) => Some("image/gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ => None,
    }
}

fn page(text: &str, first: usize, column: usize, limit: usize) -> Result<String, Failure> {
    if text.is_empty() {
        return Ok("[The file is empty]".into());
    }
    let total = text.lines().count();
    let mut lines = text.split_inclusive('\n').skip(first - 1).take(limit);
    let Some(line) = lines.next() else {
        let advice = format!("The file ends at line {total}. Give an offset from 1 to {total}.");
        return Err(Failure::advice(advice));
    };
    let line = &line[clip(line, column - 1).len()..];
    let mut shown = clip(line, MAX_CHARACTERS).to_owned();
    if shown.len() < line.len() {
        let next = column + MAX_CHARACTERS;
        let note = format!(
            "Line {first} of {total} goes on. Read on with offset {first} and column {next}."
        );
        add_note(&mut shown, &note);
        return Ok(shown);
    }

    let mut room = MAX_CHARACTERS - shown.chars().count();
    let mut last = first;
    for line in lines {
        let Some(left) = room.checked_sub(line.chars().count()) else { break };
        shown += line;
        (room, last) = (left, last + 1);
    }
    if last < total {
        let note = format!("Lines {first} to {last} of {total}. Read on with offset {}.", last + 1);
        add_note(&mut shown, &note);
    } else if first > 1 || column > 1 {
        add_note(&mut shown, &format!("Lines {first} to {last} of {total}."));
    }
    Ok(shown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_says_where_it_is_unless_it_is_the_whole_file() {
        let page = |first, limit| page("a\r\nb\nc", first, 1, limit).unwrap();
        assert_eq!(page(1, 9), "a\r\nb\nc");
        assert_eq!(page(2, 1), "b\n[Lines 2 to 2 of 3. Read on with offset 3.]");
        assert_eq!(page(3, usize::MAX), "c\n[Lines 3 to 3 of 3.]");
    }

    #[test]
    fn a_line_that_does_not_fit_waits_for_the_next_page_and_is_read_by_column() {
        let text = format!("short\n{}end\n", "龜".repeat(MAX_CHARACTERS));
        let page = |first, column| page(&text, first, column, 9).unwrap();
        assert_eq!(page(1, 1), "short\n[Lines 1 to 1 of 2. Read on with offset 2.]");
        assert!(
            page(2, 1)
                .ends_with("龜\n[Line 2 of 2 goes on. Read on with offset 2 and column 40001.]")
        );
        assert_eq!(page(2, 40_001), "end\n[Lines 2 to 2 of 2.]");
    }
}
