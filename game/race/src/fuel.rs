//! A race with fuel: a tank that does not last it, and the pit zone that refills one.

use chicane_physics::TICK;
use chicane_tracks::Track;

use crate::Car;
use crate::pit::{self, FLOW, PIT_SPEED};

/// A tank lasts about this share of a race, and at least this many laps.
const RANGE_SHARE: f32 = 0.6;
const LEAST_RANGE: f32 = 1.5;
/// Fuel use when coasting and at full throttle, as multiples of a tank for each [`range`].
const CONSUMPTION: [f32; 2] = [0.3, 1.2];

/// About how far a tank goes, in metres. With nowhere to refill it, that is the whole race.
fn range(track: &Track, laps: u32) -> f32 {
    let share = if track.supplies.pit.is_some() { RANGE_SHARE } else { CONSUMPTION[1] };
    track.lap_length() * (share * laps as f32).max(LEAST_RANGE)
}

/// The share of a tank that is sure to cover so many metres.
pub(crate) fn needed(track: &Track, laps: u32, metres: f32) -> f32 {
    CONSUMPTION[1] * metres / range(track, laps)
}

/// Burns or pours a tick's fuel, and returns the litres that are left.
pub(crate) fn tick(track: &Track, laps: u32, car: &mut Car) -> f32 {
    let speed = car.state.velocity.length();
    let is_flowing = pit::zone_around(track, car).is_some_and(|pit| match pit.branch {
        Some(_) => car.pits.held_for > 0.0,
        None => speed < PIT_SPEED,
    });
    let (finished, kit) = (car.has_finished(), &mut car.kit);
    kit.is_refuelling = is_flowing && kit.used > 0.0;
    let consumption = CONSUMPTION[0] + (CONSUMPTION[1] - CONSUMPTION[0]) * car.state.engine_load;
    let change = match is_flowing {
        true => -FLOW,
        false if finished => 0.0,
        false => consumption * speed / range(track, laps),
    };
    kit.used = (kit.used + change * TICK).clamp(0.0, 1.0);
    (1.0 - kit.used) * car.entrant.spec.engine.tank
}

/// How far a car has yet to race, in metres.
pub(crate) fn distance_left(track: &Track, laps: u32, car: &Car) -> f32 {
    laps as f32 * track.lap_length() - car.progress.distance() as f32
}
