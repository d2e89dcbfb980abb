//! What the model is told of a call that was not allowed.

use anybot_permissions::{Refusal, Topic};
use anybot_protocol::{Problem, Ruling};
use anybot_tools::Output;

use super::gate::Passage;

const NO_DETOUR: &str = "Do not look for another way to do it.";

pub(super) fn barred(refusal: Refusal) -> Passage {
    let (text, ruling) = match refusal {
        Refusal::NoSuchComputer { asked, available } => {
            let available = available.join(", ");
            let advice = format!("Leave `computer` out, or use one of: {available}.");
            (format!("You have no computer named {asked:?}. {advice}"), None)
        }
        Refusal::Never { coverage } => (
            format!("Refused: the person never allows this. {NO_DETOUR}"),
            Some(Ruling::Never { coverage }),
        ),
        Refusal::NoScreen => (
            "That computer has no screen that you can use. Only \"host\" has one, and \"bot\" where its sandbox works.".into(),
            None,
        ),
        Refusal::ServerOff => refused("the person has switched that server off for you".into()),
        Refusal::Offline => refused("that server is on the network, which is off for you".into()),
        Refusal::Locked => refused(
            "an administrator has turned off work on the person's computer. Use your own".into(),
        ),
        Refusal::Forbidden { what } => {
            refused(format!("{what} is never run, on any computer. Do the task without it"))
        }
        Refusal::Hidden { path } => {
            refused(format!("{path:?} is private and hidden from bots. Do the task without it"))
        }
        Refusal::Protected { path } => {
            refused(format!("{path:?} can never be changed by a bot. Do the task without that"))
        }
        Refusal::WholeHome => refused(
            "the home folder as a whole is never writable. Name the folders inside it in `writes`"
                .into(),
        ),
        Refusal::OutsideOwnFolder { path } => {
            refused(format!("{path:?} leads out of your own folder. Use a relative path"))
        }
    };
    Passage::Barred { text, ruling }
}

pub(super) fn denied(topic: &Topic, reason: &str) -> Passage {
    let what = match topic {
        Topic::ComputerTools => "the use of computer tools",
        Topic::LocalExecution => "work on their computer",
        Topic::Action { .. } | Topic::Right(_) | Topic::Submit(_) => "this",
    };
    let mut text = format!("The person denied {what}, so the call did not run. {NO_DETOUR}");
    if !reason.is_empty() {
        text += &format!(" Their reason: {reason}");
    }
    Passage::Barred { text, ruling: Some(Ruling::Denied) }
}

pub(super) fn unrecorded(problem: &Problem) -> Output {
    let cause = match problem {
        Problem::DiskFull => "the disk is full",
        Problem::Storage { detail } => detail,
        _ => "they are too many or too large",
    };
    let text =
        format!("The call did not run, because its files cannot be recorded for undo: {cause}.");
    Output { text, failed: true, ..Output::default() }
}

fn refused(why: String) -> (String, Option<Ruling>) {
    (format!("Refused: {why}."), Some(Ruling::Refused))
}
