//! A race weekend from the command line, offline and online.

use serde_json::{Value, json};

use crate::online::{Server, assert_same_race, join, result_of};
use crate::support::{Home, sprint, stadium_json, words};

fn column(race: &Value, field: &str) -> Vec<Value> {
    race["cars"].as_array().unwrap().iter().map(|car| car[field].clone()).collect()
}

#[test]
fn qualifying_sets_the_grid_and_the_race_replays_with_its_stops() {
    let home = Home::new();
    home.write(
        "ring.json",
        stadium_json(400.0, "", r#""branches":[{"kind":"pit","from":-150,"to":60}],"#),
    );
    let sim = "sim ring.json --cars 3 --rival-car hatch --car racer --laps 4 --record r.replay";
    let race =
        home.json(&words(&format!("{sim} --qualify --wear --damage --showers --tyres hard,wet")));
    assert_eq!([&race["cars"][0]["grid"], &race["cars"][0]["pit_stops"]], [1, 1]);
    let proved = home.json(&words("replay r.replay --verify"));
    assert_same_race(&proved, &race);
    assert_eq!(
        column(&home.json(&words(&format!("{sim} --grid 2 --seconds 1"))), "grid"),
        [2, 3, 1]
    );
    home.expect(2, &words("sim --qualify --grid 2"));
}

#[test]
fn a_file_of_rivals_is_checked_and_raced() {
    let home = Home::new();
    let cast = |paint| json!({ "format": 1, "rivals": [{ "name": "Moss", "paint": paint, "markings": "#ffffff" }] });
    home.write("cast.json", cast("#305020").to_string());
    assert!(home.expect(0, &words("check cast.json")).0.contains("rivals"));
    let race = home.json(&words("sim --cars 3 --rivals cast.json --seconds 1"));
    assert_eq!(column(&race, "name")[1..], ["Moss", "Ember"]);
    home.write("cast.json", cast("green").to_string());
    assert!(home.expect(1, &words("sim --cars 3 --rivals cast.json")).1.contains("six hex digits"));
}

#[test]
fn rivals_steer_round_a_box_on_the_road() {
    let home = Home::new();
    let corners =
        (0..8).map(|bits| format!("v {} {} {}\n", bits % 2 * 3, bits / 2 % 2 * 3, bits / 4 * 3));
    home.write(
        "box.obj",
        corners.collect::<String>() + "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\n",
    );
    for offset in [-4, 0, 3] {
        let props = format!(
            r#""props":[{{"model":"box.obj","at":130,"side":"centre","offset":{offset},"collider":"box"}}],"#
        );
        home.write("ring.json", stadium_json(600.0, "", &props));
        let race = home.json(&words("sim ring.json --cars 8 --laps 2"));
        assert_eq!(
            [column(&race, "wall_hits"), column(&race, "resets")],
            [[0; 8]; 2],
            "at {offset} m"
        );
    }
}

#[test]
#[ignore = "races online in real time"]
fn online_qualifying_leads_to_a_race_on_its_grid() {
    let (home, guest) = (Home::new(), Home::new());
    home.write("track.json", sprint(200));
    let flags =
        "--bind 127.0.0.1:0 --track track.json --players 1 --races 1 --cars 2 --difficulty easy";
    let server = Server::at(home, &words(&format!("{flags} --qualify --wear --damage")));
    let race = result_of(join(&guest, &server.address, &["--autopilot", "--difficulty", "expert"]));
    let [qualifying, served] = &server.results()[..] else { panic!("there were not two sessions") };
    assert_eq!([&qualifying["qualifying"], &race["qualifying"]], [true, false]);
    assert_eq!(column(&race, "grid"), column(qualifying, "place"));
    assert_same_race(served, &race);
}
