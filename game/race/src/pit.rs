//! The pits: the lane's limiter, and a stop for fuel, tyres and repairs.

use chicane_physics::{Controls, TICK};
use chicane_tracks::{PitZone, Track};

use crate::{Car, Damage, Rules};

/// The limit in a pit lane, and in a pit zone the most at which fuel flows, in m/s (60 km/h).
pub(crate) const PIT_SPEED: f32 = 60.0 / 3.6;
/// The share of a tank that flows each second.
pub(crate) const FLOW: f32 = 0.3;
/// The crew begins on a car that is slower than this, in m/s.
const STOPPED: f32 = 1.5;
/// In seconds: a change of tyres, during which fuel flows, and then the repair of a wrecked car.
const TYRE_CHANGE: f32 = 3.0;
const REPAIR: f32 = 6.0;
/// The grid may lie in the pit zone, so a stop only counts after this many metres of the race.
const UNDER_WAY: f64 = 50.0;

/// How far a car is past the beginning of the zone, in metres: negative in the half lap before it.
pub(crate) fn into_pit(track: &Track, pit: &PitZone, car: &Car) -> f32 {
    let middle = pit.from + pit.length / 2.0;
    track.road().offset(middle, car.progress.position().distance) + pit.length / 2.0
}

/// The pit zone, if the car is in it, or by the boxes of the lane.
pub(crate) fn zone_around(track: &Track, car: &Car) -> Option<PitZone> {
    track.supplies.pit.filter(|pit| {
        let is_beside = (0.0..pit.length).contains(&into_pit(track, pit, car));
        let is_on_its_side =
            pit.branch.is_some() || car.progress.position().lateral * pit.side > 0.0;
        is_beside && is_on_its_side && car.progress.on_course && car.progress.branch() == pit.branch
    })
}

/// Whether the car is in a pit lane, between its junctions.
pub(crate) fn is_in_lane(track: &Track, car: &Car) -> bool {
    let branch = car.progress.branch();
    branch.is_some() && track.supplies.pit.is_some_and(|pit| pit.branch == branch)
}

/// Whether a car must stand still to be served. Fuel alone flows in a pit zone on the move.
pub(crate) fn needs_standstill(pit: &PitZone, rules: Rules) -> bool {
    pit.branch.is_some() || rules.wear || rules.damage
}

/// The controls as the lane's limiter passes them on, at a speed in m/s.
pub(crate) fn limit(controls: Controls, speed: f32) -> Controls {
    let throttle = controls.throttle().min(PIT_SPEED - speed);
    controls.with_levers(
        controls.steer(),
        throttle,
        controls.brake().max(0.5 * (speed - PIT_SPEED)),
    )
}

/// Runs a tick of any stop.
pub(crate) fn serve(track: &Track, rules: Rules, car: &mut Car) {
    if car.pits.held_for > 0.0 {
        car.pits.held_for = (car.pits.held_for - TICK).max(0.0);
        if car.pits.held_for == 0.0 {
            car.damage = Damage::default();
            car.tyres.change();
        }
        return;
    }
    let is_racing = car.progress.distance() > UNDER_WAY && !car.has_finished();
    let Some(pit) = zone_around(track, car).filter(|_| is_racing) else {
        (car.pits.is_counted, car.pits.is_served) = (false, false);
        return;
    };
    if !car.pits.is_served && car.state.velocity.length() < STOPPED && needs_standstill(&pit, rules)
    {
        let tyres = if rules.wear { TYRE_CHANGE } else { 0.0 };
        car.pits.held_for = tyres.max(car.kit.used / FLOW) + REPAIR * car.damage.worst();
        car.pits.is_served = true;
    }
    if !car.pits.is_counted && (car.pits.held_for > 0.0 || car.kit.is_refuelling) {
        (car.pits.stops, car.pits.is_counted) = (car.pits.stops + 1, true);
    }
}
