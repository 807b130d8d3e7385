//! The races that the menus lead to.

use std::sync::Arc;

use chicane_content::track_library::TrackSource;
use chicane_race::{Cast, Difficulty, Driver, Entrant, Race, RaceSetup, Rules, with_rivals};
use chicane_tracks::Track;

use crate::store::{Library, POINTS, Settings, Store};

const TITLE_CARS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    QuickRace,
    TimeTrial,
    Championship,
    SplitScreen,
    Online,
    /// From the editor. Nothing is kept.
    TestDrive,
}

/// The race behind the title: on the chosen track, unless that is the user's own.
pub(crate) fn title_race(settings: &Settings, library: &Library) -> Result<Race, String> {
    let chosen = &library.track(&settings.race.track).1.source;
    let is_shipped = matches!(chosen, TrackSource::Shipped(_));
    let source = if is_shipped { chosen } else { &library.tracks()[0].source };
    let track = source.load().map_err(|report| report.summary())?;
    let car = library.cars()[0].spec().clone()?;
    let star = Entrant::new("", car, Driver::Rival(Difficulty::Expert));
    let entrants = with_rivals(vec![star], TITLE_CARS - 1, Difficulty::Medium, Vec::new());
    Ok(Race::new(Arc::new(track), RaceSetup::new(entrants, 3)))
}

/// What the menus' choices come to in a mode, and where the track is from.
pub(crate) fn chosen_race(
    mode: Mode,
    players: usize,
    store: &Store,
    (library, cast): (&Library, &Cast),
) -> Result<(Track, RaceSetup, TrackSource), String> {
    let (mut choices, championship) = (store.settings.race.clone(), store.championship());
    let mut source = library.track(&choices.track).1.source.clone();
    let (mut rules, mut place) = (Rules::default(), None);
    match mode {
        Mode::TimeTrial => (choices.laps, choices.rivals) = (1, 0),
        Mode::Championship => {
            source = championship.next_track().map_or(source, TrackSource::Shipped);
            choices.cars[0] = championship.car.clone().unwrap_or_default();
            (choices.rivals, choices.difficulty) =
                (POINTS.len() as u32 - 1, championship.difficulty);
            choices.laps = 0;
        }
        _ => (rules, place) = (choices.rules(), choices.grid_place()),
    }
    let track = source.load().map_err(|report| report.summary())?;
    let player = |number: usize| {
        let car = library.car(&choices.cars[number]).1.spec().clone()?;
        Ok(store.settings.entrant(number, players, car))
    };
    let first = (0..players).map(player).collect::<Result<_, String>>()?;
    // A championship's points belong to the shipped rivals.
    let cast = if mode == Mode::Championship { &Cast::shipped() } else { cast };
    let entrants = cast.fill(first, choices.rivals as usize, choices.difficulty, Vec::new());
    let laps = if choices.laps == 0 { track.laps } else { choices.laps };
    let mut setup = RaceSetup::new(entrants, laps);
    (setup.seed, setup.rules) = (fastrand::u64(..), rules);
    setup.start_at(players, place);
    Ok((track, setup, source))
}
