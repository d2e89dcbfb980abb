//! A file's bytes as text, and back. An encoding is never guessed.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::failure::Failure;
use crate::one_line;

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Form {
    pub encoding: &'static Encoding,
    pub marked: bool,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NotText {
    #[error("is a binary file of {0} bytes, not text. Use shell to work with it.")]
    Binary(usize),
    #[error(
        "is not {0} text, and was left as it is. If you know its encoding, give it as the \
         encoding argument, such as big5, gbk, shift_jis or windows-1252."
    )]
    OtherEncoding(&'static str),
    #[error("has a byte-order mark for {0}, but is not valid {0}. Use shell to look at its bytes.")]
    Damaged(&'static str),
}

impl NotText {
    pub fn at(self, path: &str) -> Failure {
        Failure::advice(format!("{} {self}", one_line(path)))
    }
}

pub fn encoding(label: Option<&str>) -> Result<&'static Encoding, Failure> {
    let Some(label) = label else { return Ok(UTF_8) };
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Failure::advice(format!(
            "There is no encoding named \"{}\". Use a name such as utf-8, utf-16le, big5, gbk, \
             shift_jis, euc-kr or windows-1252.",
            one_line(label)
        ))
    })
}

/// A byte-order mark outranks `encoding`, and is not part of the text.
pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> Result<(String, Form), NotText> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((encoding, 0));
    let binary = NotText::Binary(bytes.len());
    match encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]) {
        Some(text) if text.contains('\0') => Err(binary),
        Some(text) => Ok((text.into_owned(), Form { encoding, marked: mark > 0 })),
        None if mark > 0 => Err(NotText::Damaged(encoding.name())),
        None if bytes.contains(&0) || bytes.starts_with(b"%PDF-") => Err(binary),
        None => Err(NotText::OtherEncoding(encoding.name())),
    }
}

impl Form {
    pub const PLAIN: Self = Self { encoding: UTF_8, marked: false };

    /// `None` unless the bytes read back as exactly this text.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let whole: String =
            self.marked.then_some(BYTE_ORDER_MARK).into_iter().chain(text.chars()).collect();
        // encoding_rs only decodes UTF-16.
        let bytes = if self.encoding == UTF_16LE {
            whole.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            whole.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(&whole).0.into_owned()
        };
        let read_back =
            self.encoding.decode_without_bom_handling_and_without_replacement(&bytes)?;
        (read_back == whole).then_some(bytes)
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, SHIFT_JIS};

    use super::*;

    #[test]
    fn a_mark_selects_the_decoder_and_is_written_back() {
        for bytes in [&b"\xef\xbb\xbf\xe5\x8f\xb0"[..], b"\xff\xfe\xf0\x53", b"\xfe\xff\x53\xf0"] {
            let (text, form) = decode(bytes, BIG5).unwrap();
            assert_eq!(text, "台");
            assert_eq!(form.encode(&text).unwrap(), bytes);
        }
    }

    #[test]
    fn what_is_not_text_says_why() {
        assert_eq!(decode(b"\xa5\x78", UTF_8), Err(NotText::OtherEncoding("UTF-8")));
        assert_eq!(decode(b"\xff\xfe\x00\xd8", UTF_8), Err(NotText::Damaged("UTF-16LE")));
        for binary in [&b"a\0b"[..], b"\xa5\0", b"%PDF-1.7\n\xe2\xe3", b"\xff\xfe\0\0a\0\0\0"] {
            assert_eq!(decode(binary, UTF_8), Err(NotText::Binary(binary.len())));
        }
    }

    #[test]
    fn a_character_that_would_come_back_as_another_is_not_encoded() {
        assert_eq!(Form { encoding: BIG5, marked: false }.encode("🐢"), None);
        assert_eq!(Form { encoding: SHIFT_JIS, marked: false }.encode("¥"), None);
    }
}
