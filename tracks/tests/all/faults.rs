//! Each fault is found, at its place, with a way to mend it.

use chicane_tracks::{Severity, Track};

use crate::{draft, stadium};

/// The one fault of a file: its message and help.
fn only_fault(json: &str) -> String {
    let report = draft(json).report;
    assert_eq!(report.faults.len(), 1, "{report}");
    assert!(report.faults[0].severity == Severity::Error && !report.faults[0].help.is_empty());
    format!("{}. {}", report.faults[0].message, report.faults[0].help)
}

#[test]
fn all_faults_are_reported_at_once_in_their_places() {
    let json = stadium("\"theme\": \"dessert\",\n  \"wether\": \"rain\",\n\"props\": [{ \"kind\": \"house\", \"x\": 50, \"z\": 0 }]")
        .replace(r#""x": 100, "z": 0"#, r#""x": 100, "z": 0, "width": "wide""#);
    let report = draft(&json).report;
    let places: Vec<_> = report.faults.iter().map(|fault| (fault.line, fault.column)).collect();
    assert_eq!(places, [(2, 52), (6, 10), (7, 3), (8, 11)], "{report}");
    let expected = "test.json:7:3: unknown key `wether`
    7 |   \"wether\": \"rain\",
      |   ^^^^^^^^
      = help: did you mean `weather`?";
    assert!(report.to_string().contains(expected), "{report}");
    assert!(report.faults[1].help.starts_with("the nearest is `desert`"));
}

#[test]
fn another_word_for_a_thing_leads_to_its_names() {
    let hint = |kind: &str| {
        only_fault(&stadium(&format!(r#""props": [{{ "kind": "{kind}", "x": 50, "z": 80 }}]"#)))
    };
    for word in ["tree", "Trees"] {
        assert!(hint(word).contains("try `oak`, `birch`, `poplar`, `pine`, `palm`; all:"));
    }
    assert!(hint("boulder").contains("try `rock`;"));
    assert!(["with", "road"].iter().all(|word| !hint(word).contains("try `")));
    assert!(hint("Rock").contains("the nearest is `rock`;"));
}

#[test]
fn a_flood_of_unknown_keys_is_one_fault() {
    let keys: Vec<_> = (0..5000).map(|number| format!(r#""key{number}": 0"#)).collect();
    assert!(only_fault(&stadium(&keys.join(","))).starts_with("the file has 5000 unknown keys"));
}

#[test]
fn faults_in_the_shape_of_the_road_are_named() {
    let with_point = |point: &str| stadium("").replace(r#""x": 280, "z": 80"#, point);
    assert!(
        only_fault(&with_point(r#""x": 280, "z": 80 }, { "x": 280, "z": 84, "y": 3"#))
            .contains("cannot be driven")
    );
    let kink = r#"{ "format": 1, "name": "Kink", "road": { "loop": false, "points": [
        { "x": 0, "z": 0 }, { "x": 90, "z": 0 }, { "x": 100, "z": 0 },
        { "x": 104, "z": 4 }, { "x": 104, "z": 14 }, { "x": 104, "z": 104 } ] } }"#;
    assert!(only_fault(kink).contains("too tight"));
    let eight = r#"{ "format": 1, "name": "Eight", "road": { "points": [
        { "x": -90, "z": 70 }, { "x": 90, "z": -70 }, { "x": 190, "z": 0 },
        { "x": 90, "z": 70 }, { "x": -90, "z": -70 }, { "x": -190, "z": 0 } ] } }"#;
    assert!(only_fault(eight).contains("0.0 m of headroom"));
}

#[test]
fn unknown_names_get_the_nearest() {
    let slips =
        [("windmil", "windmill"), ("oke", "oak"), ("PineTree", "pine"), ("arch", "rock_arch")];
    for (word, nearest) in slips {
        let fault = only_fault(&stadium(&format!(r#""props": [{{ "kind": "{word}", "at": 5 }}]"#)));
        assert!(fault.contains(&format!("nearest is `{nearest}`")), "{fault}");
    }
    assert!(only_fault(&stadium(r#""sectors": ["trun+5"]"#)).contains("nearest name is `turn`"));
}

#[test]
fn limits_are_stated() {
    assert!(only_fault(&stadium("").replace("280", "90000")).contains("the limit is 100 km"));
    let crowd = stadium("")
        .replace("\"points\": [", &format!("\"points\": [{}", r#"{"x":0,"z":0},"#.repeat(100_000)));
    assert!(only_fault(&crowd).contains("the limit is 100000"));
    let flood = Track::from_json("t", crowd.repeat(2).as_bytes()).unwrap_err();
    assert!(flood.to_string().contains("limit of 150000"), "{flood}");
    let lap = r#"{"x":0,"z":0},{"x":90,"z":0},{"x":45,"z":80},"#;
    let laps = stadium("").replace("\"points\": [", &format!("\"points\": [{}", lap.repeat(250)));
    assert!(only_fault(&laps).contains("over 800 m of road lie in one square"));
    let cones = |cone: &str, count| stadium(&format!(r#""props": [{}]"#, cone.repeat(count)));
    let (one, row) =
        (r#"{"kind":"cone","at":9},"#, r#"{"kind":"cone","at":0,"to":500,"every":1},"#);
    assert!(Track::from_json("t", cones(one, 13).as_bytes()).is_ok());
    assert!(only_fault(&cones(one, 14)).contains("limit of 12 others"));
    assert!(only_fault(&cones(row, 4)).contains("limit of 2000 knockable"));
}

#[test]
fn broken_json_names_its_line_and_never_panics() {
    let json = stadium(r#""description": "Zoë""#);
    let report =
        Track::from_json("t", json.replace("\"z\": 80 }", "\"z\" 80 }").as_bytes()).unwrap_err();
    assert_eq!(report.faults[0].line, 3);
    for cut in 0..json.len() {
        assert!(Track::from_json("t", &json.as_bytes()[..cut]).is_err());
    }
    assert!(Track::from_json("t", "[".repeat(100_000).as_bytes()).is_err());
}

#[test]
fn text_from_a_file_cannot_command_a_terminal() {
    let draft = draft(&stadium("\"description\": \"\\u001b[2J\", \"\u{1b}[2J\": 1"));
    assert!(draft.report.has_errors());
    assert!(!format!("{}{}", draft.report, draft.track.unwrap().description).contains('\u{1b}'));
}

#[test]
fn a_slip_in_one_value_brings_no_false_fault_with_it() {
    for (prop, fault) in [
        (r#""kind": "oak", "at": 9, "side": "center""#, "unknown `side`"),
        (r#""kind": "pylon", "at": 9, "side": "centre""#, "unknown `kind`"),
        (r#""kind": "oak", "x": "300", "z": 0"#, "remove the quotes"),
        (r#""kind": "oak", "x": [], "z": 0"#, "should be a number"),
    ] {
        assert!(only_fault(&stadium(&format!(r#""props": [{{ {prop} }}]"#))).contains(fault));
    }
    let stage = r#"{ "format": 1, "name": "Line", "road": { "loop": "false", "points": [
        { "x": 0, "z": 0 }, { "x": 300, "z": 0 } ] } }"#;
    assert!(only_fault(stage).contains("remove the quotes"));
}

#[test]
fn a_row_that_is_left_out_says_so_and_counts_towards_the_limit() {
    let row = r#"{ "kind": "oak", "at": 0, "to": 150, "every": 0.5, "offset": -15 },"#;
    let report = draft(&stadium(&format!(r#""props": [{row}]"#))).report;
    assert!(!report.has_errors() && report.to_string().contains("it is left out"), "{report}");
    let report = draft(&stadium(&format!(r#""props": [{}]"#, row.repeat(340)))).report;
    assert!(report.to_string().contains("limit of 100000 objects"), "{report}");
}

#[test]
fn a_slip_among_thousands_of_names_still_gets_the_nearest() {
    let point = |n| format!(r#"{{ "x": {n}, "z": 0, "name": "post {n}" }},"#);
    let points: String = (0..3000).map(point).collect();
    let json = format!(
        r#"{{ "format": 1, "name": "Posts", "sectors": ["post 1234x"],
            "road": {{ "loop": false, "points": [{points}] }} }}"#
    );
    assert!(only_fault(&json).contains("nearest name is `post 1234`"));
}

#[test]
fn a_fraction_is_named_where_a_whole_number_is_wanted() {
    assert!(only_fault(&stadium(r#""laps": 2.5"#)).contains("a whole number, not 2.5"));
}

#[test]
fn a_beginners_slips_are_told_for_what_they_are() {
    assert!(only_fault(&stadium(r#""width": 20"#)).contains("belongs inside `road`"));
    let unclosed = Track::from_json("test.json", br#"{ "format": 1, "road": {}"#).err().unwrap();
    assert!(unclosed.faults[0].help.contains("never closed"), "{unclosed}");
    let in_line = r#"{ "format": 1, "name": "Line", "road": { "points": [
        { "x": 0, "z": 0 }, { "x": 90, "z": 1 }, { "x": 200, "z": 0 } ] } }"#;
    assert!(only_fault(in_line).contains("all in line"));

    let spike = stadium("").replace(r#""x": 280, "z": 80"#, "\"x\": 280, \"z\": 80,\n\"y\": 180\n");
    let (report, line) = (draft(&spike).report, spike.lines().position(|it| it.contains("180")));
    let slopes: Vec<_> = report.faults.iter().filter(|it| it.message.contains("slope")).collect();
    assert!(slopes.len() == 1 && Some(slopes[0].line - 1) == line, "{report}");
}
