//! A lap as a few hundred characters: its track, its car and its controls, to be driven again.

mod inputs;
mod subjects;
#[cfg(test)]
mod tests;

use std::io::{Read, Write};
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use chicane_data::printable;
use chicane_physics::{Assists, Controls, Livery, TICK_RATE};
use chicane_race::{
    Difficulty, Driver, ENDLESS, Entrant, Race, RaceSetup, Recorder, Replay, Rules,
};
use chicane_tracks::Track;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use inputs::Inputs;
use serde::{Deserialize, Serialize};
use subjects::{CarRef, TrackRef};

use crate::{link, tr};

const FORMAT: u32 = 1;
/// In bytes, unpacked.
const LARGEST: u64 = 4 << 20;
/// From the grid to the end of the lap.
const MOST_MINUTES: u64 = 30;
const MOST_TICKS: u64 = MOST_MINUTES * 60 * TICK_RATE as u64;
/// Ticks after the lap, so that its ghost has a pose beyond the line.
const RUN_OUT: u64 = 16;
/// Of a driver's name, in characters.
const LONGEST_NAME: usize = 32;

/// One line of JSON, which the [`Inputs`] follow.
#[derive(Serialize, Deserialize)]
struct Header {
    track: TrackRef,
    car: CarRef,
    driver: String,
    /// The time that the controls must give.
    lap_ms: u64,
    simulation: u32,
    laps: u32,
    seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    level: Option<Difficulty>,
    #[serde(default, skip_serializing_if = "is_default")]
    assists: Assists,
    #[serde(default, skip_serializing_if = "is_default")]
    bot: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    livery: Livery,
    #[serde(default, skip_serializing_if = "is_default")]
    rules: Rules,
    /// Laps, from 0, in which time was wound back.
    #[serde(default, skip_serializing_if = "is_default")]
    rewound: Vec<usize>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The quickest lap that counts, with its number from 0. A challenge needs one, and a car alone
/// that started on the grid with the usual grip.
pub fn lap_of(replay: &Replay) -> Option<(usize, Duration)> {
    let is_usual = replay.car_count() == 1 && !replay.has_flying_start() && replay.grip() == 1.0;
    replay.fair_laps(0).min_by_key(|it| it.1).filter(|_| is_usual)
}

/// The text for a [link](link::Link::Challenge) to a replay's quickest lap, which is proved first.
pub fn of(replay: &Replay) -> Result<String, String> {
    let (number, time) = lap_of(replay).ok_or_else(|| tr!("link-no-lap"))?;
    let race = replay.race().map_err(|error| error.to_string())?;
    let (entrant, fair) =
        (race.cars()[0].entrant(), |lap: &usize| replay.fair_laps(0).any(|it| it.0 == *lap));
    let header = Header {
        track: TrackRef::of(race.track())?,
        car: CarRef::of(&entrant.spec),
        driver: replay.driver(0),
        lap_ms: time.as_millis() as u64,
        simulation: replay.simulation(),
        laps: race.laps(),
        seed: race.setup().seed,
        level: if let Driver::Rival(level) = entrant.driver { Some(level) } else { None },
        assists: entrant.assists,
        bot: entrant.is_bot,
        livery: entrant.livery,
        rules: race.rules(),
        rewound: (0..number).filter(|lap| !fair(lap)).collect(),
    };
    let controls = || (0..).map_while(|tick| replay.controls(0, tick));
    let ticks = drive(&header, race.track().clone(), controls(), number + 1)?.ticks();
    let text = encode(&header, &Inputs::of(controls().take(ticks as usize)));
    let fits = |text: &String| text.len() + 1000 < link::LONGEST;
    text.filter(fits).ok_or_else(|| tr!("link-track-too-large"))
}

/// Drives a challenge's controls on this machine. It fails unless they give the time that it claims.
pub fn prove(text: &str) -> Result<Replay, String> {
    let (header, inputs) = decode(text)?;
    let controls = inputs.controls().ok_or_else(|| tr!("link-cut"))?;
    if inputs.ticks() > MOST_TICKS {
        return Err(tr!("link-drive-too-long", minutes = MOST_MINUTES));
    }
    drive(&header, Arc::new(header.track.load()?), controls, usize::MAX)
}

/// Stops just after so many `laps`, or with the controls.
fn drive(
    header: &Header,
    track: Arc<Track>,
    controls: impl Iterator<Item = Controls>,
    laps: usize,
) -> Result<Replay, String> {
    let name: String = printable(&header.driver).chars().take(LONGEST_NAME).collect();
    let driver = header.level.map_or(Driver::Player, Driver::Rival);
    let mut entrant = Entrant::new(name, Arc::new(header.car.load()?), driver);
    (entrant.assists, entrant.livery, entrant.is_bot) = (header.assists, header.livery, header.bot);
    let setup =
        RaceSetup::new(vec![entrant], header.laps.min(ENDLESS)).in_simulation(header.simulation);
    let mut setup = setup.ok_or_else(|| tr!("link-newer"))?;
    (setup.seed, setup.rules) = (header.seed, header.rules);
    let mut race = Race::new(track, setup);
    let (mut recorder, mut lap, mut past_the_line) = (Recorder::new(&race), None, 0);
    for controls in controls {
        let now_on = race.cars()[0].timing().laps().len();
        if lap.replace(now_on) != Some(now_on) && header.rewound.contains(&now_on) {
            recorder.rewind_to(&race);
        }
        past_the_line += u64::from(now_on >= laps);
        if past_the_line > RUN_OUT {
            break;
        } else if race.ticks() >= MOST_TICKS {
            return Err(tr!("link-drive-too-long", minutes = MOST_MINUTES));
        }
        race.step(&[controls]);
        recorder.record(&race, &[controls]);
    }
    let replay = recorder.replay(&race);
    let is_proved = lap_of(&replay).is_some_and(|it| it.1.as_millis() == header.lap_ms.into());
    is_proved.then_some(replay).ok_or_else(|| tr!("link-unproved"))
}

/// None if it is too large.
fn encode(header: &Header, inputs: &Inputs) -> Option<String> {
    let mut plain = serde_json::to_vec(header).ok()?;
    plain.push(b'\n');
    let plain = postcard::to_extend(inputs, plain).ok().filter(|it| it.len() as u64 <= LARGEST)?;
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
    let packed = packer.write_all(&plain).and_then(|()| packer.finish()).ok()?;
    Some(format!("{FORMAT}.{}", BASE64_URL_SAFE_NO_PAD.encode(packed)))
}

fn decode(text: &str) -> Result<(Header, Inputs), String> {
    let cut = || tr!("link-cut");
    let (format, body) = text.split_once('.').ok_or_else(cut)?;
    if format.parse::<u32>().map_err(|_| cut())? > FORMAT {
        return Err(tr!("link-newer"));
    }
    let (packed, mut plain) = (BASE64_URL_SAFE_NO_PAD.decode(body).map_err(|_| cut())?, Vec::new());
    ZlibDecoder::new(&packed[..]).take(LARGEST + 1).read_to_end(&mut plain).map_err(|_| cut())?;
    if plain.len() as u64 > LARGEST {
        return Err(tr!("link-unpacks-too-large", limit = LARGEST >> 20));
    }
    let (line, rest) = plain.split_at(plain.iter().position(|&it| it == b'\n').ok_or_else(cut)?);
    let header = serde_json::from_slice(line).map_err(|_| cut())?;
    Ok((header, postcard::from_bytes(&rest[1..]).map_err(|_| cut())?))
}
