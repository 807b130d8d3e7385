//! Lines up tables of people's text.

/// One long name must not push every row off the screen.
const WIDEST: usize = 40;

/// The characters to pad a column to.
pub(crate) fn width<'a>(cells: impl IntoIterator<Item = &'a str>) -> usize {
    cells.into_iter().map(|cell| cell.chars().take(WIDEST).count()).max().unwrap_or(0)
}
