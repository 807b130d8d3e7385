//! One learner's rewards, and the end of its episode.

use chicane_physics::{Controls, Obstacle, TICK};

use super::{Rewards, Settings};
use crate::{Autopilot, Event, Race};

/// Going this many metres further than ever before is headway.
const HEADWAY: f64 = 2.0;
/// A car is off the road once its middle is this many metres beyond the edge.
const KERB: f32 = 0.5;

/// Why a learner's episode has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It took the flag.
    Finished,
    /// It made no headway for too long.
    Stuck,
    /// It left the course or overturned, and was put back on the road.
    Lost,
    /// Its time ran out: what Gymnasium calls truncation. The others are terminations.
    OutOfTime,
}

/// What a step came to for one learner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Each part, times its weight.
    pub rewards: Rewards,
    /// None while the episode goes on.
    pub ending: Option<Ending>,
    /// Along the road since the episode began, in metres.
    pub distance: f64,
}

#[derive(Clone)]
pub(super) struct Learner {
    pub(super) car: usize,
    pub(super) outcome: Outcome,
    /// Made when it is first asked.
    pub(super) expert: Option<Autopilot>,
    /// What the expert has said in this step.
    pub(super) advice: Option<Controls>,
    /// In metres of the race.
    began_at: f64,
    place: usize,
    /// The distance of its last headway, and the race's clock then.
    furthest: f64,
    furthest_at: f64,
    is_lost: bool,
}

impl Learner {
    pub(super) fn new(race: &Race, car: usize) -> Self {
        let (outcome, expert, advice, furthest, furthest_at, is_lost) = Default::default();
        let (began_at, place) = (race.cars[car].progress.distance(), race.cars[car].place);
        Self { car, outcome, expert, advice, began_at, place, furthest, furthest_at, is_lost }
    }

    /// Returns the controls that its car is to have.
    pub(super) fn begin_step(&mut self, controls: Controls) -> Controls {
        (self.outcome.rewards, self.advice) = Default::default();
        let mut parked = Controls::default().with_handbrake(1.0);
        parked.absent = true;
        if self.outcome.ending.is_some() { parked } else { controls }
    }

    pub(super) fn after_tick(&mut self, race: &Race, Settings { weights, .. }: &Settings) {
        if self.outcome.ending.is_some() {
            return;
        }
        let (progress, rewards) = (&race.cars[self.car].progress, &mut self.outcome.rewards);
        let beyond = progress.position().lateral.abs() - progress.frame().half_width;
        if beyond > KERB || !progress.on_course {
            rewards.off_road += weights.off_road * f64::from(TICK);
        }
        for event in race.events() {
            match *event {
                Event::Impact(impact) if impact.car == self.car => {
                    if matches!(impact.obstacle, Obstacle::Wall | Obstacle::Car(_)) {
                        rewards.contact += weights.contact * f64::from(impact.severity);
                    }
                }
                Event::Penalty { car, time, .. } if car == self.car => {
                    rewards.penalty += weights.penalty * time.as_secs_f64();
                }
                Event::Reset { car } if car == self.car => self.is_lost = true,
                _ => {}
            }
        }
    }

    pub(super) fn end_step(&mut self, race: &Race, settings: &Settings, is_late: bool) {
        let (car, outcome, weights) = (&race.cars[self.car], &mut self.outcome, &settings.weights);
        if outcome.ending.is_some() {
            return;
        }
        let distance = car.progress.distance() - self.began_at;
        let gained = distance - std::mem::replace(&mut outcome.distance, distance);
        let passed = std::mem::replace(&mut self.place, car.place) as f64 - car.place as f64;
        outcome.rewards.progress = weights.progress * gained;
        outcome.rewards.overtake = weights.overtake * passed;
        if distance > self.furthest + HEADWAY {
            (self.furthest, self.furthest_at) = (distance, race.clock());
        }
        outcome.ending = match settings.patience {
            _ if car.has_finished() => Some(Ending::Finished),
            Some(_) if self.is_lost => Some(Ending::Lost),
            Some(most) if race.clock() - self.furthest_at >= most.into() => Some(Ending::Stuck),
            _ => is_late.then_some(Ending::OutOfTime),
        };
        if matches!(outcome.ending, Some(Ending::Lost | Ending::Stuck)) {
            outcome.rewards.failure = weights.failure;
        }
    }
}
