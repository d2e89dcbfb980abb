use anybot_computers::clip;
use anybot_permissions::Action;
use anybot_protocol::CallDetail;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::failure::Failure;
use crate::printout::add_note;
use crate::{Context, Output, Place, Running, Tool, in_background, one_line, text};

const USUAL_LINES: usize = 2000;
const MAX_CHARACTERS: usize = 40_000;

/// Read a text file, or look at a picture.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadFile {
    path: String,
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

    fn run<'a>(self: Box<Self>, Place { computer, .. }: Place<'a>, _: Context<'a>) -> Running<'a> {
        Box::pin(async move {
            let read = computer.read(self.path.clone()).await;
            let bytes = read.map_err(|error| Failure::at("read", &self.path, error))?;
            in_background(move || self.present(&bytes)).await
        })
    }
}

impl ReadFile {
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
        let limit = self.limit.filter(|limit| *limit > 0).unwrap_or(USUAL_LINES);
        let from_one = |number: Option<usize>| number.unwrap_or(1).max(1);
        let text = page(&text, from_one(self.offset), from_one(self.column), limit)?;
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
