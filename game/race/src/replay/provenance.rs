//! What a replay was raced on and in, judged by content.

use chicane_physics::CarSpec;
use chicane_tracks::{Shipped, shipped};

use super::Replay;
use crate::fingerprint::parse;
use crate::{Fingerprint, ShippedCar, shipped_cars};

impl Fingerprint {
    /// That of the track that a replay was raced on.
    pub fn of_replay(replay: &Replay) -> Self {
        Self::of_track_file(
            replay.track_json(),
            replay.header.theme.as_deref(),
            replay.model_shapes(),
        )
    }

    /// The same as format 1 of the records has it, for migrating them.
    pub fn format_1_of_replay(replay: &Replay) -> Self {
        Self::format_1_of_track_file(replay.track_json(), replay.model_shapes())
    }
}

impl Replay {
    /// The name of the shipped track, such as `millbrook`, whose title and [`Fingerprint`] this
    /// one has. Any other track has none.
    pub fn shipped_track(&self) -> Option<&'static str> {
        let track = track_titled(&title_in(self.track_json()))?;
        let is_same = is_same_title(&self.header.track_name, &title_in(track.json))
            && Fingerprint::of_track_file(track.json, None, &Default::default())
                == Fingerprint::of_replay(self);
        is_same.then_some(track.name)
    }

    /// The name of the shipped car, such as `hatch`, whose title and [`Fingerprint`] this one has.
    /// Any other car has none.
    pub fn shipped_car(&self, car: usize) -> Option<&'static str> {
        ShippedCar::of(self.spec(car)).map(|shipped| shipped.name)
    }

    /// The name of a shipped track whose title this one bears, though it is not that track.
    pub fn track_namesake(&self) -> Option<&'static str> {
        let titles = [&title_in(self.track_json()), &self.header.track_name];
        let track = titles.into_iter().find_map(|title| track_titled(title))?;
        self.shipped_track().is_none().then_some(track.name)
    }

    /// The name of a shipped car whose title this one bears, though it is not that car.
    pub fn car_namesake(&self, car: usize) -> Option<&'static str> {
        let shipped = car_titled(&self.spec(car).name)?;
        self.shipped_car(car).is_none().then_some(shipped.name)
    }
}

impl ShippedCar {
    /// The one whose title and [`Fingerprint`] `car` has, if any.
    pub fn of(car: &CarSpec) -> Option<&'static Self> {
        car_titled(&car.name).filter(|it| Fingerprint::of_car(&it.spec) == Fingerprint::of_car(car))
    }
}

fn title_in(track_json: &str) -> String {
    parse(track_json)["name"].as_str().unwrap_or_default().to_owned()
}

fn track_titled(title: &str) -> Option<&'static Shipped> {
    shipped().iter().find(|track| is_same_title(&title_in(track.json), title))
}

fn car_titled(title: &str) -> Option<&'static ShippedCar> {
    shipped_cars().iter().find(|car| is_same_title(&car.spec.name, title))
}

/// Case, spaces and punctuation do not tell two titles apart.
fn is_same_title(a: &str, b: &str) -> bool {
    let letters = |title: &str| title.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    letters(a) == letters(b)
}
