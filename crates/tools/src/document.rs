//! How the file tools treat PDF, DOCX and XLSX files.

use anybot_documents::{Excerpt, Position, is_named_as_document, is_pdf, may_be_document};

use crate::failure::Failure;
use crate::one_line;
use crate::printout::add_note;

/// In quarters of a token, for the note on reading on.
pub const NOTE_ROOM: usize = 160;

pub fn worded(Excerpt { mut text, next }: Excerpt) -> String {
    if let Some(Position { page, line, column }) = next {
        let arguments = [
            page.map(|page| format!("page {page}")),
            (line > 1).then(|| format!("offset {line}")),
            (column > 1).then(|| format!("column {column}")),
        ];
        let arguments: Vec<_> = arguments.into_iter().flatten().collect();
        add_note(&mut text, &format!("There is more. Read on with {}.", arguments.join(" and ")));
    }
    text
}

pub fn is_document(path: &str, bytes: &[u8]) -> bool {
    is_pdf(bytes) || (is_named_as_document(path) && may_be_document(bytes))
}

/// Text under a document's name opens in nothing, unless it is the source of a PDF.
pub fn would_be_broken(path: &str, content: &str) -> bool {
    is_named_as_document(path) && !is_pdf(content.as_bytes())
}

pub fn not_written(path: &str) -> Failure {
    Failure::advice(format!(
        "{} was not written: a PDF, DOCX or XLSX file is not text, and would be ruined. Make or \
         change one with shell and a library such as openpyxl or python-docx, or write a .csv or \
         .md file.",
        one_line(path)
    ))
}
