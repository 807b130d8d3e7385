//! One rival's driving, from what it sees to its controls.

use std::sync::Arc;

use chicane_physics::{CarSpec, Controls};

use super::navigator::Navigator;
use super::path_follower::{PathFollower, Target, ground_under};
use super::plan::STUNT_MARGIN;
use super::recovery::Recovery;
use super::route::Routes;
use super::strategy::{self, PitStrategy};
use super::tactics::Tactics;
use crate::Race;

/// How long the car takes to answer the steering and the pedals, in seconds.
const STEERING_LAG: f32 = 0.12;
const PEDAL_LAG: f32 = 0.06;
/// The share of its pace that a rival keeps after the finish.
const COOL_DOWN: f32 = 0.85;
/// Before a stunt, a rival only slows for traffic that allows less than this share of the speed it needs.
const TRAFFIC_PACE: f32 = 0.75;

/// What makes one rival differ from another of its level.
#[derive(Clone)]
pub(super) struct DriverTraits {
    /// The share of the plan's speed that it aims for.
    pub(super) pace: f32,
    /// The most throttle that it uses.
    pub(super) throttle: f32,
    /// To the green light, in seconds.
    pub(super) reaction: f32,
}

#[derive(Clone)]
pub(super) struct Pilot {
    car: usize,
    navigator: Navigator,
    traits: DriverTraits,
    tactics: Tactics,
    follower: PathFollower,
    recovery: Recovery,
    pit: PitStrategy,
}

impl Pilot {
    pub(super) fn new(
        car: usize,
        spec: &CarSpec,
        routes: Arc<Routes>,
        traits: DriverTraits,
    ) -> Self {
        let (tactics, recovery, pit) = Default::default();
        let navigator = Navigator::new(routes);
        Self { car, navigator, traits, tactics, follower: PathFollower::new(spec), recovery, pit }
    }

    pub(super) fn restart(&mut self) {
        (self.tactics, self.recovery, self.pit) = Default::default();
        (self.follower.trim, self.navigator.branch) = (0.0, None);
    }

    pub(super) fn drive(&mut self, race: &Race) -> Controls {
        if race.clock() < f64::from(self.traits.reaction) {
            let revs = if -1.0 < race.clock() && race.clock() < 0.0 { 0.3 } else { 0.0 };
            return Controls::new(0.0, revs, 0.0).with_handbrake(1.0);
        }
        let car = &race.cars()[self.car];
        let (route, at) = self.navigator.steer(race, self.car);
        let (state, position) = (&car.state, at.position);
        let speed = state.speed.max(0.0);
        let braking = self.follower.envelope.braking(0.5 * speed, &ground_under(state), 1.0);
        let parking = strategy::parking(race, car, (route, &at));
        let stop =
            parking.or_else(|| self.pit.pit_stop(race, car, route.course(), braking.max(1.0)));
        let free = self.tactics.decide((race, self.car), (route, &at), braking.max(1.0), stop);

        let (side, here) = (self.tactics.side, position.distance);
        let mut line = free.line;
        let [now, soon] = [0.0, STEERING_LAG].map(|time| route.line(here + speed * time, side));
        line.curvature += soon.curvature - now.curvature;

        let pace = self.traits.pace * if car.has_finished() { COOL_DOWN } else { 1.0 };
        const STRIDE: f32 = 3.0;
        // Nobody saves the car, or waits behind another, where that would mean a fall.
        let floor = route.floor(here);
        let [limit, next] = [0.0, STRIDE].map(|on| {
            let limit = route.limit(here + speed * PEDAL_LAG + on, side);
            (pace * limit).max(limit.min(STUNT_MARGIN * floor))
        });
        let is_committed = at.frame.stunt || free.speed > TRAFFIC_PACE * floor;
        let free_speed = if is_committed { free.speed.max(floor) } else { free.speed };
        let slowing = ((limit * limit - next * next) / (2.0 * STRIDE)).max(0.0);
        let target = Target {
            line,
            speed: limit.min(free_speed),
            slowing: if limit < free_speed { slowing } else { 0.0 },
            // Nobody holds back when pulling away, or a weak car would never climb a hill.
            most_throttle: if speed < (1.25 * floor).max(10.0) {
                1.0
            } else {
                self.traits.throttle
            },
        };
        let wants_to_move = target.speed > 1.0 || free.is_blocked;
        let recovery = parking.is_none().then(|| self.recovery.take_over(car, &at, wants_to_move));
        let mut controls =
            recovery.flatten().unwrap_or_else(|| self.follower.follow(&car.state, &at, &target));
        let is_held_up = free.speed < limit.min(speed + 2.0);
        // The button is released in every other tick, since only a new press uses an item.
        controls.use_item = race.ticks().is_multiple_of(2)
            && strategy::wants_item(race, self.car, (route, &at), is_held_up);
        controls
    }
}
