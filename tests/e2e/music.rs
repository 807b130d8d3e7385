//! Songs, as `check` hears them, and the sound files that tracks and cars name.

use crate::support::{Home, car_json, shared, stadium_json};
use crate::wav::tone;

#[test]
#[ignore = "needs ../shared"]
fn every_public_song_has_its_tags_and_its_length_whatever_it_is_called() {
    let (home, mut count) = (Home::new(), 0);
    let table = std::fs::read_to_string(shared("audio/expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        let [file, seconds, rate, channels, _, title, artist, info] = cells[..] else {
            panic!("{row}")
        };
        let riff = |key| info.split("; ").find_map(|pair| pair.strip_prefix(key));
        home.write("song.json", std::fs::read(shared("audio").join(file)).unwrap());
        let checked = &home.json(&["check", "song.json"])["files"][0];
        let song = &checked["song"];
        assert_eq!(song["title"], riff("INAM=").unwrap_or(title), "{file}");
        assert_eq!(song["artist"], riff("IART=").unwrap_or(artist), "{file}");
        assert_eq!([&song["rate"], &song["channels"]].map(|it| it.to_string()), [rate, channels]);
        let error = song["seconds"].as_f64().unwrap() - seconds.parse::<f64>().unwrap();
        assert!(error.abs() <= 0.1 && checked["faults"][0].is_null(), "{file}: {checked}");
        count += 1;
    }
    assert!(count > 10);
}

#[test]
#[ignore = "needs ../shared"]
fn damaged_public_songs_are_judged_without_a_crash() {
    let (home, mut dice, mut names) =
        (Home::new(), fastrand::Rng::with_seed(8), vec!["check".to_owned()]);
    let table = std::fs::read_to_string(shared("audio/expected.tsv")).unwrap();
    for file in table.lines().skip(1).filter_map(|row| row.split('\t').next()) {
        let whole = std::fs::read(shared("audio").join(file)).unwrap();
        for _ in 0..30 {
            let mut bytes = whole[..dice.usize(1..=whole.len().min(40_000))].to_vec();
            let reach = bytes.len().min(1 << dice.u8(5..16));
            (0..dice.u8(..12)).for_each(|_| bytes[dice.usize(..reach)] = dice.u8(..));
            names.push(format!("{}.mp3", names.len()));
            home.write(&names[names.len() - 1], bytes);
        }
    }
    let (printed, said) = home.expect(1, &names.iter().map(String::as_str).collect::<Vec<_>>());
    assert!(said.is_empty() && !printed.chars().any(|it| it.is_control() && it != '\n'), "{said}");
    assert!(!home.path("crashes").exists());
}

#[test]
fn check_names_a_song_and_what_is_wrong_with_one() {
    let home = Home::new();
    let song = tone(440.0, 3.0, &[("INAM", "Red \u{1b}[31mMist"), ("IART", "Señor\u{9b}Apex")]);
    home.write("song", &song);
    home.write("short.wav", &song[..16_044]);
    home.write("words.mp3", "these are no song at all");
    let (printed, _) = home.expect(0, &["check", "song", "short.wav"]);
    let summary = "\"Red \u{fffd}[31mMist\" by Señor\u{fffd}Apex, 3.0 s of WAV at 8000 Hz, mono";
    assert!(printed.contains(summary) && printed.contains("only 1.0 s of its 3.0 s"), "{printed}");
    assert!(!home.expect(0, &["check", "song", "--json"]).0.contains(['\u{1b}', '\u{9b}']));
    assert!(home.expect(1, &["check", "words.mp3"]).0.contains("it is not WAV, MP3"));
}

#[test]
fn a_tracks_music_stays_in_its_folder() {
    let home = Home::new();
    ["secret.wav", "t/songs/a.wav"].iter().for_each(|it| home.write(it, tone(440.0, 0.1, &[])));
    home.write("t/bad.ogg", "OggS");
    let check = |status, song: &str| {
        let music = format!(r#""music":[{}],"#, serde_json::json!(song));
        home.write("t/track.json", stadium_json(200.0, "", &music));
        home.expect(status, &["check", "t/track.json"]).0
    };
    assert!(!check(0, "songs/a.wav").contains("warning"));
    assert!(check(0, "gone.mp3").contains("`gone.mp3` is not there"));
    assert!(check(0, "bad.ogg").contains("`bad.ogg` is skipped"));
    let is_refused = |song: &str| check(1, song).contains("outside the folder");
    assert!(is_refused("../secret.wav") && is_refused(home.path("secret.wav").to_str().unwrap()));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(home.path("secret.wav"), home.path("t/link.wav")).unwrap();
        assert!(is_refused("link.wav"));
    }
}

#[test]
fn a_cars_samples_are_checked_and_change_nothing_in_the_race() {
    let home = Home::new();
    ["secret.wav", "c/idle.wav"].iter().for_each(|it| home.write(it, tone(90.0, 0.5, &[])));
    let check = |status, file: &str| {
        let samples = format!(r#""samples": [{{"file": "{file}", "rpm": 2700}}], "tank""#);
        home.write("c/car.json", car_json("hatch").replace(r#""tank""#, &samples));
        home.expect(status, &["check", "c/car.json"]).0
    };
    assert!(check(1, "../secret.wav").contains("outside the folder"));
    assert!(check(1, "car.json").contains("does not play"));
    check(0, "idle.wav");
    let hash = |car| home.json(&["sim", "--seconds", "2", "--car", car])["state_hash"].clone();
    assert_eq!(hash("c/car.json"), hash("hatch"));
}
