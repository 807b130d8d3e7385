//! The item that the car carries.

use chicane_content::tr;
use chicane_engine::overlay::Rgba;
use chicane_race::{Car, Item, Race};
use glam::{Vec2, vec2};

use super::Prompts;
use super::pen::Pen;

pub(super) const SIZE: Vec2 = vec2(190.0, 58.0);
/// Of the icon, which is about 40 across.
const MIDDLE: Vec2 = vec2(33.0, 29.0);

type Outline = &'static [(i8, i8)];

/// Each icon's solid shapes, and then what is cut out of them.
const BOLT: [&[Outline]; 2] = [&[&[(7, -22), (-14, 4), (-2, 4), (-7, 22), (14, -5), (2, -5)]], &[]];
const DROP: [&[Outline]; 2] = [
    &[&[
        (0, -22),
        (9, -8),
        (14, 2),
        (15, 9),
        (12, 16),
        (6, 20),
        (0, 21),
        (-6, 20),
        (-12, 16),
        (-15, 9),
        (-14, 2),
        (-9, -8),
    ]],
    &[&[(-10, 6), (-7, 6), (-5, 12), (0, 14), (0, 17), (-7, 15)]],
];
const SHIELD: [&[Outline]; 2] = [
    &[&[
        (0, -21),
        (8, -17),
        (17, -15),
        (17, 1),
        (12, 13),
        (0, 22),
        (-12, 13),
        (-17, 1),
        (-17, -15),
        (-8, -17),
    ]],
    &[&[(0, -15), (7, -12), (12, -11), (12, 1), (8, 10), (0, 16)]],
];
const CAN: [&[Outline]; 2] = [
    &[
        &[(-15, -7), (-4, -19), (16, -19), (16, 20), (-15, 20)],
        &[(-19, -16), (-14, -21), (-8, -15), (-13, -10)],
    ],
    &[
        &[(-1, -15), (12, -15), (12, -11), (-4, -11)],
        &[(-9, -1), (-6, -4), (10, 12), (7, 15)],
        &[(7, -4), (10, -1), (-6, 15), (-9, 12)],
    ],
];

pub(super) fn item(pen: &mut Pen, race: &Race, car: &Car, prompts: &Prompts) {
    let (name, icon, colour) = match car.kit().item {
        _ if !race.rules().items => return,
        None => {
            pen.plate(Vec2::ZERO, SIZE, pen.shade().faded(0.6));
            pen.text_within(
                &tr!("hud-no-item"),
                SIZE / 2.0,
                SIZE.x - 24.0,
                pen.label(22.0).centred(),
            );
            return;
        }
        Some(Item::Boost) => (tr!("hud-item-boost"), BOLT, 0xffc21a),
        Some(Item::Oil) => (tr!("hud-item-oil"), DROP, 0xb99af5),
        Some(Item::Shield) => (tr!("hud-item-shield"), SHIELD, 0x5cd0ff),
        Some(_) => (tr!("hud-item-fuel"), CAN, 0xff7a59),
    };
    let (colour, tile) = (Rgba::rgb(colour), 2.0 * MIDDLE.x);
    pen.plate(Vec2::ZERO, SIZE.with_x(tile), colour);
    pen.plate(Vec2::X * tile, SIZE - Vec2::X * tile, pen.shade());
    for (outlines, ink) in icon.into_iter().zip([pen.palette.panel, colour]) {
        for outline in outlines {
            let corner = |&(x, y): &(i8, i8)| pen.pixel(MIDDLE + vec2(x.into(), y.into()));
            let corners: Vec<_> = outline.iter().map(corner).collect();
            pen.canvas.polygon(&corners, ink);
        }
    }
    let room = SIZE.x - tile - 20.0;
    pen.text_within(&name, vec2(tile + 13.0, 21.0), room, pen.figures(27.0).coloured(colour));
    pen.text_within(&prompts.item, vec2(tile + 9.0, 45.0), room, pen.label(16.0));
}
