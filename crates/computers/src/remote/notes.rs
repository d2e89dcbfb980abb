//! Tells a script's notes from the data around them. A note is a separator byte, a random mark,
//! some words and a newline.

use bytes::{Buf, Bytes, BytesMut};

const SEPARATOR: u8 = 0x1e;
const MAX_NOTE_BYTES: usize = 4096;

#[derive(Debug, PartialEq)]
pub enum Piece {
    Data(Bytes),
    /// Its first word, and the rest.
    Note(String, String),
}

pub struct Splitter {
    opening: Vec<u8>,
    pub unsplit: BytesMut,
}

impl Splitter {
    pub fn new(mark: &str) -> Self {
        Self { opening: [&[SEPARATOR], mark.as_bytes()].concat(), unsplit: BytesMut::new() }
    }

    /// Holds back only what may turn out to be a note.
    pub fn next(&mut self) -> Option<Piece> {
        let bytes = &self.unsplit[..];
        let may_open = |at: &usize| bytes[*at..].iter().zip(&self.opening).all(|(a, b)| a == b);
        let data = memchr::memchr_iter(SEPARATOR, bytes).find(may_open).unwrap_or(bytes.len());
        if data > 0 {
            return Some(Piece::Data(self.unsplit.split_to(data).freeze()));
        }
        let rest = bytes.get(self.opening.len()..)?;
        let end = memchr::memchr(b'\n', rest)
            .or_else(|| (rest.len() > MAX_NOTE_BYTES).then_some(MAX_NOTE_BYTES))?;
        let words = String::from_utf8_lossy(&rest[..end]);
        let (name, words) = words.split_once(' ').unwrap_or((&words, ""));
        let note = Piece::Note(name.to_owned(), words.to_owned());
        self.unsplit.advance(self.opening.len() + end + 1);
        Some(note)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn data_and_notes_come_apart_wherever_the_stream_is_cut(
            parts in prop::collection::vec("[\x1ema\n]{0,8}", 1..5),
            size in 1..20usize,
        ) {
            let stream: String = parts.iter().map(|part| format!("{part}\x1emarkexited 0 1\n")).collect();
            let mut splitter = Splitter::new("mark");
            let mut seen = String::new();
            for chunk in stream.as_bytes().chunks(size) {
                splitter.unsplit.extend(chunk);
                while let Some(piece) = splitter.next() {
                    match piece {
                        Piece::Data(data) => seen += str::from_utf8(&data).unwrap(),
                        Piece::Note(name, words) => seen += &format!("<{name}:{words}>"),
                    }
                }
            }
            prop_assert_eq!(seen, parts.join("<exited:0 1>") + "<exited:0 1>");
        }
    }
}
