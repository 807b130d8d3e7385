//! Springs, dampers, anti-roll bars and bump stops. They only ever push.

use glam::Vec3;

use super::chassis::Chassis;
use super::{Contact, WheelState};
use crate::lanes::{Lanes, Mask, Vec3x4, f32x4, per_lane};
use crate::triangle_cache::TriangleCache;
use crate::{CarSpec, Ground, TICK};

/// How far above the hub's highest place a ray starts, in metres, so that a wheel driven deep into
/// the ground by a landing still finds it.
const RAY_HEADROOM: f32 = 0.3;
/// The share of the closing speed, and of the overlap, that a bump stop takes up in a tick.
const STOP_DAMPING: f32 = 0.5;
const STOP_STIFFNESS: f32 = 0.1;
/// Over this depth, in metres, a bump stop's damping comes in.
const STOP_RUBBER: f32 = 0.02;
/// Dampers are this much firmer in rebound, and softer in bump: a kerb jolts less, a landing settles.
const REBOUND_BIAS: f32 = 0.25;

/// Each wheel's [`Contact`]. One that is not `touching` has no load.
pub(super) struct Contacts {
    pub(super) touching: Mask,
    pub(super) point: Vec3x4,
    pub(super) normal: Vec3x4,
    pub(super) ground: [Ground; 4],
    pub(super) load: f32x4,
}

/// Where a wheel's ray starts, in the car's own space, and how far down it goes.
pub(super) fn ray(spec: &CarSpec, wheel: usize) -> (Vec3, f32) {
    let axle = spec.axle(wheel);
    let top = spec.wheel(wheel).centre + Vec3::Y * (axle.travel / 2.0 + RAY_HEADROOM);
    (top, RAY_HEADROOM + axle.travel + axle.radius)
}

/// Finds the ground under each wheel, and sets its contact and compression. `grip` multiplies the
/// ground's.
pub(super) fn support(
    spec: &CarSpec,
    wheels: &mut [WheelState; 4],
    chassis: &mut Chassis,
    (triangles, kinds): (&TriangleCache, &[Ground]),
    grip: f32,
) -> Contacts {
    let from = chassis.points(Vec3x4::from_fn(|i| ray(spec, i).0));
    let length = per_lane(|i| ray(spec, i).1);
    let hits = triangles.cast(from, -chassis.up, length);
    let compression = length - hits.distance - per_lane(|i| spec.axle(i).travel) / 2.0;

    let point = from - Vec3x4::splat(chassis.up) * hits.distance;
    let jacobians = chassis.jacobians_at(point, hits.normal, hits.found);
    let closing = -chassis.speed_along(&jacobians);
    let load = force(spec, compression, closing, jacobians.mobility) & hits.found;
    (0..4).for_each(|wheel| chassis.apply(&jacobians, load * TICK, wheel));

    let mut ground = [Ground::TARMAC; 4];
    for (i, (wheel, ground)) in wheels.iter_mut().zip(&mut ground).enumerate() {
        wheel.compression = compression.lane(i);
        wheel.contact = hits.triangle(i).map(|triangle| {
            *ground = Ground { grip: kinds[triangle].grip * grip, ..kinds[triangle] };
            let (point, normal, load) = (point.lane(i), hits.normal.lane(i), load.lane(i));
            Contact { point, normal, ground: *ground, load }
        });
    }
    Contacts { touching: hits.found, point, normal: hits.normal, ground, load }
}

/// In N.
fn force(spec: &CarSpec, compression: f32x4, closing: f32x4, mobility: f32x4) -> f32x4 {
    let stop = per_lane(|i| spec.axle(i).travel) / 2.0;
    let own = compression.at_most(stop);
    let other = per_lane(|i| own.lane(i ^ 1));
    // The mass that each corner can count on moving when all four push at once, in kg.
    let corner_mass = 0.4 / mobility;
    let damper = per_lane(|i| spec.axle(i).damper) * (1.0 - REBOUND_BIAS * closing.signum());
    // A damper that more than stopped that mass in a tick would shake the car apart.
    let damper = damper.at_most(corner_mass / TICK);
    let mut force = per_lane(|i| spec.resting_load(i))
        + per_lane(|i| spec.axle(i).spring) * own
        + per_lane(|i| spec.axle(i).anti_roll) * (own - other)
        + damper * closing;
    let overlap = compression - stop;
    let on_stop = overlap.simd_gt(0.0);
    if on_stop.any() {
        let damping = STOP_DAMPING * (overlap / STOP_RUBBER).at_most(1.0);
        let speed_change = damping * closing + STOP_STIFFNESS * overlap.at_most(0.15) / TICK;
        force += (corner_mass * speed_change / TICK).at_least(0.0) & on_stop;
    }
    force.at_least(0.0)
}
