//! The item that the car carries, and advice on fuel.

use chicane_content::tr;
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

pub(super) fn fuel_advice(race: &Race, car: &Car) -> Option<String> {
    if car.state().fuel <= 0.0 {
        return Some(match race.is_short_of_fuel(car) {
            true => tr!("hud-limp-to-pit"),
            false => tr!("hud-out-of-fuel"),
        });
    }
    let (track, pit) = (race.track(), race.track().supplies.pit?);
    let to_its_end = track.road().wrap(pit.from + pit.length - car.progress().position().distance);
    let call = PIT_CALL.min(track.lap_length() / 4.0);
    match (car.kit().is_refuelling, pit.side > 0.0) {
        (true, _) => Some(tr!("hud-refuelling")),
        _ if to_its_end > pit.length + call || !race.is_short_of_fuel(car) => None,
        (false, true) => Some(tr!("hud-refuel-right")),
        (false, false) => Some(tr!("hud-refuel-left")),
    }
}

#[cfg(test)]
mod tests {
    use chicane_content::car_library;
    use chicane_physics::Controls;
    use chicane_race::{Difficulty, Driver, Entrant, RaceSetup, with_rivals};
    use chicane_tracks::Track;

    use super::*;

    fn race_for_fuel(track: Track, driver: Driver, rivals: usize, laps: u32) -> Race {
        let first = Entrant::new("", car_library::load(None).unwrap(), driver);
        let entrants = with_rivals(vec![first], rivals, Difficulty::Easy, Vec::new());
        let mut setup = RaceSetup::new(entrants, laps);
        setup.rules.fuel = true;
        Race::new(track.into(), setup)
    }

    #[test]
    fn a_car_that_never_stops_is_called_in_and_then_told_that_it_is_dry() {
        let json =
            br#"{ "format": 1, "name": "Ring", "pit": { "from": 20, "to": 80, "side": "left" },
            "road": { "points": [{ "x": 0, "z": 0 }, { "x": 100, "z": -100 }, { "x": 0, "z": -200 },
            { "x": -100, "z": -100 }] } }"#;
        let mut race = race_for_fuel(Track::from_json("ring", json).unwrap(), Driver::Player, 0, 3);
        let mut heard = Vec::new();
        while race.cars()[0].state().fuel > 0.0 && race.clock() < 200.0 {
            // Flat out round the outer wall, away from the zone.
            race.step(&[Controls::new(0.0, 1.0, 0.0)]);
            heard.extend(
                fuel_advice(&race, &race.cars()[0])
                    .map(|it| it.split(':').take(1).collect::<String>()),
            );
        }
        heard.dedup();
        assert!(heard.ends_with(&["Refuel now", "Out of fuel"].map(String::from)), "{heard:?}");
    }

    #[test]
    fn no_car_is_called_in_with_a_full_tank() {
        for track in chicane_tracks::shipped() {
            for laps in [2, 3] {
                let race =
                    race_for_fuel(track.load().unwrap(), Driver::Rival(Difficulty::Easy), 19, laps);
                let advice = race.cars().iter().find_map(|car| fuel_advice(&race, car));
                assert_eq!(advice, None, "{laps} laps of {}", track.name);
            }
        }
    }
}
