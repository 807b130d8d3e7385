//! Car files, as the commands measure and refuse them.

use serde_json::{Value, json};

use crate::support::{Home, car_json};
use crate::tracks_manual::examples;

#[test]
fn the_shipped_cars_measure_like_real_ones() {
    let home = Home::new();
    let figure = |dyno: &Value, name: &str| dyno[name].as_f64().unwrap();
    for car in ["hatch", "coupe"] {
        let dyno = home.json(&["dyno", car]);
        assert!((5.7..=7.0).contains(&figure(&dyno, "zero_to_100_s")), "{dyno}");
        assert!((33.0..=42.0).contains(&figure(&dyno, "brake_100_to_0_m")), "{dyno}");
        assert!((0.9..=1.1).contains(&figure(&dyno, "skidpad_g")), "{dyno}");
        assert!((220.0..=270.0).contains(&figure(&dyno, "top_speed_kmh")), "{dyno}");
    }
    assert!(figure(&home.json(&["dyno", "rally"]), "zero_to_100_s") < 4.5);
    assert!(figure(&home.json(&["dyno", "racer"]), "skidpad_g") > 1.4);
    // A 125 cc gearbox kart, a big-block of 1970, a trophy truck, and a Formula 3 car.
    for (car, ranges) in [
        ("kart", [3.3..4.5, 22.0..30.0, 1.4..2.0, 140.0..165.0]),
        ("muscle", [5.8..7.2, 42.0..55.0, 0.65..0.8, 200.0..230.0]),
        ("truck", [4.0..5.5, 40.0..55.0, 0.6..0.75, 205.0..230.0]),
        ("formula", [2.7..3.3, 18.0..25.0, 1.6..2.1, 275.0..305.0]),
    ] {
        let dyno = home.json(&["dyno", car]);
        let names = ["zero_to_100_s", "brake_100_to_0_m", "skidpad_g", "top_speed_kmh"];
        assert!(names.iter().zip(ranges).all(|it| it.1.contains(&figure(&dyno, it.0))), "{dyno}");
    }
}

#[test]
fn an_impossible_value_is_refused_with_its_field_and_range() {
    let home = Home::new();
    for (pointer, value, complaint) in [
        ("/body/mass", json!(0), "`body.mass` is 0, but must be from 100 to 10000 kg"),
        ("/gearbox/ratios", json!([]), "`gearbox.ratios` has 0 gears, but must have from 1 to 12"),
        ("/engine/torque/2/0", json!(1500), "`engine.torque[2]` is at 1500 rpm, but must be above"),
        ("/front/spring", json!(1e30), "`front.spring` is"),
    ] {
        let mut car: Value = serde_json::from_str(&car_json("hatch")).unwrap();
        *car.pointer_mut(pointer).unwrap() = value;
        home.write("car.json", format!("{car:#}"));
        for args in [&["dyno", "car.json"][..], &["sim", "--car", "car.json"]] {
            let said = home.expect(1, args).1;
            assert!(said.contains("car.json:") && said.contains(complaint), "{said}");
        }
    }
}

#[test]
fn the_manuals_car_is_quicker_than_its_base() {
    let home = Home::new();
    home.write("light.json", &examples(include_str!("../../docs/cars.md"), "json")[0]);
    let [light, base] = ["light.json", "coupe"]
        .map(|car| home.json(&["dyno", car])["zero_to_100_s"].as_f64().unwrap());
    assert!(light < base - 0.5, "{light} s against {base} s");
}
