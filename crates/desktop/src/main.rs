//! AnyBot's native window: a web view on the engine's address, and nothing more.
//!
//! The engine is a separate process, so closing the window leaves the bots working.

mod engine;
mod links;

use std::path::Path;
use std::process::ExitCode;

use tauri::webview::NewWindowResponse;
use tauri::{App, WebviewUrl, WebviewWindowBuilder};
use url::Url;

use crate::links::Destination;

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Engine(#[from] engine::Error),
    #[error("cannot open the window: {0}")]
    Window(#[from] tauri::Error),
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("anybot-desktop: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Error> {
    let address = engine::signed_in_address()?;
    // The page gets no IPC: no transport script, no command and no capability.
    let app = tauri::Builder::default().invoke_system("").build(tauri::generate_context!())?;
    open_window(&app, address)?;
    app.run(|_, _| {});
    Ok(())
}

fn open_window(app: &App, address: Url) -> tauri::Result<()> {
    let view = address.origin();
    let view_for_new_windows = view.clone();
    let mut window = WebviewWindowBuilder::new(app, "main", WebviewUrl::External(address))
        .title("AnyBot")
        .inner_size(1080.0, 760.0)
        .min_inner_size(664.0, 480.0)
        .center()
        // Tauri's own handler would keep dropped text and files from the page.
        .disable_drag_drop_handler()
        .on_navigation(move |link| follow(&view, link) == Destination::View)
        .on_new_window(move |link, _| {
            follow(&view_for_new_windows, &link);
            NewWindowResponse::Deny
        });
    if let Some(home) = std::env::var_os("ANYBOT_HOME").filter(|home| !home.is_empty()) {
        let home = std::path::absolute(home)?;
        window = window.data_directory(home.join("window")).profile_identifier(profile_id(&home));
    }
    window.build().map(drop)
}

/// Hands a link to the system if it belongs there, and says where it belongs.
fn follow(view: &url::Origin, link: &Url) -> Destination {
    let destination = links::destination(view, link);
    if destination == Destination::System
        && let Err(error) = open::that_detached(link.as_str())
    {
        eprintln!("anybot-desktop: cannot open a link: {error}");
    }
    destination
}

/// WebKit on macOS takes no data folder, only an identifier, so each home gets its own.
fn profile_id(home: &Path) -> [u8; 16] {
    let mut id = [0; 16];
    let mut hasher = blake3::Hasher::new();
    hasher.update(home.as_os_str().as_encoded_bytes()).finalize_xof().fill(&mut id);
    id
}
