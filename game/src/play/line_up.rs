//! The races that the menus lead to.

use std::sync::Arc;

use chicane_content::cups::Cup;
use chicane_content::track_library::TrackSource;
use chicane_content::{daily, set_up_of, tr};
use chicane_race::{
    Cast, Difficulty, Driver, ENDLESS, Entrant, Race, RaceSetup, Replay, Rules, ShippedCar,
    shipped_cars, with_rivals,
};
use chicane_tracks::Conditions;

use super::{CupEvent, Stakes};
use crate::store::{Library, POINTS, Settings, Store};

const TITLE_CARS: usize = 6;
const TODAYS_LAPS: u32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    QuickRace,
    TimeTrial,
    Championship,
    Career,
    /// A few laps of the day's track.
    Today,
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
    rivals_race(source, TITLE_CARS, library)
}

/// A race of so many rivals, to be watched.
pub(crate) fn rivals_race(
    source: &TrackSource,
    cars: usize,
    library: &Library,
) -> Result<Race, String> {
    let track = source.load().map_err(|report| report.summary())?;
    let car = library.cars()[0].spec().clone()?;
    let star = Entrant::new(tr!("link-autopilot"), car, Driver::Rival(Difficulty::Expert));
    let entrants = with_rivals(vec![star], cars - 1, Difficulty::Medium, Vec::new());
    Ok(Race::new(Arc::new(track), RaceSetup::new(entrants, 3)))
}

/// A race on its grid, and what it counts for.
pub(crate) struct Entry {
    pub(crate) race: Race,
    pub(crate) stakes: Stakes,
    /// With none, the track is a replay's.
    pub(crate) source: Option<TrackSource>,
}

/// What the menus' choices come to in a mode.
pub(crate) fn chosen_race(
    mode: Mode,
    players: usize,
    store: &Store,
    (library, cast): (&Library, &Cast),
) -> Result<Entry, String> {
    let (mut choices, championship) = (store.settings.race.clone(), store.championship());
    let mut source = library.track(&choices.track).1.source.clone();
    let (mut rules, mut place, mut stakes) = (Rules::default(), None, Stakes::default());
    match mode {
        Mode::TimeTrial => (choices.laps, choices.rivals) = (ENDLESS, 0),
        Mode::Today => {
            let day = daily::today();
            (source, stakes.day) = (TrackSource::Daily(day), Some(day));
            (choices.laps, choices.rivals, choices.conditions) =
                (TODAYS_LAPS, 0, Conditions::default());
            stakes.cars.extend(
                shipped_cars()
                    .iter()
                    .find(|it| it.name == daily::car(day))
                    .map(|it| it.spec.clone()),
            );
        }
        Mode::Championship => {
            source = championship.next_track().map_or(source, TrackSource::Shipped);
            choices.cars[0] = championship.car.clone().unwrap_or_default();
            (choices.rivals, choices.difficulty) =
                (POINTS.len() as u32 - 1, championship.difficulty);
            (choices.laps, choices.conditions) = (0, Conditions::default());
            stakes.round = Some(championship.rounds.len() + 1);
        }
        _ => (rules, place) = (choices.rules(), choices.grid_place()),
    }
    let track = source.load_in(choices.conditions).map_err(|report| report.summary())?;
    for name in &choices.cars[stakes.cars.len()..players] {
        stakes.cars.push(library.car(name).1.spec().clone()?);
    }
    let player =
        |(number, car): (usize, &Arc<_>)| store.settings.entrant(number, players, Arc::clone(car));
    let first = stakes.cars.iter().enumerate().map(player).collect();
    // A championship's points belong to the shipped rivals.
    let cast = if mode == Mode::Championship { &Cast::shipped() } else { cast };
    let class = chicane_race::classmates(&stakes.cars[0]);
    let entrants = cast.fill(first, choices.rivals as usize, choices.difficulty, class);
    let laps = if choices.laps == 0 { track.laps } else { choices.laps };
    let mut setup = RaceSetup::new(entrants, laps);
    (setup.seed, setup.rules) = (fastrand::u64(..), rules);
    setup.start_at(players, place);
    (stakes.set_up, stakes.conditions) = (store.settings.set_up, choices.conditions);
    Ok(Entry { race: Race::new(Arc::new(track), setup), stakes, source: Some(source) })
}

/// One of a cup's events.
pub(crate) fn event_race(cup: &Cup, index: usize, settings: &Settings) -> Result<Entry, String> {
    let event = &cup.events[index];
    let (source, car) = (cup.track(event)?, cup.car(event)?.load().map_err(|it| it.summary())?);
    let track = source.load_in(event.conditions).map_err(|report| report.summary())?;
    let cast = Cast::shipped().led_by(cup.rival.as_deref().unwrap_or_default());
    let rivals = if event.is_solo() { 0 } else { POINTS.len() - 1 };
    let player = vec![settings.entrant(0, 1, car.clone())];
    let mut entrants = cast.fill(player, rivals, cup.difficulty, vec![car.clone()]);
    for (rival, level) in entrants.iter_mut().skip(1).zip(cup.rival_difficulty) {
        rival.driver = Driver::Rival(level);
    }
    let mut setup = RaceSetup::new(entrants, event.laps.unwrap_or(track.laps));
    (setup.seed, setup.rules) = (fastrand::u64(..), event.rules());
    setup.start_at(1, None);
    if !setup.rules.is_staggered() {
        // The rival to beat has pole.
        setup.grid.push(1);
    }
    let (conditions, event) = (event.conditions, Some(CupEvent::new(cup, index, &track)));
    let stakes =
        Stakes { cars: vec![car], set_up: settings.set_up, conditions, event, ..Stakes::default() };
    Ok(Entry { race: Race::new(Arc::new(track), setup), stakes, source: Some(source) })
}

/// A time trial against a replay, on its track and in its car.
pub(crate) fn ghost_race(replay: Arc<Replay>, settings: &Settings) -> Result<Entry, String> {
    let track = replay.race().map_err(|error| error.to_string())?.track().clone();
    // The player's set-up goes on the standard car, and not on top of the ghost's.
    let raced = replay.spec(replay.own_car());
    let is_standard =
        |car: &&ShippedCar| car.spec.name == raced.name && set_up_of(raced, &car.spec).is_some();
    let standard = shipped_cars().iter().find(is_standard).map(|car| car.spec.clone());
    let car = standard.unwrap_or_else(|| Arc::new(raced.clone()));
    let setup = RaceSetup::new(vec![settings.entrant(0, 1, car.clone())], ENDLESS);
    let ghost = Some(Stakes::ghost_of(replay, &track)?);
    let stakes = Stakes { cars: vec![car], set_up: settings.set_up, ghost, ..Stakes::default() };
    Ok(Entry { race: Race::new(track, setup), stakes, source: None })
}
