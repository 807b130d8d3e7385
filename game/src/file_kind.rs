//! The kinds of JSON file, and how one is told from another.

use std::path::Path;

use chicane_tracks::json::Document;
use chicane_tracks::{Finding, Report, nearest_name};
use schemars::schema_for;
use serde_json::{Value, json};

use crate::store::{Championship, Records, Settings};

/// How like a key a word must be to count for it, from 0 to 1.
const A_SLIP: f64 = 0.75;
/// A file's first keys say enough, and the search for slips is slow.
const KEYS_READ: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum FileKind {
    Track,
    Car,
    Hud,
    Menus,
    Server,
    #[value(skip)]
    Settings,
    #[value(skip)]
    Records,
    #[value(skip)]
    Championship,
}

impl FileKind {
    /// Each with the name that the game looks for it by. The earlier wins a tie.
    const ALL: [(Self, &str); 8] = [
        (Self::Track, ""),
        (Self::Car, ""),
        (Self::Hud, "hud.json"),
        (Self::Menus, "menus.json"),
        (Self::Server, ""),
        (Self::Settings, "settings.json"),
        (Self::Records, "records.json"),
        (Self::Championship, "championship.json"),
    ];

    /// The kind that has most of the file's keys, so that a misspelling does not change what it is
    /// taken for. The file's name settles a tie.
    pub(crate) fn of(value: &Value, path: &Path) -> Self {
        let Some(fields) = value.as_object().filter(|it| !it.contains_key("road")) else {
            return Self::Track;
        };
        let fit = |&(kind, name): &(Self, &str)| {
            let schema = kind.schema();
            let known = &schema["properties"];
            let names = || known.as_object().into_iter().flatten().map(|it| it.0.as_str());
            let worth = |(key, value): (&String, &Value)| match known.get(key) {
                // `laps` is a list in the records, and a number elsewhere.
                Some(form) => 2 + u32::from(value.is_array() && form["type"] == "array"),
                None => nearest_name(key, names()).is_some_and(|it| it.1 >= A_SLIP).into(),
            };
            let points: u32 = fields.iter().take(KEYS_READ).map(worth).sum();
            (points, path.file_name().is_some_and(|it| it == name))
        };
        Self::ALL.into_iter().rev().max_by_key(fit).map_or(Self::Track, |it| it.0)
    }

    /// In words, to follow "this is".
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Track => "a track",
            Self::Car => "a car",
            Self::Hud => "a HUD layout",
            Self::Menus => "menus",
            Self::Server => "a server's settings",
            Self::Settings => "a player's settings",
            Self::Records => "lap records",
            Self::Championship => "a championship",
        }
    }

    /// The `report` of a document that was read as this kind or, if it is plainly of another, one
    /// that says only that.
    pub(crate) fn explain(self, document: &Document, report: Report) -> Report {
        let found = Self::of(document.value(), Path::new(&report.file));
        let is_a_guess = found == Self::Track && document.value().get("road").is_none();
        if found == self || is_a_guess {
            return report;
        }
        let finding =
            Finding::error("", format!("this is {}, and not {}", found.name(), self.name()));
        let help = "a track comes straight after the command, and a car after `--car`";
        let is_swapped = matches!(found, Self::Track | Self::Car);
        Report::of(&report.file, if is_swapped { finding.help(help) } else { finding })
    }

    pub(crate) fn schema(self) -> Value {
        match self {
            Self::Track => chicane_tracks::schema(),
            Self::Car => car_schema(),
            Self::Hud => schema_for!(crate::hud::Layout).to_value(),
            Self::Menus => schema_for!(crate::menu::Wording).to_value(),
            Self::Server => schema_for!(crate::commands::ServerSettings).to_value(),
            Self::Settings => schema_for!(Settings).to_value(),
            Self::Records => schema_for!(Records).to_value(),
            Self::Championship => schema_for!(Championship).to_value(),
        }
    }
}

/// A car that builds on a `base` may leave out any figure, so only `chicane check` can say what is missing.
fn car_schema() -> Value {
    let mut schema = schema_for!(chicane_physics::CarSpec).to_value();
    schema["required"] = json!(["format", "name"]);
    for name in ["Body", "Aero", "Engine", "Gearbox", "Axle", "Tyre", "TyreCurve"] {
        schema["$defs"][name]["required"] = json!([]);
    }
    schema
}

#[cfg(test)]
mod tests {
    use super::FileKind::*;
    use super::*;

    #[test]
    fn short_and_misspelt_files_are_taken_for_what_they_are() {
        for (name, value, kind) in [
            ("a.json", json!([1]), Track),
            ("a.json", json!({ "format": 1, "name": "Ann" }), Track),
            ("a.json", json!({ "name": "Ring", "raod": {}, "laps": 2 }), Track),
            ("settings.json", json!({ "road": {}, "volume": 1, "rumble": 1 }), Track),
            ("a.json", json!({ "format": 1, "name": "Van", "base": "hatch" }), Car),
            ("a.json", json!({ "format": 1, "name": "Van", "bse": "hatch" }), Car),
            ("a.json", json!({ "format": 1, "units": "mph" }), Hud),
            ("a.json", json!({ "format": 1, "words": {} }), Menus),
            ("settings.json", json!({ "format": 1, "tracks": [], "rounds": 3 }), Server),
            ("a.json", json!({ "format": 1, "tracks": [], "laps": [3, 5] }), Server),
            ("a.json", json!({ "format": 1, "difficulty": "easy" }), Server),
            ("settings.json", json!({ "format": 1, "name": "Ann" }), Settings),
            ("a.json", json!({ "format": 1, "name": "Ann", "units": "mph" }), Settings),
            ("a.json", json!({ "format": 1, "volume": 40, "rumbel": 3 }), Settings),
            ("a.json", json!({ "format": 1, "volum": 40 }), Settings),
            ("a.json", json!({ "format": 1, "laps": [] }), Records),
            ("a.json", json!({ "car": null, "difficulty": "easy", "rounds": [] }), Championship),
        ] {
            assert_eq!(FileKind::of(&value, Path::new(name)), kind, "{name}: {value}");
        }
    }
}
