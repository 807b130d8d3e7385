//! A paused race whose track is being edited.

use super::*;

/// On the grid, with the keyboard gone to another window.
fn left_for_an_editor(home: &TempDir) -> Window {
    let (mut window, file) = (Window::open(home.path()), home.path().join("mine.json"));
    std::fs::write(&file, "{}").unwrap();
    window.frame = Frame::new(640, 360);
    window.game.begin(RaceScreen::new(session_of(solo_race()), Mode::QuickRace, Some(&file)));
    window.tap([Event::Focus(true), Event::Focus(false)]);
    window
}

fn count(window: &Window, is_it: impl Fn([u8; 3]) -> bool) -> usize {
    let pixels = (0..640).flat_map(|x| (0..360).map(move |y| window.frame.rgb(x, y)));
    pixels.filter(|&it| is_it(it)).count()
}

fn shows_menu(window: &Window) -> bool {
    let [red, green, blue] = window.frame.rgb(200, 92);
    red > 250 && green.abs_diff(194) < 4 && blue < 30
}

#[test]
fn the_menu_stays_aside_until_a_press_and_the_mouse_chooses_nothing_unseen() {
    let home = home();
    let mut window = left_for_an_editor(&home);
    window.send(Event::Focus(true));
    window.tap([99.0, 100.0].map(|x| Event::MouseMoved(Vec2::new(x, 196.0))));
    assert!(window.game.is_paused() && !shows_menu(&window));
    window.tap([Event::MouseDown(MouseButton::Left), Event::MouseUp(MouseButton::Left)]);
    assert!(shows_menu(&window) && !window.host.is_quitting());

    window.send(Event::Focus(false));
    window.key(Key::KeyW);
    assert_eq!(window.game.menu.page(), None);
    window.key(Key::Escape);
    assert!(shows_menu(&window));
}

#[test]
fn a_broken_save_can_be_read_whole_with_the_menu_or_without() {
    let home = home();
    let mut window = left_for_an_editor(&home);
    let is_its_red = |[red, green, blue]: [u8; 3]| (64..90).contains(&red) && green.max(blue) < 42;
    assert!(count(&window, is_its_red) < 1000);
    let finding = chicane_data::Finding::error("", "unknown key");
    window.game.race_screen().unwrap().broken_save =
        Some(chicane_data::Report::of("mine", finding));
    for event in [Event::Focus(true), Event::MouseDown(MouseButton::Left)] {
        window.tap([event, Event::MouseUp(MouseButton::Left)]);
        // The panel is 397 by 52, less its letters.
        assert!(count(&window, is_its_red) > 18_000, "{}", count(&window, is_its_red));
    }
}

#[test]
fn the_window_is_told_that_a_race_is_being_played_except_while_it_is_paused() {
    let home = home();
    let mut window = left_for_an_editor(&home);
    assert!(!window.host.is_playing());
    window.key(Key::KeyW);
    assert!(window.host.is_playing());
    window.key(Key::Escape);
    assert!(!window.host.is_playing());
}
