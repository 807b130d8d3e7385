//! A lenient reader for CSV tables of numbers whose columns have known names.

pub mod cells;

use std::ops::RangeInclusive;

use cells::Row;

use crate::{Fault, Finding, Report, decode_text, nearest_name, quoted};

/// A column that [`read`] looks for, and the values that it may hold.
#[derive(Clone, Debug)]
pub struct Column {
    /// In lower case. A heading matches in any case, and may end in a unit such as `(s)`.
    pub name: &'static str,
    /// A value outside this is an error.
    pub range: RangeInclusive<f64>,
    /// What a missing column or an empty cell means. With none, every row must have a value.
    pub default: Option<f64>,
    /// Whether no row may have less than the row above.
    pub rises: bool,
}

/// The rows under the header, in the order of `columns`. `file` names the table in messages.
pub fn read<const N: usize>(
    file: &str,
    bytes: &[u8],
    columns: &[Column; N],
) -> Result<Vec<[f64; N]>, Report> {
    read_checking(file, bytes, columns, true)
}

/// Likewise, from a table that a program wrote, where no other heading is taken for a typo.
pub fn read_among_others<const N: usize>(
    file: &str,
    bytes: &[u8],
    columns: &[Column; N],
) -> Result<Vec<[f64; N]>, Report> {
    read_checking(file, bytes, columns, false)
}

fn read_checking<const N: usize>(
    file: &str,
    bytes: &[u8],
    columns: &[Column; N],
    expects_typos: bool,
) -> Result<Vec<[f64; N]>, Report> {
    let text = decode_text(bytes);
    let refuse =
        |row: &Row, finding| Report::of(file, Fault::in_text(&text, row.span.clone(), finding));
    let rows = cells::rows(&text).map_err(|finding| Report::of(file, finding))?;
    let is_header =
        |row: &Row| row.cells.iter().filter(|cell| column_of(cell, columns).is_some()).count() > 1;
    let Some(header) = rows.iter().position(is_header) else {
        let names: Vec<_> = columns
            .iter()
            .filter(|column| column.default.is_none())
            .map(|column| column.name)
            .collect();
        let finding = Finding::error("", "there is no header")
            .help(format!("begin with `{}`", names.join(",")));
        return Err(Report::of(file, finding));
    };
    if let Some(early) =
        rows[..header].iter().find(|row| row.numbers() > 1 && row.numbers() == row.cells.len())
    {
        return Err(refuse(early, Finding::error("", "this row of numbers is above the header")));
    }
    let (header, body) = (&rows[header], &rows[header + 1..]);
    let places =
        place_columns(header, columns, expects_typos).map_err(|finding| refuse(header, finding))?;
    let body = || body.iter().filter(|row| !row.is_comment() && row.cells != header.cells);
    let mark = cells::decimal_mark(body().flat_map(|row| &row.cells).map(String::as_str));

    let mut table: Vec<[f64; N]> = Vec::new();
    for row in body() {
        if row.cells.len() > header.cells.len() {
            let message =
                format!("this row has {} cells, not {}", row.cells.len(), header.cells.len());
            let help = "with decimal commas, separate the cells with `;`";
            return Err(refuse(row, Finding::error("", message).help(help)));
        }
        let mut values = [0.0; N];
        for (index, column) in columns.iter().enumerate() {
            let cell = places[index].map_or("", |place| row.cell(place));
            let above = table.last().map(|row| row[index]);
            values[index] = value(cell, mark, column, above)
                .map_err(|why| refuse(row, Finding::error("", why)))?;
        }
        table.push(values);
    }
    Ok(table)
}

fn column_of(heading: &str, columns: &[Column]) -> Option<usize> {
    let name = heading.trim_start_matches('#').split(['(', '[']).next()?.trim();
    columns.iter().position(|column| column.name.eq_ignore_ascii_case(name))
}

/// Which cell of a row holds each column.
fn place_columns<const N: usize>(
    header: &Row,
    columns: &[Column; N],
    expects_typos: bool,
) -> Result<[Option<usize>; N], Finding> {
    let mut places = [None; N];
    for (place, heading) in header.cells.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
        let Some(column) = column_of(heading, columns) else {
            // A column of the user's own is left alone, but a near miss is a typo.
            match nearest_name(heading, columns.iter().map(|column| column.name)) {
                Some((name, likeness)) if expects_typos && likeness > 0.75 => {
                    let message = format!("there is no column named {}", quoted(heading));
                    return Err(Finding::error("", message).help(format!("did you mean `{name}`?")));
                }
                _ => continue,
            }
        };
        if places[column].replace(place).is_some() {
            return Err(Finding::error("", format!("two columns are named {}", quoted(heading))));
        }
    }
    for (Column { name, default, .. }, place) in columns.iter().zip(places) {
        if default.is_none() && place.is_none() {
            return Err(Finding::error("", format!("the header has no `{name}`")));
        }
    }
    Ok(places)
}

fn value(cell: &str, mark: char, column: &Column, above: Option<f64>) -> Result<f64, String> {
    let Column { name, range, default, rises } = column;
    let (least, most) = (range.start(), range.end());
    match (cells::number(cell, mark), above) {
        (None, _) if cell.is_empty() => default.ok_or_else(|| format!("`{name}` is empty")),
        (None, _) => Err(format!("`{name}` is {}, which is not a number", quoted(cell))),
        (Some(value), _) if !range.contains(&value) => {
            Err(format!("`{name}` is {value}, but must be from {least} to {most}"))
        }
        (Some(value), Some(above)) if *rises && value < above => {
            Err(format!("`{name}` is {value}, which is less than the {above} above it"))
        }
        (Some(value), _) => Ok(value),
    }
}
