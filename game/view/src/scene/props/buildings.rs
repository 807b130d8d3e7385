//! Houses, offices and a circuit's buildings. Each has footings below its base.

use chicane_engine::gfx::rgb;
use chicane_tracks::{HouseStyle, PropKind};
use glam::{Affine3A, Vec2, Vec3};

use super::{ModelKey, people, shops};
use crate::scene::finishes::{Finish, SEATS};
use crate::scene::shape::{Shape, moved, turned};
use crate::scene::signs::Sign;
use crate::scene::windows::{LIT_ROW, WINDOWS};

pub(super) const WHITE: u32 = 0xf3f1ea;
pub(super) const STEEL: u32 = 0x8a919e;
pub(super) const DARK: u32 = 0x2c303b;
pub(super) const BRIGHT: [u32; 4] = [0xe0392f, 0x1f6fd6, 0xffc52b, 0x14a37f];
pub(super) const NEON: [u32; 4] = [0xff4fa0, 0x3fe0ff, 0xffb63d, 0xa97bff];
const FOOTING: f32 = 4.0;
const STOREY: f32 = 3.7;

/// Walls that go on down into the ground, and their shadow.
pub(super) fn walls(shape: &mut Shape, [x, z]: [f32; 2], [width, height, depth]: [f32; 3]) {
    shape
        .block([x, -FOOTING, z], [width, height + FOOTING, depth])
        .cast_block([x, 0.0, z], [width, height, depth]);
}

/// A row of so many panes that faces -Z. `row` chooses which are lit at night.
pub(super) fn windows(shape: &mut Shape, centre: [f32; 3], size: [f32; 2], panes: f32, row: usize) {
    let from = Vec2::new((row / 8 * 3) as f32 + 0.14, row as f32 + 0.15);
    let corners = [from / WINDOWS, (from + Vec2::new(panes - 0.17, 0.7)) / WINDOWS];
    shape.within(Affine3A::IDENTITY, |shape| {
        shape.finish(Finish::Windows).paint(0xffffff).picture(centre.into(), size.into(), corners);
    });
}

/// Builds on each wall of a box, as if it were the front, given its width and its number.
pub(super) fn each_wall(
    shape: &mut Shape,
    [width, depth]: [f32; 2],
    build: impl Fn(&mut Shape, f32, usize),
) {
    shape.around(4, |shape, wall| {
        let (across, out) = if wall % 2 == 0 { (width, depth) } else { (depth, width) };
        shape.within(moved([0.0, 0.0, -out / 2.0 - 0.03]), |shape| build(shape, across, wall));
    });
}

/// A roof whose ridge runs along Z, with gables in the colour that the shape holds.
pub(super) fn gabled_roof(
    shape: &mut Shape,
    colour: u32,
    eaves: f32,
    [width, rise, depth]: [f32; 3],
) {
    shape.taper([0.0, eaves, 0.0], [width, rise, depth], [0.0, depth]);
    let (slope, pitch) = ((width / 2.0).hypot(rise) + 0.7, rise.atan2(width / 2.0));
    shape.paint(colour).both_sides(|shape| {
        shape.place *= moved([0.0, eaves + rise, 0.0]) * Affine3A::from_rotation_z(-pitch);
        shape.block([slope / 2.0 - 0.1, 0.01, 0.0], [slope, 0.28, depth + 1.0]);
    });
    let ends = [-0.5, 0.5].map(|end| {
        [(-0.55, 0.0), (0.55, 0.0), (0.0, rise)]
            .map(|(x, y)| Vec3::new(x * width, eaves + y, end * depth))
    });
    shape.cast(ends.concat(), 0.25);
}

pub(super) fn house(shape: &mut Shape, key: &ModelKey) {
    let (wall, roof, plan) = (key.pick(key.palette.walls), key.pick(key.palette.roofs), [9.6, 7.8]);
    walls(shape.paint(wall), [0.0; 2], [plan[0], 5.2, plan[1]]);
    match key.palette.houses {
        HouseStyle::Villa => {
            _ = shape.paint(roof).taper([0.0, 5.2, 0.0], [11.0, 2.0, 9.0], [3.0, 0.0])
        }
        HouseStyle::Adobe => {
            _ = shape
                .block([-1.8, 5.2, 1.0], [5.0, 2.4, 5.0])
                .paint(roof)
                .block([0.0, 2.7, -4.3], [7.0, 0.2, 1.0])
        }
        _ => gabled_roof(shape, roof, 5.2, [plan[0], 2.7, plan[1]]),
    }
    if shape.level == 0 {
        shape.paint(0xa88a78).block([2.4, 5.2, 1.5], [0.8, 2.8, 0.8]);
        shape.paint(key.pick(BRIGHT)).block([0.0, 0.0, -plan[1] / 2.0], [1.2, 2.2, 0.16]);
    }
    if key.palette.houses == HouseStyle::Chalet {
        shape
            .paint(WHITE)
            .block([0.0, -FOOTING, 0.0], [plan[0] + 0.02, FOOTING + 2.7, plan[1] + 0.02]);
    }
    if shape.level == 0 && key.palette.houses != HouseStyle::Adobe {
        balcony(
            shape,
            plan,
            if key.palette.houses == HouseStyle::Villa { 0x3f6f78 } else { 0x6b4730 },
        );
    }
    let shutters = key.pick([0x2f7d62, 0x2f66a8, WHITE, 0x8a3a30]);
    each_wall(shape, plan, |shape, across, wall| {
        for (number, (x, y)) in
            [(-0.3, 1.6), (0.3, 1.6), (-0.3, 4.0), (0.3, 4.0)].into_iter().enumerate()
        {
            if shape.level == 0 {
                shape.paint(shutters).panel([x * across, y, 0.01], [2.5, 1.3]);
                shape.paint(WHITE).panel([x * across, y, 0.0], [1.5, 1.5]);
            }
            let room = key.variant + 5 * wall + 7 * number;
            let lit = if room.is_multiple_of(3) { room } else { LIT_ROW + 8 * room };
            windows(shape, [x * across, y, -0.02], [1.25, 1.25], 2.0, lit);
        }
    });
}

/// Across the front of a house, with boxes along its rail.
fn balcony(shape: &mut Shape, [width, depth]: [f32; 2], colour: u32) {
    let front = -depth / 2.0 - 0.8;
    shape.paint(colour).block([0.0, 2.6, front + 0.4], [0.9 * width, 0.2, 0.8]);
    for baluster in -7..=7 {
        shape.block([0.062 * width * baluster as f32, 2.8, front + 0.04], [0.3, 0.6, 0.06]);
    }
    shape.block([0.0, 3.35, front + 0.04], [0.9 * width, 0.14, 0.14]);
    for x in [-0.3, 0.0, 0.3] {
        shape.paint(0xe8485c).taper([x * width, 3.49, front + 0.04], [1.5, 0.22, 0.3], [1.2, 0.1]);
    }
}

/// A city block, or a tower that steps in as it rises.
pub(super) fn offices(shape: &mut Shape, key: &ModelKey) {
    let (size, wall) = (key.size, rgb(key.pick(key.palette.walls)));
    let stages: &[(f32, f32)] = match (key.kind, key.variant % 3) {
        (PropKind::Tower, 0) => &[(1.0, 0.55), (0.8, 0.82), (0.55, 0.95)],
        (PropKind::Tower, 1) => &[(1.0, 0.18), (0.82, 0.95)],
        _ => &[(1.0, 0.95)],
    };
    let (mut foot, neon) = (0.0, key.pick(NEON));
    for &(share, top) in stages {
        let (plan, top) = ([size.x * share - 0.4, size.z * share - 0.4], top * size.y);
        shape.shading = [14.0, 0.0, 0.8];
        walls(shape.tint(wall), [0.0; 2], [plan[0], top, plan[1]]);
        shape.shading = [1.0, 0.0, 1.0];
        shape.tint(wall * 0.8).block([0.0, top, 0.0], [plan[0] + 0.4, 0.5, plan[1] + 0.4]);
        each_wall(shape, plan, |shape, across, side| {
            let storeys = ((top - foot) / STOREY) as usize;
            for storey in usize::from(foot == 0.0 && key.palette.has_streets)..storeys {
                let y = foot + (storey as f32 + 0.55) * (top - foot) / storeys as f32;
                let row = key.variant + storey + 11 * side;
                let extent = [across - 2.0, [1.7, 2.4][key.variant % 2]];
                windows(shape, [0.0, y, 0.0], extent, (across / 2.4).round(), row);
            }
            // Piers part the bands of glass into windows.
            let panes = (across / 2.4).round();
            let piers = if shape.level == 0 { panes as usize + 1 } else { 0 };
            for pier in (0..piers).step_by(2) {
                let (x, base) =
                    ((across - 2.0) * (0.5 - pier as f32 / panes), foot.max(STOREY + 0.8));
                shape
                    .finish(Finish::Matte)
                    .tint(wall * 0.92)
                    .block([x, base, 0.0], [0.7, top - base, 0.4]);
            }
            if key.palette.has_streets {
                let height = if key.kind == PropKind::Tower { top - 0.3 } else { STOREY + 0.6 };
                let size =
                    [across, shape.bold(if key.kind == PropKind::Tower { 0.4 } else { 0.2 })];
                shape.finish(Finish::Lamp).paint(neon).panel([0.0, height, -0.05], size);
            }
        });
        foot = top;
    }
    if key.palette.has_streets {
        shops::build(shape, key);
    }
    shape.paint(STEEL).block([2.0, foot, 1.0], [5.0, 0.05 * size.y + 0.8, 4.0]);
    if key.kind == PropKind::Tower {
        shape.rod([-2.0, foot, 0.0], [-2.0, foot + 9.0, 0.0], 0.35);
    } else if key.variant.is_multiple_of(3) {
        shape.paint(DARK).block([0.0, foot, -7.0], [13.0, 3.8, 0.3]);
        shape.sign(Sign::Advert(key.variant + 1), [0.0, foot + 2.1, -7.2], [12.4, 3.1]);
    }
}

pub(super) fn pits(shape: &mut Shape, key: &ModelKey) {
    walls(shape.paint(WHITE), [0.0, 0.8], [40.0, 4.6, 10.4]);
    walls(shape, [0.0, 2.0], [38.0, 7.5, 7.0]);
    shape
        .finish(Finish::Canopy)
        .block([0.0, 4.4, 0.0], [40.0, 0.35, 12.0])
        .finish(Finish::Matte)
        .paint(BRIGHT[0])
        .block([0.0, 7.5, 1.0], [40.0, 0.45, 10.0]);
    windows(shape, [0.0, 6.3, -1.55], [36.0, 1.9], 16.0, key.variant);
    for bay in 0..6 {
        let x = (bay as f32 - 2.5) * 6.5;
        shape
            .paint([DARK, STEEL][usize::from((bay + key.variant).is_multiple_of(3))])
            .panel([x, 1.6, -4.42], [5.2, 3.2]);
        shape.paint(BRIGHT[(bay + key.variant) % 4]).panel([x, 3.6, -4.42], [5.2, 0.6]);
        shape.paint(WHITE).taper([x, 4.7, -5.9], [6.5, 1.15, 0.0], [6.5, 0.1]);
        shape.sign(Sign::Advert(bay + key.variant), [x, 5.3, -5.97], [4.4, 1.1]);
    }
}

pub(super) fn grandstand(shape: &mut Shape, key: &ModelKey) {
    const ROWS: usize = 8;
    let (width, colour) = (35.0, key.pick([BRIGHT[0], BRIGHT[1]]));
    walls(shape.paint(0xcfccc4), [0.0, -6.3], [width, 1.7, 0.4]);
    walls(shape, [0.0, 6.2], [width, 10.2, 0.5]);
    for row in 0..ROWS {
        let (y, z) = (1.5 + 0.9 * row as f32, -6.0 + 1.5 * row as f32);
        let from = Vec2::new(0.37 * (row + key.variant) as f32, row as f32 / SEATS.y);
        let seats = [from, from + Vec2::new(width / 0.62, 1.0) / SEATS];
        if shape.level < 2 {
            shape.finish(Finish::Matte).paint(0x414a6a).panel([0.0, y + 0.45, z], [width, 0.9]);
            people::seated_row(
                shape,
                Vec3::new(0.0, y + 0.75, z + 0.3),
                width,
                key.seed(row as i32),
            );
        } else {
            shape.finish(Finish::Crowd).paint(0xffffff);
            shape.picture(Vec3::new(0.0, y + 0.6, z), Vec2::new(width, 1.2), seats);
        }
        let tread = [(1.0, 1.5), (1.0, 0.0), (-1.0, 0.0), (-1.0, 1.5)]
            .map(|(x, back)| Vec3::new(x * width / 2.0, y + 0.9, z + back));
        shape.finish(Finish::Matte).paint(0x59617a).face(&tread);
    }
    shape.both_sides(|shape| {
        let side = [(-FOOTING, -6.5), (2.6, -6.5), (9.6, 6.0), (-FOOTING, 6.0)]
            .map(|(y, z)| Vec3::new(width / 2.0, y, z));
        shape.finish(Finish::Cloth).paint(0xcfccc4).face(&side).finish(Finish::Matte);
        for x in [5.8, 17.3] {
            shape.paint(WHITE).rod([x, 8.0, 6.0], [x, 10.8, 6.0], 0.35);
            shape.rod([x, 7.5, 4.0], [x, 11.55, -2.3], 0.25);
        }
    });
    shape.within(moved([0.0, 11.0, 0.8]) * Affine3A::from_rotation_x(0.1), |shape| {
        // From afar the stripes draw together, or a row of stands would shimmer.
        let (stripes, blend) = ([colour, WHITE].map(rgb), (0.6 * shape.least_thickness).min(0.25));
        for bay in 0..9 {
            shape
                .finish(Finish::Canopy)
                .tint(stripes[bay % 2].lerp(stripes[1 - bay % 2], blend))
                .taper([(bay as f32 - 4.0) * 4.0, 0.01, 0.0], [4.0, 0.7, 12.0], [1.5, 12.0]);
        }
        shape.cast_block([0.0; 3], [36.0, 0.5, 12.0]);
    });
    for board in 0..5 {
        let centre = [(board as f32 - 2.0) * 7.0, 0.9, -6.53];
        shape.sign(Sign::Advert(board + key.variant), centre, [6.0, 1.5]);
    }
}

pub(super) fn hut(shape: &mut Shape, key: &ModelKey) {
    walls(shape.paint(WHITE), [0.0; 2], [2.4, 2.5, 2.4]);
    shape
        .paint(0xff7a1f)
        .taper([0.0, 2.5, 0.0], [3.0, 0.7, 3.0], [0.4, 0.4])
        .block([0.0, 0.6, 0.0], [2.46, 0.4, 2.46]);
    each_wall(shape, [2.4; 2], |shape, _, wall| {
        windows(shape, [0.0, 1.75, 0.0], [1.9, 0.8], 2.0, key.variant + wall)
    });
}

pub(super) fn tent(shape: &mut Shape, key: &ModelKey) {
    shape.shading = [2.2, 0.0, 0.8];
    walls(shape.paint(WHITE), [0.0; 2], [5.2, 2.2, 5.2]);
    shape.paint(DARK).panel([0.0, 0.95, -2.63], [2.4, 1.9]).around(4, |shape, _| {
        for stripe in 0..5 {
            let [left, right] =
                [stripe, stripe + 1].map(|edge| Vec3::new(3.0 - 1.2 * edge as f32, 2.3, -3.0));
            shape.paint([key.pick(BRIGHT), WHITE][stripe % 2]).face(&[left, right, Vec3::Y * 4.5]);
            shape.face(&[left - Vec3::Y * 0.35, right - Vec3::Y * 0.35, right, left]);
        }
    });
    shape.within(turned(0.5), |shape| _ = shape.cast_lathe([0.0; 3], &[(3.3, 2.2), (0.0, 4.5)]));
}
