//! All that episodes on one track share, so that a reset is little more than a copy.

use std::sync::{Arc, OnceLock};

use chicane_physics::CarSpec;
use chicane_tracks::Track;

use super::range_finder::Edges;
use crate::race::COUNTDOWN_TICKS;
use crate::{
    Autopilot, Difficulty, Driver, Drivers, Entrant, FlyingStart, Race, RaceSetup, RacingLine,
    SpeedPlan,
};

/// A track with its field of cars. Any number of environments may share one.
pub struct Venue {
    /// A tick before the green light.
    pub(super) race: Race,
    /// The numbers of the players' cars.
    pub(super) learners: Vec<usize>,
    /// Of the main road, and then of each branch.
    pub(super) edges: Vec<Edges>,
    line: RacingLine,
    plan: SpeedPlan,
    /// Each for the usual grip, and for any other.
    drivers: [OnceLock<Drivers>; 2],
    experts: [OnceLock<Vec<Autopilot>>; 2],
}

impl Venue {
    /// A race of so many laps. The entrants who are [players](Driver::Player) are the learners, and
    /// are marked as bots. The first entrant starts last.
    ///
    /// # Panics
    /// If there is no entrant.
    pub fn new(track: Arc<Track>, mut entrants: Vec<Entrant>, laps: u32) -> Self {
        let is_learner = |&car: &usize| entrants[car].driver == Driver::Player;
        let learners: Vec<_> = (0..entrants.len()).filter(is_learner).collect();
        learners.iter().for_each(|&car| entrants[car].is_bot = true);
        let car = &entrants[learners.first().copied().unwrap_or(0)].spec;
        let line = RacingLine::new(&track, car.body.width);
        let plan = SpeedPlan::new(&track, car, line.points());
        let edges = track.road().network().map(Edges::new).collect();
        let mut race = Race::new(track, RaceSetup::new(entrants, laps));
        (1..COUNTDOWN_TICKS).for_each(|_| race.step(&[]));
        let (drivers, experts) = Default::default();
        Self { race, learners, edges, line, plan, drivers, experts }
    }

    /// A lap for one learner alone, named Bot.
    pub fn solo(track: Arc<Track>, car: Arc<CarSpec>) -> Self {
        Self::new(track, vec![Entrant::new("Bot", car, Driver::Player)], 1)
    }

    /// What is raced on.
    pub fn track(&self) -> &Arc<Track> {
        self.race.track()
    }

    pub(super) fn at_green_light(&self, seed: u64, starts: Vec<FlyingStart>, grip: f32) -> Race {
        let mut race = self.race.clone();
        race.redraw(seed, starts, grip);
        race.step(&[]);
        race
    }

    /// The best rival's speed at a distance along the road, in m/s.
    pub(super) fn pace(&self, distance: f32) -> f32 {
        self.plan.speeds()[self.line.between(distance).0]
    }

    /// For one of its races, unless that has a lone learner.
    pub(super) fn drivers(&self, race: &Race) -> Option<Drivers> {
        let known = &self.drivers[usize::from(race.setup().grip != 1.0)];
        let make = || known.get_or_init(|| Drivers::new(race)).reseeded(race.setup());
        (race.cars().len() > 1).then(make)
    }

    /// For a learner in one of its races.
    pub(super) fn expert(&self, race: &Race, learner: usize) -> Autopilot {
        let all = self.experts[usize::from(race.setup().grip != 1.0)].get_or_init(|| {
            // Whichever episode asks first, the experts must be the same.
            let mut race = race.clone();
            race.redraw(0, Vec::new(), race.setup().grip);
            self.learners
                .iter()
                .map(|&car| Autopilot::new(&race, car, Difficulty::Expert))
                .collect()
        });
        all[learner].clone()
    }
}
