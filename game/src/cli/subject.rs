//! What `shot` and `bench` draw: a race, a replay, a model or a car, chosen by the same flags.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use chicane_content::track_library::{self, TrackSource};
use chicane_content::{car_library, models, paths};
use chicane_engine::Frame;
use chicane_engine::gfx::{Instructions, Settings};
use chicane_physics::TICK_RATE;
use chicane_race::{COUNTDOWN, Difficulty};
use chicane_system::{console, files};
use chicane_view::hud::Layout;
use chicane_view::{ModelView, Orbit, Paintwork, Quality, Showroom};

use super::line_up::{self, Defaults, LineUp};
use super::model_options::ModelOptions;
use super::replay::{car_numbered, is_replay};
use super::size::Size;
use crate::play::RaceSession;

#[derive(clap::Args)]
pub(super) struct SubjectArgs {
    /// A name from `chicane list`, a track file, a car file, a model, or a replay, whose cars `--car` numbers from 1
    #[arg(value_name = "TRACK|CAR|MODEL|REPLAY")]
    subject: Option<String>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,
    /// Seconds from the green light, for which rivals drive every car; or into a model's animation
    #[arg(long, value_name = "S", value_parser = line_up::seconds, default_value_t = 0.0)]
    time: f64,
    #[command(flatten)]
    line_up: LineUp,
    /// How much is drawn
    #[arg(long, value_enum, default_value_t)]
    quality: Quality,
    /// A HUD layout [default: hud.json in your data folder, or the shipped one]
    #[arg(long, value_name = "FILE")]
    hud: Option<PathBuf>,
    /// Do without AVX2 and AVX-512. The picture is the same
    #[arg(long)]
    portable: bool,
    #[command(flatten)]
    model_options: ModelOptions,
}

pub(super) enum Subject {
    Race(Box<RaceSession>),
    Model(Box<ModelView>),
    Car(Box<Showroom>, Orbit),
}

impl SubjectArgs {
    pub(super) fn frame(&self) -> Frame {
        Frame::new(self.size.width, self.size.height)
    }

    /// The model's file, if it is a model that is named.
    pub(super) fn model(&self) -> Option<&Path> {
        self.subject.as_deref().filter(|name| models::is_model(name)).map(Path::new)
    }

    /// The replay's file, if it is a replay that is named.
    pub(super) fn replay(&self) -> Option<&Path> {
        self.subject.as_deref().map(Path::new).filter(|path| is_replay(path))
    }

    /// All that is named and may be a file.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        let subject = self.subject.as_deref().map(Path::new);
        self.line_up.files().chain(subject).chain(self.hud.as_deref())
    }

    pub(super) fn open(&self) -> anyhow::Result<Subject> {
        let instructions =
            if self.portable { Instructions::Portable } else { Instructions::Fastest };
        if let Some(path) = self.model() {
            let settings = Settings { instructions, ..self.quality.settings() };
            let mut view = self.model_options.open(path, self.size, settings)?;
            view.seconds = self.time as f32;
            return Ok(Subject::Model(Box::new(view)));
        }
        if let Some(path) = self.replay() {
            let session = self.open_replay(path)?;
            return Ok(self.at_time(session, instructions));
        }
        // Where a track and a car have one name, it means the track.
        let is_track =
            |name| !files().is_file(Path::new(name)) && TrackSource::find(Some(name)).is_ok();
        if let Some(name) =
            self.subject.as_deref().filter(|&it| !is_track(it) && car_library::is_car(it))
        {
            let (car, mut showroom) = (car_library::load(Some(name))?, Showroom::new(self.quality));
            showroom.show(Some((&car, Paintwork::own(&car, Default::default()))));
            let orbit = showroom.orbit(self.model_options.angles, self.size.aspect());
            return Ok(Subject::Car(Box::new(showroom), orbit));
        }
        let defaults = Defaults { cars: 8, difficulty: Difficulty::Medium, autopilot: true };
        let race = self.line_up.race(track_library::load(self.subject.as_deref())?, defaults)?;
        Ok(self.at_time(RaceSession::new(race, self.quality, self.layout()), instructions))
    }

    fn open_replay(&self, path: &Path) -> anyhow::Result<RaceSession> {
        let (replay, name) = (crate::store::read_replay(path)?, paths::shown(path));
        let number = self.line_up.car.as_deref().map(str::parse).transpose();
        let number = number.ok().context("for a replay, `--car` is a number from 1")?;
        let car = car_numbered(&replay, number).context(name.clone())?;
        let length = replay.ticks() as f64 / f64::from(TICK_RATE) - f64::from(COUNTDOWN);
        ensure!(self.time <= length, "{name} ends {length:.2} s after the green light");
        let session = RaceSession::replaying(replay.into(), self.quality, self.layout());
        let mut session = session.context(name)?;
        session.watch(car);
        Ok(session)
    }

    fn layout(&self) -> Layout {
        let (layout, broken_hud) = crate::store::hud_layout(self.hud.as_deref());
        if let Some(report) = broken_hud {
            console::warn(format_args!(
                "the HUD file is broken, so the shipped layout is used\n{report}"
            ));
        }
        layout
    }

    fn at_time(&self, mut session: RaceSession, instructions: Instructions) -> Subject {
        session.view.scene.use_instructions(instructions);
        session.run_to(self.time);
        Subject::Race(Box::new(session))
    }
}
