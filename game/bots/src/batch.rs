//! Environments with the same options, stepped together on every core.

use std::sync::Arc;

use anyhow::ensure;
use chicane_race::env::{Ending, EnvError, Environment, Outcome, Saved, Start};
use chicane_race::{Car, Race, Replay};
use chicane_view::{Mount, Picture};

use crate::site::Site;
use crate::{Options, Sense, options, threads};

/// These bound a batch's memory: its environments, and the pixels of all its pictures together.
const MOST_ENVIRONMENTS: usize = 16_384;
const MOST_PIXELS: usize = 1 << 28;

/// Why a batch refuses a call. It is left as it was.
#[derive(Debug, thiserror::Error)]
pub enum BatchError {
    /// It needs an episode.
    #[error("there is no episode yet; reset first")]
    NotReset,
    /// An environment refuses.
    #[error(transparent)]
    Env(#[from] EnvError),
    /// An argument is unsound, as this says.
    #[error("{0}")]
    Argument(String),
}

/// A clone goes on exactly as the original would.
#[derive(Clone)]
pub struct Batch {
    options: Arc<Options>,
    sites: Arc<[Arc<Site>]>,
    slots: Vec<Slot>,
    threads: usize,
    has_begun: bool,
}

#[derive(Clone)]
struct Slot {
    env: Environment,
    /// For each learner, as of the last reset or step.
    seen: Vec<Seen>,
}

#[derive(Clone, Default)]
struct Seen {
    state: Vec<f32>,
    picture: Picture,
}

/// One learner of one environment, as of the last reset or step.
pub struct Agent<'a> {
    /// Empty unless the options ask for it.
    pub state: &'a [f32],
    /// Likewise.
    pub picture: &'a Picture,
    pub(crate) env: &'a Environment,
    learner: usize,
}

impl Agent<'_> {
    /// Of the last step.
    pub fn reward(&self) -> f64 {
        self.outcome().rewards.total()
    }

    /// Whether it has finished or failed.
    pub fn is_terminated(&self) -> bool {
        self.outcome().ending.is_some() && !self.is_truncated()
    }

    /// Whether its time has run out.
    pub fn is_truncated(&self) -> bool {
        self.outcome().ending == Some(Ending::OutOfTime)
    }

    pub(crate) fn outcome(&self) -> &Outcome {
        self.env.outcome(self.learner)
    }

    pub(crate) fn car(&self) -> &Car {
        &self.env.race().cars()[self.env.car(self.learner)]
    }
}

impl Slot {
    fn observe(&mut self, options: &Options, sites: &[Arc<Site>]) {
        let (env, race) = (&self.env, self.env.race());
        for (learner, Seen { state, picture }) in self.seen.iter_mut().enumerate() {
            if options.has(Sense::State) {
                env.observe(learner, state);
            }
            if options.has_camera() {
                let (car, camera) = ((race, env.car(learner)), (options.camera, options.size));
                sites[env.venue()]
                    .with_sensor(race, |it| it.take(car, camera, options.has_layers(), picture));
            }
        }
    }
}

impl Batch {
    /// Of `count` environments, on up to so many threads or, with none, one for each core.
    pub fn new(options: Options, count: usize, threads: Option<usize>) -> anyhow::Result<Self> {
        ensure!(
            (1..=MOST_ENVIRONMENTS).contains(&count),
            "the number of environments must be from 1 to {MOST_ENVIRONMENTS}"
        );
        ensure!(threads != Some(0), "the number of threads must be at least 1");
        let pixels = count * options.learners * options.size.iter().product::<u32>() as usize;
        ensure!(
            !options.has_camera() || pixels <= MOST_PIXELS,
            "the pictures of a step must have at most {MOST_PIXELS} pixels; ask for fewer or smaller"
        );
        let sites = Site::all(&options)?;
        let venues = sites.iter().map(|site| site.venue.clone()).collect();
        let env = Environment::new(venues, options.settings()?)?;
        let slots = vec![Slot { seen: vec![Seen::default(); env.learners()], env }; count];
        let threads = threads.unwrap_or(usize::MAX).min(chicane_system::cores());
        Ok(Self {
            options: Arc::new(options),
            sites: sites.into(),
            slots,
            threads,
            has_begun: false,
        })
    }

    /// What it was made with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The numbers of its environments, and of the learners in each.
    pub fn shape(&self) -> [usize; 2] {
        [self.slots.len(), self.options.learners]
    }

    /// Whether it has been reset.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Begins an episode in each environment that is `chosen`. One with no seed takes that which
    /// follows its last. With no `start`, they have that of the options.
    pub fn reset(
        &mut self,
        seeds: &[Option<u64>],
        chosen: &[bool],
        start: Option<Start>,
    ) -> Result<(), BatchError> {
        let count = self.slots.len();
        if seeds.len() != count || chosen.len() != count {
            let why = format!("a reset takes one seed, or a seed and a flag for each of {count}");
            return Err(BatchError::Argument(why));
        } else if !self.has_begun && chosen.contains(&false) {
            return Err(BatchError::NotReset);
        }
        start.iter().try_for_each(Start::check)?;
        self.has_begun = true;
        self.for_each(|number, env| {
            let seed = seeds[number].unwrap_or(env.next_seed());
            match start {
                _ if !chosen[number] => return false,
                Some(start) => env.reset_at(seed, start).expect("the start has been checked"),
                None => env.reset(seed),
            }
            true
        });
        Ok(())
    }

    /// `actions` has every learner's of every environment, one after another. With `restarts`, an
    /// environment whose episode has ended is reset in place of being stepped.
    pub fn step(&mut self, actions: &[f64], restarts: bool) -> Result<(), BatchError> {
        let ([count, learners], kind) = (self.shape(), self.options.action);
        self.begun()?;
        if !restarts && self.slots.iter().any(|slot| slot.env.is_over()) {
            return Err(EnvError::Over.into());
        }
        let controls = match count * learners {
            1 => vec![kind.controls(actions)?],
            all if actions.len() != all * kind.size() => {
                let why = format!("a step takes {all} actions, and each is {}", kind.form());
                return Err(BatchError::Argument(why));
            }
            _ => {
                let read = |(number, action)| {
                    let refuse = |why| BatchError::Argument(format!("action {number}: {why}"));
                    kind.controls(action).map_err(refuse)
                };
                actions.chunks(kind.size()).enumerate().map(read).collect::<Result<_, _>>()?
            }
        };
        self.for_each(|number, env| {
            if env.step(&controls[number * learners..][..learners]).is_err() {
                env.reset(env.next_seed());
            }
            true
        });
        Ok(())
    }

    /// Calls `work` for each environment with its number, and observes it if that returns true.
    fn for_each(&mut self, work: impl Fn(usize, &mut Environment) -> bool + Sync) {
        let Self { options, sites, slots, threads, .. } = self;
        threads::share(*threads, slots, |number, slot| {
            if work(number, &mut slot.env) {
                slot.observe(options, sites);
            }
        });
    }

    fn begun(&self) -> Result<(), BatchError> {
        if self.has_begun { Ok(()) } else { Err(BatchError::NotReset) }
    }

    fn env(&self, number: usize) -> Result<&Environment, BatchError> {
        self.begun()?;
        let missing = || BatchError::Argument(format!("there is no environment {number}"));
        self.slots.get(number).map(|slot| &slot.env).ok_or_else(missing)
    }

    /// Every learner of every environment.
    pub fn agents(&self) -> impl Iterator<Item = Agent<'_>> + Clone {
        self.slots.iter().flat_map(|Slot { env, seen }| {
            let seen = seen.iter().enumerate();
            seen.map(move |(learner, Seen { state, picture })| Agent {
                state,
                picture,
                env,
                learner,
            })
        })
    }

    /// The expert's action for each, one after another.
    pub fn expert(&mut self) -> Result<Vec<f32>, BatchError> {
        self.begun()?;
        let (kind, mut actions) = (self.options.action, Vec::new());
        for Slot { env, .. } in &mut self.slots {
            for learner in 0..env.learners() {
                let controls = env.expert(learner);
                actions.extend(kind.nearest(controls, env.race().cars()[env.car(learner)].state()));
            }
        }
        Ok(actions)
    }

    /// An environment's race, and its episode's seed.
    pub fn episode(&self, number: usize) -> Result<(&Race, u64), BatchError> {
        self.env(number).map(|env| (env.race(), env.seed()))
    }

    /// An environment's episode so far.
    pub fn replay(&self, number: usize) -> Result<Replay, BatchError> {
        Ok(self.env(number)?.replay())
    }

    /// The red, green and blue of a view from behind an environment's first learner.
    pub fn render(&self, number: usize, size: [u32; 2]) -> Result<Vec<u8>, BatchError> {
        options::check_size(size).map_err(|why| BatchError::Argument(why.to_string()))?;
        let (env, mut picture) = (self.env(number)?, Picture::default());
        self.sites[env.venue()].with_sensor(env.race(), |sensor| {
            sensor.take((env.race(), env.car(0)), (Mount::Chase, size), false, &mut picture);
        });
        Ok(picture.pixels)
    }

    /// The JSON of every episode so far. Before a reset there are none.
    pub fn save(&self) -> String {
        let slots = self.slots.iter().filter(|_| self.has_begun);
        let saved: Vec<_> = slots.map(|slot| slot.env.save()).collect();
        serde_json::to_string(&saved).expect("an episode is plain data")
    }

    /// Goes to what a batch with the same options has saved.
    pub fn restore(&mut self, json: &str) -> Result<(), BatchError> {
        let unsound = || BatchError::Argument("that is not a saved state".to_owned());
        let saved: Vec<Saved> = serde_json::from_str(json).map_err(|_| unsound())?;
        if saved.is_empty() {
            self.has_begun = false;
            return Ok(());
        }
        let mut restored: Vec<_> = self.slots.iter().map(|it| (it.env.clone(), false)).collect();
        threads::share(self.threads, &mut restored, |number, (env, is_done)| {
            *is_done = saved.get(number).is_some_and(|saved| env.restore(saved).is_ok());
        });
        if saved.len() != restored.len() || restored.iter().any(|(_, is_done)| !is_done) {
            return Err(EnvError::NotRestored.into());
        }
        self.slots.iter_mut().zip(restored).for_each(|(slot, (env, _))| slot.env = env);
        self.has_begun = true;
        self.for_each(|_, _| true);
        Ok(())
    }
}
