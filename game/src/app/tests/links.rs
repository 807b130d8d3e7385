//! Challenges, files that are opened, and saves that are taken to another machine.

use std::cell::RefCell;
use std::fs;
use std::rc::Rc;

use chicane_engine::platform::Modifiers;
use chicane_race::Fingerprint;

use super::home::{enter_home, released_home};
use super::*;

#[derive(Clone, Default)]
struct Shared(Rc<RefCell<String>>);

impl Clipboard for Shared {
    fn copy(&mut self, text: &str) -> Result<(), String> {
        text.clone_into(&mut self.0.borrow_mut());
        Ok(())
    }

    fn text(&mut self) -> Option<String> {
        Some(self.0.borrow().clone())
    }
}

fn pasted(window: &mut Window) -> String {
    window.send(Event::Modifiers(Modifiers { shift: false, control: true }));
    let press = Event::KeyDown { key: Key::KeyV, character: Some('v'), repeats: false };
    window.tap([press, Event::Modifiers(Modifiers::default())]);
    window.game.notices.shown().unwrap().to_owned()
}

fn opened(window: &mut Window, path: &Path) -> String {
    window.game.notices = Notices::default();
    window.game.open_files(vec![path.to_owned()]);
    (0..2).for_each(|_| _ = window.draw());
    window.game.notices.shown().unwrap().to_owned()
}

#[test]
fn a_copied_challenge_is_pasted_into_another_game_which_races_its_ghost() {
    let (homes, mut clipboard) = ([home(), home()], Shared::default());
    let mut first = Window::in_race(homes[0].path(), solo_race(), Mode::TimeTrial);
    let mut second = Window::at_title(homes[1].path());
    for window in [&mut first, &mut second] {
        window.game.options.clipboard = Some(Box::new(clipboard.clone()));
    }
    first.key(Key::Escape);
    assert!(!first.labels().contains(&"Copy a challenge".to_owned()), "there is no lap yet");
    first.key(Key::Escape);
    first.drive_to_the_results(5.0);
    first.choose(&["Copy a challenge"]);
    let (link, lap) = (clipboard.text().unwrap(), first.race().cars()[0].timing().best_lap());

    clipboard.copy(&link[..link.len() - 9]).unwrap();
    assert!(pasted(&mut second).contains("cut short") && second.game.scene.race().is_none());
    clipboard.copy(&link).unwrap();
    assert!(pasted(&mut second).ends_with("Proved on this machine"));
    let ghost = second.game.scene.race().unwrap().scoring.stakes.ghost.as_ref();
    assert_eq!(ghost.map(|it| it.time()), lap);
    assert_eq!(
        Fingerprint::of_track(second.race().track()),
        Fingerprint::of_track(first.race().track())
    );
}

#[test]
fn a_link_that_leads_nowhere_opens_the_title_and_says_why() {
    let home = home();
    let mut window = Window::open(home.path());
    assert!(window.game.open_link("chicane:#race=nowhere"));
    (0..2).for_each(|_| _ = window.draw());
    assert_eq!(window.game.menu.page(), Some(Page::Title));
    assert!(window.game.notices.shown().unwrap().contains("nowhere"));
}

#[test]
fn an_outline_that_is_opened_is_kept_and_raced() {
    let home = home();
    enter_home(&home);
    let point = |step: u8| Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 24.0) * 120.0;
    let rows: String = (0..24).map(point).map(|it| format!("{},{}\n", it.x, it.y)).collect();
    let path = home.path().join("ring.csv");
    fs::write(&path, format!("x,y\n{rows}")).unwrap();
    let mut window = Window::at_title(home.path());
    assert!(opened(&mut window, &path).ends_with("is now among your tracks"));
    assert!((window.race().track().lap_length() - 754.0).abs() < 8.0);
}

#[test]
fn imported_saves_join_those_that_are_there_and_neither_loses_anything() {
    let (old, new) = (released_home(), home());
    let zip = old.path().join("saves.zip");
    fs::write(&zip, Store::open(old.path(), old.path()).export().unwrap()).unwrap();
    enter_home(&new);
    fs::create_dir(new.path().join("tracks")).unwrap();
    fs::write(new.path().join("tracks/airfield.json"), "mine").unwrap();
    let mut window = Window::in_race(new.path(), solo_race(), Mode::TimeTrial);
    window.game.store.settings.volume = 7;
    window.drive_to_the_results(5.0);
    let own = Fingerprint::of_track(window.race().track());

    let mut counts = Vec::new();
    for _ in 0..2 {
        assert!(opened(&mut window, &zip).starts_with("The saves are imported"));
        counts.push(
            ["", "tracks", "ghosts", "replays"]
                .map(|it| new.path().join(it).read_dir().unwrap().count()),
        );
    }
    assert_eq!(counts[0], counts[1], "a second import added files");
    let (store, before) = (&window.game.store, Store::open(old.path(), old.path()));
    assert_eq!((&store.settings, store.championship()), (&before.settings, before.championship()));
    let laps = |store: &Store| serde_json::json!(store.records())["laps"].as_array().unwrap().len();
    assert!(store.records().best_on(&own).is_some() && laps(store) == laps(&before) + 1);
    let read = |home: &TempDir, name: &str| fs::read_to_string(home.path().join(name)).unwrap();
    assert_eq!(read(&new, "tracks/airfield.json"), "mine");
    assert_eq!(read(&new, "tracks/airfield-imported-1.json"), read(&old, "tracks/airfield.json"));
    assert!(read(&new, "settings-before-import-1.json").contains("\"volume\": 7"));

    fs::write(old.path().join("records.json"), r#"{ "format": 9 }"#).unwrap();
    fs::write(&zip, Store::open(old.path(), old.path()).export().unwrap()).unwrap();
    assert!(opened(&mut window, &zip).starts_with("Nothing is imported, because of records.json"));
}
