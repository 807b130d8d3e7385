//! From the steering control to the wheels' angles, with the assists that work through them.

use super::CarState;
use super::tyre::peak_slip;
use crate::{Assists, CarSpec, Controls, Envelope, Ground, TICK};

/// Seconds for a held key to reach full lock, and for a released one to come back from it.
const KEY_WIND_ON: f32 = 0.3;
const KEY_WIND_OFF: f32 = 0.15;
/// Seconds for the rack to go from the middle to its stop, at its fastest.
const RACK_TIME: f32 = 0.1;
/// Beyond the angle that geometry needs, full steering adds this share of the tyres' peak slip.
const SLIP_ALLOWANCE: f32 = 0.65;
/// The tail counts as sliding beyond this share of its tyres' peak slip.
const SLIDE_BEGINS: f32 = 0.8;
/// How far ahead the stability assist looks, in seconds.
const ANTICIPATION: f32 = 0.12;
/// The slide, in radians, at which the stability assist does all that it can.
const FULL_SLIDE: f32 = 0.14;
/// Slower than this, in m/s, nothing counts as a slide.
const MANOEUVRING: f32 = 4.0;

#[derive(Clone, Default)]
pub(super) struct Steering {
    /// The control after the key ramp, from −1 to 1.
    input: f32,
    /// Of a wheel midway between the front two, in radians.
    angle: f32,
    tail_angle: f32,
    tail_rate: f32,
}

impl Steering {
    /// Sets the wheels' angles and the state's lock. Returns how much the stability assist should
    /// do, from −1 to 1: positive when the tail is out to the right.
    pub(super) fn steer(
        &mut self,
        (spec, assists): (&CarSpec, &Assists),
        envelope: &Envelope,
        controls: Controls,
        state: &mut CarState,
    ) -> f32 {
        self.follow_control(controls, assists.ramped_steering && controls.keyed);
        let ground = ground_under(state);
        let slide = self.excess_rear_slip(spec, state, ground.looseness);
        let stop = spec.front.steer.to_radians();
        state.steering_lock = stop;
        if assists.speed_sensitive_steering {
            let speed = state.speed.abs().max(1.0);
            let geometric =
                spec.body.wheelbase * envelope.cornering(speed, &ground, 1.0) / (speed * speed);
            let allowance = SLIP_ALLOWANCE * peak_slip(&spec.front.tyre, ground.looseness).y;
            state.steering_lock = stop.min(geometric + allowance);
        }

        let steadied = assists.stability && controls.handbrake() == 0.0;
        let mut wanted = self.input * state.steering_lock;
        if steadied {
            wanted += slide;
        } else if self.input * slide > 0.0 {
            // A narrowed lock must never stop the driver from steering into a slide.
            wanted += self.input.abs() * slide;
        }
        let step = stop * TICK / RACK_TIME;
        self.angle += (wanted.clamp(-stop, stop) - self.angle).clamp(-step, step);

        // The inner wheel follows a tighter circle, so it turns further.
        let ackermann =
            (0.35 * self.angle * spec.front.track / spec.body.wheelbase).clamp(-0.2, 0.2);
        let rear = -self.angle * spec.rear.steer / spec.front.steer;
        let angles = [self.angle / (1.0 + ackermann), self.angle / (1.0 - ackermann), rear, rear];
        state.wheels.iter_mut().zip(angles).for_each(|(wheel, angle)| wheel.steer_angle = angle);
        if steadied { (slide / FULL_SLIDE).clamp(-1.0, 1.0) } else { 0.0 }
    }

    fn follow_control(&mut self, controls: Controls, ramped: bool) {
        let gap = controls.steer() - self.input;
        let time = if gap * self.input < 0.0 { KEY_WIND_OFF } else { KEY_WIND_ON };
        self.input += if ramped { gap.clamp(-TICK / time, TICK / time) } else { gap };
    }

    /// How far the rear axle's slip angle is about to be beyond its grip, in radians.
    fn excess_rear_slip(&mut self, spec: &CarSpec, state: &CarState, looseness: f32) -> f32 {
        let behind = spec.body.wheelbase * spec.body.front_weight;
        let sideways = state.velocity.dot(state.pose.body.right()) - state.yaw_rate() * behind;
        let angle = libm::atan2f(sideways, state.speed.max(MANOEUVRING));
        self.tail_rate += 0.3 * ((angle - self.tail_angle) / TICK - self.tail_rate);
        self.tail_angle = angle;
        if state.speed < MANOEUVRING || state.is_airborne() {
            return 0.0;
        }
        let coming = angle + self.tail_rate * ANTICIPATION;
        let gripping = SLIDE_BEGINS * peak_slip(&spec.rear.tyre, looseness).y;
        coming - coming.clamp(-gripping, gripping)
    }
}

/// The better ground under the two front wheels, so that clipping a verge does not jerk the lock.
fn ground_under(state: &CarState) -> Ground {
    let grounds = state.wheels[..2].iter().filter_map(|wheel| Some(wheel.contact?.ground));
    grounds.max_by(|a, b| a.grip.total_cmp(&b.grip)).unwrap_or(Ground::TARMAC)
}
