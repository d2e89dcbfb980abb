//! Which parts of a configuration are secret, and keeping them out of what a server says.

use std::cmp::Reverse;

use parking_lot::Mutex;

use super::Config;

pub(super) const MASK: &str = "•••";
/// Masking a shorter value wherever it occurs would garble ordinary text.
const SHORTEST_SOUGHT: usize = 8;
/// The same for one of letters alone, such as the password `postgres`.
const SHORTEST_SOUGHT_WORD: usize = 12;
const SHORTEST_KEY: usize = 20;
const MOST_LABELS: usize = 20;
/// A call that is under way may have been sent with one that has since been renewed.
const MOST_TOKENS: usize = 4;
const TELLING_PARTS: [&str; 8] =
    ["auth", "bearer", "cookie", "credential", "key", "pass", "secret", "token"];
const TELLING_ENDS: [&str; 4] = ["pat", "pw", "pwd", "sig"];
/// As in `GIT_AUTHOR_NAME`, `AUTH_TYPE` and `MAX_TOKENS`.
const HARMLESS_ENDS: [&str; 11] =
    ["author", "email", "host", "id", "mode", "name", "tokens", "type", "url", "user", "username"];

/// The values to look for in what a server says, longest first.
pub(crate) struct Secrets {
    /// Those that look like keys.
    likely: Vec<String>,
    /// With every variable and header, though many are only a folder or a region.
    all: Vec<String>,
    /// The latest of a sign-in.
    tokens: Mutex<Vec<String>>,
}

impl Config {
    pub(crate) fn secrets(&self) -> Secrets {
        let (mut likely, named) = match self {
            Self::Stdio(program) => {
                let arguments = program.words().flat_map(|(flag, word)| secrets_in(flag, word));
                (Vec::from_iter(arguments), &program.env)
            }
            Self::Http(remote) => {
                let mut found = secrets_in("", &remote.url);
                found.extend(remote.oauth.secret.iter().map(|secret| secret.reveal()));
                (found, &remote.headers)
            }
        };
        likely.extend(named.iter().flat_map(|(name, value)| secrets_in(name, value.reveal())));
        let values = named.iter().filter(|(name, _)| *name != "PATH").map(|(_, it)| it.reveal());
        let all = sought(values.chain(likely.clone()).collect());
        Secrets { all, likely: sought(likely), tokens: Mutex::default() }
    }
}

impl Secrets {
    /// For results, which a folder's name must survive.
    pub fn mask_likely(&self, text: &mut String) {
        mask(text, &self.tokens.lock());
        mask(text, &self.likely);
    }

    pub fn mask_all(&self, text: &mut String) {
        mask(text, &self.tokens.lock());
        mask(text, &self.all);
    }

    pub fn add_token(&self, token: &str) {
        let mut tokens = self.tokens.lock();
        if token.len() >= SHORTEST_SOUGHT && !tokens.iter().any(|known| known == token) {
            tokens.insert(0, token.to_owned());
            tokens.truncate(MOST_TOKENS);
        }
    }
}

fn sought(mut values: Vec<&str>) -> Vec<String> {
    values.retain(|value| match value.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        true => value.len() >= SHORTEST_SOUGHT_WORD,
        false => value.len() >= SHORTEST_SOUGHT,
    });
    values.sort_by_key(|value| Reverse(value.len()));
    values.into_iter().map(str::to_owned).collect()
}

fn mask(text: &mut String, secrets: &[String]) {
    for secret in secrets {
        if text.contains(secret) {
            *text = text.replace(secret, MASK);
        }
    }
}

/// `name` is its variable, header or flag, if it has one.
fn secrets_in<'a>(name: &str, value: &'a str) -> Vec<&'a str> {
    if is_path(value) {
        return Vec::new();
    }
    let whole = is_telling(name).then_some(value);
    let told = whole.into_iter().chain(labelled(value).map(|at| &value[at..]).take(MOST_LABELS));
    let mut found = Vec::from_iter(told.flat_map(|rest| [rest, first_value(rest)]));
    found.extend(password(value).map(|place| &value[place]));
    // A model needs the id of a project or a page, though it looks like a key.
    if last_word(name) != "id" || name.to_ascii_lowercase().contains("session") {
        found.extend(value.split(is_separator).filter(|piece| looks_like_a_key(piece)));
    }
    found
}

/// Without its quotation marks, a scheme such as `Bearer`, and whatever follows it.
fn first_value(text: &str) -> &str {
    let is_scheme = |it: &str| ["basic", "bearer", "token"].contains(&&*it.to_ascii_lowercase());
    let mut values = text.split(|it: char| it.is_whitespace() || "\"'&;,}".contains(it));
    values.find(|value| !value.is_empty() && !is_scheme(value)).unwrap_or_default()
}

/// Where a value begins after `API_KEY=`, `Authorization:`, `"token":` or `--token `.
pub(super) fn labelled(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices(['=', ':', ' ']).filter_map(|(at, mark)| {
        let before = text[..at].trim_end_matches(['"', '\'']);
        let (rest, label) = before.split_at(before.trim_end_matches(is_in_name).len());
        let is_label = match mark {
            " " => label.starts_with('-'),
            // Not a host before its port.
            ":" => !rest.ends_with(['/', '@', '.']),
            _ => true,
        };
        (is_label && is_telling(label)).then_some(at + 1)
    })
}

/// That of `user:password@host`. An address may also have a key in place of both.
pub(super) fn password(word: &str) -> Option<std::ops::Range<usize>> {
    let start = word.find("://").map_or(0, |at| at + 3);
    let (login, _) = word[start..].rsplit_once('@')?;
    let (user, from) = match login.split_once(':') {
        Some((user, _)) => (user, start + user.len() + 1),
        None if start > 0 => (login, start),
        None => return None,
    };
    (!user.contains('/')).then_some(from..start + login.len())
}

pub(super) fn is_telling(name: &str) -> bool {
    let (whole, last) = (name.to_ascii_lowercase(), last_word(name));
    let has_part = TELLING_PARTS.iter().any(|part| whole.contains(part));
    TELLING_ENDS.contains(&&*last) || has_part && !HARMLESS_ENDS.contains(&&*last)
}

fn last_word(name: &str) -> String {
    name.rsplit(['-', '_']).next().unwrap_or(name).to_ascii_lowercase()
}

/// A key in Base64 may begin with a slash too.
pub(super) fn is_path(value: &str) -> bool {
    let first = value.strip_prefix('/').and_then(|rest| rest.split('/').next());
    first.is_some_and(|first| changes(first) < 2)
        || ["~/", "./", "../"].iter().any(|start| value.starts_with(start))
}

pub(super) fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_')
}

pub(super) fn is_separator(letter: char) -> bool {
    !is_in_name(letter) && letter != '+'
}

/// Long, and jumbled as no name is.
pub(super) fn looks_like_a_key(piece: &str) -> bool {
    piece.len() >= SHORTEST_KEY && changes(piece) >= 5
}

/// How often a letter meets a digit, or a small letter a capital.
pub(super) fn changes(text: &str) -> usize {
    let is_change = |pair: &&[u8]| {
        matches!(
            pair,
            [b'a'..=b'z', b'A'..=b'Z']
                | [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9']
                | [b'0'..=b'9', b'a'..=b'z' | b'A'..=b'Z']
        )
    };
    text.as_bytes().windows(2).filter(is_change).count()
}
