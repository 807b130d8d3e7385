//! Files of the wrong kind, and faults that only driving finds.

use crate::support::{Home, assert_has, fixture, sprint, words};

#[test]
fn a_file_of_the_wrong_kind_is_named_as_what_it_is() {
    let home = Home::new();
    let replay = std::fs::read(fixture("format-1/race.replay")).unwrap();
    for (name, content, what) in [
        ("lap.replay", &replay[..], "this is a replay"),
        ("lap.json", &replay, "this is a replay"),
        ("mine.zip", b"PK\x03\x04\x14\0\0\0", "this is a zip archive"),
        ("plan.json", b"\x89PNG\r\n\x1a\n", "this is a picture (PNG)"),
        ("page.json", b"<!DOCTYPE html>\n<html>", "this is a web page"),
        ("map.json", br#"{ "type": "Feature", "geometry": {} }"#, "this is an outline (GeoJSON)"),
    ] {
        home.write(name, content);
        assert_has(&home.expect(1, &["sim", name]).1, &[what]);
        assert_has(&home.expect(1, &["dyno", name]).1, &[what]);
        assert_has(&home.expect(1, &["check", name]).0, &[what]);
    }
}

#[test]
fn unknown_keys_that_are_spread_over_many_objects_are_refused_together() {
    let (home, prop) = (Home::new(), r#"{"kind":"oak","aa":0,"bb":0,"cc":0},"#);
    let props = format!(r#"{{"props":[{}],"#, prop.repeat(7000));
    home.write("flood.json", sprint(200).replacen('{', &props, 1));
    assert_has(&home.expect(1, &["check", "flood.json"]).0, &["20000 unknown keys, such as `cc`"]);
}

#[test]
fn a_car_that_lands_inside_a_gap_earns_no_medals() {
    let home = Home::new();
    let jump = |height: f32, gap: u32| {
        let jumps = format!(r#"{{"jumps":[{{"at":250,"height":{height},"gap":{gap}}}],"#);
        home.write("jump.json", sprint(500).replacen('{', &jumps, 1));
    };
    jump(0.5, 60);
    let (printed, _) = home.expect(1, &words("check jump.json --drive"));
    assert!(printed.contains("lands inside this gap") && !printed.contains("medals"), "{printed}");
    jump(1.5, 10);
    assert_has(&home.expect(0, &words("check jump.json --drive")).0, &["medals"]);
}

/// A slope across the road, from `x` 140 to 150, with its ends at these heights.
fn write_slope(home: &Home, [near, far]: [f32; 2], face: &str) {
    let corners = format!("v 150 {far} -12\nv 150 {far} 12\nv 140 {near} 12\nv 140 {near} -12");
    home.write("slope.obj", format!("{corners}\nf {face}"));
    let prop = r#"{"props":[{"model":"slope.obj","x":0,"z":0,"y":0,"anchor":"origin"}],"#;
    home.write("slope.json", sprint(400).replacen('{', prop, 1));
    home.write("flat-out.csv", "time,steer,throttle,brake\n0,0,1,0\n");
}

#[test]
fn a_slope_is_solid_from_below_whichever_way_its_faces_wind() {
    let home = Home::new();
    let drive =
        || home.json(&words("sim slope.json --inputs flat-out.csv --seconds 22"))["cars"][0].take();
    for face in ["4 3 2 1", "1 2 3 4"] {
        write_slope(&home, [3.0, 0.0], face);
        let car = drive();
        assert!(car["wall_hits"] != 0 && car["finished"] == false, "{face}: {car}");
    }
    write_slope(&home, [0.0, 0.8], "4 3 2 1");
    let car = drive();
    assert!(car["wall_hits"] == 0 && car["finished"] == true, "over a ramp: {car}");
}

#[test]
fn a_lap_that_passed_through_a_slope_in_simulation_1_is_still_proved() {
    let replay = fixture("simulation-1/underside.replay");
    let proved = Home::new().json(&["replay", replay.to_str().unwrap(), "--verify"]);
    assert!(proved["verified"] == true && proved["simulation"] == 1, "{proved}");
    assert!(proved["cars"][0]["wall_hits"] == 0 && proved["cars"][0]["finished"] == true);
}
