//! Trees, plants and rocks. Each reaches below its base, so that it meets a slope.

use std::f32::consts::PI;

use chicane_engine::gfx::{Vertex, rgb};
use glam::{Affine3A, Vec2, Vec3};

use super::ModelKey;
use crate::scene::finishes::Finish;
use crate::scene::noise::{hash, mix};
use crate::scene::shape::{Shape, moved};

const BARK: u32 = 0x7d583c;
const SNOW: u32 = 0xf2f6fd;

/// The last of a palette's leaves is its accent, and the rarest.
fn leaves(key: &ModelKey) -> Vec3 {
    rgb(key.palette.leaves[[0, 1, 2, 0, 1, 2, 1, 3][key.variant % 8]])
}

fn trunk(shape: &mut Shape, colour: u32, radius: f32, height: f32) {
    let sides = [5, 3, 3][shape.level];
    // A triangle is one and a half radii across.
    let outline = [(1.3, -1.0), (0.7, height)]
        .map(|(share, y)| ((share * radius).max(shape.least_thickness / 1.5), y));
    shape.bold(1.5 * radius);
    shape.finish(Finish::Leaves).paint(colour).lathe([0.0; 3], sides, &outline);
    shape.cast(
        vec![
            Vec3::X * radius,
            Vec3::Z * radius,
            Vec3::new(-radius, 0.0, -radius),
            Vec3::new(radius, height, 0.0),
            Vec3::new(-radius, height, radius),
            Vec3::new(0.0, height, -radius),
        ],
        0.2,
    );
}

pub(super) fn oak(shape: &mut Shape, key: &ModelKey) {
    trunk(shape, BARK, 0.45, 5.0);
    shape.shading = [9.5, 3.0, 0.66];
    shape.tint(leaves(key));
    if shape.level == 2 {
        shape.lump([0.0, 6.9, 0.0], [3.7, 4.0, 3.7], key.seed(0));
        return;
    }
    shape.lump([0.0, 7.6, 0.0], [2.9, 2.8, 2.9], key.seed(0));
    shape.around(3, |shape, bough| {
        let random = hash(key.seed(1), bough as i32);
        let centre = [2.0, mix(5.0, 6.4, random), 0.0];
        shape.tint(leaves(key) * mix(0.9, 1.06, random));
        shape.lump(centre, [2.2, 1.7, 2.3], key.seed(bough as i32 + 2));
        if shape.level == 0 {
            let seed = key.seed(3 * bough as i32 + 8);
            spray(shape, leaves(key), [1.5, mix(9.3, 8.2, random), 0.9], 1.5, seed);
            spray(shape, leaves(key), [1.7, mix(7.2, 5.0, random), 2.6], 1.35, seed + 1);
            shape.paint(BARK).rod([0.0, 2.6, 0.0], centre, 0.3);
        }
    });
    shape.cast_lathe([0.0; 3], &[(2.6, 3.8), (4.1, 6.0), (2.4, 9.8)]);
}

/// A small cushion of younger, yellower leaves, which breaks a crown's outline.
fn spray(shape: &mut Shape, leaves: Vec3, centre: [f32; 3], radius: f32, seed: i32) {
    let outline = [(0.0, -0.55), (1.0, -0.2), (0.72, 0.5), (0.0, 0.72)];
    shape.tint(leaves.lerp(rgb(0xeef08a), mix(0.04, 0.2, hash(seed, 3))));
    shape.crumpled(centre.into(), Vec3::splat(radius), 5, &outline, seed);
}

pub(super) fn birch(shape: &mut Shape, key: &ModelKey) {
    trunk(shape, 0xe9e6dc, 0.22, 6.0);
    if key.palette.snowy {
        return bare_boughs(shape, key);
    }
    shape.shading = [9.0, 3.0, 0.8];
    shape.tint(leaves(key).lerp(rgb(0xe6ec9a), 0.2));
    shape.lump([0.2, 7.2, 0.0], [1.7, 2.8, 1.7], key.seed(0));
    if shape.level < 2 {
        shape.lump([-0.9, 4.9, 0.4], [1.3, 1.4, 1.3], key.seed(1));
    }
    if shape.level == 0 {
        spray(shape, leaves(key), [1.1, 5.4, -0.6], 1.2, key.seed(2));
        spray(shape, leaves(key), [-0.7, 7.6, -0.8], 1.1, key.seed(3));
    }
    shape.cast_lathe([0.0; 3], &[(1.2, 3.8), (2.1, 6.5), (0.0, 10.0)]);
}

/// A birch's crown in winter.
fn bare_boughs(shape: &mut Shape, key: &ModelKey) {
    let thickness = [0.11, 0.18, 0.3][shape.level];
    shape.paint(0xe9e6dc).rod([0.0, 5.9, 0.0], [0.15, 9.8, 0.0], 0.08 + thickness).paint(0x9c8478);
    shape.around([9, 5, 3][shape.level], |shape, bough| {
        let random = hash(key.seed(0), bough as i32);
        let (foot, elbow) =
            (Vec3::Y * mix(3.2, 7.0, random), Vec3::new(mix(1.5, 0.8, random), 1.3, 0.0));
        shape.rod(foot, foot + elbow, thickness);
        shape.rod(foot + elbow, foot + elbow + Vec3::new(0.4, 1.6, 0.2), 0.7 * thickness);
    });
}

pub(super) fn poplar(shape: &mut Shape, key: &ModelKey) {
    let outline: &[(f32, f32)] = match shape.level {
        0 => &[(0.0, 1.2), (1.0, 2.4), (1.3, 5.0), (1.15, 8.5), (0.7, 12.0), (0.0, 15.0)],
        _ => &[(0.0, 0.8), (1.7, 4.0), (1.35, 9.5), (0.0, 15.0)],
    };
    trunk(shape, BARK, 0.3, 2.5);
    shape.shading = [12.0, 1.0, 0.72];
    let sides = [6, 5, 4][shape.level];
    let colour = rgb(key.palette.needles[1]).lerp(rgb(key.palette.leaves[key.variant % 3]), 0.4);
    shape.tint(colour).crumpled(Vec3::ZERO, Vec3::ONE, sides, outline, key.seed(0));
    // Boughs sweep up round it in a spiral.
    for bough in 0..if shape.level == 0 { 7 } else { 0 } {
        let (up, seed) = (bough as f32 / 6.0, key.seed(bough + 1));
        let out = Vec2::from_angle(2.4 * bough as f32) * mix(1.0, 0.55, up * up);
        let foot = Vec3::new(out.x, mix(2.0, 9.5, up), out.y);
        let radius = mix(0.95, 0.65, up);
        shape.tint(colour * mix(0.96, 1.16, hash(seed, 2)));
        shape.crumpled(foot, Vec3::ONE, 4, &[(0.0, 0.0), (radius, 1.5), (0.0, 4.4)], seed);
    }
    shape.cast_lathe([0.0; 3], &[(1.0, 2.0), (1.6, 6.5), (0.0, 15.0)]);
}

pub(super) fn pine(shape: &mut Shape, key: &ModelKey) {
    if shape.level < 2 {
        trunk(shape, BARK, 0.32, 2.6);
    }
    let tiers: &[(f32, f32, f32)] = match shape.level {
        0 => &[
            (3.2, 1.7, 6.6),
            (2.7, 3.9, 8.6),
            (2.15, 6.2, 10.4),
            (1.6, 8.5, 12.2),
            (1.0, 10.9, 14.0),
        ],
        1 => &[(2.9, 2.0, 7.4), (2.3, 4.9, 9.8), (1.7, 7.6, 12.0), (1.05, 10.4, 14.0)],
        _ => &[(3.2, 0.0, 9.5), (2.0, 6.5, 14.0)],
    };
    // From afar snow and needles draw together, or a forest would sparkle.
    let frost = if key.palette.snowy { [0.0, 0.06, 0.2][shape.level] } else { 0.0 };
    let needles = rgb(key.pick(key.palette.needles));
    let (needles, snow) = (needles.lerp(rgb(SNOW), frost), rgb(SNOW).lerp(needles, frost));
    shape.finish(Finish::Leaves);
    for (tier, &(radius, foot, top)) in tiers.iter().enumerate() {
        let seed = key.seed(tier as i32);
        shape.within(Affine3A::from_rotation_y((tier + key.variant) as f32), |shape| {
            // The tips of boughs are bright, and each tier shades the top of the one below.
            let is_crown = tier + 1 == tiers.len();
            shape.shading = [foot, top, if is_crown { 1.0 } else { 0.6 }];
            let hem = boughs(shape.level, radius, foot, seed);
            cone(shape.tint(needles * mix(0.98, 1.16, top / 14.0)), &hem, top);
            shape.shading = [1.0, 0.0, 1.0];
            if shape.level == 0 {
                let notches = hem.iter().skip(1).step_by(2).rev().copied();
                shape.tint(needles * 0.6).face(&notches.collect::<Vec<_>>());
            }
            if key.palette.snowy {
                let drift = hem.iter().map(|&at| {
                    at.lerp(Vec3::Y * top, mix(0.06, 0.3, hash(seed, (99.0 * at.x) as i32)))
                        + Vec3::Y * 0.14
                });
                cone(shape.tint(snow), &drift.collect::<Vec<_>>(), top + 0.14);
            }
        });
    }
    shape.cast_lathe([0.0; 3], &[(2.8, 2.2), (0.0, 14.0)]);
}

/// The hem of a pine's tier. Close by it is a star of drooping tips.
fn boughs(level: usize, radius: f32, foot: f32, seed: i32) -> Vec<Vec3> {
    let sides = [12, 6, 4][level];
    let point = |side: i32| {
        let (sine, cosine) = (2.0 * PI * side as f32 / sides as f32).sin_cos();
        let (out, up) = match (level, side % 2) {
            (0, 0) => (mix(0.88, 1.1, hash(seed, side)), mix(-0.1, 0.1, hash(side, seed))),
            (0, _) => (0.62, 0.3),
            _ => (1.0, 0.0),
        };
        Vec3::new(cosine * out, up, -sine * out) * radius + Vec3::Y * foot
    };
    (0..sides).map(point).collect()
}

fn cone(shape: &mut Shape, hem: &[Vec3], top: f32) {
    for (&here, &next) in hem.iter().zip(hem.iter().cycle().skip(1)) {
        shape.face(&[here, next, Vec3::Y * top]);
    }
}

pub(super) fn palm(shape: &mut Shape, key: &ModelKey) {
    let lean = mix(0.3, 0.8, hash(key.seed(0), 1));
    let (joints, fronds) = [(4, 11), (2, 8), (1, 5)][shape.level];
    let stem = |share: f32| Vec3::new(lean * share * share, mix(-1.0, 8.6, share), 0.0);
    for joint in 0..joints {
        let [from, to] = [joint, joint + 1].map(|joint| joint as f32 / joints as f32);
        shape.paint([0x9a7650, 0x8a6744][joint % 2]);
        shape.rod(stem(from), stem(to + 0.01), mix(0.5, 0.3, from));
    }
    shape.cast(
        vec![
            Vec3::X * 0.25,
            Vec3::Z * 0.25,
            Vec3::new(-0.2, 0.0, -0.2),
            stem(1.0) + 0.2,
            stem(1.0) - 0.2,
        ],
        0.2,
    );
    shape.place = moved(stem(1.0).into());
    shape.finish(Finish::Cloth).around(fronds, |shape, frond| {
        let rise = [1.3, 0.3, 0.8][frond % 3];
        let (middle, tip) = (Vec3::new(1.7, rise, 0.0), Vec3::new(3.3, 1.2 * rise - 1.7, 0.0));
        let edges = [0.6, -0.6].map(|side| middle + Vec3::new(0.0, -0.35, side));
        shape.tint(rgb(key.palette.leaves[frond % 2]) * 1.05);
        // Close by, leaflets hang from an arching rib.
        let rib = |share: f32| tip * share + (middle - tip / 2.0) * 4.0 * share * (1.0 - share);
        for edge in edges {
            if shape.level > 0 {
                shape.face(&[Vec3::ZERO, edge, middle]).face(&[middle, edge, tip]);
                continue;
            }
            for (leaflet, length) in [0.5, 0.95, 0.9, 0.4].into_iter().enumerate() {
                let [from, to] = [leaflet, leaflet + 1].map(|joint| rib(joint as f32 / 4.0));
                let out = (edge - middle) * length;
                shape.face(&[from, from + 0.55 * out, to + out, to]);
            }
        }
        if frond % 4 != 3 {
            shape.cast(vec![Vec3::ZERO, edges[0], edges[1], tip], 0.25);
        }
    });
}

pub(super) fn cactus(shape: &mut Shape, key: &ModelKey) {
    let sides = [6, 4, 3][shape.level];
    let least = shape.bold(0.4) / 1.5;
    let limb = |radius: f32, foot: f32, top: f32| {
        [(radius.max(least), foot), (radius.max(least), top - radius), (0.0, top)]
    };
    shape.paint(key.pick([0x4f9455, 0x5fa058])).lathe([0.0; 3], sides, &limb(0.4, -0.5, 5.0));
    shape.cast_block([0.0; 3], [0.6, 4.9, 0.6]).around(2, |shape, arm| {
        let elbow = mix(1.6, 2.8, hash(key.seed(0), arm as i32));
        shape.rod([0.0, elbow - 0.2, 0.0], [1.05, elbow + 0.1, 0.0], 0.36);
        shape
            .lathe([0.95, 0.0, 0.0], sides, &limb(0.28, elbow, elbow + 1.7))
            .cast_block([0.95, elbow, 0.0], [0.45, 1.6, 0.45]);
    });
}

pub(super) fn bush(shape: &mut Shape, key: &ModelKey) {
    shape.shading = [1.5, 0.0, 0.8];
    shape.finish(Finish::Leaves);
    // The accent is too strong for a whole bush, so it comes as blossom.
    shape.paint(key.palette.leaves[key.variant % 3]);
    shape.lump([0.2, 0.6, 0.0], [1.2, 1.2, 1.2], key.seed(0));
    if shape.level == 0 {
        shape.tint(leaves(key) * 1.08).lump([-0.75, 0.35, 0.3], [0.8, 0.8, 0.8], key.seed(1));
        shape.lump([0.55, 1.2, -0.4], [0.6, 0.55, 0.6], key.seed(2));
    }
    shape.cast_lathe([0.0; 3], &[(1.25, 0.2), (0.7, 1.5)]);
}

pub(super) fn rock(shape: &mut Shape, key: &ModelKey) {
    shape.shading = [1.8, 0.0, 0.8];
    shape.paint(key.palette.rock);
    let outline = [(1.0, -0.5), (1.0, 0.25), (0.72, 0.88), (0.0, 0.95)];
    let sides = [5, 5, 4][shape.level];
    // Tilted, as a slab that has fallen.
    shape.place = Affine3A::from_rotation_z(0.5 * hash(key.seed(2), 0) - 0.25);
    shape.crumpled(Vec3::ZERO, Vec3::new(1.8, 2.4, 1.6), sides, &outline, key.seed(0));
    if shape.level == 0 {
        let radii = Vec3::new(0.8, 1.0, 0.8);
        shape.crumpled(Vec3::new(1.2, 0.0, 0.7), radii, 5, &outline, key.seed(1));
    }
    if key.palette.snowy {
        let radii = Vec3::new(1.8, 2.4, 1.6);
        let profile = [(0.0, 0.5), (0.98, 0.58), (0.78, 0.96), (0.0, 1.1)];
        shape.paint(SNOW).crumpled(Vec3::ZERO, radii, sides, &profile, key.seed(0));
    }
    shape.place = Affine3A::IDENTITY;
    shape.cast_lathe([0.0; 3], &[(1.7, 0.3), (0.9, 2.1)]);
}

/// The colour of a band of sandstone.
fn stratum(key: &ModelKey, band: usize) -> Vec3 {
    rgb(key.palette.rock).lerp(rgb(0xf5d2a0), [0.3, 0.0, 0.22, 0.04, 0.38, 0.1][band % 6])
}

/// The part of a convex face that lies between two heights.
fn between_heights(face: &[Vec3], [low, high]: [f32; 2]) -> Vec<Vec3> {
    [(low, 1.0), (high, -1.0)].into_iter().fold(face.to_vec(), |face, (height, sign)| {
        let mut kept = Vec::new();
        for (&from, &to) in face.iter().zip(face.iter().cycle().skip(1)) {
            let [before, after] = [from, to].map(|corner| sign * (corner.y - height));
            kept.extend((before >= 0.0).then_some(from));
            kept.extend((before * after < 0.0).then(|| from.lerp(to, before / (before - after))));
        }
        kept
    })
}

pub(super) fn mesa(shape: &mut Shape, key: &ModelKey) {
    const SIDES: usize = 24;
    // A skirt of scree, a cliff, a ledge, another cliff and a cap: radius, height and fluting.
    let outline = [
        (1.1, -0.25, 0.0),
        (0.86, 0.1, 0.3),
        (0.64, 0.36, 0.8),
        (0.64, 0.66, 1.0),
        (0.57, 0.69, 1.0),
        (0.56, 0.92, 1.0),
        (0.58, 1.0, 0.6),
        (0.0, 1.02, 0.0),
    ];
    let rings = outline.map(|(radius, height, fluting): (f32, f32, f32)| {
        std::array::from_fn::<_, SIDES, _>(|side| {
            let chance = |salt: i32, width: usize| hash(key.seed(salt), (side / width) as i32);
            let buttress = if side % 3 == 0 { -0.17 } else { 0.04 + 0.06 * chance(1, 1) };
            let bulge = mix(0.74, 1.0, chance(0, 3)) + fluting * buttress;
            // Some buttresses have crumbled lower than the rest.
            let height = height * (1.0 - 0.16 * fluting * chance(2, 3).powi(2));
            let (sine, cosine) = (2.0 * PI * side as f32 / SIDES as f32).sin_cos();
            Vec3::new(cosine * radius * bulge / 2.0, height, -sine * radius * bulge / 2.0)
                * key.size
        })
    });
    for (band, pair) in rings.windows(2).enumerate() {
        for here in 0..SIDES {
            // The clefts between buttresses are dark.
            let tone = if here % 3 == 1 || band < 2 { 1.0 } else { 0.88 };
            let colour = stratum(key, [4, 0, 1, 4, 3, 2, 0][band]);
            shape.tint(colour * tone * mix(0.95, 1.03, hash(key.seed(band as i32), here as i32)));
            let corner = |(ring, side): (usize, usize)| {
                let position = pair[ring][side % SIDES];
                let uv =
                    Vec2::new(5.0 * side as f32 / SIDES as f32, -2.2 * position.y / key.size.y);
                Vertex { uv, ..Vertex::at(position) }
            };
            shape
                .finish(Finish::Crag)
                .polygon([(0, here), (0, here + 1), (1, here + 1), (1, here)].map(corner));
        }
    }
    shape.cast(rings[2].iter().chain(&rings[6]).skip(1).step_by(3).copied().collect(), 1.0);
}

pub(super) fn arch(shape: &mut Shape, key: &ModelKey) {
    let Vec3 { x: width, y: height, z: depth } = key.size;
    type Point = (f32, f32);
    // From the foot of the right leg to the crown: the inner edge, then the outer.
    let half = [
        ((0.4, -0.2), (0.54, -0.2)),
        ((0.405, 0.3), (0.52, 0.34)),
        ((0.37, 0.52), (0.49, 0.68)),
        ((0.24, 0.68), (0.32, 0.93)),
        ((0.0, 0.75), (0.0, 1.0)),
    ];
    let whole =
        half.into_iter().chain(half[..4].iter().rev().map(|&((a, b), (c, d))| ((-a, b), (-c, d))));
    let ring = |(number, (inner, outer)): (usize, (Point, Point))| {
        let [inner, outer] = [inner, outer].map(|(x, y)| Vec3::new(x * width, y * height, 0.0));
        [(0.0, 0.25), (0.5, 0.5), (1.0, 0.28), (1.0, -0.28), (0.5, -0.5), (0.0, -0.25)].map(
            |(out, z): (f32, f32)| {
                let random = hash(key.seed(number as i32), (9.0 * z + 30.0 * out) as i32);
                inner.lerp(outer, out * mix(0.85, 1.1, random))
                    + Vec3::Z * z * depth * mix(0.7, 1.0, random)
            },
        )
    };
    let rings: Vec<_> = whole.enumerate().map(ring).collect();
    // The beds lie level through both legs, as they did before the wind cut it out.
    let beds = [-0.3, 0.14, 0.3, 0.37, 0.56, 0.64, 0.82, 0.9, 1.2].map(|share| share * height);
    for pair in rings.windows(2) {
        let faces = (0..6).flat_map(|here| {
            let [a, b, c, d] = [(0, here), (0, here + 1), (1, here + 1), (1, here)]
                .map(|(ring, side)| pair[ring][side % 6]);
            [[a, b, c], [a, c, d]]
        });
        for face in faces {
            for (number, &bed) in beds.array_windows().enumerate() {
                let corners = between_heights(&face, bed).into_iter().map(|at| Vertex {
                    uv: Vec2::new(at.x + at.z, -at.y) / height,
                    ..Vertex::at(at)
                });
                // Paler than the cliffs behind it.
                let colour = stratum(key, number).lerp(rgb(0xffc880), 0.15);
                shape.tint(colour).finish(Finish::Crag).polygon(corners);
            }
        }
        shape.cast(pair.concat(), 0.5);
    }
}
