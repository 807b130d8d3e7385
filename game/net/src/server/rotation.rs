//! What a server races: its tracks in turn, its cars, and its options.

use std::sync::Arc;

use chicane_content::tr;
use chicane_physics::CarSpec;
use chicane_race::{Cast, Difficulty, Driver, Entrant, RaceSetup, Rules, classmates};
use chicane_tracks::{GRID_SLOTS, Track};

use crate::bundle::AssetBundle;
use crate::limits::MOST_CARS;
use crate::message::{Entry, Grid, LARGEST_TOTAL, LobbyRequest, Offer, RaceNumber};

/// How many rivals join the players.
#[derive(Clone, Copy)]
pub enum Rivals {
    /// As many as make a grid of so many cars.
    FillTo(usize),
    /// So many, as far as the grid has room.
    Exactly(usize),
}

/// How a server's races are run.
#[derive(Clone)]
pub struct ServerOptions {
    /// With none, each track's own number.
    pub laps: Option<u32>,
    /// How many there are.
    pub rivals: Rivals,
    /// The rivals'.
    pub difficulty: Difficulty,
    /// Who the rivals are.
    pub cast: Cast,
    /// With `qualifying`, a lap against the clock comes before each race.
    pub rules: Rules,
    /// Where the players start, if not behind the rivals: 1 is pole.
    pub grid_place: Option<usize>,
    /// A race starts once so many are ready. With none, it starts once all are.
    pub players: Option<usize>,
    /// The server closes after so many.
    pub races: Option<u32>,
}

/// The tracks that a server races in turn, with its cars and options.
#[derive(Clone)]
pub struct Rotation {
    pub(super) options: ServerOptions,
    /// Each with its own number of laps.
    tracks: Vec<(AssetBundle, u32)>,
    cars: Vec<(AssetBundle, Arc<CarSpec>)>,
}

impl Rotation {
    /// `first` and `cars` are named as TRACK and CAR take them. There must be a car.
    pub fn new(
        options: ServerOptions,
        first: (&str, &Track),
        cars: &[(String, Arc<CarSpec>)],
    ) -> Result<Self, String> {
        if !(1..=MOST_CARS).contains(&cars.len()) {
            return Err(tr!("net-car-count", most = MOST_CARS, count = cars.len()));
        }
        let cars =
            cars.iter().map(|(name, car)| Ok((AssetBundle::of_car(name, car)?, car.clone())));
        let mut rotation =
            Self { options, tracks: Vec::new(), cars: cars.collect::<Result<_, String>>()? };
        // Players ask for a car by its name, and two files may share one.
        for index in 1..rotation.cars.len() {
            let (earlier, rest) = rotation.cars.split_at_mut(index);
            let name = &mut rest[0].0.listing.name;
            if earlier.iter().any(|it| it.0.listing.name.eq_ignore_ascii_case(name)) {
                *name = format!("{name:.50}-{}", index + 1);
            }
        }
        rotation.add_track(first).map(|()| rotation)
    }

    /// Adds a track after the others, by its name in `chicane list`.
    pub fn add_track(&mut self, (name, track): (&str, &Track)) -> Result<(), String> {
        let bundle = AssetBundle::of_track(name, track)?;
        let bundles = self.cars.iter().map(|it| &it.0).chain([&bundle]);
        if bundles.map(|it| u64::from(it.listing.bytes)).sum::<u64>() > LARGEST_TOTAL {
            return Err(tr!("net-all-too-large", title = &track.name, most = LARGEST_TOTAL >> 20));
        }
        self.tracks.push((bundle, track.laps));
        Ok(())
    }

    /// `round` counts races, and not their qualifying.
    fn track(&self, round: u32) -> &(AssetBundle, u32) {
        &self.tracks[round as usize % self.tracks.len()]
    }

    pub(super) fn offer(&self, round: u32) -> Offer {
        let ((track, laps), cars) =
            (self.track(round), self.cars.iter().map(|it| it.0.listing.clone()));
        Offer {
            track: track.listing.clone(),
            laps: self.options.laps.unwrap_or(*laps),
            cars: cars.collect(),
        }
    }

    /// All that the offer for a race lists.
    pub(crate) fn bundles(&self, round: u32) -> impl Iterator<Item = &AssetBundle> {
        [&self.track(round).0].into_iter().chain(self.cars.iter().map(|it| &it.0))
    }

    /// In the offer. The first stands in for one that is not there.
    pub(super) fn car_for(&self, request: &LobbyRequest) -> usize {
        self.cars
            .iter()
            .position(|it| it.0.listing.name.eq_ignore_ascii_case(&request.car))
            .unwrap_or(0)
    }

    /// Each player comes with its name. Each rival races a player's car or one of its class.
    /// `qualified` has the names from pole, once the round's qualifying has been run.
    pub(super) fn grid(
        &self,
        (race, round): (RaceNumber, u32),
        players: &[(&str, &LobbyRequest)],
        qualified: Option<&[String]>,
        seed: u64,
    ) -> Grid {
        let entrant = |&(name, request): &(&str, &LobbyRequest)| {
            let mut entrant =
                Entrant::new(name, self.cars[self.car_for(request)].1.clone(), Driver::Player);
            (entrant.assists, entrant.livery) = (request.assists, request.livery);
            entrant
        };
        let entrants: Vec<_> = players.iter().map(entrant).collect();
        let rivals = match self.options.rivals {
            Rivals::FillTo(cars) => cars.saturating_sub(players.len()),
            Rivals::Exactly(rivals) => rivals.min(GRID_SLOTS),
        };
        let index_of = |car: &Arc<CarSpec>| self.cars.iter().position(|it| it.1 == *car);
        let class = entrants.iter().flat_map(|it| classmates(&it.spec));
        let class = class.filter(|car| index_of(car).is_some()).collect();
        let entry = |entrant: &Entrant| Entry {
            name: entrant.name.clone(),
            car: index_of(&entrant.spec).unwrap_or(0) as u8,
            level: if let Driver::Rival(level) = entrant.driver { Some(level) } else { None },
            assists: entrant.assists,
            livery: entrant.livery,
            character: entrant.character.as_deref().cloned(),
        };
        let entrants = self.options.cast.fill(entrants, rivals, self.options.difficulty, class);
        let entries: Vec<_> = entrants.iter().map(entry).collect();
        let Offer { track, laps, cars } = self.offer(round);
        let mut setup = RaceSetup::new(entrants, laps);
        setup.rules = self.options.rules;
        setup.start_at(players.len(), self.options.grid_place);
        if let Some(names) = qualified {
            setup.rules.qualifying = false;
            setup.grid = names
                .iter()
                .filter_map(|name| entries.iter().position(|it| it.name == *name))
                .collect();
        }
        let order = setup.grid.iter().map(|&car| car as u8).collect();
        Grid { race, track, cars, entries, laps, seed, rules: setup.rules, order, own: None }
    }
}
