//! The start and finish lines, the grid boxes, and the stripes that make a ramp stand out.

use glam::{Vec2, Vec3};

use crate::format::Surface;
use crate::layout::{GRID_SLOTS, Layout};
use crate::mesh::{Mesher, PieceKind};

/// Paint floats this far above the road, so that the road never shows through it.
const LIFT: f32 = 0.015;
/// The side of a chequered square, in metres.
const SQUARE: f32 = 0.6;
/// The length of the stripes up to a lip, in metres.
const RAMP_STRIPE: usize = 7;

pub(super) fn build(mesher: &mut Mesher, layout: &Layout) {
    let road = layout.road;
    let patch = |[from, to]: [f32; 2], [left, right]: [f32; 2]| -> [Vec3; 4] {
        [(from, left), (from, right), (to, right), (to, left)].map(|(distance, lateral)| {
            let frame = road.frame_at(distance);
            frame.centre + frame.right * lateral + frame.up * LIFT
        })
    };
    for slot in 0..GRID_SLOTS {
        let (distance, lateral) = layout.grid_slot(slot);
        if road.frame_at(distance).surface == Surface::Tarmac {
            let (front, left, right) = (distance + 2.7, lateral - 1.3, lateral + 1.3);
            let mut paint =
                |along, across| mesher.face((PieceKind::Paint, None), patch(along, across));
            paint([front, front + 0.2], [left, right]);
            paint([front - 1.2, front], [left, left + 0.15]);
            paint([front - 1.2, front], [right - 0.15, right]);
        }
    }
    for &lip in layout.jumps {
        let half = road.frame_at(lip).half_width;
        let stripes = half.round() as usize;
        for stripe in 0..stripes {
            let left = half * ((2.0 * stripe as f32 + 0.5) / stripes as f32 - 1.0);
            // A metre at a time, so that the paint follows the ramp's curve.
            for end in (1..=RAMP_STRIPE).map(|metres| lip - metres as f32) {
                let across = [left, left + half / stripes as f32];
                mesher.face((PieceKind::Paint, None), patch([end - 0.5, end + 0.5], across));
            }
        }
        mesher.end_chunk();
    }
    for line in layout.lines() {
        let half = road.frame_at(line).half_width;
        let squares = (2.0 * half / SQUARE).round();
        let uvs = [(0.0, 0.0), (squares, 0.0), (squares, 3.0), (0.0, 3.0)].map(Vec2::from);
        let corners = patch([line, line + 3.0 * SQUARE], [-half, half]);
        mesher.quad((PieceKind::StartLine, None), corners, uvs);
        mesher.end_chunk();
    }
}
