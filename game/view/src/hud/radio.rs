//! What the crew tells the driver: when to come in, what to do there, and what the weather will do.

use chicane_content::tr;
use chicane_content::words::figure;
use chicane_race::{Car, Race};

use super::Prompts;
use super::condition::name_of;

/// The call to come in shows this many metres before the pit zone, or a quarter of a short lap.
const PIT_CALL: f32 = 550.0;
/// Only fuel is worth a stop with less than this many laps to go.
const LAST_STOP: f32 = 1.2;
/// A part with this much damage is worth repairing.
const BROKEN: f32 = 0.5;
/// Rain is announced this many seconds ahead, in steps of this many.
const FORECAST: f32 = 40.0;
const FORECAST_STEP: f32 = 10.0;

/// The most urgent line, if there is any.
pub(super) fn advice(race: &Race, car: &Car) -> Option<String> {
    if let Some(left) = car.stop_left() {
        return Some(tr!("hud-in-service", seconds = figure(left, 1)));
    } else if race.is_in_pit_lane(car) {
        let may_stop = race.rules().has_stops() && !race.is_leaving_pits(car);
        return Some(if may_stop { tr!("hud-stop-at-boxes") } else { tr!("hud-limiter") });
    } else if car.kit().is_refuelling {
        return Some(tr!("hud-refuelling"));
    } else if car.state().fuel <= 0.0 {
        let why = tr!("hud-out-of-fuel");
        let how = || pit_directions(race, car).unwrap_or_else(|| tr!("hud-limp"));
        return Some(if race.is_short_of_fuel(car) {
            tr!("hud-pit-call", why = why, how = how())
        } else {
            why
        });
    }
    let call = reason_to_stop(race, car).zip(pit_directions(race, car));
    call.map(|(why, how)| tr!("hud-pit-call", why = why, how = how)).or_else(|| {
        let seconds = race.rain_due_in().filter(|&seconds| seconds < FORECAST)?;
        Some(tr!(
            "hud-rain-soon",
            seconds = (seconds / FORECAST_STEP).ceil() as u32 * FORECAST_STEP as u32
        ))
    })
}

/// How to choose tyres, while that can be done for a start or a stop that is near.
pub(super) fn tyre_choice(race: &Race, car: &Car, prompts: &Prompts) -> Option<String> {
    let is_coming_in = race.is_in_pit_lane(car) && !race.is_leaving_pits(car);
    let is_time = race.clock_of(car) < 0.0 || car.stop_left().is_some() || is_coming_in;
    (race.rules().wear && is_time).then(|| {
        tr!("hud-choose-tyres", tyres = name_of(car.tyres().next), button = &prompts.tyres)
    })
}

fn reason_to_stop(race: &Race, car: &Car) -> Option<String> {
    let done = car.progress().distance() as f32 / race.track().lap_length();
    let (tyres, wear) = (car.tyres(), race.rules().wear);
    Some(match () {
        () if race.is_short_of_fuel(car) => tr!("hud-refuel"),
        () if race.laps() as f32 - done < LAST_STOP || done < 0.2 => return None,
        () if wear && tyres.are_wrong_for(race.wetness()) => match tyres.compound {
            chicane_race::Compound::Wet => tr!("hud-needs-slicks"),
            _ => tr!("hud-needs-wets"),
        },
        () if wear && tyres.are_worn() => tr!("hud-tyres-worn"),
        () if car.damage().worst() > BROKEN => tr!("hud-needs-repairs"),
        () => return None,
    })
}

/// None unless the way into the pits is near.
fn pit_directions(race: &Race, car: &Car) -> Option<String> {
    let (road, pit) = (race.track().road(), race.track().supplies.pit?);
    let lane = pit.branch.map(|number| &road.branches()[number]);
    let (last_chance, open) = lane.map_or((pit.from + pit.length, pit.length), |lane| {
        (lane.from + lane.gain_at(lane.apart.start), 0.0)
    });
    let ahead = road.ahead(car.progress().position().distance, last_chance)?;
    if ahead > open + PIT_CALL.min(race.track().lap_length() / 4.0) {
        return None;
    }
    Some(match (lane.is_some(), race.pits_need_standstill(), pit.side > 0.0) {
        (true, _, false) => tr!("hud-lane-left"),
        (true, _, true) => tr!("hud-lane-right"),
        (false, true, false) => tr!("hud-stop-left"),
        (false, true, true) => tr!("hud-stop-right"),
        (false, false, false) => tr!("hud-roll-left"),
        (false, false, true) => tr!("hud-roll-right"),
    })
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
                advice(&race, &race.cars()[0]).map(|it| it.split(':').take(1).collect::<String>()),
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
                let said = race.cars().iter().find_map(|car| advice(&race, car));
                assert_eq!(said, None, "{laps} laps of {}", track.name);
            }
        }
    }
}
