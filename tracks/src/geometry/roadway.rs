//! What wheels roll on: the road, its kerbs and verges, and the pit under a jump.

use glam::Vec3;

use super::rows::runs;
use crate::format::{Structure, Surface};
use crate::mesh::{Material, Mesher, PieceKind, Solid, outwards};
use crate::road::{Road, Roadside, Station};

const KERB_HEIGHT: f32 = 0.03;
/// A twisted quad folds, so past this many radians a metre the road is made of narrower ones.
const SHARP_TWIST: f32 = 0.008;
const PIT_DEPTH: f32 = 1.6;
/// The slope out of a pit: a car that falls short drives on.
const PIT_EXIT: f32 = 0.22;

fn unmarked(surface: Surface) -> Material {
    (PieceKind::Verge(surface), Some(Solid::Ground(surface)))
}

/// Evenly spaced points from edge to edge, each with its `u`, but none on another road.
fn across<const N: usize>(station: &Station) -> [(Vec3, f32); N] {
    let [left, right] = station.sides.map(|side| side.inset / (2.0 * station.half_width));
    std::array::from_fn(|index| {
        let u = (index as f32 / (N - 1) as f32).max(left).min(1.0 - right);
        (station.beside(1, station.half_width * (2.0 * u - 1.0)), u)
    })
}

pub(super) fn build(mesher: &mut Mesher, road: &Road, rows: &[usize]) {
    let paving = |station: &Station, _: &Station| match station.structure {
        _ if station.gap => None,
        // Two roads overlap here. Unmarked, both look the same, so neither flickers.
        Structure::Crossing => Some(unmarked(station.surface)),
        _ => Some((PieceKind::Road(station.surface), Some(Solid::Ground(station.surface)))),
    };
    let is_twisted = |a: &Station, b: &Station| a.stunt && b.right.dot(a.up).abs() > SHARP_TWIST;
    for ((material, is_twisted), run) in
        runs(road, rows, |a, b| Some((paving(a, b)?, is_twisted(a, b))))
    {
        match is_twisted {
            true => mesher.sweep(material, road, run, |_, station| across::<21>(station)),
            false => mesher.sweep(material, road, run, |_, station| across::<5>(station)),
        }
    }
    for side in 0..2 {
        let has_kerb = |a: &Station, b: &Station| {
            (!a.gap && a.sides[side].kerb + b.sides[side].kerb > 0.0).then_some(())
        };
        for ((), run) in runs(road, rows, has_kerb) {
            let material = (PieceKind::Kerb, Some(Solid::Ground(Surface::Kerb)));
            mesher.sweep(material, road, run, |_, station| {
                let width = station.sides[side].kerb;
                let point = |u: f32, rise: f32| {
                    let level = station.beside(side, station.half_width + width * u);
                    (level + station.up * rise * width, u)
                };
                outwards(side, [point(0.0, 0.0), point(0.6, KERB_HEIGHT), point(1.0, 0.0)])
            });
        }
        let verge = |from: &Station, _: &Station| (!from.gap).then_some(from.sides[side].verge);
        for (verge, run) in runs(road, rows, verge) {
            mesher.sweep(unmarked(verge), road, run, |_, station| {
                let Roadside { kerb, inset, .. } = station.sides[side];
                let inner = station.beside(side, station.half_width + kerb - inset);
                outwards(side, [(inner, 0.0), (station.rim(side), 1.0)])
            });
        }
    }
    for ((), run) in runs(road, rows, |station, _| station.gap.then_some(())) {
        mesher.sweep(unmarked(Surface::Dirt), road, run, |row, station| {
            let is_gap = |by: isize| road.stations[road.ring.step(row, by)].gap;
            let extent = |way: isize| (1..20).take_while(|n| is_gap(n * way)).count() as f32;
            let depth = extent(-1).min((extent(1) + 1.0) * PIT_EXIT).min(PIT_DEPTH);
            let down = station.up * if station.gap { depth } else { 0.0 };
            let floor = |side| station.edge(side) - down;
            let foot = |side: usize| station.beside(side, station.sides[side].limit);
            [station.rim(0), foot(0), floor(0), floor(1), foot(1), station.rim(1)]
                .map(|point| (point, 0.0))
        });
    }
}
