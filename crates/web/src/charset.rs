//! From a page's bytes to its text.

use encoding_rs::{Encoding, UTF_8};

/// The standard looks at 1,024 bytes, and real pages declare it later.
const HEAD_BYTES: usize = 16 << 10;

/// A byte order mark wins, then the header, then the markup's own word. Otherwise it is UTF-8.
pub(crate) fn decode(bytes: &[u8], declared: Option<&str>, is_markup: bool) -> String {
    let encoding = declared.and_then(named).or_else(|| is_markup.then(|| in_markup(bytes))?);
    encoding.unwrap_or(UTF_8).decode(bytes).0.into_owned()
}

fn named(label: &str) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
}

fn in_markup(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]).to_ascii_lowercase();
    let mut visible = head.split("<!--").enumerate().flat_map(|(index, piece)| match index {
        0 => piece.split('<'),
        _ => piece.split_once("-->").unwrap_or_default().1.split('<'),
    });
    // Markup that can be read as ASCII is not in UTF-16, whatever it says.
    visible.find_map(in_tag).map(Encoding::output_encoding)
}

fn in_tag(tag: &str) -> Option<&'static Encoding> {
    let field = [("meta", "charset"), ("?xml", "encoding")];
    let (_, field) = field.into_iter().find(|(name, _)| tag.starts_with(name))?;
    let (_, rest) = tag.split('>').next()?.split_once(field)?;
    let value = rest.trim_start().strip_prefix('=')?.trim_start_matches([' ', '"', '\'']);
    named(value.split(['"', '\'', ';', ' ', '/']).next()?)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, GBK, SHIFT_JIS};

    use super::*;

    #[test]
    fn the_declared_charset_is_found_wherever_it_is_declared() {
        for (encoding, header, text) in [
            (BIG5, Some("Big5"), "<meta charset=utf-8>台北許功蓋"),
            (BIG5, Some("nonsense"), "<!-- <meta charset=gbk> --><META CHARSET = 'big5'/>台北"),
            (
                SHIFT_JIS,
                None,
                "<meta http-equiv=Content-Type content='text/html; charset=Shift_JIS'>表",
            ),
            (GBK, None, "<?xml version=\"1.0\" encoding=\"GB2312\"?><a>你好</a>"),
            (UTF_8, None, "<meta charset=utf-16><script charset=big5></script>龜"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0, header, true), text);
        }
        assert_eq!(decode("\u{feff}龜".as_bytes(), Some("big5"), true), "龜");
        assert_eq!(
            decode("<meta charset=big5>龜".as_bytes(), None, false),
            "<meta charset=big5>龜"
        );
    }
}
