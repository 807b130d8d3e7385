//! `chicane race`: straight to a race in a window.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::bail;
use chicane_engine::platform::{self, Audio, Presenter, WindowError, WindowOptions};
use chicane_race::Difficulty;
use serde::Serialize;

use crate::camera::CameraMode;
use crate::hud::Layout;
use crate::line_up::{self, LineUp, Usual};
use crate::outcome::{self, Outcome};
use crate::play::{FrameReport, RaceScreen, ScreenOptions, Stage};
use crate::size::Size;
use crate::track_library::TrackSource;
use crate::view::Quality;

/// Race in a window
///
/// Eight cars race, at medium level, unless the flags say otherwise. A track file is loaded again
/// whenever it is saved.
#[derive(clap::Parser)]
pub(super) struct Args {
    /// A name from `chicane list`, or a track file
    track: Option<String>,
    #[command(flatten)]
    line_up: LineUp,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,
    /// Let a rival drive your car, and quit after the finish
    #[arg(long)]
    autopilot: bool,
    /// Quit this long after the green light
    #[arg(long, value_name = "S", value_parser = line_up::seconds)]
    seconds: Option<f64>,
    /// The camera to start with
    #[arg(long, value_enum, default_value_t)]
    camera: CameraMode,
    /// Keep the field of view from widening with speed
    #[arg(long)]
    fixed_fov: bool,
    /// How much is drawn
    #[arg(long, value_enum, default_value_t)]
    quality: Quality,
    /// Never lower the resolution to hold the frame rate
    #[arg(long)]
    full_resolution: bool,
    /// A HUD layout [default: hud.json in your data folder, or the shipped one]
    #[arg(long, value_name = "FILE")]
    hud: Option<PathBuf>,
    /// How frames reach the screen [default: pixels on a real GPU, softbuffer otherwise]
    #[arg(long, value_name = "pixels|softbuffer")]
    presenter: Option<Presenter>,
    /// Play no sound
    #[arg(long)]
    mute: bool,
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
    let source = TrackSource::find(args.track.as_deref())?;
    let usual = Usual { cars: 8, difficulty: Difficulty::Medium, autopilot: args.autopilot };
    let race = args.line_up.race(source.load()?, usual)?;
    let (layout, broken_hud) = Layout::find(args.hud.as_deref());
    let notice = broken_hud.map(|report| {
        eprintln!("{report}\nwarning: the HUD file is broken, so the shipped layout is used");
        let fault = &report.faults[0];
        format!("The HUD file was not used. Line {}: {}", fault.line, fault.message)
    });
    let title = format!("Chicane: {}", race.track().name);
    let mut stage = Stage::new(race, args.quality, layout);
    (stage.camera.mode, stage.camera.widens_with_speed) = (args.camera, !args.fixed_fov);

    let audio = (!args.mute).then(Audio::open).and_then(|audio| {
        audio.inspect_err(|why| eprintln!("note: {why}, so the game is silent")).ok()
    });
    let watch = source.path().map(Path::to_owned);
    let Args { seconds, full_resolution, .. } = args;
    let options = ScreenOptions { seconds, watch, audio, full_resolution, notice };
    let mut screen = RaceScreen::new(stage, options);
    let Size { width, height } = args.size;
    match platform::run(
        WindowOptions { title, width, height, presenter: args.presenter },
        &mut screen,
    ) {
        Err(error @ WindowError::NoDisplay) => {
            bail!("{error}. `chicane sim` races with no window, and `chicane shot` saves a picture")
        }
        other => other?,
    }
    let (frames, wall, presenter) = screen.report();
    let outcome = Outcome::of(screen.race(), wall);
    outcome::print(&Summary { outcome, frames, presenter: presenter.to_string() }, args.json)?;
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
