//! The one step that the window, `sim` and everything else call.

mod condition;
mod knockout;
mod reload;
mod start;
mod stewards;

use std::sync::Arc;
use std::time::Duration;

use chicane_physics::{Assists, CarSnapshot, Controls, Gate, Pose, TICK, TICK_RATE, World};
use chicane_tracks::Track;
use glam::Vec3;

use crate::course::{self, pose_on};
use crate::showers::Shower;
use crate::timing::TimingInput;
use crate::traffic::{Neighbour, Traffic};
use crate::{Car, Driver, Event, Items, RaceSetup, Rules, hash, joker, pit, reset, standings};
pub(crate) use start::{own_clock, start_tick};
use stewards::Stewards;

/// From the first tick to the green light, in seconds.
pub const COUNTDOWN: u32 = 3;
/// The laps of a drive with no finish: more than any race may have.
pub const ENDLESS: u32 = 1000;
pub(crate) const COUNTDOWN_TICKS: u64 = (COUNTDOWN * TICK_RATE) as u64;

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
    shower: Option<Shower>,
    stewards: Stewards,
    /// The last tick's controls, as they reached the cars.
    passed_on: Vec<Controls>,
    standings: Vec<usize>,
    pub(crate) events: Vec<Event>,
    pub(crate) ticks: u64,
}

impl Race {
    /// Lines the cars up, at the start of the countdown.
    pub fn new(track: Arc<Track>, mut setup: RaceSetup) -> Self {
        setup.settle(track.road().is_loop());
        Self::in_world(World::new(course::scenery(&track, setup.simulation)), track, setup)
    }

    fn in_world(mut world: World, track: Arc<Track>, setup: RaceSetup) -> Self {
        let cars = start::line_up(&mut world, &track, &setup);
        let mut race = Self {
            shower: None,
            stewards: Stewards::new(&setup),
            passed_on: Vec::with_capacity(cars.len()),
            gate: course::gate(&track),
            traffic: Traffic::new(&cars),
            items: Items::new(&track, setup.rules.in_force(), setup.seed),
            standings: (0..cars.len()).collect(),
            events: Vec::new(),
            ticks: 0,
            track,
            setup,
            world,
            cars,
        };
        race.forecast();
        race.rank();
        race
    }

    /// Runs one tick. `controls` has an entry for each car; a car with none coasts.
    pub fn step(&mut self, controls: &[Controls]) {
        self.events.clear();
        self.count_down();
        self.passed_on.clear();
        for car in 0..self.cars.len() {
            let given = controls.get(car).copied().unwrap_or_default();
            self.start_when_due(car);
            let is_free =
                self.ticks >= self.cars[car].start && self.cars[car].stop_left().is_none();
            if is_free && reset::is_due(&mut self.cars[car], given.reset) {
                self.reset(car);
            }
            self.update_ghosting(car, given.absent);
            let depth = self.traffic.slipstream(self.track.road(), &self.cars, car);
            self.world.set_slipstream(car, depth);
            let passed_on = self.pass_on(car, given);
            self.passed_on.push(passed_on);
        }
        self.world.step(&self.passed_on);
        self.ticks += 1;
        self.update_progress();
        self.knock_out();
        if self.ticks == COUNTDOWN_TICKS {
            self.take_flying_starts();
        }
        self.update_condition();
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
        let rank = match self.rules() {
            rules if rules.knockout => standings::rank_by_survival,
            rules if rules.drift => standings::rank_by_points,
            rules if rules.is_staggered() => standings::rank_by_time,
            _ => standings::rank,
        };
        rank(&mut self.standings, &mut self.cars);
    }

    /// Applies the rules to where the cars now are.
    fn update_progress(&mut self) {
        let (clock, laps, rules) = (self.clock(), self.laps(), self.rules());
        let joker = joker::required(&self.track, &self.setup);
        for (index, car) in self.cars.iter_mut().enumerate() {
            car.set_state(self.world.car(index));
            let must_take = joker.filter(|_| joker::is_last_chance(car, laps));
            car.progress.follow(&self.track, &car.state, must_take);
        }
        for impact in self.world.impacts() {
            self.cars[impact.car].count_impact(impact);
        }
        let is_modern = self.setup.simulation >= 2;
        if is_modern {
            self.judge();
        }
        // Once the winner is home, each car's race ends with its lap.
        let has_flag = is_modern && !(rules.is_staggered() || rules.knockout || rules.drift);
        let is_flag_out = has_flag && self.cars.iter().any(Car::has_finished);
        let laps = if is_flag_out { 1 } else { laps };
        for (index, car) in self.cars.iter_mut().enumerate() {
            let Some(touch) = self.world.gate_touch(index) else { continue };
            let (progress, body, hull) = (&car.progress, car.state.pose.body, car.spec().hull());
            let clock = own_clock(clock, car);
            let input = TimingInput { car: index, progress, body, hull, touch, clock };
            car.timing.update((&self.track, &self.gate, laps), &input, &mut self.events);
        }
        for (index, car) in self.cars.iter_mut().enumerate().filter(|_| rules.drift) {
            let (mishaps, is_over) = (car.wall_hits + car.resets, car.has_finished());
            let banked = car.drift.update(&car.state, &car.progress, mishaps, is_over);
            self.events.extend(banked.map(|points| Event::Drift { car: index, points }));
        }
        self.events.extend(self.world.impacts().iter().copied().map(Event::Impact));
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
        if self.setup.simulation >= 2 {
            (car.kit.boost, car.kit.oiled) = (0.0, 0.0);
        }
        self.world.set_ghost(index, true);
        self.place_car(index, pose, Vec3::ZERO);
        self.events.push(Event::Reset { car: index });
    }

    /// Turns a ghost solid once it is clear, and into a ghost any car that others must pass through.
    fn update_ghosting(&mut self, index: usize, is_driverless: bool) {
        let car = &self.cars[index];
        let is_waiting = self.ticks < car.start && car.start > COUNTDOWN_TICKS;
        let is_apart =
            is_waiting || self.setup.rules.qualifying || pit::is_in_lane(&self.track, car);
        let is_done = !self.track.road().is_loop() || self.setup.rules.knockout;
        let ghost = match car.ghost {
            _ if is_driverless || is_apart => Some(0.0),
            _ if car.has_finished() && is_done => Some(0.0),
            Some(left) if left > 0.0 || !reset::is_clear(&self.cars, index) => Some(left - TICK),
            _ => None,
        };
        if ghost.is_some() != car.is_ghost() {
            self.world.set_ghost(index, ghost.is_some());
        }
        (self.cars[index].ghost, self.cars[index].is_apart) = (ghost, is_apart);
    }

    /// Puts a car anywhere, at any velocity, to set up a scenario. It earns no distance by this.
    pub fn place_car(&mut self, car: usize, pose: Pose, velocity: Vec3) {
        self.world.place(car, pose, velocity);
        self.cars[car].state.clone_from(self.world.car(car));
        self.cars[car].pose_was = self.cars[car].state.pose;
        self.cars[car].correction = Default::default();
        self.cars[car].timing.forget_position();
        self.stewards.dismiss(car);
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

    /// The options that apply just now. Qualifying has no others.
    pub fn rules(&self) -> Rules {
        self.setup.rules.in_force()
    }

    /// The number of laps to the finish.
    pub fn laps(&self) -> u32 {
        let is_one = !self.track.road().is_loop() || self.setup.rules.qualifying;
        let laps = if self.setup.rules.knockout { ENDLESS } else { self.setup.laps.max(1) };
        if is_one { 1 } else { laps }
    }

    /// By how many laps a car that has taken the flag was lapped.
    pub fn laps_down(&self, car: &Car) -> u32 {
        let done = car.timing.laps().len() as u32;
        if car.has_finished() && !self.rules().knockout {
            self.laps().saturating_sub(done)
        } else {
            0
        }
    }

    /// How long ago the car `ahead` was where the one `behind` is now. Where cars start one by one or
    /// both have finished, it is the difference of their times.
    pub fn gap(&self, behind: &Car, ahead: &Car) -> Option<Duration> {
        if self.rules().is_staggered() || behind.has_finished() {
            return behind.timing.gap_to(&ahead.timing);
        }
        let now = (ahead.progress.distance(), self.clock_of(ahead));
        let then = ahead.timing.clock_at(&self.track, behind.progress.distance(), now)?;
        Some(Duration::from_secs_f64((self.clock_of(behind) - then).max(0.0)))
    }

    /// In the order of the set-up's entrants.
    pub fn cars(&self) -> &[Car] {
        &self.cars
    }

    /// The pickups, pads and slicks on the road.
    pub fn items(&self) -> &Items {
        &self.items
    }

    /// Whether the race has a joker lap that a car has yet to take.
    pub(crate) fn owes_joker(&self, car: &Car) -> bool {
        joker::required(&self.track, &self.setup).is_some() && joker::is_owed(car)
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

    /// The cars within so many metres behind and ahead of one, but for those that it need not heed.
    pub(crate) fn around(
        &self,
        car: usize,
        reach: [f32; 2],
    ) -> impl Iterator<Item = Neighbour<'_>> + Clone {
        let near = self.traffic.around((self.track.road(), &self.cars), car, reach);
        let is_apart = self.cars[car].is_apart;
        near.filter(move |Neighbour { car, .. }| {
            !(is_apart || car.is_apart || car.is_ghost() && car.has_finished())
        })
    }
}
