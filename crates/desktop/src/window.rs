//! The window, and the web view that fills it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anybot_platform::Folders;
use anybot_protocol::{Settings, Theme};
use tauri::webview::{Color, NewWindowResponse, PageLoadEvent};
use tauri::{AppHandle, WebviewUrl, WebviewWindow, WebviewWindowBuilder, WindowEvent};
use url::Url;

use crate::command::Command;
use crate::geometry::{Geometry, LEAST_HEIGHT, LEAST_WIDTH};
use crate::links::{self, Destination};
use crate::shell::{Inbox, Message};
use crate::system;

/// The view's pane, which shows until the page has drawn.
const LIGHT: Color = Color(0xff, 0xff, 0xff, 0xff);
const DARK: Color = Color(0x1b, 0x1b, 0x1c, 0xff);

pub struct Window {
    native: WebviewWindow,
    page: Shared,
    geometry: Geometry,
    geometry_file: PathBuf,
}

struct Page {
    address: Url,
    loaded: bool,
    /// The last command given while the page was loading.
    waiting: Option<Command>,
}

#[derive(Clone)]
struct Shared(Arc<Mutex<Page>>);

impl Window {
    /// The page is given `command` once it has loaded.
    pub fn open(
        app: &AppHandle,
        folders: &Folders,
        inbox: &Inbox,
        address: Url,
        command: Option<Command>,
    ) -> tauri::Result<Self> {
        let geometry_file = folders.data.join("window.json");
        let geometry = Geometry::load(&geometry_file);
        let page = Page { address: address.clone(), loaded: false, waiting: command };
        let page = Shared(Arc::new(Mutex::new(page)));
        let (navigating, opening, loading) = (page.clone(), page.clone(), page.clone());
        // A closed window frees its label a little later, so each has its own.
        let label = format!("main-{}", anybot_platform::random_name()?);
        let mut builder = WebviewWindowBuilder::new(app, label, WebviewUrl::External(address))
            .title("AnyBot")
            .inner_size(geometry.width.into(), geometry.height.into())
            .min_inner_size(LEAST_WIDTH.into(), LEAST_HEIGHT.into())
            .maximized(geometry.maximised)
            .prevent_overflow()
            .center()
            // Tauri's own handler would keep dropped text and files from the page.
            .disable_drag_drop_handler()
            .on_navigation(move |link| navigating.follow(link) == Destination::View)
            .on_new_window(move |link, _| {
                opening.follow(&link);
                NewWindowResponse::Deny
            })
            .on_page_load(move |native, load| {
                if load.event() == PageLoadEvent::Finished
                    && let Some(command) = loading.finish_loading()
                {
                    let _ = native.eval(command.script());
                }
            });
        if folders.portable {
            builder = builder
                .data_directory(folders.data.join("window"))
                .profile_identifier(profile_id(&folders.data));
        }
        let native = system::build_window(builder, inbox)?;
        let inbox = inbox.clone();
        native.on_window_event(move |event| match event {
            WindowEvent::Resized(_) => inbox.send(Message::Resized),
            WindowEvent::Focused(true) => inbox.send(Message::Focused),
            WindowEvent::CloseRequested { api, .. } => {
                api.prevent_close();
                inbox.send(Message::Close);
            }
            _ => {}
        });
        Ok(Self { native, page, geometry, geometry_file })
    }

    pub fn native(&self) -> &WebviewWindow {
        &self.native
    }

    pub fn port(&self) -> Option<u16> {
        self.page.with(|page| page.address.port())
    }

    /// On the same port only the fragment changes, so the page keeps its state.
    pub fn load(&self, address: Url) -> tauri::Result<()> {
        self.page.with(|page| page.address = address.clone());
        self.native.navigate(address)
    }

    pub fn tell(&self, command: Command) -> tauri::Result<()> {
        let loaded = self.page.with(|page| {
            page.waiting = (!page.loaded).then_some(command);
            page.loaded
        });
        if loaded { self.native.eval(command.script()) } else { Ok(()) }
    }

    pub fn raise(&self, activation: Option<String>) {
        system::raise(&self.native, activation);
    }

    /// Gives the title bar and the background the view's theme.
    pub fn follow(&self, settings: &Settings) -> tauri::Result<()> {
        self.native.set_theme(match settings.theme {
            Theme::Light => Some(tauri::Theme::Light),
            Theme::Dark => Some(tauri::Theme::Dark),
            Theme::System => None,
        })?;
        let is_dark = self.native.theme()? == tauri::Theme::Dark;
        self.native.set_background_color(Some(if is_dark { DARK } else { LIGHT }))
    }

    pub fn save_size(&mut self) -> io::Result<()> {
        let Some(now) = self.measure() else { return Ok(()) };
        let geometry = self.geometry.updated(now);
        if geometry != self.geometry {
            geometry.save(&self.geometry_file)?;
            self.geometry = geometry;
        }
        Ok(())
    }

    /// `None` while the window has no size worth keeping.
    fn measure(&self) -> Option<Geometry> {
        if self.native.is_minimized().ok()? || self.native.is_fullscreen().ok()? {
            return None;
        }
        let (width, height) = system::size(&self.native)?;
        Some(Geometry { width, height, maximised: self.native.is_maximized().ok()? })
    }

    pub fn close(self) -> tauri::Result<()> {
        self.native.destroy()
    }
}

impl Shared {
    fn with<T>(&self, work: impl FnOnce(&mut Page) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn finish_loading(&self) -> Option<Command> {
        self.with(|page| {
            page.loaded = true;
            page.waiting.take()
        })
    }

    /// Hands a link to the system if it belongs there, and says where it belongs.
    fn follow(&self, link: &Url) -> Destination {
        let destination = links::destination(&self.with(|page| page.address.origin()), link);
        if destination == Destination::System
            && let Err(error) = open::that_detached(link.as_str())
        {
            eprintln!("anybot-desktop: cannot open a link: {error}");
        }
        destination
    }
}

/// WebKit on macOS takes no data folder, only an identifier, so each home gets its own.
fn profile_id(home: &Path) -> [u8; 16] {
    let mut id = [0; 16];
    let mut hasher = blake3::Hasher::new();
    hasher.update(home.as_os_str().as_encoded_bytes()).finalize_xof().fill(&mut id);
    id
}
