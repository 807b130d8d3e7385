//! The binary records races, proves them, and refuses a replay that is not whole.

use crate::online::assert_same_race;
use crate::support::{Home, stadium_json};

fn recorded(flags: &[&str]) -> (Home, serde_json::Value, Vec<u8>) {
    let home = Home::new();
    home.write("oval.json", stadium_json(300.0, "", ""));
    let result = home.json(&[&["sim", "oval.json", "--record", "race.replay"], flags].concat());
    std::fs::remove_file(home.path("oval.json")).unwrap();
    let bytes = std::fs::read(home.path("race.replay")).unwrap();
    (home, result, bytes)
}

#[test]
fn a_new_process_proves_the_race_from_the_file_alone() {
    let (home, raced, _) =
        recorded(&["--cars", "6", "--laps", "3", "--fuel", "--items", "--seed", "7"]);
    let proved = home.json(&["replay", "race.replay", "--verify"]);
    assert_eq!(proved["verified"], true);
    assert_eq!(proved["length_m"], raced["length_m"]);
    assert_same_race(&proved, &raced);
}

#[test]
fn three_minutes_alone_take_under_100_kb() {
    let home = Home::new();
    home.json(&["sim", "adler-pass", "--laps", "9", "--seconds", "180", "--record", "solo.replay"]);
    let size = home.path("solo.replay").metadata().unwrap().len();
    assert!(size < 100_000, "{size} bytes");
}

#[test]
fn a_truncated_altered_newer_or_foreign_file_is_refused_with_the_cause() {
    let (home, _, bytes) = recorded(&["--seconds", "5"]);
    let flipped = |at: usize, bits: u8| {
        let mut bytes = bytes.clone();
        bytes[at] ^= bits;
        bytes
    };
    for (file, cause) in [
        (bytes[..bytes.len() - 1].to_vec(), "cut short"),
        (bytes[..20].to_vec(), "cut short"),
        (flipped(bytes.len() / 2, 1), "altered or damaged"),
        ([&bytes[..], b"\n"].concat(), "altered or damaged"),
        (flipped(16, 64), "newer version"),
        (Vec::new(), "not a Chicane replay"),
        (b"{}".to_vec(), "not a Chicane replay"),
    ] {
        home.write("bad.replay", file);
        let said = home.expect(1, &["replay", "bad.replay", "--verify"]).1;
        assert!(said.contains("bad.replay") && said.contains(cause), "{said}");
    }
}
