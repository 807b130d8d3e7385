//! A track that is ready to race.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use glam::Vec3;

use crate::fault::{Finding, Report};
use crate::format::{Medals, Places, Structure, Surface, Theme, TrackFile, Weather};
use crate::geometry::Geometry;
use crate::json::Document;
use crate::models::{ModelReader, PropModel};
use crate::road::{self, Road};
use crate::text::printable;
use crate::{Supplies, checks, lap, scenery};

/// The number of places on the starting grid.
pub const GRID_SLOTS: usize = 20;
/// From the start line back to the first car's middle, and from each car to the next, in metres.
const POLE: f32 = 6.0;
const STAGGER: f32 = 5.0;
/// The road that a full grid needs behind the line.
pub(crate) const GRID_LENGTH: f32 = POLE + STAGGER * GRID_SLOTS as f32;
const DEFAULT_HOUR: f32 = 14.5;

/// A track, built from its file. Its text is safe to print.
#[derive(Debug)]
pub struct Track {
    pub name: String,
    pub description: String,

    /// 1 for a stage.
    pub laps: u32,
    /// The start line's distance along the road: 0 on a loop.
    pub start: f32,
    /// The finish line's distance along the road: on a loop, its length.
    pub finish: f32,
    /// The distances at which sectors end, rising. The last is `finish`.
    pub sectors: Vec<f32>,
    /// The distance of each jump's lip.
    pub jumps: Vec<f32>,
    pub medals: Option<Medals>,
    pub theme: Theme,
    pub weather: Weather,
    /// From 0 for a dry road to 1 for a soaked one.
    pub wetness: f32,
    /// Where its songs are on the disk. Whoever loads the track fills this in.
    pub music: Vec<std::path::PathBuf>,
    pub supplies: Supplies,
    /// What was read from beside its file, by name. Whoever loads the track fills this in.
    pub files: BTreeMap<String, Arc<[u8]>>,
    json: String,
    pub(crate) file: TrackFile,
    pub(crate) places: Places,
    pub(crate) placed: Vec<scenery::Placed>,
    pub(crate) models: Vec<PropModel>,
    hour: f32,
    points: Vec<ControlPoint>,
    road: Road,
    geometry: OnceLock<Geometry>,
}

/// One of the file's points, and the road that leaves it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ControlPoint {
    pub position: Vec3,
    /// Its distance along the road.
    pub distance: f32,

    pub surface: Surface,
    pub structure: Structure,
    pub name: Option<String>,
}

/// A file's faults, and as much of its track as could be built despite them.
#[derive(Debug)]
pub struct Draft {
    pub track: Option<Track>,
    pub report: Report,
}

impl Draft {
    /// For a track that names no model.
    pub fn new(document: &Document) -> Self {
        Self::with_models(document, &mut |_| {
            Err("this track has no folder to find it in".to_owned())
        })
    }

    pub fn with_models(document: &Document, read_model: ModelReader) -> Self {
        let (file, mut findings) = document.salvage::<TrackFile>();
        let built = file.map(|file| Track::build(file, document.text(), read_model, &mut findings));
        let track = built.and_then(|built| built.map_err(|finding| findings.push(finding)).ok());
        Self { track, report: document.report(findings) }
    }

    /// The track, unless the file has errors.
    pub fn finish(self) -> Result<Track, Report> {
        self.track.filter(|_| !self.report.has_errors()).ok_or(self.report)
    }
}

impl Track {
    /// `file` names the text in messages.
    pub fn from_json(file: &str, bytes: &[u8]) -> Result<Self, Report> {
        Draft::new(&Document::parse(file, bytes)?).finish()
    }

    pub fn load(path: &Path) -> Result<Self, Report> {
        Draft::new(&Document::read(path)?).finish()
    }

    fn build(
        file: TrackFile,
        json: &str,
        read_model: ModelReader,
        findings: &mut Vec<Finding>,
    ) -> Result<Self, Finding> {
        let built = road::build(&file, findings)?;
        let road = built.road;
        let points = file.road.points.iter().zip(built.point_distances).map(|(point, distance)| {
            let frame = road.frame_at(distance + road.step);
            ControlPoint {
                position: glam::dvec3(point.x, point.y.unwrap_or(0.0), point.z).as_vec3(),
                distance,
                surface: frame.surface,
                structure: frame.structure,
                name: point.name.as_deref().map(printable),
            }
        });
        let points: Vec<_> = points.collect();
        let (start, finish) = lap::lines(&file, &built.places, &points, findings);

        let weather = file.weather.unwrap_or_default();
        let mut track = Self {
            name: printable(&file.name),
            description: file.description.as_deref().map(printable).unwrap_or_default(),
            laps: if road.is_loop() { file.laps.unwrap_or(3) } else { 1 },
            start,
            finish,
            sectors: lap::sectors(&file, &built.places, start..finish, findings),
            jumps: built.lips,
            medals: file.medals,
            theme: file.theme.unwrap_or_default(),
            weather,
            wetness: weather.wetness(),
            music: Vec::new(),
            hour: file.time.as_ref().and_then(|time| time.hours()).unwrap_or(DEFAULT_HOUR),
            supplies: Supplies::default(),
            files: BTreeMap::new(),
            json: json.to_owned(),
            placed: Vec::new(),
            models: Vec::new(),
            places: built.places,
            file,
            points,
            road,
            geometry: OnceLock::new(),
        };
        checks::flat_loop(&track).map_or(Ok(()), Err)?;
        let authored = scenery::place_authored(&track, read_model, findings);
        (track.placed, track.models) = authored.map_err(|it| findings.push(it)).unwrap_or_default();
        track.supplies = Supplies::of(&track, findings);
        checks::run(&track, findings);
        Ok(track)
    }

    /// The file that it was built from.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The songs that the file names.
    pub fn music_names(&self) -> &[String] {
        &self.file.music
    }

    pub fn road(&self) -> &Road {
        &self.road
    }

    /// The length of a lap, or of a stage from line to line.
    pub fn lap_length(&self) -> f32 {
        self.finish - self.start
    }

    /// The file's points, in its order.
    pub fn points(&self) -> &[ControlPoint] {
        &self.points
    }

    /// A place as the file gives it, such as `120` or `"hairpin-25"`, moved along the road.
    pub fn shifted_place(
        &self,
        place: &serde_json::Value,
        metres: f32,
    ) -> Option<serde_json::Value> {
        self.places.shifted(&serde_json::from_value(place.clone()).ok()?, metres)
    }

    /// The time of day in hours since midnight, so many seconds after the green light.
    pub fn hour_at(&self, seconds: f32) -> f32 {
        (self.hour + seconds.max(0.0) * self.file.time_rate.unwrap_or(0.0) / 3600.0) % 24.0
    }

    /// A starting place, counted from pole: its distance along the road and its lateral offset.
    pub fn grid_slot(&self, slot: usize) -> (f32, f32) {
        // A tiny loop closes the grid up, so that its tail does not reach round to the line.
        let stagger = STAGGER.min((self.road.length() - 3.0 * POLE) / GRID_SLOTS as f32);
        let distance = self.road.wrap(self.start - POLE - stagger * slot as f32);
        let lateral = (self.road.frame_at(distance).half_width * 0.42).clamp(1.0, 3.2);
        (distance, if slot.is_multiple_of(2) { -lateral } else { lateral })
    }

    /// Everything to see and to hit. It is built on the first call.
    pub fn geometry(&self) -> &Geometry {
        self.geometry.get_or_init(|| Geometry::new(self))
    }
}
