//! What differs by operating system. Knows nothing of bots.

pub mod desktop;
mod folders;
mod keys;
pub mod login;
mod markup;
pub mod policy;
#[cfg(target_os = "macos")]
pub mod privacy;
pub mod process;
pub mod program;
pub mod session;

pub use folders::{Folders, create_private_folder};
pub use keys::Keys;

/// 128 random bits in hexadecimal, for tokens and names that must not be guessed.
pub fn random_name() -> std::io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| std::io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
