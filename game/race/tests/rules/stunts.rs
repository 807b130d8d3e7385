//! Loops, corkscrews and wall rides: speed alone holds a car on them.

use std::sync::Arc;

use chicane_physics::Controls;
use chicane_race::{Difficulty, Driver, Race, stunt_faults};
use chicane_tracks::{Severity, Track};
use serde_json::json;

use crate::support::{CARS, EXPERT, Heat, on_road, resets, stadium, track};

const LOOP: &str = r#"{"kind":"loop","at":1000}"#;
const CORKSCREW: &str = r#"{"kind":"corkscrew","at":1000,"side":"left"}"#;
const WALL: &str = r#"{"kind":"wall_ride","at":478,"bank":90}"#;

fn with(stunts: &str) -> Arc<Track> {
    stadium(800.0, "", &format!(r#""landscape":{{"scenery":0}},"stunts":[{stunts}],"#))
}

#[test]
fn every_car_clears_each_stunt_at_the_easiest_level_and_the_hardest() {
    for stunt in [LOOP, CORKSCREW, WALL] {
        let track = with(stunt);
        assert!(stunt_faults(&track).is_empty(), "{stunt}");
        for (name, level) in
            CARS.into_iter().flat_map(|name| [(name, Difficulty::Easy), (name, Difficulty::Expert)])
        {
            let (mut heat, mut least_up) =
                (Heat::new(&track, &[(name, Driver::Rival(level))], 1), 1.0_f32);
            heat.run_until(120.0, |race| {
                least_up = least_up.min(race.cars()[0].state().pose.body.up().y);
                race.cars()[0].progress().distance() > 1400.0
            });
            assert_eq!(
                (resets(&heat.race), heat.first().wall_hits()),
                (0, 0),
                "{name} {level:?} {stunt}"
            );
            assert!(least_up < if stunt == WALL { 0.15 } else { -0.95 }, "{least_up} {stunt}");
        }
    }
}

#[test]
fn a_car_that_is_too_slow_falls_and_its_reset_gives_it_a_run_up() {
    let track = with(LOOP);
    let stunt = track.road().stunts()[0];
    let mut heat = Heat::solo(&track, "hatch");
    for metre in (0..stunt.from as usize).step_by(5) {
        heat.launch(0, on_road(&track, metre as f32, 0.0), 27.0);
        heat.tick(Controls::default());
    }
    let mut has_fallen = false;
    heat.run_until(60.0, |race| {
        let state = race.cars()[0].state();
        has_fallen |= state.is_airborne() && state.velocity.y < -10.0;
        has_fallen && state.pose.body.position.y < 3.0
    });
    heat.tick_with_reset();
    assert!(resets(&heat.race) == 1 && heat.distance() > 0.0);
    assert!(stunt.from - heat.first().progress().position().distance > 350.0);

    let mut heat = Heat::new(&track, &[("hatch", EXPERT)], 1);
    heat.run_until(60.0, |race| race.cars()[0].progress().distance() > stunt.at.into());
    heat.tick_with_reset();
    heat.run_until(150.0, Race::is_over);
    assert_eq!(resets(&heat.race), 1);
}

#[test]
fn a_loop_that_no_shipped_car_can_clear_is_an_error_and_one_that_only_some_can_is_a_warning() {
    // The loop comes straight after a hairpin.
    let points = [
        [0, 0],
        [150, 0],
        [230, 0],
        [270, 0],
        [289, 0],
        [300, 0],
        [311, -4],
        [315, -15],
        [311, -26],
        [300, -30],
        [289, -30],
        [270, -30],
        [230, -30],
        [150, -30],
        [0, -30],
        [-120, -60],
        [-220, -100],
        [-290, -60],
        [-240, 0],
        [-130, 0],
    ]
    .map(|[x, z]| json!({ "x": x, "z": z }));
    for (surface, severity) in [("snow", Severity::Error), ("tarmac", Severity::Warning)] {
        let road = json!({ "width": 8, "surface": surface, "points": points });
        let stunts = json!([{ "kind": "loop", "at": 415, "height": 80 }]);
        let file = json!({ "format": 2, "name": "Tall", "stunts": stunts, "road": road });
        let faults = stunt_faults(&track(&file.to_string()));
        let found: Vec<_> = faults.iter().map(|it| (it.path.as_str(), it.severity)).collect();
        assert_eq!(found, [("stunts[0]", severity)]);
    }
}
