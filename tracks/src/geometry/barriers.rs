//! Barriers along both sides, and across the ends of a stage.

use glam::{Vec2, Vec3};

use super::rows::runs;
use crate::format::{Barrier, Structure};
use crate::mesh::{Material, Mesher, PieceKind, Solid, outwards};
use crate::road::{Road, Station};

/// The top of a catch fence above the ground, in metres.
const FENCE_TOP: f32 = 3.4;

/// Height and thickness in metres. None is thicker than the shoulder that it stands on.
fn size(barrier: Barrier) -> Option<(f32, f32)> {
    match barrier {
        Barrier::None => None,
        Barrier::Armco => Some((1.0, 0.2)),
        Barrier::Wood => Some((1.15, 0.2)),
        Barrier::Concrete | Barrier::Fence | Barrier::Stone => Some((1.05, 0.45)),
        Barrier::Tyres | Barrier::Snowbank => Some((1.15, 0.5)),
    }
}

fn material(barrier: Barrier) -> Material {
    (PieceKind::Barrier(barrier), Some(Solid::Wall))
}

/// The barrier beside a station: none in a tunnel, whose wall serves.
fn barrier_at(station: &Station, side: usize) -> Barrier {
    if station.structure == Structure::Tunnel { Barrier::None } else { station.sides[side].barrier }
}

pub(super) fn build(mesher: &mut Mesher, road: &Road, rows: &[usize]) {
    for side in 0..2 {
        for (barrier, run) in runs(road, rows, |station, _| Some(barrier_at(station, side))) {
            let Some((height, thickness)) = size(barrier) else { continue };
            let point = |station: &Station, back: f32, up: f32| {
                station.beside(side, station.sides[side].limit + back) + station.up * up
            };
            // Front foot, front top, back top, back foot.
            let outline = |station: &Station| {
                [(0.0, 0.0), (0.0, 1.0), (thickness, 1.0), (thickness, 0.0)]
                    .map(|(back, u)| (point(station, back, u * height), u))
            };
            for face in 0..3 {
                mesher.sweep(material(barrier), road, run, |_, station| {
                    outwards(side, [outline(station)[face], outline(station)[face + 1]])
                });
            }
            // A cap inside a run would be an edge for a sliding car to catch on.
            let (first, last) = (run[0], run[run.len() - 1]);
            for (row, beyond, order) in [(first, -1, 1 - side), (last, 0, side)] {
                let next = size(barrier_at(&road.stations[road.ring.step(row, beyond)], side));
                if next != size(barrier) {
                    let corners = outwards(order, outline(road.row(row)));
                    let solid = next.is_none().then_some(Solid::Wall);
                    let uvs = corners.map(|(_, u)| Vec2::new(u, 0.0));
                    let corners = corners.map(|(point, _)| point);
                    mesher.quad((PieceKind::Barrier(barrier), solid), corners, uvs);
                }
            }
            if barrier == Barrier::Fence {
                for (order, solid) in [(side, Some(Solid::Wall)), (1 - side, None)] {
                    mesher.sweep((PieceKind::CatchFence, solid), road, run, |_, station| {
                        let [foot, top] = [height, FENCE_TOP].map(|up| point(station, 0.0, up));
                        outwards(order, [(foot, 0.0), (top, 1.0)])
                    });
                }
            }
        }
    }
    for (row, facing) in [(0, 1.0), (road.ring.count - 1, -1.0)] {
        if !road.is_loop() && mesher.branch.is_none() && rows.contains(&row) {
            end_wall(mesher, road.row(row), facing);
        }
    }
}

/// A wall of tyres across the road, which looks along it (`facing` 1) or back (-1).
fn end_wall(mesher: &mut Mesher, station: &Station, facing: f32) {
    let [left, right] = outwards(usize::from(facing < 0.0), [station.rim(0), station.rim(1)]);
    let (up, depth) = (station.up * 1.3, station.forward * facing * 0.6);
    let outline = [(depth, 0.0), (depth + up, 1.0), (up, 1.0), (Vec3::ZERO, 0.0)];
    let width = left.distance(right);
    for pair in outline.windows(2) {
        let [(near, near_u), (far, far_u)] = [pair[0], pair[1]];
        let uvs = [(near_u, 0.0), (near_u, width), (far_u, width), (far_u, 0.0)].map(Vec2::from);
        let corners = [left + near, right + near, right + far, left + far];
        mesher.quad(material(Barrier::Tyres), corners, uvs);
    }
}
