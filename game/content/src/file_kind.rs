//! The kinds of JSON file, and how one is told from another.

use std::path::{Path, PathBuf};

use chicane_data::json::Document;
use chicane_data::{Finding, Report, nearest_name};
use chicane_tracks::Theme;
use serde::Deserialize;
use serde_json::Value;

use crate::paths;

/// How like a key a word must be to count for it, from 0 to 1.
const A_SLIP: f64 = 0.75;
/// A file's first keys say enough, and the search for slips is slow.
const KEYS_READ: usize = 64;

/// What a JSON file is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    /// A track.
    Track,
    /// A car.
    Car,
    /// A layout of the HUD.
    Hud,
    /// Pages and words of the menus.
    Menus,
    /// What `serve --config` reads.
    Server,
    /// A player's settings.
    Settings,
    /// Best laps.
    Records,
    /// The championship that is under way.
    Championship,
    /// A track's own theme.
    Theme,
    /// Rivals' names, colours and strengths.
    Rivals,
    /// A cup of the career.
    Cup,
    /// What has been won in the career, and on each day's track.
    Career,
}

impl FileKind {
    /// Each with the name that the game looks for it by, and its keys, of which lists end in `[]`.
    /// The earlier wins a tie. The program's tests hold the keys to each kind's schema.
    pub const ALL: [(Self, &str, &str); 12] = [
        (
            Self::Track,
            "",
            "$schema format name description author credits laps medals theme time time_rate \
             weather music[] landscape surroundings road stretches[] jumps[] stunts[] branches[] \
             sectors props[] lamps[] pit pickups boost_pads[]",
        ),
        (
            Self::Car,
            "",
            "format name description base model turn tags livery body aero engine gearbox front \
             rear",
        ),
        (Self::Hud, "hud.json", "format units scale colours widgets[]"),
        (Self::Menus, "menus.json", "format pages words"),
        (
            Self::Server,
            "",
            "format bind tracks[] offered_cars[] laps players cars difficulty fuel items \
             wear damage showers rally qualify knockout drift hour weather reverse password races replays log \
             listed_as unlisted no_voting http web database proxies[] lap_rate signed_only",
        ),
        (
            Self::Settings,
            "settings.json",
            "format name language large_text reduced_motion help assists livery set_up racing_line camera camera_distance camera_lag \
             field_of_view field_widens units hud_size full_screen quality frame_cap volume effects_volume \
             music_volume songs dead_zone sensitivity wheel_range force_feedback \
             reverse_force rumble dashboard bindings has_seen_controls race online",
        ),
        (Self::Records, "records.json", "format laps[]"),
        (Self::Championship, "championship.json", "format car difficulty rounds[]"),
        (
            Self::Theme,
            "theme.json",
            "format base credits roadside land scenery[] trackside colours sky details hoardings[]",
        ),
        (Self::Rivals, "rivals.json", "format rivals[]"),
        (
            Self::Cup,
            "",
            "format name description stars car difficulty rival rival_difficulty reward events[]",
        ),
        (Self::Career, "career.json", "format results days"),
    ];

    /// The kind that has most of the file's keys, so that a misspelling does not change what it is
    /// taken for. The file's name settles a tie.
    pub fn of(value: &Value, path: &Path) -> Self {
        let Some(fields) = value.as_object().filter(|it| !it.contains_key("road")) else {
            return Self::Track;
        };
        // A car has a `base` too, but never one of these.
        if fields.get("base").is_some_and(|base| Theme::deserialize(base).is_ok()) {
            return Self::Theme;
        }
        let fit = |&(_, name, keys): &(Self, &str, &str)| {
            let names = || keys.split(' ').map(|key| key.trim_end_matches("[]"));
            let is_list = |key: &str| keys.split(' ').any(|it| it.strip_suffix("[]") == Some(key));
            let worth = |(key, value): (&String, &Value)| match names().any(|name| name == key) {
                // `laps` is a list in the records, and a number elsewhere.
                true => 2 + u32::from(value.is_array() && is_list(key)),
                false => nearest_name(key, names()).is_some_and(|it| it.1 >= A_SLIP).into(),
            };
            let points: u32 = fields.iter().take(KEYS_READ).map(worth).sum();
            (points, path.file_name().is_some_and(|it| it == name))
        };
        Self::ALL.into_iter().rev().max_by_key(fit).map_or(Self::Track, |it| it.0)
    }

    /// Whether a file is of this kind by its keys, and not for want of any other.
    pub(crate) fn is_plainly(self, value: &Value) -> bool {
        Self::of(value, Path::new("")) == self
            && (self != Self::Track || value.get("road").is_some())
    }

    /// The usual name of a track's or a car's file in a pack or a folder.
    pub(crate) fn main_file(self) -> &'static str {
        if self == Self::Car { "car.json" } else { "track.json" }
    }

    /// The user's folder of tracks or of cars.
    pub(crate) fn user_folder(self) -> Option<PathBuf> {
        paths::user_data(if self == Self::Car { "cars" } else { "tracks" })
    }

    /// In words, to follow "this is".
    pub fn name(self) -> &'static str {
        match self {
            Self::Track => "a track",
            Self::Car => "a car",
            Self::Hud => "a HUD layout",
            Self::Menus => "menus",
            Self::Server => "a server's settings",
            Self::Settings => "a player's settings",
            Self::Records => "lap records",
            Self::Championship => "a championship",
            Self::Theme => "a theme",
            Self::Rivals => "rivals",
            Self::Cup => "a cup",
            Self::Career => "a career",
        }
    }

    /// The `report` of a document that was read as this kind or, if it is plainly of another, one
    /// that says only that.
    pub fn explain(self, document: &Document, report: Report) -> Report {
        if let Some(finding) = other_json(document.value()) {
            return Report::of(&report.file, finding);
        }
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
}

/// Whether it is GeoJSON or Overpass's JSON.
pub(crate) fn is_map(value: &Value) -> bool {
    let has = |key| value.get(key).is_some();
    !has("road") && !has("format") && (has("type") || has("elements"))
}

/// What a file is, if it is JSON of another program's.
fn other_json(value: &Value) -> Option<Finding> {
    let has = |key| value.get(key).is_some();
    let import = "make a track from it with `chicane import`";
    let (what, help) = match () {
        () if has("road") || has("format") => return None,
        () if has("type") && (has("features") || has("geometry") || has("coordinates")) => {
            ("an outline (GeoJSON)", import)
        }
        () if has("elements") => ("a map (Overpass JSON)", import),
        () if has("asset") => ("a model (glTF)", "see it with `chicane view`"),
        () if has("$defs") => ("a JSON Schema", "name it as another file's `$schema`"),
        () => return None,
    };
    Some(Finding::error("", format!("this is {what}, and not a track or a car")).help(help))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::FileKind::{Car, Championship, Hud, Menus, Records, Server, Settings, Track};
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
            ("a.json", json!({ "base": "snow" }), FileKind::Theme),
            ("a.json", json!({ "colours": {}, "sky": {} }), FileKind::Theme),
            ("a.json", json!({ "car": null, "difficulty": "easy", "rounds": [] }), Championship),
        ] {
            assert_eq!(FileKind::of(&value, Path::new(name)), kind, "{name}: {value}");
        }
    }
}
