// PLACEHOLDER(hold)

use anybot_permissions::Action;

use crate::Definition;

pub enum ScreenCall {}

/// Each is made with `crate::define`, whose parser gives a `Work`.
pub(crate) fn definitions() -> Vec<Definition> {
    Vec::new()
}

impl ScreenCall {
    pub(crate) fn action(&self) -> Action {
        match *self {}
    }

    pub(crate) fn title(&self) -> String {
        match *self {}
    }

    /// Finds what is wrong with a call before the person is asked about it.
    pub(crate) fn check(&self) -> Result<(), String> {
        match *self {}
    }
}
