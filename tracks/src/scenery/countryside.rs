//! What was there before the race: woods, rocks, houses, streets and boats.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{Placed, Placer};
use crate::format::PropKind::{Block, House, Model, Tent, Tower};
use crate::format::{Collider, Cover, Layer, PropKind, ThemeSpec};
use crate::models::PropModel;
use crate::prop::PropBody;
use crate::road::{Station, profile::smoothstep};
use crate::terrain::noise::rolling;

/// How far scenery is scattered beyond the ends of a stage, in metres.
const BEYOND_ENDS: f32 = 200.0;

/// A layer of the theme's scenery, as it is scattered.
#[derive(Clone, Copy)]
struct Growth<'a> {
    layer: &'a Layer,
    /// The layer's own, each with its place among the track's.
    models: &'a [(usize, &'a PropModel)],
    cover: f32,
}

/// `models` are all of the track's.
pub(super) fn plant(
    placer: &mut Placer,
    theme: &ThemeSpec,
    models: &[PropModel],
    density: f32,
    seed: u32,
) {
    let has_streets = theme.land.streets && !has_own_buildings(placer);
    if has_streets {
        line_streets(placer, density);
    }
    let (road, corners) = (placer.road, placer.road.corners());
    for (number, layer) in (0..).zip(&theme.scenery) {
        let own =
            models.iter().enumerate().filter(|(_, model)| model.layer == Some(number as usize));
        let growth = Growth { layer, models: &own.collect::<Vec<_>>(), cover: layer.cover };
        if layer.kinds.is_empty() && growth.models.is_empty() {
            continue;
        }
        let (per_metre, [near, far]) = (layer.density * density / 100.0, layer.distance);
        let seed = seed.wrapping_mul(64).wrapping_add(100 + 8 * number);
        // The land goes on beyond a stage's ends.
        let beyond = if road.is_loop() { 0.0 } else { far.min(BEYOND_ENDS) };
        let tries = 2.0 * per_metre * (road.length() + 2.0 * beyond);
        for n in 0..tries as usize {
            let distance = n as f32 / (2.0 * per_metre) - beyond;
            placer.reseed(seed, n);
            scatter(placer, growth, distance, n % 2, seed);
        }
        // The outside of a corner fills the driver's view all the way there, and its land fans out.
        let backdrop = Growth { cover: (layer.cover * 2.0).min(1.0), ..growth };
        for (turn, corner) in corners.iter().enumerate() {
            let fan = corner.angle.abs() * (near + far).min(240.0) / 2.0;
            for n in 0..(per_metre * fan) as usize {
                placer.reseed(seed.wrapping_add(1), turn << 12 | n);
                let distance = corner.entry + placer.between(0.0, corner.length);
                scatter(placer, backdrop, distance, corner.outside(), seed);
            }
        }
    }
    if has_streets {
        super::blocks::decorate(placer, density);
    }
}

fn has_own_buildings(placer: &Placer) -> bool {
    placer.ground.site.as_ref().is_some_and(|site| !site.footprints.is_empty())
}

/// Whether a map leaves no room for one of the theme's props.
fn is_against_map(placer: &Placer, kind: PropKind, place: Vec2) -> bool {
    let Some(site) = &placer.ground.site else { return false };
    match (kind, site.cover(place)) {
        (House | Block | Tower, _) => has_own_buildings(placer),
        (PropKind::Palm | PropKind::Boat, Some(Cover::Paving)) => false,
        (_, cover) => matches!(cover, Some(Cover::Paving | Cover::Tarmac | Cover::Sand)),
    }
}

fn scatter(placer: &mut Placer, growth: Growth, distance: f32, side: usize, seed: u32) {
    let Growth { layer, models, cover } = growth;
    let [near, far] = layer.distance;
    let mut station = placer.road.stations[placer.road.index_at(distance)];
    if !placer.road.is_loop() && distance != placer.road.wrap(distance) {
        station.centre += station.forward * (distance - placer.road.wrap(distance));
        station.sides[side].limit = -near;
    }
    // More of them near the road, where each one counts for more.
    let out = placer.random.f32() * placer.between(0.5, 1.0);
    let out = near + (far - near) * out;
    let scale = placer.between(layer.scale[0], layer.scale[1]);
    let (sin, cos) = libm::sincosf(placer.between(0.0, TAU));
    let (outward, anyway) = (station.outward(side), Vec2::new(cos, sin));
    // The sideways shift also fills the land outside hairpins.
    let along = outward.perp() * placer.between(-0.7, 0.7) * (out + 5.0);
    let place = station.plan() + outward * (station.sides[side].limit + out) + along;
    let patch = 0.5 + rolling(place / 140.0, seed);
    if placer.random.f32() < 0.92 * smoothstep(cover - 0.1, cover + 0.1, patch.min(0.9)) {
        return;
    }
    let pick = 0.5 + rolling(place / 90.0, seed + 4) + placer.between(-0.2, 0.2);
    let count = layer.kinds.len() + models.len();
    let pick = ((pick * count as f32) as usize).min(count - 1);
    let kind = layer.kinds.get(pick).copied().unwrap_or(Model);
    let model = pick.checked_sub(layer.kinds.len()).map(|index| models[index]);
    let facing = match kind {
        House | Tent => -outward,
        Block | Tower => Vec2::Y,
        _ => anyway,
    };
    let width = model.map_or(kind.size().x, |(_, model)| model.size.x);
    let mut placed = Placed::new(kind, place + outward * (width * scale / 2.0), facing, scale);
    if let Some((number, model)) = model {
        (placed.model, placed.scale) = (Some(number), model.size * scale);
    }
    placed.scale.y *= placer.between(0.88, 1.15);
    // A band's near edge holds for every part of the road, not only for this one.
    let spare = near.min(60.0) * 0.6;
    let is_clear = spare < 3.0
        || placed.least_gap(placer.road, placed.size(), spare + 25.0, Station::clearance) > spare;
    if is_clear
        && !is_against_map(placer, kind, placed.place)
        && placer.try_place(placed)
        && model.is_some_and(|(_, model)| model.collider == Collider::None)
        && let Some(prop) = placer.props.last_mut()
    {
        prop.body = PropBody::Scenery;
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
