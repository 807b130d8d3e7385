//! Rivals. They see the race as a player does, and their only lever is [`Controls`].

mod banded;
mod bearings;
mod line;
mod min_curvature;
mod navigator;
mod path_follower;
mod pilot;
mod plan;
mod recovery;
mod route;
mod strategy;
mod stunts;
mod tactics;

use std::sync::Arc;

use chicane_physics::{CarSpec, Controls};
use chicane_tracks::Track;

use crate::{Difficulty, Driver, Race, RaceSetup};
pub use line::RacingLine;
use pilot::{DriverTraits, Pilot};
pub use plan::SpeedPlan;
use route::{Map, Routes};
pub use stunts::stunt_faults;

/// Makes every car's controls, tick by tick.
#[derive(Clone)]
pub struct Drivers {
    /// The track that the pilots' routes are for.
    track: Arc<Track>,
    pilots: Vec<Pilot>,
    controls: Vec<Controls>,
}

impl Drivers {
    /// Works out the lines and plans for a race.
    pub fn new(race: &Race) -> Self {
        Self::on(race.track(), race.setup())
    }

    /// The same for a track that the race has yet to change to.
    pub fn on(track: &Arc<Track>, setup: &RaceSetup) -> Self {
        let map = Map::new(track, setup);
        let mut routes: Vec<(&CarSpec, Difficulty, Arc<Routes>)> = Vec::new();
        let mut rng = fastrand::Rng::with_seed(setup.seed);
        let pilots = setup.entrants.iter().enumerate().map(|(car, entrant)| {
            let level = match entrant.driver {
                Driver::Rival(level) => level,
                Driver::Player => Difficulty::Easy,
            };
            let known = routes.iter().find(|(spec, at, _)| **spec == *entrant.spec && *at == level);
            let route = known.map(|(.., route)| route.clone()).unwrap_or_else(|| {
                let route = Arc::new(Routes::new(map.clone(), &entrant.spec, level));
                routes.push((&entrant.spec, level, route.clone()));
                route
            });
            // The first car is the autopilot's, and always at its best.
            let form = if car == 0 { 0.0 } else { rng.f32() };
            Pilot::new(car, &entrant.spec, route, traits(level, form, rng.f32()))
        });
        let pilots: Vec<_> = pilots.collect();
        Self { track: track.clone(), controls: vec![Controls::default(); pilots.len()], pilots }
    }

    /// Call this when the race restarts.
    pub fn restart(&mut self) {
        self.pilots.iter_mut().for_each(Pilot::restart);
    }

    /// The controls for the race's next tick. `players` has those of each [`Driver::Player`], in
    /// order. A rival takes a player's car over once it has finished.
    pub fn controls(&mut self, race: &Race, players: &[Controls]) -> &[Controls] {
        if !Arc::ptr_eq(&self.track, race.track()) {
            *self = Self::new(race);
        }
        let mut players = players.iter().copied();
        for ((pilot, controls), car) in
            self.pilots.iter_mut().zip(&mut self.controls).zip(race.cars())
        {
            let given =
                (car.entrant.driver == Driver::Player).then(|| players.next().unwrap_or_default());
            *controls = given.filter(|_| !car.has_finished()).unwrap_or_else(|| pilot.drive(race));
        }
        &self.controls
    }
}

/// A rival at a player's controls, outside the race's own [`Drivers`].
pub struct Autopilot(Pilot);

impl Autopilot {
    /// Works out the lines and the plan for one car of a race.
    pub fn new(race: &Race, car: usize, level: Difficulty) -> Self {
        let (track, spec) = (race.track(), race.cars()[car].spec());
        let route = Arc::new(Routes::new(Map::new(track, race.setup()), spec, level));
        Self(Pilot::new(car, spec, route, traits(level, 0.0, 0.0)))
    }

    /// The car's controls for the next tick. Call this before every one.
    pub fn controls(&mut self, race: &Race) -> Controls {
        self.0.drive(race)
    }
}

/// `form` and `alertness` run from 0, the best, to 1.
fn traits(level: Difficulty, form: f32, alertness: f32) -> DriverTraits {
    let (throttle, reaction) = match level {
        Difficulty::Easy => (0.75, 0.45),
        Difficulty::Medium => (0.86, 0.3),
        Difficulty::Hard => (0.96, 0.2),
        Difficulty::Expert => (1.0, 0.12),
    };
    DriverTraits {
        pace: 1.0 - 0.04 * form,
        throttle: throttle * (1.0 - 0.06 * form),
        reaction: reaction * (1.0 + alertness),
    }
}
