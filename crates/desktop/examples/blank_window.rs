//! A blank Tauri window with default settings, which the benchmark measures AnyBot's against.

use tauri::http::Response;
use tauri::{WebviewUrl, WebviewWindowBuilder};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // For `about:blank` Tauri loads nothing, and so starts no web process.
    let page = Response::builder().header("content-type", "text/html").body(b"<!doctype html>")?;
    let app = tauri::Builder::default()
        .register_uri_scheme_protocol("blank", move |_, _| page.clone().map(Vec::from))
        .build(tauri::generate_context!())?;
    WebviewWindowBuilder::new(&app, "main", WebviewUrl::CustomProtocol("blank://page".parse()?))
        .title("Blank")
        .inner_size(1080.0, 760.0)
        .build()?;
    app.run(|_, _| {});
    Ok(())
}
