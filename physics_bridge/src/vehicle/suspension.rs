//! Springs, dampers, anti-roll bars and bump stops. They only ever push.

use glam::Vec3;

use super::chassis::{Chassis, Jacobian};
use super::{Contact, WheelState};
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

/// Where a wheel's ray starts, in the car's own space, and how far down it goes.
pub(super) fn ray(spec: &CarSpec, wheel: usize) -> (Vec3, f32) {
    let axle = spec.axle(wheel);
    let top = spec.wheel(wheel).centre + Vec3::Y * (axle.travel / 2.0 + RAY_HEADROOM);
    (top, RAY_HEADROOM + axle.travel + axle.radius)
}

/// Finds the ground under each wheel, and sets its contact and compression.
pub(super) fn support(
    spec: &CarSpec,
    wheels: &mut [WheelState; 4],
    chassis: &mut Chassis,
    ground: &TriangleCache,
    kinds: &[Ground],
) {
    let rays = [0, 1, 2, 3].map(|i| ray(spec, i)).map(|(top, length)| (chassis.point(top), length));
    let hits = rays.map(|(from, length)| ground.cast(from, -chassis.up, length));
    let compression: [f32; 4] = std::array::from_fn(|i| {
        hits[i].as_ref().map_or(0.0, |hit| rays[i].1 - hit.distance) - spec.axle(i).travel / 2.0
    });

    let mut pushes = [(Jacobian::default(), 0.0); 4];
    for (i, wheel) in wheels.iter_mut().enumerate() {
        wheel.compression = compression[i];
        wheel.contact = hits[i].as_ref().map(|hit| {
            let point = rays[i].0 - chassis.up * hit.distance;
            let jacobian = chassis.jacobian_at(point, hit.normal);
            let closing = -chassis.speed_along(&jacobian);
            let load = force(spec, i, &compression, closing, jacobian.mobility);
            pushes[i] = (jacobian, load);
            Contact { point, normal: hit.normal, ground: kinds[hit.triangle], load }
        });
    }
    for (jacobian, load) in &pushes {
        chassis.apply(jacobian, load * TICK);
    }
}

/// In N.
fn force(spec: &CarSpec, wheel: usize, compression: &[f32; 4], closing: f32, mobility: f32) -> f32 {
    let axle = spec.axle(wheel);
    let stop = axle.travel / 2.0;
    let [own, other] = [compression[wheel], compression[wheel ^ 1]].map(|depth| depth.min(stop));
    // The mass that this corner can count on moving when all four push at once, in kg.
    let corner_mass = 0.4 / mobility;
    // A damper that more than stopped that mass in a tick would shake the car apart.
    let damper = (axle.damper * (1.0 - REBOUND_BIAS * closing.signum())).min(corner_mass / TICK);
    let mut force = spec.resting_load(wheel)
        + axle.spring * own
        + axle.anti_roll * (own - other)
        + damper * closing;
    let overlap = compression[wheel] - stop;
    if overlap > 0.0 {
        let damping = STOP_DAMPING * (overlap / STOP_RUBBER).min(1.0);
        let speed_change = damping * closing + STOP_STIFFNESS * overlap.min(0.15) / TICK;
        force += (corner_mass * speed_change / TICK).max(0.0);
    }
    force.max(0.0)
}
