//! What a model is sent. Everything here is pure: the stored transcript goes in, and never changes.

mod cut;
mod instructions;
mod steps;
pub(crate) mod summary;
pub(crate) mod tokens;

pub(crate) use cut::{Album, MOST_PICTURES, Room, cut, picture_cut};
pub(crate) use instructions::instructions;
pub(crate) use steps::{Step, Stored, attached, result_limit, steps};
