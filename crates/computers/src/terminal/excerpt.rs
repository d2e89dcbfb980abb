//! Cuts output down to what a model is given, always between characters.

use std::io;
use std::ops::Range;

use super::spool::Spool;

const CHARACTERS_AT_EACH_END: usize = 6000;
const PAGE_CHARACTERS: usize = 2 * CHARACTERS_AT_EACH_END;
const WIDEST_CHARACTER: usize = 4;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Excerpt {
    pub head: String,
    /// What follows `head`, if the output was too long to give whole.
    pub gap: Option<Gap>,
    /// Bytes that are not UTF-8 were replaced.
    pub garbled: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Gap {
    /// Byte offsets in the whole output.
    pub left_out: Range<u64>,
    pub tail: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Page {
    pub text: String,
    /// Starts later than was asked if that part is no longer kept.
    pub bytes: Range<u64>,
    pub total_bytes: u64,
    pub garbled: bool,
}

/// The first `characters` characters of `text`.
pub fn clip(text: &str, characters: usize) -> &str {
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end])
}

/// Both ends of the output from `start`, and the offset at which they stop.
pub fn excerpt(spool: &Spool, start: u64, growing: bool) -> io::Result<(Excerpt, u64)> {
    let end = whole_end(spool, growing)?.max(start);
    let kept = spool.kept_from(start);
    let head = match kept.start == start {
        true => first_characters(spool, start..kept.end.min(end), CHARACTERS_AT_EACH_END)?,
        false => Vec::new(),
    };
    let head_end = start + head.len() as u64;

    // One character more than is needed, since the read may begin inside one.
    let reach = ((CHARACTERS_AT_EACH_END + 1) * WIDEST_CHARACTER) as u64;
    let last = spool.read(end.saturating_sub(reach).max(head_end)..end)?;
    let surplus = widths(&last).count().saturating_sub(CHARACTERS_AT_EACH_END);
    let tail = &last[widths(&last).take(surplus).sum()..];

    let garbled = str::from_utf8(&head).is_err() || str::from_utf8(tail).is_err();
    let left_out = head_end..end - tail.len() as u64;
    let head = String::from_utf8_lossy(&head).into_owned();
    let tail = String::from_utf8_lossy(tail).into_owned();
    let excerpt = match left_out.is_empty() {
        true => Excerpt { head: head + &tail, gap: None, garbled },
        false => Excerpt { head, gap: Some(Gap { left_out, tail }), garbled },
    };
    Ok((excerpt, end))
}

pub fn page(spool: &Spool, offset: u64, growing: bool) -> io::Result<Page> {
    let total_bytes = whole_end(spool, growing)?;
    let mut kept = spool.kept_from(offset);
    if kept.end < spool.length() {
        // The character that straddles the end of the first stretch is only partly kept.
        kept.end -= unfinished_bytes(spool, kept.end)?;
        if kept.is_empty() {
            kept = spool.kept_from(kept.end + WIDEST_CHARACTER as u64);
        }
    }
    let end = kept.end.min(total_bytes);
    let mut start = kept.start.min(end);
    if start > 0 {
        let lead = spool.read(start..end.min(start + WIDEST_CHARACTER as u64 - 1))?;
        start += lead.iter().take_while(|byte| matches!(byte, 0x80..0xc0)).count() as u64;
    }
    let bytes = first_characters(spool, start..end, PAGE_CHARACTERS)?;
    Ok(Page {
        text: String::from_utf8_lossy(&bytes).into_owned(),
        bytes: start..start + bytes.len() as u64,
        total_bytes,
        garbled: str::from_utf8(&bytes).is_err(),
    })
}

fn first_characters(spool: &Spool, range: Range<u64>, count: usize) -> io::Result<Vec<u8>> {
    let reach = range.start + (count * WIDEST_CHARACTER) as u64;
    let mut bytes = spool.read(range.start..range.end.min(reach))?;
    bytes.truncate(widths(&bytes).take(count).sum());
    Ok(bytes)
}

/// The end of the output, short of a character whose last bytes are still to come.
fn whole_end(spool: &Spool, growing: bool) -> io::Result<u64> {
    Ok(spool.length() - if growing { unfinished_bytes(spool, spool.length())? } else { 0 })
}

fn unfinished_bytes(spool: &Spool, end: u64) -> io::Result<u64> {
    let last = spool.read(end.saturating_sub(WIDEST_CHARACTER as u64)..end)?;
    let invalid = last.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
    let unfinished = str::from_utf8(invalid).is_err_and(|error| error.error_len().is_none());
    Ok(if unfinished { invalid.len() as u64 } else { 0 })
}

/// The length in bytes of each character. An invalid sequence is one, as it is when shown.
fn widths(bytes: &[u8]) -> impl Iterator<Item = usize> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let invalid = Some(chunk.invalid().len()).filter(|length| *length > 0);
        chunk.valid().chars().map(char::len_utf8).chain(invalid)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use tempfile::TempDir;

    use super::*;

    fn spool_of(bytes: &[u8], kept_at_each_end: u64) -> (Spool, TempDir) {
        let scratch = tempfile::tempdir().unwrap();
        let mut spool = Spool::keeping(kept_at_each_end, scratch.path().into());
        spool.append(bytes);
        (spool, scratch)
    }

    #[test]
    fn twelve_thousand_characters_come_whole_and_one_more_is_cut() {
        let (mut spool, _scratch) = spool_of("龜".repeat(12_000).as_bytes(), 1 << 20);
        assert_eq!(excerpt(&spool, 0, false).unwrap().0.head, "龜".repeat(12_000));

        spool.append("龜".as_bytes());
        let gap = Gap { left_out: 18_000..18_003, tail: "龜".repeat(6000) };
        assert_eq!(excerpt(&spool, 0, false).unwrap().0.gap, Some(gap));
    }

    #[test]
    fn half_a_character_waits_for_its_other_half_while_one_can_come() {
        let (mut spool, _scratch) = spool_of(&"a龜".as_bytes()[..3], 1 << 20);
        assert!(excerpt(&spool, 0, false).unwrap().0.garbled);

        let (first, end) = excerpt(&spool, 0, true).unwrap();
        spool.append(&"龜".as_bytes()[2..]);
        let (second, _) = excerpt(&spool, end, true).unwrap();
        assert_eq!((first.head.as_str(), second.head.as_str()), ("a", "龜"));
    }

    #[test]
    fn unread_output_that_is_no_longer_kept_counts_as_left_out() {
        let (spool, _scratch) = spool_of(&[b'x'; 200_000], 30_000);
        let gap = Gap { left_out: 50_000..194_000, tail: "x".repeat(6000) };
        let expected = Excerpt { head: String::new(), gap: Some(gap), garbled: false };
        assert_eq!(excerpt(&spool, 50_000, false).unwrap(), (expected, 200_000));
    }

    proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 32, ..crate::seeded() })]

        #[test]
        fn an_excerpt_is_the_two_ends_of_the_text(unit in "[a龜é🐢\n]{1,5}", times in 0..9000usize) {
            let text = unit.repeat(times);
            let (spool, _scratch) = spool_of(text.as_bytes(), 30_000);
            let (Excerpt { head, gap, garbled }, _) = excerpt(&spool, 0, true).unwrap();
            prop_assert!(!garbled);
            match gap {
                None => prop_assert!(head == text),
                Some(Gap { left_out, tail }) => {
                    prop_assert!(head == text[..left_out.start as usize]);
                    prop_assert!(tail == text[left_out.end as usize..]);
                    prop_assert_eq!((head.chars().count(), tail.chars().count()), (6000, 6000));
                }
            }
        }

        #[test]
        fn pages_reach_the_end_on_whole_characters(unit in "[a龜é🐢]{1,5}", times in 0..9000usize) {
            let text = unit.repeat(times);
            let (spool, _scratch) = spool_of(text.as_bytes(), 30_001);
            let (mut offset, mut seen) = (0, 0);
            while offset < text.len() as u64 {
                let page = page(&spool, offset, false).unwrap();
                prop_assert!(page.bytes.end > offset);
                prop_assert!(page.text == text[page.bytes.start as usize..page.bytes.end as usize]);
                offset = page.bytes.end;
                seen += page.text.len();
            }
            prop_assert!(seen >= text.len().min(60_002 - 6));
        }
    }
}
