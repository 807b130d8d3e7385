//! What a server races: its tracks in turn, its cars, and its options.

use std::cmp::Reverse;
use std::sync::Arc;

use chicane_content::tr;
use chicane_physics::CarSpec;
use chicane_race::{Cast, Driver, Entrant, RaceSetup, classmates};
use chicane_tracks::Track;

use crate::bundle::AssetBundle;
use crate::limits::{LONGEST_BALLOT, MOST_CARS};
use crate::message::{
    Entry, Grid, LARGEST_TOTAL, LobbyRequest, Offer, RaceNumber, RaceRules, Rivals,
};

/// How a server's races are run.
#[derive(Clone)]
pub struct ServerOptions {
    /// With none, each track's own number.
    pub laps: Option<u32>,
    /// What guests are shown.
    pub rules: RaceRules,
    /// Who the rivals are.
    pub cast: Cast,
    /// Whether players vote for the next track, if there are several.
    pub voting: bool,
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

    /// `turn` is a track's place among them, and wraps round.
    fn track(&self, turn: usize) -> &(AssetBundle, u32) {
        &self.tracks[turn % self.tracks.len()]
    }

    fn ballot(&self) -> &[(AssetBundle, u32)] {
        let is_open = self.options.voting && self.tracks.len() > 1;
        &self.tracks[..if is_open { self.tracks.len().min(LONGEST_BALLOT) } else { 0 }]
    }

    /// The turn of the track with the most votes. Of equals, it is the first from the one `due`.
    pub(super) fn elect(&self, due: usize, votes: &[u8]) -> usize {
        let valid =
            votes.iter().map(|&vote| usize::from(vote)).filter(|&it| it < self.ballot().len());
        let turns = (0..self.tracks.len()).map(|step| (due + step) % self.tracks.len());
        turns
            .min_by_key(|&turn| Reverse(valid.clone().filter(|&vote| vote == turn).count()))
            .unwrap_or(due)
    }

    /// `round` counts races, and not their qualifying.
    pub(super) fn offer(&self, round: u32, turn: usize) -> Offer {
        let (track, laps) = self.track(turn);
        Offer {
            track: track.listing.clone(),
            laps: self.options.laps.unwrap_or(*laps),
            cars: self.cars.iter().map(|car| car.0.listing.clone()).collect(),
            rules: self.options.rules,
            ballot: self.ballot().iter().map(|track| track.0.listing.title.clone()).collect(),
            round,
        }
    }

    /// All that the offer for a race lists.
    pub(crate) fn bundles(&self, turn: usize) -> impl Iterator<Item = &AssetBundle> {
        [&self.track(turn).0].into_iter().chain(self.cars.iter().map(|it| &it.0))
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
        (race, offer): (RaceNumber, Offer),
        players: &[(&str, &LobbyRequest)],
        qualified: Option<&[String]>,
        seed: u64,
    ) -> Grid {
        let entrant = |&(name, request): &(&str, &LobbyRequest)| {
            let mut entrant =
                Entrant::new(name, self.cars[self.car_for(request)].1.clone(), Driver::Player);
            (entrant.assists, entrant.livery) = (request.assists, request.livery);
            entrant.is_bot = request.is_bot;
            entrant
        };
        let entrants: Vec<_> = players.iter().map(entrant).collect();
        let Offer { track, laps, cars, rules, .. } = offer;
        let rivals = match rules.rivals {
            Rivals::FillTo(cars) => cars.saturating_sub(players.len()),
            Rivals::Exactly(rivals) => rivals,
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
            is_bot: entrant.is_bot,
            character: entrant.character.as_deref().cloned(),
        };
        let entrants = self.options.cast.fill_large(entrants, rivals, rules.difficulty, class);
        let entries: Vec<_> = entrants.iter().map(entry).collect();
        let mut setup = RaceSetup::new(entrants, laps);
        setup.rules = rules.options;
        setup.start_at(players.len(), rules.grid_place);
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
