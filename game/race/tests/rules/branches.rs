//! Forks: every honest way round is one lap, and no other way is.

use std::sync::Arc;

use chicane_physics::{Controls, Pose, TICK};
use chicane_race::{Driver, Fingerprint, Race, Warning};
use chicane_tracks::{Road, Track};
use glam::Vec3;

use crate::support::{EXPERT, Heat, on_road, resets, stadium, with_supplies};

const PIT: &str = r#"{"kind":"pit","from":-230,"to":30}"#;
const SHORTCUT: &str = r#"{"from":150,"to":607,"points":[{"x":222,"z":-30},{"x":222,"z":-70}]}"#;
const JOKER: &str = r#"{"kind":"joker","from":720,"to":1020,"points":[{"x":-40,"z":-130},{"x":-113,"z":-150},{"x":-190,"z":-130}]}"#;

fn with(branches: &[&str]) -> Arc<Track> {
    let rest = format!(r#""landscape":{{"scenery":0}},"branches":[{}],"#, branches.join(","));
    stadium(600.0, "", &rest)
}

/// Carries the first car, and holds its distance in the standings to small steps.
struct Carrier {
    heat: Heat,
    track: Arc<Track>,
}

impl Carrier {
    fn step(&mut self, pose: Pose, velocity: Vec3) {
        let before = self.heat.distance();
        self.heat.race.place_car(0, pose, velocity);
        self.heat.tick(Controls::default());
        assert!((self.heat.distance() - before).abs() <= 1.2501);
    }

    /// Forwards or backwards, at 60 m/s, `share` of the way from the middle to the right edge.
    fn along(&mut self, road: &Road, [from, to]: [f32; 2], share: f32) {
        let steps = ((to - from).abs() / 60.0 / TICK) as usize;
        for step in 0..steps {
            let frame = road.frame_at(from + (to - from) * step as f32 / steps as f32);
            let pose = Pose::facing(
                frame.centre + frame.right * share * (frame.half_width - 1.2),
                frame.forward,
                frame.up,
            );
            self.step(pose, frame.forward * 60.0 * (to - from).signum());
        }
    }

    /// In a straight line, over whatever is between.
    fn fly_to(&mut self, to: Vec3) {
        let from = self.heat.position();
        let steps = (from.distance(to) / 60.0 / TICK) as usize;
        for step in 0..steps {
            let position = from.lerp(to, step as f32 / steps as f32).with_y(2.5);
            self.step(Pose::facing(position, to - from, Vec3::Y), Vec3::ZERO);
        }
    }

    fn laps(&self) -> usize {
        self.heat.first().timing().laps().len()
    }
}

#[test]
fn no_way_round_a_branch_gains_a_lap_loses_an_honest_one_or_makes_the_standings_leap() {
    let track = with(&[SHORTCUT, JOKER, PIT]);
    let (main, start) = (track.road(), Heat::new(&track, &[("hatch", Driver::Player)], 9));
    for seed in 0..24 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut car = Carrier { heat: start.clone(), track: track.clone() };
        let (mut at, mut is_honest) = (-6.0, true);
        for branch in main.branches() {
            let (own, share) = (branch.road(), 2.0 * dice.f32() - 1.0);
            let (length, turn) = (own.length(), dice.f32() * own.length());
            car.along(main, [at, branch.from], share);
            at = branch.from + branch.span();
            match dice.u8(..6) {
                0 => at = branch.from,
                1 => car.along(own, [0.0, length], share),
                // Into it, back out, and on by the main road.
                2 => {
                    car.along(own, [0.0, turn], share);
                    car.along(own, [turn, 0.0], share);
                    at = branch.from;
                }
                // Round the island backwards, and then by the branch.
                3 => {
                    car.along(main, [branch.from, at], share);
                    car.along(own, [length, 0.0], share);
                    car.along(own, [0.0, length], share);
                }
                // Round it the other way.
                4 => {
                    car.along(own, [0.0, length], share);
                    car.along(main, [at, branch.from], share);
                    at = branch.from;
                }
                // From its middle over the infield, to 400 m past its end.
                _ if branch.line.is_none() => {
                    car.along(own, [0.0, length / 2.0], share);
                    at = (at + 400.0).min(main.length() - 30.0);
                    car.fly_to(on_road(&car.track, at, 0.0).position);
                    is_honest = false;
                    break;
                }
                _ => car.along(own, [0.0, length], share),
            }
        }
        car.along(main, [at, main.length() + 160.0], 0.0);
        assert_eq!(car.laps(), usize::from(is_honest), "seed {seed}");
        if is_honest {
            assert_eq!(
                (resets(&car.heat.race), car.heat.first().progress().warning()),
                (0, None),
                "seed {seed}"
            );
            assert!(
                (car.heat.distance() - f64::from(main.length()) - 160.0).abs() < 2.0,
                "seed {seed}"
            );
        }
    }
}

/// How often each car goes into each branch, until the race is over.
fn visits(heat: &mut Heat, limit: f64) -> Vec<Vec<u32>> {
    let (cars, branches) = (heat.race.cars().len(), heat.race.track().road().branches().len());
    let (mut visits, mut was) = (vec![vec![0; branches]; cars], vec![None; cars]);
    heat.run_until(limit, |race| {
        for (index, car) in race.cars().iter().enumerate().filter(|(_, car)| !car.has_finished()) {
            let now = car.progress().branch();
            if std::mem::replace(&mut was[index], now) != now {
                now.into_iter().for_each(|number| visits[index][number] += 1);
            }
        }
        race.is_over()
    });
    visits
}

#[test]
fn rivals_take_a_shortcut_on_every_lap_the_joker_once_and_the_pit_lane_for_fuel() {
    let mut heat = with_supplies(&with(&[SHORTCUT, JOKER, PIT]), &[EXPERT; 4], 4, [true, false], 1);
    assert_eq!(visits(&mut heat, 400.0), [[4, 1, 1]; 4]);
    assert_eq!(resets(&heat.race), 0);
    assert!(heat.race.cars().iter().all(|car| car.state().fuel > 0.0));
    assert!(heat.race.cars().iter().map(|car| car.wall_hits()).sum::<u32>() <= 1);
    assert_eq!(
        visits(&mut Heat::new(&with(&[JOKER, PIT]), &[("hatch", EXPERT)], 2), 200.0),
        [[0, 0]]
    );
}

#[test]
fn a_last_lap_that_passes_the_joker_by_does_not_count_and_a_reset_goes_back_before_its_fork() {
    let track = with(&[JOKER]);
    let (main, joker) = (track.road(), &track.road().branches()[0]);
    let heat = Heat::new(&track, &[("hatch", Driver::Player), ("hatch", Driver::Player)], 2);
    let mut car = Carrier { heat, track: track.clone() };
    car.along(main, [-11.0, main.length() + joker.from - 50.0], 0.7);
    assert_eq!(car.heat.first().progress().warning(), Some(Warning::JokerDue));
    car.along(main, [joker.from - 50.0, joker.to - 60.0], 0.0);
    assert_eq!(car.heat.first().progress().warning(), Some(Warning::MissedCheckpoint));
    car.heat.tick_with_reset();
    let at = car.heat.first().progress().position().distance;
    assert!((joker.from - 100.0..joker.from - 50.0).contains(&at), "{at}");
    car.along(main, [at, joker.from], 0.5);
    car.along(joker.road(), [0.0, joker.road().length()], 0.0);
    car.along(main, [joker.to, main.length() + 15.0], 0.7);
    assert!(car.heat.first().has_finished());
}

#[test]
fn a_car_that_is_reset_on_a_branch_stays_on_it_and_finishes() {
    let mut heat = Heat::new(&with(&[SHORTCUT]), &[("hatch", EXPERT)], 1);
    heat.run_until(60.0, |race| race.cars()[0].progress().distance() > 380.0);
    let before = heat.position();
    heat.tick_with_reset();
    assert!(heat.first().progress().branch() == Some(0) && heat.position().distance(before) < 5.0);
    heat.run_until(120.0, Race::is_over);
}

#[test]
fn a_pit_lane_beside_the_road_orphans_no_record_and_a_shortcut_does() {
    let plain = Fingerprint::of_track(&stadium(600.0, "", r#""landscape":{"scenery":0},"#));
    assert_eq!(Fingerprint::of_track(&with(&[PIT])), plain);
    assert_ne!(Fingerprint::of_track(&with(&[SHORTCUT])), plain);
}
