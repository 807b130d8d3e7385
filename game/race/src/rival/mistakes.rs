//! A rival's mistakes. Each is made through the controls, and the physics decides what comes of it.

use chicane_physics::{CarState, Controls};

use super::path_follower::Target;
use super::racecraft::Approach;
use super::rates::MOVE_TIME;

/// Of all mistakes, the shares that are spins, if there is room, and lock-ups. The rest are wide exits.
const SPINS: f32 = 0.25;
const LOCK_UPS: f32 = 0.42;
/// In seconds: how late a rival brakes before it locks up, and for how long its wheels then lock.
const LATE: f32 = 0.3;
const LOCKED: f32 = 0.45;
/// A wide exit lasts this many seconds, this many metres out, and ends with a lift, for this many m/s less.
const WIDE: f32 = 2.6;
const RUNNING_WIDE: f32 = 2.2;
const LIFT: f32 = 0.7;
/// A spin is a stab of handbrake and throttle, until the car is this many radians round or for this many seconds.
const SPUN: f32 = 0.9;
const STAB: f32 = 1.2;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    LockUp,
    WideExit,
    Spin,
}

#[derive(Clone, Copy)]
struct Mistake {
    kind: Kind,
    /// −1 in a left-hand corner, and 1 in a right.
    inside: f32,
    /// The seconds since it began, once it has.
    time: Option<f32>,
}

/// What bears on a mistake.
pub(super) struct Scene<'a> {
    pub(super) car: &'a CarState,
    pub(super) corner: Option<Approach>,
    /// Whether there is nobody beside the car or just ahead of it, and nothing to fall off.
    pub(super) has_room: bool,
    pub(super) may_spin: bool,
    /// The least and the greatest offset that keep clear of the barriers.
    pub(super) verges: [f32; 2],
}

#[derive(Clone, Default)]
pub(super) struct Mistakes {
    /// What is left of the rival's composure: about 1 at first, and none once a mistake is due.
    composure: Option<f32>,
    /// The corner that was last judged.
    corner: Option<usize>,
    coming: Option<Mistake>,
}

impl Mistakes {
    /// Wears a rival down by `strain` each second, until it errs in a corner.
    pub(super) fn tempt(&mut self, corner: Option<Approach>, strain: f32, rng: &mut fastrand::Rng) {
        let composure = self.composure.get_or_insert_with(|| 0.05 + rng.f32());
        *composure -= strain * MOVE_TIME;
        if self.coming.is_some_and(|mistake| mistake.time.is_some()) {
            if *composure < 0.0 {
                *composure = 0.5 + rng.f32();
            }
            return;
        }
        let Some(corner) =
            corner.filter(|it| it.to_entry < 200.0 && self.corner != Some(it.number))
        else {
            return;
        };
        self.corner = Some(corner.number);
        self.coming = (*composure < 0.0 && strain > 0.0).then(|| {
            let kind = match rng.f32() {
                throw if throw < SPINS && corner.needs_braking() => Kind::Spin,
                throw if throw < SPINS + LOCK_UPS && corner.needs_braking() => Kind::LockUp,
                _ => Kind::WideExit,
            };
            Mistake { kind, inside: corner.inside, time: None }
        });
    }

    /// Spoils what the rival aims for.
    pub(super) fn mislead(&mut self, scene: &Scene, target: &mut Target) {
        let Some(mistake) = &mut self.coming else { return };
        let speed = scene.car.speed;
        if mistake.kind == Kind::Spin && mistake.time.is_none() && !scene.may_spin {
            mistake.kind = Kind::WideExit;
        }
        let is_due = scene.corner.is_some_and(|corner| match mistake.kind {
            Kind::LockUp => {
                target.slowing > 3.0 && speed > target.speed - 0.5 && corner.to_entry > 10.0
            }
            Kind::WideExit | Kind::Spin => corner.to_apex < 0.3 * speed,
        });
        if is_due && scene.has_room && speed > 10.0 && mistake.time.is_none() {
            mistake.time = Some(0.0);
        }
        let Some(time) = &mut mistake.time else { return };
        *time += MOVE_TIME;
        let is_over = match mistake.kind {
            Kind::LockUp => {
                if *time < LATE {
                    (target.speed, target.slowing) = (speed, 0.0);
                }
                *time > LATE + LOCKED
            }
            Kind::WideExit => {
                let wide = target.line.offset - mistake.inside * RUNNING_WIDE;
                target.line.offset = wide
                    .max(scene.verges[0].min(target.line.offset))
                    .min(scene.verges[1].max(target.line.offset));
                if *time > WIDE / 3.0 {
                    target.speed = target.speed.min(speed - LIFT);
                }
                *time > WIDE
            }
            Kind::Spin => *time > STAB || scene.car.drift_angle().abs() > SPUN,
        };
        // Nobody carries on with a mistake into another car.
        if is_over || !scene.has_room {
            self.coming = None;
        }
    }

    /// Spoils its controls.
    pub(super) fn fumble(&self, controls: Controls) -> Controls {
        let Some(Mistake { kind, inside, time: Some(time) }) = self.coming else { return controls };
        let mut controls = match kind {
            Kind::LockUp if time >= LATE => {
                controls.with_levers(controls.steer(), 0.0, 0.6).with_handbrake(1.0)
            }
            Kind::Spin => controls.with_levers(inside, 0.6, 0.0).with_handbrake(1.0),
            _ => controls,
        };
        controls.erring = true;
        controls
    }
}
