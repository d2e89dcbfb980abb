//! Which parts of a configuration are secret, and keeping them out of text.

use std::cmp::Reverse;

use super::Config;

const MASK: &str = "•••";
/// Masking a shorter value wherever it occurs would garble ordinary words.
const SHORTEST_SOUGHT: usize = 8;
const SHORTEST_KEY: usize = 20;
const TELLING_NAMES: [&str; 8] =
    ["auth", "bearer", "cookie", "credential", "key", "pass", "secret", "token"];

/// The values to look for in what a server says, longest first.
pub(crate) struct Secrets {
    /// Those that look like keys.
    likely: Vec<String>,
    /// With every variable and header, though many are only a folder or a region.
    all: Vec<String>,
}

impl Config {
    /// The command line or the address, with whatever looks like a secret masked.
    pub fn summary(&self) -> String {
        let words: Vec<_> = self.words().into_iter().map(shown).collect();
        words.join(" ")
    }

    /// Each word, with the secrets in it.
    fn words(&self) -> Vec<(&str, Vec<&str>)> {
        let program = match self {
            Self::Http(remote) => return vec![(&remote.url, secrets_in(&remote.url))],
            Self::Stdio(program) => program,
        };
        let mut words = vec![(program.command.as_str(), Vec::new())];
        let mut is_announced = false;
        for word in &program.args {
            let is_flag = word.starts_with('-');
            let is_secret = is_announced && !is_flag;
            words.push((word, if is_secret { vec![word.as_str()] } else { secrets_in(word) }));
            is_announced = is_flag && !word.contains('=') && is_telling(word);
        }
        words
    }

    pub(crate) fn secrets(&self) -> Secrets {
        let mut likely: Vec<_> = self.words().into_iter().flat_map(|(_, found)| found).collect();
        let named = match self {
            Self::Stdio(program) => &program.env,
            Self::Http(remote) => {
                likely.extend(remote.oauth.secret.iter().map(|secret| secret.reveal()));
                &remote.headers
            }
        };
        for (name, value) in named {
            let value = value.reveal();
            likely.extend(secrets_in(value));
            if is_telling(name) && !value.starts_with('/') {
                likely.push(value.strip_prefix("Bearer ").unwrap_or(value));
            }
        }
        let values = named.iter().filter(|(name, _)| *name != "PATH").map(|(_, it)| it.reveal());
        Secrets { all: sought(values.chain(likely.clone()).collect()), likely: sought(likely) }
    }
}

impl Secrets {
    /// For results, which a folder's name must survive.
    pub fn mask_likely(&self, text: &mut String) {
        mask(text, &self.likely);
    }

    pub fn mask_all(&self, text: &mut String) {
        mask(text, &self.all);
    }
}

fn shown((word, mut secrets): (&str, Vec<&str>)) -> String {
    let mut word = word.to_owned();
    secrets.sort_by_key(|secret| Reverse(secret.len()));
    mask(&mut word, &secrets);
    if word.contains(char::is_whitespace) { format!("\"{word}\"") } else { word }
}

fn sought(mut values: Vec<&str>) -> Vec<String> {
    values.retain(|value| value.len() >= SHORTEST_SOUGHT);
    values.sort_by_key(|value| Reverse(value.len()));
    values.into_iter().map(str::to_owned).collect()
}

fn mask(text: &mut String, secrets: &[impl AsRef<str>]) {
    for secret in secrets.iter().map(AsRef::as_ref) {
        if !secret.is_empty() && text.contains(secret) {
            *text = text.replace(secret, MASK);
        }
    }
}

fn secrets_in(word: &str) -> Vec<&str> {
    let is_separator = |it: char| !it.is_ascii_alphanumeric() && !"-_+".contains(it);
    let mut found: Vec<_> = word.split(is_separator).filter(|it| looks_like_a_key(it)).collect();
    if let Some((_, address)) = word.split_once("://") {
        let login = address.rsplit_once('@').map(|(login, _)| login);
        let login =
            login.filter(|login| !login.split(':').next().is_some_and(|it| it.contains('/')));
        found.extend(login.map(|login| login.split_once(':').map_or(login, |(_, it)| it)));
        let query = address.split_once('?').map_or("", |(_, query)| query);
        let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        found.extend(pairs.filter(|(name, _)| is_telling(name)).map(|(_, value)| value));
    } else {
        // `--token=…`, `API_KEY=…`, `Authorization: …`, or JSON that holds one.
        let mut marks = word.match_indices(['=', ':']).map(|(at, _)| at).take(100);
        let value = marks.find(|at| is_telling(&word[..*at])).map(|at| word[at + 1..].trim());
        found.extend(value.map(|value| value.strip_prefix("Bearer ").unwrap_or(value)));
    }
    found
}

fn is_telling(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    TELLING_NAMES.iter().any(|telling| name.contains(telling))
}

/// Long, and with digits scattered through it as no name has.
fn looks_like_a_key(piece: &str) -> bool {
    let numbers = piece.split(|it: char| !it.is_ascii_digit()).filter(|run| !run.is_empty());
    piece.len() >= SHORTEST_KEY && numbers.count() >= 3
}
