//! Lines up tables of people's text in a terminal.

use unicode_width::UnicodeWidthStr;

/// In cells. One long name must not push every row off the screen.
const WIDEST: usize = 40;

/// The terminal cells to pad a column to.
pub(crate) fn width<'a>(cells: impl IntoIterator<Item = &'a str>) -> usize {
    cells.into_iter().map(|cell| cell.width().min(WIDEST)).max().unwrap_or(0)
}

/// `text` with spaces after it, to so many cells. A Chinese character takes two.
pub(crate) fn pad(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

/// A line for each row, with two spaces between its columns.
pub(crate) fn table<const N: usize>(rows: &[[String; N]]) -> String {
    let widths: [_; N] = std::array::from_fn(|column| width(rows.iter().map(|row| &*row[column])));
    let line = |row: &[String; N]| {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| pad(cell, width)).collect();
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn wide_and_combining_characters_line_up() {
        let names = ["鈴鹿", "Cafe\u{301}", "Spa"];
        let padded = names.map(|name| super::pad(name, super::width(names)));
        assert_eq!(padded, ["鈴鹿", "Cafe\u{301}", "Spa "]);
    }
}
