//! Carries out the tools that act on the app rather than on a computer.

mod bots;
mod memory;
mod recall;
mod routines;
mod settings;
mod skills;
mod watch;

use anybot_protocol::{ItemId, Problem};
use anybot_tools::Output;
use anybot_tools::app::AppCall;
use serde_json::Value;

use super::Turn;
use crate::{Result, english};

const MOST_LIST_BYTES: usize = 12_000;

/// Why a call changed nothing.
enum Setback {
    Problem(Problem),
    Advice(String),
}

type Attempt<T = Output> = std::result::Result<T, Setback>;

impl From<Problem> for Setback {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl Turn<'_> {
    pub(super) async fn run_in_app(&self, call: AppCall, id: ItemId) -> Result<Output> {
        let attempt = match call {
            AppCall::MessageBot(call) => return self.message_bot(*call).await,
            AppCall::StartHelper(call) => return self.start_helper(*call, id).await,
            AppCall::LoadTools(call) => return self.load_tools(*call),
            AppCall::ListRoutines(call) => self.list_routines(*call),
            AppCall::CreateRoutine(call) => self.create_routine(*call).await,
            AppCall::UpdateRoutine(call) => self.update_routine(*call).await,
            AppCall::DeleteRoutine(call) => self.delete_routine(*call).await,
            AppCall::RunRoutineNow(call) => self.run_routine_now(*call).await,
            AppCall::ListBots(call) => self.list_bots(*call),
            AppCall::CreateBot(call) => self.create_bot(*call).await,
            AppCall::UpdateBot(call) => self.update_bot(*call).await,
            AppCall::Remember(call) => self.remember(*call).await,
            AppCall::Forget(call) => self.forget(*call),
            AppCall::SearchHistory(call) => self.search_history(*call).await,
            AppCall::ListComputers(call) => self.list_computers(*call),
            AppCall::UpdateSettings(call) => self.update_settings(*call).await,
            AppCall::SaveSkill(call) => self.save_skill(*call).await,
            AppCall::UseSkill(call) => self.use_skill(*call).await,
        };
        attempt.or_else(|setback| match setback {
            Setback::Problem(problem @ (Problem::DiskFull | Problem::Storage { .. })) => {
                Err(problem)
            }
            Setback::Problem(problem) => {
                Ok(Output::failure(english::problem(&problem) + where_to_look(&problem)))
            }
            Setback::Advice(text) => Ok(Output::failure(text)),
        })
    }
}

fn where_to_look(problem: &Problem) -> &'static str {
    match problem {
        Problem::UnknownRoutine { .. } => " list_routines has their names.",
        Problem::UnknownBot { .. } | Problem::UnknownProvider { .. } => {
            " list_bots has their names."
        }
        Problem::UnknownComputer { .. } => " list_computers has their names.",
        _ => "",
    }
}

/// One line of JSON, in which no name or description can pass for another entry. What is not set
/// is left out.
fn entry(mut fields: Value) -> String {
    if let Some(fields) = fields.as_object_mut() {
        fields.retain(|_, value| !(value.is_null() || *value == false || *value == ""));
    }
    fields.to_string()
}

/// As many entries as fit.
fn listed(entries: Vec<String>) -> String {
    let mut bytes = 0;
    let fits = |entry: &&String| {
        bytes += entry.len();
        bytes <= MOST_LIST_BYTES
    };
    let shown = entries.iter().take_while(fits).count();
    let text = entries[..shown].join("\n");
    match entries.len() - shown {
        0 => text,
        more => format!("{text}\n[{more} more are not shown. Give a `name` to see one.]"),
    }
}
