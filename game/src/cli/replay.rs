//! `chicane replay`: watching a recorded race, or proving it.

use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, anyhow};
use chicane_content::paths;
use chicane_data::printable;
use chicane_race::{Replay, ReplayError};
use serde::Serialize;

use super::output;
use super::progress::Progress;
use super::window::WindowArgs;
use crate::play::Outcome;
use crate::store::{self, Store};

/// Watch a replay, or prove its times
#[derive(clap::Args)]
pub(super) struct Args {
    /// A file from `sim --record`, or from `replays` or `ghosts` in your data folder
    file: PathBuf,
    /// Run its inputs again with no window, and compare
    #[arg(long)]
    verify: bool,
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
    /// What was raced, in words.
    #[serde(skip)]
    remarks: Vec<String>,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (replay, name) = (Arc::new(store::read_replay(&args.file)?), paths::shown(&args.file));
    let (began, mut proved, mut unproved) = (Instant::now(), None, None);
    if args.verify {
        let progress = Progress::new("Verifying");
        match replay.verify_with_progress(|share| progress.set(share)) {
            Err(error) if error.is_inconclusive() => unproved = Some(error.to_string()),
            result => proved = Some(result.context(name.clone())?),
        }
    } else {
        let mut game = args.window.game(Store::in_user_folders(), None);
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
        remarks: remarks(&replay),
    };
    output::print(&summary, args.json)?;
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
        self.remarks.iter().try_for_each(|remark| write!(out, "\n{remark}"))
    }
}
