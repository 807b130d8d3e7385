//! One rival's driving, from what it sees to its controls.

use std::sync::Arc;

use chicane_physics::{CarSpec, Controls};

use super::errands::{self, Errands};
use super::hands::{Aim, Hands, ground_under};
use super::recovery::Recovery;
use super::route::Route;
use super::tactics::Tactics;
use crate::Race;

/// How long the car takes to answer the steering and the pedals, in seconds.
const STEERING_LAG: f32 = 0.12;
const PEDAL_LAG: f32 = 0.06;
/// The share of its pace that a rival keeps after the finish.
const COOL_DOWN: f32 = 0.85;

/// What makes one rival differ from another of its level.
#[derive(Clone)]
pub(super) struct Temper {
    /// The share of the plan's speed that it dares.
    pub(super) pace: f32,
    /// The most throttle that it uses.
    pub(super) throttle: f32,
    /// To the green light, in seconds.
    pub(super) reaction: f32,
}

#[derive(Clone)]
pub(super) struct Pilot {
    car: usize,
    route: Arc<Route>,
    temper: Temper,
    tactics: Tactics,
    hands: Hands,
    recovery: Recovery,
    errands: Errands,
}

impl Pilot {
    pub(super) fn new(car: usize, spec: &CarSpec, route: Arc<Route>, temper: Temper) -> Self {
        let (tactics, recovery, errands) = Default::default();
        Self { car, route, temper, tactics, hands: Hands::new(spec), recovery, errands }
    }

    pub(super) fn restart(&mut self) {
        (self.tactics, self.recovery, self.errands) = Default::default();
        self.hands.forget();
    }

    pub(super) fn drive(&mut self, race: &Race) -> Controls {
        if race.clock() < f64::from(self.temper.reaction) {
            let revs = if race.clock() > -1.0 { 0.3 } else { 0.0 };
            return Controls::new(0.0, if race.clock() < 0.0 { revs } else { 0.0 }, 0.0)
                .with_handbrake(1.0);
        }
        let car = &race.cars()[self.car];
        let (state, position) = (&car.state, car.progress.position());
        let (frame, speed) = (car.progress.frame(), state.speed.max(0.0));
        let braking = self.hands.envelope().braking(0.5 * speed, &ground_under(state), 1.0);
        let parking = errands::parking(race, car, &self.route);
        let stop = parking.or_else(|| self.errands.pit_stop(race, car, braking.max(1.0)));
        let opening = self.tactics.decide((race, self.car), &self.route, braking.max(1.0), stop);

        let (side, here) = (self.tactics.side, position.distance);
        let mut line = opening.line;
        let [now, soon] =
            [0.0, STEERING_LAG].map(|time| self.route.line(here + speed * time, side));
        line.curvature += soon.curvature - now.curvature;

        let pace = self.temper.pace * if car.has_finished() { COOL_DOWN } else { 1.0 };
        const STRIDE: f32 = 3.0;
        let [limit, next] =
            [0.0, STRIDE].map(|on| pace * self.route.limit(here + speed * PEDAL_LAG + on, side));
        let slowing = ((limit * limit - next * next) / (2.0 * STRIDE)).max(0.0);
        let aim = Aim {
            line,
            speed: limit.min(opening.speed),
            slowing: if limit < opening.speed { slowing } else { 0.0 },
            // Nobody holds back when pulling away, or a weak car would never climb a hill.
            most_throttle: if speed < 10.0 { 1.0 } else { self.temper.throttle },
        };
        let eager = aim.speed > 1.0 || opening.is_blocked;
        let rescue =
            if parking.is_some() { None } else { self.recovery.take_over(car, frame, eager) };
        let mut controls =
            rescue.unwrap_or_else(|| self.hands.work(state, frame, position.lateral, &aim));
        // The button is let go in every other tick, so that each wish is a press.
        controls.use_item = race.ticks().is_multiple_of(2)
            && errands::wants_item(
                race,
                self.car,
                &self.route,
                opening.speed < limit.min(speed + 2.0),
            );
        controls
    }
}
