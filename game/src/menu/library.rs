//! The tracks, cars and replays that the menus offer. Each is read when it is first looked at.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use chicane_physics::{CarSpec, Dyno};
use chicane_race::Replay;
use chicane_tracks::Track;

use crate::car_library::{self, CarSource};
use crate::store::{self, Fingerprint};
use crate::track_library::{self, TrackSource};

pub(super) struct TrackEntry {
    pub(super) name: String,
    pub(super) source: TrackSource,
    loaded: OnceCell<Result<(Track, Fingerprint), String>>,
}

pub(super) struct CarEntry {
    pub(super) name: String,
    source: CarSource,
    spec: OnceCell<Result<Arc<CarSpec>, String>>,
    dyno: OnceCell<Arc<OnceLock<Dyno>>>,
}

pub(super) struct ReplayEntry {
    pub(super) path: PathBuf,
    pub(super) replay: Result<Arc<Replay>, String>,
}

#[derive(Default)]
pub(super) struct Library {
    tracks: OnceCell<Vec<TrackEntry>>,
    cars: OnceCell<Vec<CarEntry>>,
    /// Newest first. Only the chosen one is held in memory.
    pub(super) replay_files: Vec<PathBuf>,
    pub(super) replay: Option<ReplayEntry>,
}

impl TrackEntry {
    pub(super) fn loaded(&self) -> &Result<(Track, Fingerprint), String> {
        self.loaded.get_or_init(|| {
            let track = self.source.load().map_err(|report| report.summary())?;
            let print = Fingerprint::of_track(&track);
            Ok((track, print))
        })
    }
}

impl CarEntry {
    pub(super) fn spec(&self) -> &Result<Arc<CarSpec>, String> {
        self.spec.get_or_init(|| self.source.load().map_err(|report| report.summary()))
    }

    /// The first call sets the car off round the proving ground, on a thread of its own.
    pub(super) fn dyno(&self) -> Option<&Dyno> {
        let spec = self.spec().as_ref().ok()?;
        let measure = || {
            let result = Arc::new(OnceLock::new());
            let (spec, slot) = (spec.clone(), result.clone());
            std::thread::spawn(move || slot.set(Dyno::measure(&spec)));
            result
        };
        self.dyno.get_or_init(measure).get()
    }
}

impl Library {
    pub(super) fn tracks(&self) -> &[TrackEntry] {
        let entry = |source: TrackSource| TrackEntry {
            name: source.name(),
            source,
            loaded: OnceCell::new(),
        };
        self.tracks.get_or_init(|| track_library::all().into_iter().map(entry).collect())
    }

    pub(super) fn cars(&self) -> &[CarEntry] {
        let entry = |source: CarSource| CarEntry {
            name: source.name(),
            source,
            spec: OnceCell::new(),
            dyno: OnceCell::new(),
        };
        self.cars.get_or_init(|| car_library::all().into_iter().map(entry).collect())
    }

    /// The first stands in for one that has gone.
    pub(super) fn track(&self, name: &str) -> (usize, &TrackEntry) {
        let index = self.tracks().iter().position(|it| it.name == name).unwrap_or(0);
        (index, &self.tracks()[index])
    }

    pub(super) fn car(&self, name: &str) -> (usize, &CarEntry) {
        let index = self.cars().iter().position(|it| it.name == name).unwrap_or(0);
        (index, &self.cars()[index])
    }

    pub(super) fn replay_index(&self) -> usize {
        let chosen = self.replay.as_ref().map(|it| &it.path);
        self.replay_files.iter().position(|it| Some(it) == chosen).unwrap_or(0)
    }

    pub(super) fn choose_replay(&mut self, index: usize) {
        self.replay = self.replay_files.get(index).map(|path| {
            let replay = store::read_replay(path).map(Arc::new);
            // The path would crowd the cause off the screen.
            let cause = |error: anyhow::Error| error.root_cause().to_string();
            ReplayEntry { path: path.clone(), replay: replay.map_err(cause) }
        });
    }
}
