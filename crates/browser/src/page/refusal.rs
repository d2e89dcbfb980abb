//! Why a step was not taken.

use serde_json::Value;

use super::advice;
use crate::Error;
use crate::cdp::CdpError;

pub(super) enum Halt {
    Failed(Error),
    /// The reason needs the page's own words, which are still marked up.
    Explained {
        note: &'static str,
        marked: String,
    },
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<CdpError> for Halt {
    fn from(error: CdpError) -> Self {
        Self::Failed(error.into())
    }
}

/// The script's answer, unless it is a refusal.
pub(super) fn granted(answer: Value) -> Result<Value, Halt> {
    let Some(refusal) = answer["refusal"].as_str() else { return Ok(answer) };
    let detail = answer["detail"].as_str().unwrap_or_default().to_owned();
    let explained = |note| Halt::Explained { note, marked: detail.clone() };
    Err(advice(match refusal {
        "covered" => {
            return Err(explained(
                "Nothing was done, because this covers the element. Close it, or act on it, first.",
            ));
        }
        "no-option" => {
            return Err(explained(
                "Nothing was done, because there is no such option. These are the options.",
            ));
        }
        "format" => return Err(advice(format!("This field takes a value like {detail}.")).into()),
        "disabled" => {
            "The element is disabled. Something else on the page may have to be done first."
        }
        "readonly" => "The field is read-only. Click it; it may open a picker.",
        "not-field" => "The element is not a text field. Click it, or use select for a select.",
        "not-select" => "The element is not a select. Click it to open it, then click the option.",
        "one-option" => "This select takes exactly one option.",
        "unfocusable" => {
            "The element cannot take the keyboard. Click it, then use the keys without a ref."
        }
        _ => "The element is not visible now. Read the page again.",
    })
    .into())
}
