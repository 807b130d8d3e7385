//! The lap times that earn a medal, for one car on one track. They come from the rivals' own laps.

use std::sync::Arc;
use std::time::Duration;

use chicane_physics::{CarSpec, Controls};
use chicane_tracks::Track;

use crate::{
    Difficulty, Driver, Drivers, ENDLESS, Entrant, Fingerprint, Ghost, Medal, Race, RaceSetup,
    Recorder, shipped_cars,
};

/// Gold is so many seconds slower than the expert: from the grid, where its reaction varies, and flying.
const MARGINS: [f64; 2] = [0.6, 0.2];
/// Silver is this share of the way from the expert's lap to the easy rival's, and at most this
/// many times gold.
const SILVER: [f64; 2] = [0.45, 1.06];
/// Bronze is the easy rival's lap, within these multiples of gold.
const BRONZE: [f64; 2] = [1.09, 1.2];
/// Silver and bronze are at most these shares of the way from gold to a lap that is steered by the walls.
const AHEAD_OF_WALLS: [f64; 2] = [0.4, 0.75];
/// A rival is given up on if it averages less than this, in m/s, or needs more than this many resets.
const SLOWEST: f64 = 4.0;
const MOST_RESETS: u32 = 4;

/// Each medal has a time for a lap from the grid, and another for a flying lap.
#[derive(Clone, Debug)]
pub struct MedalTimes {
    /// By medal: from the grid, and flying.
    times: [[Duration; 2]; 3],
    expert: Ghost,
}

impl MedalTimes {
    /// Those [of the rivals](Self::of_rivals), unless the track has `medals` of its own. They stand for
    /// the first shipped car's lap from the grid.
    pub fn measure(track: &Arc<Track>, car: &Arc<CarSpec>) -> Option<Self> {
        let mut found = Self::of_rivals(track, car)?;
        let is_first = Fingerprint::of_car(car) == Fingerprint::of_car(&shipped_cars()[0].spec);
        let own = track.medals.filter(|_| is_first).map(|it| [it.bronze, it.silver, it.gold]);
        for (times, seconds) in found.times.iter_mut().zip(own.into_iter().flatten()) {
            let start = Duration::from_millis((f64::from(seconds) * 1000.0).round() as u64);
            *times = [start, start.saturating_sub(times[0].saturating_sub(times[1]))];
        }
        Some(found)
    }

    /// Has the expert and the easy rival drive, which takes some tenths of a second. None if the expert
    /// cannot get round.
    pub fn of_rivals(track: &Arc<Track>, car: &Arc<CarSpec>) -> Option<Self> {
        let entrant = Entrant::new("", car.clone(), Driver::Rival(Difficulty::Expert));
        let mut race = Race::new(track.clone(), RaceSetup::new(vec![entrant], ENDLESS));
        let mut recorder = Recorder::new(&race);
        let best = drive(&mut race, Difficulty::Expert, Some(&mut recorder))?;
        let expert = Ghost::of(Arc::new(recorder.replay(&race)), track)?;
        race.restart();
        let easy =
            drive(&mut race, Difficulty::Easy, None).unwrap_or(best.map(|lap| BRONZE[1] * lap));
        let golds = [0, 1].map(|lap| best[lap] + MARGINS[if race.laps() > 1 { lap } else { 0 }]);
        // Where the walls send it depends on whether the throttle waits for the green light.
        let limits = golds.map(|gold| BRONZE[1] * gold);
        let [early, late] = [f64::MIN, 0.0].map(|from| ride_the_walls(track, car, from, limits));
        let walled = [0, 1].map(|lap| early[lap].min(late[lap]));
        let times = [0, 1].map(|lap| {
            let gold = golds[lap];
            let silver = (gold + SILVER[0] * (easy[lap] - gold).max(0.0)).min(SILVER[1] * gold);
            let bronze = easy[lap].clamp(BRONZE[0] * gold, BRONZE[1] * gold);
            let lead = if walled[lap] > gold { walled[lap] - gold } else { f64::INFINITY };
            let [most_silver, most_bronze] = AHEAD_OF_WALLS.map(|share| gold + share * lead);
            [bronze.min(most_bronze), silver.min(most_silver), gold]
        });
        let time = |medal: usize, lap: usize| {
            Duration::from_millis(100 * (times[lap][medal] * 10.0).ceil() as u64)
        };
        Some(Self { times: [0, 1, 2].map(|medal| [time(medal, 0), time(medal, 1)]), expert })
    }

    /// For a lap of that number, from 0.
    pub fn time(&self, medal: Medal, lap: usize) -> Duration {
        self.times[medal as usize][lap.min(1)]
    }

    /// The best that any of these laps earns. Each comes with its number, from 0.
    pub fn won_by(&self, laps: impl IntoIterator<Item = (usize, Duration)>) -> Option<Medal> {
        let won = |(lap, time)| Medal::ALL.iter().copied().rfind(|&it| time <= self.time(it, lap));
        laps.into_iter().filter_map(won).max()
    }

    /// The expert's drive, at a medal's pace.
    pub fn ghost(&self, medal: Medal) -> Ghost {
        self.expert.stretched(medal, self.times[medal as usize])
    }
}

/// The seconds of a lap from the grid and of a flying one. A stage has only the first, twice.
fn drive(
    race: &mut Race,
    level: Difficulty,
    mut recorder: Option<&mut Recorder>,
) -> Option<[f64; 2]> {
    let mut setup = race.setup().clone();
    setup.entrants[0].driver = Driver::Rival(level);
    let (mut drivers, laps) = (Drivers::on(race.track(), &setup), race.laps().min(2) as usize);
    let limit = 30.0 + laps as f64 * f64::from(race.track().lap_length()) / SLOWEST;
    while race.cars[0].timing.laps().len() < laps {
        if race.clock() > limit || race.cars[0].resets > MOST_RESETS {
            return None;
        }
        let controls = drivers.controls(race, &[]);
        race.step(controls);
        recorder.iter_mut().for_each(|recorder| recorder.record(race, controls));
    }
    let times = race.cars[0].timing.laps();
    Some([times[0], times[laps - 1].min(times[0])].map(|lap| lap.as_secs_f64()))
}

/// The seconds of those two laps with no steering, and full throttle `from` a time of the race's clock.
/// They are infinite if it takes well over `limits`, or meets no wall, as on a drag strip.
fn ride_the_walls(track: &Arc<Track>, car: &Arc<CarSpec>, from: f64, limits: [f64; 2]) -> [f64; 2] {
    let entrant = Entrant::new("", car.clone(), Driver::Player);
    let mut race = Race::new(track.clone(), RaceSetup::new(vec![entrant], 2));
    let mut began = 0.0;
    let laps = [0, 1].map(|lap| {
        let is_done = |race: &Race| race.cars[0].timing.laps().len() > lap || race.is_over();
        while !is_done(&race) && race.clock() < began + 1.1 * limits[lap] {
            race.step(&[Controls::new(0.0, f32::from(race.clock() >= from), 0.0)]);
        }
        let time = race.cars[0].timing.laps().get(lap).filter(|_| race.cars[0].wall_hits > 0);
        // A car that is too slow from the grid is given up on.
        began = time.map_or(f64::NEG_INFINITY, |_| race.clock());
        time.map_or(f64::INFINITY, Duration::as_secs_f64)
    });
    [laps[0], laps[1].min(laps[0])]
}
