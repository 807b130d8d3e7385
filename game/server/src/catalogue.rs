//! The server's own copies of the tracks and the cars that have boards.

use std::fmt::Write;
use std::sync::{Arc, Mutex, PoisonError};

use chicane_content::daily;
use chicane_content::track_library::TrackSource;
use chicane_data::printable;
use chicane_net::boards::Content;
use chicane_physics::CarSpec;
use chicane_race::{Fingerprint, shipped_cars};
use chicane_tracks::{Track, shipped};
use glam::{Vec2, Vec3Swizzles};
use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// A day's track takes laps for so many days, since a player's may wait in their queue.
const DAYS_OPEN: usize = 3;
/// An outline fits a square of this side, and has so many points.
const OUTLINE_SIZE: f32 = 200.0;
const OUTLINE_POINTS: u16 = 240;

/// All that a page shows of a track.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct TrackInfo {
    pub(crate) content: Content,
    /// In metres.
    pub(crate) length: f32,
    /// SVG path data.
    pub(crate) outline: String,
    /// Of the start line, in the outline.
    pub(crate) start: [i32; 2],
    /// For a day's track, the name of that day's car.
    pub(crate) days_car: Option<String>,
}

pub(crate) struct OwnTrack {
    pub(crate) info: TrackInfo,
    pub(crate) track: Arc<Track>,
}

pub(crate) struct OwnCar {
    pub(crate) content: Content,
    pub(crate) spec: Arc<CarSpec>,
}

/// What laps are proved against: all that ships, the tracks of the last few days, and what is added.
pub struct Catalogue {
    tracks: Vec<Arc<OwnTrack>>,
    pub(crate) cars: Vec<OwnCar>,
    /// Newest first.
    days: Mutex<Vec<(Date, Arc<OwnTrack>)>>,
}

fn content(name: &str, title: &str, fingerprint: Fingerprint) -> Content {
    let mut content = Content::default();
    (content.name, content.title) = (printable(name), printable(title));
    content.fingerprint = fingerprint.to_string();
    content
}

pub(crate) fn is_called(content: &Content, name: &str) -> bool {
    content.name.eq_ignore_ascii_case(name) || content.fingerprint == name
}

/// Numbers a name that is taken. Returns false for what drives as one of the `others` does, and so
/// shares its board.
fn fit_in<'a>(new: &mut Content, others: impl Iterator<Item = &'a Content> + Clone) -> bool {
    let (stem, mut numbers) = (new.name.clone(), 2..);
    while others.clone().any(|other| is_called(other, &new.name)) || new.name == daily::NAME {
        new.name = format!("{stem}-{}", numbers.next().unwrap_or_default());
    }
    others.clone().all(|other| other.fingerprint != new.fingerprint)
}

impl OwnTrack {
    fn new(name: &str, track: Track, day: Option<Date>) -> Self {
        let road = track.road();
        let share = |point: u16| f32::from(point) / f32::from(OUTLINE_POINTS);
        let place = |point| road.wrap(track.start + track.lap_length() * share(point));
        let points: Vec<_> =
            (0..=OUTLINE_POINTS).map(|point| road.frame_at(place(point)).centre.xz()).collect();
        let least = points.iter().copied().fold(Vec2::MAX, Vec2::min);
        let most = points.iter().copied().fold(Vec2::MIN, Vec2::max);
        let scale = OUTLINE_SIZE / (most - least).max_element().max(1.0);
        let drawn = |point: Vec2| (point - (least + most) / 2.0) * scale + OUTLINE_SIZE / 2.0;
        let mut outline = "M".to_owned();
        for Vec2 { x, y } in points.iter().copied().map(drawn) {
            _ = write!(outline, " {x:.1},{y:.1}");
        }
        let info = TrackInfo {
            content: content(name, &track.name, Fingerprint::of_track(&track)),
            length: track.lap_length(),
            outline,
            start: drawn(points[0]).round().as_ivec2().into(),
            days_car: day.map(|day| daily::car(day).to_owned()),
        };
        Self { info, track: Arc::new(track) }
    }
}

impl Catalogue {
    /// Every shipped track and car.
    pub fn shipped() -> anyhow::Result<Self> {
        let mut catalogue = Self { tracks: Vec::new(), cars: Vec::new(), days: Mutex::default() };
        for track in shipped() {
            catalogue.add_track(track.name, track.load()?);
        }
        shipped_cars().iter().for_each(|car| catalogue.add_car(car.name, car.spec.clone()));
        Ok(catalogue)
    }

    /// One that drives as an earlier one does shares its boards.
    pub fn add_track(&mut self, name: &str, track: Track) {
        let mut own = OwnTrack::new(name, track, None);
        if fit_in(&mut own.info.content, self.tracks.iter().map(|it| &it.info.content)) {
            self.tracks.push(Arc::new(own));
        }
    }

    /// Likewise.
    pub fn add_car(&mut self, name: &str, spec: Arc<CarSpec>) {
        let mut content = content(name, &spec.name, Fingerprint::of_car(&spec));
        if fit_in(&mut content, self.cars.iter().map(|car| &car.content)) {
            self.cars.push(OwnCar { content, spec });
        }
    }

    /// Those that take laps now: the days', from today's, and then the others.
    pub(crate) fn tracks(&self) -> Vec<Arc<OwnTrack>> {
        let mut days = self.days.lock().unwrap_or_else(PoisonError::into_inner);
        let own = |day: Date| {
            let generate = || {
                let track = TrackSource::Daily(day).load().ok()?;
                Some((day, Arc::new(OwnTrack::new(&day.to_string(), track, Some(day)))))
            };
            days.iter().find(|known| known.0 == day).cloned().or_else(generate)
        };
        *days = daily::today().series(-1.day()).take(DAYS_OPEN).filter_map(own).collect();
        days.iter().map(|day| &day.1).chain(&self.tracks).cloned().collect()
    }

    /// By its name or its fingerprint.
    pub(crate) fn track(&self, name: &str) -> Option<Arc<OwnTrack>> {
        let today = daily::today().to_string();
        let name = if name.eq_ignore_ascii_case(daily::NAME) { &today } else { name };
        self.tracks().into_iter().find(|track| is_called(&track.info.content, name))
    }

    pub(crate) fn car(&self, name: &str) -> Option<&OwnCar> {
        self.cars.iter().find(|car| is_called(&car.content, name))
    }
}
