//! The big things that a track is remembered by.

use std::f32::consts::TAU;

use chicane_engine::gfx::rgb;
use glam::Vec3;

use super::ModelKey;
use super::buildings::{BRIGHT, DARK, NEON, STEEL, WHITE, each_wall, gabled_roof, walls, windows};
use crate::scene::finishes::Finish;
use crate::scene::glows::Glow;
use crate::scene::shape::{Shape, laid_forwards, moved};
use crate::scene::signs::Sign;

pub(super) const SAILS_HUB: Vec3 = Vec3::new(0.0, 17.0, -4.0);
pub(super) const WHEEL_HUB: Vec3 = Vec3::new(0.0, 30.0, 0.0);
const TIMBER: u32 = 0x6b4730;
const STONE: u32 = 0xcfc4b0;
const FOOT: [f32; 3] = [0.0; 3];

/// A round tower in bands of colour, from (radius, height) to (radius, height).
fn banded(shape: &mut Shape, from: (f32, f32), to: (f32, f32), colours: &[u32]) {
    let at = |band: usize| {
        let share = band as f32 / colours.len() as f32;
        (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
    };
    for (band, &colour) in colours.iter().enumerate() {
        shape.paint(colour).lathe(FOOT, 12, &[at(band), at(band + 1)]);
    }
    shape.cast_lathe(FOOT, &[(from.0, from.1.max(0.0)), to]);
}

pub(super) fn windmill(shape: &mut Shape, key: &ModelKey) {
    banded(shape, (4.4, -3.0), (2.6, 16.0), &[0xb5654a, WHITE, WHITE]);
    shape.paint(TIMBER).lathe(FOOT, 12, &[(3.6, 4.0), (4.9, 5.0), (4.9, 5.3), (3.0, 5.3)]);
    shape.rod([0.0, 17.0, 0.0], SAILS_HUB, 0.7);
    shape.paint(key.palette.roofs[0]);
    shape.lathe(FOOT, 12, &[(0.0, 16.0), (3.1, 16.0), (2.5, 18.2), (0.0, 20.0)]);
    shape.around(4, |shape, side| {
        windows(shape, [0.0, 8.0 + side as f32, -3.35], [0.9, 1.4], 1.0, side)
    });
}

pub(super) fn sails(shape: &mut Shape, _: &ModelKey) {
    shape.place = laid_forwards(FOOT);
    shape.around(4, |shape, _| {
        shape.paint(TIMBER).rod(FOOT, [9.0, 0.0, 0.0], 0.3);
        shape.paint(0xf7efdc).block([5.4, 0.01, 1.05], [7.0, 0.08, 1.9]);
    });
}

pub(super) fn ferris_wheel(shape: &mut Shape, _: &ModelKey) {
    walls(shape.paint(BRIGHT[1]), [0.0; 2], [22.0, 2.5, 10.0]);
    shape.paint(WHITE).rod(WHEEL_HUB - Vec3::Z * 2.5, WHEEL_HUB + Vec3::Z * 2.5, 1.8);
    shape.both_sides(|shape| {
        for z in [-1.0, 1.0] {
            shape.rod([11.0, -2.0, 5.0 * z], WHEEL_HUB + Vec3::Z * 2.2 * z, 0.9);
        }
    });
}

pub(super) fn big_wheel(shape: &mut Shape, _: &ModelKey) {
    const CARS: usize = 16;
    let (sine, cosine) = (TAU / CARS as f32).sin_cos();
    shape.place = laid_forwards(FOOT);
    shape.around(CARS, |shape, car| {
        shape.finish(Finish::Lamp).paint(0xe8e4ff).rod(FOOT, [23.0, 0.0, 0.0], 0.35);
        shape.rod([14.0, 0.0, 0.0], [14.0 * cosine, 0.0, 14.0 * sine], 0.35);
        shape.paint(BRIGHT[car % 4]);
        shape.lathe([23.4, 0.0, 0.0], 8, &[(0.0, -1.3), (1.6, -1.0), (1.6, 1.0), (0.0, 1.3)]);
        shape.finish(Finish::Lamp).paint(NEON[car % 2]);
        shape.rod([22.0, 0.0, 0.0], [22.0 * cosine, 0.0, 22.0 * sine], 0.6);
    });
}

pub(super) fn water_tower(shape: &mut Shape, _: &ModelKey) {
    shape.paint(STEEL).rod([0.0, -2.0, 0.0], [0.0, 21.0, 0.0], 1.2).around(4, |shape, _| {
        shape.paint(STEEL).rod([4.4, -2.0, 4.4], [3.4, 22.0, 3.4], 0.5);
        for (low, high) in [(0.0, 10.0), (10.0, 20.0)] {
            let leg =
                |y: f32, side: f32| Vec3::new(side, 0.0, 1.0) * (4.32 - y / 24.0) + Vec3::Y * y;
            shape
                .rod(leg(low, 1.0), leg(high, -1.0), 0.2)
                .rod(leg(low, -1.0), leg(high, 1.0), 0.2)
                .rod(leg(high, 1.0), leg(high, -1.0), 0.3);
        }
        shape.paint(WHITE).block([0.0, 24.0, -5.7], [8.2, 2.2, 0.3]);
        shape.sign(Sign::Advert(0), [0.0, 25.1, -5.87], [8.0, 2.0]);
    });
    shape.paint(WHITE).lathe(FOOT, 14, &[(0.0, 19.5), (4.4, 20.5), (5.6, 22.5), (5.6, 28.0)]);
    shape
        .paint(BRIGHT[0])
        .lathe(FOOT, 14, &[(5.6, 28.0), (6.0, 28.0), (0.0, 32.0)])
        .cast_lathe(FOOT, &[(5.5, 21.0), (5.5, 29.0)]);
}

pub(super) fn lighthouse(shape: &mut Shape, _: &ModelKey) {
    let bands = [WHITE, BRIGHT[0], WHITE, BRIGHT[0], WHITE, BRIGHT[0]];
    banded(shape, (4.0, -5.0), (2.2, 25.0), &bands);
    shape.paint(DARK).lathe(FOOT, 12, &[(2.2, 24.4), (3.3, 25.2), (3.3, 26.2), (0.0, 26.2)]);
    shape.paint(BRIGHT[0]).lathe(FOOT, 12, &[(0.0, 29.0), (2.4, 29.0), (0.3, 31.0), (0.0, 32.0)]);
    shape.finish(Finish::Glow).paint(0xfff0b0).lathe(FOOT, 8, &[(1.7, 26.2), (1.7, 29.0)]);
}

/// The glare of a lighthouse, in its own space.
pub(super) fn lantern() -> Glow {
    let (position, colour) = (Vec3::Y * 27.6, rgb(0xfff0c0));
    Glow { position, colour, halo: 13.0, brightness: 1.0, ..Glow::default() }
}

pub(super) fn castle(shape: &mut Shape, key: &ModelKey) {
    shape.shading = [14.0, 0.0, 0.8];
    walls(shape.paint(STONE), [0.0; 2], [23.0, 10.0, 23.0]);
    walls(shape, [0.0; 2], [11.0, 21.0, 11.0]);
    shape.paint(key.palette.roofs[1]).taper([0.0, 21.0, 0.0], [12.4, 7.0, 12.4], [0.0; 2]);
    shape.paint(DARK).block([0.0, 0.0, -11.5], [4.0, 5.5, 0.2]).around(4, |shape, side| {
        for merlon in -3..=3 {
            shape.paint(STONE).block([2.4 * merlon as f32, 10.0, -11.1], [1.3, 1.2, 0.8]);
        }
        [-2.5, 2.5]
            .into_iter()
            .for_each(|x| windows(shape, [x, 17.0, -5.55], [1.2, 2.4], 1.0, side));
        shape.place *= moved([11.3, 0.0, 11.3]);
        banded(shape, (3.3, -6.0), (3.0, 16.0), &[STONE]);
        shape.paint(key.palette.roofs[0]).lathe(FOOT, 12, &[(0.0, 16.0), (3.7, 16.0), (0.0, 23.0)]);
    });
}

pub(super) fn spire(shape: &mut Shape, _: &ModelKey) {
    shape.paint(WHITE).lathe(FOOT, 12, &[(8.0, -4.0), (3.8, 18.0), (2.4, 92.0), (8.6, 98.0)]);
    shape.lathe(FOOT, 12, &[(9.0, 100.0), (9.0, 101.5)]);
    shape.lathe(FOOT, 12, &[(8.6, 104.0), (2.0, 110.0), (1.2, 122.0)]);
    banded(shape, (1.2, 122.0), (0.3, 150.0), &[BRIGHT[0], WHITE, BRIGHT[0], WHITE, BRIGHT[0]]);
    shape.cast_lathe(FOOT, &[(5.0, 0.0), (2.4, 92.0)]).finish(Finish::Lamp);
    shape.paint(NEON[1]).lathe(FOOT, 12, &[(8.6, 98.0), (9.0, 100.0)]);
    shape.paint(0xffe2a0).lathe(FOOT, 12, &[(9.0, 101.5), (8.6, 104.0)]);
    shape
        .paint(NEON[0])
        .around(4, |shape, _| _ = shape.rod([3.8, 18.0, 0.0], [2.45, 92.0, 0.0], 0.5));
}

pub(super) fn church(shape: &mut Shape, key: &ModelKey) {
    shape.within(moved([0.0, 0.0, 2.0]), |shape| {
        walls(shape.paint(WHITE), [0.0; 2], [8.4, 6.0, 13.0]);
        gabled_roof(shape, key.palette.roofs[1], 6.0, [8.4, 5.0, 13.0]);
        // The tower stands against the first wall.
        each_wall(shape, [8.4, 13.0], |shape, across, wall| {
            for x in [-0.3, 0.0, 0.3].into_iter().filter(|_| wall > 0) {
                arch(shape.paint(STONE), [x * across, 2.4, 0.0], [1.5, 2.4]);
                windows(shape, [x * across, 3.75, -0.03], [1.0, 2.3], 1.0, wall);
            }
            for x in [-0.46, -0.15, 0.15, 0.46].into_iter().filter(|_| wall % 2 == 1) {
                shape.paint(STONE).taper([x * across, -2.0, 0.0], [0.6, 7.4, 1.0], [0.6, 0.2]);
            }
        });
    });
    shape.place = moved([0.0, 0.0, -6.5]);
    walls(shape.paint(WHITE), [0.0; 2], [4.2, 14.5, 4.2]);
    shape
        .paint(STONE)
        .block([0.0, -4.0, 0.0], [4.4, 5.0, 4.4])
        .block([0.0, 10.4, 0.0], [4.5, 0.35, 4.5]);
    arch(shape.paint(TIMBER), [0.0, 0.0, -2.24], [1.8, 2.4]);
    shape.paint(0x39505a).taper([0.0, 14.5, 0.0], [5.0, 1.5, 5.0], [2.8, 2.8]);
    shape.taper([0.0, 16.0, 0.0], [2.8, 8.0, 2.8], [0.0; 2]);
    each_wall(shape, [4.2; 2], |shape, _, _| {
        [-0.7, 0.7].into_iter().for_each(|x| arch(shape.paint(DARK), [x, 11.3, 0.0], [0.9, 1.7]));
        shape.within(laid_forwards([0.0, 8.4, 0.0]), |shape| {
            shape.paint(0x2b4a78).lathe(FOOT, 12, &[(1.15, 0.0), (0.0, 0.0)]);
        });
        let hand = shape.bold(0.16);
        shape.paint(BRIGHT[2]).panel([0.0, 8.8, -0.04], [hand, 0.95]);
        shape.panel([0.3, 8.4, -0.04], [0.6, hand]);
    });
}

/// A flat opening with a round top, which faces -Z. Its height is to where the curve begins.
fn arch(shape: &mut Shape, foot: [f32; 3], [width, height]: [f32; 2]) {
    let curve = (0..=4).map(|step| {
        let (sine, cosine) = (TAU * step as f32 / 8.0).sin_cos();
        Vec3::new(-cosine, sine, 0.0) * width / 2.0 + Vec3::Y * height
    });
    let corners = [Vec3::X, Vec3::NEG_X].map(|side| side * width / 2.0).into_iter().chain(curve);
    shape.face(&corners.map(|corner| corner + Vec3::from(foot)).collect::<Vec<_>>());
}

pub(super) fn boat(shape: &mut Shape, key: &ModelKey) {
    if key.variant >= super::VARIANTS.into() {
        return super::yacht::build(shape, key);
    }
    let ring = |y: f32, share: f32| {
        [(1.1, 4.4), (1.5, 0.5), (0.0, -4.5), (-1.5, 0.5), (-1.1, 4.4)]
            .map(|(x, z)| Vec3::new(x * share, y, z * (0.4 + 0.6 * share)))
    };
    shape.paint(key.pick([WHITE, BRIGHT[1], BRIGHT[0]])).band(&ring(-0.5, 0.6), &ring(0.9, 1.0));
    shape.paint(0xd9b382).face(&ring(0.9, 1.0));
    shape.paint(WHITE).taper([0.0, 0.9, 1.0], [1.7, 0.6, 3.0], [1.3, 2.2]);
    shape.rod([0.0, 0.9, -0.6], [0.0, 11.0, -0.6], 0.14);
    let mast = |y| Vec3::new(0.0, y, -0.6);
    shape.finish(Finish::Cloth).face(&[mast(2.0), Vec3::new(1.0, 2.0, 3.9), mast(10.8)]);
    shape.paint(key.pick(BRIGHT));
    shape.face(&[Vec3::new(0.0, 1.1, -4.4), Vec3::new(0.8, 1.6, -0.8), mast(9.5)]);
}
