//! A rival's stops: whether to come in, which tyres to ask for, and how to reach its box.

use std::sync::Arc;

use chicane_tracks::PitZone;

use super::bearings::Course;
use super::stints::Outlook;
use super::strategy::Stop;
use crate::pit::{self, PIT_SPEED};
use crate::{Car, Compound, Race, fuel};

/// A rival makes up its mind this far before the pit zone or the lane's fork, in metres.
const APPROACH: f32 = 300.0;
/// With less of the race left than this, in metres, it coasts home and does not stop.
const LAST_STOP: f32 = 150.0;
/// About what a stop costs, and how far ahead a driver judges the weather, in seconds.
const STOP_TIME: f32 = 18.0;
const FORESIGHT: f32 = 25.0;
/// The share of its braking with which a rival slows for the pits.
const GENTLY: f32 = 0.55;
/// The share of a lap's time that a wrecked car loses.
const WRECKED: f32 = 0.12;

#[derive(Clone, Default)]
pub(super) struct PitStrategy {
    /// Multiplies what a stop is taken to cost.
    pub(super) reluctance: f32,
    /// The kind for each of as many equal stints, if it has been told them.
    pub(super) orders: Option<Arc<[Compound]>>,
    /// The number of the pass of the pits that it has decided on.
    decided: Option<i32>,
    is_due: bool,
    pub(super) tyres: Option<Compound>,
    pub(super) is_pitting: bool,
}

impl PitStrategy {
    pub(super) fn restart(&mut self) {
        *self = Self { reluctance: self.reluctance, orders: self.orders.take(), ..Self::default() };
    }

    /// Call this in every tick. `lap_time` is in seconds.
    pub(super) fn decide(&mut self, race: &Race, car: &Car, lap_time: f32) {
        let (track, laps, rules) = (race.track(), race.laps(), race.rules());
        if !rules.has_stops() {
            return;
        }
        let left = fuel::distance_left(track, laps, car);
        let outlook = || {
            let wetness = if rules.wear { race.wetness_in(FORESIGHT) } else { 0.0 };
            Outlook { track, laps, wetness, lap_time, stop: STOP_TIME * self.reluctance }
        };
        if race.ticks() <= car.start {
            let first =
                || self.orders.as_ref().map_or_else(|| outlook().on_new_tyres(left).0, |it| it[0]);
            self.tyres = self.tyres.or_else(|| rules.wear.then(first));
            return;
        }
        let Some(pit) = race.pit_for(car) else { return self.is_pitting = false };
        let to_pit = track.road().wrap(pit.from + pit.length - car.progress.position().distance)
            - pit.length;
        if to_pit > APPROACH + lead_in(race, &pit) || car.pits.is_served {
            return self.is_pitting = false;
        }
        let pass = ((car.progress.distance() as f32 + to_pit - pit.from) / track.lap_length())
            .round() as i32;
        let left = left - to_pit;
        if self.decided != Some(pass) {
            let stint = car.pit_stops() as usize + 1;
            let (is_due, tyres) = match &self.orders {
                Some(orders) => {
                    let planned = laps as f32 * (1.0 - stint as f32 / orders.len() as f32) + 0.5;
                    (
                        stint < orders.len() && left < planned * track.lap_length(),
                        orders.get(stint).copied(),
                    )
                }
                None if rules.wear => {
                    let (set, outlook) = ((car.tyres.compound, car.tyres.wear), outlook());
                    let is_due = outlook.should_stop(set, WRECKED * car.damage.worst(), left);
                    (is_due, Some(outlook.on_new_tyres(left).0))
                }
                None => (
                    WRECKED * car.damage.worst() * lap_time * left / track.lap_length()
                        > outlook().stop,
                    None,
                ),
            };
            (self.decided, self.is_due, self.tyres) = (Some(pass), is_due, tyres);
        }
        self.is_pitting |=
            to_pit > 0.0 && left > LAST_STOP && (self.is_due || race.is_short_of_fuel(car));
    }

    /// What the pits ask of a car on this course. `braking` is how hard it can slow, in m/s².
    pub(super) fn stop(
        &mut self,
        race: &Race,
        (index, car): (usize, &Car),
        course: &Course,
        braking: f32,
    ) -> Option<Stop> {
        let (track, pit) = (race.track(), race.track().supplies.pit?);
        if pit.branch.map_or(!self.is_pitting, |lane| course.branch() != Some(lane)) {
            return None;
        }
        let along = pit::into_pit(track, &pit, car);
        let down_to = |side: f32, speed: f32, metres: f32| {
            let slowing = if metres > 0.0 { GENTLY * braking } else { 0.0 };
            Stop { side, speed: (speed * speed + 2.0 * slowing * metres).sqrt(), slowing }
        };
        if !pit::needs_standstill(&pit, race.rules()) {
            let left = fuel::distance_left(track, race.laps(), car);
            let has_enough = 1.0 - car.kit.used > fuel::needed(track, race.laps(), left);
            self.is_pitting = along < 0.0 || car.kit.used > 0.0 && !has_enough;
            // It enters below the limit, and slows further if the zone would end before the tank is full.
            let crawl = (0.2 * (pit.length - along.max(0.0))).clamp(1.5, 0.9 * PIT_SPEED);
            return Some(down_to(pit.side, crawl, -along));
        }
        let lane = pit.branch.map(|number| &track.road().branches()[number]);
        let to_limit =
            lane.map_or(0.0, |lane| lane.gain_at(lane.apart.start) - lead_in(race, &pit)) - along;
        if !self.is_pitting {
            return (to_limit > 0.0 || race.is_in_pit_lane(car))
                .then(|| down_to(0.0, PIT_SPEED, to_limit - 6.0));
        }
        let to_box = pit.length * (0.85 - 0.7 * index as f32 / race.cars().len() as f32) - along;
        let side = if lane.is_none() || to_box < 45.0 { pit.side } else { 0.0 };
        let stops = [down_to(side, PIT_SPEED, to_limit - 6.0), down_to(side, 0.0, to_box)];
        stops.into_iter().min_by(|a, b| a.speed.total_cmp(&b.speed))
    }
}

/// From a lane's fork to its boxes, in metres.
fn lead_in(race: &Race, pit: &PitZone) -> f32 {
    let road = race.track().road();
    pit.branch.map_or(0.0, |number| road.wrap(pit.from - road.branches()[number].from))
}
