//! The item that the car carries, and advice on fuel.

use chicane_race::{Car, Item, Race};
use glam::{Vec2, vec2};

use super::Prompts;
use super::pen::Pen;

pub(super) const SIZE: Vec2 = vec2(170.0, 58.0);
/// The call to refuel shows this many metres before the pit zone, or a quarter of a short lap.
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
    if car.state().fuel <= 0.0 {
        return Some(match race.is_short_of_fuel(car) {
            true => "Out of fuel: limp to the blue zone, and take it under 60 km/h",
            false => "Out of fuel",
        });
    }
    let (track, pit) = (race.track(), race.track().supplies.pit?);
    let to_its_end = track.road().wrap(pit.from + pit.length - car.progress().position().distance);
    let call = PIT_CALL.min(track.lap_length() / 4.0);
    match (car.kit().is_refuelling, pit.side > 0.0) {
        (true, _) => Some("Refuelling"),
        _ if to_its_end > pit.length + call || !race.is_short_of_fuel(car) => None,
        (false, true) => Some("Refuel now: keep right through the blue zone, under 60 km/h"),
        (false, false) => Some("Refuel now: keep left through the blue zone, under 60 km/h"),
    }
}

#[cfg(test)]
mod tests {
    use chicane_physics::Controls;
    use chicane_race::Difficulty;
    use chicane_tracks::Track;

    use super::*;
    use crate::line_up::{LineUp, Usual};

    #[test]
    fn a_car_that_never_stops_is_called_in_and_then_told_that_it_is_dry() {
        let json =
            br#"{ "format": 1, "name": "Ring", "pit": { "from": 20, "to": 80, "side": "left" },
            "road": { "points": [{ "x": 0, "z": 0 }, { "x": 100, "z": -100 }, { "x": 0, "z": -200 },
            { "x": -100, "z": -100 }] } }"#;
        let usual = Usual { cars: 1, difficulty: Difficulty::Easy, autopilot: false };
        let line_up = LineUp { fuel: true, laps: Some(3), ..LineUp::default() };
        let mut race = line_up.race(Track::from_json("ring", json).unwrap(), usual).unwrap();
        let mut heard = Vec::new();
        while race.cars()[0].state().fuel > 0.0 && race.clock() < 200.0 {
            // Flat out round the outer wall, away from the zone.
            race.step(&[Controls::new(0.0, 1.0, 0.0)]);
            heard.extend(fuel_advice(&race, &race.cars()[0]).and_then(|it| it.split(':').next()));
        }
        heard.dedup();
        assert!(heard.ends_with(&["Refuel now", "Out of fuel"]), "{heard:?}");
    }

    #[test]
    fn no_car_is_called_in_with_a_full_tank() {
        for track in chicane_tracks::shipped() {
            for laps in [2, 3] {
                let usual = Usual { cars: 20, difficulty: Difficulty::Easy, autopilot: true };
                let line_up = LineUp { fuel: true, laps: Some(laps), ..LineUp::default() };
                let race = line_up.race(track.load().unwrap(), usual).unwrap();
                let advice = race.cars().iter().find_map(|car| fuel_advice(&race, car));
                assert_eq!(advice, None, "{laps} laps of {}", track.name);
            }
        }
    }
}
