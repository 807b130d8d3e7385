//! A player's prediction of an online race, against a server whose ticks come late.

use chicane_physics::Controls;
use chicane_race::{
    Autopilot, Difficulty, Driver, Drivers, Entrant, Event, Prediction, Race, RaceSetup,
};

use crate::support::{EXPERT, car, stadium};

/// A quarter of a second, as at a round trip of 150 ms.
const AHEAD: usize = 30;

/// A whole race of four players and two rivals, as the server ran it, with each tick's controls.
fn official() -> (Race, Race, Vec<[Controls; 4]>) {
    let drivers = [Driver::Player; 4].into_iter().chain([EXPERT; 2]);
    let mut setup =
        RaceSetup::new(drivers.map(|driver| Entrant::new("", car("hatch"), driver)).collect(), 2);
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
fn corrections_are_small_and_eased_and_each_event_is_reported_once() {
    let (mut shown, server, inputs) = official();
    let (mut prediction, mut errors, mut laps) =
        (Prediction::new(&shown, Some(1)), Vec::new(), Vec::new());
    let mut others_worst = 0.0_f32;
    let confirm_up_to = |prediction: &mut Prediction, tick: usize| {
        let confirmed = prediction.confirmed().ticks() as usize;
        inputs[confirmed..tick].iter().for_each(|players| prediction.confirm(players));
    };
    for (tick, players) in inputs.iter().enumerate() {
        if tick >= AHEAD && tick % 6 == 0 {
            confirm_up_to(&mut prediction, tick - AHEAD);
            let before = shown.clone();
            errors.extend(prediction.reconcile(&mut shown));
            let cars = before.cars().iter().zip(shown.cars());
            for (was, is) in cars.filter(|(was, is)| was.resets() == is.resets()) {
                let jump = was.pose_at(0.5).body.position.distance(is.pose_at(0.5).body.position);
                assert!(jump < 2e-3, "a car jumped");
                let error = was.state().pose.body.position.distance(is.state().pose.body.position);
                others_worst = others_worst.max(error);
            }
        }
        prediction.step(&mut shown, players[1]);
        laps.extend(shown.events().iter().filter_map(|event| {
            if let Event::Lap { car, lap, .. } = event { Some((*car, *lap)) } else { None }
        }));
    }
    confirm_up_to(&mut prediction, inputs.len());
    assert_eq!(prediction.confirmed().state_hash(), server.state_hash());
    assert_eq!(prediction.replay().verify().unwrap().state_hash(), server.state_hash());

    errors.sort_by(f32::total_cmp);
    let worst = &errors[errors.len() * 99 / 100..];
    assert!(errors.len() > 800 && worst[0] < 0.1, "{worst:?}");
    assert!(others_worst > 0.05, "nothing was ever guessed wrong, so nothing was eased");
    let reported = laps.len();
    laps.sort_unstable();
    laps.dedup();
    // The very last may fall beyond the ticks that were shown.
    assert!(laps.len() == reported && reported >= 11, "{reported} reported of {laps:?}");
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
        race.step(&controls);
        copy.step(&controls);
    }
    assert!(race.cars().iter().any(|car| car.wall_hits() > 0));
    assert_eq!(copy.state_hash(), race.state_hash());
}
