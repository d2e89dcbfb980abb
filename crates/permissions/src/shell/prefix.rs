//! How much of a command "Always allow" remembers.

use super::arguments::is_among;
use super::reading::Use;
use super::script::Part;
use super::word::Word;
use super::wrappers::{SHELLS, is_runner, is_wrapper};

/// They run whatever they are given, so only a named script is remembered.
const INTERPRETERS: &str = "python pythonw pypy ipython node nodejs ts-node tsx perl ruby php lua luajit rscript \
    julia tclsh osascript pwsh swift java source .";
/// They too run whatever they are given, or change what later commands mean.
const NEVER: &str = "awk gawk mawk nawk sed gsed find gfind fd eval trap alias export declare typeset local readonly \
    set unset shopt hash enable read mapfile readarray printf let pushd popd cd function ssh script expect screen tmux \
    at batch crontab open xdg-open launchctl systemd-run nsenter vi vim nvim ex ed emacs gdb lldb irb r sqlite \
    psql mysql timeit pdb code runpy cprofile trace";
/// Their first argument says what they do.
const WITH_SUBCOMMANDS: &str = "git npm pnpm yarn bun deno cargo rustup go pip pipx uv poetry pipenv pdm hatch conda \
    mamba micromamba pixi gem bundle composer brew apt apt-get dnf docker podman kubectl helm terraform gh aws gcloud \
    az systemctl dotnet mvn gradle flutter dart mise asdf pyenv rbenv hg svn";
/// After these, so does the second.
const WITH_TWO: &str = "gh aws gcloud az";
const GROUPS: &str = "run run-script task pip tool compose stash remote submodule worktree container image volume system";
/// Subcommands that run any command.
const OPEN_ENDED: &[(&str, &str)] = &[
    ("git", "config bisect filter-branch difftool mergetool foreach"),
    ("docker podman kubectl", "run exec"),
    ("deno bun", "eval repl"),
    ("uv", "run"),
];
const MAX_RUNNERS: usize = 3;

impl Part {
    /// The words that a grant for it holds. `None` if no grant may cover it.
    pub fn prefix(&self) -> Option<Vec<String>> {
        if self.assigns || self.listed_use() == Some(Use::Runs) {
            return None;
        }
        let length = prefix_length(&self.words, MAX_RUNNERS)?;
        self.words.get(..length)?.iter().map(|word| word.literal().map(str::to_owned)).collect()
    }

    /// Whether it is the command that `prefix` names, wherever its program and its options are put.
    pub fn resembles(&self, prefix: &[String]) -> bool {
        let Some((program, rest)) = prefix.split_first() else { return false };
        let mut words = self.arguments().iter();
        program
            .rsplit('/')
            .next()
            .is_some_and(|program| program.eq_ignore_ascii_case(&self.program()))
            && rest.iter().all(|wanted| words.any(|word| word.text == *wanted))
    }

    pub fn starts_with(&self, prefix: &[String]) -> bool {
        prefix.len() <= self.words.len()
            && prefix.iter().zip(&self.words).all(|(wanted, word)| word.literal() == Some(wanted))
    }
}

pub fn is_interpreter(program: &str) -> bool {
    is_among(INTERPRETERS, family(program)) || is_among(SHELLS, family(program))
}

/// `python3.13` is `python`.
fn family(program: &str) -> &str {
    let name = program.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    if name.is_empty() { program } else { name }
}

fn prefix_length(words: &[Word], runners_left: usize) -> Option<usize> {
    let program = words.first().filter(|program| !program.text.starts_with('-'))?.program();
    let program = family(&program);
    let text = |at: usize| words.get(at).map_or("", |word| word.text.as_str());
    let is_operand = |at| {
        !text(at).is_empty() && !text(at).starts_with(['-', '+']) && !text(at).starts_with("/dev/")
    };
    let after =
        |length| Some(length + prefix_length(words.get(length..)?, runners_left.checked_sub(1)?)?);
    let is_open = |at| {
        OPEN_ENDED
            .iter()
            .any(|(names, verbs)| is_among(names, program) && is_among(verbs, text(at)))
    };

    if is_among("npx bunx uvx", program) {
        after(1)
    } else if is_runner(program, text(1)) || program == "python" && text(1) == "-m" {
        after(2)
    } else if is_wrapper(program) || is_among(NEVER, program) {
        None
    } else if words.len() == 2 && text(1) == "--version" {
        Some(2)
    } else if is_interpreter(program) {
        is_operand(1).then_some(2)
    } else if !is_among(WITH_SUBCOMMANDS, program) {
        Some(1)
    } else if !is_operand(1) || is_open(1) {
        None
    } else if is_among(WITH_TWO, program) || is_among(GROUPS, text(1)) && program != "cargo" {
        (words.len() == 2 || is_operand(2) && !is_open(2)).then_some(words.len().min(3))
    } else {
        Some(2)
    }
}
