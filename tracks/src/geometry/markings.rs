//! The start and finish lines, the grid and pit boxes, and the stripes that make a ramp stand out.

use glam::{Vec2, Vec3};

use crate::format::{BranchKind, Surface};
use crate::layout::{GRID_SLOTS, Layout};
use crate::mesh::{Mesher, PieceKind};
use crate::road::{Branch, Road, SIGNS};

/// Paint floats this far above the road, so that the road never shows through it.
const LIFT: f32 = 0.015;
/// The side of a chequered square, in metres.
const SQUARE: f32 = 0.6;
/// The length of the stripes up to a lip, in metres.
const RAMP_STRIPE: usize = 7;
/// From one pit box to the next, in metres.
const PIT_BOX: f32 = 10.0;

pub(super) fn build(mesher: &mut Mesher, layout: &Layout) {
    let road = layout.road;
    let patch = |along, across| patch_on(road, along, across);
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
    let of_branches = road.branches().iter().filter_map(|it| Some((it.road(), it.line?)));
    for (road, line) in layout.lines().map(|line| (road, line)).chain(of_branches) {
        let half = road.frame_at(line).half_width;
        let squares = (2.0 * half / SQUARE).round();
        let uvs = [(0.0, 0.0), (squares, 0.0), (squares, 3.0), (0.0, 3.0)].map(Vec2::from);
        let corners = patch_on(road, [line, line + 3.0 * SQUARE], [-half, half]);
        mesher.quad((PieceKind::StartLine, None), corners, uvs);
        mesher.end_chunk();
    }
    for lane in road.branches().iter().filter(|branch| branch.kind == BranchKind::Pit) {
        pit_boxes(mesher, lane);
        mesher.end_chunk();
    }
}

fn patch_on(road: &Road, [from, to]: [f32; 2], [left, right]: [f32; 2]) -> [Vec3; 4] {
    [(from, left), (from, right), (to, right), (to, left)].map(|(distance, lateral)| {
        let frame = road.frame_at(distance);
        frame.centre + frame.right * lateral + frame.up * LIFT
    })
}

/// A row of boxes on the garages' side, and a line across the lane at each end of it.
fn pit_boxes(mesher: &mut Mesher, lane: &Branch) {
    let (boxes, sign) = (lane.boxes(), SIGNS[lane.sides[0]]);
    let mut paint = |along: [f32; 2], [a, b]: [f32; 2]| {
        let across = [(sign * a).min(sign * b), (sign * a).max(sign * b)];
        mesher.face((PieceKind::Paint, None), patch_on(lane.road(), along, across));
    };
    let half_at = |distance: f32| lane.road().frame_at(distance).half_width;
    for end in [boxes.start - 2.0, boxes.end + 2.0] {
        paint([end, end + 0.5], [-half_at(end), half_at(end)]);
    }
    for number in 0..((boxes.end - boxes.start) / PIT_BOX) as usize {
        let back = boxes.start + PIT_BOX * number as f32 + 1.5;
        let (front, outer) = (back + PIT_BOX - 3.0, half_at(back) - 0.6);
        let inner = outer - 3.0;
        paint([back, back + 0.15], [inner, outer]);
        paint([front - 0.15, front], [inner, outer]);
        paint([back, back + 1.5], [inner - 0.15, inner]);
        paint([front - 1.5, front], [inner - 0.15, inner]);
    }
}
