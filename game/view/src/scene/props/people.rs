//! Spectators.

use glam::{Affine3A, Vec3};

use super::ModelKey;
use crate::scene::finishes::{Finish, SHIRTS, SKINS};
use crate::scene::noise::{hash, mix};
use crate::scene::shape::{Shape, moved};

const TROUSERS: [u32; 3] = [0x2f4470, 0x30323c, 0x8a7a5c];
const HAIR: [u32; 4] = [0x3a2a20, 0xe0392f, 0xb88a48, 0x22202a];
const PEOPLE: i32 = 6;

pub(super) fn spectators(shape: &mut Shape, key: &ModelKey) {
    for person in 0..PEOPLE {
        let random = |salt: i32| hash(key.seed(person), salt);
        let pick = |colours: &[u32], salt| colours[(random(salt) * colours.len() as f32) as usize];
        let x = (person as f32 + 0.2 + 0.6 * random(0)) / PEOPLE as f32 - 0.5;
        shape.place = moved([0.9 * x * key.size.x, 0.0, (random(1) - 0.5) * 0.7 * key.size.z])
            * Affine3A::from_rotation_y(random(2) - 0.5)
            * Affine3A::from_scale(Vec3::splat(mix(0.92, 1.12, random(3))));
        shape.finish(Finish::Leaves).paint(pick(&SHIRTS, 4));
        if shape.level > 0 {
            shape.taper([0.0; 3], [0.3, 1.6, 0.25], [0.45, 0.25]);
            continue;
        }
        shape
            .taper([0.0, 0.85, 0.0], [0.36, 0.6, 0.22], [0.46, 0.24])
            .cast_block([0.0; 3], [0.4, 1.7, 0.25]);
        for (side, salt) in [(-1.0, 5), (1.0, 6)] {
            let hand = if random(salt) < 0.35 {
                [0.45 * side, 1.92, -0.1]
            } else {
                [0.31 * side, 0.85, -0.05]
            };
            shape.rod([0.25 * side, 1.38, 0.0], hand, 0.11);
        }
        shape
            .paint(pick(&TROUSERS, 7))
            .both_sides(|shape| _ = shape.rod([0.12, -0.1, 0.0], [0.09, 0.87, 0.0], 0.16));
        let neck = [0.0, 1.45, 0.0];
        shape.paint(pick(&SKINS, 8)).lathe(neck, 6, &[(0.05, 0.0), (0.115, 0.07), (0.13, 0.21)]);
        shape.paint(pick(&HAIR, 9));
        shape.lathe(neck, 6, &[(0.13, 0.21), (0.095, 0.3), (0.0, 0.32)]);
    }
}

/// A row of seats that faces -Z, from the middle of its floor. Most of them are taken.
pub(super) fn seated_row(shape: &mut Shape, middle: Vec3, width: f32, seed: i32) {
    const SEAT: f32 = 0.85;
    let seats = (width / SEAT) as i32;
    for seat in 0..seats {
        let random = |salt: i32| hash(64 * seed + seat, salt);
        let pick = |colours: &[u32], salt| colours[(random(salt) * colours.len() as f32) as usize];
        // Two gangways climb the stand.
        if random(0) < 0.12 || seat % (seats / 3 + 1) == seats / 3 {
            continue;
        }
        let is_standing = random(1) < 0.2;
        let neck = if is_standing { 1.15 } else { 0.72 } + 0.14 * random(2);
        let x = (seat as f32 + 0.35 + 0.3 * random(3)) * SEAT - width / 2.0;
        shape.within(moved((middle + Vec3::new(x, 0.0, 0.3 * random(4))).into()), |shape| {
            shape.shading = [middle.y + neck - 0.1, middle.y, 0.55];
            shape.finish(Finish::Canopy).paint(pick(&SHIRTS, 5));
            if shape.level > 0 {
                wedge(shape, &[(0.28, 0.0), (0.22, neck)]);
                wedge(shape.paint(pick(&SKINS, 6)), &[(0.15, neck), (0.14, neck + 0.36)]);
                return;
            }
            wedge(shape, &[(0.21, 0.0), (0.28, neck - 0.16), (0.09, neck)]);
            shape.paint(pick(&SKINS, 6));
            wedge(shape, &[(0.08, neck), (0.15, neck + 0.1), (0.15, neck + 0.26)]);
            if is_standing {
                shape.both_sides(|shape| {
                    let arm = [(0.3, -0.22), (0.18, -0.1), (0.36, 0.52), (0.45, 0.48)];
                    shape.face(&arm.map(|(x, y)| Vec3::new(x, neck + y, 0.1)));
                });
            }
            wedge(shape.paint(pick(&HAIR, 7)), &[(0.17, neck + 0.26), (0.08, neck + 0.39)]);
        });
    }
    shape.shading = [1.0, 0.0, 1.0];
}

/// Two sides that meet at the front, along an outline of (half width, height) points. Unlike a
/// flat picture, they show from along the road.
fn wedge(shape: &mut Shape, outline: &[(f32, f32)]) {
    shape.both_sides(|shape| {
        for &[(below, low), (above, high)] in outline.array_windows() {
            shape.face(&[
                Vec3::new(below, low, 0.6 * below),
                Vec3::new(0.0, low, -0.8 * below),
                Vec3::new(0.0, high, -0.8 * above),
                Vec3::new(above, high, 0.6 * above),
            ]);
        }
    });
}
