//! Qualifying and the other options, from the menus.

use super::*;

#[test]
fn qualifying_from_the_menus_leads_to_a_race_with_the_chosen_rules() {
    let home = home();
    let mut window = Window::at_title(home.path());
    window.game.store.settings.has_seen_controls = true;
    window.game.store.settings.race.rivals = 2;
    window.choose(&[
        "Quick race",
        "Race options",
        "Qualifying",
        "Tyre wear",
        "Back",
        "Choose a car",
        "Race",
    ]);
    assert!(window.race().rules().qualifying && !window.race().rules().wear);
    window.drive_to_the_results(5.0);
    let places: Vec<_> =
        window.race().cars().iter().map(|car| car.has_finished().then(|| car.place())).collect();
    window.choose(&["Start the race"]);
    let race = window.race();
    assert_eq!(race.cars().iter().map(|car| Some(car.grid_place())).collect::<Vec<_>>(), places);
    assert!(race.rules().wear && race.laps() == 3 && window.game.menu.page().is_none());
    window.button(PadButton::Up);
    assert_eq!(window.race().cars()[0].tyres().compound, chicane_race::Compound::Wet);
}

#[test]
fn a_new_action_gives_way_to_a_key_that_the_player_had_bound() {
    let stored = r#"{ "look_back": ["KeyM", "KeyV", null, null] }"#;
    let bindings: crate::store::Bindings = serde_json::from_str(stored).unwrap();
    assert_eq!(bindings.action_of(crate::store::Source::Key(Key::KeyV)), Some(Action::LookBack));
    assert_eq!(
        bindings.of(Action::NextTyres).map(|slot| slot.is_some()),
        [true, false, true, false]
    );
}
