//! A stand-in for a player at a keyboard. The end-to-end tests share it.

use std::collections::VecDeque;

use chicane_physics::{CarSpec, CarState, Controls, Envelope, Ground, TICK};
use chicane_race::{Race, RacingLine, SpeedPlan};
use chicane_tracks::{Road, Stunt, StuntKind, Track};
use glam::{Quat, Vec3};

/// The driver sees everything this many ticks late (150 ms), and moves its fingers every so many.
const LATENESS: usize = 18;
const FINGER_TICKS: u32 = 6;
/// What it counts on when it has to stop, in m/s².
const BRAKING: f32 = 8.0;

fn keys(steer: f32, throttle: bool, brake: bool) -> Controls {
    let mut controls = Controls::new(steer, throttle.into(), brake.into());
    controls.keyed = true;
    controls
}

/// Knows the way round, as a practised player does, but has only four keys and old news.
pub(crate) struct KeyDriver {
    path: Vec<Vec3>,
    limits: Vec<f32>,
    envelope: Envelope,
    seen: VecDeque<(CarState, f32)>,
    /// Its feel for how far its own taps have wound the steering, from −1 to 1.
    wound: f32,
    keys: Controls,
    ticks: u32,
    /// A distance along the main road to come to rest at.
    pub(crate) stop_at: Option<f32>,
    /// A branch to take.
    pub(crate) branch: Option<usize>,
}

impl KeyDriver {
    pub(crate) fn new(track: &Track, spec: &CarSpec) -> Self {
        // It leaves itself a metre and a half at each edge.
        let path = RacingLine::new(track, spec.body.width + 3.0).points().to_vec();
        let limits = SpeedPlan::new(track, spec, &path).limits().to_vec();
        let (seen, keys, stop_at, branch) = Default::default();
        Self {
            path,
            limits,
            envelope: Envelope::new(spec),
            seen,
            wound: 0.0,
            keys,
            ticks: 0,
            stop_at,
            branch,
        }
    }

    pub(crate) fn drive(&mut self, race: &Race) -> Controls {
        let car = &race.cars()[0];
        self.seen.push_back((car.state().clone(), car.progress().position().distance));
        if self.seen.len() > LATENESS {
            let (state, distance) = self.seen.pop_front().unwrap();
            if self.ticks.is_multiple_of(FINGER_TICKS) {
                self.keys = self.decide(race.track(), &state, distance);
            }
            self.ticks += 1;
        }
        let gap = self.keys.steer() - self.wound;
        let step = TICK / if gap * self.wound < 0.0 { 0.15 } else { 0.3 };
        self.wound += gap.clamp(-step, step);
        self.keys
    }

    fn decide(&self, track: &Track, car: &CarState, distance: f32) -> Controls {
        let (road, speed, late) = (track.road(), car.speed.max(3.0), LATENESS as f32 * TICK);
        let node = |ahead: f32| {
            let share = road.wrap(distance + ahead) / road.length();
            ((share * self.path.len() as f32) as usize).min(self.path.len() - 1)
        };
        // Where the car must be by now, if it has kept on as it was seen.
        let way = Quat::from_rotation_y(-car.yaw_rate() * late)
            * (car.velocity + car.pose.body.forward());
        let here = car.pose.body.position + car.velocity.midpoint(way) * late;
        let ahead = speed * (late + 0.55) + 7.0;
        let turning = self.branch.map(|it| &road.branches()[it]).and_then(|branch| {
            let gain = road.wrap(distance + ahead - branch.from);
            (gain < branch.span()).then(|| branch.road().frame_at(branch.distance_for(gain)).centre)
        });
        let to_goal = (turning.unwrap_or(self.path[node(ahead)]) - here).with_y(0.0);
        let bend = 2.0 * to_goal.cross(way.with_y(0.0).normalize()).y / to_goal.length_squared();
        let is_rolled = |stunt: &Stunt| {
            let along = road.offset(stunt.from, distance + ahead);
            stunt.kind != StuntKind::WallRide && (0.0..stunt.length + 0.7 * speed).contains(&along)
        };
        let is_rolled = road.stunts().iter().any(is_rolled);
        let bend = if is_rolled { unrolled_bend(road, car, distance) } else { bend };
        let ground = car.wheels[0].contact.map_or(Ground::TARMAC, |contact| contact.ground);
        let tightest = (self.envelope.cornering(speed, &ground, 1.0) / (speed * speed)).min(0.2);
        let effort = bend / tightest;
        let wanted = 0.62 * effort + 0.25 * (effort - car.yaw_rate() / speed / tightest);
        let is_pressed = wanted.abs() > self.wound * wanted.signum() + 0.02 && wanted.abs() > 0.06;
        let steer = if is_pressed { wanted.signum() } else { 0.0 };

        let limit = [late, late + 0.25].map(|time| self.limits[node(speed * time)]);
        // Nobody saves the car where only speed holds it up.
        let limit = if is_rolled { 1.0 } else { 0.92 } * limit[0].min(limit[1]);
        let room = self.stop_at.map(|at| road.offset(distance, at) - 2.0 * late * speed);
        if room.is_some_and(|room| (-30.0..speed * speed / (2.0 * BRAKING) + 2.0).contains(&room)) {
            // Held at rest, the brake would be reverse.
            return keys(steer, false, car.speed > 2.5).with_handbrake((car.speed < 5.0).into());
        }
        keys(steer, speed < limit && (effort.abs() < 1.05 || speed < 8.0), speed > 1.03 * limit)
    }
}

/// The curvature that leads back to the middle of a loop or a corkscrew, which have no plan to steer
/// by. It is reckoned on the road as if that were unrolled flat.
fn unrolled_bend(road: &Road, car: &CarState, distance: f32) -> f32 {
    let (frame, speed) = (road.frame_at(distance), car.speed.max(3.0));
    let turn_at = |ahead: f32| {
        let [from, to] = [-2.0, 2.0].map(|by| road.frame_at(distance + ahead + by));
        (to.forward - from.forward).dot(from.right.midpoint(to.right)) / 4.0
    };
    let (unseen, sight) = (speed * LATENESS as f32 * TICK, 0.55 * speed + 7.0);
    let slant = car.velocity.dot(frame.right) / speed;
    let aside = (car.pose.body.position - frame.centre).dot(frame.right) + slant * unseen;
    let slant = slant + (car.yaw_rate() / speed - turn_at(0.0)) * unseen;
    turn_at(2.0 * unseen) - 2.0 * (aside + slant * sight) / (sight * sight)
}
