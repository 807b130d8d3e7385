//! The item that the car carries, and advice on fuel.

use chicane_race::{Car, Item, Race};
use glam::{Vec2, vec2};

use super::Prompts;
use super::pen::Pen;

pub(super) const SIZE: Vec2 = vec2(170.0, 58.0);
/// The call to refuel shows this many metres before the pit zone.
const PIT_CALL: f32 = 450.0;

pub(super) fn item(pen: &mut Pen, race: &Race, car: &Car, prompts: &Prompts) {
    let name = match car.kit().item {
        _ if !race.setup().rules.items => return,
        None => {
            pen.plate(Vec2::ZERO, SIZE, pen.shade().faded(0.6));
            pen.text("NO ITEM", SIZE / 2.0, pen.label(22.0).centred());
            return;
        }
        Some(Item::Boost) => "BOOST",
        Some(Item::Oil) => "OIL",
        Some(Item::Shield) => "SHIELD",
        Some(_) => "FUEL",
    };
    let ink = pen.palette.panel;
    pen.plate(Vec2::ZERO, SIZE, pen.palette.accent);
    pen.text(name, vec2(SIZE.x / 2.0 + 2.0, 21.0), pen.figures(32.0).coloured(ink).centred());
    pen.text(
        &prompts.item,
        vec2(SIZE.x / 2.0 - 3.0, 46.0),
        pen.words(17.0).coloured(ink).centred(),
    );
}

pub(super) fn fuel_advice(race: &Race, car: &Car) -> Option<&'static str> {
    let (track, pit) = (race.track(), race.track().supplies.pit?);
    let to_its_end = track.road().wrap(pit.from + pit.length - car.progress().position().distance);
    match (car.kit().is_refuelling, pit.side > 0.0) {
        (true, _) => Some("Refuelling"),
        _ if to_its_end > pit.length + PIT_CALL || !race.is_short_of_fuel(car) => None,
        (false, true) => Some("Fuel is low: keep right through the blue zone, under 60 km/h"),
        (false, false) => Some("Fuel is low: keep left through the blue zone, under 60 km/h"),
    }
}
