//! The words of a command that may be paths, as opposed to patterns, messages and code.

use super::arguments::{Valued, arguments, git_subcommand, is_among, operands};
use super::prefix::is_interpreter;
use super::reading::RG;
use super::script::{Part, is_stream};
use super::word::{Shape, Word};

const MAX_PATH_BYTES: usize = 4096;
/// They never open what their arguments name.
const TEXT_ONLY: &str =
    "echo printf which type command basename dirname tr seq sleep export test kill pkill pgrep";
const TEXT_OPTIONS: &str = "--exclude --exclude-dir --ignore --include --filter --grep --message --title --body \
    --format --pretty --author --query";

const GREP: Valued =
    Valued { short: "ABCDdefm", long: "regexp file include exclude exclude-dir max-count context" };

#[derive(Debug)]
pub struct Mention {
    /// As it was written.
    pub text: String,
    /// Where it leads from the folder that the command starts in, if that can be told. For a glob,
    /// the folder that it looks in.
    pub path: Option<String>,
    /// The same, with a glob left on.
    pub pattern: Option<String>,
    pub is_output: bool,
}

/// `path` as seen from `folder`, where an empty folder changes nothing.
pub fn join(folder: Option<&str>, path: &str) -> Option<String> {
    if path.starts_with('/') || path == "~" || path.starts_with("~/") {
        return Some(path.to_owned());
    }
    folder
        .map(|folder| if folder.is_empty() { path.to_owned() } else { format!("{folder}/{path}") })
}

impl Part {
    pub fn mentions(&self) -> Vec<Mention> {
        let program = self.words.first().filter(|program| program.text.contains('/'));
        let read = program.into_iter().chain(&self.sources).cloned().chain(self.path_arguments());
        let all = read
            .map(|word| (word, false))
            .chain(self.outputs.iter().map(|word| (word.clone(), true)));
        let is_path =
            |text: &str| !text.is_empty() && text.len() <= MAX_PATH_BYTES && !is_stream(text);
        all.filter(|(word, is_output)| *is_output || is_path(&word.text))
            .map(|(word, is_output)| self.mention(word, is_output))
            .collect()
    }

    fn mention(&self, word: Word, is_output: bool) -> Mention {
        let written = word.path();
        let glob = written.find(['*', '?', '[']).filter(|_| word.shape != Shape::Literal);
        let fixed = glob.map_or(&*written, |at| {
            written[..at].rfind('/').map_or(".", |slash| &written[..=slash])
        });
        let trace = |path| join(self.folder.as_deref(), path).filter(|_| word.is_traceable());
        Mention { path: trace(fixed), pattern: trace(&written), text: word.text.clone(), is_output }
    }

    fn path_arguments(&self) -> Vec<Word> {
        let words = self.arguments();
        match self.program().as_str() {
            "find" | "gfind" => {
                let after_options =
                    words.iter().skip_while(|word| is_among("-H -L -P -E -x --", &word.text));
                after_options.take_while(|word| !word.text.starts_with('-')).cloned().collect()
            }
            // What it starts speaks for itself.
            _ if !self.inner.is_empty() => Vec::new(),
            "grep" | "egrep" | "fgrep" => after_pattern(words, GREP),
            "rg" => after_pattern(words, RG),
            "sed" => after_pattern(words, Valued { short: "ef", long: "expression file" }),
            "awk" | "gawk" => after_pattern(words, Valued { short: "Ffv", long: "" }),
            "jq" | "yq" => {
                operands(words, Valued::default()).into_iter().skip(1).cloned().collect()
            }
            "tree" => possible_paths(words, "-I -P"),
            "git" => git_paths(words),
            "curl" => possible_paths(words, "-H -A"),
            program if is_among(TEXT_ONLY, program) => Vec::new(),
            program if is_interpreter(program) => possible_paths(words, "-c -e -p --eval"),
            _ => possible_paths(words, ""),
        }
    }
}

/// The files of a program whose first operand is a pattern, unless an option gives that.
fn after_pattern(words: &[Word], valued: Valued) -> Vec<Word> {
    let is_given =
        arguments(words, valued).iter().any(|option| option.is("ef", "regexp expression files"));
    let pattern_files =
        words.windows(2).filter(|pair| is_among("-f --file", &pair[0].text)).map(|pair| &pair[1]);
    operands(words, valued)
        .into_iter()
        .skip(usize::from(!is_given))
        .chain(pattern_files)
        .cloned()
        .collect()
}

fn git_paths(words: &[Word]) -> Vec<Word> {
    match git_subcommand(words) {
        Some(("config" | "check-ignore" | "branch" | "tag" | "switch", _)) => Vec::new(),
        Some(("rm", rest)) if rest.iter().any(|word| word.text == "--cached") => Vec::new(),
        Some(("grep", rest)) => after_pattern(rest, GREP),
        _ => {
            let mut paths = possible_paths(words, "-m -am -sm -qm -S -G -c -e");
            // `HEAD:.env` is that file, but `:!.env` leaves it out.
            let in_revisions: Vec<_> =
                paths.iter().filter_map(|word| tail(word, word.text.split_once(':')?.1)).collect();
            paths.retain(|word| !word.text.starts_with(':'));
            paths.extend(
                in_revisions.into_iter().filter(|word| !word.text.starts_with(['!', '^', '('])),
            );
            paths
        }
    }
}

/// Operands, and the values in `--key=path` and `@path`. What follows one of `text_options` is text.
fn possible_paths(words: &[Word], text_options: &str) -> Vec<Word> {
    let takes_text =
        |option: &str| is_among(TEXT_OPTIONS, option) || is_among(text_options, option);
    let mut paths = Vec::new();
    let mut words = words.iter();
    while let Some(word) = words.next() {
        let text = word.text.as_str();
        match text.split_once('=') {
            _ if text == "--" => paths.extend(words.by_ref().cloned()),
            _ if takes_text(text) => _ = words.next(),
            _ if is_address(text) => {
                paths.extend(text.strip_prefix("file://").and_then(|path| tail(word, path)))
            }
            Some((option, _)) if takes_text(option) => {}
            pair => {
                let value =
                    pair.map(|(_, value)| value.trim_start_matches('@')).or(text.strip_prefix('@'));
                paths.extend(
                    value.filter(|value| !is_address(value)).and_then(|value| tail(word, value)),
                );
                paths.extend(Some(word).filter(|_| !text.starts_with('-')).cloned());
            }
        }
    }
    paths
}

fn is_address(text: &str) -> bool {
    text.split_once("://")
        .is_some_and(|(scheme, _)| is_among("http https ftp ssh git s3 file git+https", scheme))
}

/// The end of a word, as a word of its own.
fn tail(word: &Word, text: &str) -> Option<Word> {
    let in_home = text.strip_prefix("~/").or(text.strip_prefix("$HOME/"));
    let text = in_home.map_or_else(|| text.to_owned(), |rest| format!("~/{rest}"));
    (!text.is_empty()).then_some(Word { text, shape: word.shape, at_home: in_home.is_some() })
}
