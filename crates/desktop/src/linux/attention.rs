//! The urgency hint, which stays until the program takes it off.

use tauri::{AppHandle, UserAttentionType, WebviewWindow};

pub struct Attention {
    urgent: Option<WebviewWindow>,
}

impl Attention {
    pub fn new(_: &AppHandle) -> Self {
        Self { urgent: None }
    }

    /// Does nothing for a window that is in front. With no window, the tray icon must do.
    pub fn ask(&mut self, window: Option<&WebviewWindow>) {
        if let Some(window) = window.filter(|window| !window.is_focused().unwrap_or(false)) {
            let _ = window.request_user_attention(Some(UserAttentionType::Critical));
            self.urgent = Some(window.clone());
        }
    }

    pub fn rest(&mut self) {
        if let Some(window) = self.urgent.take() {
            // It may have been closed since.
            let _ = window.request_user_attention(None);
        }
    }
}
