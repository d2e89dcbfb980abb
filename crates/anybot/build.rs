//! Builds the view with Node, so that the program can embed it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    let ui = PathBuf::from(std::env::var("CARGO_MANIFEST_DIR")?).join("../../ui");
    for source in ["src", "index.html", "package-lock.json", "vite.config.ts", "../locales"] {
        println!("cargo::rerun-if-changed={}", ui.join(source).display());
    }
    let modified = |name: &str| ui.join(name).metadata().and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        npm(&ui, &["ci", "--include=dev", "--ignore-scripts"])?;
    }
    let view = format!("{}/view", std::env::var("OUT_DIR")?);
    npm(&ui, &["run", "build", "--", "--outDir", &view, "--emptyOutDir"])
}

fn npm(folder: &Path, arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    // Cargo reads this script's standard output as instructions.
    let status =
        Command::new("npm").args(arguments).current_dir(folder).stdout(std::io::stderr()).status();
    match status.map_err(|error| {
        format!("building AnyBot's view needs Node.js 20.19 or later, with npm: {error}")
    })? {
        status if status.success() => Ok(()),
        status => Err(format!("`npm {}` failed: {status}", arguments.join(" ")).into()),
    }
}
