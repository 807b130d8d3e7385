//! The one step that the window, `sim` and everything else call.

use std::sync::Arc;

use chicane_physics::{Controls, Gate, Pose, TICK, TICK_RATE, World};
use chicane_tracks::{RoadPosition, Track};
use glam::Vec3;

use crate::course::{self, LEEWAY, pose_on, span};
use crate::timing::Sighting;
use crate::traffic::{Neighbour, Traffic};
use crate::{Car, Event, Progress, RaceSetup, hash, reset, standings};

/// From the first tick to the green light, in seconds.
pub const COUNTDOWN: u32 = 3;
const COUNTDOWN_TICKS: u64 = (COUNTDOWN * TICK_RATE) as u64;

pub struct Race {
    track: Arc<Track>,
    setup: RaceSetup,
    gate: Gate,
    world: World,
    cars: Vec<Car>,
    traffic: Traffic,
    standings: Vec<usize>,
    events: Vec<Event>,
    ticks: u64,
}

impl Race {
    /// Lines the cars up, at the start of the countdown.
    pub fn new(track: Arc<Track>, setup: RaceSetup) -> Self {
        let (mut world, road) = (World::new(course::scenery(&track)), track.road());
        let slots = (0..setup.entrants.len()).rev();
        let cars = setup.entrants.iter().zip(slots).map(|(entrant, slot)| {
            let (distance, lateral) = track.grid_slot(slot);
            let pose = pose_on(&road.frame_at(distance), lateral);
            let index = world.add_car(entrant.spec.clone(), entrant.assists, pose);
            world.set_held(index, true);
            let behind_line = (track.start - distance).rem_euclid(road.length());
            let position = RoadPosition { distance, lateral, height: 0.0 };
            let progress = Progress::new(road, position, -f64::from(behind_line));
            Car::new(entrant.clone(), world.car(index).clone(), progress)
        });
        let mut cars: Vec<_> = cars.collect();
        let mut order: Vec<_> = (0..cars.len()).collect();
        standings::rank(&mut order, &mut cars);
        Self {
            gate: course::gate(&track),
            traffic: Traffic::new(&cars),
            standings: order,
            events: Vec::new(),
            ticks: 0,
            track,
            setup,
            world,
            cars,
        }
    }

    /// Runs one tick. `controls` has an entry for each car; a car with none coasts.
    pub fn step(&mut self, controls: &[Controls]) {
        self.events.clear();
        self.count_down();
        for car in 0..self.cars.len() {
            let held = controls.get(car).is_some_and(|it| it.reset);
            if self.ticks >= COUNTDOWN_TICKS && reset::is_due(&mut self.cars[car], held) {
                self.reset(car);
            }
            self.haunt(car);
            let depth = self.traffic.slipstream(self.track.road(), &self.cars, car);
            self.world.set_slipstream(car, depth);
        }
        self.world.step(controls);
        self.ticks += 1;
        self.judge();
    }

    fn count_down(&mut self) {
        let Some(left) = COUNTDOWN_TICKS.checked_sub(self.ticks) else { return };
        if left == 0 {
            (0..self.cars.len()).for_each(|car| self.world.set_held(car, false));
            self.events.push(Event::GreenLight);
        } else if left.is_multiple_of(TICK_RATE.into()) {
            self.events.push(Event::Countdown(left as u32 / TICK_RATE));
        }
    }

    /// Applies the rules to where the cars now are.
    fn judge(&mut self) {
        let (clock, laps) = (self.clock(), self.laps());
        for (index, car) in self.cars.iter_mut().enumerate() {
            car.take_state(self.world.car(index));
            car.progress.follow(&self.track, &car.state);
            let Some(touch) = self.world.gate_touch(index) else { continue };
            let (progress, body, hull) = (&car.progress, car.state.pose.body, car.spec().hull());
            let seen = Sighting { car: index, progress, body, hull, touch, clock };
            car.timing.watch((&self.track, &self.gate, laps), &seen, &mut self.events);
        }
        for impact in self.world.impacts() {
            self.cars[impact.car].take_impact(impact);
            self.events.push(Event::Impact(*impact));
        }
        self.traffic.update(&self.cars);
        standings::rank(&mut self.standings, &mut self.cars);
    }

    fn reset(&mut self, index: usize) {
        let road = self.track.road();
        let place = reset::find_place(road, &self.cars, index);
        let frame = road.frame_at(place.distance);
        let pose = pose_on(&frame, place.lateral);
        let car = &mut self.cars[index];
        car.progress.move_to(road, place, frame);
        car.resets += u32::from(!car.has_finished());
        (car.ghost, car.overturned_for) = (Some(reset::GHOST_TIME), 0.0);
        self.world.set_ghost(index, true);
        self.place_car(index, pose, Vec3::ZERO);
        self.events.push(Event::Reset { car: index });
    }

    /// Turns a ghost solid once it is clear, and a car that has finished a stage into a ghost.
    fn haunt(&mut self, index: usize) {
        let car = &self.cars[index];
        let ghost = match car.ghost {
            _ if car.has_finished() && !self.track.road().is_loop() => Some(0.0),
            Some(left) if left > 0.0 || !reset::is_clear(&self.cars, index) => Some(left - TICK),
            _ => None,
        };
        if ghost.is_some() != car.is_ghost() {
            self.world.set_ghost(index, ghost.is_some());
        }
        self.cars[index].ghost = ghost;
    }

    /// Puts a car anywhere, at any velocity, to set up a scenario. It earns no distance by this.
    pub fn place_car(&mut self, car: usize, pose: Pose, velocity: Vec3) {
        self.world.place(car, pose, velocity);
        self.cars[car].state.clone_from(self.world.car(car));
        self.cars[car].pose_was = self.cars[car].state.pose;
        self.cars[car].timing.lose_sight();
    }

    /// Goes back to the grid.
    pub fn restart(&mut self) {
        *self = Self::new(self.track.clone(), self.setup.clone());
    }

    /// Swaps the track under the running race. Each car keeps its laps, and stays where it is, at
    /// the new road's height. A car that the road has moved away from is put back on it.
    pub fn change_track(&mut self, track: Arc<Track>) {
        self.world.replace_scenery(course::scenery(&track));
        self.gate = course::gate(&track);
        let old = std::mem::replace(&mut self.track, track.clone());
        let road = track.road();
        for index in 0..self.cars.len() {
            let Car { state, progress, timing, .. } = &self.cars[index];
            let (body, velocity) = (state.pose.body, state.velocity);
            let mut found = road.locate_anywhere(body.position);
            let frame = road.frame_at(found.distance);
            let rise = progress.position().height.max(0.0) - found.height;
            let beside =
                (-frame.left_limit + 1.0..frame.right_limit - 1.0).contains(&found.lateral);

            // The share of the lap that was done says which side of the line the car is on.
            let length = f64::from(track.lap_length());
            let expected = progress.proven() / f64::from(old.lap_length()) * length;
            let proven = if road.is_loop() {
                let lap = (expected / length).floor() * length;
                expected + f64::from(span(road, (expected - lap) as f32, found.distance))
            } else {
                f64::from(found.distance - track.start)
            };
            let lap_end = (timing.laps().len() + 1) as f64 * length;
            let proven = if proven > lap_end && road.is_loop() { proven - length } else { proven };

            if !beside || frame.gap {
                found.lateral = 0.0;
                let pose = pose_on(&frame, 0.0);
                self.place_car(index, pose, pose.forward() * velocity.length().min(15.0));
            } else if rise.abs() > LEEWAY / 20.0 {
                let position = body.position + frame.up * rise;
                let flat = |it: Vec3| it.reject_from_normalized(frame.up);
                self.place_car(
                    index,
                    Pose::facing(position, flat(body.forward()), frame.up),
                    flat(velocity),
                );
            }
            self.world.set_ghost(index, self.cars[index].is_ghost());
            self.cars[index].progress = Progress::new(road, found, proven);
            self.cars[index].timing.change_track();
        }
        self.traffic.update(&self.cars);
    }

    pub fn track(&self) -> &Arc<Track> {
        &self.track
    }

    pub fn setup(&self) -> &RaceSetup {
        &self.setup
    }

    /// The number of laps to the finish.
    pub fn laps(&self) -> u32 {
        if self.track.road().is_loop() { self.setup.laps.max(1) } else { 1 }
    }

    /// In the order of the set-up's entrants.
    pub fn cars(&self) -> &[Car] {
        &self.cars
    }

    /// The cars' numbers, leader first.
    pub fn standings(&self) -> &[usize] {
        &self.standings
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Seconds since the green light: negative during the countdown.
    pub fn clock(&self) -> f64 {
        (self.ticks as f64 - COUNTDOWN_TICKS as f64) / f64::from(TICK_RATE)
    }

    /// Whether every car has finished.
    pub fn is_over(&self) -> bool {
        self.cars.iter().all(Car::has_finished)
    }

    /// The middle of each knockable prop's box, in the order of the track's props.
    pub fn prop_poses(&self) -> impl ExactSizeIterator<Item = Pose> {
        self.world.prop_poses()
    }

    /// How far it is from `from` towards `to` until something fixed and solid, if any is between.
    pub fn line_of_sight(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.world.line_of_sight(from, to)
    }

    /// Equal races have equal hashes, on every platform and in every build.
    pub fn state_hash(&self) -> u64 {
        hash::of(self.ticks, &self.cars)
    }

    /// The solid cars within so many metres behind and ahead of one.
    pub(crate) fn around(
        &self,
        car: usize,
        reach: [f32; 2],
    ) -> impl Iterator<Item = Neighbour<'_>> + Clone {
        let near = self.traffic.around((self.track.road(), &self.cars), car, reach);
        near.filter(|other| !other.car.is_ghost() || !other.car.has_finished())
    }
}
