//! The `anybot` program: the command line, the engine's server and the embedded view.

mod cli;
mod failure;
mod server;
mod version;
mod words;

use std::process::ExitCode;

fn main() -> ExitCode {
    anybot_computers::run_helper_if_asked()
        .or_else(anybot_web::run_helper_if_asked)
        .or_else(anybot_mcp::run_helper_if_asked)
        .or_else(anybot_screen::marker::run_helper_if_asked)
        .or_else(server::successor::run_helper_if_asked)
        .unwrap_or_else(cli::run)
}
