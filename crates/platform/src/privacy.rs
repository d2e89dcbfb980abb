//! The switches under Privacy & Security in macOS's System Settings.

use anybot_protocol::Problem;
use objc2_core_graphics::{
    CGPreflightPostEventAccess, CGPreflightScreenCaptureAccess, CGRequestPostEventAccess,
    CGRequestScreenCaptureAccess,
};

const SETTINGS: &str = "x-apple.systempreferences:com.apple.preference.security";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Permission {
    ScreenRecording,
    Accessibility,
}

impl Permission {
    /// Shows the person nothing.
    pub fn check(self) -> Result<(), Problem> {
        match self {
            Self::ScreenRecording if !CGPreflightScreenCaptureAccess() => {
                Err(Problem::ScreenRecordingOff)
            }
            Self::Accessibility if !CGPreflightPostEventAccess() => Err(Problem::AccessibilityOff),
            _ => Ok(()),
        }
    }

    /// Opens its pane if it is off.
    pub fn require(self) -> Result<(), Problem> {
        self.check().inspect_err(|_| self.ask())
    }

    /// An app is listed in the pane only once it has made a request.
    pub fn ask(self) {
        let (_, pane) = match self {
            Self::ScreenRecording => (CGRequestScreenCaptureAccess(), "Privacy_ScreenCapture"),
            Self::Accessibility => (CGRequestPostEventAccess(), "Privacy_Accessibility"),
        };
        // The problem's own words name the pane too.
        let _ = crate::desktop::browse(&format!("{SETTINGS}?{pane}"), None);
    }
}
