//! Tunnels and bridges.

use glam::{Vec3, Vec3Swizzles};

use super::rows::runs;
use crate::format::Structure;
use crate::mesh::{Material, Mesher, PieceKind, Solid, outwards};
use crate::prop::Lamp;
use crate::road::{Road, SHOULDER, Station, TUNNEL_HEIGHT};
use crate::terrain::Terrain;

/// A tunnel's section: across, from -1 to 1, and up, from 0 to 1.
const ARCH: [(f32, f32); 8] = [
    (-1.0, 0.0),
    (-1.0, 0.5),
    (-0.82, 0.8),
    (-0.36, 1.0),
    (0.36, 1.0),
    (0.82, 0.8),
    (1.0, 0.5),
    (1.0, 0.0),
];
const DECK_DEPTH: f32 = 0.9;
/// Stations between piers, between a stunt's posts, and between a tunnel's lamps.
const PIER_SPACING: usize = 24;
const POST_SPACING: usize = 9;
const LAMP_SPACING: usize = 18;
const CONCRETE: Material = (PieceKind::Structure, None);

/// `road` is `main`, or one of its branches.
pub(super) fn build(
    mesher: &mut Mesher,
    (main, road): (&Road, &Road),
    rows: &[usize],
    ground: &Terrain,
) {
    for (structure, run) in runs(road, rows, |station, _| Some(station.structure)) {
        match structure {
            Structure::Tunnel => tunnel(mesher, road, run),
            Structure::Bridge => bridge(mesher, (main, road), run, ground),
            Structure::Ground | Structure::Crossing => {}
        }
    }
}

/// A point of a section that is `wider` and `taller` than the tunnel itself.
fn in_section(station: &Station, (across, up): (f32, f32), wider: f32, taller: f32) -> Vec3 {
    let side = usize::from(across > 0.0);
    station.beside(side, across.abs() * (station.sides[side].limit + wider))
        + station.up * (up * (TUNNEL_HEIGHT + taller))
}

fn tunnel(mesher: &mut Mesher, road: &Road, run: &[usize]) {
    // From right to left, so that the faces look inwards.
    mesher.sweep((PieceKind::Tunnel, Some(Solid::Wall)), road, run, |_, station| {
        std::array::from_fn::<_, 8, _>(|i| {
            (in_section(station, ARCH[7 - i], 0.0, 0.0), 1.0 - i as f32 / 7.0)
        })
    });
    for (row, beyond, order) in [(run[0], -1, 1), (run[run.len() - 1], 0, 0)] {
        if road.stations[road.ring.step(row, beyond)].structure != Structure::Tunnel {
            portal(mesher, road.row(row), order);
        }
    }
}

/// A square collar round the mouth, which hides where the land is cut. `order` is 1 at the entry.
fn portal(mesher: &mut Mesher, station: &Station, order: usize) {
    const COLLAR: [(f32, f32); 8] = [
        (-1.0, -0.2),
        (-1.0, 0.5),
        (-1.0, 1.0),
        (-0.36, 1.0),
        (0.36, 1.0),
        (1.0, 1.0),
        (1.0, 0.5),
        (1.0, -0.2),
    ];
    let inner = ARCH.map(|point| in_section(station, point, 0.0, 0.0));
    let outer = COLLAR.map(|point| in_section(station, point, SHOULDER + 2.0, 2.6));
    let back = station.forward * if order == 1 { 4.0 } else { -4.0 };
    for i in 0..7 {
        let front = [inner[i], inner[i + 1], outer[i + 1], outer[i]];
        let flank = [outer[i], outer[i + 1], outer[i + 1] + back, outer[i] + back];
        mesher.face(CONCRETE, outwards(order, front));
        mesher.face(CONCRETE, outwards(order, flank));
    }
}

fn bridge(mesher: &mut Mesher, (main, road): (&Road, &Road), run: &[usize], ground: &Terrain) {
    for face in 0..3 {
        mesher.sweep(CONCRETE, road, run, |_, station| {
            let (down, width) = (station.up * -DECK_DEPTH, station.rim(0).distance(station.rim(1)));
            let under = [(station.rim(1), -DECK_DEPTH), (station.rim(1) + down, 0.0)];
            let outline = [
                under[0],
                under[1],
                (station.rim(0) + down, width),
                (station.rim(0), width + DECK_DEPTH),
            ];
            [outline[face], outline[face + 1]]
        });
    }
    for row in run[0]..run[run.len() - 1] {
        let station = road.row(row);
        if station.stunt && row % POST_SPACING == 0 {
            (0..2).for_each(|side| post(mesher, main, (station, side), ground));
        }
        if station.stunt || row % PIER_SPACING != 0 {
            continue;
        }
        for side in 0..2 {
            let top =
                station.beside(side, station.half_width * 0.7) - station.up * (DECK_DEPTH / 2.0);
            let on_a_road = road.near(top.xz(), 75.0).any(|(other, there)| {
                road.are_separate(row, other) && there.clearance(top.xz()) < 1.5
            });
            let mut others = main.network().filter(|&other| !std::ptr::eq(other, road));
            let on_another = others.any(|other| {
                other.near(top.xz(), 75.0).any(|(_, there)| there.clearance(top.xz()) < 1.5)
            });
            if !on_a_road && !on_another {
                let along = station.forward.with_y(0.0).normalize_or_zero() * 0.7;
                pier(mesher, along, top, top.y - ground.height(top.xz()) + 2.0);
            }
        }
    }
}

/// Holds a stunt's deck up by its rim, if that can be done without passing through any road.
fn post(mesher: &mut Mesher, main: &Road, (station, side): (&Station, usize), ground: &Terrain) {
    let top = station.beside(side, station.sides[side].limit + SHOULDER + 0.3)
        - station.up * (DECK_DEPTH / 2.0);
    let height = top.y - ground.height(top.xz());
    let is_in_the_way = |there: &Station| {
        // The point of the post that is nearest, and its place in that road's own space.
        let offset = top.with_y(there.centre.y.min(top.y)) - there.centre;
        let reach = there.sides[0].limit.max(there.sides[1].limit);
        (-4..=4).map(|step| offset + Vec3::Y * (step as f32 * reach / 4.0)).any(|offset| {
            there.centre.y + offset.y < top.y
                && offset.dot(there.forward).abs() < 2.0
                && offset.dot(there.right).abs() < reach + 0.45
                && (-0.5..3.5).contains(&offset.dot(there.up))
        })
    };
    if height > 1.0 && !main.all_near(top.xz(), 40.0).any(is_in_the_way) {
        let along = Vec3::Y.cross(station.right).normalize_or(Vec3::X) * 0.3;
        pier(mesher, along, top, height + 2.0);
    }
}

/// `along` is level, and half of its thickness.
fn pier(mesher: &mut Mesher, along: Vec3, top: Vec3, height: f32) {
    let (across, down) = (along.cross(Vec3::Y) * 1.3, Vec3::Y * -height);
    let corners = [across - along, across + along, along - across, -across - along]
        .map(|offset| top + offset);
    for i in 0..4 {
        let (a, b) = (corners[i], corners[(i + 1) % 4]);
        mesher.face((PieceKind::Structure, Some(Solid::Wall)), [a + down, b + down, b, a]);
    }
}

pub(super) fn tunnel_lamps(road: &Road) -> Vec<Lamp> {
    let tunnels = road.ring.runs(|i| road.stations[i].structure == Structure::Tunnel);
    let lit = |(first, count): (usize, usize)| {
        (first + LAMP_SPACING / 2..first + count).step_by(LAMP_SPACING)
    };
    let lamp = |&Station { centre, up, half_width, .. }| Lamp {
        position: centre + up * (TUNNEL_HEIGHT - 0.3),
        range: 12.0 + half_width,
        in_tunnel: true,
    };
    tunnels.into_iter().flat_map(lit).map(|row| lamp(road.row(row))).collect()
}
