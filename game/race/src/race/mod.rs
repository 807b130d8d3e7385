//! The one step that the window, `sim` and everything else call.

mod reload;

use std::sync::Arc;

use chicane_physics::{Assists, CarSnapshot, Controls, Gate, Pose, TICK, TICK_RATE, World};
use chicane_tracks::{PitZone, RoadPosition, Track};
use glam::Vec3;

use crate::course::{self, pose_on};
use crate::timing::TimingInput;
use crate::traffic::{Neighbour, Traffic};
use crate::whereabouts::Whereabouts;
use crate::{Car, Driver, Event, Items, Progress, RaceSetup, fuel, hash, joker, reset, standings};

/// From the first tick to the green light, in seconds.
pub const COUNTDOWN: u32 = 3;
const COUNTDOWN_TICKS: u64 = (COUNTDOWN * TICK_RATE) as u64;
/// What a boost multiplies torque by, and oil grip.
const BOOST: f32 = 2.0;
const OIL_GRIP: f32 = 0.35;

/// Seconds since the green light, so many ticks after the start of the countdown.
pub(crate) fn clock_at(ticks: f64) -> f64 {
    (ticks - COUNTDOWN_TICKS as f64) / f64::from(TICK_RATE)
}

/// A race: a function of its track, its set-up and the controls of each [step](Self::step).
#[derive(Clone)]
pub struct Race {
    track: Arc<Track>,
    setup: RaceSetup,
    gate: Gate,
    world: World,
    pub(crate) cars: Vec<Car>,
    pub(crate) items: Items,
    traffic: Traffic,
    standings: Vec<usize>,
    pub(crate) events: Vec<Event>,
    pub(crate) ticks: u64,
}

impl Race {
    /// Lines the cars up, at the start of the countdown.
    pub fn new(track: Arc<Track>, setup: RaceSetup) -> Self {
        Self::in_world(World::new(course::scenery(&track, setup.simulation)), track, setup)
    }

    fn in_world(mut world: World, track: Arc<Track>, setup: RaceSetup) -> Self {
        let road = track.road();
        let slots = (0..setup.entrants.len()).rev();
        let cars = setup.entrants.iter().zip(slots).map(|(entrant, slot)| {
            let (distance, lateral) = track.grid_slot(slot);
            let pose = pose_on(&road.frame_at(distance), lateral);
            let index = world.add_car(entrant.spec.clone(), entrant.assists, pose);
            world.set_held(index, true);
            let behind_line = (track.start - distance).rem_euclid(road.length());
            let position = RoadPosition { distance, lateral, height: 0.0 };
            let progress =
                Progress::new(Whereabouts::on_main(road, position), -f64::from(behind_line));
            Car::new(entrant.clone(), world.car(index).clone(), progress)
        });
        let mut cars: Vec<_> = cars.collect();
        let mut order: Vec<_> = (0..cars.len()).collect();
        standings::rank(&mut order, &mut cars);
        Self {
            gate: course::gate(&track),
            traffic: Traffic::new(&cars),
            items: Items::new(&track, setup.rules, setup.seed),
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
            let given = controls.get(car).copied().unwrap_or_default();
            if self.ticks >= COUNTDOWN_TICKS && reset::is_due(&mut self.cars[car], given.reset) {
                self.reset(car);
            }
            self.update_ghosting(car, given.absent);
            let depth = self.traffic.slipstream(self.track.road(), &self.cars, car);
            self.world.set_slipstream(car, depth);
        }
        self.world.step(controls);
        self.ticks += 1;
        self.update_progress();
        self.apply_fuel_and_items(controls);
    }

    /// Applies the rules of fuel and items, if the race has them.
    fn apply_fuel_and_items(&mut self, controls: &[Controls]) {
        let (clock, laps, rules) = (self.clock(), self.laps(), self.setup.rules);
        self.items.expire(clock);
        for (index, car) in self.cars.iter_mut().enumerate() {
            if rules.items {
                let button = controls.get(index).is_some_and(|given| given.use_item);
                self.items.update_car((&self.track, clock), (index, car), button, &mut self.events);
                let factor = |left: f32, factor| if left > 0.0 { factor } else { 1.0 };
                let factors = [factor(car.kit.boost, BOOST), factor(car.kit.oiled, OIL_GRIP)];
                self.world.set_factors(index, factors);
                self.world.set_ghost(index, car.is_ghost());
            }
            if rules.fuel {
                self.world.set_fuel(index, fuel::tick(&self.track, laps, car));
            }
        }
    }

    /// Goes to a tick of a replay, with the cars where it says.
    pub(crate) fn apply_snapshots(&mut self, ticks: u64, snapshots: &[CarSnapshot]) {
        self.events.clear();
        if ticks == self.ticks + 1 {
            self.count_down();
        }
        self.ticks = ticks;
        self.world.apply_snapshots(ticks, snapshots);
        for (index, car) in self.cars.iter_mut().enumerate() {
            car.set_state(self.world.car(index));
        }
    }

    pub(crate) fn rank(&mut self) {
        self.traffic.update(&self.cars);
        standings::rank(&mut self.standings, &mut self.cars);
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
    fn update_progress(&mut self) {
        let (clock, laps) = (self.clock(), self.laps());
        let joker = joker::required(&self.track, &self.setup);
        for (index, car) in self.cars.iter_mut().enumerate() {
            car.set_state(self.world.car(index));
            let must_take = joker.filter(|_| joker::is_last_chance(car, laps));
            car.progress.follow(&self.track, &car.state, must_take);
            let Some(touch) = self.world.gate_touch(index) else { continue };
            let (progress, body, hull) = (&car.progress, car.state.pose.body, car.spec().hull());
            let input = TimingInput { car: index, progress, body, hull, touch, clock };
            car.timing.update((&self.track, &self.gate, laps), &input, &mut self.events);
        }
        for impact in self.world.impacts() {
            self.cars[impact.car].count_impact(impact);
            self.events.push(Event::Impact(*impact));
        }
        self.rank();
    }

    fn reset(&mut self, index: usize) {
        let joker = joker::required(&self.track, &self.setup);
        let must_take = joker.filter(|_| joker::is_last_chance(&self.cars[index], self.laps()));
        let place = reset::find_place(&self.track, &self.cars, index, must_take);
        let pose = pose_on(&place.frame, place.position.lateral);
        let car = &mut self.cars[index];
        car.progress.move_to(self.track.road(), place);
        car.resets += u32::from(!car.has_finished());
        car.teleports += 1;
        (car.ghost, car.overturned_for) = (Some(reset::GHOST_TIME), 0.0);
        self.world.set_ghost(index, true);
        self.place_car(index, pose, Vec3::ZERO);
        self.events.push(Event::Reset { car: index });
    }

    /// Turns a ghost solid once it is clear, and a car that has finished a stage or lost its driver
    /// into a ghost.
    fn update_ghosting(&mut self, index: usize, is_driverless: bool) {
        let car = &self.cars[index];
        let ghost = match car.ghost {
            _ if is_driverless => Some(0.0),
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
        self.cars[car].correction = Default::default();
        self.cars[car].timing.forget_position();
    }

    /// Sets every player's assists from the next restart, so that one set-up holds for a whole race.
    pub fn set_players_assists(&mut self, assists: Assists) {
        let players = self.setup.entrants.iter_mut().filter(|car| car.driver == Driver::Player);
        players.for_each(|player| player.assists = assists);
    }

    /// Goes back to the grid.
    pub fn restart(&mut self) {
        *self = Self::in_world(self.world.emptied(), self.track.clone(), self.setup.clone());
    }

    /// What is being raced on.
    pub fn track(&self) -> &Arc<Track> {
        &self.track
    }

    /// Who races, and by which rules.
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

    /// The pickups, pads and slicks on the road.
    pub fn items(&self) -> &Items {
        &self.items
    }

    /// Whether a car may run dry if it passes the pit zone by: now if it is beside it, or else next time.
    pub fn is_short_of_fuel(&self, car: &Car) -> bool {
        let Some(pit) = self.pit_for(car) else { return false };
        let (track, laps) = (&self.track, self.laps());
        let along = fuel::into_pit(track, &pit, car);
        let to_pit = match (0.0..pit.length).contains(&along) {
            true => -along,
            false => track.road().wrap(pit.from - car.progress.position().distance),
        };
        let to_go = fuel::distance_left(track, laps, car).min(to_pit + track.lap_length());
        1.0 - car.kit.used < fuel::needed(track, laps, to_go)
    }

    /// Whether the race has a joker lap that a car has yet to take.
    pub(crate) fn owes_joker(&self, car: &Car) -> bool {
        joker::required(&self.track, &self.setup).is_some() && joker::is_owed(car)
    }

    /// The pit zone, if the car has any use for it.
    pub(crate) fn pit_for(&self, car: &Car) -> Option<PitZone> {
        self.track.supplies.pit.filter(|_| self.setup.rules.fuel && !car.has_finished())
    }

    /// The number of ticks since the countdown began.
    pub fn ticks(&self) -> u64 {
        self.ticks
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
        clock_at(self.ticks as f64)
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

    /// The cars within so many metres behind and ahead of one, but for ghosts that have finished.
    pub(crate) fn around(
        &self,
        car: usize,
        reach: [f32; 2],
    ) -> impl Iterator<Item = Neighbour<'_>> + Clone {
        let near = self.traffic.around((self.track.road(), &self.cars), car, reach);
        near.filter(|other| !other.car.is_ghost() || !other.car.has_finished())
    }
}
