//! The text of PDF, DOCX and XLSX files. [`read`] parses what strangers made, so it is only for a
//! process that may be lost.

mod docx;
mod kind;
mod look;
mod package;
mod paging;
mod pdf;
mod symbols;
mod xlsx;
mod xml;

use serde::{Deserialize, Serialize};

pub use crate::kind::{is_named_as_document, is_pdf, may_be_document};
use crate::package::Package;
pub use crate::paging::{Excerpt, Position, Query};

pub const MAX_DOCUMENT_BYTES: usize = 100 << 20;

/// In English, for a model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Unreadable {
    #[error("it is not a PDF, DOCX or XLSX file")]
    OtherKind,
    #[error("it is in the old .doc, .xls or .ppt format. Ask for a copy as DOCX, XLSX or PDF")]
    OldFormat,
    #[error("it is larger than {} MiB, the limit for a document", MAX_DOCUMENT_BYTES >> 20)]
    TooLarge,
    #[error("it is encrypted. Ask the person for a copy without a password")]
    Encrypted,
    #[error(
        "it is scanned: it holds pictures and no text. Turn its pages into PNG files with shell \
         and look at those, or use OCR"
    )]
    Scanned,
    #[error("it is damaged or incomplete. Ask for another copy")]
    Damaged,
    #[error("it is damaged: a part of it contains itself")]
    Looping,
    #[error("it unpacks to far more than a real document does")]
    Explosive,
    #[error("it is damaged or explosive: reading it broke down or passed the memory limit")]
    Crashed,
    #[error("it is too complex: reading it passed the time limit")]
    TooSlow,
    #[error("`page` goes from 1 to {0} in this file")]
    NoSuchPage(usize),
    #[error("it ends before that offset")]
    NoSuchLine,
}

type Result<T, E = Unreadable> = std::result::Result<T, E>;

/// Goes by what the bytes are, whatever the file is called.
pub fn read(bytes: Vec<u8>, query: &Query) -> Result<Excerpt> {
    if bytes.len() > MAX_DOCUMENT_BYTES {
        return Err(Unreadable::TooLarge);
    }
    if is_pdf(&bytes) {
        return pdf::read(bytes, query);
    }
    kind::require_zip(&bytes)?;
    let mut package = Package::open(&bytes)?;
    let main = package.links("")?.of_kind("officeDocument").next().map(str::to_owned);
    let main = main.ok_or(Unreadable::OtherKind)?;
    if !main.ends_with(".xml") {
        return Err(Unreadable::OtherKind);
    }
    let root = package.stream(&main)?.next()?.ok_or(Unreadable::Damaged)?;
    match root.name.as_str() {
        "document" => docx::read(package, &main, query),
        "workbook" => xlsx::read(package, &main, query),
        _ => Err(Unreadable::OtherKind),
    }
}

/// 100 with a footnote's raised 1 must not read as 1001.
fn would_be_one_number(before: &str, after: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    before.ends_with(is_digit) && (after.starts_with(is_digit) || after.starts_with(['-', '−']))
}
