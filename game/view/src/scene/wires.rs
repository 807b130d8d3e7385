//! Wires. A solid bar of under a pixel would break into dots, so each is a soft ribbon.

use chicane_engine::gfx::Vertex;
use glam::{Vec3, Vec4};

use super::finishes::Finish;
use super::shape::Shape;

/// Adds a straight length in the shape's colour. `across` is half of its thickness, at right
/// angles to the usual line of sight. A coarser level is wider and fainter.
pub(super) fn string(shape: &mut Shape, ends: [Vec3; 2], across: Vec3) {
    let widening = (shape.least_thickness / across.length()).max(1.0);
    let corner = |end: usize, side: f32| Vertex {
        normal: Vec3::Y,
        colour: Vec4::ONE.with_w((1.0 - side.abs()) * 0.9 / widening.sqrt()),
        ..Vertex::at(ends[end] + across * side * widening)
    };
    shape.finish(Finish::Wire);
    for side in [-1.0, 1.0] {
        shape.polygon([corner(0, 0.0), corner(1, 0.0), corner(1, side), corner(0, side)]);
    }
}
