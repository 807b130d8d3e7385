//! Controls at half their size, since an hour of twenty cars has 8.6 million.

use chicane_physics::Controls;

/// [`Controls::to_steps`], each in the narrowest type that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PackedControls {
    steer: i16,
    rest: [u8; 4],
}

impl PackedControls {
    pub(super) fn new(controls: Controls) -> Self {
        let [steer, rest @ ..] = controls.to_steps();
        Self { steer: steer as i16, rest: rest.map(|steps| steps as u8) }
    }

    pub(super) fn to_steps(self) -> [i32; 5] {
        let [throttle, brake, handbrake, buttons] = self.rest.map(i32::from);
        [self.steer.into(), throttle, brake, handbrake, buttons]
    }

    pub(super) fn unpack(self) -> Controls {
        Controls::from_steps(self.to_steps())
    }
}
