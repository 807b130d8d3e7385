//! A whole home folder, as the first release left it after some play.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use chicane_content::{car_library, track_library};
use chicane_race::{Entrant, Fingerprint, Race, RaceSetup};
use chicane_system::{FileSystem, Platform, UserFolder};
use serde_json::{Value, json};

use super::*;

const RELEASED: &str = "tests/fixtures/format-1/home";

/// The system's files, with the user's in this folder.
struct At(PathBuf);

impl FileSystem for At {
    fn user_folder(&self, _: UserFolder) -> Option<PathBuf> {
        Some(self.0.clone())
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for name in from.read_dir().unwrap().map(|entry| entry.unwrap().file_name()) {
        let (from, to) = (from.join(&name), to.join(&name));
        if from.is_dir() { copy(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
    }
}

pub(super) fn enter_home(home: &TempDir) {
    let mut platform = Platform::NATIVE;
    platform.files = Box::leak(Box::new(At(home.path().to_owned())));
    platform.enter();
}

pub(super) fn released_home() -> TempDir {
    let home = home();
    copy(Path::new(RELEASED), home.path());
    enter_home(&home);
    home
}

fn read(folder: &Path, name: &str) -> Value {
    serde_json::from_slice(&fs::read(folder.join(name)).unwrap()).unwrap()
}

fn time_trial(home: &TempDir, track: &str, car: &str) -> Window {
    let (track, car) = (track_library::load(Some(track)), car_library::load(Some(car)));
    let setup = RaceSetup::new(vec![Entrant::new("Robin", car.unwrap(), Driver::Player)], 1);
    let mut window =
        Window::in_race(home.path(), Race::new(Arc::new(track.unwrap()), setup), Mode::TimeTrial);
    window.game.store.settings.race.ghost = store::GhostChoice::Best;
    window.draw();
    window
}

fn ghost_ms(window: &Window) -> Option<u128> {
    Some(window.game.scene.race()?.session.view.ghost()?.time().as_millis())
}

#[test]
fn all_of_it_opens_and_every_solo_replay_is_proved() {
    let home = released_home();
    let window = Window::at_title(home.path());
    let Game { store, library, menu, notices, .. } = &window.game;
    assert_eq!((store.warning(), notices.shown()), (None, None));
    let opened = [json!(store.settings), json!(store.records()), json!(store.championship())];
    for (name, opened) in ["settings.json", "records.json", "championship.json"].iter().zip(opened)
    {
        let stored = read(Path::new(RELEASED), name);
        assert!(store::tests::has_all_of(&opened, &stored), "{name}: {opened}");
    }
    assert_eq!(tr!(menu.layout.words, "word-record"), "Nouveau record");
    let (hud, faults) = store::hud_layout(None);
    assert_eq!((hud.scale, faults.is_none()), (1.1, true));
    assert_eq!(library.car("light").1.spec().as_ref().unwrap().name, "Marlin Light");
    for (track, lap_ms) in [("airfield", 13_626), ("millbrook", 82_021), ("thunder-basin", 85_540)]
    {
        let (_, print) = library.track(track).1.loaded().as_ref().unwrap();
        assert_eq!(store.records().best_on(print).unwrap().lap_ms, lap_ms);
    }
    assert_eq!(store.replays().len(), 5);
    for replay in store.replays().iter().map(|path| store::read_replay(path).unwrap()) {
        // Format 1 lacks the controls of its rivals, who have since learnt to race.
        let verdict = replay.verify().map(|_| ()).map_err(|error| error.is_inconclusive());
        assert_eq!(verdict, if replay.car_count() == 1 { Ok(()) } else { Err(true) });
    }
}

#[test]
fn its_ghosts_are_raced_and_its_own_pause_page_shows() {
    let home = released_home();
    for (track, car, lap_ms) in [
        ("millbrook", "hatch", Some(122_428)),
        ("airfield", "light", Some(13_626)),
        ("airfield", "hatch", None),
    ] {
        let mut window = time_trial(&home, track, car);
        assert_eq!(ghost_ms(&window), lap_ms);
        window.key(Key::Escape);
        assert_eq!(window.labels(), ["Reprendre", "Menu principal", "Quitter"]);
    }
}

#[test]
fn a_slower_lap_moves_a_record_to_todays_fingerprint_and_beats_neither_it_nor_the_ghost() {
    let home = released_home();
    let mut window = time_trial(&home, "airfield", "light");
    (0..100).for_each(|_| _ = window.game.draw(&mut window.frame, LONG_FRAME, &mut window.host));
    window.drive_to_the_results(5.0);
    assert!(!window.game.scene.race().unwrap().scoring.awards.has_record);
    let mut expected = read(Path::new(RELEASED), "records.json");
    expected["laps"][0]["car_print"] = json!(Fingerprint::of_car(window.race().cars()[0].spec()));
    window.game.close();
    let kept = read(home.path(), "records.json");
    assert!(store::tests::has_all_of(&kept, &expected), "{kept}");
    assert_eq!(ghost_ms(&time_trial(&home, "airfield", "light")), Some(13_626));
}

#[test]
fn tracks_whose_names_begin_alike_keep_a_ghost_each() {
    let home = released_home();
    let laps = [100, 140].map(|metres| {
        let name = format!("Old Airfield Standing Quarter {metres}");
        let road =
            json!({ "loop": false, "points": [{ "x": 0, "z": 0 }, { "x": metres, "z": 0 }] });
        let track = json!({ "format": 1, "name": name, "road": road });
        fs::write(home.path().join(format!("tracks/{metres}.json")), track.to_string()).unwrap();
        let mut window = time_trial(&home, &metres.to_string(), "light");
        window.drive_to_the_results(5.0);
        window.draw();
        ghost_ms(&window).unwrap()
    });
    let kept = ["100", "140", "airfield"].map(|it| ghost_ms(&time_trial(&home, it, "light")));
    assert_eq!(kept, [laps[0], laps[1], 13_626].map(Some));
}
