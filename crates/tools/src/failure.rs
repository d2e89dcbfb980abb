//! A call that did not work, in words that tell the model what to do next.

use anybot_computers::{Error, Fault};
use anybot_protocol::Problem;

use crate::{Output, one_line, shorten};

const MAX_FAILURE_CHARACTERS: usize = 2000;

#[derive(Debug)]
pub struct Failure {
    text: String,
    fatal: Option<Problem>,
}

impl Failure {
    pub fn advice(text: impl Into<String>) -> Self {
        Self { text: text.into(), fatal: None }
    }

    /// `verb` is what could not be done to `path`.
    pub fn at(verb: &str, path: &str, error: Error) -> Self {
        let Error::Fault(fault) = error else { return error.into() };
        let advice = match fault {
            Fault::NotFound => {
                " Relative paths start in the home folder; search with no pattern lists files."
            }
            Fault::IsFolder => " Name a file; search lists the files in a folder.",
            Fault::TooLarge => " Work on it with shell (head, tail, sed) or search.",
            Fault::ReadOnly | Fault::Denied => {
                " On your own computer you can write only in your own folder: use a relative path, such as notes.txt."
            }
            Fault::BadPattern(_) => " Put a backslash before characters such as ( [ and *.",
            _ => "",
        };
        Self::advice(format!("Cannot {verb} {}: {fault}.{advice}", one_line(path)))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let advice = match error {
            Error::Lost => " Your files are intact, and it starts again on your next call.",
            Error::TooManyCommands(_) => {
                " Wait for one with read_terminal, or ask the person to restart you."
            }
            _ => "",
        };
        let text = format!("The call failed: {error}.{advice}");
        match error {
            Error::Unavailable(problem) => Self { text, fatal: Some(problem) },
            _ => Self::advice(text),
        }
    }
}

impl From<Failure> for Output {
    fn from(Failure { text, fatal }: Failure) -> Self {
        Self {
            text: shorten(&text, MAX_FAILURE_CHARACTERS),
            failed: true,
            fatal,
            ..Self::default()
        }
    }
}
