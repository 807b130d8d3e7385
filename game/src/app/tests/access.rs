//! Languages, less motion and help with the driving, from the menus.

use super::home::enter_home;
use super::*;

#[test]
fn a_language_takes_effect_at_once_and_a_dropped_one_is_installed_over_nothing() {
    let home = home();
    enter_home(&home);
    let mut window = Window::at_title(home.path());
    window.choose(&["Settings"]);
    window.go_to("Language");
    (0..2).for_each(|_| window.button(PadButton::Right));
    assert_eq!(window.label(), "Sprache");
    assert_eq!(chicane_view::LapTime(Duration::from_millis(61_500)).to_string(), "1:01,500");
    assert_eq!(window.game.store.settings.player_name(), "Spieler");

    let dropped = home.path().join("it.ftl");
    for word in ["Idioma", "Lingua"] {
        std::fs::write(&dropped, format!("row-language = {word}")).unwrap();
        window.game.file_dropped(&dropped, &mut window.host);
        assert_eq!(window.labels()[..2], ["Name", word]);
    }
    let kept = std::fs::read_to_string(home.path().join("languages/it.old-1")).unwrap();
    assert!(kept.ends_with("Idioma"));
    window.game.close();
    assert_eq!(Store::open(home.path(), home.path()).settings.language.as_deref(), Some("it"));
}

#[test]
fn with_less_motion_the_title_and_the_showroom_stand_still() {
    let home = home();
    let mut window = Window::at_title(home.path());
    let is_still = |window: &mut Window| {
        (0..20).for_each(|_| _ = window.draw());
        let before = window.frame.clone();
        (0..20).for_each(|_| _ = window.draw());
        window.frame == before
    };
    assert!(!is_still(&mut window));
    window.choose(&["Settings", "Access", "Less motion"]);
    assert!(is_still(&mut window));
    window.game.open(Page::Garage);
    assert!(is_still(&mut window));
}

#[test]
fn a_helped_player_finishes_with_no_hands_and_only_their_lap_is_marked() {
    let home = home();
    let setup = chicane_race::RaceSetup::new(vec![solo_race().cars()[0].entrant().clone(); 2], 1);
    let race = chicane_race::Race::new(solo_race().track().clone(), setup);
    let (mut window, mut session) = (Window::open(home.path()), session_of(race));
    session.seat(2, Default::default());
    window.game.begin(RaceScreen::new(session, Mode::SplitScreen, None));
    window.game.open(Page::AccessSettings);
    let rows = ["Help is for", "Steering help", "Pedal help"];
    window.choose(&rows.map(|row| [row; 2]).concat());
    window.choose(&["Back"]);
    while !window.race().cars()[1].has_finished() {
        assert!(window.race().clock() < 100.0);
        window.game.draw(&mut window.frame, LONG_FRAME, &mut window.host);
    }
    let replay = window.game.scene.race().unwrap().session.simulation.recording().unwrap();
    assert_eq!([0, 1].map(|car| replay.is_bot(car)), [false, true]);
    assert!(replay.verify().unwrap().cars()[0].progress().distance() < 0.0);
}
