//! Telemetry out and in, `compare`, `export`, and `shot` of a replay.

use crate::support::*;

const RACE: &str = "sim ring.json --cars 3 --laps 2 --difficulty medium --items";

/// With `race.replay`, and the first car's `log.csv`.
fn raced() -> (Home, serde_json::Value) {
    let home = Home::new();
    home.write("ring.json", stadium_json(150.0, "", ""));
    let result = home.json(&words(&format!("{RACE} --record race.replay --telemetry log.csv")));
    (home, result)
}

fn column(table: &str, name: &str) -> Vec<f64> {
    let at = table.lines().next().unwrap().split(',').position(|it| it == name).unwrap();
    table.lines().skip(1).map(|row| row.split(',').nth(at).unwrap().parse().unwrap()).collect()
}

#[test]
fn any_cars_telemetry_drives_its_race_again() {
    let (home, result) = raced();
    home.expect(0, &words("replay race.replay --telemetry first.csv"));
    assert!(home.read("first.csv") == home.read("log.csv"));
    let (third, _) = home.expect(0, &words("replay race.replay --telemetry - --car 3"));
    assert!(
        column(&third, "car")[0] == 3.0
            && column(&third, "x") != column(&home.read("log.csv"), "x")
    );
    home.write("third.csv", &third);
    for file in ["first.csv", "third.csv"] {
        let again = home.json(&words(&format!("{RACE} --inputs {file} --telemetry again.csv")));
        assert_eq!(again["state_hash"], result["state_hash"], "{file}");
        assert!(home.read("again.csv") == home.read(file));
    }
    // It is the table that drives, and not the rival whose laps they were.
    home.write("edited.csv", third.replace(",1.0000,0.0000,0.0000,", ",0.9000,0.0000,0.0000,"));
    let edited = home.json(&words(&format!("{RACE} --inputs edited.csv")));
    assert_ne!(edited["cars"][2]["laps"], result["cars"][2]["laps"]);

    assert_has(&home.expect(1, &words("sim ring.json --inputs third.csv")).1, &["car 3", "--cars"]);
    let (_, said) = home.expect(1, &words("replay race.replay --telemetry x.csv --car 4"));
    assert_has(&said, &["no car 4", "2 Ember"]);
    home.expect(1, &words("replay race.replay --telemetry race.replay"));
}

#[test]
fn a_scripts_telemetry_keeps_its_buttons_and_what_it_did_on_the_grid() {
    let home = Home::new();
    home.write("sprint.json", sprint(400));
    home.write(
        "pad.csv",
        "time,steer,throttle,brake,shift_up\n-1,0.2,1,0,0\n0,0.01,1,0,0\n2,0,1,0,1",
    );
    let run =
        |more: &str| home.json(&words(&format!("sim sprint.json --without auto-gears {more}")));
    let first = run("--inputs pad.csv --telemetry log.csv");
    assert_eq!(run("--inputs log.csv")["state_hash"], first["state_hash"]);
    assert_eq!(column(&home.read("log.csv"), "gear").last(), Some(&2.0));
}

#[test]
fn compare_accounts_for_the_gap_between_replays_or_telemetry() {
    let (home, result) = raced();
    let lap = |car: usize, lap: usize| result["cars"][car]["laps"][lap].as_f64().unwrap();
    let found =
        home.json(&words("compare race.replay race.replay --cars 1,2 --laps 1,2 -o laps.png"));
    let (gap, sections) = (found["gap_s"].as_f64().unwrap(), found["sections"].as_array().unwrap());
    let lost: f64 = sections.iter().map(|it| it["lost_s"].as_f64().unwrap()).sum();
    assert!(
        (gap - lap(0, 0) + lap(1, 1)).abs() < 1e-6 && (lost - gap).abs() < 0.01,
        "{gap} {lost}"
    );
    assert!(std::fs::read(home.path("laps.png")).unwrap().starts_with(b"\x89PNG"));

    let same = home.json(&words("compare log.csv race.replay"));
    assert_eq!([&same["a"]["time_s"], &same["b"]["time_s"]], [lap(0, 1); 2]);
    assert!(same["gaps_s"].as_array().unwrap().iter().all(|it| it.as_f64().unwrap().abs() < 0.02));

    home.write("sprint.json", sprint(400));
    home.expect(0, &words("sim sprint.json --record other.replay"));
    home.expect(0, &words("sim ring.json --seconds 2 --record short.replay"));
    for (files, cause) in [
        ("race.replay other.replay", "not laps of one track"),
        ("race.replay short.replay", "no complete lap"),
        ("log.csv log.csv --laps 1,3", "no lap 3"),
        ("race.replay ring.json", "--telemetry"),
    ] {
        assert_has(&home.expect(1, &words(&format!("compare {files} --json"))).1, &[cause]);
    }
}

#[test]
fn a_shot_of_a_replay_follows_any_car_to_any_moment_that_it_has() {
    let (home, _) = raced();
    let shot = |status, flags: &str| {
        let call = format!("shot race.replay --size 64x36 -o shot.png {flags}");
        let (_, said) = home.expect(status, &words(&call));
        (std::fs::read(home.path("shot.png")).unwrap(), said)
    };
    let first = shot(0, "--time 5").0;
    assert!(first != shot(0, "--time 5 --car 2").0 && first != shot(0, "--at 300").0);
    assert_has(&shot(1, "--time 500").1, &["race.replay ends"]);
    assert_has(&shot(1, "--car racer").1, &["a number from 1"]);
    home.expect(0, &words("sim ring.json --seconds 1 --record race.replay"));
    assert_has(&shot(1, "--at 300").1, &["ends before"]);
}

#[test]
fn a_track_is_exported_with_its_edges_and_a_line_between_them() {
    let home = Home::new();
    home.write("ring.json", stadium_json(150.0, r#""width":12,"#, ""));
    let (table, _) = home.expect(0, &words("export ring.json -o -"));
    let first = |name| column(&table, name)[0];
    // It sets off eastwards, so left is north.
    assert!((first("left_z") + 6.0).abs() < 0.1 && (first("right_z") - 6.0).abs() < 0.1);
    let (sides, speeds) = (column(&table, "line_lateral"), column(&table, "line_speed"));
    assert!(sides.iter().all(|it| it.abs() < 6.0) && sides.iter().any(|it| it.abs() > 3.0));
    assert!(speeds.iter().all(|speed| (15.0..60.0).contains(speed)));
    home.expect(1, &words("export ring.json -o ring.json"));
}
