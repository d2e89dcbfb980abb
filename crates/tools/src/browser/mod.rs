// PLACEHOLDER(profiles)

use anybot_permissions::Action;

use crate::Definition;

pub enum BrowserCall {}

/// Each is made with `crate::define`, whose parser gives a `Work`.
pub(crate) fn definitions() -> Vec<Definition> {
    Vec::new()
}

impl BrowserCall {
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

    /// It is for the person's own browser, and so counts as `host`.
    pub(crate) fn is_on_host(&self) -> bool {
        match *self {}
    }
}
