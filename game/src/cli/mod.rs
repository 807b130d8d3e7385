//! The command line: one module a command. It is the native shell, and may use the system directly.

#![allow(clippy::disallowed_methods)]

mod bench;
mod boards;
mod check;
mod compare;
mod completions;
mod conditions;
mod console;
mod convert;
mod dyno;
mod edit;
mod env;
mod examples;
mod export;
mod generate;
mod import;
mod join;
mod language;
mod line_up;
mod link;
mod list;
mod manual;
mod model_options;
mod nearby;
mod open;
mod output;
mod overheads;
mod pack;
mod progress;
mod race;
mod real_place;
mod replay;
mod saves;
mod schema;
mod serve;
mod shot;
mod sim;
mod size;
mod subject;
mod submit;
mod telemetry;
mod view;
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// A physics-driven 3D racing game that is smooth with no GPU. With no command, it opens the game.
#[derive(Parser)]
#[command(name = "chicane", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::WindowArgs,
}

#[derive(Subcommand)]
enum Command {
    Race(race::Args),
    Sim(sim::Args),
    Serve(serve::Args),
    Join(join::Args),
    Nearby(nearby::Args),
    Submit(submit::Args),
    Boards(boards::Args),
    Replay(replay::Args),
    Link(link::Args),
    Open(open::Args),
    Saves(saves::Args),
    Compare(compare::Args),
    Env(env::Args),
    Shot(shot::Args),
    Bench(bench::Args),
    View(view::Args),
    Import(import::Args),
    Export(export::Args),
    Generate(generate::Args),
    Check(check::Args),
    Edit(edit::Args),
    Pack(pack::Args),
    Dyno(dyno::Args),
    List(list::Args),
    Language(language::Args),
    Schema(schema::Args),
    Completions(completions::Args),
    Manual(manual::Args),
}

/// Does what the program's arguments say. It exits by itself after `--help`, or on a wrong call.
pub fn run() -> ExitCode {
    crate::diagnostics::init();
    crate::web_client::enter();
    chicane_content::words::set_system_locales(sys_locale::get_locales());
    let matches = examples::added_to(Cli::command()).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    cli.run().unwrap_or_else(|error| {
        chicane_system::console::error(format_args!("{error:#}"));
        ExitCode::FAILURE
    })
}

impl Cli {
    fn run(self) -> anyhow::Result<ExitCode> {
        let Some(command) = self.command else { return window::play(&self.window) };
        match command {
            Command::Race(args) => race::run(args),
            Command::Sim(args) => sim::run(args),
            Command::Serve(args) => serve::run(args),
            Command::Join(args) => join::run(args),
            Command::Nearby(args) => nearby::run(args),
            Command::Submit(args) => submit::run(args),
            Command::Boards(args) => boards::run(args),
            Command::Replay(args) => replay::run(args),
            Command::Link(args) => link::run(args),
            Command::Open(args) => open::run(args),
            Command::Saves(args) => saves::run(args),
            Command::Compare(args) => compare::run(args),
            Command::Env(args) => env::run(args),
            Command::Shot(args) => shot::run(args),
            Command::Bench(args) => bench::run(args),
            Command::View(args) => view::run(args),
            Command::Import(args) => import::run(args),
            Command::Export(args) => export::run(args),
            Command::Generate(args) => generate::run(args),
            Command::Check(args) => check::run(args),
            Command::Edit(args) => edit::run(args),
            Command::Pack(args) => pack::run(args),
            Command::Dyno(args) => dyno::run(args),
            Command::List(args) => list::run(args),
            Command::Language(args) => language::run(args),
            Command::Schema(args) => schema::run(args),
            Command::Completions(args) => completions::run(args),
            Command::Manual(args) => manual::run(args),
        }
    }
}
