//! A race as an environment for bots: reset it with a seed, observe it, and step it with controls.
//!
//! The Python package and `chicane env` are made of this, and give the same bits.
//!
//! ```
//! use std::sync::Arc;
//!
//! use chicane_race::env::{Environment, Settings, Venue};
//!
//! let track = Arc::new(chicane_tracks::shipped()[0].load()?);
//! let venue = Venue::solo(track, chicane_race::shipped_cars()[0].spec.clone());
//! let mut env = Environment::new(vec![Arc::new(venue)], Settings::default())?;
//! env.reset(7);
//! while !env.is_over() {
//!     let controls = env.expert(0);
//!     env.step(&[controls])?;
//! }
//! assert_eq!(env.replay().laps(0).count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod actions;
mod error;
mod learner;
mod range_finder;
mod saved;
mod settings;
mod starts;
mod state;
mod venue;

use std::sync::Arc;

pub use actions::Actions;
use chicane_physics::{Controls, TICK_RATE};
pub use error::EnvError;
use learner::Learner;
pub use learner::{Ending, Outcome};
pub use saved::Saved;
pub use settings::{Rewards, Settings, Start};
pub use state::{Field, STATE_FIELDS, STATE_SIZE};
pub use venue::Venue;

use crate::race::COUNTDOWN_TICKS;
use crate::{Drivers, Race, Recorder, Replay};

/// With no limit in the settings, an episode lasts so many seconds longer than a car at so many m/s needs.
const GRACE: f32 = 60.0;
const SLOWEST: f32 = 5.0;

/// Episode after episode of racing. Its learners are the [players](crate::Driver::Player) of its
/// venues, in order. A clone goes on exactly as the original would.
#[derive(Clone)]
pub struct Environment {
    venues: Arc<[Arc<Venue>]>,
    settings: Settings,
    episode: Episode,
}

#[derive(Clone)]
struct Episode {
    seed: u64,
    start: Start,
    /// In the environment's venues.
    venue: usize,
    race: Race,
    /// None while there is nobody for them to drive.
    drivers: Option<Drivers>,
    learners: Vec<Learner>,
    last_tick: u64,
    /// Every learner's controls in each step so far.
    given: Vec<Controls>,
    /// The step and the learner of each question to the expert, who remembers them.
    asked: Vec<(u32, u8)>,
}

impl Environment {
    /// Each episode is at one of `venues`, which its seed chooses. The first has seed 0.
    pub fn new(venues: Vec<Arc<Venue>>, settings: Settings) -> Result<Self, EnvError> {
        settings.check()?;
        let learners = venues.first().map_or(0, |venue| venue.learners.len());
        if learners == 0 || venues.iter().any(|venue| venue.learners.len() != learners) {
            return Err(EnvError::Venues);
        }
        let episode = Episode::new(&venues, &settings, 0, settings.start);
        Ok(Self { venues: venues.into(), settings, episode })
    }

    /// Begins an episode, at the green light. The seed decides its venue, its grip, a random
    /// start, and the rivals' form.
    pub fn reset(&mut self, seed: u64) {
        self.episode = Episode::new(&self.venues, &self.settings, seed, self.settings.start);
    }

    /// Likewise, with another start than that of the settings.
    pub fn reset_at(&mut self, seed: u64, start: Start) -> Result<(), EnvError> {
        start.check()?;
        self.episode = Episode::new(&self.venues, &self.settings, seed, start);
        Ok(())
    }

    /// That of this episode.
    pub fn seed(&self) -> u64 {
        self.episode.seed
    }

    /// The seed that follows this episode's, for a reset that is given none.
    pub fn next_seed(&self) -> u64 {
        // No more than JSON's numbers hold exactly.
        fastrand::Rng::with_seed(self.episode.seed).u64(..) >> 11
    }

    /// Holds each learner's controls for one step. Those of a learner whose episode has ended are
    /// ignored: its car stops, and others pass through it.
    pub fn step(&mut self, controls: &[Controls]) -> Result<(), EnvError> {
        if controls.len() != self.learners() {
            return Err(EnvError::Learners { expected: self.learners(), found: controls.len() });
        } else if self.is_over() {
            return Err(EnvError::Over);
        }
        self.episode.step(&self.settings, controls, |_, _| {});
        Ok(())
    }

    /// How many there are. Methods that take a learner panic on a number beyond these.
    pub fn learners(&self) -> usize {
        self.episode.learners.len()
    }

    /// The number of a learner's car in the [race](Self::race).
    pub fn car(&self, learner: usize) -> usize {
        self.episode.learners[learner].car
    }

    /// What the last step came to.
    pub fn outcome(&self, learner: usize) -> &Outcome {
        &self.episode.learners[learner].outcome
    }

    /// Whether every learner's episode has ended.
    pub fn is_over(&self) -> bool {
        self.episode.learners.iter().all(|learner| learner.outcome.ending.is_some())
    }

    /// What a learner senses: the [fields](STATE_FIELDS), one after another. `state` is cleared first.
    pub fn observe(&self, learner: usize, state: &mut Vec<f32>) {
        let edges = &self.venues[self.episode.venue].edges;
        state::observe(&self.episode.race, self.car(learner), edges, state);
    }

    /// What an expert rival would do in a learner's place just now. Asking does not change the race.
    pub fn expert(&mut self, learner: usize) -> Controls {
        let step = (self.episode.given.len() / self.learners()) as u32;
        let Episode { race, learners, asked, venue, .. } = &mut self.episode;
        let Learner { expert, advice, .. } = &mut learners[learner];
        *advice.get_or_insert_with(|| {
            asked.push((step, learner as u8));
            expert.get_or_insert_with(|| self.venues[*venue].expert(race, learner)).advise(race)
        })
    }

    /// This episode's race.
    pub fn race(&self) -> &Race {
        &self.episode.race
    }

    /// The number of this episode's venue.
    pub fn venue(&self) -> usize {
        self.episode.venue
    }

    /// The episode so far. It is run again to be recorded, so that stepping need not pay for that.
    pub fn replay(&self) -> Replay {
        let Episode { seed, start, given, .. } = &self.episode;
        let mut again = Episode::new(&self.venues, &self.settings, *seed, *start);
        again.race.restart();
        let mut recorder = Recorder::new(&again.race);
        for _ in 0..COUNTDOWN_TICKS {
            again.race.step(&[]);
            recorder.record(&again.race, &[]);
        }
        for controls in given.chunks(self.learners()) {
            again.step(&self.settings, controls, |race, all| recorder.record(race, all));
        }
        recorder.replay(&again.race).with_own_car(Some(self.car(0)).filter(|&car| car > 0))
    }
}

impl Episode {
    fn new(venues: &[Arc<Venue>], settings: &Settings, seed: u64, start: Start) -> Self {
        let mut rng = fastrand::Rng::with_seed(!seed);
        let venue = rng.u32(..venues.len() as u32) as usize;
        let [least, most] = settings.grip;
        let grip = (least + (most - least) * rng.f32()).min(most);
        let starts = starts::draw(&venues[venue], start, grip, &mut rng);
        let race = venues[venue].at_green_light(seed, starts, grip);
        let length = race.track().lap_length() * race.laps() as f32;
        let to_go = length - race.cars()[0].progress().distance() as f32;
        let seconds = settings.seconds.unwrap_or(GRACE + to_go / SLOWEST);
        let last_tick = COUNTDOWN_TICKS + (seconds * TICK_RATE as f32).round() as u64;
        Self {
            seed,
            start,
            venue,
            drivers: venues[venue].drivers(&race),
            learners: venues[venue].learners.iter().map(|&car| Learner::new(&race, car)).collect(),
            last_tick: last_tick.min(Replay::MOST_TICKS),
            race,
            given: Vec::new(),
            asked: Vec::new(),
        }
    }

    fn step(
        &mut self,
        settings: &Settings,
        controls: &[Controls],
        mut after_tick: impl FnMut(&Race, &[Controls]),
    ) {
        let first = self.given.len();
        let heeded = self.learners.iter_mut().zip(controls).map(|(it, &own)| it.begin_step(own));
        self.given.extend(heeded);
        for _ in 0..TICK_RATE / settings.rate {
            let given = &self.given[first..];
            let all = self.drivers.as_mut().map_or(given, |it| it.controls(&self.race, given));
            self.race.step(all);
            after_tick(&self.race, all);
            self.learners.iter_mut().for_each(|learner| learner.after_tick(&self.race, settings));
        }
        let is_late = self.race.ticks() >= self.last_tick;
        self.learners.iter_mut().for_each(|it| it.end_step(&self.race, settings, is_late));
    }
}
