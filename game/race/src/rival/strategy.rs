//! What a rival does about items, and where it parks.

use super::bearings::Bearings;
use super::route::{Effort, Route};
use crate::{Car, Item, Race};

/// In metres.
const PARKING_BAY: f32 = 6.5;
/// A boost is worth using where the plan allows this much more speed, in m/s, for some way on.
const BOOST_ROOM: f32 = 14.0;

/// The half of the road that a rival must be on, and the most speed that it may have, in m/s.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) side: f32,
    pub(super) speed: f32,
    /// How fast `speed` is falling, in m/s².
    pub(super) slowing: f32,
}

/// After a stage, cars park in two files in their order of finishing.
pub(super) fn parking(
    race: &Race,
    car: &Car,
    (route, at, effort): (&Route, &Bearings, Effort),
) -> Option<Stop> {
    (car.has_finished() && !race.track().road().is_loop()).then(|| {
        let (rank, file) = ((car.place - 1) / 2, (car.place - 1) % 2);
        let side = if file == 0 { -1.0 } else { 1.0 };
        let ahead = at.position.distance + PARKING_BAY * rank as f32;
        Stop { side, speed: route.limit(ahead, side, effort), slowing: 0.0 }
    })
}

/// Whether this is the moment for the car's item. `is_held_up` is whether traffic is slowing it.
pub(super) fn wants_item(
    race: &Race,
    index: usize,
    (route, on_route, effort): (&Route, &Bearings, Effort),
    is_held_up: bool,
) -> bool {
    let car = &race.cars()[index];
    let (at, speed) = (car.progress.position(), car.state.speed);
    match car.kit.item {
        None => false,
        Some(Item::Fuel) => car.kit.used > 0.25,
        Some(Item::Boost) => {
            let is_open = |time: f32| {
                route.limit(on_route.position.distance + speed * time, 0.0, effort)
                    > speed + BOOST_ROOM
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
