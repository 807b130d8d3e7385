//! `chicane manual`: manual pages, from the definitions that parse the command line.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use chicane_content::paths;
use chicane_system::files;
use clap::{Command, CommandFactory};
use clap_mangen::Man;

use super::{Cli, examples, output};

/// The main page's last sections, each a list of terms.
const SECTIONS: [&str; 3] = ["EXIT STATUS", "ENVIRONMENT", "FILES"];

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
            .and_then(|()| files().replace(&folder.join(name), &text));
        saved.with_context(|| format!("cannot write in {}", paths::shown(&folder)))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Its file's name, and its text.
fn page(command: &Command) -> io::Result<(String, Vec<u8>)> {
    let source = concat!("chicane ", env!("CARGO_PKG_VERSION"));
    let (man, mut text) = (Man::new(command.clone()).section("6").source(source), Vec::new());
    man.render(&mut text)?;
    let last =
        SECTIONS.into_iter().filter(|_| command.get_name() == "chicane").map(|name| (name, name));
    for (heading, section) in [("EXAMPLES", command.get_name())].into_iter().chain(last) {
        writeln!(text, ".SH \"{heading}\"")?;
        for (term, meaning) in examples::of(section) {
            writeln!(text, ".TP\n\\fB{}\\fR\n{meaning}", term.replace('-', "\\-"))?;
        }
    }
    Ok((man.get_filename(), text))
}
