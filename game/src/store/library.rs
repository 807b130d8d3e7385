//! The tracks, cars and cups that the menus offer. Each is read when it is first looked at.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use chicane_content::car_library::{self, CarSource};
use chicane_content::cups::{self, Cup};
use chicane_content::medals;
use chicane_content::track_library::{self, TrackSource};
use chicane_data::Report;
use chicane_engine::Frame;
use chicane_physics::{CarSpec, Dyno};
use chicane_race::{Cast, Fingerprint, Medal, MedalTimes};
use chicane_system::{Stopwatch, Task, has_threads};
use chicane_tracks::{Conditions, Track};
use chicane_view::camera::CameraPose;
use chicane_view::{Paintwork, Quality, Showroom, TrackView};
use glam::vec2;

use super::{RaceChoices, Records};

/// In pixels.
const TRACK_PICTURE: [u32; 2] = [780, 390];
const CAR_PICTURE: [u32; 2] = [228, 156];
/// So many tracks in other conditions are kept.
const VARIANTS: usize = 16;
/// With one thread, work on a track stops the menus, so it waits until the choice has rested so long.
const REST: Duration = Duration::from_millis(900);

/// What a thread of its own will fill in.
type Later<T> = Arc<OnceLock<T>>;
type LaterMedals = Later<Option<MedalTimes>>;

pub(crate) struct TrackEntry {
    /// No other entry of the library has it.
    pub(crate) id: usize,
    pub(crate) name: String,
    pub(crate) source: TrackSource,
    conditions: Conditions,
    loaded: OnceCell<Result<(Track, Fingerprint), String>>,
    /// Each is set once it has been asked for.
    picture: OnceCell<Later<Frame>>,
    medals: RefCell<Vec<(Arc<CarSpec>, LaterMedals)>>,
}

pub(crate) struct CarEntry {
    pub(crate) name: String,
    source: CarSource,
    spec: OnceCell<Result<Arc<CarSpec>, String>>,
    dyno: OnceCell<Later<Dyno>>,
    picture: OnceCell<Frame>,
}

#[derive(Default)]
pub(crate) struct Library {
    tracks: OnceCell<Vec<Rc<TrackEntry>>>,
    /// Newest first.
    variants: RefCell<Vec<Rc<TrackEntry>>>,
    entries: Cell<usize>,
    cars: OnceCell<Vec<CarEntry>>,
    cups: OnceCell<(Vec<Cup>, Vec<Report>)>,
    /// Takes a track's picture or times its medals. There is one at a time, since each builds a
    /// whole track.
    worker: RefCell<Option<Task<()>>>,
    /// The entry that has been waiting for it, and since when.
    waiting: Cell<Option<(usize, Stopwatch)>>,
}

impl TrackEntry {
    pub(crate) fn loaded(&self) -> &Result<(Track, Fingerprint), String> {
        self.loaded.get_or_init(|| {
            let track = self.source.load_in(self.conditions).map_err(|report| report.summary())?;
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
        let mut orbit = showroom.orbit(vec2(52.0, 14.0), width as f32 / height as f32);
        let mut frame = Frame::new(width, height);
        orbit.zoom(0.6);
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
    fn entry(&self, source: TrackSource, conditions: Conditions) -> Rc<TrackEntry> {
        let (id, name) = (self.entries.replace(self.entries.get() + 1), source.name());
        let (loaded, picture, medals) = Default::default();
        Rc::new(TrackEntry { id, name, source, conditions, loaded, picture, medals })
    }

    pub(crate) fn tracks(&self) -> &[Rc<TrackEntry>] {
        let entry = |source| self.entry(source, Conditions::default());
        self.tracks.get_or_init(|| track_library::all().into_iter().map(entry).collect())
    }

    /// Any track, in any conditions.
    pub(crate) fn variant(&self, source: &TrackSource, conditions: Conditions) -> Rc<TrackEntry> {
        let mut variants = self.variants.borrow_mut();
        let is_it = |it: &&Rc<TrackEntry>| it.conditions == conditions && it.source == *source;
        if let Some(known) = self.tracks().iter().chain(variants.iter()).find(is_it) {
            return known.clone();
        }
        variants.truncate(VARIANTS - 1);
        variants.insert(0, self.entry(source.clone(), conditions));
        variants[0].clone()
    }

    /// The track that the menus have chosen, in their conditions.
    pub(crate) fn chosen(&self, choices: &RaceChoices) -> Rc<TrackEntry> {
        self.variant(&self.track(&choices.track).1.source, choices.conditions)
    }

    pub(crate) fn cars(&self) -> &[CarEntry] {
        let entry = |source: CarSource| {
            let (spec, dyno, picture) = Default::default();
            CarEntry { name: source.name(), source, spec, dyno, picture }
        };
        self.cars.get_or_init(|| car_library::all().into_iter().map(entry).collect())
    }

    pub(crate) fn cups(&self) -> &[Cup] {
        &self.cups.get_or_init(cups::all).0
    }

    /// The faults of the user's cups that are left out.
    pub(crate) fn broken_cups(&self) -> &[Report] {
        &self.cups.get_or_init(cups::all).1
    }

    /// Runs `work` on the track, if no other is under way. Returns where its result will be.
    fn work_on<T: Send + Sync + 'static>(
        &self,
        entry: &TrackEntry,
        work: impl FnOnce(Track) -> T + Send + 'static,
    ) -> Option<Later<T>> {
        let waiting = self.waiting.get().filter(|it| it.0 == entry.id);
        self.waiting.set(waiting.or(Some((entry.id, Stopwatch::start()))));
        if !has_threads() && waiting.is_none_or(|it| it.1.elapsed() < REST) {
            return None;
        }
        let mut worker = self.worker.borrow_mut();
        let result = worker.as_ref().is_none_or(Task::is_finished).then(Later::default)?;
        let (source, conditions, slot) = (entry.source.clone(), entry.conditions, result.clone());
        *worker = Some(Task::spawn("library", move || {
            _ = source.load_in(conditions).map(|track| slot.set(work(track)).is_ok());
        }));
        Some(result)
    }

    /// Asks for a track's picture, which takes a moment to come.
    pub(crate) fn take_picture(&self, entry: &TrackEntry) {
        let take = |track: Track| {
            let mut frame = Frame::new(TRACK_PICTURE[0], TRACK_PICTURE[1]);
            TrackView::new(&track, Quality::Medium).draw(&CameraPose::of_place(&track), &mut frame);
            frame
        };
        if entry.picture.get().is_none() {
            self.work_on(entry, take).into_iter().for_each(|it| drop(entry.picture.set(it)));
        }
    }

    /// None until they have been worked out, which the first call begins.
    pub(crate) fn medal_times(&self, entry: &TrackEntry, car: &Arc<CarSpec>) -> Option<MedalTimes> {
        let mut asked = entry.medals.borrow_mut();
        if let Some((_, times)) = asked.iter().find(|it| it.0 == *car) {
            return times.get()?.clone();
        }
        let own = car.clone();
        let times = self.work_on(entry, move |track| medals::of(&Arc::new(track), &own))?;
        asked.push((car.clone(), times));
        None
    }

    /// A record of the first release has no medal of its own, and is judged by its time.
    pub(crate) fn medal_won(
        &self,
        records: &Records,
        entry: &TrackEntry,
        car: &Arc<CarSpec>,
    ) -> Option<Medal> {
        let record = records.of(&entry.loaded().as_ref().ok()?.1, car)?;
        record.medal.or_else(|| record.medal_by(&self.medal_times(entry, car)?))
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
