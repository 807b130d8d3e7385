//! `chicane sim`: a race with no window.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, ensure};
use chicane_content::{car_library, paths, track_library};
use chicane_physics::{TICK, TICK_RATE};
use chicane_race::{Compound, Difficulty, Drivers, Race, Recorder, Replay};
use chicane_system::{console, files};

use super::line_up::{self, Defaults, LineUp};
use super::output;
use super::progress::Progress;
use super::telemetry::Telemetry;
use crate::input::Script;
use crate::play::Outcome;

/// With no `--seconds`, a race is given up once its cars could have finished at this many m/s.
const SLOWEST: f64 = 5.0;
const GRACE: f64 = 120.0;

/// Race with no window, as fast as the machine can
///
/// One car races, at expert level, unless the flags say otherwise.
#[derive(clap::Args)]
pub(super) struct Args {
    /// A name from `chicane list`, or a track file
    track: Option<String>,
    #[command(flatten)]
    line_up: LineUp,
    /// Stop this long after the green light
    #[arg(long, value_name = "S", value_parser = line_up::seconds)]
    seconds: Option<f64>,
    /// Drive the first car from a table of time,steer,throttle,brake, or any car from its telemetry
    #[arg(long, value_name = "CSV")]
    inputs: Option<PathBuf>,
    /// The autopilot's tyres for each of as many equal stints, separated by commas
    #[arg(
        long,
        value_name = "KINDS",
        value_delimiter = ',',
        ignore_case = true,
        requires = "wear",
        conflicts_with = "inputs"
    )]
    tyres: Vec<TyreKind>,
    /// Write a row a tick for the first car, or the one that `--inputs` drives
    #[arg(long, value_name = "CSV")]
    telemetry: Option<PathBuf>,
    /// Save a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TyreKind {
    Soft,
    Hard,
    Wet,
}

impl From<TyreKind> for Compound {
    fn from(kind: TyreKind) -> Self {
        match kind {
            TyreKind::Soft => Self::Soft,
            TyreKind::Hard => Self::Hard,
            TyreKind::Wet => Self::Wet,
        }
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let track = track_library::load(args.track.as_deref())?;
    let script = args.inputs.as_deref().map(Script::read).transpose()?;
    let recorded = script.as_ref().and_then(|script| script.recorded);
    let car = recorded.map_or(0, |it| it.car);
    let autopilot = script.is_none() || recorded.is_some_and(|it| car > 0 || !it.is_player);
    let defaults = Defaults { cars: 1, difficulty: Difficulty::Expert, autopilot };
    let mut race = args.line_up.race(track, defaults)?;
    ensure!(
        car < race.cars().len(),
        "the telemetry is of car {}; give `--cars` and the other flags of the race that it is from",
        car + 1
    );

    for path in args.telemetry.iter().chain(&args.record) {
        let track = args.track.as_deref().map(Path::new);
        output::spare(args.line_up.files().chain(track).chain(args.inputs.as_deref()), path)?;
    }
    ensure!(
        args.record.is_none() || args.record != args.telemetry,
        "the replay and the telemetry need a file each"
    );

    if race.rules().qualifying {
        let (limit, drivers) = (time_allowed(&race), Drivers::new(&race));
        drive(&mut race, (drivers, script.as_ref()), limit, None, None);
        race.start_race();
    }
    let limit = args.seconds.unwrap_or(time_allowed(&race));
    let (began, mut recorder) =
        (Instant::now(), args.record.as_ref().map(|_| Recorder::new(&race)));
    let mut drivers = Drivers::new(&race);
    drivers.set_stints(0, &args.tyres.into_iter().map(Into::into).collect::<Vec<_>>());
    let mut log = args.telemetry.as_deref().map(|path| Telemetry::create(path, car)).transpose()?;
    drive(&mut race, (drivers, script.as_ref()), limit, log.as_mut(), recorder.as_mut());
    log.map(Telemetry::finish).transpose()?;
    let wall = began.elapsed();
    if let Some((path, recorder)) = args.record.zip(recorder) {
        if race.ticks() > Replay::MOST_TICKS {
            console::warn("a replay holds an hour, so this one ends before the race did");
        }
        let bytes = recorder.replay(&race).to_bytes();
        files()
            .replace(&path, &bytes)
            .with_context(|| format!("cannot write {}", paths::shown(&path)))?;
    }
    let standard = car_library::load(args.line_up.car.as_deref())?;
    let outcome = Outcome::of(&race, wall).with_medals(&race, &standard);
    output::print_after(args.telemetry.as_deref(), &outcome, args.json)?;
    Ok(ExitCode::SUCCESS)
}

/// In seconds.
fn time_allowed(race: &Race) -> f64 {
    let last_start = race.cars().iter().map(|car| race.start_of(car)).fold(0.0, f64::max);
    last_start + GRACE + length_of(race) / SLOWEST
}

/// In metres.
fn length_of(race: &Race) -> f64 {
    f64::from(race.track().lap_length()) * f64::from(race.laps())
}

fn drive(
    race: &mut Race,
    (mut drivers, script): (Drivers, Option<&Script>),
    limit: f64,
    mut log: Option<&mut Telemetry>,
    mut recorder: Option<&mut Recorder>,
) {
    let progress = Progress::new(if race.rules().qualifying { "Qualifying" } else { "Racing" });
    let mut controls = Vec::new();
    while !race.is_over() && race.clock() < limit - f64::from(TICK) / 2.0 {
        drivers.controls(race, &[]).clone_into(&mut controls);
        if let Some((car, given)) = script.and_then(|script| script.drives(race)) {
            controls[car] = given;
        }
        race.step(&controls);
        recorder.iter_mut().for_each(|it| it.record(race, &controls));
        log.iter_mut().for_each(|it| it.record(race, &controls));
        if race.ticks().is_multiple_of(TICK_RATE.into()) {
            let last =
                race.cars().iter().map(|car| car.progress().distance()).fold(f64::MAX, f64::min);
            progress.set((last / length_of(race)).max(race.clock() / limit));
        }
    }
}
