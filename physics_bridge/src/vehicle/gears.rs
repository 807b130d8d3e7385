//! Choosing the gear, by hand or automatically.

use super::CarState;
use crate::{CarSpec, Controls, RPM, TICK};

/// The latest upshift, as a share of the limiter's speed.
const LATEST_SHIFT: f32 = 0.975;
/// A lower gear is taken once it would run below this share of its own upshift speed.
const DOWNSHIFT: f32 = 0.8;
/// Wheelspin beyond this multiple of the road speed brings no upshift.
const MOST_UPSHIFT_SLIP: f32 = 1.15;
/// Between automatic changes, in seconds.
const REST: f32 = 0.3;
/// Slower than this, in m/s, the car is at a standstill.
const STANDSTILL: f32 = 0.6;
/// How long the brake is held at a standstill before it reverses, in seconds.
const REVERSE_DELAY: f32 = 0.25;
const PRESSED: f32 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct Pedals {
    pub(super) throttle: f32,
    pub(super) brake: f32,
}

#[derive(Clone, Default)]
pub(super) struct Gears {
    pub(super) gear: i8,
    /// Until the drive comes back, in seconds.
    pub(super) change_left: f32,
    rest_left: f32,
    braked_for: f32,
    paddles_were: [bool; 2],
    /// For each gear, the wheels' spin at which the next one pulls harder, in rad/s.
    upshift_spins: Vec<f32>,
}

impl Gears {
    pub(super) fn new(spec: &CarSpec) -> Self {
        let (engine, gearbox) = (&spec.engine, &spec.gearbox);
        let upshift = |pair: &[f32]| {
            let step = pair[1] / pair[0];
            let mut rpm = engine.limit_rpm * LATEST_SHIFT;
            while rpm > 0.6 * engine.limit_rpm
                && engine.torque_at(rpm * step) * step > engine.torque_at(rpm)
            {
                rpm -= 25.0;
            }
            rpm * RPM / (pair[0] * gearbox.final_drive)
        };
        let upshift_spins = gearbox.ratios.windows(2).map(upshift).collect();
        Self { gear: 1, upshift_spins, ..Self::default() }
    }

    pub(super) fn is_changing(&self) -> bool {
        self.change_left > 0.0
    }

    /// Engine turns for each turn of the wheels.
    pub(super) fn ratio(&self, spec: &CarSpec) -> f32 {
        ratio_of(spec, self.gear)
    }

    /// Takes, at once, the gear that suits wheels spinning at `spin` rad/s.
    pub(super) fn match_speed(&mut self, spin: f32) {
        self.gear = 1 + self.upshift_spins.iter().filter(|&&upshift| spin > upshift).count() as i8;
        (self.change_left, self.braked_for) = (0.0, 0.0);
    }

    /// Changes gear if it is time to, and says what the pedals now mean.
    pub(super) fn select(
        &mut self,
        spec: &CarSpec,
        automatic: bool,
        controls: Controls,
        state: &CarState,
    ) -> Pedals {
        self.change_left -= TICK;
        self.rest_left -= TICK;
        let pedals = Pedals { throttle: controls.throttle(), brake: controls.brake() };
        let road_spin = state.velocity.length() / spec.driven_radius();
        if !automatic {
            self.follow_paddles(spec, controls, state.speed / spec.driven_radius());
            return pedals;
        }
        self.choose_direction(pedals, state.speed);
        if self.gear < 0 {
            return Pedals { throttle: pedals.brake, brake: pedals.throttle };
        }
        if self.rest_left <= 0.0 && !state.is_airborne() {
            let spin = (state.rpm * RPM / self.ratio(spec)).min(road_spin * MOST_UPSHIFT_SLIP);
            let index = self.gear as usize - 1;
            if self.upshift_spins.get(index).is_some_and(|&upshift| spin > upshift) {
                self.change(spec, self.gear + 1);
            } else if index > 0 && road_spin < DOWNSHIFT * self.upshift_spins[index - 1] {
                self.change(spec, self.gear - 1);
            }
        }
        pedals
    }

    fn choose_direction(&mut self, Pedals { throttle, brake }: Pedals, speed: f32) {
        let wants_reverse = brake > PRESSED && throttle <= PRESSED && speed < STANDSTILL;
        self.braked_for = if wants_reverse { self.braked_for + TICK } else { 0.0 };
        if self.braked_for > REVERSE_DELAY {
            self.gear = -1;
        } else if self.gear < 0 && throttle > PRESSED && speed > -STANDSTILL {
            self.gear = 1;
        }
    }

    fn follow_paddles(&mut self, spec: &CarSpec, controls: Controls, road_spin: f32) {
        let paddles = [controls.shift_up, controls.shift_down];
        let [up, down] = [0, 1].map(|i| i8::from(paddles[i] && !self.paddles_were[i]));
        self.paddles_were = paddles;
        let gear = (self.gear + up - down).clamp(-1, spec.gearbox.ratios.len() as i8);
        // A gear that would over-rev the engine, or turn it backwards, is refused.
        let rpm = ratio_of(spec, gear) * road_spin / RPM;
        if gear != self.gear && (-spec.engine.idle_rpm..spec.engine.limit_rpm).contains(&rpm) {
            self.change(spec, gear);
        }
    }

    fn change(&mut self, spec: &CarSpec, gear: i8) {
        self.gear = gear;
        self.change_left = spec.gearbox.shift_time;
        self.rest_left = spec.gearbox.shift_time + REST;
    }
}

fn ratio_of(CarSpec { gearbox, .. }: &CarSpec, gear: i8) -> f32 {
    gearbox.final_drive
        * match gear {
            ..0 => -gearbox.reverse,
            0 => 0.0,
            1.. => gearbox.ratios[gear as usize - 1],
        }
}
