//! Typing into a row, and binding a key.

use super::*;

#[test]
fn a_key_that_is_taken_from_another_action_is_named() {
    let home = home();
    let mut window = Window::at_title(home.path());
    window.choose(&["Settings", "Controls", "Keys and buttons"]);
    window.go_to("Handbrake");
    (0..2).for_each(|_| window.key(Key::ArrowLeft));
    let notices = [Key::KeyJ, Key::Space, Key::KeyR].map(|key| {
        [Key::Enter, key].into_iter().for_each(|key| window.key(key));
        window.game.notices.shown().map(str::to_owned)
    });
    assert_eq!(notices, [None, None, Some("R is no longer for “Back to the road”".to_owned())]);
}

#[test]
fn a_confirmed_address_or_password_leads_to_the_row_that_joins() {
    let home = home();
    let mut window = Window::at_title(home.path());
    window.choose(&["Online", "Join a race"]);
    let rows =
        [("", Key::Enter), ("127.0.0", Key::Escape), (".1", Key::Enter)].map(|(text, end)| {
            window.key(Key::Enter);
            text.chars().for_each(|character| window.send(Event::Typed(character)));
            window.key(end);
            window.label()
        });
    assert_eq!(rows, ["Address", "Address", "Join"]);
    window.choose(&["Password"]);
    window.send(Event::Typed('x'));
    window.key(Key::Enter);
    assert_eq!(window.label(), "Join");
}

#[test]
fn an_address_can_be_typed_with_no_enter_first() {
    let home = home();
    let mut window = Window::at_title(home.path());
    window.game.store.settings.online.address = "old".to_owned();
    window.choose(&["Online", "Join a race"]);
    let addresses = ["s", "localhost:1"].map(|text| {
        text.chars().for_each(|character| window.send(Event::Typed(character)));
        window.game.store.settings.online.address.clone()
    });
    assert_eq!(addresses, ["old", "localhost:1"]);
}

#[test]
fn a_click_on_a_row_counts_while_a_name_is_being_typed() {
    let home = home();
    let mut window = Window::at_title(home.path());
    window.frame = Frame::new(640, 360);
    window.choose(&["Settings", "Name"]);
    window.send(Event::MouseMoved(Vec2::new(100.0, 274.0)));
    window.send(Event::MouseDown(MouseButton::Left));
    assert!(
        !window.game.menu.is_capturing() && window.game.menu.page() == Some(Page::SoundSettings)
    );
}

#[test]
fn start_still_pauses_once_it_has_been_bound_to_something_else() {
    let home = home();
    let mut window = Window::in_race(home.path(), solo_race(), Mode::QuickRace);
    let start = Source::Button(PadButton::Start);
    window.game.store.settings.bindings.bind(Action::Handbrake, 2, start);
    window.button(PadButton::Start);
    assert_eq!(window.game.menu.page(), Some(Page::Paused));
}

#[test]
fn the_mouse_turns_a_setting_and_a_name_can_be_typed_or_spelt_on_a_pad() {
    let home = home();
    let mut window = Window::at_title(home.path());
    window.frame = Frame::new(640, 360);
    let mut click = |x: f32, y: f32| {
        window.draw();
        window.send(Event::MouseMoved(Vec2::new(x, y)));
        window.send(Event::MouseDown(MouseButton::Left));
    };
    [(100.0, 285.0), (100.0, 274.0), (187.0, 92.0)].into_iter().for_each(|(x, y)| click(x, y));
    assert_eq!(
        (window.game.menu.page(), window.game.store.settings.volume),
        (Some(Page::SoundSettings), 90)
    );
    window.send(Event::MouseDown(MouseButton::Right));

    window.choose(&["Name"]);
    (0..6).for_each(|_| window.key(Key::Backspace));
    // On a French keyboard, with Caps Lock on.
    window.send(Event::Typed('Z'));
    window.send(Event::KeyDown { key: Key::KeyW, character: Some('z'), repeats: false });
    [PadButton::Right, PadButton::Down, PadButton::South]
        .into_iter()
        .for_each(|it| window.button(it));
    assert_eq!(window.game.store.settings.player_name(), "Zb");
}
