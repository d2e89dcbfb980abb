//! What `bot` and `host` share: a layout becomes a sandbox with a supervisor in it, and a link
//! leads to that.

#[cfg(target_os = "linux")]
mod bubblewrap;
mod dials;
mod doors;
pub mod environment;
mod launch;
mod layout;
mod link;
#[cfg(any(target_os = "macos", test))]
mod seatbelt;
#[cfg(target_os = "linux")]
mod shared_network;
pub mod system;
pub mod toolchains;

pub use self::doors::Doors;
pub use self::launch::{Plan, discard_scratch, failed, scratch_folder};
pub use self::layout::{Access, Layout, Places, access, needed, show};
pub use self::link::{Link, Planning};
use crate::Error;
#[cfg(feature = "fuzz")]
pub use link::fuzz::channel as fuzz_channel;

/// For work that looks at the disk.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}
