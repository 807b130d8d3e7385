//! Chicane, the program: the command line, the screens and the view of a race.

mod commands;
mod editor;
mod reload;
mod save;
mod size;
mod track_library;
mod view;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match commands::Cli::parse().run() {
        Ok(code) => code,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
