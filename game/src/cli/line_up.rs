//! The flags that say who races, shared by every command that runs a race.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_content::{car_library, tr, track_library};
use chicane_data::json::Document;
use chicane_physics::{Assists, SetUp};
use chicane_race::{Cast, Difficulty, Driver, Race, RaceSetup, Rules};
use chicane_tracks::{GRID_SLOTS, Track};
use clap::ValueEnum;

use super::conditions::ConditionArgs;
use crate::store::Settings;

#[derive(Clone, Default, clap::Args)]
pub(super) struct LineUp {
    /// Your car: a name from `chicane list`, or a car file [default: hatch]
    #[arg(long)]
    pub(super) car: Option<String>,
    /// How many cars race, yours included
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=GRID_SLOTS as i64))]
    pub(super) cars: Option<u8>,
    /// The rivals' cars, taken in turn [default: yours, and shipped cars of its class]
    #[arg(long, value_name = "CAR")]
    pub(super) rival_car: Vec<String>,
    /// A file of rivals, with their names, colours and strengths
    #[arg(long, value_name = "FILE")]
    pub(super) rivals: Option<PathBuf>,
    /// Where you start: 1 is pole [default: last, or first in a rally]
    #[arg(long, value_name = "PLACE", conflicts_with = "qualify", value_parser = clap::value_parser!(u8).range(1..=GRID_SLOTS as i64))]
    pub(super) grid: Option<u8>,
    /// Set the grid by a lap against the clock
    #[arg(long)]
    pub(super) qualify: bool,
    /// How many laps [default: the track's own number]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=999))]
    pub(super) laps: Option<u32>,
    /// How hard the rivals and the autopilot try
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    pub(super) difficulty: Option<Level>,
    /// Decides each rival's form and mistakes, and when it rains
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,
    /// Make a tank too small for the race, and open the pits
    #[arg(long)]
    pub(super) fuel: bool,
    /// Put pickups and boost pads on the road
    #[arg(long)]
    pub(super) items: bool,
    /// Tyres are soft, hard or wet, wear out, and are changed in the pits
    #[arg(long)]
    pub(super) wear: bool,
    /// Hits cost steering, power and downforce, until they are repaired in the pits
    #[arg(long)]
    pub(super) damage: bool,
    /// Rain begins or ends during the race
    #[arg(long)]
    pub(super) showers: bool,
    /// Start one by one, against the clock, with pace notes
    #[arg(long)]
    pub(super) rally: bool,
    /// On a loop, put the last car out every 15 seconds, until one is left
    #[arg(long, conflicts_with_all = ["rally", "drift"])]
    pub(super) knockout: bool,
    /// Set every car up to drift, and rank them by their points for sliding
    #[arg(long)]
    pub(super) drift: bool,
    /// Your car's set-up, separated by commas
    #[arg(long, value_name = "CHOICES", value_delimiter = ',', ignore_case = true)]
    pub(super) set_up: Vec<SetUpChoice>,
    #[command(flatten)]
    pub(super) conditions: ConditionArgs,
    /// Assists to turn off, separated by commas
    #[arg(long, value_name = "ASSISTS", value_delimiter = ',', ignore_case = true)]
    pub(super) without: Vec<Assist>,
}

#[derive(Clone, Copy, ValueEnum, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Level {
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
pub(super) enum Assist {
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

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum SetUpChoice {
    /// Gearing for acceleration
    Short,
    /// Gearing for top speed
    Long,
    /// A balance that runs wide
    Safe,
    /// A balance that turns in, and lets the tail go
    Sharp,
    /// Springs for bumps and jumps
    Soft,
    /// Springs for smooth roads
    Stiff,
    /// Rear drive, more lock, and tyres that hold a slide
    Drift,
}

/// What a command does where the flags are silent.
#[derive(Clone, Copy)]
pub(super) struct Defaults {
    pub(super) cars: u8,
    pub(super) difficulty: Difficulty,
    /// Whether a rival drives the first car.
    pub(super) autopilot: bool,
}

impl LineUp {
    /// With nobody at the controls: the first car is the autopilot's, a script's or a program's.
    pub(super) fn race(&self, track: Track, defaults: Defaults) -> anyhow::Result<Race> {
        let usual = (&Settings::default(), &Cast::shipped());
        self.build(track, defaults, usual, (1, !defaults.autopilot))
    }

    /// The first so many cars are players', with the name and the assists in `settings`. The
    /// rivals are those of `cast`, unless a file of them is named.
    pub(super) fn race_of(
        &self,
        track: Track,
        defaults: Defaults,
        chosen: (&Settings, &Cast),
        players: usize,
    ) -> anyhow::Result<Race> {
        self.build(track, defaults, chosen, (players, false))
    }

    fn build(
        &self,
        track: Track,
        defaults: Defaults,
        (settings, cast): (&Settings, &Cast),
        (players, are_bots): (usize, bool),
    ) -> anyhow::Result<Race> {
        let difficulty = self.difficulty.map_or(defaults.difficulty, Into::into);
        let track = track_library::varied(&track, self.conditions.chosen())?.unwrap_or(track);
        anyhow::ensure!(
            !self.knockout || track.road().is_loop(),
            "a knockout needs a loop, and this is a stage"
        );
        let car = car_library::load(self.car.as_deref())?;
        let settings = &Settings { set_up: self.set_up(settings.set_up), ..settings.clone() };
        let named = self.rival_car.iter().map(|name| car_library::load(Some(name)));
        let named = named.collect::<anyhow::Result<Vec<_>>>()?;
        let rival_cars = if named.is_empty() { chicane_race::classmates(&car) } else { named };
        let first = (0..players).map(|number| {
            let mut entrant = settings.entrant(number, players, car.clone());
            (entrant.assists, entrant.is_bot) = (self.assists(entrant.assists), are_bots);
            if defaults.autopilot {
                (entrant.driver, entrant.assists.automatic_gears) =
                    (Driver::Rival(difficulty), true);
                entrant.name = tr!("autopilot-name", number = number + 1);
            }
            entrant
        });
        let rivals = usize::from(self.cars.unwrap_or(defaults.cars)).saturating_sub(players);
        let own =
            self.rivals.as_ref().map(|path| Cast::decode(&Document::read(path)?)).transpose()?;
        let entrants =
            own.as_ref().unwrap_or(cast).fill(first.collect(), rivals, difficulty, rival_cars);
        let mut setup = RaceSetup::new(entrants, self.laps.unwrap_or(track.laps));
        (setup.seed, setup.rules) = (self.seed, self.rules());
        setup.start_at(players, self.grid.map(Into::into));
        Ok(Race::new(Arc::new(track), setup))
    }

    fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        (rules.fuel, rules.items, rules.wear, rules.damage) =
            (self.fuel, self.items, self.wear, self.damage);
        (rules.showers, rules.rally, rules.qualifying) = (self.showers, self.rally, self.qualify);
        (rules.knockout, rules.drift) = (self.knockout, self.drift);
        rules
    }

    /// With no flag, it is the `usual` one.
    pub(super) fn set_up(&self, usual: SetUp) -> SetUp {
        let mut set_up = if self.set_up.is_empty() { usual } else { SetUp::default() };
        for choice in &self.set_up {
            match choice {
                SetUpChoice::Short => set_up.gearing = -1,
                SetUpChoice::Long => set_up.gearing = 1,
                SetUpChoice::Safe => set_up.balance = -1,
                SetUpChoice::Sharp => set_up.balance = 1,
                SetUpChoice::Soft => set_up.springs = -1,
                SetUpChoice::Stiff => set_up.springs = 1,
                SetUpChoice::Drift => set_up.drift = true,
            }
        }
        set_up
    }

    /// The cars and the rivals that are named, each of which may be a file.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.car.iter().chain(&self.rival_car).map(Path::new).chain(self.rivals.as_deref())
    }

    fn assists(&self, defaults: Assists) -> Assists {
        let keeps = |assist| !self.without.contains(&assist);
        let keeps_aid = |assist| keeps(assist) && keeps(Assist::Assists);
        Assists {
            abs: defaults.abs && keeps_aid(Assist::Abs),
            traction_control: defaults.traction_control && keeps_aid(Assist::Traction),
            stability: defaults.stability && keeps_aid(Assist::Stability),
            speed_sensitive_steering: defaults.speed_sensitive_steering
                && keeps_aid(Assist::SpeedSteering),
            ramped_steering: defaults.ramped_steering && keeps_aid(Assist::RampedSteering),
            automatic_gears: defaults.automatic_gears && keeps(Assist::AutoGears),
        }
    }
}

/// Parses `--seconds` and `--time`.
pub(super) fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.trim().parse().ok().filter(|it| (0.0..=86_400.0).contains(it));
    seconds.ok_or_else(|| "expected a number of seconds from 0 to 86400".to_owned())
}
