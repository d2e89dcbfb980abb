//! Notices a model that keeps making the same failing call.

use std::collections::HashMap;

use anybot_protocol::{Body, CallState, Item, Problem};

use crate::Result;

const MOST_REPEATS: u32 = 3;

/// How often each of the last step's calls has failed the same way without a break.
#[derive(Default)]
pub(super) struct Streak(HashMap<(String, String, String), u32>);

impl Streak {
    /// Takes the finished calls of one step.
    pub fn note(&mut self, step: &[Item]) -> Result<()> {
        let mut earlier = std::mem::take(&mut self.0);
        for item in step {
            let Body::ToolCall(call) = &item.body else { continue };
            if call.state != CallState::Failed {
                // Something worked, so the same call may now fare differently.
                earlier.clear();
                self.0.clear();
                continue;
            }
            let failure = (call.tool.clone(), call.arguments.clone(), item.text.clone());
            let before = earlier.remove(&failure).unwrap_or(0);
            let count = self.0.entry(failure).or_insert(before);
            *count += 1;
            if *count >= MOST_REPEATS {
                return Err(Problem::RepeatedFailure { tool: call.tool.clone() });
            }
        }
        Ok(())
    }
}
