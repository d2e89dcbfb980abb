//! Programs whose work is to start another.

use super::arguments::{Valued, is_among, leading_options};
use super::script::Part;
use super::word::{Word, is_assignment};

pub enum Started<'a> {
    Words(&'a [Word]),
    /// Text for a shell.
    Text(String),
}

impl Started<'_> {
    pub fn bytes(&self) -> usize {
        match self {
            Self::Words(words) => words.iter().map(|word| word.text.len() + 1).sum(),
            Self::Text(text) => text.len(),
        }
    }
}

pub const SHELLS: &str = "sh bash zsh dash ash ksh mksh csh tcsh fish";
pub const FIND_RUNS: &str = "-exec -execdir -ok -okdir";
/// These reach here as programs where the grammar gave up, or after `time`.
pub const KEYWORDS: &str = "! { if then elif else while until do coproc";

/// Names, their short and long options that take a value, and how many operands precede the command.
const WRAPPERS: &[(&str, &str, &str, usize)] = &[
    ("builtin busybox toybox command nohup setsid unbuffer fakeroot arch xcrun", "", "", 0),
    ("exec", "a", "", 0),
    ("env", "uCP", "unset chdir", 0),
    ("nice ionice", "nc", "adjustment class classdata", 0),
    ("time", "fo", "format output", 0),
    ("timeout gtimeout", "sk", "signal kill-after", 1),
    ("stdbuf", "ioe", "input output error", 0),
    ("caffeinate", "tw", "", 0),
    ("xargs", "IJLPRSEadns", "max-args max-procs max-chars delimiter arg-file", 0),
    ("parallel", "jnNI", "jobs", 0),
    ("watch", "n", "interval", 0),
    ("strace ltrace", "eops", "", 0),
    ("unshare xvfb-run", "", "", 0),
    ("chroot chrt taskset", "", "", 1),
    ("flock", "wE", "timeout", 1),
    ("npx bunx uvx", "p", "package from with", 0),
];

/// Package managers that start a command after one of these subcommands.
const RUNNERS: &[(&str, &str)] = &[
    ("uv poetry pipenv pdm hatch pipx conda mamba micromamba pixi", "run"),
    ("npm pnpm yarn bun bundle mise asdf pyenv rbenv", "exec dlx x"),
];

pub fn is_wrapper(program: &str) -> bool {
    WRAPPERS.iter().any(|(names, ..)| is_among(names, program)) || is_among(KEYWORDS, program)
}

pub fn is_runner(program: &str, subcommand: &str) -> bool {
    RUNNERS
        .iter()
        .any(|(names, subcommands)| is_among(names, program) && is_among(subcommands, subcommand))
}

pub fn started_by(part: &Part) -> Vec<Started<'_>> {
    let (program, words) = (part.program(), part.arguments());
    match program.as_str() {
        "find" | "gfind" => started_by_find(words),
        "eval" => vec![joined(words)],
        "trap" => words.iter().take(1).map(|word| Started::Text(word.text.clone())).collect(),
        shell if is_among(SHELLS, shell) => {
            script_of_shell(part).map(Started::Text).into_iter().collect()
        }
        _ => wrapped(&program, words).into_iter().collect(),
    }
}

fn wrapped<'a>(program: &str, words: &'a [Word]) -> Option<Started<'a>> {
    let (valued, words, skipped) = if is_runner(program, &words.first()?.text) {
        (Valued { short: "np", long: "name with python package project" }, &words[1..], 0)
    } else if is_among(KEYWORDS, program) {
        (Valued::default(), words, 0)
    } else {
        let &(_, short, long, skipped) =
            WRAPPERS.iter().find(|(names, ..)| is_among(names, program))?;
        (Valued { short, long }, words, skipped)
    };
    let (options, rest) = leading_options(words, valued);
    let has = |short, long| options.iter().any(|option| option.is(short, long));
    let rest = rest.get(skipped..)?;
    let command = &rest[rest.iter().position(|word| !is_assignment(&word.text))?..];
    match program {
        "command" if has("vV", "") => None,
        "env" if has("S", "split-string") => Some(joined(command)),
        "watch" | "parallel" => Some(joined(command)),
        "flock" if command[0].text == "-c" => Some(joined(&command[1..])),
        _ => Some(Started::Words(command)),
    }
}

fn started_by_find(words: &[Word]) -> Vec<Started<'_>> {
    let actions = words.split(|word| word.text == ";" || word.text == "+");
    let command = |action| {
        let action: &[Word] = action;
        let at = action.iter().position(|word| is_among(FIND_RUNS, &word.text))?;
        Some(Started::Words(&action[at + 1..]))
    };
    actions.filter_map(command).collect()
}

/// What a shell is given with `-c`, or on its input. `None` if it runs a file.
fn script_of_shell(part: &Part) -> Option<String> {
    let (options, rest) =
        leading_options(part.arguments(), Valued { short: "oO", long: "rcfile init-file" });
    let has = |letter| options.iter().any(|option| option.is(letter, ""));
    match rest.first() {
        Some(script) if has("c") => Some(script.text.clone()),
        Some(_) if !has("s") => None,
        _ => part.input.clone(),
    }
}

fn joined(words: &[Word]) -> Started<'static> {
    Started::Text(words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "))
}
