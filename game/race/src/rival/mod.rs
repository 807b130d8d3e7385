//! Rivals. They see the race as a player does, and their only lever is [`Controls`].

mod band;
mod errands;
mod hands;
mod line;
mod pilot;
mod plan;
mod recovery;
mod route;
mod smoothest;
mod tactics;

use std::sync::Arc;

use chicane_physics::{CarSpec, Controls};
use chicane_tracks::Track;

use crate::{Difficulty, Driver, Race, RaceSetup};
pub use line::RacingLine;
use pilot::{Pilot, Temper};
use plan::Nerve;
pub use plan::SpeedPlan;
use route::Route;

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
        let entrants = &setup.entrants;
        let lines = Arc::new(route::lines(track, widest(setup)));
        let mut routes: Vec<(&CarSpec, Difficulty, Arc<Route>)> = Vec::new();
        let mut dice = fastrand::Rng::with_seed(setup.seed);
        let pilots = entrants.iter().enumerate().map(|(car, entrant)| {
            let level = match entrant.driver {
                Driver::Rival(level) => level,
                Driver::Player => Difficulty::Easy,
            };
            let known = routes.iter().find(|it| *it.0 == *entrant.spec && it.1 == level);
            let route = known.map(|it| it.2.clone()).unwrap_or_else(|| {
                let route = Arc::new(Route::new(track, lines.clone(), &entrant.spec, nerve(level)));
                routes.push((&entrant.spec, level, route.clone()));
                route
            });
            // The first car is the autopilot's, and always at its best.
            let form = if car == 0 { 0.0 } else { dice.f32() };
            Pilot::new(car, &entrant.spec, route, temper(level, form, dice.f32()))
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
    pub fn new(race: &Race, car: usize, level: Difficulty) -> Self {
        let (track, spec) = (race.track(), race.cars()[car].spec());
        let lines = Arc::new(route::lines(track, widest(race.setup())));
        let route = Arc::new(Route::new(track, lines, spec, nerve(level)));
        Self(Pilot::new(car, spec, route, temper(level, 0.0, 0.0)))
    }

    /// Call this before every tick.
    pub fn controls(&mut self, race: &Race) -> Controls {
        self.0.drive(race)
    }
}

/// In metres.
fn widest(setup: &RaceSetup) -> f32 {
    setup.entrants.iter().map(|it| it.spec.body.width).fold(0.0, f32::max)
}

fn nerve(level: Difficulty) -> Nerve {
    match level {
        Difficulty::Easy => Nerve { cornering: 0.62, braking: 0.5 },
        Difficulty::Medium => Nerve { cornering: 0.74, braking: 0.64 },
        Difficulty::Hard => Nerve { cornering: 0.85, braking: 0.76 },
        Difficulty::Expert => Nerve::FULL,
    }
}

/// `form` and `alertness` run from 0, the best, to 1.
fn temper(level: Difficulty, form: f32, alertness: f32) -> Temper {
    let (throttle, reaction) = match level {
        Difficulty::Easy => (0.75, 0.45),
        Difficulty::Medium => (0.86, 0.3),
        Difficulty::Hard => (0.96, 0.2),
        Difficulty::Expert => (1.0, 0.12),
    };
    Temper {
        pace: 1.0 - 0.04 * form,
        throttle: throttle * (1.0 - 0.06 * form),
        reaction: reaction * (1.0 + alertness),
    }
}
