//! What wheels roll on: the road, its kerbs and verges, and the pit under a jump.

use super::mesher::{Material, Mesher, outwards};
use super::{PieceKind, Solid, rows::runs};
use crate::format::{Structure, Surface};
use crate::road::{Road, Station};

const KERB_HEIGHT: f32 = 0.03;
const PIT_DEPTH: f32 = 1.6;
/// The slope out of a pit: a car that falls short drives on.
const PIT_EXIT: f32 = 0.22;

fn unmarked(surface: Surface) -> Material {
    (PieceKind::Verge(surface), Some(Solid::Ground(surface)))
}

pub(super) fn build(mesher: &mut Mesher, road: &Road, rows: &[usize]) {
    let paving = |it: &Station, _: &Station| match it.structure {
        _ if it.gap => None,
        // Two roads overlap here. Unmarked, both look the same, so neither flickers.
        Structure::Crossing => Some(unmarked(it.surface)),
        _ => Some((PieceKind::Road(it.surface), Some(Solid::Ground(it.surface)))),
    };
    for (material, run) in runs(road, rows, paving) {
        mesher.sweep(material, road, run, |_, it| {
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|u| (it.beside(1, it.half_width * (2.0 * u - 1.0)), u))
        });
    }
    for side in 0..2 {
        let has_kerb = |a: &Station, b: &Station| {
            (!a.gap && a.sides[side].kerb + b.sides[side].kerb > 0.0).then_some(())
        };
        for ((), run) in runs(road, rows, has_kerb) {
            let material = (PieceKind::Kerb, Some(Solid::Ground(Surface::Kerb)));
            mesher.sweep(material, road, run, |_, it| {
                let width = it.sides[side].kerb;
                let point = |u: f32, rise: f32| {
                    (it.beside(side, it.half_width + width * u) + it.up * rise * width, u)
                };
                outwards(side, [point(0.0, 0.0), point(0.6, KERB_HEIGHT), point(1.0, 0.0)])
            });
        }
        for (verge, run) in runs(road, rows, |it, _| (!it.gap).then_some(it.sides[side].verge)) {
            mesher.sweep(unmarked(verge), road, run, |_, it| {
                let inner = it.beside(side, it.half_width + it.sides[side].kerb);
                outwards(side, [(inner, 0.0), (it.rim(side), 1.0)])
            });
        }
    }
    for ((), run) in runs(road, rows, |it, _| it.gap.then_some(())) {
        mesher.sweep(unmarked(Surface::Dirt), road, run, |row, it| {
            let extent = |by: isize| {
                (1..20).take_while(|n| road.stations[road.ring.step(row, n * by)].gap).count()
                    as f32
            };
            let depth = extent(-1).min((extent(1) + 1.0) * PIT_EXIT).min(PIT_DEPTH);
            let floor =
                |side| it.beside(side, it.half_width) - it.up * if it.gap { depth } else { 0.0 };
            let foot = |side: usize| it.beside(side, it.sides[side].limit);
            [it.rim(0), foot(0), floor(0), floor(1), foot(1), it.rim(1)].map(|point| (point, 0.0))
        });
    }
}
