//! How often a rival acts. Rivals take turns, so that each tick costs about the same.

use chicane_physics::TICK;

/// It moves its controls once in so many ticks, which is every so many seconds.
pub(super) const MOVE_TICKS: u64 = 2;
pub(super) const MOVE_TIME: f32 = MOVE_TICKS as f32 * TICK;
/// Likewise for a look at the traffic, which comes with every second move.
pub(super) const LOOK_TICKS: u64 = 2 * MOVE_TICKS;
pub(super) const LOOK_TIME: f32 = LOOK_TICKS as f32 * TICK;
