//! Tools that act on the app rather than on a computer. These are their inputs and effects; the
//! engine carries them out.

mod bots;
mod memory;
mod routines;
mod settings;
mod skills;
mod teamwork;

use anybot_permissions::AppAction;
use schemars::JsonSchema;
use serde::Deserialize;

pub use bots::{CreateBot, ListBots, UpdateBot};
pub use memory::{Forget, Remember, SearchHistory};
pub use routines::{CreateRoutine, DeleteRoutine, ListRoutines, RunRoutineNow, UpdateRoutine};
pub use settings::{ListComputers, UpdateSettings};
pub use skills::{SaveSkill, UseSkill};
pub use teamwork::{MessageBot, StartHelper};

use crate::{Definition, Group, Work, define};

const NOTHING_TO_CHANGE: &str = "The call changes nothing. Give at least one new value.";

trait AppTool {
    fn action(&self) -> AppAction;

    /// Finds what is wrong with a call before the person is asked about it.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }

    fn title(&self) -> String;
}

macro_rules! app_tools {
    ($($tool:ident $name:literal $group:ident,)*) => {
        pub enum AppCall {
            $($tool(Box<$tool>),)*
        }

        impl AppCall {
            fn tool(&self) -> &dyn AppTool {
                match self {
                    $(Self::$tool(tool) => &**tool,)*
                }
            }
        }

        pub(crate) fn definitions() -> Vec<Definition> {
            vec![$(define::<$tool>($name, Group::$group, |arguments| {
                Ok(Work::InApp(AppCall::$tool(serde_json::from_value(arguments)?)))
            }),)*]
        }
    };
}

app_tools! {
    ListRoutines "list_routines" Routines,
    CreateRoutine "create_routine" Routines,
    UpdateRoutine "update_routine" Routines,
    DeleteRoutine "delete_routine" Routines,
    RunRoutineNow "run_routine_now" Routines,
    ListBots "list_bots" Bots,
    CreateBot "create_bot" Bots,
    UpdateBot "update_bot" Bots,
    MessageBot "message_bot" Bots,
    StartHelper "start_helper" Bots,
    ListComputers "list_computers" Settings,
    UpdateSettings "update_settings" Settings,
    Remember "remember" Memory,
    Forget "forget" Memory,
    SearchHistory "search_history" Memory,
    SaveSkill "save_skill" Skills,
    UseSkill "use_skill" OwnSkills,
    LoadTools "load_tools" Loader,
}

impl AppCall {
    pub(crate) fn action(&self) -> AppAction {
        self.tool().action()
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        self.tool().check()
    }

    pub(crate) fn title(&self) -> String {
        self.tool().title()
    }
}

/// Get more tools.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LoadTools {
    /// screen (see and use desktop programs with mouse and keyboard), web (fetch, search),
    /// memory (remember, search old chats), skills (save one),
    /// browser, routines (schedules and reminders), bots (other bots and helpers) or settings
    /// (theme, time zone, computers)
    pub group: String,
}

impl AppTool for LoadTools {
    fn action(&self) -> AppAction {
        AppAction::Look
    }

    fn title(&self) -> String {
        self.group.clone()
    }
}
