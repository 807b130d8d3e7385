//! The JSON that a server answers with.

use std::time::Duration;

use chicane_content::words::Words;
use chicane_physics::{Assists, SetUp};
use serde::{Deserialize, Serialize};

/// The tracks and the cars that a server has boards for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Catalogue {
    /// Those that take laps now.
    pub tracks: Vec<Content>,
    /// Each has a board on every track.
    pub cars: Vec<Content>,
}

/// A track or a car.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Content {
    /// As the routes take it.
    pub name: String,
    /// As players see it.
    pub title: String,
    /// The routes take this in place of the name, too.
    pub fingerprint: String,
}

/// Part of one track's board in one car.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Board {
    /// Its name.
    pub track: String,
    /// Its name.
    pub car: String,
    /// How many rows the whole board has.
    pub rows: u64,
    /// Each driver's best, quickest first.
    pub laps: Vec<BoardLap>,
    /// The row of the driver who was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own: Option<BoardLap>,
}

/// A proved lap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BoardLap {
    /// What an operator removes it by.
    pub id: i64,
    /// From 1. There is none for a lap that its driver has bettered, nor beyond 10,000.
    pub place: Option<u32>,
    /// The name in its replay.
    pub driver: String,
    /// The public key that signed it, in hex. With none, anyone may have posted it.
    pub key: Option<String>,
    /// In seconds.
    pub time_s: f64,
    /// Whether its replay says that the autopilot, a script or a program drove.
    pub bot: bool,
    /// The driver's aids.
    pub assists: Assists,
    /// The car's.
    pub set_up: SetUp,
    /// When the server took it, as in RFC 3339.
    pub posted: String,
    /// The path to fetch its replay from.
    pub replay: String,
}

impl BoardLap {
    /// To the millisecond.
    pub fn time(&self) -> Duration {
        Duration::from_millis(u64::from((1000.0 * self.time_s).round() as u32))
    }

    /// A word for each assist that was on, and for each change to the car's set-up.
    pub fn tags(&self) -> Vec<String> {
        let (assists, set_up) = (self.assists, self.set_up);
        let tags = [
            (assists.abs, "board-abs"),
            (assists.traction_control, "board-traction"),
            (assists.stability, "board-stability"),
            (assists.speed_sensitive_steering, "board-speed-steering"),
            (assists.ramped_steering, "board-ramped-steering"),
            (assists.automatic_gears, "board-automatic"),
            (set_up.gearing < 0, "word-short"),
            (set_up.gearing > 0, "word-long"),
            (set_up.balance < 0, "word-safe"),
            (set_up.balance > 0, "word-sharp"),
            (set_up.springs < 0, "word-soft"),
            (set_up.springs > 0, "word-stiff"),
            (set_up.drift, "word-drift"),
        ];
        let on = tags.into_iter().filter_map(|(is_on, id)| is_on.then_some(id));
        on.map(|id| Words::current().format(id, [])).collect()
    }
}

/// A lap that a server has taken.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Posted {
    /// The name of its board's.
    pub track: String,
    /// Likewise.
    pub car: String,
    /// As its board shows it.
    #[serde(flatten)]
    pub lap: BoardLap,
}

/// Why a request was not met.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Refusal {
    /// One word for programs.
    pub code: String,
    /// A sentence for people.
    pub error: String,
}

impl Refusal {
    /// The code for a name that is another key's.
    pub const NAME_TAKEN: &str = "name_taken";
}
