//! Builds the view with Node, so that the program can embed it, and lays out the program's code.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    if is_usual_linux_release() {
        gather_everyday_code()?;
        pack_relocations()?;
    }
    build_view()
}

/// A linker of the builder's own choice may not take what follows.
fn is_usual_linux_release() -> bool {
    let setting = |name| std::env::var(name).unwrap_or_default();
    setting("PROFILE") == "release"
        && ["HOST", "TARGET"].map(setting) == ["x86_64-unknown-linux-gnu"; 2]
        && setting("RUSTC_LINKER").is_empty()
        && !setting("CARGO_ENCODED_RUSTFLAGS").contains("link")
}

/// Spares every start 2 MB of reading, but only glibc 2.36 and later can load the result.
fn pack_relocations() -> Result<(), Box<dyn Error>> {
    let glibc = Command::new("getconf").arg("GNU_LIBC_VERSION").output()?.stdout;
    let minor = str::from_utf8(&glibc)?.trim().split('.').nth(1).and_then(|it| it.parse().ok());
    if minor >= Some(36_u32) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
    Ok(())
}

/// Linux maps code in 64 KiB at a time, so an idle engine is smaller with what it runs in one place.
fn gather_everyday_code() -> Result<(), Box<dyn Error>> {
    let names = include_str!("everyday-code.txt").lines();
    // What runs only once is often marked as cold, and so has a section of another name.
    let sections: String =
        names.map(|name| format!("*(.text.{name}* .text.unlikely.{name}*)\n")).collect();
    let script = format!("{}/everyday.ld", std::env::var("OUT_DIR")?);
    std::fs::write(
        &script,
        format!("SECTIONS {{ .text.everyday : {{\n{sections}}} }} INSERT BEFORE .text;"),
    )?;
    println!("cargo::rustc-link-arg-bins=-T{script}");
    Ok(())
}

fn build_view() -> Result<(), Box<dyn Error>> {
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
