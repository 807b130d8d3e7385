//! Signs, lamps, gantries, and the small things that cars knock over.

use chicane_tracks::PropKind;
use glam::{Affine3A, Vec2, Vec3};

use super::ModelKey;
use super::buildings::{BRIGHT, DARK, STEEL, WHITE};
use crate::scene::finishes::Finish;
use crate::scene::shape::{Shape, laid_forwards, turned};
use crate::scene::signs::Sign;

pub(super) const START_LIGHTS: usize = 5;
/// The height of what a gantry or a footbridge carries, in metres.
const BEAM: f32 = 2.0;
const BULB: u32 = 0xfff0c8;

fn post(shape: &mut Shape, x: f32, height: f32, thickness: f32) {
    shape
        .paint(STEEL)
        .rod([x, -1.5, 0.0], [x, height, 0.0], thickness)
        .cast_block([x, 0.0, 0.0], [thickness, height, thickness]);
}

pub(super) fn billboard(shape: &mut Shape, key: &ModelKey) {
    [-3.5, 3.5].into_iter().for_each(|x| post(shape, x, 2.8, 0.25));
    shape.paint(WHITE).solid([0.0, 2.6, 0.0], [10.0, 2.9, 0.3]);
    shape.around(2, |shape, side| {
        _ = shape.sign(Sign::Advert(key.variant + 3 * side), [0.0, 4.05, -0.17], [9.7, 2.6])
    });
}

pub(super) fn flag(shape: &mut Shape, key: &ModelKey) {
    post(shape, 0.0, 8.0, 0.11);
    let hem = |step: usize| {
        Vec3::new(0.4 * step as f32, 7.9 - 0.05 * step as f32, [0.0, 0.14, -0.1, 0.12][step])
    };
    for (step, band) in (0..3).flat_map(|step| (0..3).map(move |band| (step, band))) {
        let [top, bottom] = [band, band + 1].map(|band| Vec3::Y * -0.9 * band as f32);
        shape.finish(Finish::Cloth).paint(if band == 1 { WHITE } else { key.pick(BRIGHT) });
        shape.face(&[
            hem(step) + top,
            hem(step) + bottom,
            hem(step + 1) + bottom,
            hem(step + 1) + top,
        ]);
    }
}

/// A gantry or a footbridge.
pub(super) fn span(shape: &mut Shape, key: &ModelKey) {
    let Vec3 { x: width, y: height, z: depth } = key.size;
    let (is_gantry, under) = (key.kind == PropKind::Gantry, height - BEAM);
    let leg = (0.08 * width).min(if is_gantry { 1.0 } else { 2.6 });
    let colour = if is_gantry { DARK } else { 0x35558f };
    shape.both_sides(|shape| {
        let x = 0.41 * width + leg / 2.0;
        shape
            .paint(colour)
            .block([x, -3.0, 0.0], [leg, height + 3.2, depth])
            .cast_block([x, 0.0, 0.0], [leg, height, depth]);
        shape.paint(BRIGHT[0]).block([x, 1.0, 0.0], [leg + 0.06, 1.2, depth + 0.06]);
    });
    let (base, size) = ([0.0, under, 0.0], [0.82 * width, BEAM, 0.9 * depth]);
    shape.paint(colour).solid(base, size);
    let boards = ((size[0] / 7.6) as usize).max(1);
    let board = [(size[0] / boards as f32 - 0.3).min(7.4), BEAM - 0.25];
    shape.around(2, |shape, _| {
        for number in 0..boards {
            let x = (number as f32 + 0.5 - boards as f32 / 2.0) * size[0] / boards as f32;
            let advert = if is_gantry {
                3 * (number % 2) * usize::from(boards > 2)
            } else {
                key.variant + number
            };
            shape.sign(Sign::Advert(advert), [x, under + BEAM / 2.0, -size[2] / 2.0 - 0.02], board);
        }
    });
    if is_gantry {
        shape.paint(0x14151a).block([0.0, under - 1.1, 0.0], [5.2, 1.1, 0.5]);
    }
}

pub(super) fn start_light_places(gantry: &ModelKey) -> [Vec3; START_LIGHTS] {
    std::array::from_fn(|number| Vec3::new(number as f32 - 2.0, gantry.size.y - BEAM - 0.55, 0.0))
}

/// White, for its actor to tint. It shows on both sides of its housing.
pub(super) fn start_light(shape: &mut Shape, _: &ModelKey) {
    shape.finish(Finish::Glow).around(2, |shape, _| {
        shape.place *= laid_forwards([0.0, 0.0, -0.25]);
        shape.lathe([0.0; 3], 12, &[(0.38, 0.0), (0.0, 0.08)]);
    });
}

pub(super) fn board(shape: &mut Shape, key: &ModelKey) {
    let (width, top) = (key.size.x, key.size.y);
    let (sign, height) = match key.kind {
        PropKind::Board50 => (Sign::Distance(0), 1.5),
        PropKind::Board100 => (Sign::Distance(1), 1.5),
        PropKind::Board150 => (Sign::Distance(2), 1.5),
        _ => (Sign::Chevrons, 1.0),
    };
    // Its posts are dark and stout, so that they show above a steel barrier from far away.
    for x in [-0.3 * width, 0.3 * width] {
        shape.paint(DARK).rod([x, -1.5, 0.14], [x, top - 0.1, 0.14], 0.2);
        shape.cast_block([x, 0.0, 0.14], [0.2, top - height, 0.2]);
    }
    let (base, size) = ([0.0, top - height, 0.0], [width, height, 0.1]);
    shape.paint(if height > 1.2 { BRIGHT[0] } else { DARK }).solid(base, size);
    shape.within(turned(2.0), |shape| {
        shape.paint(STEEL).panel([0.0, top - height / 2.0, -0.08], [width, height]);
    });
    let [from, to] = sign.corners();
    let corners = if key.kind == PropKind::ChevronLeft { [to, from] } else { [from, to] };
    let centre = Vec3::new(0.0, top - height / 2.0, -0.06);
    shape.finish(Finish::Sign).paint(0xffffff);
    shape.picture(centre, Vec2::new(width, height) - 0.14, corners);
}

pub(super) fn lamp_post(shape: &mut Shape, _: &ModelKey) {
    post(shape, 0.0, 8.2, 0.2);
    shape
        .rod([0.0, 8.08, 0.0], [0.0, 8.92, -1.5], 0.14)
        .block([0.0, 8.85, -1.9], [0.45, 0.15, 1.1]);
    shape.finish(Finish::Lamp).paint(BULB);
    shape.taper([0.0, 8.68, -1.95], [0.3, 0.17, 0.7], [0.42, 0.95]);
}

pub(super) fn floodlight(shape: &mut Shape, _: &ModelKey) {
    post(shape, 0.0, 22.0, 0.5);
    shape.paint(DARK).block([0.0, 21.5, 0.0], [4.0, 2.5, 0.6]).finish(Finish::Lamp).paint(BULB);
    for bulb in 0..8 {
        let centre = [(bulb % 4) as f32 * 0.95 - 1.425, 22.15 + (bulb / 4) as f32 * 1.15, -0.33];
        shape.panel(centre, [0.75, 0.9]);
    }
}

pub(super) fn clutter(shape: &mut Shape, key: &ModelKey) {
    let (size, sides, foot) = (key.size.to_array(), [10, 5][shape.level], [0.0; 3]);
    match key.kind {
        PropKind::Cone => {
            shape
                .finish(Finish::Canopy)
                .paint(0xff6a1a)
                .block([0.0, 0.005, 0.0], [0.45, 0.035, 0.45])
                .lathe(foot, sides, &[(0.17, 0.04), (0.12, 0.3)]);
            shape.lathe(foot, sides, &[(0.08, 0.48), (0.035, 0.7), (0.0, 0.7)]).paint(WHITE);
            shape.lathe(foot, sides, &[(0.12, 0.3), (0.08, 0.48)]);
            shape.cast_lathe(foot, &[(0.2, 0.0), (0.0, 0.75)]);
            return;
        }
        PropKind::Barrel => {
            shape.paint(key.pick(BRIGHT)).lathe(foot, sides, &[(0.0, 0.0), (0.3, 0.0), (0.3, 0.3)]);
            shape.lathe(foot, sides, &[(0.3, 0.6), (0.3, 0.9), (0.0, 0.88)]).paint(WHITE);
            shape.lathe(foot, sides, &[(0.3, 0.3), (0.3, 0.6)]);
        }
        PropKind::TyreStack => {
            for tyre in 0..4 {
                shape.paint([DARK, key.pick([WHITE, BRIGHT[0]])][tyre % 2]);
                let outline = [(0.0, 0.0), (0.3, 0.0), (0.36, 0.125), (0.3, 0.25), (0.0, 0.18)];
                shape.lathe(
                    [0.0, 0.25 * tyre as f32, 0.0],
                    sides,
                    &outline[usize::from(tyre > 0)..4 + usize::from(tyre == 3)],
                );
            }
        }
        _ => {
            let [body, straps] = if key.kind == PropKind::Bale {
                [0xe6c565, 0xb08f3e]
            } else {
                [0xc2935a, 0x8a6238]
            };
            shape.paint(body).block([0.0, 0.01, 0.0], size);
            for side in [-1.0, 1.0] {
                let strap = Affine3A::from_translation(Vec3::X * side * 0.3 * size[0]);
                shape.within(strap, |shape| {
                    _ = shape.paint(straps).block(foot, [0.07, size[1] + 0.02, size[2] + 0.02])
                });
            }
        }
    }
    shape.cast_block(foot, [0.85 * size[0], size[1], 0.85 * size[2]]);
}
