//! How hard a car pulls at its player's wheel.

use std::f32::consts::TAU;

use chicane_physics::{GRAVITY, Obstacle, TICK};
use chicane_race::{Event, Race, surface_of};
use chicane_tracks::Surface;

/// The car's weight at this lever, in metres, is the torque that counts as 1.
const FULL_LEVER: f32 = 0.02;
/// The tyres' force is smoothed over this many seconds, and fades out below this many m/s.
const SMOOTHING: f32 = 0.025;
const CRAWL: f32 = 5.0;
/// Of a kerb's shake: its strength, the metres between its ribs, and the most ribs a second that
/// 60 frames can carry.
const KERB_SHAKE: f32 = 0.25;
const RIB_SPACING: f32 = 1.2;
const MOST_RIBS: f32 = 14.0;
/// How fast an impact's kick dies away, in 1/s, and the change of speed that kicks in full, in m/s.
const KICK_DECAY: f32 = 12.0;
const FULL_IMPACT: f32 = 3.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct SteeringForce {
    tyres: f32,
    kerb: f32,
    /// Along the kerb's ribs, in turns.
    phase: f32,
    kick: f32,
}

impl SteeringForce {
    /// From −1 (to the left) to 1. A car with much downforce nears the ends, and is never clipped.
    pub(crate) fn level(self) -> f32 {
        (self.tyres + self.kerb + self.kick).tanh()
    }

    pub(crate) fn after_tick(&mut self, race: &Race, car: usize) {
        let (state, spec) = (race.cars()[car].state(), race.cars()[car].spec());
        let (front, pace) = (&state.wheels[..2], (state.velocity.length() / CRAWL).min(1.0));
        let torque: f32 = front.iter().map(|wheel| wheel.aligning_torque).sum();
        let full = spec.body.mass * GRAVITY * FULL_LEVER;
        self.tyres += (pace * torque / full - self.tyres) * TICK / SMOOTHING;

        let mut surfaces =
            front.iter().filter_map(|wheel| Some(surface_of(&wheel.contact?.ground)));
        let is_on_kerb = surfaces.any(|surface| surface == Surface::Kerb);
        self.phase = (self.phase + (state.speed.abs() / RIB_SPACING).min(MOST_RIBS) * TICK).fract();
        self.kerb = if is_on_kerb { KERB_SHAKE * pace * (TAU * self.phase).sin() } else { 0.0 };

        self.kick *= 1.0 - KICK_DECAY * TICK;
        for event in race.events() {
            let Event::Impact(hit) = event else { continue };
            let size = (hit.severity / FULL_IMPACT).min(1.0);
            if hit.car == car && hit.obstacle != Obstacle::Ground && size > self.kick.abs() {
                // A blow on one side knocks the wheels towards the other.
                let body = state.pose.body;
                self.kick = size.copysign((body.position - hit.point).dot(body.right()));
            }
        }
    }
}

#[cfg(test)]
#[path = "steering_force_tests.rs"]
mod tests;
