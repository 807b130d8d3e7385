//! Controls, run by run. A keyboard has few states, so each run costs about ten bits once deflated.

use chicane_physics::Controls;
use serde::{Deserialize, Serialize};

/// The first so many states are remembered, and can be named in one byte.
const REMEMBERED: usize = 127;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Inputs {
    /// For each run, its ticks, and which remembered state it has, from 1; or 0 for the next new one.
    pub(super) runs: Vec<(u32, u8)>,
    /// Each new state, as its [steps](Controls::to_steps) less those of the run before.
    pub(super) changes: Vec<[i32; 5]>,
}

impl Inputs {
    pub(super) fn of(controls: impl Iterator<Item = Controls>) -> Self {
        let (mut inputs, mut known, mut last) = (Self::default(), Vec::new(), [0; 5]);
        for steps in controls.map(Controls::to_steps) {
            match (inputs.runs.last_mut(), known.iter().position(|it| *it == steps)) {
                (Some(run), _) if steps == last => run.0 += 1,
                (_, Some(index)) => inputs.runs.push((1, index as u8 + 1)),
                (_, None) => {
                    inputs.runs.push((1, 0));
                    inputs.changes.push(std::array::from_fn(|it| steps[it] - last[it]));
                    known.extend((known.len() < REMEMBERED).then_some(steps));
                }
            }
            last = steps;
        }
        inputs
    }

    pub(super) fn ticks(&self) -> u64 {
        self.runs.iter().map(|run| u64::from(run.0)).sum()
    }

    /// None if a run names a state that there is not.
    pub(super) fn controls(&self) -> Option<impl Iterator<Item = Controls> + use<>> {
        let (mut known, mut changes, mut last) = (Vec::new(), self.changes.iter(), [0_i32; 5]);
        let mut runs = Vec::new();
        for &(ticks, state) in &self.runs {
            if let Some(index) = state.checked_sub(1) {
                last = *known.get(usize::from(index))?;
            } else {
                let change = changes.next()?;
                last = std::array::from_fn(|it| last[it].saturating_add(change[it]));
                known.push(last);
            }
            runs.push(std::iter::repeat_n(Controls::from_steps(last), ticks as usize));
        }
        Some(runs.into_iter().flatten())
    }
}
