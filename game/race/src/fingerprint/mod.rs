//! What a record belongs to: a hash of all that affects driving. docs/replays.md has the lists.

mod format_1;

use std::collections::BTreeMap;
use std::fmt;
use std::hash::Hasher;

use chicane_physics::CarSpec;
use chicane_tracks::json::Document;
use chicane_tracks::{ModelShape, ThemeSpec, Track};
use fnv::FnvHasher;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// Given the key of an object, or "" for the whole file, the keys in it that count, with spaces
/// between them. An object with no list counts whole.
type KeyLists = fn(&str) -> Option<&'static str>;

fn track_keys(object: &str) -> Option<&'static str> {
    object.is_empty().then_some(
        "format theme weather landscape road stretches jumps sectors props lamps pit pickups \
         boost_pads stunts branches surroundings",
    )
}

/// A field that joins these must not be serialised at its default, or it would orphan every record.
fn car_keys(object: &str) -> Option<&'static str> {
    Some(match object {
        "" => "body aero engine gearbox front rear",
        "body" => "length width height clearance wheelbase mass front_weight centre_height",
        "aero" => "drag_area downforce_area front_share",
        "engine" => "torque idle_rpm limit_rpm inertia braking tank",
        "gearbox" => "ratios reverse final_drive shift_time efficiency front_drive centre_lock",
        "front" | "rear" => {
            "track radius inertia travel spring damper anti_roll lock brake handbrake steer tyre"
        }
        "tyre" => "longitudinal lateral load_sensitivity loose_grip",
        "longitudinal" | "lateral" => "peak_slip peak_grip sliding_grip",
        _ => return None,
    })
}

/// Stands for all in a track or a car that affects driving, however its file is laid out.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Fingerprint(String);

impl Fingerprint {
    /// Of the road, the land, the weather and all that stands on them, and not of words or music.
    pub fn of_track(track: &Track) -> Self {
        Self::of_track_file(track.json(), track.theme_json(), &track.model_shapes())
    }

    /// Of the figures that the physics reads, and not of names, looks or sounds.
    pub fn of_car(car: &CarSpec) -> Self {
        Self::of_keys(serde_json::to_value(car).unwrap_or_default(), car_keys)
    }

    /// `theme` is the text of the theme's file, if the track names one.
    pub(crate) fn of_track_file(
        json: &str,
        theme: Option<&str>,
        shapes: &BTreeMap<String, ModelShape>,
    ) -> Self {
        let mut track = parse(json);
        if let Some(slot) = track.get_mut("theme") {
            let own = theme.filter(|_| slot.is_string()).map(parse);
            *slot = driving_part(own.unwrap_or_else(|| slot.take()));
        }
        // A pit lane beside the road changes no lap.
        if let Some(Value::Array(branches)) = track.get_mut("branches") {
            branches.retain(|branch| branch["kind"] != "pit" || branch.get("points").is_some());
        }
        let is_empty = |key: &str, list: &Value| {
            ["stunts", "branches"].contains(&key) && list.as_array().is_some_and(Vec::is_empty)
        };
        track.as_object_mut().into_iter().for_each(|all| all.retain(|key, it| !is_empty(key, it)));
        Self::of_keys(track, track_keys).with_shapes(shapes)
    }

    fn of_keys(mut value: Value, lists: KeyLists) -> Self {
        retain(&mut value, "", lists);
        value.sort_all_objects();
        // FNV-1a, which unlike the standard hasher is the same in every release.
        let mut hasher = FnvHasher::default();
        hasher.write(value.to_string().as_bytes());
        Self(format!("{:016x}", hasher.finish()))
    }

    fn with_shapes(self, shapes: &BTreeMap<String, ModelShape>) -> Self {
        if shapes.is_empty() {
            return self;
        }
        Self::of_keys(serde_json::to_string(&(self, shapes)).unwrap_or_default().into(), |_| None)
    }
}

/// Sixteen hex digits.
impl fmt::Display for Fingerprint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// A track's file, or null if it is not JSON.
pub(crate) fn parse(json: &str) -> Value {
    Document::parse("", json.as_bytes()).map(|file| file.value().clone()).unwrap_or_default()
}

/// A theme that changes only its base's looks stands for that base, so it keeps the records.
fn driving_part(theme: Value) -> Value {
    let Value::Object(mut keys) = theme else { return theme };
    let base = keys.remove("base").unwrap_or("parkland".into());
    keys.retain(|key, _| ThemeSpec::DRIVING_KEYS.contains(&key.as_str()));
    if keys.is_empty() {
        return base;
    }
    keys.insert("base".to_owned(), base);
    keys.into()
}

fn retain(value: &mut Value, name: &str, lists: KeyLists) {
    if let (Some(object), Some(list)) = (value.as_object_mut(), lists(name)) {
        object.retain(|key, _| list.split(' ').any(|kept| kept == key));
        object.iter_mut().for_each(|(key, member)| retain(member, key, lists));
    }
}
