//! Chicane, the program: the command line, the screens and the view of a race.

mod camera;
mod car_library;
mod columns;
mod commands;
mod diagnosis;
mod editor;
mod file_kind;
#[cfg(test)]
mod fuzz;
mod hud;
mod input;
mod line_up;
mod memory;
mod menu;
mod models;
mod online;
mod outcome;
mod paths;
mod plan;
mod play;
mod reload;
mod save;
mod script;
mod size;
mod sound;
mod store;
mod telemetry;
mod track_library;
mod user_data;
mod view;

use std::process::ExitCode;

fn main() -> ExitCode {
    diagnosis::begin();
    match commands::Cli::from_arguments().run() {
        Ok(code) => code,
        Err(error) => {
            diagnosis::error(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
