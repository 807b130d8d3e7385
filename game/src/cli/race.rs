//! `chicane race`: straight to a race in a window.

use std::fmt;
use std::process::ExitCode;

use chicane_content::tr;
use chicane_content::track_library::TrackSource;
use chicane_race::Difficulty;
use chicane_view::camera::CameraMode;
use serde::Serialize;

use super::line_up::{self, Defaults, LineUp};
use super::output;
use super::window::WindowArgs;
use crate::app::{ExitReport, LastRace};
use crate::input::MOST_SEATS;
use crate::play::{FrameReport, Mode, Outcome, RaceScreen};
use crate::store::{KEY_SLOTS, Store, own_cast};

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
    let (source, players) = (TrackSource::find(args.track.as_deref())?, usize::from(args.players));
    let (track, store) = (source.load()?, Store::in_user_folders());
    let defaults = Defaults { cars: 8, difficulty: Difficulty::Medium, autopilot: args.autopilot };
    let (cast, broken) = own_cast();
    let race = args.line_up.race_of(track, defaults, (&store.settings, &cast), players)?;
    let camera = args.camera.unwrap_or(store.settings.camera);
    let mut game = args.window.game(store, args.seconds);
    broken.iter().for_each(|report| game.notify_broken(report));
    let mut session = game.session(race);
    session.seat(players, camera);
    game.begin(RaceScreen::new(session, Mode::QuickRace, source.path()));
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
    if let ExitReport { race: Some(LastRace { outcome, frames, .. }), presenter, .. } = game.close()
    {
        output::print(&Summary { outcome, frames, presenter: presenter.to_string() }, args.json)?;
    }
    Ok(ExitCode::SUCCESS)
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
