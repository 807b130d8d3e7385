//! `chicane replay`: watching a recorded race, or proving it.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, anyhow, bail};
use chicane_content::paths;
use chicane_data::printable;
use chicane_race::{Replay, ReplayError};
use serde::Serialize;

use super::output;
use super::progress::Progress;
use super::telemetry::Telemetry;
use super::window::WindowArgs;
use crate::play::Outcome;
use crate::store::{self, Store};

/// Watch a replay, prove its times, or write its telemetry
#[derive(clap::Args)]
pub(super) struct Args {
    /// A file from `sim --record`, or from `replays` or `ghosts` in your data folder
    file: PathBuf,
    /// Run its inputs again with no window, and compare
    #[arg(long)]
    verify: bool,
    /// Likewise, and write a row a tick for one car
    #[arg(long, value_name = "CSV")]
    telemetry: Option<PathBuf>,
    /// That car, from 1 in order of entry [default: the replay's own]
    #[arg(long, value_name = "N", requires = "telemetry")]
    car: Option<usize>,
    #[command(flatten)]
    window: WindowArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary {
    #[serde(flatten)]
    outcome: Outcome,
    verified: bool,
    /// Why `--verify` could neither prove nor disprove it.
    #[serde(skip_serializing_if = "Option::is_none")]
    unproved: Option<String>,
    simulation: u32,
    shipped_track: Option<&'static str>,
    flying_start: bool,
    grip: f64,
    /// What was raced, in words.
    #[serde(skip)]
    remarks: Vec<String>,
}

/// Whether a file is meant as a replay, by its ending or by how it begins.
pub(super) fn is_replay(path: &Path) -> bool {
    let mut start = [0; 16];
    // A pipe can only be read once.
    let is_read = path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    paths::has_extension(path, "replay")
        || is_read && !matches!(Replay::from_bytes(&start), Err(ReplayError::NotAReplay))
}

/// The index of the car that a flag numbers from 1. With none, it is the replay's own.
pub(super) fn car_numbered(replay: &Replay, number: Option<usize>) -> anyhow::Result<usize> {
    let Some(number) = number else { return Ok(replay.own_car()) };
    if !(1..=replay.car_count()).contains(&number) {
        let cars = (0..replay.car_count()).map(|car| format!("{} {}", car + 1, replay.driver(car)));
        bail!("there is no car {number}; its cars are {}", cars.collect::<Vec<_>>().join(", "));
    }
    Ok(number - 1)
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (replay, name) = (Arc::new(store::read_replay(&args.file)?), paths::shown(&args.file));
    let (began, mut proved, mut unproved) = (Instant::now(), None, None);
    if let Some(path) = &args.telemetry {
        output::spare([&*args.file], path)?;
        let log = Telemetry::create(path, car_numbered(&replay, args.car).context(name.clone())?)?;
        let progress = Progress::new("Racing");
        proved = Some(log.write_all(&replay, |share| progress.set(share)).context(name.clone())?);
    } else if args.verify {
        let progress = Progress::new("Verifying");
        match replay.verify_with_progress(|share| progress.set(share)) {
            Err(error) if error.is_inconclusive() => unproved = Some(error.to_string()),
            result => proved = Some(result.context(name.clone())?),
        }
    } else {
        let mut game = args.window.game(Store::in_user_folders(), None)?;
        game.watch(replay.clone()).map_err(|why| anyhow!(why))?;
        args.window.run(&mut game)?;
        game.close();
    }
    let verified = proved.is_some();
    let recorded = || {
        let mut race = replay.race()?;
        replay.show(&mut race, replay.ticks());
        Ok::<_, ReplayError>(race)
    };
    let race = proved.map_or_else(recorded, Ok).context(name)?;
    let summary = Summary {
        outcome: Outcome::of(&race, began.elapsed()).with_hash(replay.state_hash()),
        verified,
        unproved,
        simulation: replay.simulation(),
        shipped_track: replay.shipped_track(),
        flying_start: replay.has_flying_start(),
        grip: chicane_content::rounded(replay.grip().into(), 4),
        remarks: remarks(&replay),
    };
    output::print_after(args.telemetry.as_deref(), &summary, args.json)?;
    Ok(if summary.unproved.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// A line for the track, and one for each car unless a whole field is of shipped ones.
fn remarks(replay: &Replay) -> Vec<String> {
    let remark = |what: String, title: &str, shipped: Option<&str>, namesake: Option<&str>| match (
        shipped, namesake,
    ) {
        (Some(name), _) => format!("{what} is the shipped {title} (`{name}`)."),
        (_, Some(name)) => {
            format!("{what} is not the shipped {title} (`{name}`), though it has that name.")
        }
        _ => format!("{what}, {title}, is not a shipped one."),
    };
    let track = remark(
        "The track".into(),
        &replay.track_name(),
        replay.shipped_track(),
        replay.track_namesake(),
    );
    let cars = (0..replay.car_count()).map(|car| {
        let (what, title) =
            (format!("{}'s car", replay.driver(car)), printable(&replay.spec(car).name));
        remark(what, &title, replay.shipped_car(car), replay.car_namesake(car))
    });
    match (0..replay.car_count()).any(|car| replay.shipped_car(car).is_none())
        || replay.car_count() == 1
    {
        true => [track].into_iter().chain(cars).collect(),
        false => vec![track, "Every car is a shipped one.".to_owned()],
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.outcome)?;
        if self.verified {
            write!(out, "\nThe inputs give exactly this race, in simulation {}.", self.simulation)?;
        }
        if let Some(why) = &self.unproved {
            write!(out, "\nThis is the recorded result. It cannot be proved, since {why}.")?;
        }
        if self.flying_start {
            write!(
                out,
                "\nThe cars did not start from the grid, so the first lap does not count."
            )?;
        }
        if self.grip != 1.0 {
            write!(out, "\nEvery tyre had {} times its usual grip.", self.grip)?;
        }
        self.remarks.iter().try_for_each(|remark| write!(out, "\n{remark}"))
    }
}
