//! The tracks and cars that the menus offer. Each is read when it is first looked at.

use std::cell::{OnceCell, RefCell};
use std::sync::{Arc, OnceLock};

use chicane_content::car_library::{self, CarSource};
use chicane_content::track_library::{self, TrackSource};
use chicane_data::Report;
use chicane_engine::Frame;
use chicane_physics::{CarSpec, Dyno};
use chicane_race::{Cast, Fingerprint};
use chicane_system::Task;
use chicane_tracks::Track;
use chicane_view::camera::CameraPose;
use chicane_view::{Paintwork, Quality, Showroom, TrackView};
use glam::vec2;

/// In pixels.
const TRACK_PICTURE: [u32; 2] = [780, 390];
const CAR_PICTURE: [u32; 2] = [228, 156];

pub(crate) struct TrackEntry {
    pub(crate) name: String,
    pub(crate) source: TrackSource,
    loaded: OnceCell<Result<(Track, Fingerprint), String>>,
    /// Set once it has been asked for.
    picture: OnceCell<Arc<OnceLock<Frame>>>,
}

pub(crate) struct CarEntry {
    pub(crate) name: String,
    source: CarSource,
    spec: OnceCell<Result<Arc<CarSpec>, String>>,
    dyno: OnceCell<Arc<OnceLock<Dyno>>>,
    picture: OnceCell<Frame>,
}

#[derive(Default)]
pub(crate) struct Library {
    tracks: OnceCell<Vec<TrackEntry>>,
    cars: OnceCell<Vec<CarEntry>>,
    /// Takes a track's picture. There is one at a time, since each builds a whole scene.
    photographer: RefCell<Option<Task<()>>>,
}

impl TrackEntry {
    pub(crate) fn loaded(&self) -> &Result<(Track, Fingerprint), String> {
        self.loaded.get_or_init(|| {
            let track = self.source.load().map_err(|report| report.summary())?;
            let print = Fingerprint::of_track(&track);
            Ok((track, print))
        })
    }

    pub(crate) fn picture(&self) -> Option<&Frame> {
        self.picture.get()?.get()
    }
}

impl CarEntry {
    pub(crate) fn picture(&self) -> Option<&Frame> {
        self.picture.get()
    }

    /// Returns whether it had none, and now has.
    pub(crate) fn take_picture(&self, showroom: &mut Showroom) -> bool {
        let (None, Ok(car)) = (self.picture(), self.spec()) else { return false };
        let ([width, height], paintwork) = (CAR_PICTURE, Paintwork::own(car, Default::default()));
        showroom.show(Some((car, paintwork)));
        let orbit = showroom.orbit(vec2(52.0, 14.0), width as f32 / height as f32);
        let mut frame = Frame::new(width, height);
        showroom.draw_from(&orbit, &mut frame);
        self.picture.set(frame).is_ok()
    }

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
            picture: OnceCell::new(),
        };
        self.tracks.get_or_init(|| track_library::all().into_iter().map(entry).collect())
    }

    pub(crate) fn cars(&self) -> &[CarEntry] {
        let entry = |source: CarSource| CarEntry {
            name: source.name(),
            source,
            spec: OnceCell::new(),
            dyno: OnceCell::new(),
            picture: OnceCell::new(),
        };
        self.cars.get_or_init(|| car_library::all().into_iter().map(entry).collect())
    }

    /// Goes on to the first of the tracks at these places that has no picture, on a thread of its own.
    pub(crate) fn take_track_pictures(&self, wanted: impl Iterator<Item = usize>) {
        let mut photographer = self.photographer.borrow_mut();
        let next = wanted.map(|index| &self.tracks()[index]).find(|it| it.picture.get().is_none());
        let Some(entry) = next.filter(|_| photographer.as_ref().is_none_or(Task::is_finished))
        else {
            return;
        };
        let (source, slot) =
            (entry.source.clone(), entry.picture.get_or_init(Arc::default).clone());
        *photographer = Some(Task::spawn("track picture", move || {
            let Ok(track) = source.load() else { return };
            let mut frame = Frame::new(TRACK_PICTURE[0], TRACK_PICTURE[1]);
            TrackView::new(&track, Quality::Medium).draw(&CameraPose::of_place(&track), &mut frame);
            slot.get_or_init(|| frame);
        }));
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
