//! The person's own browser and the marker on their screen, with Xvfb, openbox, AT-SPI and Chromium.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod desktop;
mod marker;
mod reading;
mod site;

fn install() -> anybot_testkit::Install {
    anybot_testkit::Install::new(env!("CARGO_BIN_EXE_anybot"), anybot_testkit::User::Current)
}
