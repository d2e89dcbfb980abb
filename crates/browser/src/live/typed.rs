//! What the person has typed, kept in memory only, so as to blank it out wherever a page repeats
//! it.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use url::Url;

const BLANK: &str = "[hidden]";
/// Anything shorter is all over every page. A character outside ASCII counts twice.
const SHORTEST: usize = 3;
/// Anything shorter is blanked out only where it stands as a word, in the same case.
const DISTINCTIVE: usize = 6;
/// Of a secret that was cut short. Were less to be blanked out, a model could spell the secret out
/// a letter at a time, by seeing which of its guesses vanish.
const SHORTEST_START_BYTES: usize = 16;
const MOST_KEPT_BYTES: usize = 4 << 20;

/// A login outlasts its browser, and so do the pages that repeat it.
static BY_PROFILE: Mutex<BTreeMap<PathBuf, Arc<Mutex<Typed>>>> = Mutex::new(BTreeMap::new());

#[derive(Default)]
pub(crate) struct Typed {
    kept: BTreeSet<String>,
    kept_bytes: usize,
    /// The keys since the caret last jumped.
    run: String,
    is_erasing: bool,
}

impl Typed {
    pub fn of(profile: &Path) -> Arc<Mutex<Self>> {
        let mut all = BY_PROFILE.lock();
        all.retain(|profile, _| profile.exists());
        let typed = all.entry(profile.to_owned()).or_default();
        // The last browser may have ended in the middle of a take-over.
        typed.lock().end_run();
        typed.clone()
    }

    pub fn push(&mut self, character: char) {
        self.is_erasing = false;
        if self.run.len() < MOST_KEPT_BYTES {
            self.run.push(character);
        }
    }

    pub fn paste(&mut self, text: &str) {
        self.remember(text);
        text.chars().for_each(|character| self.push(character));
    }

    /// A password with a slip at its end is still a secret.
    pub fn backspace(&mut self) {
        if !std::mem::replace(&mut self.is_erasing, true) {
            self.remember(&self.run.clone());
        }
        self.run.pop();
    }

    pub fn end_run(&mut self) {
        let run = std::mem::take(&mut self.run);
        self.remember(&run);
    }

    pub fn remember(&mut self, text: &str) {
        for line in text.lines() {
            let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
            let bytes = line.len();
            if weight(&line) >= SHORTEST
                && self.kept_bytes + bytes <= MOST_KEPT_BYTES
                && self.kept.insert(line)
            {
                self.kept_bytes += bytes;
            }
        }
    }

    /// The bot has to know which page it is on, but not the tokens that lead there.
    pub fn remember_address(&mut self, url: &Url) {
        for (_, value) in url.query_pairs().filter(|(_, value)| weight(value) >= DISTINCTIVE) {
            self.remember(&value);
        }
        for part in [url.password(), url.fragment()].into_iter().flatten() {
            self.remember(part);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.secrets().next().is_none()
    }

    fn secrets(&self) -> impl Iterator<Item = &str> {
        let run = Some(self.run.trim()).filter(|run| weight(run) >= SHORTEST);
        self.kept.iter().map(String::as_str).chain(run)
    }

    /// The bytes to hide, in order.
    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = Vec::<Range<usize>>::new();
        let mut by_first = HashMap::<char, Vec<&str>>::new();
        for secret in self.secrets() {
            let first = secret.chars().next().unwrap_or_default();
            by_first.entry(first.to_ascii_lowercase()).or_default().push(secret);
        }
        if by_first.is_empty() {
            return found;
        }
        for (at, _) in text.char_indices() {
            let end = readings(&text[at..])
                .filter_map(|(first, _)| by_first.get(&first.to_ascii_lowercase()))
                .flatten()
                .filter_map(|secret| end_of(secret, text, at))
                .max();
            match (end, found.last_mut()) {
                (Some(end), Some(last)) if at < last.end => last.end = last.end.max(end),
                (end, _) => found.extend(end.map(|end| at..end)),
            }
        }
        found
    }

    pub fn blank_out(&self, text: &str) -> String {
        let (mut shown, mut from) = (String::with_capacity(text.len()), 0);
        for hidden in self.find(text) {
            shown.extend([&text[from..hidden.start], BLANK]);
            from = hidden.end;
        }
        shown + &text[from..]
    }

    /// The site stays, since the rules go by it.
    pub fn blank_out_address(&self, mut url: Url) -> Url {
        let _ = (url.set_username(""), url.set_password(None));
        url.set_path(&self.blank_out(url.path()));
        url.set_query(url.query().map(|query| self.blank_out(query)).as_deref());
        url.set_fragment(url.fragment().map(|fragment| self.blank_out(fragment)).as_deref());
        url
    }
}

fn weight(text: &str) -> usize {
    let weights = text.chars().take(DISTINCTIVE).map(|it| if it.is_ascii() { 1 } else { 2 });
    weights.sum()
}

/// Where the secret ends, if it begins at `start`, however it is written or cut short.
fn end_of(secret: &str, text: &str, start: usize) -> Option<usize> {
    let is_distinctive = weight(secret) >= DISTINCTIVE;
    let mut ends = vec![start];
    for (matched, wanted) in secret.char_indices() {
        let is_wanted =
            |found: char| found == wanted || is_distinctive && found.eq_ignore_ascii_case(&wanted);
        let further = |&at: &usize| {
            readings(&text[at..]).filter(move |it| is_wanted(it.0)).map(move |it| at + it.1)
        };
        let mut next: Vec<usize> = ends.iter().flat_map(further).collect();
        if next.is_empty() {
            let is_cut =
                |end: &usize| text[*end..].starts_with('…') || text[*end..].starts_with("...");
            return ends.into_iter().find(is_cut).filter(|_| matched >= SHORTEST_START_BYTES);
        }
        next.sort_unstable();
        next.dedup();
        ends = next;
    }
    let is_word = |it: char| it.is_ascii_alphanumeric();
    let before = &text.as_bytes()[..start];
    let joins_on = secret.starts_with(is_word)
        && text[..start].ends_with(is_word)
        && !matches!(before, [.., b'%', _, _] | [.., b'\\', _]);
    let runs_on = |end: usize| secret.ends_with(is_word) && text[end..].starts_with(is_word);
    ends.into_iter().rfind(|&end| is_distinctive || !joins_on && !runs_on(end))
}

/// Each character that the text could begin with, and how many bytes stand for it.
fn readings(text: &str) -> impl Iterator<Item = (char, usize)> {
    let mut characters = text.chars();
    let first = characters.next();
    let others = match first {
        Some('+') => [Some((' ', 1)), None],
        Some('\\') => {
            [characters.next().filter(|it| "\\\"'/".contains(*it)).map(|it| (it, 2)), None]
        }
        // An address inside another is encoded twice.
        Some('%') => [percent_encoded(text, "%"), percent_encoded(text, "%25")],
        Some(space) if space.is_whitespace() => {
            let spaces = text.chars().take(16).take_while(|it| it.is_whitespace());
            [Some((' ', spaces.map(char::len_utf8).sum())), None]
        }
        _ => [None, None],
    };
    let encoded_space = others[0].filter(|it| *it == ('+', 3)).map(|_| (' ', 3));
    let plain = first.map(|first| (first, first.len_utf8()));
    [plain, others[0], others[1], encoded_space].into_iter().flatten()
}

fn percent_encoded(text: &str, sign: &str) -> Option<(char, usize)> {
    let (mut bytes, step) = (Vec::new(), sign.len() + 2);
    while bytes.len() < 4 {
        let digits = text.get(bytes.len() * step..)?.strip_prefix(sign)?.get(..2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        if let Ok(character) = str::from_utf8(&bytes) {
            return Some((character.chars().next()?, bytes.len() * step));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use url::form_urlencoded::byte_serialize;

    use super::*;

    fn typed(texts: &[&str]) -> Typed {
        let mut typed = Typed::default();
        texts.iter().for_each(|text| typed.remember(text));
        typed
    }

    #[test]
    fn secrets_go_and_ordinary_text_stays() {
        let typed =
            typed(&["hunter2!", "amy", "y", "123", "王明", "ter2!x9", "correct horse battery"]);
        for (text, expected) in [
            ("Hello amy, yes: Amy's dreamy 41234", "Hello [hidden], yes: Amy's dreamy 41234"),
            ("?p=HUNTER2%21&c=%20123", "?p=[hidden]&c=%20[hidden]"),
            ("歡迎王明先生", "歡迎[hidden]先生"),
            ("a hunter, hunte…", "a hunter, hunte…"),
            ("correct horse batt…", "[hidden]…"),
            ("hunter2!x9", "[hidden]"),
        ] {
            assert_eq!(typed.blank_out(text), expected);
        }
    }

    #[test]
    fn both_the_slip_and_the_correction_are_kept() {
        let mut typed = Typed::default();
        typed.paste("se");
        "cretxx".chars().for_each(|key| typed.push(key));
        typed.backspace();
        typed.backspace();
        typed.push('9');
        assert_eq!(typed.blank_out("secretxx secret9 secret"), "[hidden] [hidden] secret");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..Default::default() })]
        #[test]
        fn a_secret_is_found_however_it_is_encoded(secret in "Q[a-cA25%+ \\\\\"&é密😀]{5,12}z") {
            let encode = |text: &str| byte_serialize(text.as_bytes()).collect::<String>();
            let secret = secret.split_whitespace().collect::<Vec<_>>().join(" ");
            let quoted = serde_json::to_string(&secret).unwrap();
            let quoted = quoted[1..quoted.len() - 1].to_owned();
            for written in [secret.clone(), encode(&secret), encode(&encode(&secret)), quoted] {
                prop_assert_eq!(typed(&[&secret]).blank_out(&format!("<{written}>")), "<[hidden]>");
            }
        }
    }
}
