//! Splits a table into cells and reads its numbers, whichever way it was saved.

use std::ops::Range;

use crate::fault::Finding;

/// Rows that are looked at to find the separator.
const SAMPLE: usize = 200;
/// A cell takes some 50 bytes however short it is, and a row 100, so these bound a table's memory.
const MOST_CELLS: usize = 6_000_000;
const MOST_ROWS: usize = 1_000_000;
/// In bytes.
const LONGEST_LINE: usize = 1 << 20;

/// One line of a table that is not blank.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// Without the empty cells at its end.
    pub cells: Vec<String>,
    /// Its bytes in the text.
    pub span: Range<usize>,
}

impl Row {
    /// The cell in a column, counted from 0. It is empty beyond the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Whether it begins with `#`, `%`, `//` or a code fence, and is not a spreadsheet's error.
    pub fn is_comment(&self) -> bool {
        let first = self.cell(0);
        // A spreadsheet writes `#N/A` or `####` where a number went wrong.
        let is_error = first
            .strip_prefix('#')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_alphabetic() || c == '#'));
        ["#", "%", "//", "```"].iter().any(|mark| first.starts_with(mark))
            && !(is_error && self.numbers() > 0)
    }

    /// How many of its cells are numbers, under either decimal mark.
    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| number(cell, '.').or(number(cell, ',')).is_some()).count()
    }
}

/// The rows that are not blank, split at whichever separator gives the most rows of numbers.
pub fn rows(text: &str) -> Result<Vec<Row>, Finding> {
    let refuse = |what: String| Err(Finding::error("", format!("the table has {what}")));
    if text.split(['\n', '\r']).any(|line| line.len() > LONGEST_LINE) {
        return refuse(format!("a line longer than the limit of {} MB", LONGEST_LINE >> 20));
    }
    let score = |&separator: &u8| {
        split(text, separator).take(SAMPLE).filter(|row| row.numbers() >= 2).count()
    };
    // Of equal scores the last wins: `1,5;2,5` has two numbers by either mark.
    let separator = b", |\t;".iter().copied().max_by_key(score).unwrap_or(b',');
    let (mut rows, mut cells) = (Vec::new(), 0);
    for row in split(text, separator) {
        cells += row.cells.len();
        if cells > MOST_CELLS || rows.len() == MOST_ROWS {
            let limit = format!("{MOST_ROWS} rows or {MOST_CELLS} cells");
            return refuse(format!("more than the limit of {limit}"));
        }
        rows.push(row);
    }
    Ok(rows)
}

fn split(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    let rows = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&found| found)?;
        let end = reader.position().byte() as usize;
        let cells = record.iter().map(|cell| cell.trim().trim_matches(['"', '\'']).trim());
        let cells = cells.filter(|cell| separator != b' ' || !cell.is_empty());
        let mut cells: Vec<_> = cells.take(MOST_CELLS + 1).map(str::to_owned).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        cells.shrink_to_fit();
        let raw = text.get(start..end).unwrap_or("");
        Some(Row { cells, span: end - raw.trim_start_matches(['\r', '\n']).len()..end })
    });
    rows.filter(|row| !row.cells.is_empty())
}

/// The decimal mark under which more of the cells are numbers; a point, if that settles nothing.
pub fn decimal_mark<'c>(cells: impl Iterator<Item = &'c str>) -> char {
    let (mut votes, mut has_point, mut has_comma) = (0, false, false);
    for cell in cells {
        votes += i64::from(number(cell, ',').is_some()) - i64::from(number(cell, '.').is_some());
        has_point |= cell.contains('.');
        has_comma |= cell.contains(',');
    }
    if votes > 0 || votes == 0 && has_comma && !has_point { ',' } else { '.' }
}

/// A finite number, whose thousands may be grouped in threes.
pub fn number(cell: &str, mark: char) -> Option<f64> {
    let cell = cell.strip_suffix('m').unwrap_or(cell).trim_end().replace('\u{2212}', "-");
    let (whole, fraction) = cell.split_once(mark).unwrap_or((&cell, ""));
    let is_grouping = |c: char| c.is_whitespace() || matches!(c, '.' | ',' | '\'' | '’');
    let groups: Vec<_> = whole.split(is_grouping).collect();
    let lead = groups[0].trim_start_matches(['-', '+']);
    let is_grouped = (1..=3).contains(&lead.len())
        && !lead.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    if groups.len() > 1 && !is_grouped || cell.ends_with(',') {
        return None;
    }
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{}{point}{fraction}", groups.concat()).parse().ok().filter(|it: &f64| it.is_finite())
}
