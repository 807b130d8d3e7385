//! Spectators.

use glam::{Affine3A, Vec3};

use super::ModelKey;
use crate::scene::finishes::{Finish, SHIRTS, SKINS};
use crate::scene::noise::{hash, mix};
use crate::scene::shape::{Shape, moved};

const TROUSERS: [u32; 3] = [0x2f4470, 0x30323c, 0x8a7a5c];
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
        shape.paint(pick(&[0x3a2a20, 0xe0392f, 0xd9b25a, 0xf6f4ee], 9));
        shape.lathe(neck, 6, &[(0.13, 0.21), (0.095, 0.3), (0.0, 0.32)]);
    }
}
