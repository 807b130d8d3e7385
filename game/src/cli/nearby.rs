//! `chicane nearby`: the games on the local network.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Context;
use chicane_net::{Nearby, NearbyGame};
use chicane_system::console;

use super::{line_up, output};
use crate::columns;

/// List the games on the local network. It only listens, and sends nothing
#[derive(clap::Args)]
pub(super) struct Args {
    /// How long to listen
    #[arg(long, value_name = "S", default_value = "2.5", value_parser = line_up::seconds)]
    seconds: f64,
    /// Print them as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (mut nearby, began) =
        (Nearby::listen().context("cannot listen for games")?, Instant::now());
    while began.elapsed().as_secs_f64() < args.seconds {
        std::thread::sleep(Duration::from_millis(50));
        nearby.update();
    }
    let row = |game: &NearbyGame| {
        let lock = if game.has_password { ", password" } else { "" };
        let players = format!("{} there{lock}", game.players);
        [game.address.to_string(), game.name.clone(), game.track.clone(), players]
    };
    match nearby.games() {
        games if args.json => output::line(serde_json::to_string_pretty(games)?)?,
        [] => console::note("no game was heard on the local network"),
        games => output::line(columns::table(&games.iter().map(row).collect::<Vec<_>>()))?,
    }
    Ok(ExitCode::SUCCESS)
}
