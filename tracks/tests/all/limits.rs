//! Each range and threshold of the manual, from just inside and just outside. The limits that take
//! long to reach are tried by `benches/limits.rs`.

use std::f64::consts::TAU;

use chicane_tracks::{ImportOptions, import};
use glam::DVec2;
use serde_json::{Value, json};

use crate::{draft, stadium};

fn said(track: &Value) -> String {
    let faults = draft(&track.to_string()).report.faults;
    faults.iter().map(|fault| format!("{}\n", fault.message)).collect()
}

#[track_caller]
fn assert_threshold(fault: &str, [inside, outside]: [f64; 2], track: impl Fn(f64) -> Value) {
    let [sound, faulty] = [inside, outside].map(|figure| said(&track(figure)));
    assert!(!sound.contains(fault), "at {inside}: {sound}");
    assert!(faulty.contains(fault), "at {outside}, no `{fault}` in: {faulty}");
}

fn stadium_with(more: Value) -> Value {
    let mut track: Value = serde_json::from_str(&stadium("")).unwrap();
    track.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    track
}

fn stage(points: Value) -> Value {
    json!({ "format": 1, "name": "Stage", "road": { "loop": false, "points": points } })
}

#[test]
fn each_figure_is_taken_at_the_ends_of_its_range_and_refused_beyond() {
    let mut full = stadium_with(json!({
        "laps": 3, "time_rate": 0,
        "landscape": { "hills": 1, "scenery": 1, "mounds": [{ "x": 0, "z": 0, "radius": 50, "height": 5 }] },
        "stretches": [{ "from": 10, "to": 50, "width": 12, "bank": 0, "runoff": 5 }],
        "jumps": [{ "at": 100, "height": 1, "ramp": 20, "gap": 0 }],
        "props": [{ "kind": "oak", "at": 9, "to": 19, "every": 9, "offset": 1, "scale": 1, "turn": 0 }],
        "lamps": [{ "at": 9, "range": 32 }],
    }));
    full["road"]["width"] = 12.into();
    full["road"]["points"][1] = json!({ "x": 100, "z": 0, "y": 0, "width": 12, "bank": 0 });
    for (pointer, least, most, step) in [
        ("/laps", 1.0, 999.0, 1.0),
        ("/time_rate", 0.0, 3600.0, 0.01),
        ("/road/width", 4.0, 60.0, 0.01),
        ("/road/points/1/y", -1e4, 1e4, 0.01),
        ("/road/points/1/width", 4.0, 60.0, 0.01),
        ("/road/points/1/bank", -90.0, 90.0, 0.01),
        ("/stretches/0/width", 4.0, 60.0, 0.01),
        ("/stretches/0/bank", -90.0, 90.0, 0.01),
        ("/stretches/0/runoff", 0.0, 40.0, 0.01),
        ("/jumps/0/height", 0.2, 8.0, 0.01),
        ("/jumps/0/ramp", 4.0, 200.0, 0.01),
        ("/jumps/0/gap", 0.0, 60.0, 0.01),
        ("/props/0/every", 0.5, 5000.0, 0.01),
        ("/props/0/offset", -60.0, 1000.0, 0.01),
        ("/props/0/scale", 0.1, 10.0, 0.01),
        ("/props/0/turn", -360.0, 360.0, 0.01),
        ("/lamps/0/range", 5.0, 150.0, 0.01),
        ("/landscape/hills", 0.0, 3.0, 0.01),
        ("/landscape/scenery", 0.0, 3.0, 0.01),
        ("/landscape/mounds/0/radius", 10.0, 5000.0, 0.01),
        ("/landscape/mounds/0/height", -1000.0, 2000.0, 0.01),
    ] {
        let with = |figure: f64| {
            let mut track = full.clone();
            *track.pointer_mut(pointer).unwrap() = figure.into();
            track
        };
        assert_threshold("but must be from", [least, least - step], with);
        assert_threshold("but must be from", [most, most + step], with);
    }
}

#[test]
fn the_short_lists_hold_200() {
    for (key, item) in
        [("music", json!("a.ogg")), ("pickups", json!(9)), ("boost_pads", json!({ "at": 9 }))]
    {
        let with = |count: f64| stadium_with(json!({ key: vec![&item; count as usize] }));
        assert_threshold("the limit is 200", [200.0, 201.0], with);
    }
}

#[test]
fn each_check_of_the_road_begins_at_its_threshold() {
    let climb = |slope: f64| {
        stage(json!([0.0, 200.0, 400.0].map(|x| json!({ "x": x, "z": 0, "y": x * slope }))))
    };
    // With its own start and finish a stage gets no level run-up, so its slope is even.
    let climb = |slope| {
        let mut track = climb(slope);
        (track["road"]["start"], track["road"]["finish"]) = (110.into(), 300.into());
        track
    };
    assert_threshold("slope", [0.279, 0.281], climb);
    assert_threshold("cannot be driven", [0.449, 0.451], climb);

    let ring = |width: f64| {
        let places = (0..12).map(|hour| DVec2::from_angle(TAU * f64::from(hour) / 12.0) * 20.0);
        let points: Value = places.map(|it| json!({ "x": it.x, "z": it.y })).collect();
        json!({ "format": 1, "name": "Ring", "road": { "width": width, "points": points } })
    };
    assert_threshold("too tight", [38.2, 38.6], ring);

    // Out along the X axis and round, to come back over it or beside it.
    let back = |y: f64, tail: [(f64, f64); 3]| {
        let out = [-200.0, 0.0, 200.0].map(|x| json!({ "x": x, "z": 0 }));
        let round = [(300.0, 100.0), (200.0, 200.0)].into_iter().chain(tail);
        stage(
            out.into_iter().chain(round.map(|(x, z)| json!({ "x": x, "z": z, "y": y }))).collect(),
        )
    };
    assert_threshold("headroom", [5.05, 4.95], |y| {
        back(y, [(0.0, 100.0), (0.0, 0.0), (0.0, -100.0)])
    });
    assert_threshold("runs into itself", [1.4, 1.2], |gap| {
        back(0.0, [0.0, -50.0, -100.0].map(|x| (x, 12.0 + gap)))
    });

    let pit = |length: f64| stadium_with(json!({ "pit": { "from": 0, "to": length } }));
    assert_threshold("pit zone is only", [20.0, 19.9], pit);
}

#[test]
fn a_table_may_have_a_line_of_1_mb() {
    let with_title = |bytes: usize| {
        let text = format!("{}\nx,y\n0,0\n300,0\n", "a".repeat(bytes));
        import("long", text.as_bytes(), &ImportOptions::default()).map(drop)
    };
    assert_eq!(with_title(1 << 20), Ok(()));
    assert!(with_title((1 << 20) + 1).unwrap_err().to_string().contains("limit of 1 MB"));
}

#[test]
fn an_outline_may_pass_one_place_eight_times() {
    let with_passes = |count: u8| {
        // To and fro, in lanes that are pinched together in the middle.
        let place = |(lane, step): (u8, u8)| {
            let x = 10.0 * f64::from(if lane % 2 == 0 { step } else { 40 - step });
            let apart = 1.4 + 0.3 * ((x - 200.0).abs() - 50.0).max(0.0);
            format!("{x},{}\n", -1.0 - f64::from(lane) * apart)
        };
        let steps = (0..count).flat_map(|lane| (0..=40).map(move |step| (lane, step)));
        let options = ImportOptions { is_loop: Some(false), ..ImportOptions::default() };
        import("lanes", steps.map(place).collect::<String>().as_bytes(), &options).map(drop)
    };
    assert_eq!(with_passes(8), Ok(()));
    assert!(with_passes(9).unwrap_err().to_string().contains("the same place too many times"));
}
