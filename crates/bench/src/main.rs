//! Measures a build of AnyBot beside Codex CLI and a bare client, against an instant scripted model,
//! and its browser beside Playwright.
//! `scripts/bench` builds and starts it. Linux only: memory is read from `/proc`.

#![expect(clippy::unwrap_used, reason = "a measurement that cannot be made ends the run")]

mod bare;
mod browser;
#[path = "../../browser/tests/common/mod.rs"]
mod browser_rig;
mod codex;
mod compared;
mod load;
mod measure;
mod undo;

use std::path::PathBuf;
use std::process::ExitCode;

/// One row of the report.
pub struct Figure {
    pub measure: &'static str,
    pub found: String,
    pub target: String,
    pub met: bool,
}

#[tokio::main]
async fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    let programs = match &arguments[..] {
        [anybot, codex, scratch] => Some((anybot, codex, scratch)),
        [only] if only.as_os_str() == "browser" => None,
        _ => {
            eprintln!(
                "usage: anybot-bench ANYBOT CODEX FOLDER_OUTSIDE_TMP, or anybot-bench browser"
            );
            return ExitCode::from(2);
        }
    };
    println!("| Measure | Found | Target | Met |\n|---|---|---|---|");
    let mut all_met = true;
    let mut report = |figures: Vec<Figure>| {
        for Figure { measure, found, target, met } in figures {
            println!("| {measure} | {found} | {target} | {} |", if met { "yes" } else { "NO" });
            all_met &= met;
        }
    };
    if let Some((anybot, codex, scratch)) = programs {
        report(compared::figures(anybot, codex, scratch).await);
        report(vec![load::large_output(anybot).await]);
        report(load::many_streams(anybot).await);
        report(load::long_chat(anybot).await);
        report(vec![undo::unchanged_folder(scratch)]);
    }
    report(browser::figures().await);
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
