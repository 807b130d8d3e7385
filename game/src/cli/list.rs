//! `chicane list`: the tracks and cars that have names.

use std::fmt;
use std::process::ExitCode;

use chicane_content::{car_library, rounded, track_library};
use chicane_system::console;
use serde::Serialize;

use super::output;
use crate::columns::{pad, width};

/// List the shipped tracks and cars, and your own
#[derive(clap::Args)]
pub(super) struct Args {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct Listing {
    tracks: Vec<ListedTrack>,
    cars: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    /// As TRACK or CAR takes it.
    name: String,
    title: String,
    description: String,
}

#[derive(Serialize)]
struct ListedTrack {
    #[serde(flatten)]
    listed: Listed,
    length_m: f64,
    laps: u32,
    #[serde(rename = "loop")]
    is_loop: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut listing = Listing::default();
    let leave_out =
        |name: &str, report| console::warn(format_args!("`{name}` is left out:\n{report}"));
    for source in track_library::all() {
        match source.load() {
            Ok(track) => listing.tracks.push(ListedTrack {
                length_m: rounded(track.lap_length().into(), 1),
                laps: track.laps,
                is_loop: track.road().is_loop(),
                listed: Listed {
                    name: source.name(),
                    title: track.name,
                    description: track.description,
                },
            }),
            Err(report) => leave_out(&source.name(), report),
        }
    }
    for source in car_library::all() {
        let name = source.name();
        match source.load() {
            Ok(car) => listing.cars.push(Listed {
                name,
                title: car.name.clone(),
                description: car.description.clone(),
            }),
            Err(report) => leave_out(&name, report),
        }
    }
    output::print(&listing, args.json)?;
    Ok(ExitCode::SUCCESS)
}

impl fmt::Display for Listing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = || self.tracks.iter().map(|it| &it.listed).chain(&self.cars);
        let widest = |of: fn(&Listed) -> &str| width(all().map(of));
        let (names, titles) = (widest(|it| &it.name), widest(|it| &it.title));
        writeln!(out, "Tracks")?;
        for ListedTrack { listed: Listed { name, title, description }, length_m, .. } in
            &self.tracks
        {
            let length = length_m / 1000.0;
            let (name, title) = (pad(name, names), pad(title, titles));
            writeln!(out, "  {name}  {title} {length:>4.1} km  {description}")?;
        }
        write!(out, "\nCars")?;
        self.cars.iter().try_for_each(|Listed { name, title, description }| {
            write!(out, "\n  {}  {}  {description}", pad(name, names), pad(title, titles))
        })
    }
}
