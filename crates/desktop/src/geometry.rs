//! The window's remembered size.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

/// The chat needs 424 px beside the narrowest sidebar.
pub const LEAST_WIDTH: u32 = 664;
pub const LEAST_HEIGHT: u32 = 480;
/// No screen is larger, and a web view of many times this would not fit in memory.
const LONGEST_SIDE: u32 = 16_384;
const FILE_BYTES: u64 = 1024;

/// In logical pixels.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Geometry {
    pub width: u32,
    pub height: u32,
    pub maximised: bool,
}

impl Geometry {
    const FIRST: Self = Self { width: 1080, height: 760, maximised: false };

    pub fn load(path: &Path) -> Self {
        let text = File::open(path).and_then(|file| io::read_to_string(file.take(FILE_BYTES)));
        text.ok().and_then(|text| Self::parse(&text)).unwrap_or(Self::FIRST)
    }

    pub fn save(self, path: &Path) -> io::Result<()> {
        fs::write(path, serde_json::to_string(&self)?)
    }

    fn parse(text: &str) -> Option<Self> {
        let Self { width, height, maximised } = serde_json::from_str(text).ok()?;
        (width.max(height) <= LONGEST_SIDE).then_some(Self {
            width: width.max(LEAST_WIDTH),
            height: height.max(LEAST_HEIGHT),
            maximised,
        })
    }

    /// A maximised window keeps the size that it will return to.
    pub fn updated(self, now: Self) -> Self {
        if now.maximised { Self { maximised: true, ..self } } else { now }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SMALL: Geometry = Geometry { width: 800, height: 600, maximised: false };

    #[test]
    fn a_missing_or_damaged_file_gives_the_first_size() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("window.json");
        assert_eq!(Geometry::load(&path), Geometry::FIRST);
        for damaged in [
            &b""[..],
            b"\xff\xfe",
            br#"{"width":800,"hei"#,
            br#"{"width":-800,"height":600,"maximised":false}"#,
            br#"{"width":800,"height":4000000000,"maximised":false}"#,
        ] {
            fs::write(&path, damaged).unwrap();
            assert_eq!(Geometry::load(&path), Geometry::FIRST);
        }
        SMALL.save(&path).unwrap();
        assert_eq!(Geometry::load(&path), SMALL);
    }

    #[test]
    fn too_small_a_size_grows_to_the_minimum() {
        assert_eq!(
            Geometry::parse(r#"{"width":10,"height":0,"maximised":true}"#),
            Some(Geometry { width: 664, height: 480, maximised: true })
        );
    }

    #[test]
    fn maximising_keeps_the_size_to_return_to() {
        let maximised = SMALL.updated(Geometry { width: 1920, height: 1080, maximised: true });
        assert_eq!(maximised, Geometry { maximised: true, ..SMALL });
        assert_eq!(maximised.updated(Geometry::FIRST), Geometry::FIRST);
    }
}
