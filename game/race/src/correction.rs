//! Error smoothing after a rollback: a decaying offset that moves a car's picture, and not its physics.

use chicane_physics::{CarPose, Pose, TICK};
use glam::{Quat, Vec3};

/// The time in which all but a third of a correction is taken up, in seconds.
const EASING: f32 = 0.12;
/// A longer correction is shown at once, since easing it would slide the car through things. In metres.
const LONGEST: f32 = 6.0;
/// Less than this is nothing, in metres and in radians.
const SLIGHTEST: f32 = 1e-4;

/// A move, and a turn about the body's origin.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CorrectionOffset(Option<Pose>);

impl CorrectionOffset {
    pub(crate) fn between(actual: Pose, shown: Pose) -> Self {
        let rotation = (shown.rotation * actual.rotation.inverse()).normalize();
        Self::of(shown.position - actual.position, rotation)
    }

    fn of(position: Vec3, rotation: Quat) -> Self {
        let size = position.length().max(2.0 * rotation.xyz().length());
        Self((SLIGHTEST..LONGEST).contains(&size).then_some(Pose { position, rotation }))
    }

    pub(crate) fn after_tick(self) -> Self {
        let eased = self.0.map(|offset| offset.lerp(&Pose::default(), TICK / EASING));
        eased.map_or(self, |offset| Self::of(offset.position, offset.rotation))
    }

    pub(crate) fn shift(self, car: CarPose) -> CarPose {
        let Some(Pose { position, rotation }) = self.0 else { return car };
        let origin = car.body.position;
        let shift = |part: Pose| Pose {
            position: origin + position + rotation * (part.position - origin),
            rotation: rotation * part.rotation,
        };
        CarPose { body: shift(car.body), wheels: car.wheels.map(shift) }
    }
}
