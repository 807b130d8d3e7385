//! A track at another hour, in other weather, or the other way round.

use chicane_data::json::{Document, number, to_text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Track, Weather, reversal};

/// A track's name is cut to so many characters, which leaves room for what is added to it.
const LONGEST_NAME: usize = 58;

/// What a race changes about its track. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Conditions {
    /// The time of day at the green light, in hours since midnight.
    #[schemars(range(min = 0, max = 24))]
    pub hour: Option<f32>,
    /// In place of the track's own.
    pub weather: Option<Weather>,
    /// Whether it is raced the other way round.
    pub reversed: bool,
}

impl Track {
    /// The file of this track in other conditions, or none if they change nothing. It is an ordinary
    /// track, with its own name and records if it drives differently.
    pub fn json_in(&self, conditions: Conditions) -> Option<String> {
        let weather = conditions.weather.filter(|&weather| weather != self.weather);
        if conditions.hour.is_none() && weather.is_none() && !conditions.reversed {
            return None;
        }
        let mut file = Document::parse("", self.json().as_bytes()).ok()?.value().clone();
        if let Some(hour) = conditions.hour {
            file["time"] = number(hour.rem_euclid(24.0).into(), 2);
        }
        let mut changes = Vec::new();
        if conditions.reversed {
            reversal::reverse(self, &mut file);
            changes.push("reversed".to_owned());
        }
        if let Some(weather) = weather {
            file["weather"] = json!(weather);
            changes.extend(file["weather"].as_str().map(str::to_owned));
        }
        if let (Value::Object(keys), false) = (&mut file, changes.is_empty()) {
            let name: String = self.name.chars().take(LONGEST_NAME).collect();
            keys.insert("name".into(), format!("{name} ({})", changes.join(", ")).into());
            keys.shift_remove("medals");
        }
        Some(to_text(&file))
    }
}
