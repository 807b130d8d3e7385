//! Rivals get past a player who is slow, and all over the road.

use std::sync::Arc;

use chicane_physics::{Controls, Obstacle, Pose};
use chicane_race::{Difficulty, Driver, Event, Race};
use chicane_tracks::{Track, shipped};
use glam::Vec3;
use rayon::prelude::*;

use crate::support::{Heat, LEVELS, on_road, resets};

/// Potters along at `speed`, weaving from side to side. `phase` is in radians.
fn weave(race: &Race, speed: f32, phase: f64) -> Controls {
    let (car, road) = (&race.cars()[0], race.track().road());
    let (body, distance) = (car.state().pose.body, car.progress().position().distance + 10.0);
    let lateral = (road.frame_at(distance).half_width - 2.5).min(3.0)
        * (race.clock() * 0.9 + phase).sin() as f32;
    let goal = on_road(race.track(), distance, lateral).position - body.position;
    let angle = 2.0 * car.spec().body.wheelbase * goal.dot(body.right()) / goal.length_squared();
    Controls::new(angle / car.state().steering_lock, speed - car.state().speed, 0.0)
}

/// The hardest blow that the player takes while five rivals pass, in m/s.
fn hardest_blow(track: &Arc<Track>, level: Difficulty, phase: f64) -> f32 {
    let mut field = vec![("hatch", Driver::Player)];
    field.extend(
        ["coupe", "hatch", "rally", "hatch", "coupe"].map(|name| (name, Driver::Rival(level))),
    );
    let mut heat = Heat::new(track, &field, 3);
    // The player is carried over the grid and up the road, so that it starts well ahead.
    let grid = heat.first().progress().position().distance;
    for metres in 0..300_u16 {
        let pose = on_road(track, grid + f32::from(metres), 0.0);
        let position = pose.point(Vec3::Y * if metres < 299 { 3.0 } else { 0.0 });
        heat.race.place_car(0, Pose { position, ..pose }, Vec3::ZERO);
        heat.tick(Controls::default());
    }
    assert_eq!(heat.first().place(), 1);
    let mut hardest = 0.0_f32;
    while heat.first().place() < 6 {
        heat.tick(weave(&heat.race, 11.0, phase));
        for event in heat.race.events() {
            if let Event::Impact(impact) = event
                && impact.car == 0
                && matches!(impact.obstacle, Obstacle::Car(_))
            {
                hardest = hardest.max(impact.severity);
            }
        }
        let field = || -> Vec<_> {
            heat.race.cars().iter().map(|car| (car.place(), car.progress().distance())).collect()
        };
        let name = &track.name;
        assert!(heat.race.clock() < 90.0, "on {name} the player was not passed: {:.0?}", field());
    }
    assert_eq!(resets(&heat.race), 0, "on {}", track.name);
    hardest
}

#[test]
fn rivals_pass_a_slow_weaving_player_without_ramming_it() {
    let races: Vec<_> = shipped().iter().zip(LEVELS.into_iter().rev().cycle()).collect();
    races.into_par_iter().for_each(|(source, level)| {
        let track = Arc::new(source.load().unwrap());
        let blows: Vec<_> = (3..9).map(|phase| hardest_blow(&track, level, phase.into())).collect();
        assert!(blows.iter().all(|&blow| blow < 1.0), "on {}: {blows:?} m/s", track.name);
    });
}
