//! The bots' own browser: the installed Chrome, Brave, Edge or Chromium, driven over a pipe. It
//! knows nothing of bots.

mod browser;
pub mod cdp;
mod error;
mod fence;
mod jar;
mod live;
pub mod page;
mod patience;
mod process;
mod running;
mod transfers;

pub use browser::{Browser, Launch, TIME_LIMIT};
pub use error::Error;
pub use fence::Ways;
pub use live::Sight;
pub use patience::Patience;
pub use process::find;
pub use transfers::{Download, Downloads};
