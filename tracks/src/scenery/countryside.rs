//! What was there before the race: woods, rocks, houses, streets and boats.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{Placed, Placer};
use crate::format::PropKind::{self, *};
use crate::format::Theme;
use crate::road::{Station, profile::smoothstep};
use crate::terrain::noise::rolling;

/// How far scenery is scattered beyond the ends of a stage, in metres.
const BEYOND_ENDS: f32 = 200.0;

/// The least and the most.
type Span = (f32, f32);

/// One kind of growth, scattered in a band beside the road.
struct Layer {
    /// Neighbours tend to be of the same kind. Repeats make a kind more common.
    kinds: &'static [PropKind],
    /// Tries on each side of each 100 m of road.
    tries: f32,
    /// The nearest and furthest from the barrier, in metres.
    band: Span,
    scale: Span,
    /// About the share of the land that it covers, in patches.
    cover: f32,
}

fn layer(kinds: &'static [PropKind], tries: f32, band: Span, scale: Span, cover: f32) -> Layer {
    Layer { kinds, tries, band, scale, cover }
}

/// Large things come first, while there is room.
fn layers(theme: Theme) -> Vec<Layer> {
    match theme {
        Theme::Parkland => vec![
            layer(&[House], 0.8, (35.0, 220.0), (0.9, 1.2), 0.35),
            layer(&[Poplar, Oak, Oak, Birch], 20.0, (2.0, 70.0), (0.75, 1.35), 0.55),
            layer(&[Pine, Oak, Oak, Poplar], 20.0, (70.0, 420.0), (1.2, 1.9), 0.45),
            layer(&[Bush], 6.0, (0.5, 25.0), (0.6, 1.3), 0.6),
        ],
        Theme::GrandPrix => vec![
            layer(&[House, Block], 0.5, (110.0, 380.0), (0.8, 1.2), 0.3),
            layer(&[Poplar, Birch, Oak, Pine], 16.0, (8.0, 80.0), (0.8, 1.4), 0.5),
            layer(&[Oak, Pine], 18.0, (80.0, 420.0), (1.3, 2.0), 0.45),
            layer(&[Bush], 3.0, (1.0, 25.0), (0.6, 1.2), 0.5),
        ],
        Theme::Speedway => vec![
            layer(&[Block, House], 1.5, (150.0, 500.0), (0.8, 1.3), 0.4),
            layer(&[Tent], 5.0, (18.0, 90.0), (0.8, 1.2), 0.35),
            layer(&[Palm], 9.0, (6.0, 160.0), (0.9, 1.5), 0.6),
            layer(&[Bush], 5.0, (3.0, 120.0), (0.7, 1.5), 0.6),
        ],
        Theme::Coast => vec![
            layer(&[House], 7.0, (5.0, 170.0), (0.85, 1.25), 0.35),
            layer(&[Boat], 1.5, (40.0, 450.0), (0.9, 1.5), 1.0),
            layer(&[Palm], 8.0, (0.5, 22.0), (0.8, 1.3), 0.65),
            layer(&[Poplar, Poplar, Oak], 18.0, (10.0, 320.0), (0.8, 1.4), 0.5),
            layer(&[Rock, Bush, Bush], 12.0, (0.5, 60.0), (0.6, 1.9), 0.7),
        ],
        Theme::Mountain => vec![
            layer(&[House], 1.2, (6.0, 130.0), (0.9, 1.2), 0.3),
            layer(&[Rock], 2.5, (8.0, 200.0), (2.0, 5.0), 0.6),
            layer(&[Pine, Pine, Pine, Birch], 20.0, (1.0, 70.0), (0.6, 1.3), 0.6),
            layer(&[Pine], 24.0, (70.0, 450.0), (1.2, 2.0), 0.55),
            layer(&[Rock, Rock, Bush], 7.0, (0.5, 30.0), (0.4, 1.4), 0.8),
        ],
        Theme::City => vec![
            layer(&[Tower, Block, Tower], 7.0, (40.0, 420.0), (0.9, 1.9), 0.9),
            layer(&[Birch, Oak], 7.0, (0.5, 30.0), (0.55, 0.85), 0.8),
        ],
        Theme::Desert => vec![
            layer(&[Mesa], 0.9, (90.0, 800.0), (0.7, 2.6), 0.8),
            layer(&[Rock], 3.0, (6.0, 220.0), (1.8, 5.0), 0.55),
            layer(&[Cactus], 11.0, (1.0, 130.0), (0.7, 1.6), 0.75),
            layer(&[Rock, Bush], 14.0, (0.5, 70.0), (0.35, 1.2), 0.9),
        ],
        Theme::Snow => vec![
            layer(&[House], 0.9, (5.0, 60.0), (0.8, 1.0), 0.35),
            layer(&[Birch, Pine, Pine, Pine, Pine], 34.0, (0.5, 50.0), (0.65, 1.4), 0.8),
            layer(&[Pine], 22.0, (50.0, 340.0), (1.3, 2.0), 0.65),
            layer(&[Rock], 2.5, (0.5, 30.0), (0.5, 1.5), 0.7),
        ],
    }
}

pub(super) fn plant(placer: &mut Placer, theme: Theme, density: f32, seed: u32) {
    if theme == Theme::City {
        line_streets(placer, density);
    }
    let (road, corners) = (placer.road, placer.road.corners());
    for (number, layer) in (0..).zip(layers(theme)) {
        let (per_metre, (near, far)) = (layer.tries * density / 100.0, layer.band);
        let seed = seed.wrapping_mul(64).wrapping_add(100 + 8 * number);
        // The land goes on beyond a stage's ends.
        let beyond = if road.is_loop() { 0.0 } else { far.min(BEYOND_ENDS) };
        let tries = 2.0 * per_metre * (road.length() + 2.0 * beyond);
        for n in 0..tries as usize {
            let distance = n as f32 / (2.0 * per_metre) - beyond;
            placer.reseed(seed, n);
            scatter(placer, &layer, distance, n % 2, seed);
        }
        // The outside of a corner fills the driver's view all the way there, and its land fans out.
        let backdrop = Layer { cover: (layer.cover * 2.0).min(1.0), ..layer };
        for (turn, corner) in corners.iter().enumerate() {
            let fan = corner.angle.abs() * (near + far).min(240.0) / 2.0;
            for n in 0..(per_metre * fan) as usize {
                placer.reseed(seed.wrapping_add(1), turn << 12 | n);
                let distance = corner.entry + placer.between(0.0, corner.length);
                scatter(placer, &backdrop, distance, corner.outside(), seed);
            }
        }
    }
    if theme == Theme::City {
        super::blocks::decorate(placer, density);
    }
}

fn scatter(placer: &mut Placer, layer: &Layer, distance: f32, side: usize, seed: u32) {
    let (near, far) = layer.band;
    let mut station = placer.road.stations[placer.road.index_at(distance)];
    if !placer.road.is_loop() && distance != placer.road.wrap(distance) {
        station.centre += station.forward * (distance - placer.road.wrap(distance));
        station.sides[side].limit = -near;
    }
    // More of them near the road, where each one counts for more.
    let out = placer.random.f32() * placer.between(0.5, 1.0);
    let out = near + (far - near) * out;
    let scale = placer.between(layer.scale.0, layer.scale.1);
    let (sin, cos) = libm::sincosf(placer.between(0.0, TAU));
    let (outward, anyway) = (station.outward(side), Vec2::new(cos, sin));
    // The sideways shift also fills the land outside hairpins.
    let along = outward.perp() * placer.between(-0.7, 0.7) * (out + 5.0);
    let place = station.plan() + outward * (station.sides[side].limit + out) + along;
    let patch = 0.5 + rolling(place / 140.0, seed);
    if placer.random.f32() < 0.92 * smoothstep(layer.cover - 0.1, layer.cover + 0.1, patch.min(0.9))
    {
        return;
    }
    let pick = 0.5 + rolling(place / 90.0, seed + 4) + placer.between(-0.2, 0.2);
    let kind = layer.kinds[((pick * layer.kinds.len() as f32) as usize).min(layer.kinds.len() - 1)];
    let facing = match kind {
        House | Tent => -outward,
        Block | Tower => Vec2::Y,
        _ => anyway,
    };
    let mut placed =
        Placed::new(kind, place + outward * (kind.size().x * scale / 2.0), facing, scale);
    placed.scale.y *= placer.between(0.88, 1.15);
    // A band's near edge holds for every part of the road, not only for this one.
    let spare = near.min(60.0) * 0.6;
    if spare < 3.0
        || placed.least_gap(placer.road, placed.size(), spare + 25.0, Station::clearance) > spare
    {
        placer.try_place(placed);
    }
}

/// Lines both pavements with an unbroken row of buildings.
fn line_streets(placer: &mut Placer, density: f32) {
    for side in 0..2 {
        let mut distance = 0.0;
        while distance < placer.road.length() {
            let station = placer.road.stations[placer.road.index_at(distance)];
            placer.reseed(2 + side as u32, distance as usize);
            let kind = if placer.random.f32() < 0.22 { Tower } else { Block };
            let (scale, gap) = (placer.between(0.8, 1.15), placer.between(4.5, 7.0));
            let mut placed = Placed::beside(kind, &station, side, gap, scale);
            if let Some(placed) = &mut placed {
                placed.scale.y *= placer.between(0.8, 1.4);
            }
            let is_a_square = placer.random.f32() > 0.93 * density;
            distance += if is_a_square || placer.try_place(placed) { 22.0 * scale } else { 3.0 };
        }
    }
}
