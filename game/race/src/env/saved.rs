//! An episode as data. A race is a function of its controls, so those are all that is kept.

use chicane_physics::Controls;
use serde::{Deserialize, Serialize};

use super::{EnvError, Environment, Start};

/// An episode so far, for another process or a later day. Within one process, a clone is quicker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    seed: u64,
    start: Start,
    given: Vec<[i32; 5]>,
    asked: Vec<(u32, u8)>,
    state_hash: u64,
}

impl Environment {
    /// All that [`Self::restore`] needs.
    pub fn save(&self) -> Saved {
        let episode = &self.episode;
        Saved {
            seed: episode.seed,
            start: episode.start,
            given: episode.given.iter().map(|controls| controls.to_steps()).collect(),
            asked: episode.asked.clone(),
            state_hash: episode.race.state_hash(),
        }
    }

    /// Runs a saved episode again, to exactly where it was. The venues and settings must be the same.
    pub fn restore(&mut self, saved: &Saved) -> Result<(), EnvError> {
        let mut env = self.clone();
        env.reset_at(saved.seed, saved.start)?;
        let given: Vec<_> = saved.given.iter().copied().map(Controls::from_steps).collect();
        let (mut steps, mut asked) = (given.chunks(self.learners()), saved.asked.iter().peekable());
        for step in 0.. {
            let is_now = |it: &&(u32, u8)| it.0 == step && usize::from(it.1) < self.learners();
            while let Some(&(_, learner)) = asked.next_if(is_now) {
                env.expert(learner.into());
            }
            let Some(controls) = steps.next() else { break };
            env.step(controls).map_err(|_| EnvError::NotRestored)?;
        }
        if env.race().state_hash() != saved.state_hash {
            return Err(EnvError::NotRestored);
        }
        *self = env;
        Ok(())
    }
}
