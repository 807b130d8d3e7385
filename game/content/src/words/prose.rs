//! The sentences and titles in the shipped tracks, cars and cups. Their English stays in those
//! files, and each has an identifier here by which a language translates it.

use std::sync::LazyLock;

use chicane_assets::{CARS, CUPS};
use serde::Deserialize;

use super::{Words, stretch};

/// What a track, a car, a cup, an event or a reward says.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Texts {
    name: String,
    description: String,
    advice: String,
    reward: Option<Box<Texts>>,
    events: Vec<Texts>,
}

/// Each identifier, with its English.
pub(super) static MESSAGES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let read = |json| serde_json::from_str::<Texts>(json).unwrap_or_default();
    let tracks = chicane_tracks::shipped().iter().map(|track| (track.name, track.json));
    let about = |(name, json)| (format!("about-{name}"), read(json).description);
    let mut all: Vec<_> = tracks.chain(CARS.iter().copied()).map(about).collect();
    for (id, cup) in CUPS.iter().map(|(name, json)| (format!("cup-{name}"), read(json))) {
        all.extend([(id.clone(), cup.name), (format!("{id}-about"), cup.description)]);
        all.extend(cup.reward.map(|reward| (format!("{id}-livery"), reward.name)));
        for (number, event) in (1..).zip(cup.events) {
            all.push((format!("{id}-{number}"), event.name));
            all.push((format!("{id}-{number}-advice"), event.advice));
        }
    }
    all
});

/// One of them in the current language. Any other text stays as it is.
pub fn prose(text: &str) -> String {
    let words = Words::current();
    let id = || MESSAGES.iter().find(|(_, english)| english == text).map(|(id, _)| id);
    let translated = match words.language.is_stretched() {
        true => id().map(|_| stretch::stretched(text).into_owned()),
        false if words.language.messages.is_empty() => None,
        false => id().and_then(|id| words.find(id)),
    };
    translated.unwrap_or_else(|| text.to_owned())
}

/// All of them in English, in Fluent's syntax.
pub(super) fn source() -> String {
    let lines = MESSAGES.iter().map(|(id, english)| format!("{id} = {english}\n"));
    "## What the shipped tracks, cars and cups say.\n\n".to_owned() + &lines.collect::<String>()
}
