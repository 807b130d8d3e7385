//! What a rival does about fuel and items, and where it parks.

use super::bearings::{Bearings, Course};
use super::route::Route;
use crate::fuel::{self, PIT_SPEED};
use crate::{Car, Item, Race};

/// A rival decides to stop this far before the pit zone, in metres.
const PIT_APPROACH: f32 = 300.0;
/// With less of the race left than this, in metres, it coasts home and does not stop.
const LAST_STOP: f32 = 150.0;
/// In metres.
const PARKING_BAY: f32 = 6.5;
/// A boost is worth using where the plan allows this much more speed, in m/s, for some way on.
const BOOST_ROOM: f32 = 14.0;

/// The half of the road that a rival must be on, and the most speed that it may have, in m/s.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) side: f32,
    pub(super) speed: f32,
}

#[derive(Clone, Default)]
pub(super) struct PitStrategy {
    is_pitting: bool,
}

impl PitStrategy {
    /// `braking` is how hard the car can slow, in m/s².
    pub(super) fn pit_stop(
        &mut self,
        race: &Race,
        car: &Car,
        course: &Course,
        braking: f32,
    ) -> Option<Stop> {
        let (track, laps) = (race.track(), race.laps());
        let pit = race.pit_for(car)?;
        let along = fuel::into_pit(track, &pit, car);
        let left = fuel::distance_left(track, laps, car);
        let is_making_for = |lane| matches!(course, Course::By(number, _) if *number == lane);
        self.is_pitting = match along {
            _ if !pit.branch.is_none_or(is_making_for) => false,
            _ if !(-PIT_APPROACH..pit.length).contains(&along) => false,
            ..0.0 => self.is_pitting || must_refuel(race, car, -along),
            _ => {
                let has_enough = 1.0 - car.kit.used > fuel::needed(track, laps, left);
                self.is_pitting && car.kit.used > 0.0 && !has_enough
            }
        };
        // It enters below the limit, and slows further if the zone would end before the tank is full.
        let crawl = (0.2 * (pit.length - along.max(0.0))).clamp(1.5, 0.9 * PIT_SPEED);
        let speed = (crawl * crawl + 1.1 * braking * (-along).max(0.0)).sqrt();
        self.is_pitting.then_some(Stop { side: pit.side, speed })
    }
}

/// Whether a car should stop at the pit that is so many metres ahead.
pub(super) fn must_refuel(race: &Race, car: &Car, to_pit: f32) -> bool {
    race.is_short_of_fuel(car)
        && fuel::distance_left(race.track(), race.laps(), car) - to_pit > LAST_STOP
}

/// After a stage, cars park in two files in their order of finishing.
pub(super) fn parking(race: &Race, car: &Car, (route, at): (&Route, &Bearings)) -> Option<Stop> {
    (car.has_finished() && !race.track().road().is_loop()).then(|| {
        let (rank, file) = ((car.place - 1) / 2, (car.place - 1) % 2);
        let side = if file == 0 { -1.0 } else { 1.0 };
        let ahead = at.position.distance + PARKING_BAY * rank as f32;
        Stop { side, speed: route.limit(ahead, side) }
    })
}

/// Whether this is the moment for the car's item. `is_held_up` is whether traffic is slowing it.
pub(super) fn wants_item(
    race: &Race,
    index: usize,
    (route, on_route): (&Route, &Bearings),
    is_held_up: bool,
) -> bool {
    let car = &race.cars()[index];
    let (at, speed) = (car.progress.position(), car.state.speed);
    match car.kit.item {
        None => false,
        Some(Item::Fuel) => car.kit.used > 0.25,
        Some(Item::Boost) => {
            let is_open = |time: f32| {
                route.limit(on_route.position.distance + speed * time, 0.0) > speed + BOOST_ROOM
            };
            speed > 18.0 && !is_held_up && [0.0, 1.0, 2.0].into_iter().all(is_open)
        }
        Some(Item::Oil) => race.around(index, [45.0, 0.0]).any(|other| {
            other.ahead < -8.0 && (other.car.progress.position().lateral - at.lateral).abs() < 2.0
        }),
        Some(Item::Shield) => {
            let is_near = |distance| {
                (0.0..speed).contains(&race.track().road().offset(at.distance, distance))
            };
            is_held_up || race.items().slicks.iter().any(|slick| is_near(slick.distance))
        }
    }
}
