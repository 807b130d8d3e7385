//! The examples in `--help` and in the manual pages.

use clap::Command;

/// A section of `help.txt`: a command's examples with what each does, or terms with their meanings.
pub(super) fn of(section: &str) -> Vec<(&'static str, &'static str)> {
    let lines = include_str!("help.txt").lines().skip_while(|line| *line != format!("[{section}]"));
    lines.skip(1).map_while(|line| line.split_once(": ")).collect()
}

pub(super) fn added_to(command: Command) -> Command {
    let examples = of(command.get_name());
    if examples.is_empty() {
        return command;
    }
    let width = examples.iter().map(|it| it.0.len()).max().unwrap_or(0);
    let lines: String =
        examples.iter().map(|(line, does)| format!("\n  {line:width$}  {does}")).collect();
    let heading = command.get_styles().get_header();
    let text = format!("{heading}Examples:{heading:#}{lines}");
    command.after_help(text).mut_subcommands(added_to)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;
    use clap::error::ErrorKind;

    use crate::cli::Cli;

    #[test]
    fn every_command_has_examples_that_it_accepts() {
        let root = Cli::command();
        for name in root.get_subcommands().chain([&root]).map(|it| it.get_name()) {
            assert!(!super::of(name).is_empty(), "`{name}` has no example");
            for (line, _) in super::of(name) {
                let words = line.split(' ').take_while(|word| !word.starts_with(['>', '|']));
                let error = root.clone().try_get_matches_from(words).err();
                assert!(
                    error.as_ref().is_none_or(|it| it.kind() == ErrorKind::DisplayHelp),
                    "{line}: {error:?}"
                );
            }
        }
    }
}
