//! The engine's one API: what clients ask, what they are told, and the transcript they render.
//!
//! `ui/src/protocol.ts` is generated from these types; see `typescript.rs`.

mod bot;
mod browser;
mod build;
mod changes;
mod computer;
mod event;
mod ids;
mod item;
mod live;
mod memory;
mod permission;
mod problem;
mod provider;
pub mod request;
mod routine;
mod schedule;
mod server;
mod settings;
mod skill;
mod template;
mod turn;
#[cfg(test)]
mod typescript;
mod usage;

pub use bot::*;
pub use browser::*;
pub use build::*;
pub use changes::*;
pub use computer::*;
pub use event::*;
pub use ids::*;
pub use item::*;
pub use live::*;
pub use memory::*;
pub use permission::*;
pub use problem::*;
pub use provider::*;
pub use request::{Call, ClientFrame, Request};
pub use routine::*;
pub use schedule::*;
pub use server::*;
pub use settings::*;
pub use skill::*;
pub use template::*;
pub use turn::*;
pub use usage::*;

/// Declares types that cross the wire, so that all of them derive the same things.
macro_rules! wire {
    ($($declaration:item)*) => {$(
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        $declaration
    )*};
}
pub(crate) use wire;
