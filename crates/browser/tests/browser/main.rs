//! The browser's process, fence, logins, downloads and live view, against a real Chromium.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

#[path = "../common/mod.rs"]
mod common;

#[tokio::test]
async fn starts() {
    let t = std::time::Instant::now();
    let rig = common::Rig::start().await;
    eprintln!("{:?}", t.elapsed());
    rig.browser.close().await;
    eprintln!("{:?}", t.elapsed());
}
