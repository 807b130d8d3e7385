//! Reads the fixes in a log of NMEA 0183 sentences.

use chicane_data::Finding;

use super::note_no_fix;
use crate::import::counted;
use crate::import::projection::on_earth;
use crate::import::trace::{Point, Trace};

/// The sentence on a line, from its type on, if it is of that type from any kind of satellite.
fn sentence<'t>(line: &'t str, kind: &str) -> Option<&'t str> {
    line.split_once('$').map(|(_, rest)| rest).filter(|rest| rest.get(2..6) == Some(kind))
}

pub(in crate::import) fn is_nmea(head: &str) -> bool {
    head.lines().any(|line| sentence(line, "GGA,").or(sentence(line, "RMC,")).is_some())
}

pub(in crate::import) fn read(text: &str, notes: &mut Vec<String>) -> Result<Trace, Finding> {
    let sentences = |kind| text.split(['\n', '\r']).filter_map(move |line| sentence(line, kind));
    // Receivers give each fix in both, and only GGA has the height. Some give it less often.
    let has_heights = 2 * sentences("GGA,").count() > sentences("RMC,").count();
    let (mut points, mut garbled, mut unfixed) = (Vec::new(), 0, 0);
    for sentence in sentences(if has_heights { "GGA," } else { "RMC," }) {
        let (body, checksum) = sentence.split_once('*').unwrap_or((sentence, ""));
        let checksum = checksum.get(..2).and_then(|it| u8::from_str_radix(it, 16).ok());
        if checksum.is_some_and(|sum| sum != body.bytes().fold(0, |sum, byte| sum ^ byte)) {
            garbled += 1;
        } else if let Some(point) = fix(&body.split(',').take(12).collect::<Vec<_>>(), has_heights)
        {
            points.push(point);
        } else {
            unfixed += 1;
        }
    }
    if points.is_empty() {
        let message = format!(
            "the log has no fix: {unfixed} sentences have none, and {garbled} a wrong checksum"
        );
        return Err(Finding::error("", message).help("record again, under an open sky"));
    } else if garbled > 0 {
        notes.push(format!("dropped {} with a wrong checksum", counted(garbled, "sentence")));
    }
    note_no_fix(unfixed, "sentence", notes);
    Ok(Trace::new(None, points, true))
}

fn fix(fields: &[&str], is_gga: bool) -> Option<Point> {
    let (first, is_fixed) =
        if is_gga { (2, *fields.get(6)? != "0") } else { (3, *fields.get(2)? == "A") };
    // Degrees and minutes run together, as in 4807.038, with the hemisphere in the next field.
    let degrees = |index: usize| {
        let value: f64 = fields.get(index)?.parse().ok()?;
        let sign = if matches!(*fields.get(index + 1)?, "S" | "W") { -1.0 } else { 1.0 };
        Some(sign * ((value / 100.0).trunc() + value % 100.0 / 60.0))
    };
    let place = on_earth(degrees(first + 2)?, degrees(first)?).filter(|_| is_fixed)?;
    let height = fields.get(9).filter(|_| is_gga).and_then(|it| it.parse().ok());
    Some(Point { place, height: height.filter(|it: &f64| it.is_finite()), sides: None })
}
