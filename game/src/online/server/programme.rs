//! What a server races: its tracks in turn, its cars, and its terms.

use std::sync::Arc;

use chicane_physics::CarSpec;
use chicane_race::{Difficulty, Driver, Entrant, Rules};
use chicane_tracks::{GRID_SLOTS, Track};

use crate::line_up;
use crate::online::message::{Entry, Grid, LARGEST_STOCK, Offer, RaceNumber, Wish};
use crate::online::{MOST_CARS, Parcel};

#[derive(Clone, Copy)]
pub(crate) enum Rivals {
    /// As many as make a grid of so many cars.
    FillTo(usize),
    Exactly(usize),
}

#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// With none, each track's own number.
    pub(crate) laps: Option<u32>,
    pub(crate) rivals: Rivals,
    pub(crate) difficulty: Difficulty,
    pub(crate) rules: Rules,
    /// A race starts once so many are ready. With none, it starts once all are.
    pub(crate) players: Option<usize>,
    /// The server closes after so many.
    pub(crate) races: Option<u32>,
}

#[derive(Clone)]
pub(crate) struct Programme {
    pub(super) terms: Terms,
    /// Each with its own number of laps.
    tracks: Vec<(Parcel, u32)>,
    cars: Vec<(Parcel, Arc<CarSpec>)>,
}

impl Programme {
    /// `first` and `cars` are named as TRACK and CAR take them. There must be a car.
    pub(crate) fn new(
        terms: Terms,
        first: (&str, &Track),
        cars: &[(String, Arc<CarSpec>)],
    ) -> Result<Self, String> {
        if !(1..=MOST_CARS).contains(&cars.len()) {
            return Err(format!("a server offers 1 to {MOST_CARS} cars, and not {}", cars.len()));
        }
        let cars = cars.iter().map(|(name, car)| Ok((Parcel::of_car(name, car)?, car.clone())));
        let mut programme =
            Self { terms, tracks: Vec::new(), cars: cars.collect::<Result<_, String>>()? };
        // Players ask for a car by its name, and two files may share one.
        for index in 1..programme.cars.len() {
            let (earlier, rest) = programme.cars.split_at_mut(index);
            let name = &mut rest[0].0.listing.name;
            if earlier.iter().any(|it| it.0.listing.name.eq_ignore_ascii_case(name)) {
                *name = format!("{name:.50}-{}", index + 1);
            }
        }
        programme.add_track(first).map(|()| programme)
    }

    pub(crate) fn add_track(&mut self, (name, track): (&str, &Track)) -> Result<(), String> {
        let parcel = Parcel::of_track(name, track)?;
        let parcels = self.cars.iter().map(|it| &it.0).chain([&parcel]);
        if parcels.map(|it| u64::from(it.listing.bytes)).sum::<u64>() > LARGEST_STOCK {
            return Err(format!(
                "{} and the cars take over {} MiB",
                track.name,
                LARGEST_STOCK >> 20
            ));
        }
        self.tracks.push((parcel, track.laps));
        Ok(())
    }

    fn track(&self, race: RaceNumber) -> &(Parcel, u32) {
        &self.tracks[race as usize % self.tracks.len()]
    }

    pub(super) fn offer(&self, race: RaceNumber) -> Offer {
        let ((track, laps), cars) =
            (self.track(race), self.cars.iter().map(|it| it.0.listing.clone()));
        Offer {
            track: track.listing.clone(),
            laps: self.terms.laps.unwrap_or(*laps),
            cars: cars.collect(),
        }
    }

    /// All that the offer for a race lists.
    pub(in crate::online) fn stock(&self, race: RaceNumber) -> impl Iterator<Item = &Parcel> {
        [&self.track(race).0].into_iter().chain(self.cars.iter().map(|it| &it.0))
    }

    /// In the offer. The first stands in for one that is not there.
    pub(super) fn car_for(&self, wish: &Wish) -> usize {
        self.cars
            .iter()
            .position(|it| it.0.listing.name.eq_ignore_ascii_case(&wish.car))
            .unwrap_or(0)
    }

    /// The players, each with its name, start behind the rivals. Each rival races a player's car or
    /// one of its class.
    pub(super) fn grid(&self, race: RaceNumber, players: &[(&str, &Wish)], seed: u64) -> Grid {
        let entrant = |&(name, wish): &(&str, &Wish)| {
            let mut entrant =
                Entrant::new(name, self.cars[self.car_for(wish)].1.clone(), Driver::Player);
            entrant.assists = wish.assists;
            entrant
        };
        let entrants: Vec<_> = players.iter().map(entrant).collect();
        let rivals = match self.terms.rivals {
            Rivals::FillTo(cars) => cars.saturating_sub(players.len()),
            Rivals::Exactly(rivals) => rivals.min(GRID_SLOTS),
        };
        let index_of = |car: &Arc<CarSpec>| self.cars.iter().position(|it| it.1 == *car);
        let class = entrants.iter().flat_map(|it| line_up::classmates(&it.spec));
        let class = class.filter(|car| index_of(car).is_some()).collect();
        let entry = |entrant: Entrant| Entry {
            car: index_of(&entrant.spec).unwrap_or(0) as u8,
            level: if let Driver::Rival(level) = entrant.driver { Some(level) } else { None },
            assists: entrant.assists,
            name: entrant.name,
        };
        let entrants = line_up::with_rivals(entrants, rivals, self.terms.difficulty, class);
        let (Offer { track, laps, cars }, rules) = (self.offer(race), self.terms.rules);
        let entries = entrants.into_iter().map(entry).collect();
        Grid { race, track, cars, entries, laps, seed, rules, own: None }
    }
}
