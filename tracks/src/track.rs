//! A track that is ready to race.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use chicane_data::{Finding, Report, Severity, json::Document, printable};
use glam::Vec2;
use serde::Deserialize;
use serde_json::Value;

use crate::format::{
    BuildingKind, Medals, Places, Theme, ThemeChoice, ThemeSpec, TrackFile, Weather,
};
use crate::geometry::Geometry;
use crate::layout::{ControlPoint, Layout};
use crate::models::{self, ModelReader, ModelShape, PropModel};
use crate::own_theme::{self, FileReader};
use crate::road::{self, Road};
use crate::{AuthoredProp, Supplies, checks, lap, lints, references, scenery};

const DEFAULT_HOUR: f32 = 14.5;

/// A track, built from its file. Its text is safe to print.
#[derive(Debug)]
pub struct Track {
    /// The name that players see.
    pub name: String,
    /// A line about the track; may be empty.
    pub description: String,
    /// Its sources and licences; may be empty.
    pub credits: String,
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
    /// Lap times to beat, if the file gives them.
    pub medals: Option<Medals>,
    /// The shipped theme that it has, or that [its own](Self::theme_spec) is based on.
    pub theme: Theme,
    /// It lasts the whole race.
    pub weather: Weather,
    /// From 0 for a dry road to 1 for a soaked one.
    pub wetness: f32,
    /// Where its songs are on the disk. Whoever loads the track fills this in.
    pub music: Vec<std::path::PathBuf>,
    /// Its pit zone, pickups and boost pads.
    pub supplies: Supplies,
    /// What was read from beside its file, by name. Whoever loads the track fills this in.
    pub files: BTreeMap<String, Arc<[u8]>>,
    json: String,
    theme_json: Option<String>,
    file: TrackFile,
    places: Places,
    placed: Vec<scenery::Placed>,
    models: Vec<PropModel>,
    hour: f32,
    points: Vec<ControlPoint>,
    road: Road,
    geometry: OnceLock<Geometry>,
    /// How many errors its file has that do not stop it from loading.
    tolerated_errors: usize,
}

/// A file's faults, and as much of its track as could be built despite them.
#[derive(Debug)]
pub struct Draft {
    /// None where the faults leave no road to show.
    pub track: Option<Track>,
    /// Every error and warning; it may be empty.
    pub report: Report,
}

impl Draft {
    /// For a track that names no model.
    pub fn new(document: &Document) -> Self {
        Self::with_models(document, &mut |_| {
            Err("this track has no folder to find it in".to_owned())
        })
    }

    /// `read_model` is asked once for each file that the track's props name.
    pub fn with_models(document: &Document, read_model: ModelReader) -> Self {
        let no_folder = "cannot be read: this track has no folder to find it in";
        Self::with_files(document, read_model, &mut |_| Err(no_folder.to_owned()))
    }

    /// Likewise, and `read_file` is asked for the theme's file, if the track names one.
    pub fn with_files(document: &Document, read_model: ModelReader, read_file: FileReader) -> Self {
        let mut known = BTreeMap::new();
        let read_model: ModelReader =
            &mut |name| known.entry(name.to_owned()).or_insert_with(|| read_model(name)).clone();
        let (file, mut findings) = document.salvage::<TrackFile>();
        let unbuilt = || {
            ThemeChoice::deserialize(&document.value()["theme"]).ok().filter(ThemeChoice::is_file)
        };
        let choice = file.as_ref().map_or_else(unbuilt, |file| file.theme.clone());
        let theme = own_theme::load(choice.as_ref(), read_file, read_model, &mut findings);
        let built = file.map(|mut file| {
            file.theme_spec = theme.spec;
            let mut track = Track::build(file, document.text(), read_model, &mut findings)?;
            track.models.extend(theme.models);
            Ok(Track { theme_json: theme.text, ..track })
        });
        let mut track =
            built.and_then(|built| built.map_err(|finding| findings.push(finding)).ok());
        let is_sound = findings.iter().all(|finding| finding.severity != Severity::Error)
            && !document.report(Vec::new()).has_errors();
        if !is_sound {
            let places = track.as_ref().map(|track| &track.places);
            references::check(document.value(), places, read_model, &mut findings);
        }
        findings.extend(track.iter().flat_map(|track| lints::run(&track.layout())));
        let report = document.report(findings);
        if let Some(track) = track.as_mut().filter(|_| is_sound && document.value()["format"] == 1)
        {
            track.tolerated_errors = error_count(&report);
        }
        Self { track, report }
    }

    /// The track, unless the file has errors that stop it from loading. A jump on the grid and a
    /// name that is too long do not, in format 1.
    pub fn finish(self) -> Result<Track, Report> {
        let errors = error_count(&self.report);
        self.track.filter(|track| errors <= track.tolerated_errors).ok_or(self.report)
    }
}

fn error_count(report: &Report) -> usize {
    report.faults.iter().filter(|fault| fault.severity == Severity::Error).count()
}

impl Track {
    /// Builds a track that names no model. `file` names the text in messages.
    pub fn from_json(file: &str, bytes: &[u8]) -> Result<Self, Report> {
        Draft::new(&Document::parse(file, bytes)?).finish()
    }

    /// Reads a track file that names no model.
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
            let blended = if file.format == 1 { 0.0 } else { road.frame_at(distance).centre.y };
            ControlPoint {
                position: glam::dvec3(point.x, point.y.unwrap_or(blended.into()), point.z)
                    .as_vec3(),
                distance,
                surface: frame.surface,
                structure: frame.structure,
                name: point.name.as_deref().map(printable),
            }
        });
        let points: Vec<_> = points.collect();
        let (start, finish) = lap::lines(&file, (&road, &built.places), &points, findings);

        let weather = file.weather.unwrap_or_default();
        let mut track = Self {
            name: printable(&file.name),
            description: file.description.as_deref().map(printable).unwrap_or_default(),
            credits: file.credits.as_deref().map(printable).unwrap_or_default(),
            laps: if road.is_loop() { file.laps.unwrap_or(3) } else { 1 },
            start,
            finish,
            sectors: lap::sectors(&file, &built.places, start..finish, findings),
            jumps: built.lips,
            medals: file.medals,
            theme: file.theme_spec.base,
            weather,
            wetness: weather.wetness(),
            music: Vec::new(),
            hour: file.time.as_ref().and_then(|time| time.hours()).unwrap_or(DEFAULT_HOUR),
            supplies: Supplies::default(),
            files: BTreeMap::new(),
            json: json.to_owned(),
            theme_json: None,
            placed: Vec::new(),
            models: Vec::new(),
            places: built.places,
            file,
            points,
            road,
            geometry: OnceLock::new(),
            tolerated_errors: 0,
        };
        checks::flat_loop(&track.layout()).map_or(Ok(()), Err)?;
        let authored = scenery::place_authored(&track.layout(), read_model, findings);
        (track.placed, track.models) =
            authored.map_err(|fault| findings.push(fault)).unwrap_or_default();
        track.supplies = Supplies::of(&track.layout(), findings);
        checks::run(&track.layout(), findings);
        Ok(track)
    }

    fn layout(&self) -> Layout<'_> {
        let Self { file, road, places, points, jumps, .. } = self;
        let Self { start, finish, hour, .. } = *self;
        let theme = &**self.theme_spec();
        Layout { file, road, places, points, jumps, start, finish, theme, hour }
    }

    /// The text of the file that it was built from.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// All of its theme. If [`Self::theme`] has been changed, that shipped theme.
    pub fn theme_spec(&self) -> &Arc<ThemeSpec> {
        let own = &self.file.theme_spec;
        if own.base == self.theme { own } else { ThemeSpec::shipped(self.theme) }
    }

    /// The text of its theme's file, if it names one.
    pub fn theme_json(&self) -> Option<&str> {
        self.theme_json.as_deref()
    }

    /// How many buildings its file has from a map.
    pub fn building_count(&self) -> usize {
        let buildings = self.file.surroundings.iter().flat_map(|it| &it.buildings);
        buildings.filter(|building| building.kind != BuildingKind::Pier).count()
    }

    /// The songs that the file names.
    pub fn music_names(&self) -> &[String] {
        &self.file.music
    }

    /// Its centre line and cross-sections, by distance.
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

    /// The number of the file's point from which the road leads to a distance.
    pub fn point_before(&self, distance: f32) -> usize {
        self.layout().points_up_to(distance).saturating_sub(1)
    }

    /// The distance along the road of a place, written as in the file.
    pub fn distance_of_place(&self, place: &Value) -> Option<f32> {
        self.find_place(place).ok()
    }

    /// The same, or why the track has no such place.
    pub fn find_place(&self, place: &Value) -> Result<f32, Finding> {
        let place = serde_json::from_value(place.clone());
        self.places.distance(&place.map_err(|_| Finding::error("", "this is not a place"))?, "")
    }

    /// The metres that the file writes for a distance along the road.
    pub fn place_at(&self, distance: f32) -> f32 {
        self.places.written(self.road.wrap(distance))
    }

    /// A place as the file gives it, such as `120` or `"hairpin-25"`, moved along the road.
    pub fn shifted_place(&self, place: &Value, metres: f32) -> Option<Value> {
        self.places.shifted(&serde_json::from_value(place.clone()).ok()?, metres)
    }

    /// The time of day in hours since midnight, so many seconds after the green light.
    pub fn hour_at(&self, seconds: f32) -> f32 {
        self.layout().hour_at(seconds)
    }

    /// A starting place, counted from pole: its distance along the road and its lateral offset.
    pub fn grid_slot(&self, slot: usize) -> (f32, f32) {
        self.layout().grid_slot(slot)
    }

    /// Likewise in a field of so many cars, which closes up if the grid has too few places.
    pub fn grid_slot_among(&self, slot: usize, cars: usize) -> (f32, f32) {
        self.layout().grid_slot_among(slot, cars)
    }

    /// The file's props and lamps, without the theme's. This does not need the geometry.
    pub fn authored_props(&self) -> impl Iterator<Item = AuthoredProp> {
        self.placed.iter().map(scenery::Placed::on_map)
    }

    /// Whether a fixed model stands within `room` metres of a place on the map, or over it.
    pub fn has_model_near(&self, place: Vec2, room: f32) -> bool {
        self.placed.iter().any(|placed| placed.is_model_near(&self.models, place, room))
    }

    /// What [`Prop::model`](crate::Prop::model) is an index into.
    pub fn prop_models(&self) -> &[PropModel] {
        &self.models
    }

    /// As much of each model as the track's physics needs, by file.
    pub fn model_shapes(&self) -> BTreeMap<String, ModelShape> {
        models::shapes(&self.models)
    }

    /// Everything to see and to hit. It is built on the first call.
    pub fn geometry(&self) -> &Geometry {
        self.geometry.get_or_init(|| Geometry::new(&self.layout(), &self.placed, &self.models))
    }
}
