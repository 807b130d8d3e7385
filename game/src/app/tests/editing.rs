//! From the menus to the editor, and back.

use chicane_engine::platform::Modifiers;

use super::home::released_home;
use super::*;

fn letter(window: &mut Window, letter: char, control: bool) {
    window.send(Event::Modifiers(Modifiers { control, shift: false }));
    let key = Event::KeyDown { key: Key::KeyA, character: Some(letter), repeats: false };
    window.tap([key, Event::KeyUp(Key::KeyA)]);
    window.send(Event::Modifiers(Modifiers::default()));
}

#[test]
fn a_new_track_is_drawn_saved_under_its_name_and_chosen_for_the_next_race() {
    let home = released_home();
    let mut window = Window::at_title(home.path());
    window.choose(&["Track editor", "New track"]);
    window.frame = Frame::new(640, 360);
    window.draw();
    letter(&mut window, 'n', false);
    "Home Run!".chars().for_each(|character| window.send(Event::Typed(character)));
    window.key(Key::Enter);
    for pixel in [[200.0, 200.0], [300.0, 200.0], [250.0, 120.0]] {
        window.send(Event::MouseMoved(pixel.into()));
        window.tap([Event::MouseDown(MouseButton::Left), Event::MouseUp(MouseButton::Left)]);
    }
    window.frame = Frame::new(64, 36);
    letter(&mut window, 'w', true);
    assert!(window.game.editor.is_some(), "it did not ask about the unsaved track");
    letter(&mut window, 's', false);
    assert!(window.game.menu.page() == Some(Page::Title) && !window.host.is_quitting());
    let saved = std::fs::read_to_string(home.path().join("tracks/home-run.json")).unwrap();
    assert!(saved.contains(r#""format": 2"#));
    (0..3).for_each(|_| window.button(PadButton::South));
    assert_eq!(window.race().track().name, "Home Run!");
}

#[test]
fn a_pad_that_opens_the_editor_can_leave_it_and_closing_the_window_quits() {
    let home = released_home();
    let mut window = Window::at_title(home.path());
    window.choose(&["Track editor", "Edit this track"]);
    assert!(window.game.editor.is_some());
    window.button(PadButton::East);
    assert!(window.game.editor.is_none());
    window.choose(&["Track editor", "New track"]);
    window.send(Event::CloseRequested);
    assert!(window.host.is_quitting());
}
