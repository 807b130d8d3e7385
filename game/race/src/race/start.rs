//! The grid, the lights, flying and staggered starts, and the race that follows qualifying.

use chicane_physics::{Pose, TICK_RATE, World};
use chicane_tracks::{RoadPosition, Track};
use glam::{Quat, Vec3};

use super::{COUNTDOWN_TICKS, Race, clock_at};
use crate::course::pose_on;
use crate::whereabouts::Whereabouts;
use crate::{Car, Event, FlyingStart, Progress, RaceSetup, Rules};

/// Between one car's start and the next's, in seconds.
const RALLY_INTERVAL: u64 = 8;
const QUALIFYING_INTERVAL: u64 = 3;
/// A car is brought up to the line this many ticks before its start.
const CALL_UP: u64 = 3 * TICK_RATE as u64 / 2;

/// The tick of the green light for a slot on the grid.
pub(crate) fn start_tick(rules: Rules, slot: usize) -> u64 {
    let interval = match rules.in_force() {
        rules if rules.qualifying => QUALIFYING_INTERVAL,
        rules if rules.rally => RALLY_INTERVAL,
        _ => 0,
    };
    COUNTDOWN_TICKS + slot as u64 * interval * u64::from(TICK_RATE)
}

pub(super) fn line_up(world: &mut World, track: &Track, setup: &RaceSetup) -> Vec<Car> {
    let cars = setup.entrants.iter().zip(setup.slots()).map(|(entrant, slot)| {
        let (pose, progress) = in_slot(track, slot, setup.entrants.len());
        let index = world.add_car(entrant.spec.clone(), entrant.assists, pose);
        world.set_held(index, true);
        let mut car = Car::new(entrant.clone(), world.car(index).clone(), progress);
        (car.slot, car.start) = (slot, start_tick(setup.rules, slot));
        car
    });
    cars.collect()
}

fn in_slot(track: &Track, slot: usize, cars: usize) -> (Pose, Progress) {
    let (road, (distance, lateral)) = (track.road(), track.grid_slot_among(slot, cars));
    let behind_line = (track.start - distance).rem_euclid(road.length());
    let at = Whereabouts::on_main(road, RoadPosition { distance, lateral, height: 0.0 });
    (pose_on(&at.frame, lateral), Progress::new(at, -f64::from(behind_line)))
}

/// A car's own clock when the race's reads `clock`.
pub(crate) fn own_clock(clock: f64, car: &Car) -> f64 {
    clock - clock_at(car.start as f64) + car.penalty.as_secs_f64()
}

impl Race {
    /// The clock that a car is timed by: the seconds since its own start, with its penalties.
    pub fn clock_of(&self, car: &Car) -> f64 {
        own_clock(self.clock(), car)
    }

    /// When a car starts, by the race's clock: 0 unless the start is staggered.
    pub fn start_of(&self, car: &Car) -> f64 {
        clock_at(car.start as f64)
    }

    /// Ends qualifying, and lines the cars up for the race by their times. Any with none start last.
    pub fn start_race(&mut self) {
        if std::mem::take(&mut self.setup.rules.qualifying) {
            self.setup.grid.clone_from(&self.standings);
            self.setup.grid.sort_by_key(|&car| !self.cars[car].has_finished());
        }
        self.restart();
    }

    /// Changes what has no effect before the green light, in a race with no rules that is short of it.
    pub(crate) fn redraw(&mut self, seed: u64, starts: Vec<FlyingStart>, grip: f32) {
        (self.setup.seed, self.setup.starts, self.setup.grip) = (seed, starts, grip);
    }

    pub(super) fn take_flying_starts(&mut self) {
        for index in 0..self.setup.starts.len().min(self.cars.len()) {
            let FlyingStart { distance: raced, lateral, heading, speed } = self.setup.starts[index];
            let road = self.track.road();
            let distance = road.wrap(self.track.start + raced);
            let at = Whereabouts::on_main(road, RoadPosition { distance, lateral, height: 0.0 });
            let mut pose = pose_on(&at.frame, lateral);
            pose.rotation *= Quat::from_rotation_y(-heading);
            self.cars[index].progress = Progress::new(at, raced.into());
            self.cars[index].teleports += 1;
            self.place_car(index, pose, pose.forward() * speed);
            self.events.push(Event::Reset { car: index });
        }
        if !self.setup.starts.is_empty() {
            self.rank();
        }
    }

    pub(super) fn count_down(&mut self) {
        let Some(left) = COUNTDOWN_TICKS.checked_sub(self.ticks) else { return };
        if left == 0 {
            self.events.push(Event::GreenLight);
        } else if left.is_multiple_of(TICK_RATE.into()) {
            self.events.push(Event::Countdown(left as u32 / TICK_RATE));
        }
    }

    /// In a staggered start, every car sets off from pole.
    pub(super) fn start_when_due(&mut self, index: usize) {
        let car = &mut self.cars[index];
        if self.ticks == car.start {
            self.world.set_held(index, false);
        } else if self.ticks + CALL_UP == car.start && car.start > COUNTDOWN_TICKS {
            let pose;
            (pose, car.progress) = in_slot(&self.track, 0, 1);
            car.teleports += 1;
            self.place_car(index, pose, Vec3::ZERO);
            self.events.push(Event::Reset { car: index });
        }
    }
}
