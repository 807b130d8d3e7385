//! What `replay --verify` says was raced, and what it says when it cannot judge.

use serde_json::json;

use crate::support::{Home, assert_has, fixture, words};

const VERIFY: [&str; 3] = ["replay", "lap.replay", "--verify"];

#[test]
fn a_namesake_of_a_shipped_car_or_track_is_remarked_on() {
    let home = Home::new();
    home.write("false.json", r#"{ "format": 1, "name": "Wren GT", "base": "racer" }"#);
    let mut wide =
        chicane_data::json::Document::parse("", chicane_tracks::shipped()[0].json.as_bytes())
            .unwrap()
            .value()
            .clone();
    wide["road"]["width"] = json!(16);
    home.write("wide.json", wide.to_string());
    for (raced, track, car, remark) in [
        ("millbrook", Some("millbrook"), Some("hatch"), "is the shipped Wren GT"),
        ("millbrook --car false.json", Some("millbrook"), None, "is not the shipped Wren GT"),
        ("wide.json", None, Some("hatch"), "is not the shipped Millbrook Park"),
    ] {
        home.json(&words(&format!("sim {raced} --seconds 2 --record lap.replay")));
        let proved = home.json(&VERIFY);
        assert_eq!((&proved["verified"], &proved["simulation"]), (&json!(true), &json!(2)));
        assert_eq!(proved.get("shipped_track"), Some(&json!(track)));
        assert_eq!(proved["cars"][0].get("shipped_car"), Some(&json!(car)));
        assert_has(&home.expect(0, &VERIFY).0, &[remark]);
    }
}

#[test]
fn an_old_race_whose_rivals_drive_otherwise_prints_its_recorded_result_and_why() {
    let (home, file) =
        (Home::new(), std::fs::read(fixture("format-1/laps/rivals.replay")).unwrap());
    home.write("lap.replay", &file);
    assert_has(&home.expect(1, &VERIFY).0, &["recorded result", "rivals drive otherwise"]);
    let printed = home.expect(1, &[&VERIFY[..], &["--json"]].concat()).0;
    let recorded: serde_json::Value = serde_json::from_str(&printed).unwrap();
    assert!(recorded["verified"] == false && recorded["unproved"].is_string());
    let results = std::fs::read(fixture("format-1/laps/results.json")).unwrap();
    let proved = &serde_json::from_slice::<serde_json::Value>(&results).unwrap()["rivals.replay"];
    assert_eq!(recorded["state_hash"], proved["state_hash"]);
    assert_eq!(recorded["cars"][1]["time_s"], proved["times_ms"][1].as_f64().unwrap() / 1000.0);
}
