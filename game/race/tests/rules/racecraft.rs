//! Rivals race each other: they pass, err, share a hairpin, and ram nobody.

use std::sync::Arc;

use chicane_physics::{Controls, Obstacle, TICK};
use chicane_race::{
    Autopilot, Car, Difficulty, Driver, Entrant, Event, Race, RaceSetup, with_rivals,
};
use chicane_tracks::Track;
use rayon::prelude::*;

use crate::support::{CARS, Heat, car, equal_cars, resets, shipped_track};

const CIRCUITS: [&str; 7] = [
    "millbrook",
    "kingsfield",
    "meridian",
    "capo-sirena",
    "adler-pass",
    "coyote-crossing",
    "thunder-basin",
];

/// Counts the cars that leave the road, or meet a wall, within two seconds of a blow from behind.
#[derive(Default)]
struct Marshal {
    hit_at: [Option<f64>; 20],
    rammed: u32,
    /// From behind, in m/s.
    hardest: f32,
}

impl Marshal {
    fn watch(&mut self, race: &Race) {
        for event in race.events() {
            if let Event::Impact(hit) = event
                && let Obstacle::Car(other) = hit.obstacle
            {
                let [own, theirs] = [hit.car, other].map(|car| race.cars()[car].state().pose.body);
                if (own.position - theirs.position).dot(own.forward()) > 2.5 && hit.severity > 0.3 {
                    self.hit_at[hit.car] = Some(race.clock());
                    self.hardest = self.hardest.max(hit.severity);
                }
            }
        }
        for (car, hit_at) in race.cars().iter().zip(&mut self.hit_at) {
            let beyond =
                car.progress().position().lateral.abs() - car.progress().frame().half_width;
            let is_off = beyond > 1.0 && car.progress().branch().is_none()
                || car.state().drift_angle().abs() > 1.0;
            if let Some(at) = hit_at.take_if(|at| is_off && race.clock() < *at + 2.0) {
                println!(
                    "rammed: {} seed {} at {at:.1} s, {} {:.0} m",
                    race.track().name,
                    race.setup().seed,
                    car.entrant().name,
                    car.progress().position().distance
                );
                self.rammed += 1;
            }
        }
    }
}

struct Story {
    winner_from: usize,
    mistakes: u32,
    places_changed: usize,
    resets: u32,
    wall_hits: u32,
    marshal: Marshal,
}

fn story(track: &Arc<Track>, seed: u64) -> Story {
    let setup = equal_cars(CARS[seed as usize % 4], 8, Difficulty::Hard, track.laps, seed);
    let (mut heat, mut marshal) = (Heat::of(track, setup), Marshal::default());
    heat.run_until(600.0, |race| {
        marshal.watch(race);
        race.is_over()
    });
    let cars = heat.race.cars();
    Story {
        winner_from: cars[heat.race.standings()[0]].grid_place(),
        mistakes: cars.iter().map(Car::mistakes).sum(),
        places_changed: cars.iter().map(|car| car.place().abs_diff(car.grid_place())).sum(),
        resets: resets(&heat.race),
        wall_hits: cars.iter().map(Car::wall_hits).sum(),
        marshal,
    }
}

#[test]
#[ignore = "takes half a minute or more"]
fn in_fifty_races_of_equal_cars_pole_wins_at_most_half_and_nobody_is_rammed_off() {
    let tracks = CIRCUITS.map(shipped_track);
    let stories: Vec<_> =
        (0..50).into_par_iter().map(|seed| story(&tracks[seed as usize % 7], seed)).collect();
    let wins: Vec<_> =
        (1..=8).map(|place| stories.iter().filter(|it| it.winner_from == place).count()).collect();
    let mistakes: Vec<_> = stories.iter().map(|it| it.mistakes).collect();
    let total = |of: fn(&Story) -> u32| stories.iter().map(of).sum::<u32>();
    let hardest = stories.iter().map(|it| it.marshal.hardest).fold(0.0, f32::max);
    println!(
        "wins by grid place {wins:?}\nmistakes {mistakes:?}\nhardest blow from behind {hardest}"
    );
    println!(
        "places changed {}, resets {}, wall hits {}",
        total(|it| it.places_changed as u32),
        total(|it| it.resets),
        total(|it| it.wall_hits)
    );
    assert!(wins[0] <= 25 && wins.iter().filter(|&&wins| wins > 0).count() >= 4);
    assert!(mistakes.iter().all(|count| (1..=15).contains(count)));
    assert_eq!(total(|it| it.marshal.rammed), 0);
}

#[test]
#[ignore = "takes half a minute or more"]
fn a_player_who_brakes_early_is_not_rammed_off() {
    let tracks = CIRCUITS.map(shipped_track);
    let race = |seed: u64| {
        let (track, level) = (
            &tracks[seed as usize % 7],
            [Difficulty::Hard, Difficulty::Expert][seed as usize / 4 % 2],
        );
        let spec = car(CARS[seed as usize % 4]);
        let player = Entrant::new("", spec.clone(), Driver::Player);
        let mut setup = RaceSetup::new(with_rivals(vec![player], 7, level, vec![spec]), 1);
        setup.seed = seed;
        setup.start_at(1, Some(1));
        let (mut heat, mut marshal) = (Heat::of(track, setup), Marshal::default());
        let (mut pilot, corners) = (Autopilot::new(&heat.race, 0, level), track.road().corners());
        while !heat.first().has_finished() {
            // Full brakes for a second, three seconds before each corner.
            let (here, speed) = (heat.first().progress().position().distance, heat.state().speed);
            let is_early = corners
                .iter()
                .any(|it| (2.0..3.0).contains(&(track.road().offset(here, it.entry) / speed)));
            let controls = pilot.controls(&heat.race);
            let is_straight =
                heat.state().yaw_rate().abs() * speed < 3.0 && !heat.first().progress().frame().gap;
            heat.tick(if is_early && is_straight && speed > 20.0 {
                Controls::new(controls.steer(), 0.0, 1.0)
            } else {
                controls
            });
            marshal.watch(&heat.race);
            assert!(heat.race.clock() < 200.0);
        }
        marshal
    };
    let marshals: Vec<_> = (0..28).into_par_iter().map(race).collect();
    let hardest: Vec<_> = marshals.iter().map(|it| (it.hardest * 10.0).round() / 10.0).collect();
    println!("hardest blows from behind {hardest:?}");
    assert_eq!(marshals.iter().map(|it| it.rammed).sum::<u32>(), 0);
    assert!(hardest.iter().all(|&blow| blow < 3.0));
}

/// For each car, from pole: its least and its mean speed round the track's first hairpin.
fn through_hairpin(track: &Arc<Track>, name: &str, cars: usize, seed: u64) -> Vec<[f32; 2]> {
    let corner = track
        .road()
        .corners()
        .into_iter()
        .find(|it| it.radius < 30.0 && it.angle.abs() > 1.8)
        .unwrap();
    let zone = corner.entry..corner.entry + 2.0 * (corner.apex - corner.entry).max(20.0);
    let mut heat = Heat::of(track, equal_cars(name, cars, Difficulty::Hard, 1, seed));
    let mut seen = vec![(f32::MAX, 0.0, 0.0); cars];
    heat.run_until(120.0, |race| {
        for car in
            race.cars().iter().filter(|car| zone.contains(&(car.progress().distance() as f32)))
        {
            let ((least, metres, time), speed) =
                (&mut seen[car.grid_place() - 1], car.state().speed);
            (*least, *metres, *time) = (least.min(speed), *metres + speed * TICK, *time + TICK);
        }
        race.cars().iter().all(|car| car.progress().distance() > zone.end.into())
    });
    seen.into_iter().map(|(least, metres, time)| [least, metres / time]).collect()
}

#[test]
#[ignore = "takes half a minute or more"]
fn the_midfield_of_twenty_keeps_its_pace_through_a_first_hairpin() {
    let mut worst = f32::MAX;
    for name in ["adler-pass", "millbrook", "kingsfield"] {
        let track = shipped_track(name);
        for (seed, car) in (0..).zip(CARS) {
            let (lone, field) =
                (through_hairpin(&track, car, 1, 0)[0], through_hairpin(&track, car, 20, seed));
            let shares = [0, 1].map(|which| {
                field[6..14].iter().map(|it| it[which] / lone[which]).sum::<f32>() / 8.0
            });
            println!("{name} {car}: alone {lone:.1?} m/s, midfield {shares:.2?}");
            worst = worst.min(shares[0]);
        }
    }
    assert!(worst >= 0.7);
}
