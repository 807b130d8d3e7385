//! The lap gate: two sensor boxes that meet at a line, and the seven-state machine that they feed.
//!
//! ```text
//!   ┌────────────────── forward ──────────────────┐
//!   ▼                                             │
//! Clear ⇄ Entering (A) ⇄ Across (A+B)     ⇄ Leaving (B)
//! Clear ⇄ Backing (B)  ⇄ BackAcross (A+B) ⇄ BackedOut (A)
//!   ▲                                             │
//!   └────────────────── backward ─────────────────┘
//! ```

use glam::Vec3;

use crate::Pose;

/// Of each box, in metres: no car fits between them, and none enters both in a tick at 100 m/s.
const DEPTH: f32 = 2.0;
/// How far the boxes reach below and above the road, in metres.
const BELOW: f32 = 6.0;
const ABOVE: f32 = 40.0;

/// Where a gate stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    /// The middle of the line, facing the way of the race.
    pub line: Pose,
    /// From the middle of the line to each end, in metres.
    pub half_width: f32,
}

impl Gate {
    /// How far `point` is beyond the line, in metres; negative before it.
    pub fn beyond(&self, point: Vec3) -> f32 {
        (point - self.line.position).dot(self.line.forward())
    }

    /// The centre and half extents of box A and of box B.
    pub(crate) fn boxes(&self) -> [(Pose, Vec3); 2] {
        let half = Vec3::new(self.half_width, (ABOVE + BELOW) / 2.0, DEPTH / 2.0);
        [half.z, -half.z].map(|z| {
            let position = self.line.point(Vec3::new(0.0, half.y - BELOW, z));
            (Pose { position, ..self.line }, half)
        })
    }
}

/// What the sensors say of one car in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    /// The car touches the box before the line.
    pub(crate) a: bool,
    /// The car touches the box after the line.
    pub(crate) b: bool,
    /// The car's middle is beyond the line. This settles what the boxes cannot: a car that drops
    /// into both at once, leaves sideways, or is reset out of them.
    pub(crate) past: bool,
}

impl Touch {
    /// Whether the car touches box A, before the line; whether it touches box B, after it; and
    /// whether its middle is past the line.
    pub const fn new(a: bool, b: bool, past: bool) -> Self {
        Self { a, b, past }
    }
}

/// A car has gone right through the gate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    /// In the direction of the race.
    Forward,
    /// Against it.
    Backward,
}

/// The lap machine: which boxes a car touches, and the side that it came from.
///
/// A car comes round to the line and drives through. The crossing counts as its tail leaves box B:
///
/// ```
/// use chicane_physics::{Crossing, GateState, Touch};
///
/// let lap = [
///     (Touch::new(false, false, true), GateState::Clear, None), // sets off, beyond the line
///     (Touch::new(false, false, false), GateState::Clear, None), // comes round
///     (Touch::new(true, false, false), GateState::Entering, None),
///     (Touch::new(true, true, false), GateState::Across, None),
///     (Touch::new(true, true, true), GateState::Across, None),
///     (Touch::new(false, true, true), GateState::Leaving, None),
///     (Touch::new(false, false, true), GateState::Clear, Some(Crossing::Forward)),
/// ];
/// let mut state = GateState::default();
/// for (touch, next, crossing) in lap {
///     assert_eq!(state.next(touch), (next, crossing));
///     state = next;
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GateState {
    /// In neither box.
    #[default]
    Clear,
    /// In A alone, having come from before the line.
    Entering,
    /// In both, having come from before the line.
    Across,
    /// In B alone, having come from before the line.
    Leaving,
    /// In B alone, having come from beyond the line.
    Backing,
    /// In both, having come from beyond the line.
    BackAcross,
    /// In A alone, having come from beyond the line.
    BackedOut,
}

impl GateState {
    /// The next state, and the crossing that this tick completes.
    pub fn next(self, touch: Touch) -> (Self, Option<Crossing>) {
        let came_from_before = match self {
            Self::Clear if touch.a == touch.b => !touch.past,
            Self::Clear => touch.a,
            Self::Entering | Self::Across | Self::Leaving => true,
            Self::Backing | Self::BackAcross | Self::BackedOut => false,
        };
        match (came_from_before, touch.a, touch.b) {
            (true, true, false) => (Self::Entering, None),
            (true, true, true) => (Self::Across, None),
            (true, false, true) => (Self::Leaving, None),
            (true, false, false) => (Self::Clear, touch.past.then_some(Crossing::Forward)),
            (false, false, true) => (Self::Backing, None),
            (false, true, true) => (Self::BackAcross, None),
            (false, true, false) => (Self::BackedOut, None),
            (false, false, false) => (Self::Clear, (!touch.past).then_some(Crossing::Backward)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Crossing::Forward;
    use super::GateState::Clear;
    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), ..Default::default() })]

        /// A car wanders to and fro at up to 100 m/s, spinning so that its extent changes.
        #[test]
        fn the_count_equals_the_net_crossings(
            moves in prop::collection::vec((-0.83f32..0.83, 0.9f32..2.3, 1..12usize), 1..200),
        ) {
            let (mut state, mut count, mut middle) = (Clear, 0, -5.0f32);
            for (step, reach, ticks) in moves {
                for _ in 0..ticks {
                    middle = (middle + step).clamp(-7.0, 7.0);
                    let (tail, nose) = (middle - reach, middle + reach);
                    let (a, b) = (nose > -DEPTH && tail < 0.0, nose > 0.0 && tail < DEPTH);
                    let (next, crossing) = state.next(Touch { a, b, past: middle > 0.0 });
                    state = next;
                    count += crossing.map_or(0, |way| if way == Forward { 1 } else { -1 });
                    if state == Clear {
                        prop_assert_eq!(count, i32::from(middle > 0.0));
                    }
                }
            }
        }
    }
}
