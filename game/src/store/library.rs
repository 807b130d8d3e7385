//! The tracks and cars that the menus offer. Each is read when it is first looked at.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use chicane_content::car_library::{self, CarSource};
use chicane_content::track_library::{self, TrackSource};
use chicane_data::Report;
use chicane_physics::{CarSpec, Dyno};
use chicane_race::{Cast, Fingerprint};
use chicane_system::Task;
use chicane_tracks::Track;

pub(crate) struct TrackEntry {
    pub(crate) name: String,
    pub(crate) source: TrackSource,
    loaded: OnceCell<Result<(Track, Fingerprint), String>>,
}

pub(crate) struct CarEntry {
    pub(crate) name: String,
    source: CarSource,
    spec: OnceCell<Result<Arc<CarSpec>, String>>,
    dyno: OnceCell<Arc<OnceLock<Dyno>>>,
}

#[derive(Default)]
pub(crate) struct Library {
    tracks: OnceCell<Vec<TrackEntry>>,
    cars: OnceCell<Vec<CarEntry>>,
}

impl TrackEntry {
    pub(crate) fn loaded(&self) -> &Result<(Track, Fingerprint), String> {
        self.loaded.get_or_init(|| {
            let track = self.source.load().map_err(|report| report.summary())?;
            let print = Fingerprint::of_track(&track);
            Ok((track, print))
        })
    }
}

impl CarEntry {
    pub(crate) fn spec(&self) -> &Result<Arc<CarSpec>, String> {
        self.spec.get_or_init(|| self.source.load().map_err(|report| report.summary()))
    }

    /// The first call sets the car off round the proving ground, on a thread of its own.
    pub(crate) fn dyno(&self) -> Option<&Dyno> {
        let spec = self.spec().as_ref().ok()?;
        let measure = || {
            let result = Arc::new(OnceLock::new());
            let (spec, slot) = (spec.clone(), result.clone());
            Task::spawn("dyno", move || slot.set(Dyno::measure(&spec)));
            result
        };
        self.dyno.get_or_init(measure).get()
    }
}

impl Library {
    pub(crate) fn tracks(&self) -> &[TrackEntry] {
        let entry = |source: TrackSource| TrackEntry {
            name: source.name(),
            source,
            loaded: OnceCell::new(),
        };
        self.tracks.get_or_init(|| track_library::all().into_iter().map(entry).collect())
    }

    pub(crate) fn cars(&self) -> &[CarEntry] {
        let entry = |source: CarSource| CarEntry {
            name: source.name(),
            source,
            spec: OnceCell::new(),
            dyno: OnceCell::new(),
        };
        self.cars.get_or_init(|| car_library::all().into_iter().map(entry).collect())
    }

    /// The first stands in for one that has gone.
    pub(crate) fn track(&self, name: &str) -> (usize, &TrackEntry) {
        let index = self.tracks().iter().position(|it| it.name == name).unwrap_or(0);
        (index, &self.tracks()[index])
    }

    pub(crate) fn car(&self, name: &str) -> (usize, &CarEntry) {
        let index = self.cars().iter().position(|it| it.name == name).unwrap_or(0);
        (index, &self.cars()[index])
    }
}

/// The rivals in the user's `rivals.json`, or else the shipped ones and any reason why.
pub(crate) fn own_cast() -> (Cast, Option<Report>) {
    super::own_or_shipped(("rivals.json", None), Cast::decode, Cast::shipped)
}
