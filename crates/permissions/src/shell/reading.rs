//! The commands that only read, and the forms in which they do more.
//!
//! Missing a form here does no harm: what passes runs in a sandbox that is read-only and offline.

use super::arguments::{
    Argument, Valued, arguments, git_subcommand, is_among, leading_options, operands,
};
use super::script::Part;
use super::word::{Shape, Word};
use super::wrappers::FIND_RUNS;

const ALWAYS_READ: &str = "ls pwd cat head tail wc echo grep stat du df which";
const FIND_WRITES: &str = "-delete -fprint -fprint0 -fprintf -fls";

pub const RG: Valued = Valued {
    short: "ABCEMTdefgjmrt",
    long: "regexp file glob iglob type type-not replace max-count max-depth context after-context before-context",
};
pub const SORT: Valued = Valued { short: "ktSTo", long: "key field-separator" };
pub const UNIQ: Valued = Valued { short: "fsw", long: "skip-fields skip-chars check-chars" };
pub const DATE: Valued = Valued { short: "dfrvI", long: "date file reference" };

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Reads,
    Writes,
    /// It starts a program that its arguments name, or may do so.
    Runs,
}

impl Part {
    /// Whether it only reads, apart from its redirected output.
    pub fn reads(&self) -> bool {
        // Bash opens a connection for `< /dev/tcp/…`.
        let is_file =
            |source: &Word| source.shape == Shape::Literal && !source.text.starts_with("/dev/");
        !self.assigns && self.sources.iter().all(is_file) && self.listed_use() == Some(Use::Reads)
    }

    /// `None` unless its program is on the read-only list, by its bare name.
    pub(super) fn listed_use(&self) -> Option<Use> {
        let Some((program, words)) = self.words.split_first() else { return Some(Use::Reads) };
        let has = |valued, short, long| {
            arguments(words, valued).iter().any(|option| option.is(short, long))
        };
        let any = |names| words.iter().any(|word| is_among(names, &word.text));
        let bare = Valued::default();
        let (writes, runs) = match program.literal()? {
            name if is_among(ALWAYS_READ, name) => (false, false),
            "cd" => (
                false,
                words.len() > 1
                    || words.iter().any(|to| to.literal().is_none_or(|to| to.starts_with('-'))),
            ),
            "find" => (any(FIND_WRITES), any(FIND_RUNS)),
            "rg" => (false, has(RG, "z", "pre hostname-bin search-zip")),
            "sort" => {
                (has(SORT, "oT", "output temporary-directory"), has(SORT, "", "compress-program"))
            }
            "uniq" => (uniq_writes(words), false),
            "tree" => (has(bare, "oR", ""), false),
            "file" => (
                has(bare, "Cp", "compile preserve-date"),
                has(bare, "zZ", "uncompress uncompress-noreport"),
            ),
            "date" => (date_sets(words), false),
            "diff" => (false, has(bare, "l", "paginate")),
            "git" => git_use(words)?,
            _ => return None,
        };
        Some(match () {
            () if runs || words.iter().any(|word| word.shape > Shape::Glob) => Use::Runs,
            () if writes => Use::Writes,
            () => Use::Reads,
        })
    }
}

/// A second operand is its output. On a Mac, so is an option after the first.
fn uniq_writes(words: &[Word]) -> bool {
    let inputs = operands(words, UNIQ);
    let is_last = |input: &&Word| words.last().is_some_and(|last| std::ptr::eq(last, *input));
    !inputs.iter().all(|input| is_last(input) && input.shape == Shape::Literal)
}

fn date_sets(words: &[Word]) -> bool {
    // `-I` takes a value only if that is joined to it.
    let words: Vec<_> = words.iter().filter(|word| word.text != "-I").cloned().collect();
    arguments(&words, DATE).iter().any(|argument| match argument {
        Argument::Operand(word) => !word.text.starts_with('+'),
        option => option.is("s", "set"),
    })
}

/// Whether it writes, and whether it runs a program.
fn git_use(words: &[Word]) -> Option<(bool, bool)> {
    let (_, rest) =
        git_subcommand(words).filter(|(name, _)| is_among("status diff log show", name))?;
    let (own_options, _) = leading_options(words, Valued { short: "C", long: "" });
    let is_plain = |option: &Argument<'_>| {
        matches!(
            option,
            Argument::Short('C' | 'P') | Argument::Long("no-pager" | "no-optional-locks")
        )
    };
    let options = arguments(rest, Valued::default());
    let has = |long| {
        options
            .iter()
            .any(|option| option.is("", long) && !matches!(option, Argument::Long("text")))
    };
    Some((
        has("output"),
        !own_options.iter().all(is_plain) || has("ext-diff textconv show-signature help"),
    ))
}
