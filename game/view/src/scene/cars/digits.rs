//! Bold, leaning figures made of straight strokes, for race numbers and dials.

use glam::{Vec2, vec2};

use super::facet::stroke;

/// Each is one line through a grid, given as the column from 0 to 2 and the row from 0 to 4.
const LINES: [&[(u8, u8)]; 10] = [
    &[(0, 0), (2, 0), (2, 4), (0, 4), (0, 0)],
    &[(1, 4), (1, 0)],
    &[(0, 4), (2, 4), (2, 2), (0, 2), (0, 0), (2, 0)],
    &[(0, 4), (2, 4), (2, 2), (1, 2), (2, 2), (2, 0), (0, 0)],
    &[(0, 4), (0, 2), (2, 2), (2, 4), (2, 0)],
    &[(2, 4), (0, 4), (0, 2), (2, 2), (2, 0), (0, 0)],
    &[(2, 4), (0, 4), (0, 0), (2, 0), (2, 2), (0, 2)],
    &[(0, 4), (2, 4), (2, 0)],
    &[(0, 2), (0, 0), (2, 0), (2, 4), (0, 4), (0, 2), (2, 2)],
    &[(0, 0), (2, 0), (2, 4), (0, 4), (0, 2), (2, 2)],
];
/// As shares of the height: a step of the grid, a stroke's width, and from one digit to the next.
const STEP: f32 = 0.195;
const WEIGHT: f32 = 0.22;
const ADVANCE: f32 = 0.72;
const LEAN: f32 = 0.14;

/// Counter-clockwise outlines for a number that is 1 high, with its middle at the origin.
pub(super) fn strokes(number: u32) -> impl Iterator<Item = [Vec2; 4]> {
    let count = number.checked_ilog10().unwrap_or(0) + 1;
    (0..count).flat_map(move |place| {
        let across = ((count - 1) as f32 / 2.0 - place as f32) * ADVANCE;
        let point = move |(column, row): (u8, u8)| {
            (vec2(column.into(), row.into()) - vec2(1.0, 2.0)) * STEP + Vec2::X * across
        };
        let line = LINES[(number / 10_u32.pow(place) % 10) as usize].windows(2);
        let leaning = |corner: Vec2| corner + Vec2::X * corner.y * LEAN;
        line.map(move |ends| stroke(point(ends[0]), point(ends[1]), WEIGHT).map(leaning))
    })
}
