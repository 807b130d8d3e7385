//! `chicane race`: straight to a race in a window.

use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use chicane_content::track_library::TrackSource;
use chicane_content::{car_library, tr};
use chicane_race::{Cast, Difficulty, ENDLESS};
use chicane_view::camera::CameraMode;
use serde::Serialize;

use super::line_up::{self, Defaults, LineUp};
use super::output;
use super::progress::Progress;
use super::telemetry::Telemetry;
use super::window::WindowArgs;
use crate::app::{ExitReport, LastRace};
use crate::input::MOST_SEATS;
use crate::play::{Entry, FrameReport, Mode, Outcome, RaceScreen, Stakes, ghost_race};
use crate::store::{KEY_SLOTS, Settings, Store, own_cast, read_replay};

/// Race in a window
///
/// Eight cars race, at medium level, unless the flags say otherwise. A track file is loaded again
/// whenever it is saved.
#[derive(clap::Args)]
pub(super) struct Args {
    /// A name from `chicane list`, or a track file
    track: Option<String>,
    #[command(flatten)]
    line_up: LineUp,
    /// Split the screen between so many players
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=MOST_SEATS as i64))]
    players: u8,
    /// Drive alone against the clock, lap after lap, with a ghost to chase
    #[arg(long, conflicts_with_all = ["players", "cars", "autopilot", "laps"])]
    time_trial: bool,
    /// A time trial against a replay's quickest lap. With no track or car, they are the replay's
    #[arg(long, value_name = "REPLAY", conflicts_with_all = ["players", "cars", "autopilot", "laps"])]
    ghost: Option<PathBuf>,
    /// Let a rival drive your car, and quit after the finish
    #[arg(long)]
    autopilot: bool,
    /// Quit this long after the green light
    #[arg(long, value_name = "S", value_parser = line_up::seconds)]
    seconds: Option<f64>,
    /// The camera to start with [default: as in the settings]
    #[arg(long, value_enum)]
    camera: Option<CameraMode>,
    /// Keep the field of view from widening with speed
    #[arg(long)]
    fixed_fov: bool,
    /// On quitting, write a row a tick for your car in the last race
    #[arg(long, value_name = "CSV")]
    telemetry: Option<PathBuf>,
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
    #[serde(flatten)]
    frames: FrameReport,
    presenter: String,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (players, store, (cast, broken)) =
        (usize::from(args.players), Store::in_user_folders(), own_cast());
    let (Entry { race, stakes, source }, mode) = entry(&args, &store.settings, &cast)?;
    if let Some(path) = &args.telemetry {
        let read = args.line_up.files().chain(source.as_ref().and_then(TrackSource::path));
        output::spare(read.chain(args.ghost.as_deref()), path)?;
    }
    let log = args.telemetry.as_deref().map(|path| Telemetry::create(path, 0)).transpose()?;
    let camera = args.camera.unwrap_or(store.settings.camera);
    let mut game = args.window.game(store, args.seconds)?;
    broken.iter().for_each(|report| game.notify_broken(report));
    let mut session = game.session(race);
    session.seat(players, camera);
    game.begin(RaceScreen::at_stake(
        session,
        (mode, stakes),
        source.as_ref().and_then(TrackSource::path),
    ));
    for pane in game.race_screen().into_iter().flat_map(|screen| &mut screen.session.view.panes) {
        pane.camera.tuning.widens_with_speed &= !args.fixed_fov;
    }
    if !args.autopilot {
        game.notify_controls();
        if players > KEY_SLOTS {
            game.notify(tr!("notice-too-few-devices"));
        }
    }
    args.window.run(&mut game)?;
    if let ExitReport { race: Some(last), presenter, .. } = game.close() {
        let LastRace { outcome, frames, replay, .. } = last;
        let summary = Summary { outcome, frames, presenter: presenter.to_string() };
        output::print_after(args.telemetry.as_deref(), &summary, args.json)?;
        if let Some(log) = log {
            let replay =
                replay.context("there is no telemetry, since the track changed in the race")?;
            let progress = Progress::new("Writing telemetry");
            log.write_all(&replay, |share| progress.set(share))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn entry(args: &Args, settings: &Settings, cast: &Cast) -> anyhow::Result<(Entry, Mode)> {
    let replay = args.ghost.as_deref().map(read_replay).transpose()?.map(Arc::new);
    if let (Some(replay), None, None) = (&replay, &args.track, &args.line_up.car) {
        return Ok((
            ghost_race(replay.clone(), settings).map_err(anyhow::Error::msg)?,
            Mode::TimeTrial,
        ));
    }
    let (mut line_up, is_trial) = (args.line_up.clone(), args.time_trial || replay.is_some());
    if is_trial {
        (line_up.cars, line_up.laps) = (Some(1), Some(ENDLESS));
    }
    let named = args.track.as_deref().or(replay.as_ref().and_then(|it| it.shipped_track()));
    let (source, players) = (TrackSource::find(named)?, usize::from(args.players));
    let defaults = Defaults { cars: 8, difficulty: Difficulty::Medium, autopilot: args.autopilot };
    let race = line_up.race_of(source.load()?, defaults, (settings, cast), players)?;
    let ghost = replay.map(|replay| Stakes::ghost_of(replay, race.track())).transpose();
    let stakes = Stakes {
        cars: vec![car_library::load(line_up.car.as_deref())?; players],
        set_up: line_up.set_up(settings.set_up),
        conditions: line_up.conditions.chosen(),
        ghost: ghost.map_err(anyhow::Error::msg)?,
        ..Stakes::default()
    };
    Ok((
        Entry { race, stakes, source: Some(source) },
        if is_trial { Mode::TimeTrial } else { Mode::QuickRace },
    ))
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let FrameReport { fps, frame_p99_ms, .. } = self.frames;
        let Self { outcome, presenter, .. } = self;
        write!(
            out,
            "{outcome}\n{fps:.1} fps through {presenter}; 99% of frames within {frame_p99_ms} ms"
        )
    }
}
