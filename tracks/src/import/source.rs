//! Tells what a file is by its content, and hands it to its reader.

use std::borrow::Cow;

use chicane_data::json::{Document, check_size};
use chicane_data::{Fault, Finding, Report, decode_text};

use super::osm::{self, Map};
use super::trace::Trace;
use super::{archive, csv, geojson, loggers, npy, xml};

/// What is looked for in a zip.
const ENDINGS: [&str; 10] =
    [".kml", ".gpx", ".tcx", ".fit", ".vbo", ".nmea", ".osm", ".pbf", ".geojson", ".csv"];
const FORMATS: &str = "circuits are read from OpenStreetMap, GeoJSON, GPX, KML, TCX, FIT, VBO, \
                       NMEA, NPY and CSV";

pub(super) enum Source {
    Lines(Vec<Trace>),
    Map(Map),
}

/// With `as_lines`, GeoJSON is taken as plain lines even if it has a map's tags.
pub(super) fn read(
    file: &str,
    bytes: &[u8],
    as_lines: bool,
    notes: &mut Vec<String>,
) -> Result<Source, Report> {
    let refuse = |fault: Fault| Report::of(file, fault);
    let whole = |finding: Finding| Report::of(file, finding);
    let one = |trace| Source::Lines(vec![trace]);
    let (_, bytes) = archive::unpack(file, bytes, &ENDINGS).map_err(whole)?;
    if osm::is_pbf(&bytes) {
        return osm::read_pbf(&bytes).map(Source::Map).map_err(whole);
    } else if loggers::is_fit(&bytes) {
        return loggers::read_fit(&bytes).map(one).map_err(whole);
    } else if bytes.starts_with(npy::MAGIC) {
        return npy::read(&bytes).map(one).map_err(whole);
    }
    // A large map is not copied.
    let plain = std::str::from_utf8(&bytes).ok().filter(|it| !it.contains('\0'));
    let plain = plain.map(|text| text.trim_start_matches('\u{feff}'));
    let text = plain.map_or_else(|| decode_text(&bytes).into(), Cow::Borrowed);
    let start = text.trim_start();
    let head = &start[..start.floor_char_boundary(4096)];
    let is_json = ["{", "//", "/*", "```json", "```\n{"].iter().any(|mark| start.starts_with(mark));
    if start.is_empty() {
        return Err(whole(Finding::error("", "the file is empty").help(FORMATS)));
    } else if start.starts_with('<') && (head.contains("<osm ") || head.contains("<osm>")) {
        return osm::read_xml(&text).map(Source::Map).map_err(refuse);
    } else if is_json && head.contains("\"elements\"") && !head.contains("\"features\"") {
        return osm::read_overpass(&text).map(Source::Map).map_err(refuse);
    }
    check_size(file, &bytes)?;
    if loggers::is_nmea(head) {
        loggers::read_nmea(&text, notes).map(one).map_err(whole)
    } else if start.contains('\0') {
        Err(whole(Finding::error("", "this is not a text file").help(FORMATS)))
    } else if start.starts_with('<') {
        xml::read(&text).map(Source::Lines).map_err(refuse)
    } else if is_json {
        geojson::read(&Document::parse(file, &bytes)?, as_lines)
    } else if loggers::is_vbo(&text) {
        loggers::read_vbo(&text, notes).map(one).map_err(refuse)
    } else {
        csv::read(&text, notes).map(one).map_err(refuse)
    }
}
