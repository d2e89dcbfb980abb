//! The Dock's bounce. Tauri's own needs a window, and cannot be called off.

use objc2_app_kit::{NSApplication, NSRequestUserAttentionType};
use objc2_foundation::MainThreadMarker;
use tauri::{AppHandle, WebviewWindow};

use crate::shell::on_main_thread;

pub struct Attention {
    app: AppHandle,
    request: Option<isize>,
}

impl Attention {
    pub fn new(app: &AppHandle) -> Self {
        Self { app: app.clone(), request: None }
    }

    /// AppKit ignores this while the app is in front.
    pub fn ask(&mut self, _: Option<&WebviewWindow>) {
        self.rest();
        self.request = self.with_application(|application| {
            application.requestUserAttention(NSRequestUserAttentionType::CriticalRequest)
        });
    }

    pub fn rest(&mut self) {
        if let Some(request) = self.request.take() {
            self.with_application(move |application| {
                application.cancelUserAttentionRequest(request)
            });
        }
    }

    fn with_application<T: Send + 'static>(
        &self,
        work: impl FnOnce(&NSApplication) -> T + Send + 'static,
    ) -> Option<T> {
        on_main_thread(&self.app, move || {
            let application = NSApplication::sharedApplication(MainThreadMarker::new()?);
            Some(work(&application))
        })?
    }
}
