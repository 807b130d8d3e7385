//! Telling a copied lap from a new one, by MinHash over its controls.
//!
//! A lap is a list of changes of the controls, and a shingle is the hash of a few in a row. Two
//! drives share almost none. A copy shares almost all, though it was renamed, cut, padded, begun
//! later or touched here and there.

use blake2::{Blake2s256, Digest};
use chicane_physics::Controls;

/// So many changes make a shingle, and the lowest so many shingles stand for a lap.
const CHANGES: usize = 6;
const KEPT: usize = 16;
/// A lap with fewer shingles is too plain to be known by them.
const FEWEST: usize = 4;

/// What a lap is known by.
pub(crate) struct Shingles {
    /// Of its time and all its changes.
    pub(crate) whole: i64,
    pub(crate) lowest: Vec<i64>,
}

/// Each change has the steering and the pedals, and then for how many ticks they held.
fn hash(changes: &[[i32; 4]]) -> i64 {
    let bytes: Vec<_> = changes.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
    i64::from_le_bytes(Blake2s256::digest(bytes).first_chunk().copied().unwrap_or_default())
}

impl Shingles {
    /// From the controls of the lap's ticks. Buttons are left out, since most presses do nothing.
    pub(crate) fn of(controls: impl Iterator<Item = Controls>, time_ms: u32) -> Self {
        let mut changes: Vec<[i32; 4]> = Vec::new();
        for [steer, throttle, brake, ..] in controls.map(Controls::to_steps) {
            match changes.last_mut() {
                Some([held @ .., ticks]) if *held == [steer, throttle, brake] => *ticks += 1,
                _ => changes.push([steer, throttle, brake, 1]),
            }
        }
        let mut lowest: Vec<_> = changes.windows(CHANGES).map(hash).collect();
        lowest.sort_unstable();
        lowest.dedup();
        lowest.truncate(if lowest.len() < FEWEST { 0 } else { KEPT });
        changes.push([time_ms as i32; 4]);
        Self { whole: hash(&changes), lowest }
    }

    /// Whether a lap that has so many of these is the same drive.
    pub(crate) fn is_copy_with(&self, shared: usize) -> bool {
        2 * shared > self.lowest.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Keys, each held for a time that the seed decides.
    fn drive(seed: usize) -> Vec<Controls> {
        let press = |turn: usize| {
            let ticks = 4 + (turn * turn * seed + 7 * turn) % 53;
            vec![Controls::new([0.0, 1.0, 0.0, -1.0][turn % 4], 1.0, 0.0); ticks]
        };
        (0..150).flat_map(press).collect()
    }

    fn is_copy(one: Vec<Controls>, other: Vec<Controls>) -> bool {
        let [one, other] = [one, other].map(|lap| Shingles::of(lap.into_iter(), 1));
        one.is_copy_with(one.lowest.iter().filter(|it| other.lowest.contains(it)).count())
    }

    #[test]
    fn a_touched_or_delayed_lap_is_a_copy_and_another_drive_is_not() {
        let mut touched = drive(3);
        touched.splice(..0, [Controls::default(); 5]);
        [900, 2000, 3500].into_iter().for_each(|at| touched[at] = Controls::new(0.01, 1.0, 0.0));
        assert!(is_copy(touched, drive(3)));
        assert!((4..40).all(|seed| !is_copy(drive(seed), drive(3))));
    }
}
