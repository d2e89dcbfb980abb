//! The reading commands that need no sandbox: every option is known, and so is every file read.
//!
//! Git is not among them, since a repository's settings can make any of its commands run a
//! program. Nor is a search through folders, which would read the secrets in them.

use std::path::Path;

use super::arguments::{Argument, Valued, arguments, is_among, operands};
use super::reading::{DATE, SORT, UNIQ};
use super::script::{Joint, Part};
use super::word::{Shape, Word};

const fn valued(short: &'static str) -> Valued {
    Valued { short, long: "" }
}

/// Each program, which of its options take a value, and its harmless short and long options.
const OPTIONS: &[(&str, Valued, &str, &str)] = &[
    ("cd", valued(""), "", ""),
    ("pwd", valued(""), "LP", ""),
    ("which", valued(""), "a", ""),
    (
        "ls",
        valued(""),
        "1AFGRSacdfghiklmnoprstu",
        "all almost-all color human-readable time-style sort reverse",
    ),
    ("cat", valued(""), "AETbenstuv", "number"),
    ("head", valued("cn"), "0123456789cnqv", "bytes lines"),
    ("tail", valued("cn"), "0123456789Fcfnqv", "bytes lines follow"),
    ("wc", valued(""), "Lclmw", "bytes chars lines words"),
    ("stat", valued("c"), "Lcftx", "format printf"),
    ("du", valued("d"), "acdhkmsx", "all apparent-size human-readable max-depth summarize total"),
    ("df", valued("tx"), "HPTahiklmtx", "human-readable inodes total"),
    ("file", valued(""), "Lbhi", "brief mime mime-encoding mime-type"),
    ("date", DATE, "IRdu", "date iso-8601 rfc-3339 utc"),
    ("tree", valued("LIP"), "CDFILPadfhinpsu", "dirsfirst du noreport"),
    (
        "sort",
        SORT,
        "MVbdfghknrstu",
        "field-separator human-numeric-sort key numeric-sort reverse unique",
    ),
    ("uniq", UNIQ, "cdfisuw", "count ignore-case repeated unique"),
    ("diff", valued("U"), "BUbciqsuwy", "brief color side-by-side unified"),
    (
        "grep",
        valued("ABCem"),
        "0123456789ABCEFHILPabcehilmnoqsvwx",
        "color count ignore-case invert-match line-number",
    ),
    (
        "rg",
        valued("ABCem"),
        "ABCFNSceimnovwx",
        "color count files ignore-case invert-match line-number",
    ),
];

const FIND_TESTS: &str = "-name -iname -path -ipath -regex -iregex -type -maxdepth -mindepth -size -mtime -mmin \
    -atime -amin -ctime -cmin -newer -newermt -user -group -perm -printf";
const FIND_WORDS: &str =
    "-print -print0 -ls -prune -quit -empty -depth -xdev -readable -not -and -or -a -o";

impl Part {
    /// Whether it only reads even where no sandbox holds it to that, apart from its redirected output.
    pub fn is_harmless(&self) -> bool {
        let (program, words) = (self.program(), self.arguments());
        if !self.reads()
            || !words.iter().all(|word| word.shape == Shape::Literal || may_glob(&program, word))
        {
            return false;
        }
        match program.as_str() {
            "" | "echo" => true,
            "find" => is_harmless_find(words),
            // Given folders, it would show the files in them.
            "diff"
                if operands(words, valued("U"))
                    .iter()
                    .any(|file| Path::new(&file.text).extension().is_none()) =>
            {
                false
            }
            "rg" if words.first().is_none_or(|first| first.text != "--files")
                && !self.searches_only_its_input() =>
            {
                false
            }
            _ => OPTIONS.iter().find(|(name, ..)| *name == program).is_some_and(
                |&(_, valued, short, long)| {
                    arguments(words, valued).iter().all(|argument| match argument {
                        Argument::Short(letter) => short.contains(*letter),
                        Argument::Long(name) => is_among(long, name),
                        Argument::Operand(_) => true,
                    })
                },
            ),
        }
    }

    fn searches_only_its_input(&self) -> bool {
        let has_pattern =
            arguments(self.arguments(), valued("ABCem")).iter().any(|option| option.is("e", ""));
        self.joint == Joint::Pipe
            && !self.is_redirected
            && operands(self.arguments(), valued("ABCem")).len() == usize::from(!has_pattern)
    }
}

/// A glob may match a secret, or a file that is named like an option. So it passes only where no
/// contents are shown, and never where it could match a dot-file.
fn may_glob(program: &str, word: &Word) -> bool {
    let is_dotted = word.text.split('/').any(|step| step.starts_with('.') && step != ".");
    let may_be_option = word.text.starts_with(['*', '?', '[', '-']);
    !is_dotted
        && (is_among("ls echo", program) || is_among("du stat wc", program) && !may_be_option)
}

fn is_harmless_find(words: &[Word]) -> bool {
    let mut words = words.iter().map(|word| word.text.as_str());
    while let Some(word) = words.next() {
        if is_among(FIND_TESTS, word) {
            words.next();
        } else if word.starts_with('-') && !is_among(FIND_WORDS, word) {
            return false;
        }
    }
    true
}
