//! A fingerprint of a race's state, the same on every platform.

use std::hash::Hasher;

use fnv::FnvHasher;

use crate::Car;

/// FNV-1a over the exact bits of everything that a car does.
pub(crate) fn of(ticks: u64, cars: &[Car]) -> u64 {
    let mut hasher = FnvHasher::default();
    // Always as bytes, whose order is then the same on every platform.
    let mut add = |bytes: &[u8]| hasher.write(bytes);
    add(&ticks.to_le_bytes());
    for Car { state, timing, resets, .. } in cars {
        let body = state.pose.body;
        let vectors = [body.position, state.velocity, state.angular_velocity];
        let numbers = vectors.into_iter().flat_map(|vector| vector.to_array());
        let numbers = numbers.chain(body.rotation.to_array()).chain([state.rpm, state.fuel]);
        numbers.for_each(|number| add(&number.to_le_bytes()));
        state.wheels.iter().for_each(|wheel| add(&wheel.spin.to_le_bytes()));
        timing.laps().iter().for_each(|lap| add(&lap.as_millis().to_le_bytes()));
        add(&resets.to_le_bytes());
    }
    hasher.finish()
}
