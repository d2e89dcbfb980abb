//! What a bot's own screen is made of.

use std::path::{Path, PathBuf};

use anybot_protocol::Problem;

use crate::sandbox::system::SYSTEM_PATH;

pub const MAX_EDGE: u32 = 4096;
const MIN_EDGE: u32 = 200;
const USUAL_SIZE: (u32, u32) = (1280, 800);
const SIZE_VARIABLE: &str = "ANYBOT_SCREEN_SIZE";
/// These start with no desktop behind them, and place a window without asking.
const WINDOW_MANAGERS: [&str; 4] = ["openbox", "jwm", "icewm", "metacity"];

#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub struct Programs {
    pub server: PathBuf,
    pub manager: PathBuf,
}

/// Whether bots can have screens of their own on this machine.
pub fn probe_screen() -> Result<(), Problem> {
    programs().map(drop)
}

/// Only the system's folders count, which look the same inside a sandbox.
pub fn programs() -> Result<Programs, Problem> {
    if !cfg!(target_os = "linux") {
        return Err(Problem::OwnScreenUnsupported);
    }
    let find = |name| {
        SYSTEM_PATH.iter().map(|folder| Path::new(folder).join(name)).find(|path| path.is_file())
    };
    let server = find("Xvfb").ok_or(Problem::OwnScreenMissing)?;
    let manager = WINDOW_MANAGERS.into_iter().find_map(find).ok_or(Problem::OwnScreenMissing)?;
    Ok(Programs { server, manager })
}

pub fn size() -> (u32, u32) {
    let Ok(asked) = std::env::var(SIZE_VARIABLE) else { return USUAL_SIZE };
    parse_size(&asked).unwrap_or_else(|| {
        tracing::warn!(
            "{SIZE_VARIABLE} must be like 1280x800, with edges of {MIN_EDGE} to {MAX_EDGE}"
        );
        USUAL_SIZE
    })
}

fn parse_size(text: &str) -> Option<(u32, u32)> {
    let edge =
        |text: &str| text.trim().parse().ok().filter(|it| (MIN_EDGE..=MAX_EDGE).contains(it));
    let (width, height) = text.split_once(['x', 'X'])?;
    edge(width).zip(edge(height))
}

#[test]
fn a_size_has_two_edges_within_bounds() {
    assert_eq!(parse_size("1920x1080"), Some((1920, 1080)));
    for bad in ["", "1920", "0x0", "-800x600", "5000x800", "800x600x24", "wide x tall"] {
        assert_eq!(parse_size(bad), None, "{bad}");
    }
}
