//! `start_helper`: a side task with a fresh context, inside the same turn.

use anybot_protocol::{ItemId, Notice};
use anybot_store::Lane;
use anybot_tools::Output;
use anybot_tools::app::StartHelper;

use super::Turn;
use crate::{Result, english, validate};

impl Turn<'_> {
    pub(super) async fn start_helper(
        &self,
        StartHelper { task }: StartHelper,
        call: ItemId,
    ) -> Result<Output> {
        if let Err(problem) = validate::message(&task, 0) {
            return Ok(Output::failure(english::problem(&problem)));
        }
        let _place = self.running.helpers.acquire().await;
        let lane = Lane::of_helper(self.worker.id, call);
        let opening = format!(
            "You are working as a helper on one side task. Your final reply is all that is kept, so \
             put the whole result in it. The task:\n{task}"
        );
        self.worker.address(self.id, lane, Notice::HelperStarted, opening)?;
        let outcome = Turn::new(self.worker, self.running, lane)?.run().await;
        Ok(match outcome {
            Ok(()) => Output::success(
                self.worker
                    .services
                    .store
                    .read(|tables| crate::worker::final_words(tables, lane, self.id))?,
            ),
            Err(problem) => {
                let text = format!("The helper did not finish. {}", english::problem(&problem));
                self.worker.close_helper(lane, problem)?;
                Output::failure(text)
            }
        })
    }
}
