//! The shell on Linux: GTK, WebKitGTK and a StatusNotifier icon. It has no menu bar.

mod attention;
mod context_menu;
mod files;
mod keys;
mod status_notifier;

use anybot_protocol::Language;
use gtk::prelude::*;
use tauri::{AppHandle, Manager, RunEvent, WebviewWindow, WebviewWindowBuilder, Wry};

pub use self::attention::Attention;
use self::status_notifier::StatusNotifier;
use crate::failure::{Alert, Failure};
use crate::shell::{Inbox, on_main_thread};
use crate::tray::Contents;

const BLINK_MS: i32 = 1_000_000_000;

/// Mesa's, NVIDIA's and WSL's.
const GPU_DEVICES: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
const NO_COMPOSITING: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";

/// Must run before any other thread has started.
pub fn prepare() -> Result<(), Failure> {
    // Without a GPU, compositing is emulated, which costs memory and gains nothing.
    let has_gpu = GPU_DEVICES.iter().any(|device| std::path::Path::new(device).exists());
    if !has_gpu && std::env::var_os(NO_COMPOSITING).is_none() {
        #[expect(unsafe_code, reason = "WebKit reads this only from the environment")]
        // SAFETY: there is no other thread yet to read the environment.
        unsafe {
            std::env::set_var(NO_COMPOSITING, "1")
        };
    }
    gtk::init().map_err(|error| Failure::Window(error.to_string()))?;
    // WebKitGTK ignores GTK's blink timeout, composites the window for every blink, and with
    // blinking switched off wakes for every frame. A caret rests only if its blink takes days.
    if let Some(settings) = gtk::Settings::default() {
        settings.set_gtk_cursor_blink(true);
        settings.set_gtk_cursor_blink_time(BLINK_MS);
    }
    Ok(())
}

/// No other event of the app means anything here.
pub fn handle(_: RunEvent, _: &Inbox) {}

pub fn build_window(
    builder: WebviewWindowBuilder<'_, Wry, AppHandle>,
    inbox: &Inbox,
) -> tauri::Result<WebviewWindow> {
    let window = builder.initialization_script(files::SCRIPT).build()?;
    let inbox = inbox.clone();
    window.with_webview(move |view| {
        let view = view.inner();
        keys::attach(&view, &inbox);
        context_menu::attach(&view, &inbox);
        files::attach(&view);
    })?;
    Ok(window)
}

/// A window manager gives the focus only for a recent event: a time on X11, a token on Wayland.
pub fn raise(window: &WebviewWindow, activation: Option<String>) {
    with_gtk(window, move |window| match window.window().and_downcast::<gdkx11::X11Window>() {
        Some(surface) => window.present_with_time(gdkx11::x11_get_server_time(&surface)),
        None => {
            activation.inspect(|token| window.set_startup_id(token));
            window.present();
        }
    });
}

/// Unlike Tauri's figure, GTK's leaves out the title bar and shadow that it draws itself.
pub fn size(window: &WebviewWindow) -> Option<(u32, u32)> {
    let (width, height) = with_gtk(window, |window| window.size())?;
    Some((width.try_into().ok()?, height.try_into().ok()?))
}

fn with_gtk<T: Send + 'static>(
    window: &WebviewWindow,
    work: impl FnOnce(gtk::ApplicationWindow) -> T + Send + 'static,
) -> Option<T> {
    let owned = window.clone();
    on_main_thread(window.app_handle(), move || owned.gtk_window().ok().map(work))?
}

/// On the main thread. Returns once it is dismissed, or at once with no display.
pub fn alert(alert: &Alert) -> bool {
    if gtk::init().is_err() {
        return false;
    }
    let dialog = gtk::MessageDialog::builder()
        .title("AnyBot")
        .message_type(gtk::MessageType::Warning)
        .text(&alert.headline)
        .secondary_text(&alert.detail)
        .window_position(gtk::WindowPosition::Center)
        .skip_taskbar_hint(false)
        .build();
    dialog.content_area().set_margin_top(18);
    dialog.add_button(&alert.dismiss, gtk::ResponseType::Close);
    if let Some(remedy) = &alert.remedy {
        dialog.add_button(remedy, gtk::ResponseType::Accept);
    }
    dialog.set_default_response(gtk::ResponseType::Close);
    let response = dialog.run();
    dialog.close();
    response == gtk::ResponseType::Accept
}

pub struct Menus {
    app: AppHandle,
    language: Option<Language>,
    tray: StatusNotifier,
}

impl Menus {
    pub fn new(app: &AppHandle, inbox: &Inbox) -> Self {
        Self { app: app.clone(), language: None, tray: StatusNotifier::new(inbox) }
    }

    pub fn update(&mut self, language: Option<Language>, tray: Contents) {
        if std::mem::replace(&mut self.language, language) != language {
            on_main_thread(&self.app, move || context_menu::LANGUAGE.set(language));
        }
        self.tray.show(tray);
    }

    pub fn has_tray(&self) -> bool {
        self.tray.has_host()
    }
}
