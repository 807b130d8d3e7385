//! The tags that matter here, and what they mean.

use serde_json::Value;

/// All others are dropped as they are read.
const KEYS: [&str; 29] = [
    "amenity",
    "area",
    "bridge",
    "building",
    "building:levels",
    "disused",
    "height",
    "highway",
    "historic",
    "junction",
    "landuse",
    "lanes",
    "layer",
    "leisure",
    "length",
    "location",
    "man_made",
    "name",
    "name:en",
    "natural",
    "oneway",
    "raceway",
    "service",
    "sport",
    "surface",
    "tunnel",
    "type",
    "waterway",
    "width",
];
/// In characters. A track's names are no longer.
const LONGEST: usize = 72;

#[derive(Clone, Debug, Default)]
pub(in crate::import) struct Tags(Vec<(u8, Box<str>)>);

impl Tags {
    pub(in crate::import) fn of_json(object: &serde_json::Map<String, Value>) -> Self {
        let mut tags = Self::default();
        for (key, value) in object {
            match value {
                Value::String(text) => tags.add(key, text),
                Value::Number(number) => tags.add(key, &number.to_string()),
                _ => {}
            }
        }
        tags
    }

    pub(super) fn add(&mut self, key: &str, value: &str) {
        if let Ok(index) = KEYS.binary_search(&key)
            && self.get(key).is_empty()
            && !value.trim().is_empty()
        {
            self.0
                .push((index as u8, value.trim().chars().take(LONGEST).collect::<String>().into()));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Empty for a tag that is not there.
    pub(in crate::import) fn get(&self, key: &str) -> &str {
        self.0.iter().find(|(index, _)| KEYS[usize::from(*index)] == key).map_or("", |it| &it.1)
    }

    pub(in crate::import) fn has(&self, key: &str) -> bool {
        !matches!(self.get(key), "" | "no")
    }

    /// Its own name or, if that is in a script that the game's lettering lacks, its English one.
    pub(super) fn name(&self) -> Option<&str> {
        let (own, english) = (self.get("name"), self.get("name:en"));
        let is_legible = own.chars().all(|letter| letter < '\u{530}' || !letter.is_alphabetic());
        Some(if is_legible && !own.is_empty() || english.is_empty() { own } else { english })
            .filter(|name| !name.is_empty())
    }

    /// Whether either of its names has one of the words, which are in lower case.
    pub(super) fn is_named_with(&self, words: &[&str]) -> bool {
        let names = format!("{} {}", self.get("name"), self.get("name:en")).to_lowercase();
        names.split(|it: char| !it.is_alphanumeric()).any(|word| words.contains(&word))
    }

    /// A positive length in metres, or a count. It may be given in feet or kilometres.
    pub(super) fn number(&self, key: &str) -> Option<f64> {
        let text = self.get(key).replace(',', ".");
        let end = text.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(text.len());
        let unit = match text[end..].trim_start() {
            rest if rest.starts_with('\'') || rest.starts_with("ft") => 0.3048,
            rest if rest.starts_with("km") => 1e3,
            _ => 1.0,
        };
        text[..end].parse().ok().map(|it: f64| it * unit).filter(|it| *it > 0.0)
    }

    /// 1 if it may only be driven as it is drawn, −1 if only the other way, and otherwise 0.
    pub(super) fn direction(&self) -> f64 {
        match self.get("oneway") {
            "yes" | "true" | "1" => 1.0,
            "-1" | "reverse" => -1.0,
            "" if self.get("junction") == "roundabout" => 1.0,
            _ => 0.0,
        }
    }

    pub(super) fn is_raceway(&self) -> bool {
        self.get("highway") == "raceway" && !self.has("area")
    }

    pub(super) fn is_pit_lane(&self) -> bool {
        const WORDS: [&str; 14] = [
            "pit",
            "pits",
            "pitlane",
            "pitstraat",
            "pitroad",
            "box",
            "boxes",
            "boxengasse",
            "boxenstraße",
            "boxenstrasse",
            "boxenausfahrt",
            "boxeneinfahrt",
            "stands",
            "ピットレーン",
        ];
        ["raceway", "service"].iter().any(|key| self.get(key).starts_with("pit"))
            || self.is_named_with(&WORDS) && !self.is_named_with(&["straight", "corner", "bend"])
    }

    /// The usual width of an ordinary road of its class, in metres. None for what no car drives on.
    pub(super) fn street_width(&self) -> Option<f64> {
        let usual = match self.get("highway").trim_end_matches("_link") {
            _ if self.has("area") => return None,
            "motorway" | "trunk" => 10.0,
            "primary" | "secondary" => 8.0,
            "tertiary" => 7.0,
            "residential" | "unclassified" | "road" | "living_street" => 6.0,
            "service" | "track" => 4.0,
            _ => return None,
        };
        Some(usual)
    }

    pub(super) fn is_tunnel(&self) -> bool {
        self.has("tunnel")
    }
}
