//! `chicane env`.

use std::process::Stdio;
use std::sync::Arc;

use chicane_race::env::{Actions, Environment, Settings, Start, Venue};
use chicane_race::{Difficulty, Driver, Entrant, with_rivals};
use serde_json::{Value, json};

use crate::support::*;

/// The answer to each line.
fn converse(home: &Home, args: &[&str], lines: &[impl AsRef<[u8]>]) -> Vec<Value> {
    home.write("lines", lines.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(&b'\n'));
    let input = Stdio::from(std::fs::File::open(home.path("lines")).unwrap());
    let output = home.command(&[&["env"], args].concat()).stdin(input).output().unwrap();
    let (printed, _) = texts(output, 0);
    let answers: Vec<Value> = printed.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(answers.len(), lines.len());
    answers
}

fn home_with_a_ring() -> Home {
    let home = Home::new();
    home.write("ring.json", stadium_json(200.0, "", ""));
    home
}

fn step(action: impl serde::Serialize) -> String {
    json!({ "command": "step", "action": action }).to_string()
}

#[test]
fn the_lines_give_the_bits_that_rust_does_and_leave_a_proved_replay() {
    let home = home_with_a_ring();
    let actions: Vec<_> = (0..90).map(|it| [f64::from(it % 7 - 3) / 30.0, 0.7]).collect();
    let mut lines = vec![r#"{"command": "reset", "seed": 11}"#.to_owned()];
    lines.extend(actions.iter().map(step));
    lines.push(r#"{"command": "replay", "file": "bot.replay"}"#.to_owned());
    let options = r#"{"rivals": 2, "start": "random", "grip": [0.7, 1]}"#;
    let answers = converse(&home, &["ring.json", "--options", options], &lines);

    let bot = vec![Entrant::new("Bot", car("hatch"), Driver::Player)];
    let entrants = with_rivals(bot, 2, Difficulty::Medium, Vec::new());
    let (venue, mut settings) =
        (Venue::new(stadium(200.0, "", ""), entrants, 1), Settings::default());
    (settings.start, settings.grip) = (Start::Random, [0.7, 1.0]);
    let (mut env, mut state) = (Environment::new(vec![Arc::new(venue)], settings).unwrap(), vec![]);
    env.reset(11);
    for (action, answer) in actions.iter().zip(&answers[1..]) {
        env.step(&[Actions::Continuous.controls(action).unwrap()]).unwrap();
        env.observe(0, &mut state);
        assert_eq!(answer["observation"], json!(state));
        assert_eq!(answer["reward"], env.outcome(0).rewards.total());
    }
    let (hash, proof) = (
        format!("{:016x}", env.race().state_hash()),
        home.json(&words("replay bot.replay --verify")),
    );
    assert_eq!([&answers[90]["state_hash"], &proof["state_hash"]], [&hash; 2]);
    assert_eq!([&proof["verified"], &proof["flying_start"]], [true; 2]);
}

#[test]
fn a_bad_line_gets_an_error_and_the_race_goes_on() {
    let (home, reset, good) = (home_with_a_ring(), br#"{"command":"reset"}"#, step([0, 1]));
    let bad: [(&[u8], &str); 12] = [
        (b"{oops", "not valid JSON"),
        (b"", "one JSON object"),
        (b"\xff\xfe", "UTF-8"),
        (br#"{"command":"stpe"}"#, "`step`"),
        (br#"{"command":"step"}"#, "needs an `action`"),
        (br#"{"command":"step","action":[0]}"#, "[steer, pedal]"),
        (br#"{"command":"step","action":[0,null]}"#, "[steer, pedal]"),
        (br#"{"command":"step","action":[0,1],"seed":1}"#, "only for"),
        (br#"{"command":"reset","seed":-1}"#, "seed"),
        (br#"{"command":"reset","start":{"speed":1e9}}"#, "150 m/s"),
        (br#"{"command":"restore","saved":"[1]"}"#, "not a saved state"),
        (br#"{"command":"replay","file":"ring.json/x"}"#, "cannot write"),
    ];
    let mut lines = vec![good.as_bytes(), reset, good.as_bytes()];
    lines.extend(bad.iter().map(|it| it.0).chain([good.as_bytes()]));
    let answers = converse(&home, &["ring.json"], &lines);
    assert_has(answers[0]["error"].as_str().unwrap(), &["reset first"]);
    for (number, (answer, (_, cause))) in (4..).zip(answers[3..].iter().zip(bad)) {
        assert_has(answer["error"].as_str().unwrap(), &[cause]);
        assert_eq!(answer["line"], number);
    }
    let clean = converse(&home, &["ring.json"], &[reset, good.as_bytes(), good.as_bytes()]);
    assert_eq!(answers.last(), clean.last());
    assert_has(&home.expect(1, &["env", "--options", r#"{"rivls":1}"#]).1, &["`rivals`"]);
}

#[test]
fn several_learners_see_pictures_and_another_process_restores_them() {
    let home = home_with_a_ring();
    let flags = r#"ring.json --action discrete --observation pixels,depth --options {"learners":2,"size":[8,6]}"#;
    let [reset, save, expert] =
        ["reset", "save", "expert"].map(|it| json!({ "command": it }).to_string());
    let first = converse(&home, &words(flags), &[reset, step([3, 4]), save, expert, step([5, 3])]);
    assert_eq!(first[3]["action"].as_array().unwrap().len(), 2);
    let lengths =
        ["pixels", "depth"].map(|it| first[4]["observation"][1][it].as_str().unwrap().len());
    assert_eq!(lengths, [3, 4].map(|bytes| 8 * 6 * bytes * 4 / 3));
    let restore = json!({ "command": "restore", "saved": first[2]["saved"] }).to_string();
    let second = converse(&home, &words(flags), &[restore, step([5, 3])]);
    assert_eq!([&second[0], &second[1]], [&first[1], &first[4]]);
}
