// PLACEHOLDER(yours)
#![allow(unused)]

use anybot_tools::Output;

use super::Turn;
use crate::Result;

impl Turn<'_> {
    /// Reads the front tab of the person's browser from `offset`, after opening `url` there if given.
    pub(in crate::turn) async fn read_your_browser(&self, url: Option<&str>, offset: usize) -> Result<Output> {
        Ok(Output::default())
    }
}
