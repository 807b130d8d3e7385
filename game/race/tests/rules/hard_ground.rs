//! Rivals on roads that are narrow, steep and slippery.

use std::f32::consts::PI;
use std::sync::Arc;

use chicane_race::{Car, Difficulty, RaceSetup, with_rivals};
use chicane_tracks::Track;
use glam::Vec2;
use rayon::prelude::*;
use serde_json::json;

use crate::support::{CARS, Heat, LEVELS, car, equal_cars, resets, shipped_track, stadium};

/// A stage of switchbacks and sweeps: 5 to 7 m wide, at up to 18% either way, on wet dirt, gravel or snow.
pub(crate) fn hard_stage(seed: u64) -> Arc<Track> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut between = |least: f32, most: f32| least + (most - least) * rng.f32();
    let (width, climb) =
        (between(5.0, 7.0), between(0.1, 0.18) * if seed.is_multiple_of(3) { -1.0 } else { 1.0 });
    let (mut place, mut heading, mut height) = (Vec2::ZERO, 0.0_f32, 0.0);
    let mut points = vec![json!({ "x": 0, "z": 0, "y": 0 })];
    let mut go = |metres: f32, turn: f32, steps: u8| {
        for _ in 0..steps {
            let (step, turn) = (metres / f32::from(steps), turn / f32::from(steps));
            place += Vec2::from_angle(heading + turn / 2.0) * step;
            (heading, height) = (heading + turn, height + climb * step);
            points.push(json!({ "x": place.x, "z": place.y, "y": height }));
        }
    };
    go(140.0, 0.0, 4);
    for way in [1.0, -1.0, 1.0, -1.0] {
        go(PI * between(10.0, 18.0), way * PI, 6);
        let sweep = way * between(0.0, 0.6);
        go(between(15.0, 40.0), 0.0, 2);
        [-sweep, sweep].into_iter().for_each(|turn| go(between(25.0, 40.0), turn, 3));
    }
    go(80.0, 0.0, 3);
    let (surface, weather) = [
        ("dirt", "rain"),
        ("gravel", "rain"),
        ("snow", "snow"),
        ("dirt", "rain"),
        ("tarmac", "rain"),
    ][seed as usize % 5];
    let barrier = ["tyres", "armco", "none", "stone"][seed as usize / 5 % 4];
    let file = json!({
        "format": 2, "name": format!("Hard {seed}"), "weather": weather, "landscape": { "scenery": 0 },
        "road": { "loop": false, "width": width, "surface": surface, "barrier": barrier, "runoff": between(1.0, 6.0), "points": points },
    });
    crate::support::track(&file.to_string())
}

#[test]
#[ignore = "takes half a minute or more"]
fn on_a_hundred_hard_stages_every_rival_finishes_in_every_car_and_few_need_a_reset() {
    const FIELD: usize = 4;
    let race = |seed: u64| {
        let track = hard_stage(seed);
        let results = CARS.into_iter().enumerate().map(|(index, name)| {
            let level = LEVELS[(index + seed as usize) % 4];
            let mut heat = Heat::of(&track, equal_cars(name, FIELD, level, 1, seed));
            heat.run_until(500.0, |race| race.is_over() || race.clock() > 300.0);
            let stuck = heat.race.cars().iter().filter(|car| !car.has_finished()).count() as u32;
            let hits: u32 = heat.race.cars().iter().map(Car::wall_hits).sum();
            if stuck + resets(&heat.race) > 0 {
                println!(
                    "{} {name} {level:?}: {stuck} stuck, {} resets, {hits} hits",
                    track.name,
                    resets(&heat.race)
                );
            }
            [stuck, resets(&heat.race), hits, heat.race.clock() as u32]
        });
        results.collect::<Vec<_>>()
    };
    let results: Vec<_> = (0..100).into_par_iter().flat_map(race).collect();
    let [stuck, resets, hits, time] =
        [0, 1, 2, 3].map(|column| results.iter().map(|row| row[column]).sum::<u32>());
    let cars = (results.len() * FIELD) as u32;
    println!("{cars} cars: {stuck} stuck, {resets} resets, {hits} wall hits, {time} s");
    assert!(stuck == 0 && resets * 50 < cars);
}

#[test]
fn on_a_narrow_grid_every_car_moves_forwards_at_the_green_light() {
    let mut heat =
        Heat::of(&stadium(400.0, r#""width":5,"#, ""), equal_cars("hatch", 6, LEVELS[1], 1, 0));
    heat.run_until(8.0, |race| {
        assert!(race.cars().iter().all(|car| car.state().speed > -0.2));
        race.cars().iter().all(|car| car.state().speed > 5.0)
    });
}

#[test]
fn on_loose_ground_rivals_slide_the_car_and_keep_it_off_the_walls() {
    let widest_drift = |name: &str| {
        let field = with_rivals(Vec::new(), 8, Difficulty::Expert, vec![car("rally")]);
        let boldest = field.into_iter().max_by_key(|it| it.character.as_ref().map(|it| it.loose));
        let setup = RaceSetup::new(Vec::from_iter(boldest), 1);
        let (mut heat, mut drift) = (Heat::of(&shipped_track(name), setup), 0.0_f32);
        heat.run_until(200.0, |race| {
            let state = race.cars()[0].state();
            drift = drift.max(state.drift_angle().abs() * f32::from(state.speed > 10.0));
            race.is_over()
        });
        assert_eq!((heat.first().wall_hits(), resets(&heat.race)), (0, 0), "{name}");
        drift.to_degrees()
    };
    let [tarmac, dirt, snow] = ["millbrook", "coyote-crossing", "vinterskog"].map(widest_drift);
    println!("{tarmac}° on tarmac, {dirt}° on dirt and {snow}° on snow");
    assert!(tarmac < 8.0 && dirt.min(snow) > 15.0);
}
