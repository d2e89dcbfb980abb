//! What to do after a request fails before any text. Each way out is bounded.

use std::time::Duration;

use anybot_protocol::Problem;
use anybot_providers::{Failure, Remedy, retry_delay};

#[derive(Default)]
pub(super) struct Recovery {
    retries: u32,
    shortened: bool,
    dropped_reasoning: bool,
    dropped_pictures: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Move {
    Wait { attempt: u32, delay: Duration },
    Shorten { limit: Option<u32> },
    DropReasoning,
    DropPictures,
    FallBack,
    GiveUp,
}

impl Recovery {
    pub fn after(&mut self, failure: &Failure, has_pictures: bool) -> Move {
        let once = |tried: &mut bool, next| {
            if std::mem::replace(tried, true) { Move::GiveUp } else { next }
        };
        match failure.remedy {
            // Providers word their objections to a picture in too many ways to list.
            Remedy::None
                if has_pictures
                    && matches!(
                        failure.problem,
                        Problem::Rejected { .. } | Problem::Declined { .. }
                    ) =>
            {
                once(&mut self.dropped_pictures, Move::DropPictures)
            }
            Remedy::None => Move::GiveUp,
            Remedy::Retry { after } => {
                self.retries += 1;
                retry_delay(self.retries, after)
                    .map_or(Move::FallBack, |delay| Move::Wait { attempt: self.retries, delay })
            }
            Remedy::Shorten { limit } => once(&mut self.shortened, Move::Shorten { limit }),
            Remedy::DropReasoning => once(&mut self.dropped_reasoning, Move::DropReasoning),
            Remedy::DropPictures => once(&mut self.dropped_pictures, Move::DropPictures),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(remedies: &[Remedy]) -> Vec<Move> {
        let mut recovery = Recovery::default();
        remedies
            .iter()
            .map(|&remedy| recovery.after(&Failure { problem: Problem::EmptyReply, remedy }, false))
            .collect()
    }

    fn wait(attempt: u32, seconds: u64) -> Move {
        Move::Wait { attempt, delay: Duration::from_secs(seconds) }
    }

    #[test]
    fn three_retries_come_before_the_fallback() {
        assert_eq!(
            moves(&[Remedy::Retry { after: None }; 4]),
            [wait(1, 1), wait(2, 2), wait(3, 4), Move::FallBack]
        );
    }

    #[test]
    fn the_servers_delay_replaces_ours_up_to_thirty_seconds() {
        let after = |seconds| Remedy::Retry { after: Some(Duration::from_secs(seconds)) };
        assert_eq!(moves(&[after(7), after(600)]), [wait(1, 7), wait(2, 30)]);
    }

    #[test]
    fn every_other_remedy_is_tried_once() {
        assert_eq!(
            moves(&[Remedy::Shorten { limit: None }; 2]),
            [Move::Shorten { limit: None }, Move::GiveUp]
        );
        assert_eq!(moves(&[Remedy::DropReasoning; 2]), [Move::DropReasoning, Move::GiveUp]);
        assert_eq!(moves(&[Remedy::DropPictures; 2]), [Move::DropPictures, Move::GiveUp]);
        assert_eq!(moves(&[Remedy::None]), [Move::GiveUp]);
    }
}
