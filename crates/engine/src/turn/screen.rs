// PLACEHOLDER(hold)

use anybot_permissions::Permit;
use anybot_tools::Output;
use anybot_tools::screen::ScreenCall;

use super::Turn;
use crate::Result;

impl Turn<'_> {
    pub(super) async fn run_on_screen(&self, call: ScreenCall, _permit: Permit) -> Result<Output> {
        match call {}
    }
}
