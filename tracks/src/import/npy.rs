//! Reads a NumPy array of places, as DeepRacer keeps its tracks.

use chicane_data::Finding;
use glam::DVec2;

use super::archive::damaged;
use super::trace::{Point, Trace};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

/// Each row is the centre's X and Y, and may go on with those of the inner edge and the outer.
pub(super) fn read(bytes: &[u8]) -> Result<Trace, Finding> {
    let (start, length) = match bytes[MAGIC.len()..] {
        [1, _, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
        [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        _ => return Err(damaged("its version is unknown")),
    };
    let (header, data) = bytes[start..]
        .split_at_checked(length)
        .ok_or_else(|| damaged("its header is incomplete"))?;
    let header = String::from_utf8_lossy(header).replace(' ', "");
    let shape = header.split_once("'shape':(").and_then(|(_, rest)| rest.split_once(')'));
    let shape: Vec<usize> =
        shape.iter().flat_map(|it| it.0.split(',')).flat_map(str::parse).collect();
    let values: Option<Vec<f64>> = if header.contains("'<f8'") {
        Some(data.as_chunks().0.iter().map(|&it| f64::from_le_bytes(it)).collect())
    } else {
        let values = data.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it).into());
        header.contains("'<f4'").then(|| values.collect())
    };
    let (Some(values), &[rows, columns @ (2 | 6)]) = (values, &shape[..]) else {
        return Err(Finding::error("", "this array is not a line").help(
            "it needs rows of 2 or 6 floats: the centre, and then any inner and outer edge",
        ));
    };
    if values.len() / columns < rows || values.iter().any(|it| it.is_nan() || it.abs() > 1e9) {
        return Err(damaged("some of its numbers are missing or unsound"));
    }
    let by_column = header.contains("'fortran_order':True");
    let point = |row: usize| {
        let at =
            |column| values[if by_column { column * rows + row } else { row * columns + column }];
        let place = |first: usize| DVec2::new(at(first), -at(first + 1));
        let sides = (columns == 6).then(|| [place(2).distance(place(4)) / 2.0; 2]);
        Point { place: place(0), height: None, sides }
    };
    Ok(Trace::new(None, (0..rows).map(point).collect(), false))
}
