//! Every car round every shipped track on on/off keys, with the default assists.

use std::sync::Arc;

use chicane_race::{Car, Difficulty};
use chicane_tracks::{Track, shipped};

use crate::key_driver::KeyDriver;
use crate::support::{CARS, Heat, car, lap_time};

fn lap_with_keys(track: &Arc<Track>, name: &str) -> Car {
    let (mut heat, mut driver) = (Heat::solo(track, name), KeyDriver::new(track, &car(name)));
    while !heat.race.is_over() {
        heat.tick(driver.drive(&heat.race));
        let (state, place) = (heat.state(), heat.distance());
        let has_spun = state.drift_angle().abs() >= 0.6 && state.speed >= 4.0;
        assert!(!has_spun, "{name} spun at {place} m of {}", track.name);
        assert!(heat.race.clock() < 300.0, "{name} is stuck at {place} m of {}", track.name);
    }
    heat.first().clone()
}

#[test]
#[ignore = "races on every track"]
fn a_late_driver_on_keys_laps_near_the_best_rival_and_beats_the_easiest() {
    for track in shipped().iter().map(|it| Arc::new(it.load().unwrap())) {
        for name in CARS {
            let [best, easiest] =
                [Difficulty::Expert, Difficulty::Easy].map(|level| lap_time(&track, name, level));
            let car = lap_with_keys(&track, name);
            let time = car.timing().laps()[0].as_secs_f32();
            let summary = format!(
                "{name} on {}: {time} s, against {best} and {easiest}; {} wall hits",
                track.name,
                car.wall_hits()
            );
            println!("{summary} {:.3}", time / best);
            assert!(car.resets() == 0 && time < 1.15 * best && time < easiest, "{summary}");
        }
    }
}
