//! Faults of design, everyday words, and faults that others would hide.

use chicane_tracks::{Severity, Track, shipped};

use crate::{draft, stadium};

/// Each fault's severity, message and help, a line each.
fn said(json: &str) -> String {
    let faults = draft(json).report.faults;
    faults.iter().map(|it| format!("{:?}: {}. {}\n", it.severity, it.message, it.help)).collect()
}

#[track_caller]
fn assert_says(more: &str, expected: &str) {
    let said = said(&stadium(more));
    assert!(said.contains(expected) && said.is_empty() == expected.is_empty(), "{more}: {said}");
}

#[test]
fn a_jump_on_the_grid_is_an_error_that_does_not_stop_a_track_from_loading() {
    let jump = |at: i32, gap: u32| format!(r#""jumps": [{{ "at": {at}, "gap": {gap} }}]"#);
    for at in [-115, -40, -2] {
        assert_says(&jump(at, 12), "Error: this jump is on the grid: cars would start in its gap");
    }
    assert_says(&jump(-40, 0), "Warning: this jump is on the grid: cars would start on its ramp");
    assert_says(&jump(-125, 12), "");
    assert_says(&jump(60, 12), "");
    assert!(draft(&stadium(&jump(-40, 12))).finish().is_ok());
    for other in [r#""laps": 0"#, r#""laps": 1, "laps": 1"#] {
        assert!(draft(&stadium(&format!("{}, {other}", jump(-40, 12)))).finish().is_err());
    }
    let stage = r#"{ "format": 1, "name": "Line", "jumps": [{ "at": -40, "gap": 9 }],
        "road": { "loop": false, "points": [{ "x": 0, "z": 0 }, { "x": 300, "z": 0 }] } }"#;
    assert!(said(stage).contains("start in its gap"));
}

#[test]
fn a_long_name_is_an_error_that_does_not_stop_a_track_from_loading() {
    for old in ["Stadium", "turn"] {
        let named = |length| stadium("").replace(old, &"é".repeat(length));
        assert_eq!(said(&named(80)), "");
        assert!(said(&named(81)).starts_with("Error: this name is over the limit of 80"));
        assert!(draft(&named(81)).finish().is_ok());
    }
}

#[test]
fn a_run_that_goes_the_long_way_round_looks_swapped() {
    let stretch = |from: i32, to: i32, style: &str| {
        format!(r#""stretches": [{{ "from": {from}, "to": {to}, {style} }}]"#)
    };
    let (tunnel, dirt) = (r#""structure": "tunnel""#, r#""surface": "dirt""#);
    assert_says(&stretch(190, 100, tunnel), "look swapped: 93% of the lap is a tunnel");
    assert_says(&stretch(190, 100, dirt), "Warning: `from` and `to` look swapped");
    assert_says(r#""lamps": [{ "at": 190, "to": 100 }]"#, "`at` and `to` look swapped");
    assert_says(r#""pit": { "from": -20, "to": -100 }"#, "of the lap is the pit zone");
    for (from, to) in [(100, 190), (-50, 50), (50, -50), (100, 100)] {
        assert_says(&stretch(from, to, dirt), "");
    }
}

#[test]
fn steep_banking_that_leans_outwards_is_warned_of() {
    let bend =
        |bank: i32| format!(r#""stretches": [{{ "from": "turn", "to": "back", "bank": {bank} }}]"#);
    assert_says(&bend(30), "Warning: 30° of banking leans the wrong way. the road turns right");
    assert_says(&bend(-30), "");
    assert_says(&bend(6), "");
    let point =
        |bank| stadium("").replace(r#""x": 280,"#, &format!(r#""bank": {bank}, "x": 280,"#));
    assert!(said(&point(20)).contains("20° of banking leans the wrong way"));
    assert_eq!(said(&point(-20)), "");
}

#[test]
fn no_shipped_track_has_a_fault() {
    shipped().iter().for_each(|track| assert_eq!(said(track.json), "", "{}", track.name));
}

#[test]
fn an_everyday_word_leads_to_its_name_and_a_far_one_to_no_guess() {
    let surface = |word| format!(r#""stretches": [{{ "from": 0, "to": 9, "surface": "{word}" }}]"#);
    assert_says(&surface("Asphalt"), "try `tarmac`; all:");
    assert_says(r#""weather": "sunny""#, "try `clear`; all:");
    assert_says(r#""theme": "alpine""#, "try `mountain`; all:");
    assert_says(r#""props": [{ "type": "oak", "at": 9 }]"#, "did you mean `kind`?");
    assert_says(&surface("custard"), "`custard`. all: tarmac");
    assert_says(r#""props": [{ "kind": "hut", "at": 9, "colour": 1 }]"#, "`colour`. all: kind");
    assert_says(r#""sectors": ["50%"]"#, "`50%`. write metres");
}

#[test]
fn a_road_that_cannot_be_built_hides_no_other_fault() {
    let json = r#"{ "format": 1, "name": "T", "time": "6pm", "road": { "surface": "asphalt",
        "points": [{ "x": 0, "z": 0 }, { "x": 200, "z": 0, "name": "hairpin" }, { "x": 100 }] },
        "stretches": [{ "from": "hairpn", "to": 50 }], "props": [{ "model": "no.glb", "at": 5 }] }"#;
    let said = said(json);
    let faults = ["time of day", "`tarmac`", "`z` is missing", "is `hairpin`", "`no.glb` was not"];
    assert_eq!(said.lines().count(), faults.len(), "{said}");
    assert!(said.lines().zip(faults).all(|(line, fault)| line.contains(fault)), "{said}");
}

#[test]
fn one_fault_in_an_entry_hides_no_other_in_it() {
    let json = stadium(r#""stretches": [{ "from": "trun", "to": 99999 }]"#);
    let severities = draft(&json).report.faults.into_iter().map(|fault| fault.severity);
    assert!(severities.eq([Severity::Error; 2]), "{}", said(&json));
}

#[test]
fn a_flood_of_keys_is_refused_before_it_is_parsed() {
    let refusal = |more: String| Track::from_json("t", stadium(&more).as_bytes()).unwrap_err();
    // The syntax is broken after the keys, so a parser would give another fault.
    let keys: String = (0..10_001).map(|number| format!(r#""key{number}": 0,"#)).collect();
    assert!(refusal(keys + "]").to_string().contains("limit of 10000 different keys"));
    assert!(refusal("a:0,".repeat(1_400_001) + "]").to_string().contains("limit of 1400000 keys"));
}
