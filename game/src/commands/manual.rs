//! `chicane manual`: manual pages, from the definitions that parse the command line.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::{Command, CommandFactory};
use clap_mangen::Man;

use super::output;
use super::{Cli, examples};
use crate::paths;

/// The main page's last sections, each a list of terms.
const SECTIONS: [(&str, &[(&str, &str)]); 3] = [
    (
        "EXIT STATUS",
        &[
            ("0", "Success"),
            ("1", "Bad input, or a failed check"),
            ("2", "A wrong call"),
            ("101", "A crash"),
        ],
    ),
    (
        "ENVIRONMENT",
        &[
            ("CHICANE_HOME", "A folder to use in place of both of those under FILES"),
            ("CHICANE_LOG", "How much is logged: off, error, warn, info, debug or trace"),
        ],
    ),
    (
        "FILES",
        &[
            ("~/.config/chicane", "Settings"),
            (
                "~/.local/share/chicane",
                "Records, replays, the log, crash reports, and your own tracks, cars and music",
            ),
        ],
    ),
];

/// Print the manual page, or save one for each command
#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to save them in
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let Some(folder) = args.output else {
        output::bytes(&page(&root)?.1)?;
        return Ok(ExitCode::SUCCESS);
    };
    for command in root.get_subcommands().chain([&root]) {
        let (name, text) = page(command)?;
        let saved = std::fs::create_dir_all(&folder)
            .and_then(|()| crate::save::replace(&folder.join(name), &text));
        saved.with_context(|| format!("cannot write in {}", paths::shown(&folder)))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Its file's name, and its text.
fn page(command: &Command) -> io::Result<(String, Vec<u8>)> {
    let source = concat!("chicane ", env!("CARGO_PKG_VERSION"));
    let (man, mut text) = (Man::new(command.clone()).section("6").source(source), Vec::new());
    man.render(&mut text)?;
    let own = [("EXAMPLES", examples::of(command.get_name()))];
    for (heading, terms) in own.iter().chain(SECTIONS.iter().filter(|_| command.has_subcommands()))
    {
        writeln!(text, ".SH \"{heading}\"")?;
        for (term, meaning) in *terms {
            writeln!(text, ".TP\n\\fB{}\\fR\n{meaning}", term.replace('-', "\\-"))?;
        }
    }
    Ok((man.get_filename(), text))
}
