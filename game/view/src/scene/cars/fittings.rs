//! All that is fixed to a car's skin: lamps, grilles, arches, mirrors, wings and numbers.

use std::f32::consts::PI;

use chicane_engine::gfx::rgb;
use chicane_physics::BodyShape;
use glam::{Affine3A, Vec3};

use super::bodywork::{Bodywork, CARBON, TRIM};
use crate::scene::finishes::Finish;
use crate::scene::shape::{Shape, laid_forwards, moved, turned};
use crate::scene::signs::Sign;

const HEADLAMP: u32 = 0xfff6dc;
const STRAKE: u32 = 0x4a4f5c;
const MIRROR: u32 = 0x1b3050;
const STEEL: u32 = 0x747a86;

/// The middle of the right headlamp, and of the right tail lamp.
pub(super) fn lamps(car: &Bodywork) -> [Vec3; 2] {
    let head = match car.spec.body.shape {
        BodyShape::Racer => {
            Vec3::new(0.82 * car.half_width(0.04), car.shoulder(0.04) - 0.02, car.z(0.03))
        }
        _ => Vec3::new(0.7 * car.half_width(0.0), car.shoulder(0.0) - 0.08, car.z(0.0)),
    };
    [head, Vec3::new(0.68 * car.half_width(1.0), car.shoulder(1.0) - 0.11, car.z(1.0))]
}

/// A space whose front is the car's tail.
fn at_tail(car: &Bodywork) -> Affine3A {
    moved([0.0, 0.0, car.z(1.0)]) * turned(2.0)
}

/// A flat one that faces -Z. Lamps and trim have no sides, which would be slivers and sparkle.
fn disc(shape: &mut Shape, centre: [f32; 3], radius: f32) {
    let sides = [12, 6, 4][shape.level];
    shape.within(laid_forwards(centre), |shape| {
        _ = shape.lathe([0.0; 3], sides, &[(radius, 0.0), (0.0, 0.0)])
    });
}

/// Likewise, with one width at its foot and another at its top.
fn trapezium(shape: &mut Shape, foot: [f32; 3], [low, high]: [f32; 2], height: f32) {
    let corners = [(low, 0.0), (-low, 0.0), (-high, height), (high, height)];
    shape.face(&corners.map(|(width, y)| Vec3::from(foot) + Vec3::new(width / 2.0, y, 0.0)));
}

/// White, for the actor to tint.
pub(super) fn tail_lamps(car: &Bodywork, shape: &mut Shape) {
    const OUT: f32 = -0.008;
    let (Vec3 { x, y, .. }, half) = (lamps(car)[1], car.half_width(1.0));
    shape.place = at_tail(car);
    shape.finish(Finish::Glow).both_sides(|shape| match car.spec.body.shape {
        BodyShape::Hatch => {
            trapezium(shape, [x - 0.02, y - 0.05, OUT], [0.38 * half, 0.46 * half], 0.1);
            shape.panel([0.25 * half, y + 0.035, OUT], [0.5 * half, 0.03]);
        }
        BodyShape::Coupe => {
            [-0.12, 0.04].into_iter().for_each(|offset| disc(shape, [x + offset, y, OUT], 0.06))
        }
        BodyShape::Rally => _ = shape.panel([x - 0.02, y, OUT], [0.48 * half, 0.1]),
        BodyShape::Racer => {
            shape
                .panel([0.42 * half, y + 0.02, OUT], [0.84 * half, 0.04])
                .panel([0.8 * half, y - 0.08, OUT], [0.06, 0.16]);
        }
    });
}

pub(super) fn add(car: &Bodywork, shape: &mut Shape) {
    let body = &car.spec.body;
    // The chassis, which stops daylight showing through the arches.
    let inside = car.spec.wheel(1).centre.x.min(car.spec.wheel(3).centre.x)
        - car.spec.wheel(3).width / 2.0
        - 0.08;
    let top = car.deck(0.12).min(car.shoulder(0.12)) - 0.06;
    shape
        .finish(Finish::Matte)
        .paint(0x101116)
        .block([0.0, body.clearance, 0.0], [2.0 * inside, top - body.clearance, 0.8 * body.length]);
    let (rear, radius) = car.arches()[1];
    let length = 0.5 + rear.z / body.length;
    let top = car.deck(length).min(car.shoulder(length)) - 0.06;
    let extent = [2.0 * inside - 0.02, top - body.clearance, 1.4 * radius];
    shape.block([0.0, body.clearance, rear.z], extent);
    shape.within(at_tail(car), |shape| tail(car, shape));
    shape.within(moved([0.0, 0.0, car.z(0.0)]), |shape| nose(car, shape));
    shape.both_sides(|shape| wing(car, shape));
    if shape.level == 2 {
        return;
    }
    shape.both_sides(|shape| {
        car.arches().into_iter().for_each(|arch| flare(car, shape, arch));
        mirror(car, shape);
    });
    let (number, door) = (Sign::Number(car.livery.number), 0.5);
    let (low, high) = (body.clearance + 0.16, car.shoulder(door) - 0.09);
    let side = (high - low).min(0.42);
    let out = car.half_width(door - 0.05).max(car.half_width(door + 0.05)) + 0.004;
    for quarters in [1.0, -1.0] {
        shape.within(turned(quarters), |shape| {
            _ = shape.sign(number, [0.0, (low + high) / 2.0, -out], [1.1 * side, side])
        });
    }
}

/// On a stalk from the foot of the right window.
fn mirror(car: &Bodywork, shape: &mut Shape) {
    let length = car.design.cabin[0].0 + 0.09;
    let foot = car.cabin_section(length)[0];
    let base = Vec3::new(foot.x + 0.12, car.shoulder(length).max(foot.y) + 0.07, foot.z);
    shape.finish(Finish::Matte).paint(TRIM).rod(foot, base + Vec3::Y * 0.02, 0.04);
    shape.finish(Finish::Paint).tint(car.livery.paint).block(base.into(), [0.2, 0.11, 0.08]);
    shape.within(moved(base.into()) * turned(2.0), |shape| {
        shape.finish(Finish::Matte).paint(MIRROR).panel([0.0, 0.055, -0.044], [0.165, 0.075]);
    });
}

/// A lip round a wheel arch, and the dark well inside it.
fn flare(car: &Bodywork, shape: &mut Shape, (centre, radius): (Vec3, f32)) {
    let steps = [8, 4][shape.level];
    let ring = |step: usize| {
        let (sine, cosine) = (PI * (1.08 * step as f32 / steps as f32 - 0.04)).sin_cos();
        [
            (-0.3, 0.0),
            (car.design.flare, -0.005),
            (car.design.flare, 0.025),
            (-0.012, 0.05 + car.design.flare),
        ]
        .map(|(out, wider)| {
            let point = centre + Vec3::new(0.0, sine, -cosine) * (radius + wider);
            let length = 0.5 + point.z / car.spec.body.length;
            let height = point.y.min(car.shoulder(length) - 0.02);
            Vec3::new(car.half_width(length) + out, height, point.z)
        })
    };
    for (here, next) in (0..steps).map(|step| (ring(step), ring(step + 1))) {
        for edge in 0..3 {
            match edge == 0 || car.spec.body.shape == BodyShape::Hatch {
                true => shape.finish(Finish::Matte).paint(TRIM),
                false => shape.finish(Finish::Paint).tint(car.livery.paint),
            };
            shape.face(&[here[edge], here[edge + 1], next[edge + 1], next[edge]]);
        }
    }
    let ([_, a, b, c], [_, d, e, f]) = (ring(0), ring(steps));
    let inside = |point: Vec3| point - Vec3::X * (car.design.flare + 0.012);
    shape.face(&[inside(a), c, b, a]).face(&[d, e, f, inside(d)]);
}

fn nose(car: &Bodywork, shape: &mut Shape) {
    let (half, floor, top, lamp) =
        (car.half_width(0.0), car.floor(0.0), car.shoulder(0.0), lamps(car)[0]);
    shape.finish(Finish::Matte).paint(TRIM);
    shape.block([0.0, floor - 0.03, 0.12], [2.0 * car.half_width(0.01), 0.035, 0.32]);
    trapezium(shape, [0.0, floor + 0.03, -0.004], [1.5 * half, 1.25 * half], 0.42 * (top - floor));
    if car.spec.body.shape == BodyShape::Racer {
        let on_wing = |length: f32, out: f32| {
            let back = car.z(length) - car.z(0.0);
            Vec3::new(out * car.half_width(length), car.shoulder(length) + 0.035, back)
        };
        let glass =
            [on_wing(0.03, 0.74), on_wing(0.075, 0.78), on_wing(0.075, 0.92), on_wing(0.03, 0.92)];
        shape.finish(Finish::Lamp).paint(HEADLAMP).both_sides(|shape| _ = shape.face(&glass));
        return;
    }
    shape.panel([0.0, lamp.y, -0.004], [1.9 * half, 0.13]);
    shape.finish(Finish::Lamp).paint(HEADLAMP).both_sides(|shape| {
        trapezium(shape, [lamp.x - 0.02, lamp.y - 0.045, -0.008], [0.34 * half, 0.46 * half], 0.09);
        if car.spec.body.shape == BodyShape::Rally {
            for x in [0.11, 0.33] {
                shape.within(laid_forwards([x, lamp.y - 0.07, 0.0]), |shape| {
                    shape.finish(Finish::Matte).paint(TRIM);
                    shape.lathe([0.0; 3], 10, &[(0.06, 0.0), (0.11, 0.08), (0.0, 0.08)]);
                });
                disc(shape.paint(HEADLAMP), [x, lamp.y - 0.07, -0.085], 0.085);
            }
        }
    });
}

fn tail(car: &Bodywork, shape: &mut Shape) {
    const OUT: f32 = -0.004;
    let (half, floor, lamp) = (car.half_width(1.0), car.floor(1.0), lamps(car)[1]);
    let is_racer = car.spec.body.shape == BodyShape::Racer;
    // The valance is narrow, so that the tyres show on either side of it.
    shape.finish(Finish::Matte).paint(TRIM);
    shape.taper([0.0, floor - 0.15, 0.21], [1.2 * half, 0.2, 0.4], [1.5 * half, 0.4]);
    trapezium(shape, [0.0, floor - 0.15, OUT], [1.2 * half, 1.5 * half], 0.2);
    let depth = if is_racer { lamp.y - floor + 0.05 } else { 0.16 };
    shape.panel([0.0, lamp.y + 0.08 - depth / 2.0, OUT], [1.86 * half, depth]);
    if shape.level == 2 {
        return;
    }
    let plate = (lamp.y - floor - 0.19).clamp(0.09, 0.14);
    let centre = [0.0, lamp.y - 0.11 - plate / 2.0, -0.012];
    shape.sign(Sign::Advert(car.livery.number + 3), centre, [4.0 * plate, plate]);
    shape.finish(Finish::Matte).both_sides(|shape| {
        for x in [0.33, 0.45, 0.57].into_iter().filter(|_| is_racer) {
            // The strakes of its diffuser.
            shape.paint(STRAKE).panel([x * half, floor - 0.04, -0.01], [0.022, 0.2]);
        }
        for x in if is_racer { [0.06, 0.18] } else { [0.42 * half, 0.42 * half + 0.115] } {
            disc(shape.paint(STEEL), [x, floor - 0.06, -0.014], 0.052);
            disc(shape.paint(0x08080a), [x, floor - 0.06, -0.018], 0.034);
        }
    });
}

/// The right half of the wing, and whatever else marks out the shape.
fn wing(car: &Bodywork, shape: &mut Shape) {
    let (body, livery) = (&car.spec.body, car.livery);
    let (half, roof) = (body.width / 2.0, car.cabin_section(car.design.cabin[3].0)[2]);
    let (span, chord, height, length) = match body.shape {
        BodyShape::Hatch => (roof.x, 0.3, roof.y, car.design.cabin[3].0 + 0.03),
        BodyShape::Coupe => (0.8 * half, 0.2, car.deck(0.97) + 0.075, 0.972),
        BodyShape::Rally => (0.84 * half, 0.3, car.deck(0.95) + 0.27, 0.955),
        BodyShape::Racer => (0.94 * half, 0.38, 0.98 * body.height, 0.96),
    };
    let colour = match body.shape {
        BodyShape::Hatch => livery.paint,
        BodyShape::Rally => livery.markings,
        BodyShape::Coupe | BodyShape::Racer => rgb(CARBON),
    };
    shape.within(moved([0.0, height, car.z(length)]) * Affine3A::from_rotation_x(-0.16), |shape| {
        shape
            .finish(Finish::Paint)
            .tint(colour)
            .block([span / 2.0, 0.001, 0.0], [span, 0.045, chord]);
        if matches!(body.shape, BodyShape::Rally | BodyShape::Racer) {
            shape.tint(livery.markings).block([span, -0.16, 0.0], [0.025, 0.24, chord + 0.06]);
            if shape.place.matrix3.determinant() > 0.0 {
                shape.cast_block([0.0; 3], [2.0 * span, 0.05, chord]);
            }
        }
    });
    shape.finish(Finish::Matte).paint(TRIM);
    if body.shape != BodyShape::Hatch {
        let foot = car.deck(length) - 0.03;
        let extent = [0.035, height - foot, 0.7 * chord];
        shape.taper([0.55 * span, foot, car.z(length)], extent, [0.03, 0.45 * chord]);
    }
    match body.shape {
        BodyShape::Rally => {
            shape.taper([0.0, body.height - 0.03, car.z(0.47)], [0.34, 0.08, 0.3], [0.3, 0.2]);
            for (centre, radius) in car.arches() {
                let base = [centre.x + 0.03, 0.09, centre.z + radius + 0.05];
                shape.tint(livery.markings).block(base, [0.3, centre.y - 0.12, 0.015]);
            }
        }
        BodyShape::Racer => {
            let (front, back) = (car.z(0.6), car.z(0.94));
            shape.finish(Finish::Paint).paint(CARBON);
            let extent = [0.025, 0.97 * body.height - car.deck(0.9), back - front];
            shape.block([0.0, car.deck(0.9), (front + back) / 2.0], extent);
        }
        BodyShape::Hatch | BodyShape::Coupe => {}
    }
}
