//! Skills in the Agent Skills format, where they come from, and bot templates. It does no I/O.

mod bundle;
mod catalogue;
mod front_matter;
mod manifest;
mod source;
mod template;

pub use bundle::{Bundle, File, MOST_BYTES, MOST_FILES, too_large};
pub use catalogue::{Listing, catalogue};
pub use manifest::{MANIFEST, Manifest, tidy_name};
pub use source::{Repository, Source};
pub use template::Template;

type Result<T> = std::result::Result<T, anybot_protocol::Problem>;

#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: 128,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
