//! In a picture that is taller than it is wide, what stands beside the rows goes above them.

use std::ops::Range;

use chicane_view::hud::Pen;
use glam::{Vec2, vec2};

/// Of both halves, in the pen's units, and what is kept free at the sides.
const HEIGHT: f32 = 1300.0;
const MARGINS: f32 = 28.0;
/// How far across the layout most pages' rows reach, and their cards, and the widest tables.
pub(super) const ROWS: Range<f32> = -562.0..-28.0;
pub(super) const CARD: Range<f32> = -10.0..572.0;
pub(super) const TABLE: Range<f32> = -110.0..582.0;
/// Where a line of help is laid out.
pub(crate) const MIDDLE: Range<f32> = -290.0..290.0;

pub(crate) fn is_upright(size: Vec2) -> bool {
    size.y > size.x
}

/// Moves the pen so that what it draws `across` the layout fills the upper half.
pub(super) fn above(pen: &mut Pen, across: Range<f32>) {
    place(pen, across, (HEIGHT, 0.27));
}

/// Likewise the lower half, where a thumb reaches.
pub(crate) fn below(pen: &mut Pen, across: Range<f32>) {
    place(pen, across, (HEIGHT, 0.73));
}

/// Likewise most of the picture, for rows that have nothing beside them.
pub(super) fn alone(pen: &mut Pen, across: Range<f32>) {
    place(pen, across, (0.64 * HEIGHT, 0.56));
}

/// At least `height` units are in view, and the layout's middle goes that share of the way `down`.
fn place(pen: &mut Pen, across: Range<f32>, (height, down): (f32, f32)) {
    let size = pen.canvas.size();
    if is_upright(size) {
        pen.unit = (size / vec2(across.end - across.start + MARGINS, height)).min_element();
        let middle = (across.start + across.end) / 2.0;
        pen.origin = vec2(size.x / 2.0 - middle * pen.unit, down * size.y).round();
    }
}
