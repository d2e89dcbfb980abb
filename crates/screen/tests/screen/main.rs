//! Gestures and screenshots, as plans and on a real X server.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

#[cfg(target_os = "linux")]
mod desk;
mod gestures;
mod keys;
mod playing;
mod shots;
#[cfg(target_os = "linux")]
mod x11;

use anybot_screen::Point;

fn at(x: f64, y: f64) -> Point {
    Point { x, y }
}

fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: 128,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
