//! One rival's driving, from what it sees to its controls.

use std::sync::Arc;

use chicane_physics::{CarSpec, Controls};

use super::bearings::Bearings;
use super::mistakes::{Mistakes, Scene};
use super::navigator::Navigator;
use super::nearby::SpeedCap;
use super::path_follower::{PathFollower, SPEED_GAIN, Target, ground_under};
use super::pit_stops::PitStrategy;
use super::racecraft::{Approach, Racecraft};
use super::rates::{LOOK_TICKS, MOVE_TICKS};
use super::recovery::Recovery;
use super::route::{Effort, Route, Routes};
use super::situation::Situation;
use super::slide::Slide;
use super::strategy;
use super::tactics::{FreeSpace, Tactics};
use super::traits::Traits;
use crate::Race;
use crate::course::ground_of;
use crate::racing_line::plan::STUNT_MARGIN;

/// How long the car takes to answer the steering and the pedals, in seconds.
const STEERING_LAG: f32 = 0.12;
const PEDAL_LAG: f32 = 0.06;
/// The share of its pace that a rival keeps after the finish.
const COOL_DOWN: f32 = 0.85;
/// Before a stunt, a rival only slows for traffic that allows less than this share of the speed it needs.
const TRAFFIC_PACE: f32 = 0.75;
/// The share of its grip that a rival no longer counts on with wrecked bodywork or steering.
const WRECKED: f32 = 0.2;

#[derive(Clone)]
pub(super) struct Pilot {
    car: usize,
    pub(super) navigator: Navigator,
    traits: Traits,
    pub(super) follower: PathFollower,
    pub(super) pit: PitStrategy,
    seed: u64,
    rng: fastrand::Rng,
    mind: Mind,
}

/// All that a restart forgets.
#[derive(Clone, Default)]
struct Mind {
    tactics: Tactics,
    racecraft: Racecraft,
    mistakes: Mistakes,
    slide: Slide,
    recovery: Recovery,
    plan: Option<Plan>,
    /// Those of its last move.
    controls: Option<Controls>,
}

/// What a rival made of its last look round.
#[derive(Clone, Copy)]
struct Plan {
    free: FreeSpace,
    effort: Effort,
    /// The shares of the route's speed, and of the throttle, that it uses.
    pace: f32,
    throttle: f32,
    /// About how many mistakes it would make in a second of this.
    strain: f32,
    /// How boldly it slides, from 0 to 1.
    flair: f32,
    may_spin: bool,
    is_parking: bool,
}

impl Pilot {
    pub(super) fn new(
        car: usize,
        spec: &CarSpec,
        routes: Arc<Routes>,
        traits: Traits,
        seed: u64,
    ) -> Self {
        let (navigator, follower) = (Navigator::new(routes), PathFollower::new(spec));
        let (mut pit, mind) = (PitStrategy::default(), Mind::default());
        pit.reluctance = 0.25 + traits.tyre_care + 0.3 * fastrand::Rng::with_seed(!seed).f32();
        Self {
            car,
            navigator,
            traits,
            follower,
            pit,
            seed,
            rng: fastrand::Rng::with_seed(seed),
            mind,
        }
    }

    pub(super) fn restart(&mut self) {
        (self.mind, self.rng) = (Mind::default(), fastrand::Rng::with_seed(self.seed));
        (self.follower.trim, self.navigator.branch) = (0.0, None);
        self.pit.restart();
    }

    pub(super) fn drive(&mut self, race: &Race) -> Controls {
        let car = &race.cars()[self.car];
        self.pit.decide(race, car, self.navigator.lap_time());
        let clock = race.clock_of(car);
        let reaction = if race.setup().starts.is_empty() { self.traits.reaction } else { 0.0 };
        let mut controls = if clock < f64::from(reaction) || car.stop_left().is_some() {
            let revs = if -1.0 < clock && clock < 0.0 { 0.3 } else { 0.0 };
            Controls::new(0.0, revs, 0.0).with_handbrake(1.0)
        } else {
            let is_due = (race.ticks() + self.car as u64).is_multiple_of(MOVE_TICKS);
            let controls =
                self.mind.controls.filter(|_| !is_due).unwrap_or_else(|| self.race(race));
            *self.mind.controls.insert(controls)
        };
        // Buttons are released in every other tick, since only a new press counts.
        let may_press = race.ticks().is_multiple_of(2);
        let wants_others = self.pit.tyres.is_some_and(|kind| kind != car.tyres.next);
        controls.next_tyres = may_press
            && wants_others
            && (clock < 0.0 || self.pit.is_pitting || car.stop_left().is_some());
        controls.use_item &= may_press;
        controls
    }

    /// Looks round and decides at once, whether or not this tick is its turn.
    pub(super) fn advise(&mut self, race: &Race) -> Controls {
        self.mind.plan = None;
        self.race(race)
    }

    fn race(&mut self, race: &Race) -> Controls {
        let (car, traits, mind) = (&race.cars()[self.car], &self.traits, &mut self.mind);
        let was_on = self.navigator.branch;
        let (route, at) = self.navigator.steer(race, self.car, self.pit.is_pitting);
        let (state, here, road) =
            (&car.state, at.position.distance, route.course().road(race.track()));
        let corner = route.next_corner(here).and_then(|corner| Approach::to(road, corner, here));
        let is_new_road = was_on != route.course().branch();
        let is_due = (race.ticks() + self.car as u64).is_multiple_of(LOOK_TICKS) || is_new_road;
        let plan = mind.plan.filter(|_| !is_due).unwrap_or_else(|| {
            let (clock, speed) = (race.clock() as f32, state.speed.max(0.0));
            let braking =
                self.follower.envelope.braking(0.5 * speed, &ground_under(state), 1.0).max(1.0);
            let intent = mind
                .racecraft
                .intend((race, self.car), corner, || self.rng.f32() < traits.defending);
            let climb = [0.0, 20.0 + 3.0 * speed].map(|on| road.frame_at(here + on).forward.y);
            // A bend that is tight enough to lift a wheel can only be climbed with momentum.
            let is_twisted = route.narrows_within(here, 40.0 + 8.0 * speed);
            let precariousness = self
                .follower
                .precariousness(state, climb[0].max(climb[1]) * if is_twisted { 2.0 } else { 1.0 });
            let harm = car.damage.bodywork.max(car.damage.steering[0]).max(car.damage.steering[1]);
            let grip = race.grip_of(car) * (1.0 - WRECKED * harm);
            let effort = Effort {
                grip,
                push: traits.push(clock, mind.tactics.aggression).max(precariousness),
            };
            let parking = strategy::parking(race, car, (route, &at, effort));
            let stop =
                parking.or_else(|| self.pit.stop(race, (self.car, car), route.course(), braking));
            let situation = Situation {
                precariousness,
                route,
                at: &at,
                effort,
                braking,
                stop,
                corner,
                side: intent.side,
            };
            let mut free = mind.tactics.decide((race, self.car), &situation);

            let is_racing = !car.has_finished() && stop.is_none();
            let is_near = |&lip: &f32| (-30.0..150.0).contains(&road.offset(here, lip));
            free.has_room &= is_racing
                && route.floor(here) == 0.0
                && !at.frame.stunt
                && !race.track().jumps.iter().any(is_near);
            let looseness = ground_of(at.frame.surface, 0.0).looseness;
            let pace = traits.pace(clock, race.wetness(), looseness, race.rules().wear);
            let pace = pace + (1.0 - pace) * precariousness;
            Plan {
                free,
                effort,
                pace: if car.has_finished() { COOL_DOWN * pace } else { pace },
                throttle: traits.throttle(clock) * intent.throttle,
                strain: traits.fallibility * f32::from(is_racing) * intent.pressure,
                flair: looseness * traits.flair,
                may_spin: intent.may_spin,
                is_parking: parking.is_some(),
            }
        });
        mind.plan = Some(plan);

        let (mut target, is_held_up) =
            plan.target((route, &at), mind.tactics.change_lanes(route, here), state.speed.max(0.0));
        let margin = car.spec().body.width / 2.0 + 0.7;
        let verges = [margin - at.frame.left_limit, at.frame.right_limit - margin];
        let scene = Scene {
            car: state,
            corner,
            has_room: plan.free.has_room,
            may_spin: plan.may_spin,
            verges,
        };
        mind.mistakes.tempt(corner, plan.strain, &mut self.rng);
        mind.mistakes.mislead(&scene, &mut target);

        let wants_to_move = target.speed > 1.0 || plan.free.is_blocked;
        let recovery = (!plan.is_parking)
            .then(|| mind.recovery.take_over((car, race.cars()), (&at, corner), wants_to_move));
        let mut controls = recovery.flatten().unwrap_or_else(|| {
            let controls = self.follower.follow(state, &at, &target);
            mind.mistakes.fumble(mind.slide.provoke(controls, &scene, &at, plan.flair))
        });
        controls.use_item =
            strategy::wants_item(race, self.car, (route, &at, plan.effort), is_held_up);
        controls
    }
}

impl Plan {
    /// What to aim for in this tick on a `side` of the route, and whether traffic is holding the car up.
    fn target(&self, (route, at): (&Route, &Bearings), side: f32, speed: f32) -> (Target, bool) {
        const STRIDE: f32 = 3.0;
        let (here, cap) = (at.position.distance, self.free.cap);
        let [now, soon] = [0.0, STEERING_LAG].map(|time| route.line(here + speed * time, side));
        let mut line = self.free.corridor.confine(now, at.position.lateral, &at.frame);
        line.curvature += soon.curvature - now.curvature;

        // Nobody saves the car, or waits behind another, where that would mean a fall.
        let floor = route.floor(here);
        let [limit, next] = [0.0, STRIDE].map(|on| {
            let limit = route.limit(here + speed * PEDAL_LAG + on, side, self.effort);
            (self.pace * limit).max(limit.min(STUNT_MARGIN * floor))
        });
        let road = SpeedCap {
            speed: limit,
            slowing: ((limit * limit - next * next) / (2.0 * STRIDE)).max(0.0),
        };
        let is_committed = floor > 0.0 && (at.frame.stunt || cap.speed > TRAFFIC_PACE * floor);
        let traffic = if is_committed { SpeedCap::steady(cap.speed.max(floor)) } else { cap };
        // Whichever asks for the harder braking wins.
        let urge = |cap: SpeedCap| SPEED_GAIN * (cap.speed - speed) - cap.slowing;
        let SpeedCap { speed: wanted, slowing } =
            if urge(traffic) < urge(road) { traffic } else { road };
        // Nobody holds back when pulling away, or a weak car would never climb a hill.
        let most_throttle = if speed < (1.25 * floor).max(10.0) { 1.0 } else { self.throttle };
        (Target { line, speed: wanted, slowing, most_throttle }, cap.speed < limit.min(speed + 2.0))
    }
}
