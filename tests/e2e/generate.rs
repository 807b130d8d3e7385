//! `generate`, and what it makes under `check`, `sim`, `replay` and `shot --at`.

use crate::support::{Home, assert_has, words};

#[test]
fn a_track_of_each_kind_passes_check_and_a_field_of_eight_finishes_it() {
    let home = Home::new();
    for kind in ["circuit", "stage", "stunt"] {
        home.expect(0, &words(&format!("generate --seed 1 --kind {kind} -o new.json --force")));
        let checked = home.json(&["check", "new.json"]);
        assert_eq!(checked["files"][0]["faults"], serde_json::json!([]), "{kind}");
        let result = home.json(&words("sim new.json --cars 8 --laps 1 --record race.replay"));
        assert!(result["cars"].as_array().unwrap().iter().all(|car| car["finished"] == true));
    }
    assert_eq!(home.json(&words("replay race.replay --verify"))["verified"], true);
}

#[test]
fn it_writes_to_standard_output_spares_a_file_and_lists_the_names_that_it_takes() {
    let home = Home::new();
    home.expect(0, &words("generate --seed 3 --theme grand_prix -o new.json"));
    let (printed, _) = home.expect(0, &words("generate --seed 3 --theme Grand-Prix -o -"));
    assert_eq!(printed, home.read("new.json"));
    assert_has(&home.expect(1, &words("generate --seed 4 -o new.json")).1, &["--force"]);
    assert_has(&home.expect(2, &words("generate --seed 4 --kind oval -o -")).1, &["`stunt`"]);
    assert_eq!(printed, home.read("new.json"));
}

#[test]
fn shot_goes_to_a_place_by_name_or_by_metres_and_says_when_there_is_none() {
    let home = Home::new();
    let points = r#"{"x":0,"z":0},{"x":100,"z":0,"name":"middle"},{"x":300,"z":0}"#;
    home.write(
        "t.json",
        format!(r#"{{"format":2,"name":"T","road":{{"loop":false,"points":[{points}]}}}}"#),
    );
    let shot = |status, at: &str| {
        let line = format!("shot t.json --cars 1 --size 96x54 -o t.png --at {at}");
        (home.expect(status, &words(&line)).1, std::fs::read(home.path("t.png")).unwrap())
    };
    assert!(shot(0, "middle-40").1 == shot(0, "60").1);
    assert!(shot(0, "middle").1 != shot(0, "60").1);
    assert_has(&shot(1, "midle").0, &["--at", "`middle`"]);
}
