//! What changes a car as it races: fuel, items, tyres, damage, rain, water and the pits.

use chicane_physics::Controls;
use chicane_tracks::{PitZone, Weather};

use super::{COUNTDOWN_TICKS, Race};
use crate::showers::Shower;
use crate::{Car, course, fuel, pit, tyres};

/// What a boost multiplies torque by, and oil grip.
const BOOST: f32 = 2.0;
const OIL_GRIP: f32 = 0.35;
/// How fast water slows a car that is this many metres deep in it, or more, in 1/s.
const WATER_DRAG: f32 = 5.0;
const WADING: f32 = 0.6;

impl Race {
    /// How wet the road is just now, from 0 to 1.
    pub fn wetness(&self) -> f32 {
        self.wetness_in(0.0)
    }

    /// The same so many seconds from now.
    pub(crate) fn wetness_in(&self, seconds: f32) -> f32 {
        self.shower.map_or(self.track.wetness, |it| it.wetness(self.clock() as f32 + seconds))
    }

    /// How hard it is raining just now, from 0 to 1.
    pub fn rain(&self) -> f32 {
        let usual = f32::from(self.track.weather == Weather::Rain);
        self.shower.map_or(usual, |shower| shower.rain(self.clock() as f32))
    }

    /// The seconds until rain begins, if any is coming.
    pub fn rain_due_in(&self) -> Option<f32> {
        self.shower?.due_in(self.clock() as f32)
    }

    /// Whether a car is in a pit lane, where its limiter is on.
    pub fn is_in_pit_lane(&self, car: &Car) -> bool {
        pit::is_in_lane(&self.track, car)
    }

    /// Whether a car in the pits has been served, or has gone past the boxes.
    pub fn is_leaving_pits(&self, car: &Car) -> bool {
        let is_past = |pit| pit::into_pit(&self.track, &pit, car) > pit.length;
        car.pits.is_served || self.track.supplies.pit.is_some_and(is_past)
    }

    /// Whether a car must stand still in the pits to be served. Fuel alone flows in a pit zone on the move.
    pub fn pits_need_standstill(&self) -> bool {
        self.track.supplies.pit.is_some_and(|pit| pit::needs_standstill(&pit, self.rules()))
    }

    /// Whether a car may run dry if it passes the pit zone by: now if it is beside it, or else next time.
    pub fn is_short_of_fuel(&self, car: &Car) -> bool {
        let Some(pit) = self.pit_for(car).filter(|_| self.rules().fuel) else { return false };
        let (track, laps) = (&self.track, self.laps());
        let along = pit::into_pit(track, &pit, car);
        let to_pit = match (0.0..pit.length).contains(&along) {
            true => -along,
            false => track.road().wrap(pit.from - car.progress.position().distance),
        };
        let to_go = fuel::distance_left(track, laps, car).min(to_pit + track.lap_length());
        1.0 - car.kit.used < fuel::needed(track, laps, to_go)
    }

    /// The pit zone, if the car has any use for it.
    pub(crate) fn pit_for(&self, car: &Car) -> Option<PitZone> {
        self.track.supplies.pit.filter(|_| self.rules().has_stops() && !car.has_finished())
    }

    /// What a car's tyres, the rain and the set-up multiply the track's own grip by.
    pub(crate) fn grip_of(&self, car: &Car) -> f32 {
        let (rules, mut grip) = (self.rules(), 1.0);
        if rules.wear {
            grip = car.tyres.compound.grip(car.tyres.wear, self.wetness());
        }
        if self.shower.is_some() {
            let kept = |wetness| course::wet_grip(car.progress.frame().surface, wetness);
            grip *= kept(self.wetness()) / kept(self.track.wetness);
        }
        grip * self.setup.grip
    }

    pub(super) fn forecast(&mut self) {
        let shower = Shower::forecast(&self.track, self.laps(), self.setup.seed);
        self.shower = shower.filter(|_| self.rules().showers);
    }

    /// A driver's controls as they reach the car.
    pub(super) fn pass_on(&mut self, index: usize, mut controls: Controls) -> Controls {
        let car = &mut self.cars[index];
        car.mistakes += u32::from(controls.erring && !car.is_erring && !car.has_finished());
        car.is_erring = controls.erring;
        if pit::is_in_lane(&self.track, car) {
            controls = pit::limit(controls, car.state.speed);
        }
        if self.setup.rules.damage { car.damage.bend(controls) } else { controls }
    }

    /// Applies whichever of those rules the race has.
    pub(super) fn update_condition(&mut self) {
        let (clock, laps, rules, wetness) =
            (self.clock(), self.laps(), self.rules(), self.wetness());
        self.items.expire(clock);
        for impact in self.world.impacts().iter().filter(|_| rules.damage) {
            let car = &mut self.cars[impact.car];
            car.damage.take(impact, &car.state.pose.body, car.acceleration);
        }
        for index in 0..self.cars.len() {
            let (car, track, given) = (&mut self.cars[index], &*self.track, self.passed_on[index]);
            if rules.items {
                self.items.update_car(
                    (track, clock),
                    (index, car),
                    given.use_item,
                    &mut self.events,
                );
                self.world.set_ghost(index, car.is_ghost());
            }
            if rules.fuel {
                self.world.set_fuel(index, fuel::tick(track, laps, car));
            }
            if rules.wear {
                let advice =
                    tyres::advice(track, laps, wetness, fuel::distance_left(track, laps, car));
                car.tyres.choose(advice, given.next_tyres);
                match self.ticks.cmp(&car.start) {
                    std::cmp::Ordering::Less => car.tyres.compound = car.tyres.next,
                    std::cmp::Ordering::Equal => car.tyres.change(),
                    std::cmp::Ordering::Greater => {
                        let metres = tyres::wear(car.spec(), &car.state, car.acceleration);
                        let life = car.tyres.compound.life(track, laps, wetness);
                        car.tyres.wear = (car.tyres.wear + metres / life).min(1.0);
                    }
                }
            }
            if self.setup.simulation >= 2 {
                if rules.has_stops() && self.ticks > car.start {
                    pit::serve(track, rules, car);
                    self.world.set_held(index, car.stop_left().is_some());
                }
                self.wade(index);
            }
            let has_own_grip = self.setup.grip != 1.0 && self.ticks >= COUNTDOWN_TICKS;
            if rules.items || rules.wear || rules.damage || rules.showers || has_own_grip {
                self.apply_factors(index);
            }
        }
    }

    fn apply_factors(&mut self, index: usize) {
        let car = &self.cars[index];
        let factor = |left: f32, factor| if left > 0.0 { factor } else { 1.0 };
        let torque = factor(car.kit.boost, BOOST) * car.damage.power(car.state.speed);
        self.world
            .set_factors(index, [torque, factor(car.kit.oiled, OIL_GRIP) * self.grip_of(car)]);
        self.world.set_downforce(index, car.damage.downforce());
    }

    /// A road may dip below the water's level, in a tunnel or a cutting, and stays dry.
    fn wade(&mut self, index: usize) {
        let (car, Some(level)) = (&self.cars[index], self.track.geometry().water_level()) else {
            return;
        };
        let depth = level - car.state.pose.body.position.y;
        let (frame, lateral) = (car.progress.frame(), car.progress.position().lateral);
        let is_on_road =
            car.progress.on_course && (-frame.left_limit..frame.right_limit).contains(&lateral);
        if depth > 0.0 && !is_on_road {
            self.world.damp(index, WATER_DRAG * (depth / WADING).min(1.0));
        }
    }
}
