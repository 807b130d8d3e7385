//! Reads a centre line from CSV.

mod columns;

use chicane_data::{
    Fault, Finding, quoted,
    table::cells::{self, Row},
};
use glam::DVec2;

use super::cones::{self, Cone};
use super::counted;
use super::loggers::note_no_fix;
use super::trace::{MOST_POINTS, Point, Trace, too_many_points};
use columns::{Column, Columns};

/// The most ignored columns that are named.
const LISTED: usize = 10;
/// The most rows of units and sources under a header.
const MOST_SUBHEADINGS: usize = 3;
const HEADER_HELP: &str = "begin with a header such as `x,y`, `x,y,width`, `x,y,height`, \
                           `x,y,right,left` or `lon,lat,ele`";

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Trace, Fault> {
    let rows = cells::rows(text)?;
    if rows.len() >= MOST_POINTS + 100 {
        return Err(too_many_points().into());
    }
    let (mut columns, first) = find_columns(text, &rows, notes)?;
    let header = first.checked_sub(1).map(|index| &rows[index].cells);
    let is_data = |row: &&Row| !row.is_comment() && Some(&row.cells) != header;
    let data: Vec<_> = rows[first..].iter().filter(is_data).collect();
    let subheadings = data.iter().take(MOST_SUBHEADINGS).take_while(|row| row.numbers() == 0);
    let (subheadings, data) = data.split_at(subheadings.count().min(data.len().saturating_sub(1)));
    columns.find_units(subheadings, data);
    let known: Vec<_> =
        (0..).zip(&columns.0).filter_map(|(index, it)| Some((index, (*it)?))).collect();
    let mark =
        cells::decimal_mark(data.iter().flat_map(|row| known.iter().map(|&(at, _)| row.cell(at))));
    let breadth = columns.0.len().max(header.map_or(0, Vec::len));

    let (mut table, mut kinds) = (Vec::new(), Vec::new());
    let cone_column = (0..breadth.min(100)).find(|&at| {
        let rows = data.iter().step_by(data.len() / 200 + 1);
        columns.is_planar()
            && 4 * rows.filter(|row| Cone::named(row.cell(at)).is_some()).count()
                > data.len().min(200)
    });
    for row in data.iter().filter(|row| !columns.has_no_fix(row, mark)) {
        kinds.push(cone_column.and_then(|at| Cone::named(row.cell(at))));
        if row.cells.len() > breadth {
            let message = format!("this row has {} cells, not {breadth}", row.cells.len());
            return Err(fault(
                text,
                row,
                message,
                "with decimal commas, separate the cells with `;`",
            ));
        }
        let mut values = [None; 9];
        for &(index, (column, unit)) in &known {
            let (cell, number) = (row.cell(index), index + 1);
            let is_optional = column as usize >= Column::Height as usize;
            let message = match cells::number(cell, mark).map(|value| value * unit) {
                Some(value) if is_in_range(column, value) => {
                    values[column as usize] = Some(value);
                    continue;
                }
                None if cell.is_empty() && is_optional => continue,
                None if cell.is_empty() => format!("column {number} is empty"),
                None => format!("{} in column {number} is not a number", quoted(cell)),
                Some(value) => format!("{value} in column {number} cannot be {}", meaning(column)),
            };
            let help = format!("mend or remove the row. This file's decimal mark is `{mark}`");
            return Err(fault(text, row, message, &help));
        }
        if values[Column::Left as usize].is_some() != values[Column::Right as usize].is_some() {
            let message = "this row gives the width on only one side";
            return Err(fault(text, row, message, "give both sides, or neither"));
        }
        table.push(values);
    }
    note_no_fix(data.len() - table.len(), "row", notes);
    let trace = to_trace(&columns, &table, notes);
    if cone_column.is_none() {
        return Ok(trace);
    }
    if let unknown @ 1.. = kinds.iter().filter(|kind| kind.is_none()).count() {
        notes.push(format!("left out {} of no known colour", counted(unknown, "cone")));
    }
    let cones =
        kinds.into_iter().zip(trace.points).filter_map(|(kind, it)| Some((kind?, it.place)));
    let points = cones::centre_line(&cones.collect::<Vec<_>>())?;
    notes.push("took the line between the blue cones and the yellow".to_owned());
    Ok(Trace::new(None, points, false))
}

fn fault(text: &str, row: &Row, message: impl Into<String>, help: &str) -> Fault {
    Fault::in_text(text, row.span.clone(), Finding::error("", message).help(help))
}

fn is_in_range(column: Column, value: f64) -> bool {
    match column {
        Column::Longitude => (-180.0..=360.0).contains(&value),
        Column::Latitude => value.abs() <= 90.0,
        Column::Width | Column::Right | Column::Left => (0.0..=200.0).contains(&value),
        _ => value.abs() < 1e9,
    }
}

fn meaning(column: Column) -> &'static str {
    match column {
        Column::Longitude => "a longitude",
        Column::Latitude => "a latitude",
        Column::Width | Column::Right | Column::Left => "a width",
        _ => "a place in metres",
    }
}

/// The columns, and the first row after the header.
fn find_columns(
    text: &str,
    rows: &[Row],
    notes: &mut Vec<String>,
) -> Result<(Columns, usize), Fault> {
    let refuse = |row, message: &str| Err(fault(text, row, message, HEADER_HELP));
    if let Some(index) = rows.iter().take(100).rposition(|row| Columns::of(row).gives_places()) {
        let index = rows.iter().position(|row| row.cells == rows[index].cells).unwrap_or(index);
        let (header, mut columns) = (&rows[index], Columns::of(&rows[index]));
        // A `#` that was passed over heads a column after all, if the rows have one more.
        if header.cells.len() > columns.0.len()
            && rows.get(index + 1).is_some_and(|it| it.cells.len() > columns.0.len())
        {
            columns.0.insert(0, None);
        }
        // A logger gives the height in two units, or its position from two receivers.
        for repeated in [Column::Height, Column::Longitude, Column::Latitude] {
            let same = columns.0.iter_mut().filter(|it| it.is_some_and(|it| it.0 == repeated));
            same.skip(1).for_each(|column| *column = None);
        }
        let (headings, mut ignored) =
            (&header.cells[header.cells.len() - columns.0.len()..], Vec::new());
        for (index, (heading, column)) in headings.iter().zip(&columns.0).enumerate() {
            match column {
                Some((column, _)) if columns.index(*column) != Some(index) => {
                    return refuse(header, &format!("two columns mean {}", quoted(heading)));
                }
                None if !heading.is_empty() => ignored.push(heading),
                _ => {}
            }
        }
        // A logger's other channels are too many, and too plainly no places, to name.
        if !columns.is_planar() && ignored.len() > 2 {
            notes.push(format!("ignored {}", counted(ignored.len(), "other column")));
            ignored.clear();
        }
        let listed = ignored.iter().take(LISTED);
        notes.extend(listed.map(|heading| format!("ignored the column {}", quoted(heading))));
        if ignored.len() > LISTED {
            notes.push(format!("ignored {}", counted(ignored.len() - LISTED, "more column")));
        }
        if columns.has(Column::Left) != columns.has(Column::Right) {
            return refuse(header, "the width is given for only one side");
        }
        return Ok((columns, index + 1));
    }
    let is_numbers = |row: &Row| row.cells.len() >= 2 && row.numbers() == row.cells.len();
    let none = Finding::error("", "found no rows of numbers with two or more columns");
    let first = rows.iter().position(is_numbers).ok_or(none.help(HEADER_HELP))?;
    let count = rows[first].cells.len();
    if let Some(above) = rows[..first].last().filter(|row| row.cells.len() == count) {
        return refuse(above, "this is neither a row of numbers nor a known header");
    }
    use Column::{Left, Right, X, Y};
    let (guessed, names): (&[_], _) = match count {
        2 => (&[X, Y], "east and north"),
        4 => (&[X, Y, Right, Left], "east, north, right and left width"),
        _ => {
            return refuse(
                &rows[first],
                &format!("it is not clear what these {count} columns are"),
            );
        }
    };
    notes.push(format!("found no header, and took the columns as {names}, in metres"));
    Ok((Columns(guessed.iter().map(|&column| Some((column, 1.0))).collect()), first))
}

fn to_trace(columns: &Columns, table: &[[Option<f64>; 9]], notes: &mut Vec<String>) -> Trace {
    let range = |column: Column| {
        let values = || table.iter().filter_map(|row| row[column as usize]);
        values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
    };
    // Games put Y up and maps put Z up. A road is far broader than it is tall.
    let y_is_up =
        columns.has(Column::Z) && (!columns.has(Column::Y) || range(Column::Y) < range(Column::Z));
    if columns.is_planar() && columns.has(Column::Z) {
        let (south, up) = if y_is_up { ("z as south", "y") } else { ("y as north", "z") };
        notes.push(format!("took x as east, {south} and {up} as height"));
    }
    let points = table.iter().map(|row| {
        let get = |column: Column| row[column as usize];
        let at = |column| get(column).unwrap_or(0.0);
        let (place, up) = match (columns.is_planar(), y_is_up) {
            (false, _) => (DVec2::new(at(Column::Longitude), at(Column::Latitude)), Column::Z),
            (true, true) => (DVec2::new(at(Column::X), at(Column::Z)), Column::Y),
            (true, false) => (DVec2::new(at(Column::X), -at(Column::Y)), Column::Z),
        };
        let sides = get(Column::Left).zip(get(Column::Right)).map(<[f64; 2]>::from);
        let sides = sides.or(get(Column::Width).map(|width| [width / 2.0; 2]));
        Point { place, height: get(Column::Height).or(get(up)), sides }
    });
    Trace::new(None, points.collect(), !columns.is_planar())
}
