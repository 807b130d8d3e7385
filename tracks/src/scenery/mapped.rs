//! The props that a map calls for: grandstands, trees, woods and moored boats.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Placed, Placer};
use crate::format::{BuildingKind, Cover, PropKind, ThemeSpec};
use crate::site::outline::{bounds, right_of, sides, subdivided};
use crate::site::{Footprint, Site};

/// Woods have trees of their own this far from the road, in metres. The game paints those beyond.
const WOODS: f32 = 300.0;
/// From one of those trees to the next, beside the road and at that distance, in metres.
const TREE_SPACING: [f32; 2] = [9.0, 24.0];
const MOST_TREES: usize = 20_000;
const MOST_BERTHS: usize = 4000;
/// From one berth to the next, in metres.
const BERTH: f32 = 9.0;

pub(super) fn grandstands(placer: &mut Placer, site: &Site) {
    for footprint in site.footprints.iter().filter(|it| it.kind == BuildingKind::Grandstand) {
        seat(placer, footprint);
    }
}

/// Fills a footprint with a row of stands along its longest side, facing the road.
fn seat(placer: &mut Placer, footprint: &Footprint) {
    let ways = sides(&footprint.outline).map(|(from, to)| to - from);
    let longest = ways.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let along = longest.unwrap_or(Vec2::X).normalize_or(Vec2::X);
    let nearest = placer.road.frame_at(placer.road.locate_on_map(footprint.middle).distance);
    let facing = along.perp() * along.perp_dot(nearest.centre.xz() - footprint.middle).signum();
    let offsets = footprint.outline.iter().map(|&place| place - footprint.middle);
    let [low, high] = bounds(offsets.map(|it| Vec2::new(it.dot(along), it.dot(facing))));
    let (extent, size) = (high - low, PropKind::Grandstand.size());
    let (count, depth) =
        ((extent.x / size.x).round().max(1.0), (extent.y / size.z).clamp(0.6, 1.6));
    for n in 0..count as usize {
        let middle = low.x + extent.x * (n as f32 + 0.5) / count;
        let scale = Vec3::new(0.99 * extent.x / count / size.x, depth, depth);
        [0.0, 4.0, 9.0, 16.0].into_iter().any(|back| {
            let front = high.y - back - depth * size.z / 2.0;
            let place = footprint.middle + along * middle + facing * front;
            placer.try_place(Placed {
                scale,
                ..Placed::new(PropKind::Grandstand, place, facing, 1.0)
            })
        });
    }
}

pub(super) fn plant(placer: &mut Placer, site: &Site, theme: &ThemeSpec, density: f32) {
    use PropKind::{Birch, Oak, Palm, Pine, Poplar};
    let themed = theme.scenery.iter().flat_map(|layer| layer.kinds.iter().copied());
    let mut kinds: Vec<_> =
        themed.filter(|it| [Birch, Oak, Palm, Pine, Poplar].contains(it)).collect();
    kinds.push(Oak);
    let tree = |placer: &mut Placer, kinds: &[PropKind], place: Vec2, size: f32| {
        let kind = kinds[placer.random.u32(..kinds.len() as u32) as usize];
        let facing = Vec2::from(libm::sincosf(placer.between(0.0, 6.0)));
        let scale = size * placer.between(0.8, 1.2);
        placer.try_place(Placed::new(kind, place, facing, scale));
    };
    for (number, &place) in site.trees.iter().enumerate() {
        placer.reseed(20, number);
        tree(placer, &kinds, place, 0.85);
    }
    moor(placer, site);
    if site.areas.iter().all(|area| area.kind != Cover::Wood) {
        return;
    }
    kinds.retain(|&kind| kind != Palm);
    let (road, mut out) = (placer.road, 0.0);
    let most = placer.props.len() + MOST_TREES;
    // Row by row outwards, so that the nearest are there if the limit is reached.
    while out < WOODS && placer.props.len() < most {
        let spacing = TREE_SPACING[0] + (TREE_SPACING[1] - TREE_SPACING[0]) * out / WOODS;
        for n in 0..2 * (road.length() * density / spacing) as usize {
            placer.reseed(21 + out as u32, n);
            let distance = ((n / 2) as f32 + placer.random.f32()) * spacing / density;
            let station = &road.stations[road.index_at(distance)];
            let aside = 3.0 + out + spacing * placer.random.f32();
            let place = station.rim(n % 2).xz() + station.outward(n % 2) * aside;
            if site.cover(place) == Some(Cover::Wood) {
                tree(placer, &kinds, place, 1.15 + out / WOODS);
            }
        }
        out += spacing;
    }
}

/// Moors boats stern first along the quays and piers of marinas.
fn moor(placer: &mut Placer, site: &Site) {
    let is_marina = |place| site.areas_at(place).any(|(_, area)| area.kind == Cover::Marina);
    let piers = site.footprints.iter().filter(|it| it.kind == BuildingKind::Pier);
    let piers = piers.map(|pier| crate::site::outline::closed(&pier.outline));
    let mut left = MOST_BERTHS;
    for (number, line) in site.coast.lines.iter().cloned().chain(piers).enumerate() {
        let berths: Vec<_> = subdivided(&line, BERTH).take(left).collect();
        left -= berths.len();
        placer.reseed(19, number);
        for index in 0..berths.len() {
            let (seaward, scale) = (right_of(&berths, index), placer.between(1.2, 2.9));
            let place = berths[index] + seaward * (3.0 + scale * PropKind::Boat.size().z / 2.0);
            if seaward != Vec2::ZERO && is_marina(place) {
                placer.try_place(Placed::new(PropKind::Boat, place, seaward, scale));
            }
        }
    }
}
