//! A server's settings, from its flags and its file.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::anyhow;
use chicane_content::{car_library, daily, track_library};
use chicane_data::json::Document;
use chicane_data::{Finding, Report};
use chicane_net::{MOST_PLAYERS, RaceRules, Rivals, Rotation, ServerOptions};
use chicane_physics::CarSpec;
use chicane_race::{Cast, Rules};
use chicane_server::{Catalogue, WebOptions};
use chicane_tracks::{LARGEST_FIELD, shipped};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::cli::line_up::Level;
use crate::cli::{boards, conditions};

const USUAL_GRID: u8 = 8;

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
    pub(super) bind: Option<String>,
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=LARGEST_FIELD as i64))]
    #[schemars(range(min = 1, max = LARGEST_FIELD))]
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
    pub(super) password: Option<String>,
    /// Stop after so many races [default: never]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    #[schemars(range(min = 1))]
    races: Option<u32>,
    /// Where replays are saved [default: replays in your data folder]
    #[arg(long, value_name = "FOLDER")]
    pub(super) replays: Option<PathBuf>,
    /// A file to add the log to, besides standard error
    #[arg(long, value_name = "FILE")]
    pub(super) log: Option<PathBuf>,
    /// What the local network sees the game listed as [default: Dedicated server]
    #[arg(long = "name", value_name = "NAME")]
    pub(super) listed_as: Option<String>,
    /// Do not list the game on the local network
    #[arg(long)]
    pub(super) unlisted: bool,
    /// Race the tracks in turn, with no vote
    #[arg(long)]
    no_voting: bool,
    /// Also serve leaderboards, their page and WebSocket players, on this address and TCP port
    #[arg(long, value_name = "IP:PORT", value_parser = |text: &str| chicane_net::parse_bind(text).map(|it| it.to_string()))]
    http: Option<String>,
    /// With --http, serve this folder too, such as the browser build
    #[arg(long, value_name = "FOLDER")]
    pub(super) web: Option<PathBuf>,
    /// The leaderboards' file [default: boards.sqlite in your data folder]
    #[arg(long, value_name = "FILE")]
    database: Option<PathBuf>,
    /// A reverse proxy's address, whose X-Forwarded-For header is believed
    #[arg(long = "proxy", value_name = "IP")]
    proxies: Vec<IpAddr>,
    /// How many laps one address may post in a minute [default: 60]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    #[schemars(range(min = 1, max = 1_000_000))]
    lap_rate: Option<u32>,
    /// Refuse laps that no key has signed
    #[arg(long)]
    signed_only: bool,
}

impl Settings {
    /// Reads the settings in the file at `path`, and the tracks and cars that they name.
    pub(crate) fn check(document: &Document, path: &Path) -> Result<(), Report> {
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

    pub(super) fn decode(document: &Document, path: &Path) -> Result<Self, Report> {
        let mut settings: Self = document.decode()?;
        for (key, address) in [("bind", &settings.bind), ("http", &settings.http)] {
            if let Some(Err(why)) = address.as_deref().map(chicane_net::parse_bind) {
                return Err(document.report(vec![Finding::error(key, why)]));
            }
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        for name in settings.tracks.iter_mut().chain(&mut settings.offered_cars) {
            if Path::new(name).extension().is_some() || folder.join(&*name).is_file() {
                *name = folder.join(&*name).to_string_lossy().into_owned();
            }
        }
        let Self { replays, log, web, database, .. } = &mut settings;
        for path in [replays, log, web, database].into_iter().flatten() {
            *path = folder.join(&*path);
        }
        Ok(settings)
    }

    pub(super) fn over(self, file: Self) -> Self {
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
            listed_as: self.listed_as.or(file.listed_as),
            unlisted: self.unlisted || file.unlisted,
            no_voting: self.no_voting || file.no_voting,
            http: self.http.or(file.http),
            web: self.web.or(file.web),
            database: self.database.or(file.database),
            proxies: if self.proxies.is_empty() { file.proxies } else { self.proxies },
            lap_rate: self.lap_rate.or(file.lap_rate),
            signed_only: self.signed_only || file.signed_only,
        }
    }

    /// Every track and car is loaded now, so that a broken one stops the server before anyone joins.
    pub(super) fn rotation(&self) -> anyhow::Result<Rotation> {
        let mut rules = Rules::default();
        (rules.fuel, rules.items, rules.wear, rules.damage) =
            (self.fuel, self.items, self.wear, self.damage);
        (rules.showers, rules.rally, rules.qualifying) = (self.showers, self.rally, self.qualify);
        (rules.knockout, rules.drift) = (self.knockout, self.drift);
        let conditions = conditions::conditions(self.hour, self.weather, self.reverse);
        let rules = RaceRules {
            rivals: Rivals::FillTo(self.cars.unwrap_or(USUAL_GRID).into()),
            difficulty: self.difficulty.map(Into::into).unwrap_or_default(),
            options: rules,
            grid_place: None,
            conditions,
        };
        let options = ServerOptions {
            laps: self.laps,
            rules,
            cast: Cast::shipped(),
            voting: !self.no_voting,
            players: self.players.map(Into::into),
            races: self.races,
        };
        let mut names: Vec<_> = self.tracks.iter().map(String::as_str).collect();
        if names.is_empty() {
            names.extend(shipped().iter().map(|track| track.name));
        }
        let cars = self.cars()?;
        let load =
            |name| anyhow::Ok(track_library::TrackSource::find(Some(name))?.load_in(conditions)?);
        let mut rotation = Rotation::new(options, (names[0], &load(names[0])?), &cars)
            .map_err(|why| anyhow!(why))?;
        for name in &names[1..] {
            rotation.add_track((name, &load(name)?)).map_err(|why| anyhow!(why))?;
        }
        Ok(rotation)
    }

    fn cars(&self) -> anyhow::Result<Vec<(String, Arc<CarSpec>)>> {
        let named = |name: &String| Ok((name.clone(), car_library::load(Some(name))?));
        if !self.offered_cars.is_empty() {
            return self.offered_cars.iter().map(named).collect();
        }
        let sound =
            car_library::all().into_iter().filter_map(|it| Some((it.name(), it.load().ok()?)));
        Ok(sound.take(chicane_net::MOST_CARS).collect())
    }

    pub(super) fn web_options(&self) -> anyhow::Result<Option<WebOptions>> {
        let Some(bind) = &self.http else {
            anyhow::ensure!(self.web.is_none(), "--web needs --http, for where to serve it");
            return Ok(None);
        };
        let bind = chicane_net::parse_bind(bind).map_err(|why| anyhow!(why))?;
        let mut options = WebOptions::new(bind, boards::database_path(self.database.clone()));
        (options.folder, options.proxies) = (self.web.clone(), self.proxies.clone());
        options.lap_rate = self.lap_rate.unwrap_or(options.lap_rate);
        options.is_signed_only = self.signed_only;
        // Opening the file says what is wrong, if this fails.
        _ = options.database.parent().map(std::fs::create_dir_all);
        Ok(Some(options))
    }

    /// All that ships, and all else that the server offers, in the tracks' own conditions.
    pub(super) fn catalogue(&self) -> anyhow::Result<Catalogue> {
        let board_name = |name: &str| {
            Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
        };
        let mut catalogue = Catalogue::shipped()?;
        for name in self.tracks.iter().filter(|name| !name.eq_ignore_ascii_case(daily::NAME)) {
            catalogue.add_track(&board_name(name), track_library::load(Some(name))?);
        }
        self.cars()?.into_iter().for_each(|(name, car)| catalogue.add_car(&board_name(&name), car));
        Ok(catalogue)
    }
}
