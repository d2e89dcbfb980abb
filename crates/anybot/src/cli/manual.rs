//! Shell completions and man pages, made from the grammar and its help.

use std::path::Path;

use clap::{Command, CommandFactory};
use clap_complete::Shell;

use super::args::Arguments;
use super::{Result, help};

fn grammar() -> Command {
    help::explained(Arguments::command(), "help", &crate::words::words(None))
}

pub fn print_completions(shell: Shell) -> Result {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar(), "anybot", &mut script);
    Ok(std::io::Write::write_all(&mut std::io::stdout(), &script)?)
}

pub fn write_pages(folder: &Path) -> Result {
    std::fs::create_dir_all(folder)?;
    Ok(clap_mangen::generate_to(grammar(), folder)?)
}
