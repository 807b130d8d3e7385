//! The shipped cars, and the rivals that fill a grid.

use std::sync::{Arc, LazyLock};

use chicane_physics::{CarSpec, Envelope, Ground};
use chicane_tracks::{GRID_SLOTS, LARGEST_FIELD};

use crate::{Cast, Difficulty, Driver, Entrant};

/// The shipped rivals' names, in the order in which they join a grid.
pub const RIVAL_NAMES: [&str; GRID_SLOTS - 1] = [
    "Ember", "Comet", "Juniper", "Flint", "Zephyr", "Onyx", "Saffron", "Tundra", "Quill", "Cobalt",
    "Mistral", "Pepper", "Indigo", "Nimbus", "Bramble", "Vesper", "Cinder", "Lotus", "Garnet",
];
/// Two cars are of one class if their grip and their pull at this speed, in m/s, are within these ratios.
const CLASS_SPEED: f32 = 35.0;
const SAME_GRIP: f32 = 1.1;
const SAME_PULL: f32 = 1.25;

/// A car that is compiled into the program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShippedCar {
    /// The name that the command line takes, such as `hatch`.
    pub name: &'static str,
    /// Its figures, and the title that players see.
    pub spec: Arc<CarSpec>,
}

/// The shipped cars. The first is the default.
pub fn shipped_cars() -> &'static [ShippedCar] {
    static CARS: LazyLock<Vec<ShippedCar>> = LazyLock::new(|| {
        let parse = |json| Arc::new(serde_json::from_str(json).expect("a shipped car is sound"));
        let cars = chicane_assets::CARS.iter();
        cars.map(|&(name, json)| ShippedCar { name, spec: parse(json) }).collect()
    });
    &CARS
}

/// Adds as many of `count` rivals as the grid holds, who take `cars` in turn. With no `cars`, they
/// take the [`classmates`] of the first entrant's car, or of the default car if there is no entrant.
pub fn with_rivals(
    entrants: Vec<Entrant>,
    count: usize,
    level: Difficulty,
    cars: Vec<Arc<CarSpec>>,
) -> Vec<Entrant> {
    Cast::shipped().fill(entrants, count, level, cars)
}

impl Cast {
    /// As [`with_rivals`], from this cast.
    pub fn fill(
        &self,
        entrants: Vec<Entrant>,
        count: usize,
        level: Difficulty,
        cars: Vec<Arc<CarSpec>>,
    ) -> Vec<Entrant> {
        let mut entrants = self.fill_large(entrants, count, level, cars);
        entrants.truncate(GRID_SLOTS);
        entrants
    }

    /// Likewise, up to [`LARGEST_FIELD`] cars.
    pub fn fill_large(
        &self,
        mut entrants: Vec<Entrant>,
        count: usize,
        level: Difficulty,
        cars: Vec<Arc<CarSpec>>,
    ) -> Vec<Entrant> {
        let first = entrants.first().map_or(&shipped_cars()[0].spec, |entrant| &entrant.spec);
        let cars = if cars.is_empty() { classmates(first) } else { cars };
        let rivals = self.rivals().iter().zip(cars.into_iter().cycle()).take(count);
        entrants.extend(rivals.map(|(character, car)| Entrant {
            character: Some(character.clone()),
            ..Entrant::new(&character.name, car, Driver::Rival(level))
        }));
        entrants.truncate(LARGEST_FIELD);
        entrants
    }
}

/// The shipped cars that would make a fair race with `car`, and then `car` itself.
pub fn classmates(car: &Arc<CarSpec>) -> Vec<Arc<CarSpec>> {
    let figures = |car: &CarSpec| {
        let envelope = Envelope::new(car);
        (envelope.cornering(CLASS_SPEED, &Ground::TARMAC, 1.0), envelope.pull(CLASS_SPEED))
    };
    let (grip, pull) = figures(car);
    let within = |a: f32, b: f32, ratio: f32| a < b * ratio && b < a * ratio;
    let is_fair = |other: &&Arc<CarSpec>| {
        let (its_grip, its_pull) = figures(other);
        *other != car && within(grip, its_grip, SAME_GRIP) && within(pull, its_pull, SAME_PULL)
    };
    let shipped = shipped_cars().iter().map(|shipped| &shipped.spec);
    shipped.filter(is_fair).chain([car]).cloned().collect()
}
