// PLACEHOLDER(web)

use anybot_tools::Output;
use anybot_tools::web::WebCall;

use super::Turn;
use crate::Result;

impl Turn<'_> {
    pub(super) async fn run_on_web(&self, call: WebCall) -> Result<Output> {
        match call {}
    }
}

#[derive(Default)]
pub(super) struct Fetched;
