//! The flags that say who races, shared by every command that runs a race.

use std::sync::Arc;

use chicane_physics::{Assists, CarSpec, Envelope, Ground};
use chicane_race::{Difficulty, Driver, Entrant, Race, RaceSetup};
use chicane_tracks::{GRID_SLOTS, Track};
use clap::ValueEnum;

use crate::car_library;

const RIVALS: [&str; GRID_SLOTS - 1] = [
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
    /// Assists to turn off, separated by commas
    #[arg(long, value_name = "ASSISTS", value_delimiter = ',', ignore_case = true)]
    pub(crate) without: Vec<Assist>,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Level {
    Easy,
    #[value(alias = "normal")]
    Medium,
    Hard,
    Expert,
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
        let difficulty = self.difficulty.map_or(usual.difficulty, |level| match level {
            Level::Easy => Difficulty::Easy,
            Level::Medium => Difficulty::Medium,
            Level::Hard => Difficulty::Hard,
            Level::Expert => Difficulty::Expert,
        });
        let car = car_library::load(self.car.as_deref())?;
        let named = self.rival_car.iter().map(|name| car_library::load(Some(name)));
        let mut field = named.collect::<anyhow::Result<Vec<_>>>()?;
        if field.is_empty() {
            field = classmates(&car);
        }
        let mut first = match usual.autopilot {
            true => Entrant::new("Autopilot", car, Driver::Rival(difficulty)),
            false => Entrant::new("Player", car, Driver::Player),
        };
        first.assists = self.assists();
        first.assists.automatic_gears |= usual.autopilot;
        let rival = |(name, car): (&str, &Arc<CarSpec>)| {
            Entrant::new(name, car.clone(), Driver::Rival(difficulty))
        };
        let rivals = RIVALS.into_iter().zip(field.iter().cycle()).map(rival);
        let entrants =
            [first].into_iter().chain(rivals).take(self.cars.unwrap_or(usual.cars).into());
        let mut setup = RaceSetup::new(entrants.collect(), self.laps.unwrap_or(track.laps));
        setup.seed = self.seed;
        Ok(Race::new(Arc::new(track), setup))
    }

    fn assists(&self) -> Assists {
        let keeps = |assist| !self.without.contains(&assist);
        let keeps_aid = |assist| keeps(assist) && keeps(Assist::Assists);
        Assists {
            abs: keeps_aid(Assist::Abs),
            traction_control: keeps_aid(Assist::Traction),
            stability: keeps_aid(Assist::Stability),
            speed_sensitive_steering: keeps_aid(Assist::SpeedSteering),
            ramped_steering: keeps_aid(Assist::RampedSteering),
            automatic_gears: keeps(Assist::AutoGears),
        }
    }
}

/// The shipped cars that would make a fair race with `car`, and then `car` itself.
fn classmates(car: &Arc<CarSpec>) -> Vec<Arc<CarSpec>> {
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
    car_library::shipped().filter_map(|it| it.1.ok()).filter(is_fair).chain([car.clone()]).collect()
}

/// Parses `--seconds` and `--time`.
pub(crate) fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.trim().parse().ok().filter(|it| (0.0..=86_400.0).contains(it));
    seconds.ok_or_else(|| "expected a number of seconds from 0 to 86400".to_owned())
}
