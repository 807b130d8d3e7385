//! Help with the driving, for players who do as little or as badly as a small child.

use chicane_physics::Controls;
use chicane_race::{Driver, Entrant, Helper, PedalHelp, Race, RaceSetup, SteeringHelp};

use crate::support::{car, run_and_prove, shipped_track};

/// Holds one key for a second or so, and then another.
fn mashing(race: &Race, throttle: f32) -> Controls {
    let steer = fastrand::Rng::with_seed(race.ticks() / 100).i8(-1..=1);
    let mut controls = Controls::new(steer.into(), throttle, 0.0);
    controls.keyed = true;
    controls
}

/// Turns late towards the middle of the road ahead, with keys, and never lifts.
fn flat_out(race: &Race) -> Controls {
    let (car, road) = (&race.cars()[0], race.track().road());
    let (state, body) = (car.state(), car.state().pose.body);
    let goal = road.frame_at(car.progress().position().distance + 8.0 + 0.6 * state.speed).centre;
    let side = (goal - body.position).normalize().dot(body.right()) - 0.25 * state.yaw_rate();
    let mut controls = Controls::new(if side.abs() < 0.03 { 0.0 } else { side.signum() }, 1.0, 0.0);
    controls.keyed = true;
    controls
}

/// One lap, of at most so many seconds. Returns its time, and the walls that were hit.
fn lap(
    [track, name]: [&str; 2],
    kinds: (SteeringHelp, PedalHelp),
    own: impl Fn(&Race) -> Controls,
) -> (Option<f32>, u32) {
    let setup = RaceSetup::new(vec![Entrant::new("", car(name), Driver::Player)], 1);
    let mut race = Race::new(shipped_track(track), setup);
    let mut helper = Helper::new(&race, 0);
    while !race.is_over() && race.clock() < 300.0 {
        race.step(&[helper.help(&race, own(&race), kinds)]);
    }
    let car = &race.cars()[0];
    (car.timing().finish().map(|time| time.as_secs_f32()), car.wall_hits())
}

const OUTINGS: [[&str; 2]; 5] = [
    ["millbrook", "hatch"],
    ["pinwheel", "kart"],
    ["meridian", "coupe"],
    ["vinterskog", "rally"],
    ["daredevil-mesa", "racer"],
];

#[test]
fn with_all_of_it_a_child_who_mashes_the_keys_gets_round_nearly_as_fast_as_one_who_rests() {
    let all = (SteeringHelp::Full, PedalHelp::Both);
    for outing in OUTINGS {
        let (rested, hits) = lap(outing, all, |_| Controls::default());
        let (mashed, _) = lap(outing, all, |race| mashing(race, 0.0));
        assert!(hits == 0 && mashed.unwrap() < 1.4 * rested.unwrap(), "{outing:?}: {mashed:?}");
    }
}

#[test]
fn braking_help_spares_one_who_never_lifts_the_walls_and_costs_little_time() {
    for &outing in &OUTINGS[..4] {
        let (alone, hits) = lap(outing, (SteeringHelp::Off, PedalHelp::Off), flat_out);
        for steering in [SteeringHelp::Off, SteeringHelp::Edges] {
            let (time, helped_hits) = lap(outing, (steering, PedalHelp::Brakes), flat_out);
            let is_better = 2 * helped_hits < hits && time.unwrap() < 1.15 * alone.unwrap();
            assert!(
                is_better,
                "{outing:?} {steering:?}: {time:?} {helped_hits}, against {alone:?} {hits}"
            );
        }
    }
}

#[test]
fn help_at_the_edges_brings_home_one_who_never_steers() {
    let laps = [SteeringHelp::Off, SteeringHelp::Edges]
        .map(|steering| lap(OUTINGS[0], (steering, PedalHelp::Both), |_| Controls::default()));
    assert!(laps[0].0.is_none() && laps[1].0.is_some_and(|time| time < 100.0), "{laps:?}");
}

#[test]
fn the_player_can_still_stop_and_a_helped_lap_is_proved() {
    let setup = RaceSetup::new(vec![Entrant::new("", car("kart"), Driver::Player)], 1);
    let race = Race::new(shipped_track("pinwheel"), setup);
    let (mut helper, mut slowest) = (Helper::new(&race, 0), f32::MAX);
    run_and_prove(race, |race| {
        let is_braking = (8.0..12.0).contains(&race.clock()) && slowest > 0.5;
        slowest = if is_braking { race.cars()[0].state().speed } else { slowest };
        let own = Controls::new(0.0, 0.0, is_braking.into());
        helper.help(race, own, (SteeringHelp::Full, PedalHelp::Both))
    });
    assert!(slowest <= 0.5, "{slowest}");
}
