//! Builds the venues that options name, once for all the environments of a process.

use std::sync::{Arc, Mutex, Weak};

use anyhow::Context;
use chicane_content::car_library;
use chicane_content::track_library::{self, TrackSource};
use chicane_data::quoted;
use chicane_physics::CarSpec;
use chicane_race::env::Venue;
use chicane_race::{Driver, Entrant, Fingerprint, Race, with_rivals};
use chicane_tracks::{Conditions, Recipe, Track, TrackKind};
use chicane_view::Sensor;
use rayon::prelude::*;
use serde_json::json;

use crate::Options;
use crate::threads::{lock, pool};

/// A venue, and its cameras that are not in use.
pub(crate) struct Site {
    pub(crate) venue: Arc<Venue>,
    sensors: Mutex<Vec<Sensor>>,
}

enum Source {
    Named(TrackSource),
    Generated(Recipe),
}

impl Source {
    fn find(name: &str) -> anyhow::Result<Self> {
        let generated = name.split_once(':').and_then(|(kind, seed)| {
            Some((serde_json::from_value::<TrackKind>(kind.into()).ok()?, seed))
        });
        let Some((kind, seed)) = generated else {
            return Ok(Self::Named(TrackSource::find(Some(name))?));
        };
        let refusal =
            || format!("a track's seed is a whole number from 0 up, not {}", quoted(seed));
        Ok(Self::Generated(Recipe::new(seed.parse().ok().with_context(refusal)?, kind)))
    }

    /// Text that changes when the track does.
    fn identity(&self) -> anyhow::Result<String> {
        Ok(match self {
            Self::Named(source @ (TrackSource::File(_) | TrackSource::Pack(_))) => {
                let track = source.load()?;
                format!(
                    "{} {:?} {:?}",
                    track.json(),
                    track.theme_json(),
                    Fingerprint::of_track(&track)
                )
            }
            Self::Named(source) => source.name(),
            Self::Generated(recipe) => format!("{recipe:?}"),
        })
    }

    fn load(&self, conditions: Conditions) -> anyhow::Result<Track> {
        let track = match self {
            Self::Named(source) => source.load()?,
            Self::Generated(recipe) => recipe.generate(),
        };
        Ok(track_library::varied(&track, conditions)?.unwrap_or(track))
    }
}

impl Site {
    /// One for each track in each weather.
    pub(crate) fn all(options: &Options) -> anyhow::Result<Vec<Arc<Self>>> {
        let sources = options.track.iter().map(|name| Source::find(name));
        let sources = sources.collect::<anyhow::Result<Vec<_>>>()?;
        let weathers = match options.weather.is_empty() {
            true => vec![None],
            false => options.weather.iter().copied().map(Some).collect(),
        };
        let pairs = sources.iter().flat_map(|source| weathers.iter().map(move |&it| (source, it)));
        let pairs: Vec<_> = pairs.collect();
        pool().install(|| {
            let car = car_library::load(options.car.as_deref())?;
            let sites = pairs.into_par_iter().map(|(source, weather)| {
                let mut conditions = Conditions::default();
                (conditions.hour, conditions.reversed) = (options.hour, options.reverse);
                conditions.weather = weather;
                Self::shared(options, (source, conditions), &car)
            });
            sites.collect()
        })
    }

    fn shared(
        options: &Options,
        (source, conditions): (&Source, Conditions),
        car: &Arc<CarSpec>,
    ) -> anyhow::Result<Arc<Self>> {
        static KNOWN: Mutex<Vec<(String, Weak<Site>)>> = Mutex::new(Vec::new());
        let Options { assists, name, learners, rivals, difficulty, laps, .. } = options;
        let field = json!([**car, assists, name, learners, rivals, difficulty, laps]);
        let key = format!("{} {conditions:?} {field}", source.identity()?);
        let known = lock(&KNOWN).iter().filter(|it| it.0 == key).find_map(|it| it.1.upgrade());
        if let Some(site) = known {
            return Ok(site);
        }
        let venue = Venue::new(Arc::new(source.load(conditions)?), entrants(options, car), *laps);
        let site = Arc::new(Self { venue: Arc::new(venue), sensors: Mutex::default() });
        let mut known = lock(&KNOWN);
        known.retain(|it| it.1.strong_count() > 0);
        known.push((key, Arc::downgrade(&site)));
        Ok(site)
    }

    /// Lends a camera for one of its races. There come to be as many as threads use at once.
    pub(crate) fn with_sensor(&self, race: &Race, work: impl FnOnce(&mut Sensor)) {
        let idle = lock(&self.sensors).pop();
        let mut sensor = idle.unwrap_or_else(|| pool().install(|| Sensor::new(race)));
        work(&mut sensor);
        lock(&self.sensors).push(sensor);
    }
}

fn entrants(options: &Options, car: &Arc<CarSpec>) -> Vec<Entrant> {
    let learners = (1..=options.learners).map(|number| {
        let name = match options.learners {
            1 => options.name.clone(),
            _ => format!("{} {number}", options.name),
        };
        let mut entrant = Entrant::new(name, car.clone(), Driver::Player);
        entrant.assists = options.assists;
        entrant
    });
    with_rivals(learners.collect(), options.rivals, options.difficulty, Vec::new())
}
