//! From a posted body to a proved lap. The quick checks come first, and the simulation last.

use std::sync::Arc;
use std::time::Duration;

use chicane_content::set_up_of;
use chicane_content::tr;
use chicane_data::quoted;
use chicane_net::boards::{LARGEST_UNPACKED, MOST_TICKS, PublicKey};
use chicane_physics::{Assists, CarSpec, SetUp, TICK_RATE};
use chicane_race::{COUNTDOWN, Fingerprint, Replay, ReplayError, ReplayLimits};

use crate::catalogue::{Catalogue, OwnTrack, TrackInfo};
use crate::rejection::Rejection;
use crate::shingles::Shingles;

/// Of a driver, in characters.
const LONGEST_NAME: usize = 32;
/// Of a reader's or a prover's complaint, which may quote the file.
const LONGEST_CAUSE: usize = 240;

/// Who a lap is posted as.
pub(crate) struct Driver {
    pub(crate) name: String,
    pub(crate) key: Option<PublicKey>,
}

/// A replay that has a board, and has yet to be simulated.
pub(crate) struct Claim {
    pub(crate) driver: Driver,
    replay: Replay,
    track: Arc<OwnTrack>,
    /// The standard car's name and fingerprint.
    car: [String; 2],
    set_up: SetUp,
    /// The server's own, with that set-up.
    spec: CarSpec,
    /// The best lap's number, from 0, and its time.
    lap: (usize, Duration),
}

pub(crate) struct ProvedLap {
    pub(crate) driver: Driver,
    pub(crate) track: TrackInfo,
    /// Its name and its fingerprint.
    pub(crate) car: [String; 2],
    pub(crate) time_ms: u32,
    pub(crate) is_bot: bool,
    pub(crate) assists: Assists,
    pub(crate) set_up: SetUp,
    pub(crate) shingles: Shingles,
    /// Of every lap in its replay, since a copier could post any of them.
    pub(crate) all_shingles: Vec<i64>,
    /// With the server's own track and car in it.
    pub(crate) replay: Vec<u8>,
}

/// What tells names apart: case, spaces and punctuation do not.
pub(crate) fn fold(name: &str) -> String {
    name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}

fn cause(error: &ReplayError) -> String {
    error.to_string().chars().take(LONGEST_CAUSE).collect()
}

fn read(body: &[u8]) -> Result<Replay, Rejection> {
    let mut limits = ReplayLimits::default();
    (limits.unpacked, limits.ticks) = (LARGEST_UNPACKED, MOST_TICKS);
    Replay::from_bytes_within(body, limits).map_err(|error| {
        let why = tr!("refusal-unreadable", why = cause(&error));
        match error {
            ReplayError::TooLarge(_) => Rejection::too_large(why),
            _ => Rejection::refused("unreadable", why),
        }
    })
}

fn shingles_of_laps(replay: &Replay) -> Vec<Shingles> {
    let mut clock = Duration::from_secs(COUNTDOWN.into());
    let lap = |time: Duration| {
        let [first, end] = [clock, clock + time].map(|time| (time * TICK_RATE).as_secs());
        clock += time;
        Shingles::of(
            (first..end).map_while(|tick| replay.controls(0, tick)),
            time.as_millis() as u32,
        )
    };
    replay.laps(0).map(lap).collect()
}

impl Claim {
    pub(crate) fn of(
        body: &[u8],
        key: Option<PublicKey>,
        own: &Catalogue,
    ) -> Result<Self, Rejection> {
        let (replay, refused) = (read(body)?, |code, why| Err(Rejection::refused(code, why)));
        if replay.car_count() > 1 {
            return refused("not_solo", tr!("refusal-not-solo"));
        }
        // A car whose driver is absent passes through what others hit.
        let mut controls = (0..).map_while(|tick| replay.controls(0, tick));
        if !replay.rules().allows_records() || controls.any(|it| it.absent) {
            return refused("rules", tr!("refusal-rules"));
        }
        let Some(lap) = replay.fair_laps(0).min_by_key(|lap| lap.1) else {
            return refused("no_lap", tr!("refusal-no-lap"));
        };
        let name = replay.driver(0);
        if name.chars().count() > LONGEST_NAME
            || name.contains('\u{fffd}')
            || fold(&name).is_empty()
        {
            return refused(
                "bad_name",
                tr!("refusal-bad-name", name = quoted(&name), most = LONGEST_NAME),
            );
        }
        let Some(track) = own.track(&Fingerprint::of_replay(&replay).to_string()) else {
            let title = quoted(&replay.track_name());
            return refused("unknown_track", tr!("refusal-track", title = title));
        };
        let raced = replay.spec(0);
        let standard = own.car(&Fingerprint::of_car(raced).to_string());
        let mut cars = standard.into_iter().chain(&own.cars);
        let Some((car, set_up)) = cars.find_map(|car| Some((car, set_up_of(raced, &car.spec)?)))
        else {
            return refused("unknown_car", tr!("refusal-car", title = quoted(&raced.name)));
        };
        let (driver, spec) =
            (Driver { name: name.trim().to_owned(), key }, car.spec.set_up(set_up));
        let car = [car.content.name.clone(), car.content.fingerprint.clone()];
        Ok(Self { driver, replay, track, car, set_up, spec, lap })
    }

    /// How long the recording is.
    pub(crate) fn duration(&self) -> Duration {
        Duration::from_secs(self.replay.ticks()) / TICK_RATE
    }

    pub(crate) fn prove(self) -> Result<ProvedLap, Rejection> {
        let Self { driver, replay, track, car, set_up, spec, lap: (number, time) } = self;
        // A pit lane beside the road is in no fingerprint, and yet it changes the ground.
        let is_same_file = replay.track_json() == track.track.json();
        let replay = replay.prove_on(&track.track, &spec).map_err(|error| {
            let why = match error {
                ReplayError::Unproven { difference, .. } if !is_same_file => {
                    tr!("refusal-other-edition", why = difference)
                }
                _ => tr!("refusal-unproved", why = cause(&error)),
            };
            Rejection::refused("unproved", why)
        })?;
        let (mut laps, time_ms) = (shingles_of_laps(&replay), time.as_millis() as u32);
        let mut all_shingles: Vec<_> = laps.iter().flat_map(|lap| lap.lowest.clone()).collect();
        all_shingles.sort_unstable();
        all_shingles.dedup();
        Ok(ProvedLap {
            driver,
            track: track.info.clone(),
            car,
            time_ms,
            is_bot: replay.is_bot(0),
            assists: replay.assists(0),
            set_up,
            shingles: laps.swap_remove(number),
            all_shingles,
            replay: replay.to_bytes(),
        })
    }
}
