//! Fills the grammar with help from the catalogues.

use clap::Command;

use crate::words::Words;

/// A command's help is `help-bot-add`, its examples `help-bot-add-more`, an argument's `help-arg-model`.
pub fn explained(command: Command, key: &str, words: &Words) -> Command {
    let more = format!("{key}-more");
    let command = if words.has(&more) { command.after_help(words.get(&more)) } else { command };
    command
        .about(words.get(key))
        .mut_args(|argument| {
            let help = words.get(&format!("help-arg-{}", argument.get_id()));
            argument.help(help)
        })
        .mut_subcommands(|inner| {
            let key = format!("{key}-{}", inner.get_name());
            explained(inner, &key, words)
        })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::args::Arguments;

    #[test]
    fn every_command_and_argument_has_help() {
        let root = explained(Arguments::command(), "help", &crate::words::words(None));
        root.clone().debug_assert();
        let mut commands = vec![root];
        while let Some(mut command) = commands.pop() {
            commands.extend(command.get_subcommands().cloned());
            let help = command.render_long_help().to_string();
            assert!(!help.contains("help-"), "a key stands in for its message:\n{help}");
        }
    }
}
