//! The command line: one module a command.

mod bench;
mod check;
mod edit;
mod import;
mod schema;
mod shot;
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A physics-driven 3D racing game that is smooth with no GPU.
#[derive(Parser)]
#[command(name = "chicane", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Shot(shot::Args),
    Bench(bench::Args),
    View(view::Args),
    Import(import::Args),
    Check(check::Args),
    Edit(edit::Args),
    Schema(schema::Args),
}

impl Cli {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {
            Command::Shot(args) => shot::run(args),
            Command::Bench(args) => bench::run(args),
            Command::View(args) => view::run(args),
            Command::Import(args) => import::run(args),
            Command::Check(args) => check::run(args),
            Command::Edit(args) => edit::run(args),
            Command::Schema(args) => schema::run(args),
        }
    }
}
