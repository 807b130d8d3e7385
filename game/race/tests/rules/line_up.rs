//! The shipped cars, and who fills a grid.

use chicane_physics::CarSpec;
use chicane_race::{
    Difficulty, Driver, Entrant, RIVAL_NAMES, classmates, shipped_cars, with_rivals,
};
use chicane_tracks::GRID_SLOTS;
use chicane_tracks::json::Document;
use serde_json::json;

use crate::support::{CARS, LATER_CARS, car};

#[test]
fn the_shipped_cars_are_sound_and_are_what_the_lenient_reader_makes_of_their_files() {
    assert_eq!(
        shipped_cars().iter().map(|car| car.name).collect::<Vec<_>>(),
        [CARS, LATER_CARS].concat()
    );
    for (shipped, (name, json)) in shipped_cars().iter().zip(chicane_assets::CARS) {
        let read: CarSpec = Document::parse(name, json.as_bytes()).unwrap().decode().unwrap();
        assert_eq!((&read, read.faults()), (&*shipped.spec, vec![]));
    }
}

#[test]
fn a_car_races_its_own_class() {
    let class = |name| classmates(&car(name));
    assert_eq!(class("hatch"), [car("coupe"), car("hatch")]);
    assert_eq!(class("racer"), [car("racer")]);
}

#[test]
fn rivals_take_their_cars_in_turn_and_never_overfill_the_grid() {
    let player = || vec![Entrant::new("Own", car("hatch"), Driver::Player)];
    let field = with_rivals(player(), 3, Difficulty::Hard, vec![car("rally"), car("racer")]);
    let cars: Vec<_> = field.iter().map(|entrant| entrant.spec.clone()).collect();
    assert_eq!(cars, ["hatch", "rally", "racer", "rally"].map(car));
    assert_eq!(field[3].name, RIVAL_NAMES[2]);
    assert_eq!(field[3].driver, Driver::Rival(Difficulty::Hard));

    let players = [player(), player()].concat();
    assert_eq!(with_rivals(players, 99, Difficulty::Easy, vec![]).len(), GRID_SLOTS);
    assert_eq!(with_rivals(vec![], 2, Difficulty::Easy, vec![]).len(), 2);
}

#[test]
fn an_engine_may_have_sixteen_samples() {
    let is_too_many = |count: usize| {
        let mut car = serde_json::to_value(&*car("hatch")).unwrap();
        car["engine"]["samples"] = vec![json!({ "file": "a.wav", "rpm": 3000 }); count].into();
        Document::parse("car", car.to_string().as_bytes()).unwrap().decode::<CarSpec>().is_err()
    };
    assert_eq!([16, 17].map(is_too_many), [false, true]);
}
