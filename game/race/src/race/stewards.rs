//! Has each car judged, against a par that is only worked out once it is needed.

use std::sync::{Arc, OnceLock};

use super::Race;
use crate::penalty::{Par, Steward};
use crate::{Event, RaceSetup};

#[derive(Clone)]
pub(super) struct Stewards(Vec<(Steward, Arc<OnceLock<Par>>)>);

impl Stewards {
    /// Equal cars share a par, as do copies of a race.
    pub(super) fn new(setup: &RaceSetup) -> Self {
        let mut all: Vec<(Steward, Arc<OnceLock<Par>>)> = Vec::new();
        for entrant in &setup.entrants {
            let equal =
                setup.entrants.iter().zip(&all).find(|(other, _)| other.spec == entrant.spec);
            let par = equal.map(|(_, (_, par))| par.clone()).unwrap_or_default();
            all.push((Steward::default(), par));
        }
        Self(all)
    }

    pub(super) fn dismiss(&mut self, car: usize) {
        self.0[car].0.dismiss();
    }
}

impl Race {
    pub(super) fn judge(&mut self) {
        // A road that dries must not make an honest lap look too quick.
        let wetness = if self.shower.is_some() { 0.0 } else { self.track.wetness };
        let (track, laps) = (&*self.track, self.laps());
        for (index, (car, (steward, par))) in
            self.cars.iter_mut().zip(&mut self.stewards.0).enumerate()
        {
            let par = || par.get_or_init(|| Par::new(track, car.spec(), wetness));
            if !car.has_finished()
                && let Some((offence, time)) = steward.judge((track, laps), car, par)
            {
                car.penalty += time;
                self.events.push(Event::Penalty { car: index, offence, time });
            }
        }
    }
}
