//! `chicane serve`: a dedicated server.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, anyhow};
use chicane_content::{car_library, paths, track_library};
use chicane_data::json::Document;
use chicane_data::{Finding, Report};
use chicane_net::{DEFAULT_PORT, MOST_PLAYERS, Rivals, Rotation, Server, ServerOptions};
use chicane_race::{Cast, Race, Replay, Rules};
use chicane_tracks::{GRID_SLOTS, shipped};
use log::{error, info};
use schemars::JsonSchema;
use serde::Deserialize;

use super::conditions;
use super::line_up::Level;
use super::output;
use crate::play::Outcome;
use crate::store;

const USUAL_GRID: u8 = 8;

/// Host online races, with no window or sound
///
/// Each race's result is printed and its replay saved. Ctrl+C or SIGTERM stops the server cleanly.
#[derive(clap::Args)]
pub(super) struct Args {
    /// A JSON file of these settings. Flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// Print each result as JSON
    #[arg(long)]
    json: bool,
}

/// A Chicane server's settings. A file's paths start from its own folder.
#[derive(Default, clap::Args, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[command(about = None, long_about = None)]
pub(crate) struct Settings {
    /// The version of the file's format: 1
    #[arg(skip)]
    #[schemars(range(min = 1, max = 1))]
    #[serde(rename = "format")]
    _format: u32,
    /// The address and UDP port to listen on [default: 0.0.0.0:24420]
    #[arg(long, value_name = "IP:PORT", value_parser = |text: &str| chicane_net::parse_bind(text).map(|it| it.to_string()))]
    bind: Option<String>,
    /// The tracks, raced in turn [default: every shipped track]
    #[arg(long = "track", value_name = "TRACK")]
    tracks: Vec<String>,
    /// The cars that players choose from [default: all that `chicane list` shows]
    #[arg(long = "car", value_name = "CAR")]
    offered_cars: Vec<String>,
    /// How many laps [default: each track's own number]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=999))]
    #[schemars(range(min = 1, max = 999))]
    laps: Option<u32>,
    /// Start a race as soon as so many are ready [default: when all are]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MOST_PLAYERS as i64))]
    #[schemars(range(min = 1, max = MOST_PLAYERS))]
    players: Option<u8>,
    /// Rivals fill the grid to so many cars [default: 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=GRID_SLOTS as i64))]
    #[schemars(range(min = 1, max = GRID_SLOTS))]
    cars: Option<u8>,
    /// How hard the rivals try [default: medium]
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    difficulty: Option<Level>,
    /// Make a tank too small for the race, and open the pits
    #[arg(long)]
    fuel: bool,
    /// Put pickups and boost pads on the road
    #[arg(long)]
    items: bool,
    /// Tyres are soft, hard or wet, wear out, and are changed in the pits
    #[arg(long)]
    wear: bool,
    /// Hits cost steering, power and downforce, until they are repaired in the pits
    #[arg(long)]
    damage: bool,
    /// Rain begins or ends during the race
    #[arg(long)]
    showers: bool,
    /// Start one by one, against the clock, with pace notes
    #[arg(long)]
    rally: bool,
    /// Set each grid by a lap against the clock
    #[arg(long)]
    qualify: bool,
    /// On a loop, put the last car out every 15 seconds, until one is left
    #[arg(long)]
    knockout: bool,
    /// Set every car up to drift, and rank them by their points for sliding
    #[arg(long)]
    drift: bool,
    /// The time of day at the green light, in hours [default: each track's own]
    #[arg(long, value_name = "HOUR", value_parser = conditions::hour)]
    #[schemars(range(min = 0, max = 24))]
    hour: Option<f32>,
    /// Clear, overcast, fog, rain or snow [default: each track's own]
    #[arg(long, value_name = "WEATHER", value_parser = conditions::weather)]
    weather: Option<chicane_tracks::Weather>,
    /// Race each track the other way round
    #[arg(long)]
    reverse: bool,
    /// Let in only those who know this
    #[arg(long, env = "CHICANE_PASSWORD", hide_env_values = true)]
    password: Option<String>,
    /// Stop after so many races [default: never]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[schemars(range(min = 1))]
    races: Option<u32>,
    /// Where replays are saved [default: replays in your data folder]
    #[arg(long, value_name = "FOLDER")]
    replays: Option<PathBuf>,
    /// A file to add the log to, besides standard error
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl Settings {
    /// Reads the settings in the file at `path`, and the tracks and cars that they name.
    pub(super) fn check(document: &Document, path: &Path) -> Result<(), Report> {
        let settings = Self::decode(document, path)?;
        let mut findings = Vec::new();
        let mut note = |key: &str, index: usize, why: Option<anyhow::Error>| {
            let cause =
                |why: anyhow::Error| why.downcast_ref().map_or(why.to_string(), Report::summary);
            findings.extend(why.map(|why| Finding::error(format!("{key}[{index}]"), cause(why))));
        };
        for (index, name) in settings.tracks.iter().enumerate() {
            note("tracks", index, track_library::load(Some(name)).err());
        }
        for (index, name) in settings.offered_cars.iter().enumerate() {
            note("offered_cars", index, car_library::load(Some(name)).err());
        }
        if findings.is_empty() {
            findings
                .extend(settings.rotation().err().map(|why| Finding::error("", why.to_string())));
        }
        if findings.is_empty() { Ok(()) } else { Err(document.report(findings)) }
    }

    fn decode(document: &Document, path: &Path) -> Result<Self, Report> {
        let mut settings: Self = document.decode()?;
        if let Some(Err(why)) = settings.bind.as_deref().map(chicane_net::parse_bind) {
            return Err(document.report(vec![Finding::error("bind", why)]));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        for name in settings.tracks.iter_mut().chain(&mut settings.offered_cars) {
            if Path::new(name).extension().is_some() || folder.join(&*name).is_file() {
                *name = folder.join(&*name).to_string_lossy().into_owned();
            }
        }
        for path in settings.replays.iter_mut().chain(&mut settings.log) {
            *path = folder.join(&*path);
        }
        Ok(settings)
    }

    fn over(self, file: Self) -> Self {
        let either = |own: Vec<String>, other| if own.is_empty() { other } else { own };
        Self {
            _format: file._format,
            bind: self.bind.or(file.bind),
            tracks: either(self.tracks, file.tracks),
            offered_cars: either(self.offered_cars, file.offered_cars),
            laps: self.laps.or(file.laps),
            players: self.players.or(file.players),
            cars: self.cars.or(file.cars),
            difficulty: self.difficulty.or(file.difficulty),
            fuel: self.fuel || file.fuel,
            items: self.items || file.items,
            wear: self.wear || file.wear,
            damage: self.damage || file.damage,
            showers: self.showers || file.showers,
            rally: self.rally || file.rally,
            qualify: self.qualify || file.qualify,
            knockout: self.knockout || file.knockout,
            drift: self.drift || file.drift,
            hour: self.hour.or(file.hour),
            weather: self.weather.or(file.weather),
            reverse: self.reverse || file.reverse,
            password: self.password.or(file.password),
            races: self.races.or(file.races),
            replays: self.replays.or(file.replays),
            log: self.log.or(file.log),
        }
    }

    /// Every track and car is loaded now, so that a broken one stops the server before anyone joins.
    fn rotation(&self) -> anyhow::Result<Rotation> {
        let mut rules = Rules::default();
        (rules.fuel, rules.items, rules.wear, rules.damage) =
            (self.fuel, self.items, self.wear, self.damage);
        (rules.showers, rules.rally, rules.qualifying) = (self.showers, self.rally, self.qualify);
        (rules.knockout, rules.drift) = (self.knockout, self.drift);
        let options = ServerOptions {
            laps: self.laps,
            rivals: Rivals::FillTo(self.cars.unwrap_or(USUAL_GRID).into()),
            difficulty: self.difficulty.map(Into::into).unwrap_or_default(),
            rules,
            grid_place: None,
            cast: Cast::shipped(),
            players: self.players.map(Into::into),
            races: self.races,
        };
        let named =
            self.offered_cars.iter().map(|name| Ok((name.clone(), car_library::load(Some(name))?)));
        let mut cars = named.collect::<anyhow::Result<Vec<_>>>()?;
        if cars.is_empty() {
            let sound =
                car_library::all().into_iter().filter_map(|it| Some((it.name(), it.load().ok()?)));
            cars.extend(sound.take(chicane_net::MOST_CARS));
        }
        let mut names: Vec<_> = self.tracks.iter().map(String::as_str).collect();
        if names.is_empty() {
            names.extend(shipped().iter().map(|track| track.name));
        }
        let conditions = conditions::conditions(self.hour, self.weather, self.reverse);
        let load =
            |name| anyhow::Ok(track_library::TrackSource::find(Some(name))?.load_in(conditions)?);
        let mut rotation = Rotation::new(options, (names[0], &load(names[0])?), &cars)
            .map_err(|why| anyhow!(why))?;
        for name in &names[1..] {
            rotation.add_track((name, &load(name)?)).map_err(|why| anyhow!(why))?;
        }
        Ok(rotation)
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let file = args.config.map(|path| Settings::decode(&Document::read(&path)?, &path));
    let Ok(file) = file.transpose().inspect_err(crate::diagnostics::error_in_private_file) else {
        return Ok(ExitCode::FAILURE);
    };
    let settings = args.settings.over(file.unwrap_or_default());
    let bind: SocketAddr =
        chicane_net::parse_bind(settings.bind.as_deref().unwrap_or(&DEFAULT_PORT.to_string()))
            .map_err(|why| anyhow!(why))?;
    let (rotation, password) = (settings.rotation()?, settings.password.unwrap_or_default());
    let replays = settings.replays.or_else(|| paths::user_data("replays")).unwrap_or_default();
    std::fs::create_dir_all(&replays)
        .with_context(|| format!("replays cannot be saved in {}", paths::shown(&replays)))?;

    crate::diagnostics::log_to_stderr();
    if let Some(path) = &settings.log {
        crate::diagnostics::log_to_file(path)
            .with_context(|| format!("the log cannot be written to {}", paths::shown(path)))?;
    }

    let is_stopped = Arc::new(AtomicBool::new(false));
    let stop = is_stopped.clone();
    ctrlc::set_handler(move || stop.store(true, Ordering::Relaxed))?;
    let server = Server::open(bind, &password, rotation)
        .with_context(|| format!("cannot listen on {bind}"))?;
    let addresses: Vec<_> =
        chicane_net::addresses_of(server.address()).iter().map(ToString::to_string).collect();
    info!("Listening on {}. Players join at {}", server.address(), addresses.join(" or "));

    let keep = |race: &Race, replay: Replay| {
        match store::add_replay(&replays, &replay) {
            Ok(path) => {
                info!("The race is over. Its replay is {}", paths::shown(&path))
            }
            Err(why) => error!("The race is over, and {why}"),
        }
        let outcome = Outcome::of(race, Duration::from_secs_f64(race.clock().max(0.0)));
        output::print(&outcome, args.json)
            .unwrap_or_else(|error| error!("The result cannot be printed: {error}"));
    };
    server.run(|_| !is_stopped.load(Ordering::Relaxed), keep);
    info!("The server has stopped");
    Ok(ExitCode::SUCCESS)
}
