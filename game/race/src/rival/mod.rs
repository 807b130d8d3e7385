//! Rivals. They see the race as a player does, and their only lever is [`Controls`].

mod bearings;
mod corridor;
mod mistakes;
mod navigator;
mod nearby;
mod passing;
mod path_follower;
mod pilot;
mod pit_stops;
mod racecraft;
mod rates;
mod recovery;
mod route;
mod situation;
mod slide;
mod stints;
mod strategy;
mod stunts;
mod tactics;
mod traits;

use std::sync::Arc;

use chicane_physics::{CarSpec, Controls};
use chicane_tracks::Track;

use crate::{Compound, Difficulty, Driver, Entrant, Race, RaceSetup};
use pilot::Pilot;
use route::{Map, Routes};
pub use stunts::stunt_faults;
use traits::{Form, Traits};

/// Makes every car's controls, tick by tick.
#[derive(Clone)]
pub struct Drivers {
    /// The track that the pilots' routes are for.
    track: Arc<Track>,
    pilots: Vec<Pilot>,
    controls: Vec<Controls>,
}

fn level_of(entrant: &Entrant) -> Difficulty {
    match entrant.driver {
        Driver::Rival(level) => level,
        Driver::Player => Difficulty::Easy,
    }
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
        let routes = setup.entrants.iter().map(|entrant| {
            let level = level_of(entrant);
            let known = routes.iter().find(|(spec, at, _)| **spec == *entrant.spec && *at == level);
            known.map(|(.., route)| route.clone()).unwrap_or_else(|| {
                let route = Arc::new(Routes::new(map.clone(), &entrant.spec, level));
                routes.push((&entrant.spec, level, route.clone()));
                route
            })
        });
        Self::with_routes(track, setup, routes)
    }

    /// Those of a race that differs only in its seed and its start. They share the plans.
    pub(crate) fn reseeded(&self, setup: &RaceSetup) -> Self {
        let routes = self.pilots.iter().map(|pilot| pilot.navigator.routes.clone());
        Self::with_routes(&self.track, setup, routes)
    }

    fn with_routes(
        track: &Arc<Track>,
        setup: &RaceSetup,
        routes: impl Iterator<Item = Arc<Routes>>,
    ) -> Self {
        let mut rng = fastrand::Rng::with_seed(setup.seed);
        let pilots =
            setup.entrants.iter().zip(routes).enumerate().map(|(car, (entrant, route))| {
                let level = level_of(entrant);
                // The first car is the autopilot's, and always at its best.
                let form = (car > 0).then(|| Form::draw(&mut rng));
                let traits = Traits::new(level, entrant.character.as_deref(), form, rng.f32());
                Pilot::new(car, &entrant.spec, route, traits, rng.u64(..))
            });
        let pilots: Vec<_> = pilots.collect();
        Self { track: track.clone(), controls: vec![Controls::default(); pilots.len()], pilots }
    }

    /// In a race with wear, has a car's rival drive a stint on each of these, of about equal length.
    /// With none, it makes its own plan.
    pub fn set_stints(&mut self, car: usize, stints: &[Compound]) {
        self.pilots[car].pit.orders = (!stints.is_empty()).then(|| stints.into());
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
#[derive(Clone)]
pub struct Autopilot(Pilot);

impl Autopilot {
    /// Works out the lines and the plan for one car of a race.
    pub fn new(race: &Race, car: usize, level: Difficulty) -> Self {
        let (track, spec) = (race.track(), race.cars()[car].spec());
        let route = Arc::new(Routes::new(Map::new(track, race.setup()), spec, level));
        Self(Pilot::new(car, spec, route, Traits::new(level, None, None, 0.0), race.setup().seed))
    }

    /// The car's controls for the next tick. Call this before every one.
    pub fn controls(&mut self, race: &Race) -> Controls {
        self.0.drive(race)
    }

    /// Likewise, for a driver who keeps to a line of their own unless it `steers`.
    pub(crate) fn assist(&mut self, race: &Race, steers: bool) -> Controls {
        self.0.follower.steers = steers;
        self.0.drive(race)
    }

    /// Likewise, for a driver who only asks now and then, after the green light.
    pub(crate) fn advise(&mut self, race: &Race) -> Controls {
        self.0.advise(race)
    }
}
