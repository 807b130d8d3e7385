//! A player's forecast of an online race, against a server whose word comes late.

use chicane_physics::Controls;
use chicane_race::{
    Autopilot, Difficulty, Driver, Drivers, Entrant, Event, Forecast, Race, RaceSetup,
};

use crate::support::{EXPERT, car, stadium};

/// A quarter of a second, as at a round trip of 150 ms.
const AHEAD: usize = 30;

/// A whole race of four players and two rivals, as the server ran it, with each tick's controls.
fn official() -> (Race, Race, Vec<[Controls; 4]>) {
    let drivers = [Driver::Player; 4].into_iter().chain([EXPERT; 2]);
    let mut setup =
        RaceSetup::new(drivers.map(|it| Entrant::new("", car("hatch"), it)).collect(), 2);
    setup.rules.items = true;
    let grid = Race::new(stadium(200.0, "", ""), setup);
    let (mut race, mut rivals, mut inputs) = (grid.clone(), Drivers::new(&grid), Vec::new());
    let mut pilots = [0, 1, 2, 3].map(|car| Autopilot::new(&grid, car, Difficulty::Hard));
    while !race.is_over() {
        let players = pilots.each_mut().map(|pilot| pilot.controls(&race));
        race.step(rivals.controls(&race, &players));
        inputs.push(players);
    }
    (grid, race, inputs)
}

#[test]
fn corrections_are_small_and_eased_and_each_event_is_told_once() {
    let (mut shown, server, inputs) = official();
    let (mut forecast, mut errors, mut laps) =
        (Forecast::new(&shown, Some(1)), Vec::new(), Vec::new());
    let mut others_worst = 0.0_f32;
    for (tick, players) in inputs.iter().enumerate() {
        if tick >= AHEAD && tick % 6 == 0 {
            inputs[forecast.known().ticks() as usize..tick - AHEAD]
                .iter()
                .for_each(|it| forecast.confirm(it));
            let before = shown.clone();
            errors.extend(forecast.reconcile(&mut shown));
            for (was, is) in
                before.cars().iter().zip(shown.cars()).filter(|it| it.0.resets() == it.1.resets())
            {
                assert!(
                    was.pose_at(0.5).body.position.distance(is.pose_at(0.5).body.position) < 2e-3,
                    "a car jumped"
                );
                others_worst = others_worst
                    .max(was.state().pose.body.position.distance(is.state().pose.body.position));
            }
        }
        forecast.step(&mut shown, players[1]);
        laps.extend(shown.events().iter().filter_map(|it| {
            if let Event::Lap { car, lap, .. } = it { Some((*car, *lap)) } else { None }
        }));
    }
    inputs[forecast.known().ticks() as usize..].iter().for_each(|it| forecast.confirm(it));
    assert_eq!(forecast.known().state_hash(), server.state_hash());
    assert_eq!(forecast.replay().verify().unwrap().state_hash(), server.state_hash());

    errors.sort_by(f32::total_cmp);
    assert!(
        errors.len() > 800 && errors[errors.len() * 99 / 100] < 0.1,
        "{:?}",
        errors.last_chunk::<20>()
    );
    assert!(others_worst > 0.05, "nothing was ever guessed wrong, so nothing was eased");
    let told = laps.len();
    laps.sort_unstable();
    laps.dedup();
    // The very last may fall beyond the ticks that were shown.
    assert!(laps.len() == told && told >= 11, "{told} told of {laps:?}");
}

#[test]
fn a_copy_of_a_race_goes_on_as_the_race_does_through_a_crash() {
    let entrants =
        ["hatch", "rally", "racer"].map(|name| Entrant::new(name, car(name), Driver::Player));
    let mut race = Race::new(stadium(200.0, "", ""), RaceSetup::new(entrants.to_vec(), 1));
    let controls = [0.1, -0.3, 0.0].map(|steer| Controls::new(steer, 1.0, 0.0));
    let mut copy = race.clone();
    for _ in 0..2400 {
        copy = copy.clone();
        [&mut race, &mut copy].into_iter().for_each(|it| it.step(&controls));
    }
    assert!(race.cars().iter().any(|car| car.wall_hits() > 0));
    assert_eq!(copy.state_hash(), race.state_hash());
}
