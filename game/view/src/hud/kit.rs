//! The item that the car carries.

use chicane_content::tr;
use chicane_race::{Car, Item, Race};
use glam::{Vec2, vec2};

use super::Prompts;
use super::pen::Pen;

pub(super) const SIZE: Vec2 = vec2(170.0, 58.0);

pub(super) fn item(pen: &mut Pen, race: &Race, car: &Car, prompts: &Prompts) {
    let name = match car.kit().item {
        _ if !race.rules().items => return,
        None => {
            pen.plate(Vec2::ZERO, SIZE, pen.shade().faded(0.6));
            pen.text(&tr!("hud-no-item"), SIZE / 2.0, pen.label(22.0).centred());
            return;
        }
        Some(Item::Boost) => tr!("hud-item-boost"),
        Some(Item::Oil) => tr!("hud-item-oil"),
        Some(Item::Shield) => tr!("hud-item-shield"),
        Some(_) => tr!("hud-item-fuel"),
    };
    let ink = pen.palette.panel;
    pen.plate(Vec2::ZERO, SIZE, pen.palette.accent);
    pen.text(&name, vec2(SIZE.x / 2.0 + 2.0, 21.0), pen.figures(32.0).coloured(ink).centred());
    let lettering = pen.words(17.0).coloured(ink).centred();
    pen.text(&prompts.item, vec2(SIZE.x / 2.0 - 3.0, 46.0), lettering);
}
