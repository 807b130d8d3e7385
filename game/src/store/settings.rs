//! What the player has chosen.

use std::sync::Arc;

use chicane_content::tr;
use chicane_content::words::Words;
use chicane_net::LONGEST_NAME;
use chicane_physics::{Assists, CarSpec, Livery, SetUp};
use chicane_race::{Difficulty, Driver, Entrant, PedalHelp, Rules, SteeringHelp};
use chicane_tracks::Conditions;
use chicane_view::Quality;
use chicane_view::camera::CameraMode;
use chicane_view::hud::{Comfort, Units};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Bindings;
use super::file::Format;

/// What is stored until a name is chosen. It is shown in the player's language.
const NO_NAME: &str = "Player";
const RECENT_SERVERS: usize = 8;

/// Figures with no other unit are per cent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) format: Format,
    pub(crate) name: String,
    /// A tag such as `de`. With none, the system's locale decides.
    pub(crate) language: Option<String>,
    pub(crate) large_text: bool,
    pub(crate) reduced_motion: bool,
    pub(crate) help: Help,
    pub(crate) assists: Assists,
    /// What is left out is the car's own.
    pub(crate) livery: Livery,
    /// Of the first player's car, offline.
    pub(crate) set_up: SetUp,
    pub(crate) racing_line: bool,
    pub(crate) camera: CameraMode,
    #[schemars(range(min = 60, max = 160))]
    pub(crate) camera_distance: u32,
    /// In frames of 1/60 s.
    #[schemars(range(min = 5, max = 60))]
    pub(crate) camera_lag: u32,
    #[schemars(range(min = 70, max = 140))]
    pub(crate) field_of_view: u32,
    pub(crate) field_widens: bool,
    /// With none, the HUD's layout decides.
    pub(crate) units: Option<Units>,
    #[schemars(range(min = 50, max = 150))]
    pub(crate) hud_size: u32,
    pub(crate) full_screen: bool,
    /// With none, the number of cores decides.
    pub(crate) quality: Option<Quality>,
    /// In frames a second. With none, it is the display's rate.
    #[schemars(range(min = 10, max = 1000))]
    pub(crate) frame_cap: Option<u32>,
    #[schemars(range(max = 100))]
    pub(crate) volume: u32,
    #[schemars(range(max = 100))]
    pub(crate) effects_volume: u32,
    #[schemars(range(max = 100))]
    pub(crate) music_volume: u32,
    pub(crate) songs: MusicSource,
    #[schemars(range(max = 40))]
    pub(crate) dead_zone: u32,
    #[schemars(range(max = 100))]
    pub(crate) sensitivity: u32,
    /// The share of a wheel's turn that gives full lock, in percent.
    #[schemars(range(min = 20, max = 100))]
    pub(crate) wheel_range: u32,
    /// The most that a wheel pulls, of all that it can.
    #[schemars(range(max = 100))]
    pub(crate) force_feedback: u32,
    /// For a wheel whose driver has left and right the other way round.
    pub(crate) reverse_force: bool,
    #[schemars(range(max = 100))]
    pub(crate) rumble: u32,
    /// Where telemetry is sent: `IP` or `IP:PORT`. If it is empty, none is.
    pub(crate) dashboard: String,
    pub(crate) bindings: Bindings,
    pub(crate) has_seen_controls: bool,
    pub(crate) race: RaceChoices,
    pub(crate) online: OnlineChoices,
}

/// How much of the driving the game does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Help {
    pub(crate) steering: SteeringHelp,
    pub(crate) pedals: PedalHelp,
    /// In split screen, the one who has it, from 1. With 0, everyone does.
    #[schemars(range(max = 4))]
    pub(crate) player: u32,
}

impl Help {
    /// Whether one of so many `players` has any, counted from 0.
    pub(crate) fn is_for(self, number: usize, players: usize) -> bool {
        (self.steering, self.pedals) != Default::default()
            && (players == 1 || [0, number + 1].contains(&(self.player as usize)))
    }
}

/// Where the player's songs are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MusicSource {
    /// `music` in the game's data folder.
    #[default]
    Game,
    /// The desktop's Music folder.
    Personal,
    /// No songs play, not even a track's.
    None,
}

/// What there is to chase in a time trial.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GhostChoice {
    /// The next medal's pace or, after gold, your own best lap.
    #[default]
    Medal,
    /// Your own best lap.
    Best,
    /// Nothing.
    None,
}

/// No password is ever stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OnlineChoices {
    /// The server to join.
    pub(crate) address: String,
    /// Newest first.
    pub(crate) recent: Vec<String>,
    /// To host on: a port, or `IP:PORT`.
    pub(crate) port: String,
    /// Whether a host lets the players vote for each track.
    pub(crate) voting: bool,
    /// The URL of the leaderboards' server. If it is empty, no lap is sent and no board is fetched.
    pub(crate) boards: String,
}

/// As the menus were last left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RaceChoices {
    pub(crate) track: String,
    /// One for each player.
    pub(crate) cars: [String; 4],
    /// 0 is the track's own number.
    #[schemars(range(max = 50))]
    pub(crate) laps: u32,
    #[schemars(range(max = 19))]
    pub(crate) rivals: u32,
    pub(crate) difficulty: Difficulty,
    pub(crate) fuel: bool,
    pub(crate) items: bool,
    pub(crate) wear: bool,
    pub(crate) damage: bool,
    pub(crate) showers: bool,
    pub(crate) rally: bool,
    pub(crate) qualify: bool,
    pub(crate) knockout: bool,
    pub(crate) drift: bool,
    pub(crate) conditions: Conditions,
    pub(crate) ghost: GhostChoice,
    /// Where the players start: 1 is pole, and 0 is the usual place.
    #[schemars(range(max = 20))]
    pub(crate) grid: u32,
    /// In split screen.
    #[schemars(range(min = 2, max = 4))]
    pub(crate) players: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Format::default(),
            name: NO_NAME.to_owned(),
            language: None,
            large_text: false,
            reduced_motion: false,
            help: Help::default(),
            assists: Assists::default(),
            livery: Livery::default(),
            set_up: SetUp::default(),
            racing_line: false,
            camera: CameraMode::default(),
            camera_distance: 100,
            camera_lag: 30,
            field_of_view: 100,
            field_widens: true,
            units: None,
            hud_size: 100,
            full_screen: false,
            quality: None,
            frame_cap: None,
            volume: 100,
            effects_volume: 100,
            music_volume: 70,
            songs: MusicSource::default(),
            dead_zone: 10,
            sensitivity: 50,
            wheel_range: 100,
            force_feedback: 50,
            reverse_force: false,
            rumble: 70,
            dashboard: String::new(),
            bindings: Bindings::default(),
            has_seen_controls: false,
            race: RaceChoices::default(),
            online: OnlineChoices::default(),
        }
    }
}

impl Default for OnlineChoices {
    fn default() -> Self {
        Self {
            address: String::new(),
            recent: Vec::new(),
            port: chicane_net::DEFAULT_PORT.to_string(),
            voting: false,
            boards: String::new(),
        }
    }
}

impl OnlineChoices {
    pub(crate) fn remember(&mut self, address: &str) {
        self.recent.retain(|it| it != address);
        self.recent.insert(0, address.to_owned());
        self.recent.truncate(RECENT_SERVERS);
        address.clone_into(&mut self.address);
    }
}

impl Default for RaceChoices {
    fn default() -> Self {
        let (track, cars, difficulty, conditions, ghost) = Default::default();
        let [fuel, items, wear, damage, showers, rally, qualify, knockout, drift] = [false; 9];
        Self {
            track,
            cars,
            laps: 0,
            rivals: 7,
            difficulty,
            fuel,
            items,
            wear,
            damage,
            showers,
            rally,
            qualify,
            knockout,
            drift,
            conditions,
            ghost,
            grid: 0,
            players: 2,
        }
    }
}

impl RaceChoices {
    pub(crate) fn rules(&self) -> Rules {
        let mut rules = Rules::default();
        (rules.fuel, rules.items, rules.wear, rules.damage) =
            (self.fuel, self.items, self.wear, self.damage);
        (rules.showers, rules.rally, rules.qualifying) = (self.showers, self.rally, self.qualify);
        (rules.knockout, rules.drift) = (self.knockout, self.drift);
        rules
    }

    pub(crate) fn grid_place(&self) -> Option<usize> {
        (self.grid > 0 && !self.qualify).then_some(self.grid as usize)
    }
}

impl Settings {
    /// One of so many `players`, counted from 0. Among others, the first is numbered too unless named.
    pub(crate) fn entrant(&self, number: usize, players: usize, car: Arc<CarSpec>) -> Entrant {
        let own = self.player_name();
        let is_own = number == 0 && (players == 1 || !Words::current().is_default_name(&own));
        let name = if is_own { own } else { tr!("numbered-name", number = number + 1) };
        let set_up = self.set_up_of(number);
        let car = if set_up.is_standard() { car } else { Arc::new(car.set_up(set_up)) };
        let mut entrant = Entrant::new(name, car, Driver::Player);
        entrant.assists = self.assists;
        entrant.livery = if number == 0 { self.livery } else { Livery::default() };
        entrant
    }

    /// Of a player's car, counted from 0.
    pub(crate) fn set_up_of(&self, player: usize) -> SetUp {
        if player == 0 { self.set_up } else { SetUp::default() }
    }

    /// Safe to show, and never empty.
    pub(crate) fn player_name(&self) -> String {
        let name: String =
            chicane_data::printable(self.name.trim()).chars().take(LONGEST_NAME).collect();
        if name.is_empty() || name == NO_NAME { tr!("default-name") } else { name }
    }

    pub(crate) fn comfort(&self) -> Comfort {
        Comfort { large_text: self.large_text, reduced_motion: self.reduced_motion }
    }
}
