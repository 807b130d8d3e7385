//! Reads Racelogic's VBO, which counts in minutes of arc, with west positive.

use chicane_data::{Fault, Finding};

use super::note_no_fix;
use crate::import::projection::on_earth;
use crate::import::trace::{Point, Trace};

/// The lines of a section that are not blank.
fn section<'t>(text: &'t str, heading: &'t str) -> impl Iterator<Item = &'t str> {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let after = lines.skip_while(move |line| !line.eq_ignore_ascii_case(heading)).skip(1);
    after.take_while(|line| !line.starts_with('['))
}

pub(in crate::import) fn is_vbo(text: &str) -> bool {
    ["[column names]", "[header]"].iter().any(|heading| section(text, heading).next().is_some())
}

pub(in crate::import) fn read(text: &str, notes: &mut Vec<String>) -> Result<Trace, Fault> {
    let mut names: Vec<_> =
        section(text, "[column names]").flat_map(str::split_whitespace).collect();
    if names.is_empty() {
        names = section(text, "[header]").collect();
    }
    let column = |choices: [&str; 2]| {
        names.iter().position(|name| choices.iter().any(|it| name.eq_ignore_ascii_case(it)))
    };
    let Some((north, west)) = column(["lat", "latitude"]).zip(column(["long", "longitude"])) else {
        let finding = Finding::error("", "this VBO file has no `lat` and `long` columns");
        return Err(finding.help("export it again, with its GPS channels").into());
    };
    let (height, satellites) = (column(["height", "alt"]), column(["sats", "satellites"]));
    let (mut points, mut unfixed) = (Vec::new(), 0);
    let mut rows = section(text, "[data]").peekable();
    while let Some(row) = rows.next() {
        let number = |index: usize| {
            let cell = row.split_whitespace().nth(index)?.replace(',', ".");
            cell.parse().ok().filter(|it: &f64| it.is_finite())
        };
        let place = number(west).zip(number(north));
        match place.and_then(|(west, north)| on_earth(-west / 60.0, north / 60.0)) {
            // A logger that loses its power leaves half a row.
            _ if rows.peek().is_none() && row.split_whitespace().count() < names.len() => {}
            Some(place) if place.length() == 0.0 || satellites.and_then(number) == Some(0.0) => {
                unfixed += 1;
            }
            Some(place) => {
                points.push(Point { place, height: height.and_then(number), sides: None })
            }
            None => {
                let at = row.as_ptr() as usize - text.as_ptr() as usize;
                let finding =
                    Finding::error("", "this row's `lat` and `long` are not minutes of arc");
                return Err(Fault::in_text(
                    text,
                    at..at + row.len(),
                    finding.help("mend or remove it"),
                ));
            }
        }
    }
    note_no_fix(unfixed, "row", notes);
    Ok(Trace::new(None, points, true))
}
