//! Outlines, lap timers' logs, maps and heights. `fuzz/seeds` has the binary formats.

use chicane_tracks::{Elevation, ImportOptions, ImportRequest, import_with};
use serde_json::Value;

use super::mutate::{mutate_any, mutate_rest};
use super::{Reader, accepted, numbered, pick};

/// Each name places its heights under the outlines.
const HEIGHT_FILES: [&str; 3] = ["N45E009.hgt", "heights.tif", "12-2150-1473.png"];

/// One small loop, in each format of text.
fn outlines() -> [String; 9] {
    let places = || {
        (0..=14)
            .map(|step| (f64::from(step % 14) * 0.44).sin_cos())
            .map(|(sin, cos)| (150.0 * cos, 90.0 * sin, 4.0 * cos))
    };
    let rows = |row: &dyn Fn((f64, f64, f64)) -> String, between| {
        places().map(row).collect::<Vec<_>>().join(between)
    };
    let degrees = |(x, y, _): (f64, f64, f64)| (9.0 + x / 8e4, 45.0 + y / 11e4);
    [
        "x,y,height,width\n".to_owned()
            + &rows(&|(x, y, z)| format!("{x:.1},{y:.1},{z:.1},11"), "\n"),
        rows(&|(x, y, _)| format!("{x:.0};{y:.0};5;6"), "\r\n"),
        format!(
            "<gpx><trk><name>Ring</name><trkseg>{}</trkseg></trk></gpx>",
            rows(
                &|it| format!(
                    r#"<trkpt lon="{:.5}" lat="{:.5}"><ele>{:.0}</ele></trkpt>"#,
                    degrees(it).0,
                    degrees(it).1,
                    it.2
                ),
                ""
            )
        ),
        format!(
            r#"{{"type":"Feature","properties":{{}},"geometry":{{"type":"MultiLineString","coordinates":[[{}]]}}}}"#,
            rows(&|it| format!("[{:.5},{:.5},{:.0}]", degrees(it).0, degrees(it).1, it.2), ",")
        ),
        format!(
            "<kml><LineString><coordinates>{}</coordinates></LineString></kml>",
            rows(&|it| format!("{:.5},{:.5},{:.0}", degrees(it).0, degrees(it).1, it.2), " ")
        ),
        "[column names]\nlat long height\n[data]\n".to_owned()
            + &rows(
                &|it| {
                    format!("{:.4} {:.4} {:.0}", degrees(it).1 * 60.0, degrees(it).0 * -60.0, it.2)
                },
                "\n",
            ),
        rows(
            &|(x, y, _)| {
                format!("$GPRMC,1,A,{:.4},N,{:.4},E", 4530.0 + y / 1852.0, 930.0 + x / 1300.0)
            },
            "\n",
        ),
        format!(
            r#"<osm version="0.6"><way id="1">{}<tag k="highway" v="raceway"/></way></osm>"#,
            rows(
                &|it| format!(r#"<nd lon="{:.5}" lat="{:.5}"/>"#, degrees(it).0, degrees(it).1),
                ""
            )
        ),
        format!(
            r#"{{"elements":[{{"type":"way","id":1,"tags":{{"highway":"raceway"}},"geometry":[{}]}}]}}"#,
            rows(
                &|it| format!(r#"{{"lon":{:.5},"lat":{:.5}}}"#, degrees(it).0, degrees(it).1),
                ","
            )
        ),
    ]
}

pub(super) const OUTLINE: Reader = Reader {
    name: "outline",
    seeds: || outlines().map(String::into_bytes).into(),
    damage: |file, rng| mutate_any(file, &Value::Null, rng),
    read: |file| {
        let options =
            ImportOptions { reverse: file.len().is_multiple_of(3), ..ImportOptions::default() };
        accepted(chicane_tracks::import("outline", file, &options)).is_some()
    },
};

pub(super) const HEIGHTS: Reader = Reader {
    name: "heights",
    seeds: || numbered([(0..121_i16).flat_map(i16::to_be_bytes).collect()]),
    damage: |input, rng| mutate_rest(input, &Value::Null, rng),
    read: |input| {
        let (name, file) = pick(&HEIGHT_FILES, input);
        let Some(heights) = accepted(Elevation::read(name, file)) else { return false };
        let mut request = ImportRequest::default();
        request.elevation.push(heights);
        accepted(import_with("outline", outlines()[2].as_bytes(), &request));
        true
    },
};
