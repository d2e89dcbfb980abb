//! A PDF, page by page. `hayro-syntax` parses and decrypts it; what is here follows its text.

mod content;
mod encodings;
mod fields;
mod font;
mod layout;
mod matrix;
mod widths;

use hayro_syntax::page::Page;
use hayro_syntax::{LoadPdfError, Pdf};

use self::font::Fonts;
use crate::paging::{self, Part};
use crate::{Excerpt, Query, Result, Unreadable};

/// A scanner's stamp has fewer characters.
const FEW_CHARACTERS: usize = 100;
const END_MARK: &[u8] = b"%%EOF";
const END_BYTES: usize = 4096;

pub fn read(bytes: Vec<u8>, query: &Query) -> Result<Excerpt> {
    let is_whole = bytes.windows(END_MARK.len()).rev().take(END_BYTES).any(|it| it == END_MARK);
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Unreadable::Encrypted,
        LoadPdfError::Invalid => Unreadable::Damaged,
    })?;
    let (pages, mut fonts) = (pdf.pages(), Fonts::default());
    if pages.is_empty() {
        return Err(Unreadable::Damaged);
    }
    let mut has_text = false;
    let mut excerpt = paging::excerpt(pages.len(), query, |number, _| {
        let part = page(&pages[number - 1], &mut fonts)?;
        has_text |= !part.lines.is_empty();
        Ok(Part { heading: Some(format!("Page {number} of {}", pages.len())), ..part })
    })?;
    if !is_whole {
        if !has_text {
            return Err(Unreadable::Damaged);
        }
        excerpt.text += "[The file is cut short, so text may be missing.]\n";
    }
    Ok(excerpt)
}

fn page(page: &Page<'_>, fonts: &mut Fonts) -> Result<Part> {
    let drawn = content::follow(page, fonts)?;
    let lines = drawn.layout.into_lines();
    let characters: usize = lines.iter().map(|line| line.chars().count()).sum();
    let is_scanned = lines.is_empty() && drawn.pictured > 0.0;
    let note = match characters {
        _ if drawn.is_damaged => Some("This page is damaged, so text may be missing."),
        0 if is_scanned => Some("This page is scanned: a picture, with no text."),
        0 => Some("This page has no text."),
        ..FEW_CHARACTERS if drawn.pictured > 0.5 => Some(
            "This page is mostly a picture, perhaps scanned. Words in the picture are not read.",
        ),
        _ if lines.iter().any(|line| line.contains(font::UNKNOWN)) => {
            Some("The file does not say which characters some shapes are. They show as \u{fffd}.")
        }
        _ => None,
    };
    let notes = note.into_iter().map(str::to_owned).collect();
    Ok(Part { notes, is_scanned, ..Part::of_lines(lines) })
}
