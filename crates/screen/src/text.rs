//! Text cut into what one key event can carry.

use unicode_segmentation::UnicodeSegmentation;

use crate::keys::Key;

/// macOS drops whatever an event holds beyond this.
const MAX_CHUNK_UNITS: usize = 20;

#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Chunk(&'a str),
    Key(Key),
}

pub fn pieces(mut text: &str) -> Result<Vec<Piece<'_>>, String> {
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let (piece, length) = match first {
            '\r' if text.starts_with("\r\n") => (Piece::Key(Key::Enter), 2),
            '\r' | '\n' => (Piece::Key(Key::Enter), 1),
            '\t' => (Piece::Key(Key::Tab), 1),
            _ if first.is_control() => {
                return Err(format!(
                    "The text holds the control character U+{:04X}, which cannot be typed. \
                     Leave it out, or press it as a key.",
                    u32::from(first)
                ));
            }
            _ => {
                let length = chunk_length(text);
                (Piece::Chunk(&text[..length]), length)
            }
        };
        pieces.push(piece);
        text = &text[length..];
    }
    Ok(pieces)
}

/// In bytes. Only a character that is by itself too long is cut, between its code points.
fn chunk_length(text: &str) -> usize {
    let mut units = 0;
    let too_far = text.char_indices().find(|(_, next)| {
        units += next.len_utf16();
        units > MAX_CHUNK_UNITS || next.is_control()
    });
    let Some((limit, _)) = too_far else { return text.len() };
    let starts = text.grapheme_indices(true).skip(1).map(|(start, _)| start);
    starts.take_while(|start| *start <= limit).last().unwrap_or(limit)
}
