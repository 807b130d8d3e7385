//! Where and when a car is put back on the road.

use chicane_physics::TICK;
use chicane_tracks::{Road, RoadPosition, Track};
use glam::Vec3Swizzles;

use crate::Car;
use crate::course::pose_on;

/// A car that is put down within this distance of a jump's gap goes back this far, in metres.
const RUN_UP: f32 = 170.0;
/// A car is put down at least this far past a gap, in metres, so that it stands on the road.
const GAP_MARGIN: f32 = 5.0;
/// No other car is this near a car that is put down, in metres.
const CLEARANCE: f32 = 7.0;
/// The step by which the search for a place moves back, in metres.
const STEP: f32 = 2.0;
/// A car is reset unasked after this many seconds off the course, or lying on its side or roof.
const MISSED_TIME: f32 = 4.0;
const OVERTURNED_TIME: f32 = 2.5;
/// A car that was reset is a ghost for at least this many seconds.
pub(crate) const GHOST_TIME: f32 = 2.5;

/// Whether `car` is to be reset in this tick, given whether its reset control is held.
pub(crate) fn is_due(car: &mut Car, held: bool) -> bool {
    let pressed = held && !car.reset_held;
    car.reset_held = held;
    let lies_still = car.state.pose.body.up().y < 0.3 && car.state.velocity.length() < 3.0;
    car.overturned_for = if lies_still { car.overturned_for + TICK } else { 0.0 };
    pressed || car.overturned_for > OVERTURNED_TIME || car.progress.missed_for > MISSED_TIME
}

/// A clear place that is no further on than the car has been.
pub(crate) fn find_place(track: &Track, cars: &[Car], car: usize) -> RoadPosition {
    let (road, was) = (track.road(), cars[car].progress.position());
    let first = before_any_gap(road, was.distance);
    let is_clear = |place: &RoadPosition| {
        let point = pose_on(&road.frame_at(place.distance), place.lateral).position;
        let mut others = cars.iter().enumerate().filter(|&(index, _)| index != car);
        others.all(|(_, other)| other.state.pose.body.position.distance(point) > CLEARANCE)
            && !track.has_model_near(point.xz(), CLEARANCE / 2.0)
    };
    let places = (0..60).flat_map(|steps| {
        let distance = before_any_gap(road, first - steps as f32 * STEP);
        let side = (road.frame_at(distance).half_width - 2.0).max(0.0).copysign(was.lateral);
        [0.0, side, -side].map(|lateral| RoadPosition { distance, lateral, height: 0.0 })
    });
    let fallback = RoadPosition { distance: first, ..RoadPosition::default() };
    places.into_iter().find(is_clear).unwrap_or(fallback)
}

/// `distance`, or a place before it from which the next jump can be cleared.
fn before_any_gap(road: &Road, mut distance: f32) -> f32 {
    let within_ends = |distance: f32| match road.is_loop() {
        true => road.wrap(distance),
        false => distance.clamp(GAP_MARGIN, road.length() - GAP_MARGIN),
    };
    // Jumps may come in a row, and the run-up to one may hold another.
    for _ in 0..8 {
        let mut ahead = (-GAP_MARGIN as i32..RUN_UP as i32).map(|metres| distance + metres as f32);
        let Some(mut gap) = ahead.find(|&at| road.frame_at(at).gap) else { break };
        while road.frame_at(gap - 1.0).gap && distance - gap < RUN_UP {
            gap -= 1.0;
        }
        if distance - (gap - RUN_UP) > road.length() / 3.0 {
            return within_ends(gap - road.length() / 4.0);
        }
        distance = gap - RUN_UP - 1.0;
    }
    within_ends(distance)
}

/// Whether a ghost can turn solid with no other car inside it or about to be.
pub(crate) fn is_clear(cars: &[Car], car: usize) -> bool {
    let own = &cars[car].state;
    cars.iter().enumerate().filter(|&(index, _)| index != car).all(|(_, other)| {
        let apart = other.state.pose.body.position - own.pose.body.position;
        let soon = apart + (other.state.velocity - own.velocity) * 0.5;
        apart.length() > CLEARANCE && soon.length() > CLEARANCE
    })
}
