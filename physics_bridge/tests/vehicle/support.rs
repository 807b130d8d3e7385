//! The shipped cars.

use std::sync::Arc;

use chicane_physics::CarSpec;

pub(crate) const CARS: [&str; 8] =
    ["hatch", "coupe", "rally", "racer", "kart", "muscle", "truck", "formula"];

pub(crate) fn car(name: &str) -> Arc<CarSpec> {
    let (_, json) = chicane_assets::CARS.iter().find(|(shipped, _)| *shipped == name).unwrap();
    Arc::new(serde_json::from_str(json).unwrap())
}
