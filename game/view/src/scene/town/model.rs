//! The walls, roof and shadow of a building that has a footprint from a map.

use chicane_engine::gfx::{Vertex, rgb};
use chicane_tracks::{Building, BuildingKind};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::facades::BAYS;
use crate::scene::finishes::Finish;
use crate::scene::noise::hash;
use crate::scene::palette::Palette;
use crate::scene::shape::Shape;

/// In metres.
const STOREY: f32 = 3.1;
const BAY: f32 = 3.3;
const BALCONY: f32 = 0.7;
/// A building of this height or more, in metres, is modern, with a flat roof.
const TALL: f32 = 20.0;
const COPPER: u32 = 0x6fb5a0;
const TERRACE: u32 = 0xc9c2b6;
const AWNINGS: [u32; 4] = [0xc8372d, 0x1f5fa8, 0x1f7a5a, 0xf0e6d0];
/// The most corners that a shadow's hull can have, above and below.
const HULL_CORNERS: usize = 16;

fn walls(building: &Building) -> impl Iterator<Item = (Vec3, Vec3)> {
    building.corners.iter().copied().zip(building.corners.iter().copied().cycle().skip(1))
}

fn middle(building: &Building) -> Vec3 {
    (building.corners.iter().sum::<Vec3>() / building.corners.len() as f32).with_y(building.top)
}

/// Whether no corner is more than `slack` metres outside the line of any wall.
fn is_convex(building: &Building, slack: f32) -> bool {
    walls(building).all(|(from, to)| {
        let outward = (to - from).xz().normalize_or_zero().perp();
        building.corners.iter().all(|corner| (*corner - from).xz().dot(outward) <= slack)
    })
}

/// With `is_near`, it has the details that show from the road.
pub(super) fn build(shape: &mut Shape, building: &Building, palette: &Palette, is_near: bool) {
    let (middle, height) = (middle(building), building.top - building.floor);
    let chance = |salt: i32| hash(middle.x as i32 + 977 * salt, middle.z as i32);
    let is_modern = building.kind == BuildingKind::Block && (height > TALL || chance(1) < 0.25);
    let (style, colour) = match building.kind {
        BuildingKind::Pier => (Finish::Matte, rgb(TERRACE)),
        BuildingKind::Shed => (Finish::Matte, rgb(0xc4c8cc)),
        BuildingKind::Monument => (Finish::Shutters, rgb(0xf6e6c2)),
        _ => {
            let own = rgb(palette.walls[(4.0 * chance(2)) as usize % 4]);
            if is_modern {
                (Finish::Balconies, own.lerp(Vec3::ONE, 0.4))
            } else {
                (Finish::Shutters, own)
            }
        }
    };
    let storey = height / (height / STOREY).round().max(1.0);
    let floor = building.floor + shape.place.translation.y;
    shape.shading = [floor + 9.0, floor - 2.0, 0.8];
    for (number, (from, to)) in walls(building).enumerate() {
        let bays = (from.xz().distance(to.xz()) / BAY).round();
        let first = (BAYS * chance(3 + number as i32)).floor();
        let corner = |at: Vec3, bay: f32| Vertex {
            uv: Vec2::new(first + bay, (building.top - at.y) / storey) / BAYS,
            ..Vertex::at(at)
        };
        let [left, right] = [from, to].map(|foot| foot.with_y(building.top));
        shape.finish(if bays > 0.0 { style } else { Finish::Matte }).tint(colour);
        shape.polygon([
            corner(from, 0.0),
            corner(to, bays),
            corner(right, bays),
            corner(left, 0.0),
        ]);
        if !is_near || style == Finish::Matte {
            continue;
        }
        shape.finish(Finish::Matte).tint(colour.lerp(Vec3::ONE, 0.5));
        ledge(shape, [left, right], 0.45, 0.6);
        let lowest = from.y.max(to.y).max(building.floor) + 2.5;
        let floors =
            (1..30).map(|floor| building.top - storey * floor as f32).take_while(|&y| y > lowest);
        for y in floors.filter(|_| is_modern && bays > 2.0) {
            ledge(shape, [from, to].map(|it| it.with_y(y + 0.33 * storey)), BALCONY, 0.33 * storey);
        }
        if !is_modern
            && bays > 1.0
            && building.kind == BuildingKind::Block
            && lowest < building.top - 3.0
        {
            shape.finish(Finish::Canopy).paint(AWNINGS[(4.0 * chance(4)) as usize % 4]);
            ledge(
                shape,
                [0.12, 0.88].map(|it| from.lerp(to, it).with_y(lowest + 0.6)),
                BALCONY,
                0.45,
            );
        }
    }
    shape.shading = [1.0, 0.0, 1.0];
    let is_flat = is_modern || style == Finish::Matte;
    let tiles = rgb(if is_flat { TERRACE } else { palette.roofs[usize::from(chance(5) < 0.5)] });
    let is_monument = building.kind == BuildingKind::Monument;
    shape.finish(Finish::Matte).tint(if is_monument { rgb(COPPER) } else { tiles });
    if !is_flat && is_convex(building, 1.5) {
        hipped_roof(shape, building);
    } else {
        for corners in &building.roof {
            shape.face(&corners.map(|it| building.corners[it as usize].with_y(building.top)));
        }
    }
    if is_monument {
        towers(shape, building, colour);
    }
}

/// A slab that stands out from a wall, given the ends of its top edge.
fn ledge(shape: &mut Shape, [from, to]: [Vec3; 2], depth: f32, height: f32) {
    let out = (to - from).cross(Vec3::Y).normalize_or_zero() * depth;
    let top = [from, from + out, to + out, to];
    let bottom = top.map(|corner| corner - Vec3::Y * height);
    shape.face(&top).face(&[bottom[3], bottom[2], bottom[1], bottom[0]]);
    for side in 0..3 {
        shape.face(&[bottom[side], bottom[side + 1], top[side + 1], top[side]]);
    }
}

fn hipped_roof(shape: &mut Shape, building: &Building) {
    let middle = middle(building);
    let eaves: Vec<_> = building.corners.iter().map(|corner| corner.with_y(building.top)).collect();
    let to_wall = |(from, to): (Vec3, Vec3)| {
        (to - from).xz().normalize_or_zero().perp_dot((middle - from).xz()).abs()
    };
    let rise = (0.4 * walls(building).map(to_wall).fold(f32::MAX, f32::min)).clamp(0.8, 3.5);
    let ridge: Vec<_> =
        eaves.iter().map(|corner| corner.lerp(middle, 0.7) + Vec3::Y * rise).collect();
    shape.band(&eaves, &ridge).face(&ridge);
}

/// A dome on the largest part of the roof, and turrets round a large one.
fn towers(shape: &mut Shape, building: &Building, colour: Vec3) {
    let parts = building
        .roof
        .iter()
        .map(|it| it.map(|at| building.corners[at as usize].with_y(building.top)));
    let area = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).length() / 2.0;
    let Some(largest) = parts.max_by(|a, b| area(a).total_cmp(&area(b))) else { return };
    let radius = (0.28 * area(&largest).sqrt()).clamp(1.2, 8.0);
    let mut tower = |foot: Vec3, radius: f32, height: f32| {
        shape.tint(colour).lathe(
            foot.into(),
            8,
            &[(radius, -1.0), (radius, height), (1.15 * radius, height)],
        );
        let dome = [(1.15, 0.0), (0.95, 0.55), (0.55, 1.0), (0.12, 1.25), (0.0, 2.1)];
        shape.paint(COPPER).lathe(
            foot.into(),
            8,
            &dome.map(|(out, up)| (out * radius, height + up * radius)),
        );
    };
    tower(largest.iter().sum::<Vec3>() / 3.0, radius, 0.8 * radius + 2.0);
    let mut turrets = Vec::<Vec3>::new();
    for (from, to) in walls(building).filter(|_| radius > 3.0) {
        let foot = (from.midpoint(to) + Vec3::Y.cross(to - from).normalize_or_zero() * 2.6)
            .with_y(building.top);
        if from.distance(to) > 6.0
            && turrets.len() < 10
            && turrets.iter().all(|it| it.distance(foot) > 30.0)
        {
            tower(foot, 2.4, 6.0);
            turrets.push(foot);
        }
    }
}

/// One hull for a convex building, and otherwise one for each of the larger parts of its roof.
pub(super) fn cast_shadow(shape: &mut Shape, building: &Building) {
    const MOST_PARTS: usize = 8;
    let mut prism = |feet: &mut dyn Iterator<Item = Vec3>| {
        shape.cast(feet.flat_map(|foot| [foot, foot.with_y(building.top)]).collect(), 0.5);
    };
    if building.corners.len() <= HULL_CORNERS && is_convex(building, 5.0) {
        return prism(&mut building.corners.iter().copied());
    }
    let mut parts: Vec<_> =
        building.roof.iter().map(|it| it.map(|at| building.corners[at as usize])).collect();
    parts.sort_by_key(|[a, b, c]| {
        std::cmp::Reverse((b - a).xz().perp_dot((c - a).xz()).abs() as u32)
    });
    parts.into_iter().take(MOST_PARTS).for_each(|part| prism(&mut part.into_iter()));
}
