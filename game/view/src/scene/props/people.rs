//! Spectators.

use glam::{Affine3A, Vec3};

use super::ModelKey;
use crate::scene::finishes::{Finish, SHIRTS, SKINS};
use crate::scene::noise::{hash, mix};
use crate::scene::shape::{Shape, moved};

const TROUSERS: [u32; 3] = [0x2f4470, 0x30323c, 0x8a7a5c];
const HAIR: [u32; 4] = [0x3a2a20, 0xe0392f, 0xd9b25a, 0xf6f4ee];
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
    const SEAT: f32 = 0.72;
    let seats = (width / SEAT) as i32;
    for seat in 0..seats {
        let random = |salt: i32| hash(64 * seed + seat, salt);
        let pick = |colours: &[u32], salt| colours[(random(salt) * colours.len() as f32) as usize];
        // Two gangways climb the stand.
        if random(0) < 0.12 || seat % (seats / 3 + 1) == seats / 3 {
            continue;
        }
        let is_standing = random(1) < 0.25;
        let height = if is_standing { 1.3 } else { 0.85 } + 0.15 * random(2);
        let x = (seat as f32 + 0.35 + 0.3 * random(3)) * SEAT - width / 2.0;
        shape.within(moved((middle + Vec3::new(x, 0.0, 0.4 * random(4))).into()), |shape| {
            shape.finish(Finish::Canopy).paint(pick(&SHIRTS, 5));
            wedge(shape, [0.0, height], [0.24, 0.3]);
            if shape.level == 0 && is_standing {
                shape.both_sides(|shape| {
                    let arm = [(0.34, -0.25), (0.18, -0.1), (0.44, 0.6)];
                    shape.face(&arm.map(|(x, y)| Vec3::new(x, height + y, -0.05)));
                });
            }
            shape.paint(pick(&SKINS, 6));
            wedge(shape, [height, height + 0.28], [0.11, 0.16]);
            if shape.level == 0 {
                shape.paint(pick(&HAIR, 7));
                wedge(shape, [height + 0.28, height + 0.38], [0.17, 0.0]);
            }
        });
    }
}

/// Two faces that meet at the front, between two heights, and so wide to either side at each.
/// Unlike a flat picture, they show from along the road.
fn wedge(shape: &mut Shape, [low, high]: [f32; 2], [below, above]: [f32; 2]) {
    shape.both_sides(|shape| {
        shape.face(&[
            Vec3::new(below, low, below),
            Vec3::new(0.0, low, -0.8 * below),
            Vec3::new(0.0, high, -0.8 * above),
            Vec3::new(above, high, above),
        ]);
    });
}
