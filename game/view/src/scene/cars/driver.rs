//! The driver and the steering wheel.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use chicane_engine::gfx::{Model, Vertex, rgb};
use glam::{Affine3A, Vec3, vec3};

use super::design::Seat;
use super::detailed;
use super::paintwork::Paintwork;
use crate::scene::finishes::Finish;
use crate::scene::shape::{Shape, moved};

const HELMET: Vec3 = vec3(0.125, 0.135, 0.145);
const DARK: u32 = 0x1c1e25;

/// From the wheel's own space, where it faces +Z, to the driver's, whose origin is the eye.
pub(super) fn column(seat: &Seat) -> Affine3A {
    moved(seat.wheel) * Affine3A::from_rotation_x(-seat.rake)
}

/// One who sits in the open is drawn from farther away.
pub(super) fn figure(seat: &Seat, paintwork: &Paintwork, is_open: bool) -> Model {
    let suit = paintwork.paint.lerp(rgb(0xf2f2ee), 0.8);
    detailed(|shape| {
        if shape.level > 1 && !is_open {
            return;
        }
        add_helmet(shape, paintwork);
        let hips = vec3(0.0, -0.64, if seat.legs { -0.1 } else { 0.05 });
        let lean = Affine3A::from_translation(hips) * Affine3A::from_rotation_x(0.1 - hips.z * 1.8);
        shape.tint(suit).within(lean, |shape| {
            shape.taper([0.0, 0.01, 0.0], [0.32, 0.36, 0.22], [0.44, 0.22]);
            shape.tint(paintwork.paint).taper([0.0, 0.37, 0.0], [0.44, 0.11, 0.22], [0.26, 0.17]);
            shape.paint(DARK).block([0.0, 0.48, 0.0], [0.17, 0.09, 0.15]);
        });
        if shape.level > 2 {
            return;
        }
        shape.both_sides(|shape| {
            let (shoulder, hand) =
                (vec3(0.2, -0.26, 0.1), column(seat).transform_point3(Vec3::X * seat.radius));
            let elbow = shoulder.midpoint(hand) + vec3(0.06, -0.1, 0.0);
            shape.tint(suit).rod(shoulder, elbow, 0.085).rod(elbow, hand, 0.07);
            if seat.legs {
                let [hip, knee, foot] = [(0.1, 0.06, 0.0), (0.19, 0.2, -0.42), (0.15, 0.03, -0.82)]
                    .map(|it| hips + Vec3::from(it));
                shape.rod(hip, knee, 0.13).rod(knee, foot, 0.1);
                shape.paint(DARK).rod(foot, foot + vec3(0.0, 0.13, -0.08), 0.085);
            }
        });
    })
}

fn add_helmet(shape: &mut Shape, paintwork: &Paintwork) {
    let (sides, rings) = [(12_u8, 8_u8), (8, 5), (6, 4), (4, 2)][shape.level];
    let way = |side: f32, ring: f32| {
        let (turn, rise) =
            (TAU * side / f32::from(sides), PI * ring / f32::from(rings) - FRAC_PI_2);
        vec3(turn.cos() * rise.cos(), rise.sin(), -turn.sin() * rise.cos())
    };
    for (side, ring) in (0..sides).flat_map(|side| (0..rings).map(move |ring| (side, ring))) {
        let (side, ring) = (f32::from(side), f32::from(ring));
        let middle = way(side + 0.5, ring + 0.5);
        let colour = match middle.y {
            -0.25..0.35 if middle.z < -0.2 => rgb(0x10151f),
            0.35..0.75 => paintwork.paint,
            _ => rgb(0xf7f6f1),
        };
        let corner = |(across, up): (f32, f32)| {
            let normal = way(side + across, ring + up);
            Vertex { normal, ..Vertex::at(normal * HELMET + vec3(0.0, -0.01, 0.07)) }
        };
        shape.finish(Finish::Paint).tint(colour);
        shape.polygon([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(corner));
    }
    shape.finish(Finish::Matte);
}

/// With the driver's gloves on it.
pub(super) fn steering_wheel(seat: &Seat, paintwork: &Paintwork) -> Model {
    let radius = seat.radius;
    detailed(|shape| {
        let Some(&sides) = [24_u8, 8].get(shape.level) else { return };
        let tube = if shape.level == 0 { 6_u8 } else { 3 };
        for (side, part) in (0..sides).flat_map(|side| (0..tube).map(move |part| (side, part))) {
            // A band marks the top, so that the eye can follow the turn.
            let is_top = side == 0 && shape.level == 0;
            let corner = |(along, round): (u8, u8)| {
                let turn = TAU * (f32::from(side + along) - 0.5) / f32::from(sides);
                let (sine, cosine) = (TAU * f32::from(part + round) / f32::from(tube)).sin_cos();
                let out = vec3(-turn.sin(), turn.cos(), 0.0);
                let normal = out * cosine + Vec3::Z * sine;
                Vertex { normal, ..Vertex::at(out * radius + normal * 0.0125) }
            };
            shape.paint(if is_top { 0xffc21a } else { DARK });
            shape.polygon([(0, 0), (1, 0), (1, 1), (0, 1)].map(corner));
        }
        if shape.level > 0 {
            return;
        }
        let boss = Vec3::Z * -0.025;
        shape.paint(0x5d626d).rod(boss, Vec3::NEG_Y * radius, 0.024);
        shape.both_sides(|shape| {
            shape.paint(0x5d626d).rod(boss, Vec3::X * radius, 0.024);
            let glove = vec3(radius, 0.012, 0.008);
            shape.tint(paintwork.paint * 0.8).lump(
                glove + vec3(0.012, -0.01, 0.025),
                [0.028, 0.045, 0.05],
                3,
            );
            for finger in [-1.5, -0.5, 0.5, 1.5] {
                let knuckle = glove + vec3(-0.004, 0.02 * finger, -0.008);
                shape.paint(0x3a3e49).lump(knuckle, [0.025, 0.012, 0.026], 5);
            }
        });
        shape.within(Affine3A::from_rotation_x(FRAC_PI_2), |shape| {
            shape.paint(DARK).lathe([0.0; 3], 12, &[(0.03, -0.2), (0.042, 0.0), (0.024, 0.008)]);
            shape.tint(paintwork.paint).lathe([0.0; 3], 12, &[(0.024, 0.008), (0.0, 0.01)]);
        });
    })
}
