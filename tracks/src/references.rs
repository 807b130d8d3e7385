//! The faults that another would hide: each place and each model that a faulty file names.
//!
//! A road that cannot be built, or an entry that cannot be placed, ends the usual checks early.
//! These read the file's bare values, so that one run lists everything.

use std::collections::BTreeSet;

use chicane_data::{Finding, quoted};
use serde::Deserialize;
use serde_json::Value;

use crate::format::{Place, Places, TimeOfDay};
use crate::models::ModelReader;

/// The keys whose values are places, or lists of them.
const PLACE_KEYS: [&str; 7] = ["from", "to", "at", "start", "finish", "sectors", "pickups"];
/// A report lists no more, and each costs a search for the nearest name.
const MOST_FAULTS: usize = 100;

/// Adds faults for the fields that have none yet. `built` are the road's places, if there is one.
pub(crate) fn check(
    file: &Value,
    built: Option<&Places>,
    read_model: ModelReader,
    findings: &mut Vec<Finding>,
) {
    let mut found =
        Vec::from_iter(TimeOfDay::deserialize(&file["time"]).ok().and_then(|it| it.fault()));
    let unbuilt = built.is_none().then(|| names_alone(file, &mut found)).flatten();
    if let Some(places) = built.or(unbuilt.as_ref()) {
        let fields = file.as_object().into_iter().flatten();
        fields.for_each(|(key, value)| check_places(value, key, key, places, &mut found));
    }
    for (index, prop) in file["props"].as_array().into_iter().flatten().enumerate() {
        if let Some(name) = prop["model"].as_str().filter(|_| found.len() < MOST_FAULTS)
            && let Err(why) = read_model(name)
        {
            let message = format!("{} was not loaded: {why}", quoted(name));
            found.push(Finding::error(format!("props[{index}].model"), message));
        }
    }
    let known: BTreeSet<_> = findings.iter().map(|it| it.path.trim_start_matches('.')).collect();
    found.retain(|finding| !known.contains(finding.path.as_str()));
    findings.extend(found);
}

/// Places that know the points' names, on a road too long for any distance to be beyond it.
fn names_alone(file: &Value, found: &mut Vec<Finding>) -> Option<Places> {
    let (named, remap) = Default::default();
    let mut places = Places { named, origin: 0.0, length: 1e9, is_loop: true, remap };
    for (index, point) in file["road"]["points"].as_array()?.iter().enumerate() {
        if let Some(name) = point["name"].as_str()
            && places.named.insert(name.trim().to_owned(), 0.0).is_some()
        {
            let message = format!("two points are named {}", quoted(name));
            let path = format!("road.points[{index}].name");
            found.push(Finding::error(path, message).help("rename one of them"));
        }
    }
    Some(places)
}

/// `key` is that of the value, or of the list that it is in.
fn check_places(value: &Value, key: &str, path: &str, places: &Places, found: &mut Vec<Finding>) {
    match value {
        _ if key == "points" || found.len() >= MOST_FAULTS => {}
        Value::Object(fields) => {
            for (key, field) in fields {
                check_places(field, key, &format!("{path}.{key}"), places, found);
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                check_places(item, key, &format!("{path}[{index}]"), places, found);
            }
        }
        _ if PLACE_KEYS.contains(&key) => {
            let place = Place::deserialize(value).ok();
            found.extend(place.and_then(|place| places.distance(&place, path).err()));
        }
        _ => {}
    }
}
