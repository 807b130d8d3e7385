//! What a table's headings mean.

use chicane_data::table::cells::{self, Row};

use crate::import::loggers::SEMICIRCLE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Column {
    X,
    Y,
    Z,
    Longitude,
    Latitude,
    Height,
    Width,
    Right,
    Left,
}

/// A heading's meaning, and the metres in its unit.
fn column(heading: &str) -> Option<(Column, f64)> {
    let heading = heading.to_lowercase();
    let mut words: Vec<_> = heading.split(|c: char| !c.is_alphanumeric()).collect();
    let has = |words: &[&str], names: &[&str]| words.iter().any(|word| names.contains(word));
    let units = [("ft", 0.3048), ("feet", 0.3048), ("km", 1e3), ("cm", 1e-2), ("mm", 1e-3)];
    let unit =
        units.iter().find(|(name, _)| words.contains(name)).map_or(1.0, |&(_, metres)| metres);
    let filler = [
        "",
        "m",
        "metres",
        "meters",
        "deg",
        "degrees",
        "semicircles",
        "in",
        "tr",
        "track",
        "pos",
        "position",
        "gps",
        "enhanced",
    ];
    words.retain(|word| !filler.contains(word) && units.iter().all(|(name, _)| name != word));
    if words.len() == 2 && has(&words, &["left", "right", "l", "r"]) {
        words.retain(|word| !["w", "width"].contains(word));
    }
    let column = match words.concat().as_str() {
        "x" | "xm" | "east" | "easting" => Column::X,
        "y" | "ym" | "north" | "northing" => Column::Y,
        "z" | "zm" => Column::Z,
        "lon" | "lng" | "long" | "longitude" => Column::Longitude,
        "lat" | "latitude" => Column::Latitude,
        "height" | "ele" | "elev" | "elevation" | "alt" | "altitude" => Column::Height,
        "w" | "width" => Column::Width,
        "right" | "wtrrightm" | "widthright" | "rightwidth" => Column::Right,
        "left" | "wtrleftm" | "widthleft" | "leftwidth" => Column::Left,
        _ => return None,
    };
    Some((column, unit))
}

pub(super) struct Columns(pub(super) Vec<Option<(Column, f64)>>);

impl Columns {
    pub(super) fn of(header: &Row) -> Self {
        // A `#` that stands apart in a table split at spaces heads no column.
        let is_mark = header.cell(0) == "#" && header.span.len() > 1;
        let skipped = usize::from(is_mark && column(header.cell(1)).is_some());
        Self(header.cells[skipped..].iter().map(|heading| column(heading)).collect())
    }

    pub(super) fn index(&self, wanted: Column) -> Option<usize> {
        self.0.iter().position(|column| column.is_some_and(|(found, _)| found == wanted))
    }

    pub(super) fn has(&self, wanted: Column) -> bool {
        self.index(wanted).is_some()
    }

    pub(super) fn is_planar(&self) -> bool {
        self.has(Column::X) && (self.has(Column::Y) || self.has(Column::Z))
    }

    /// Takes units from the rows under the header, and FIT's semicircles from their size.
    pub(super) fn find_units(&mut self, subheadings: &[&Row], data: &[&Row]) {
        let is_semicircles = |index: usize| {
            let mut values = data.iter().filter_map(|row| cells::number(row.cell(index), '.'));
            values.find(|&it| it != 0.0).is_some_and(|it| it.abs() > 1e5 && it.fract() == 0.0)
        };
        let angles = [Column::Longitude, Column::Latitude];
        let in_semicircles = angles.iter().filter_map(|&it| self.index(it)).any(is_semicircles);
        for (index, (column, unit)) in
            self.0.iter_mut().enumerate().filter_map(|(at, it)| Some((at, it.as_mut()?)))
        {
            if in_semicircles && angles.contains(column) {
                *unit = SEMICIRCLE;
            } else if subheadings.iter().any(|row| matches!(row.cell(index), "ft" | "feet")) {
                *unit = 0.3048;
            }
        }
    }

    /// Whether a logger's row has no position: nothing, or zeroes.
    pub(super) fn has_no_fix(&self, row: &Row, mark: char) -> bool {
        let is_blank = |cell: &str| {
            cell.is_empty()
                || cell.eq_ignore_ascii_case("nan")
                || cells::number(cell, mark) == Some(0.0)
        };
        let cell = |column| self.index(column).map_or("", |index| row.cell(index));
        !self.is_planar() && is_blank(cell(Column::Longitude)) && is_blank(cell(Column::Latitude))
    }

    pub(super) fn gives_places(&self) -> bool {
        self.is_planar() || self.has(Column::Longitude) && self.has(Column::Latitude)
    }
}
