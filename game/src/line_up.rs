//! The flags that say who races, shared by every command that runs a race.

use std::path::Path;
use std::sync::Arc;

use chicane_physics::{Assists, CarSpec, Envelope, Ground};
use chicane_race::{Difficulty, Driver, Entrant, Race, RaceSetup};
use chicane_tracks::{GRID_SLOTS, Track};
use clap::ValueEnum;

use crate::car_library;
use crate::store::Settings;

pub(crate) const RIVALS: [&str; GRID_SLOTS - 1] = [
    "Ember", "Comet", "Juniper", "Flint", "Zephyr", "Onyx", "Saffron", "Tundra", "Quill", "Cobalt",
    "Mistral", "Pepper", "Indigo", "Nimbus", "Bramble", "Vesper", "Cinder", "Lotus", "Garnet",
];
/// Two cars are of one class if their grip and their pull are within these ratios.
const SAME_GRIP: f32 = 1.1;
const SAME_PULL: f32 = 1.25;

#[derive(Clone, Default, clap::Args)]
pub(crate) struct LineUp {
    /// Your car: a name from `chicane list`, or a car file [default: hatch]
    #[arg(long)]
    pub(crate) car: Option<String>,
    /// How many cars race, yours included. Yours starts last
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=GRID_SLOTS as i64))]
    pub(crate) cars: Option<u8>,
    /// The rivals' cars, taken in turn [default: yours, and shipped cars of its class]
    #[arg(long, value_name = "CAR")]
    pub(crate) rival_car: Vec<String>,
    /// How many laps [default: the track's own number]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=999))]
    pub(crate) laps: Option<u32>,
    /// How hard the rivals and the autopilot try
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    pub(crate) difficulty: Option<Level>,
    /// Gives each rival its own pace and reactions
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// Make a tank too small for the race, and open the pit zone
    #[arg(long)]
    pub(crate) fuel: bool,
    /// Put pickups and boost pads on the road
    #[arg(long)]
    pub(crate) items: bool,
    /// Assists to turn off, separated by commas
    #[arg(long, value_name = "ASSISTS", value_delimiter = ',', ignore_case = true)]
    pub(crate) without: Vec<Assist>,
}

#[derive(Clone, Copy, ValueEnum, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    Easy,
    #[value(alias = "normal")]
    Medium,
    Hard,
    Expert,
}

impl From<Level> for Difficulty {
    fn from(level: Level) -> Self {
        match level {
            Level::Easy => Self::Easy,
            Level::Medium => Self::Medium,
            Level::Hard => Self::Hard,
            Level::Expert => Self::Expert,
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Assist {
    /// Anti-lock brakes
    Abs,
    /// Traction control
    Traction,
    /// Stability control
    Stability,
    /// Less steering lock at speed
    SpeedSteering,
    /// Keys that wind the steering on and off
    RampedSteering,
    /// The automatic gearbox
    AutoGears,
    /// Every assist but the automatic gearbox
    Assists,
}

/// What a command does where the flags are silent.
#[derive(Clone, Copy)]
pub(crate) struct Usual {
    pub(crate) cars: u8,
    pub(crate) difficulty: Difficulty,
    /// Whether a rival drives the first car.
    pub(crate) autopilot: bool,
}

impl LineUp {
    pub(crate) fn race(&self, track: Track, usual: Usual) -> anyhow::Result<Race> {
        self.race_of(track, usual, &Settings::default(), 1)
    }

    /// The first so many cars are players', with the name and the assists in `settings`.
    pub(crate) fn race_of(
        &self,
        track: Track,
        usual: Usual,
        settings: &Settings,
        players: usize,
    ) -> anyhow::Result<Race> {
        let difficulty = self.difficulty.map_or(usual.difficulty, Into::into);
        let car = car_library::load(self.car.as_deref())?;
        let named = self.rival_car.iter().map(|name| car_library::load(Some(name)));
        let rival_cars = named.collect::<anyhow::Result<Vec<_>>>()?;
        let first = (0..players).map(|number| {
            let mut entrant = player(number, players, car.clone(), settings);
            entrant.assists = self.assists(entrant.assists);
            if usual.autopilot {
                (entrant.driver, entrant.assists.automatic_gears) =
                    (Driver::Rival(difficulty), true);
                entrant.name = if number == 0 {
                    "Autopilot".to_owned()
                } else {
                    format!("Autopilot {}", number + 1)
                };
            }
            entrant
        });
        let rivals = usize::from(self.cars.unwrap_or(usual.cars)).saturating_sub(players);
        let entrants = with_rivals(first.collect(), rivals, difficulty, rival_cars);
        let mut setup = RaceSetup::new(entrants, self.laps.unwrap_or(track.laps));
        (setup.seed, setup.rules.fuel, setup.rules.items) = (self.seed, self.fuel, self.items);
        Ok(Race::new(Arc::new(track), setup))
    }

    /// The cars that are named, each of which may be a file.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.car.iter().chain(&self.rival_car).map(Path::new)
    }

    fn assists(&self, usual: Assists) -> Assists {
        let keeps = |assist| !self.without.contains(&assist);
        let keeps_aid = |assist| keeps(assist) && keeps(Assist::Assists);
        Assists {
            abs: usual.abs && keeps_aid(Assist::Abs),
            traction_control: usual.traction_control && keeps_aid(Assist::Traction),
            stability: usual.stability && keeps_aid(Assist::Stability),
            speed_sensitive_steering: usual.speed_sensitive_steering
                && keeps_aid(Assist::SpeedSteering),
            ramped_steering: usual.ramped_steering && keeps_aid(Assist::RampedSteering),
            automatic_gears: usual.automatic_gears && keeps(Assist::AutoGears),
        }
    }
}

/// One of so many `players`, counted from 0. Among others, the first is numbered too unless named.
pub(crate) fn player(
    number: usize,
    players: usize,
    car: Arc<CarSpec>,
    settings: &Settings,
) -> Entrant {
    let own = settings.player_name();
    let is_own = number == 0 && (players == 1 || own != Settings::default().name);
    let name = if is_own { own } else { format!("Player {}", number + 1) };
    let mut entrant = Entrant::new(name, car, Driver::Player);
    entrant.assists = settings.assists;
    entrant
}

/// Adds as many of `count` rivals as the grid holds. With no `cars`, they take the first car's class.
pub(crate) fn with_rivals(
    mut entrants: Vec<Entrant>,
    count: usize,
    level: Difficulty,
    cars: Vec<Arc<CarSpec>>,
) -> Vec<Entrant> {
    let cars = if cars.is_empty() { classmates(&entrants[0].spec) } else { cars };
    let rivals = RIVALS.into_iter().zip(cars.into_iter().cycle()).take(count);
    entrants.extend(rivals.map(|(name, car)| Entrant::new(name, car, Driver::Rival(level))));
    entrants.truncate(GRID_SLOTS);
    entrants
}

/// The shipped cars that would make a fair race with `car`, and then `car` itself.
pub(crate) fn classmates(car: &Arc<CarSpec>) -> Vec<Arc<CarSpec>> {
    const SPEED: f32 = 35.0;
    let figures = |car: &CarSpec| {
        let envelope = Envelope::new(car);
        (envelope.cornering(SPEED, &Ground::TARMAC, 1.0), envelope.pull(SPEED))
    };
    let (grip, pull) = figures(car);
    let within = |a: f32, b: f32, ratio: f32| a < b * ratio && b < a * ratio;
    let is_fair = |other: &Arc<CarSpec>| {
        let theirs = figures(other);
        other != car && within(grip, theirs.0, SAME_GRIP) && within(pull, theirs.1, SAME_PULL)
    };
    car_library::shipped()
        .filter_map(|it| it.load().ok())
        .filter(is_fair)
        .chain([car.clone()])
        .collect()
}

/// Parses `--seconds` and `--time`.
pub(crate) fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.trim().parse().ok().filter(|it| (0.0..=86_400.0).contains(it));
    seconds.ok_or_else(|| "expected a number of seconds from 0 to 86400".to_owned())
}
