//! What `shot` and `bench` draw: a race, a model or a car, chosen by the same flags.

use std::path::{Path, PathBuf};

use chicane_content::track_library::{self, TrackSource};
use chicane_content::{car_library, models};
use chicane_engine::Frame;
use chicane_engine::gfx::{Instructions, Settings};
use chicane_race::Difficulty;
use chicane_system::{console, files};
use chicane_view::{ModelView, Orbit, Paintwork, Quality, Showroom};

use super::line_up::{self, Defaults, LineUp};
use super::model_options::ModelOptions;
use super::size::Size;
use crate::play::RaceSession;

#[derive(clap::Args)]
pub(super) struct SubjectArgs {
    /// A name from `chicane list`, a track file, a car file, or a model
    #[arg(value_name = "TRACK|CAR|MODEL")]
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
        let (layout, broken_hud) = crate::store::hud_layout(self.hud.as_deref());
        if let Some(report) = broken_hud {
            console::warn(format_args!(
                "the HUD file is broken, so the shipped layout is used\n{report}"
            ));
        }
        let mut session = RaceSession::new(race, self.quality, layout);
        session.view.scene.use_instructions(instructions);
        session.run_to(self.time);
        Ok(Subject::Race(Box::new(session)))
    }
}
