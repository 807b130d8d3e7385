use chicane_physics::{CarSpec, SetUp};
use chicane_race::{Drivers, Fingerprint, shipped_cars};
use chicane_tracks::{Conditions, Recipe, TrackKind, Weather};

use super::*;
use crate::track_library;

/// A lap by a rival, whose steering and pedals go through keys that change at most 10 times a second.
fn keyboard_lap(track: Track, car: CarSpec) -> Replay {
    let entrant = Entrant::new("<b>Ann</b>\u{1b}", Arc::new(car), Driver::Rival(Difficulty::Easy));
    let mut race = Race::new(Arc::new(track), RaceSetup::new(vec![entrant], 1));
    let (mut drivers, mut recorder) = (Drivers::new(&race), Recorder::new(&race));
    let (mut keys, mut owed) = (Controls::default(), 0.0);
    while !race.is_over() {
        let wanted = drivers.controls(&race, &[])[0];
        if race.ticks().is_multiple_of(12) {
            owed += wanted.steer();
            keys =
                wanted.with_levers(owed.round(), wanted.throttle().round(), wanted.brake().ceil());
            (owed, keys.keyed) = (owed - keys.steer(), true);
        }
        race.step(&[keys]);
        recorder.record(&race, &[keys]);
        assert!(race.clock() < 400.0, "the lap never ends");
    }
    recorder.replay(&race)
}

fn hatch() -> CarSpec {
    CarSpec::clone(&shipped_cars()[0].spec)
}

fn strip(name: &str) -> Track {
    let json = format!(
        r#"{{ "format": 1, "name": "{name}", // Short.
        "road": {{ "loop": false, "points": [{{ "x": 0, "z": 0 }}, {{ "x": 150, "z": 0 }}, {{ "x": 300, "z": 0 }}] }} }}"#
    );
    let document = chicane_data::json::Document::parse("", json.as_bytes()).unwrap();
    track_library::draft(&document, &Default::default()).finish().unwrap()
}

#[test]
fn a_minutes_keyboard_lap_fits_in_2000_characters_and_gives_a_replay_that_is_proved() {
    let replay = keyboard_lap(track_library::load(Some("millbrook")).unwrap(), hatch());
    let link = link::Link::Challenge(of(&replay).unwrap());
    let text = link.at("https://example.org/chicane/");
    let time = lap_of(&replay).unwrap().1;
    assert!(time.as_secs() >= 60 && text.len() <= 2000, "{time:?} takes {}", text.len());
    let Ok(link::Link::Challenge(text)) = link::Link::parse(&text) else { panic!() };
    let again = prove(&text).unwrap();
    assert_eq!((lap_of(&again), again.shipped_track()), (Some((0, time)), Some("millbrook")));
    assert!(again.verify().is_ok() && again.driver(0).starts_with("<b>Ann</b>"));
    assert!(!again.driver(0).contains('\u{1b}'));
}

#[test]
fn a_track_goes_by_name_or_seed_in_any_conditions_and_a_namesake_goes_whole() {
    let mut wet = Conditions::default();
    (wet.hour, wet.weather, wet.reversed) = (Some(21.5), Some(Weather::Rain), true);
    let vary = |track: &Track| track_library::varied(track, wet).unwrap().unwrap();
    let generated = Recipe::new(7, TrackKind::Circuit).generate();
    for (track, is_short) in [
        (vary(&track_library::load(Some("millbrook")).unwrap()), true),
        (vary(&generated), true),
        (generated, true),
        (strip("Millbrook Park"), false),
    ] {
        let text = serde_json::to_string(&TrackRef::of(&track).unwrap()).unwrap();
        assert_eq!(!text.contains("points"), is_short, "{text}");
        let again = serde_json::from_str::<TrackRef>(&text).unwrap().load().unwrap();
        assert_eq!(Fingerprint::of_track(&again), Fingerprint::of_track(&track));
        assert_eq!(again.json().contains("21.5"), track.json().contains("21.5"));
    }
}

#[test]
fn a_car_goes_by_name_with_its_set_up_and_a_changed_one_goes_whole() {
    let (mut set_up, mut light) = (SetUp::default(), hatch());
    (set_up.gearing, set_up.springs, set_up.drift) = (-1, 1, true);
    light.body.mass -= 100.0;
    for (car, is_short) in [(hatch().set_up(set_up), true), (light, false)] {
        let replay = keyboard_lap(strip("Strip"), car);
        let text = of(&replay).unwrap();
        assert_eq!(matches!(decode(&text).unwrap().0.car, CarRef::SetUp(..)), is_short);
        assert_eq!(prove(&text).unwrap().spec(0), replay.spec(0));
    }
}

#[test]
fn a_cut_forged_or_oversized_challenge_is_refused_with_the_cause() {
    let text = of(&keyboard_lap(strip("Strip"), hatch())).unwrap();
    for length in 0..text.len() {
        assert!(prove(&text[..length]).unwrap_err().contains("cut short"), "at {length}");
    }
    let forged = |change: &dyn Fn(&mut Header, &mut Inputs)| {
        let (mut header, mut inputs) = decode(&text).unwrap();
        change(&mut header, &mut inputs);
        prove(&encode(&header, &inputs).unwrap()).unwrap_err()
    };
    assert!(forged(&|header, _| header.lap_ms -= 1).contains("do not give"));
    assert!(forged(&|header, _| header.rewound = vec![0]).contains("do not give"));
    assert!(forged(&|header, _| header.simulation = 99).contains("newer"));
    assert!(forged(&|header, _| header.car = CarRef::Shipped("bus".into())).contains("bus"));
    assert!(forged(&|_, inputs| inputs.runs[0].0 = u32::MAX).contains("30 minutes"));
    assert!(forged(&|_, inputs| inputs.runs[0].1 = 9).contains("cut short"));
    assert!(prove(&text.replacen('1', "2", 1)).unwrap_err().contains("newer"));

    let mut bomb = ZlibEncoder::new(Vec::new(), Compression::fast());
    bomb.write_all(&vec![b' '; 2 * LARGEST as usize]).unwrap();
    let bomb = format!("1.{}", BASE64_URL_SAFE_NO_PAD.encode(bomb.finish().unwrap()));
    assert!(prove(&bomb).unwrap_err().contains("4 MB"));
}
