//! Turns a real circuit's outline, a recording or a map into a track file.
//!
//! A reader gives a [`Trace`], or a map in which one is found. It is tidied and becomes a dense
//! [`Line`](line::Line). That is smoothed and made drivable, and then the few points are chosen
//! that give the same road.

mod archive;
mod assembly;
mod bridges;
mod cones;
mod csv;
mod elevation;
mod features;
mod fit;
mod geojson;
mod laps;
mod line;
mod loggers;
mod npy;
mod osm;
mod pieces;
mod pit_lane;
mod projection;
mod recording;
mod room;
mod setting;
mod smooth;
mod source;
mod start;
mod trace;
mod xml;

use std::path::Path;

use chicane_data::{Finding, Report, printable};

use crate::format::Theme;
use crate::road::DEFAULT_WIDTH;
use crate::track::Draft;
use assembly::Assembly;
pub use elevation::Elevation;
use source::Source;
use trace::Trace;

/// What the person importing may choose.
#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    /// The road's width in metres, in place of the file's.
    pub width: Option<f64>,
    /// Multiplies lengths and heights, but not the width.
    pub scale: Option<f64>,
    /// Races the line the other way.
    pub reverse: bool,
    /// Which of several lines to take: its number from 1, or its name.
    pub feature: Option<String>,
    /// Overrides the guess between a loop and a stage.
    pub is_loop: Option<bool>,
}

/// The same, with the choices for a real place. Begin with its default, or from [`ImportOptions`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportRequest {
    /// Those that hold for any line.
    pub options: ImportOptions,
    /// Which of a map's laps to take, counted from 1 as the notes list them.
    pub layout: Option<usize>,
    /// Takes the map's lap that is nearest to this length, in metres.
    pub length: Option<f64>,
    /// Makes a route along a map's roads through these: each a name, or `LATITUDE,LONGITUDE`.
    pub via: Vec<String>,
    /// The start line, in metres along the road from where it would be.
    pub start: Option<f64>,
    /// In place of one that suits the place.
    pub theme: Option<Theme>,
    /// The heights of the road and the land.
    pub elevation: Vec<Elevation>,
    /// The name and the contents of a map to take the surroundings from, in place of the file.
    pub map: Option<(String, Vec<u8>)>,
}

impl From<ImportOptions> for ImportRequest {
    fn from(options: ImportOptions) -> Self {
        Self { options, ..Self::default() }
    }
}

/// A track file made from an outline.
#[derive(Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The text of the track file.
    pub json: String,
    /// What was changed or assumed, a sentence each.
    pub notes: Vec<String>,
    /// The track that `json` gives, with any faults that could not be mended.
    pub draft: Draft,
    /// The road's least longitude and latitude and its greatest, if the file was in degrees.
    pub bounds: Option<[[f64; 2]; 2]>,
}

/// Reads an outline, a recording or a map, told apart by their content. `file` names it in messages.
pub fn import(file: &str, bytes: &[u8], options: &ImportOptions) -> Result<Imported, Report> {
    import_with(file, bytes, &options.clone().into())
}

/// The same, with all that can be chosen.
pub fn import_with(file: &str, bytes: &[u8], request: &ImportRequest) -> Result<Imported, Report> {
    let (mut notes, mut options) = (Vec::new(), request.options.clone());
    let refuse = |finding: Finding| Report::of(file, finding);
    let source = source::read(file, bytes, options.feature.is_some(), &mut notes)?;
    let (mut trace, course, own_map) = match source {
        Source::Lines(traces) => {
            (one_line(traces, request, &mut notes).map_err(refuse)?, None, None)
        }
        Source::Map(map) => {
            let course = course(&map, request, &mut notes).map_err(refuse)?;
            options.is_loop = options.is_loop.or(Some(course.is_loop));
            (course.trace.clone(), Some(course), Some(map))
        }
    };
    let plane = trace.plane().map(|plane| plane.scaled(options.scale.unwrap_or(1.0)));
    if plane.is_none() && (request.map.is_some() || !request.elevation.is_empty()) {
        let message = "this line is in metres, so there is no telling where on Earth it is";
        return Err(refuse(Finding::error("", message).help("leave out --elevation and --map")));
    }
    let map = request.map.as_ref().map(|(name, bytes)| {
        match source::read(name, bytes, false, &mut Vec::new())? {
            Source::Map(map) => Ok(map),
            Source::Lines(_) => {
                Err(Report::of(name, Finding::error("", "this is not an OpenStreetMap map")))
            }
        }
    });
    let map = map.transpose()?.or(own_map);
    let name = &name(file, &trace);
    let is_loop = trace.tidy(&options, &mut notes).map_err(refuse)?;
    let smooth = smooth::follow(&trace, is_loop, &mut notes);
    bridges::refuse_tangle(&smooth).map_err(refuse)?;
    let (keeps_edges, course, map) = (trace.has_widths, course.as_ref(), map.as_ref());
    Assembly { file, name, request, keeps_edges, plane, course, map }.run(&smooth, notes)
}

fn one_line(
    traces: Vec<Trace>,
    request: &ImportRequest,
    notes: &mut Vec<String>,
) -> Result<Trace, Finding> {
    if request.layout.is_some() || request.length.is_some() || !request.via.is_empty() {
        let message = "--layout, --length and --via are for maps, and this file has only lines";
        return Err(Finding::error("", message).help("choose among lines with --feature"));
    }
    pieces::choose(traces, request.options.feature.as_deref(), notes)
}

fn course(
    map: &osm::Map,
    request: &ImportRequest,
    notes: &mut Vec<String>,
) -> Result<osm::Course, Finding> {
    if request.options.feature.is_some() {
        let finding = Finding::error("", "--feature is for files of lines, and this is a map");
        return Err(finding.help("choose among its laps with --layout or --length"));
    } else if !request.via.is_empty() {
        return osm::find_route(map, &request.via, request.options.is_loop == Some(true));
    }
    let mut course = osm::find_circuit(map, request, notes)?;
    notes.extend(course.begin_at_start().map(|mark| format!("began the lap at the map's {mark}")));
    Ok(course)
}

/// The line's own name, or else the file's.
fn name(file: &str, trace: &Trace) -> String {
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.trim_end_matches(".osm").replace('_', " ");
    // A download's name is in lower case, with hyphens for spaces.
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let titled = || stem.split('-').map(capital).collect::<Vec<_>>().join(" ");
    let stem = if trace.is_mapped && stem == stem.to_lowercase() { titled() } else { stem };
    let name = printable(trace.name.as_deref().filter(|it| !it.trim().is_empty()).unwrap_or(&stem));
    if name.trim().is_empty() {
        "Imported".to_owned()
    } else {
        name.trim().chars().take(80).collect()
    }
}

/// The width of a road whose file gives none: narrower for a stage or a very short circuit.
fn usual_width(length: f64, is_loop: bool) -> f64 {
    if is_loop && length > 1000.0 { DEFAULT_WIDTH.into() } else { 10.0 }
}

/// "1 corner" or "3 corners".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
