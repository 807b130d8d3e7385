//! Turns a real circuit's outline into a track file.
//!
//! A reader gives a [`Trace`], which is tidied and becomes a dense [`Line`]. That is smoothed and
//! made drivable, and then the few points are chosen that give the same road.

mod bridges;
mod csv;
mod fit;
mod geojson;
mod gpx;
mod line;
mod pieces;
mod recording;
mod room;
mod smooth;
mod trace;

use std::path::Path;

use chicane_data::{
    Finding, Report, decode_text,
    json::{self, Document},
    printable,
};
use serde_json::{Value, json};

use crate::layout::GRID_LENGTH;
use crate::road::DEFAULT_WIDTH;
use crate::track::Draft;
use line::Line;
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
}

/// Reads CSV, GeoJSON or GPX, told apart by their content. `file` names the text in messages.
pub fn import(file: &str, bytes: &[u8], options: &ImportOptions) -> Result<Imported, Report> {
    let mut notes = Vec::new();
    let refuse = |finding: Finding| Report::of(file, finding);
    let traces = read(file, bytes, &mut notes)?;
    let mut trace =
        pieces::choose(traces, options.feature.as_deref(), &mut notes).map_err(refuse)?;
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let name = trace.name.clone().filter(|name| !name.trim().is_empty());
    let name = printable(&name.unwrap_or_else(|| stem.replace('_', " ")));
    let name = if name.trim().is_empty() { "Imported" } else { name.trim() };
    let is_loop = trace.tidy(options, &mut notes).map_err(refuse)?;
    let smooth = smooth::follow(&trace, is_loop, &mut notes);
    bridges::refuse_tangle(&smooth).map_err(refuse)?;

    // Each further attempt leaves more room for the difference between the line and its points.
    let mut attempt = 0;
    loop {
        let mut notes = notes.clone();
        let mut line = smooth.clone();
        let margin = f64::from(attempt) * 0.6;
        room::ease(&mut line, trace.has_widths, margin, &mut notes);
        smooth::level_out(&mut line, &mut notes);
        let stacked = bridges::build(&mut line, margin, &mut notes);
        room::narrow(&mut line, &stacked, margin, &mut notes);
        let road = fit::road(&line, trace.has_widths, attempt);
        let json = json::to_text(&track_file(name, road, &line, attempt, &mut notes));
        let draft = Draft::new(&Document::parse(file, json.as_bytes())?);
        if !draft.report.has_errors() || attempt == 3 {
            return Ok(Imported { json, notes, draft });
        }
        attempt += 1;
    }
}

fn read(file: &str, bytes: &[u8], notes: &mut Vec<String>) -> Result<Vec<Trace>, Report> {
    let text = decode_text(bytes);
    let is_json = |start: &str| {
        ["{", "//", "/*", "```json", "```\n{"].iter().any(|mark| start.starts_with(mark))
    };
    let refuse = |message, help| Err(Report::of(file, Finding::error("", message).help(help)));
    match text.trim_start() {
        "" => refuse("the file is empty", "give a CSV, GeoJSON or GPX file with a line in it"),
        start if start.starts_with("PK\u{3}\u{4}") => refuse(
            "this is a workbook or a zip archive",
            "save or unpack it as CSV, GeoJSON or GPX",
        ),
        start if start.contains('\0') => {
            refuse("this is not a text file", "circuits are read from CSV, GeoJSON and GPX")
        }
        start if start.starts_with('<') => {
            gpx::read(&text).map_err(|fault| Report::of(file, fault))
        }
        start if is_json(start) => geojson::read(&Document::parse(file, bytes)?),
        _ => Ok(vec![csv::read(&text, notes).map_err(|fault| Report::of(file, fault))?]),
    }
}

fn track_file(
    name: &str,
    road: fit::Road,
    line: &Line,
    attempt: u8,
    notes: &mut Vec<String>,
) -> Value {
    let mut spec = json!({ "width": json::number(road.width, 1) });
    if !line.ring.is_loop {
        spec["loop"] = false.into();
        // The straight run-up and run-out that a stage is given may be what was in the way.
        if attempt >= 2 && line.length() > 400.0 {
            spec["start"] = json::number(f64::from(GRID_LENGTH) + 4.0, 0);
            spec["finish"] = json::number(line.length() - 80.0, 0);
            notes
                .push("moved the start and finish in, for want of room beyond the ends".to_owned());
        }
    }
    spec["points"] = road.points.into();
    json!({ "format": 2, "name": name, "road": spec })
}

/// The width of a road whose file gives none: narrower for a stage or a very short circuit.
fn usual_width(length: f64, is_loop: bool) -> f64 {
    if is_loop && length > 1000.0 { DEFAULT_WIDTH.into() } else { 10.0 }
}

/// "1 corner" or "3 corners".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
