use std::any::Any;
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, io};

use chicane_physics::Controls;
use chicane_race::{Difficulty, Driver, Drivers, Recorder, shipped_cars};
use chicane_system::{FileSystem, Platform};

use super::*;
use crate::test_races::race_of;

fn store_in(folder: &Path) -> Store {
    Store::open(folder, folder)
}

fn record(track: &str, lap_ms: u32) -> Record {
    let print = serde_json::from_value::<Fingerprint>(track.into()).unwrap();
    let [track, car, driver] = [track, "Car", "Driver"].map(str::to_owned);
    let (set_up, sectors_ms, medal) = Default::default();
    Record {
        track,
        car,
        driver,
        car_print: print.clone(),
        track_print: print,
        lap_ms,
        set_up,
        sectors_ms,
        medal,
    }
}

fn next_warning(store: &Store) -> String {
    store.warnings.1.recv_timeout(Duration::from_secs(60)).expect("there was no warning")
}

#[test]
fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let (damaged, newer) =
        ("{ \"format\": 1,\n \"volume\": 900 }", r#"{ "format": 2, "laps": 7 }"#);
    fs::write(folder.path().join(SETTINGS), damaged).unwrap();
    fs::write(folder.path().join("settings.json.set-aside-1"), "older").unwrap();
    fs::write(folder.path().join(RECORDS), newer).unwrap();
    let mut store = store_in(folder.path());
    assert!(
        next_warning(&store)
            .contains("set-aside-2, since it is damaged at line 2: `volume` is 900")
    );
    assert!(next_warning(&store).contains("newer version"));
    store.settings.volume = 30;
    store.save_settings();
    assert!(store.offer_record(record("a", 5), &shipped_cars()[0].spec));
    drop(store);
    assert_eq!(
        [read("settings.json.set-aside-1"), read("settings.json.set-aside-2")],
        ["older", damaged]
    );
    assert_eq!(read(RECORDS), newer);
    assert_eq!(store_in(folder.path()).settings.volume, 30);
}

#[test]
fn a_folder_that_cannot_be_written_costs_a_warning() {
    let blocked = tempfile::NamedTempFile::new().unwrap();
    let mut store = store_in(&blocked.path().join("data"));
    assert!(store.offer_record(record("a", 5), &shipped_cars()[0].spec));
    assert!(next_warning(&store).starts_with("records.json was not saved"));
    assert!(store.records().best_on(&record("a", 0).track_print).is_some());
}

#[test]
fn two_running_copies_keep_each_others_records() {
    let folder = tempfile::tempdir().unwrap();
    let mut copies = [(); 2].map(|()| store_in(folder.path()));
    for round in 0..20 {
        copies[round % 2].offer_record(record(&round.to_string(), 1000), &shipped_cars()[0].spec);
    }
    copies[0].offer_record(record("shared", 900), &shipped_cars()[0].spec);
    copies[1].offer_record(record("shared", 950), &shipped_cars()[0].spec);
    drop(copies);
    let store = store_in(folder.path());
    let best =
        |track: &str| store.records().best_on(&record(track, 0).track_print).map(|it| it.lap_ms);
    assert!((0..20).all(|round| best(&round.to_string()) == Some(1000)));
    assert_eq!(best("shared"), Some(900));
}

#[test]
fn the_faster_ghost_is_kept_and_is_not_raced_on_an_edited_track() {
    let lap = |difficulty| {
        let mut race = race_of(1, Driver::Rival(difficulty));
        let (mut drivers, mut recorder) = (Drivers::new(&race), Recorder::new(&race));
        while !race.is_over() {
            let controls: &[Controls] = drivers.controls(&race, &[]);
            race.step(controls);
            recorder.record(&race, controls);
        }
        Arc::new(recorder.replay(&race))
    };
    let (folder, [fast, slow]) =
        (tempfile::tempdir().unwrap(), [Difficulty::Expert, Difficulty::Easy].map(lap));
    [&slow, &fast, &slow]
        .into_iter()
        .for_each(|run| store_in(folder.path()).offer_ghost(run.clone()));

    let store = store_in(folder.path());
    let ghost_on =
        |json: String| store.ghost(&Track::from_json("", json.as_bytes()).unwrap(), fast.spec(0));
    let reworded = fast.track_json().replace(r#""laps": 1,"#, "\"author\": \"Us\", // a comment\n");
    assert_eq!(ghost_on(reworded), Some(fast.clone()));
    assert_eq!(ghost_on(fast.track_json().replace("240", "260")), None);
    assert!(next_warning(&store).contains("has been edited"));
    assert_eq!(
        ghost_on(fast.track_json().to_owned()),
        Some(fast.clone()),
        "undoing the edit brings it back"
    );
}

#[test]
fn a_championship_adds_up_and_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    store_in(folder.path()).change_championship(|it| {
        *it = Championship::begin("coupe".to_owned(), Difficulty::Hard);
        it.rounds = vec![[1, 2, 3, 4, 5, 6, 7, 8], [2, 1, 8, 7, 6, 5, 4, 3]];
    });
    let store = store_in(folder.path());
    assert_eq!(store.championship().table()[..3], [(1, 18), (0, 18), (7, 7)]);
    assert_eq!(store.championship().next_track().unwrap().name, chicane_tracks::shipped()[2].name);
}

#[test]
fn files_of_the_first_format_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1");
    for name in [SETTINGS, RECORDS, CHAMPIONSHIP] {
        fs::copy(fixtures.join(name), folder.path().join(name)).unwrap();
    }
    let store = store_in(folder.path());
    let opened = [
        serde_json::to_value(&store.settings),
        serde_json::to_value(store.records()),
        serde_json::to_value(store.championship()),
    ];
    for (name, opened) in
        [SETTINGS, RECORDS, CHAMPIONSHIP].into_iter().zip(opened.map(Result::unwrap))
    {
        let stored: serde_json::Value =
            serde_json::from_slice(&fs::read(fixtures.join(name)).unwrap()).unwrap();
        assert!(has_all_of(&opened, &stored), "{name}: {opened}");
    }

    let replay = read_replay(&fixtures.join("race.replay")).unwrap();
    let mut race = replay.race().unwrap();
    replay.show(&mut race, replay.ticks());
    let best = store.records().best_on(&Fingerprint::of_replay(&replay)).unwrap();
    assert_eq!(
        (race.cars()[0].timing().finish(), &best.car_print),
        (Some(best.lap()), &Fingerprint::format_1_of_car(replay.spec(0)))
    );
    assert!(race.cars()[0].progress().distance() > 200.0);
}

#[test]
fn a_platform_of_ones_own_gets_every_write() {
    struct Memory(Mutex<Vec<PathBuf>>);
    impl FileSystem for Memory {
        fn make_folder(&self, _: &Path) -> io::Result<()> {
            Ok(())
        }
        fn lock(&self, _: &Path) -> io::Result<Box<dyn Any>> {
            Ok(Box::new(()))
        }
        fn replace(&self, path: &Path, _: &[u8]) -> io::Result<()> {
            self.0.lock().unwrap().push(path.to_owned());
            Ok(())
        }
    }
    static MEMORY: Memory = Memory(Mutex::new(Vec::new()));
    let (folder, mut platform) = (tempfile::tempdir().unwrap(), Platform::NATIVE);
    platform.files = &MEMORY;
    platform.enter();
    store_in(folder.path()).change_championship(|it| it.car = Some("coupe".to_owned()));
    assert_eq!(*MEMORY.0.lock().unwrap(), [folder.path().join(CHAMPIONSHIP)]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

/// Whether `opened` has every value that was `stored`. It may have gained fields since.
pub(crate) fn has_all_of(opened: &serde_json::Value, stored: &serde_json::Value) -> bool {
    use serde_json::Value::{Array, Object};
    match (opened, stored) {
        (_, Object(fields)) => fields.iter().all(|(key, value)| has_all_of(&opened[key], value)),
        (Array(opened), Array(stored)) => {
            opened.len() == stored.len() && opened.iter().zip(stored).all(|(a, b)| has_all_of(a, b))
        }
        _ => opened == stored,
    }
}
