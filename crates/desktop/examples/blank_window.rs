//! A blank Tauri window with default settings, which the benchmark measures AnyBot's against.

use tauri::{WebviewUrl, WebviewWindowBuilder};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let app = tauri::Builder::default().build(tauri::generate_context!())?;
    WebviewWindowBuilder::new(&app, "main", WebviewUrl::External("about:blank".parse()?))
        .title("Blank")
        .inner_size(1080.0, 760.0)
        .build()?;
    app.run(|_, _| {});
    Ok(())
}
