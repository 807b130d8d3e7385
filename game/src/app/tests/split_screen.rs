//! Several players at one screen.

use super::*;

#[test]
fn in_split_screen_each_player_chooses_a_car_and_drives_it() {
    let home = home();
    let mut window = Window::at_title(home.path());

    window.choose(&["Split screen", "Track"]);
    assert_eq!(window.labels()[1], "Next player");
    window.choose(&["Car"]);
    assert_eq!(window.labels()[1], "Race");
    window.button(PadButton::Right);
    window.choose(&["Car", "Start"]);
    let names = [0, 1].map(|car| window.race().cars()[car].spec().name.clone());
    assert_eq!(names, ["Wren GT", "Marlin RS"]);
    assert_eq!(
        [0, 1].map(|car| window.race().cars()[car].entrant().name.as_str()),
        ["Player 1", "Player 2"]
    );
    window.send(down(Key::ArrowUp));
    (0..100).for_each(|_| _ = window.game.draw(&mut window.frame, LONG_FRAME, &mut window.host));
    let speeds = [0, 1].map(|car| window.race().cars()[car].state().speed);
    assert!(speeds[0] < 0.5 && speeds[1] > 3.0, "{speeds:?}");
    window.send(pad(PadEvent::Disconnected));
    assert_eq!(window.game.menu.page(), Some(Page::Paused));

    // Whichever pad comes next takes the empty seat, and the keyboard stays where it was.
    let other = |event| Event::Pad { pad: 9, event };
    [PadEvent::Connected, PadEvent::Pressed(PadButton::South)]
        .into_iter()
        .for_each(|it| window.send(other(it)));
    (0..40).for_each(|_| _ = window.game.draw(&mut window.frame, LONG_FRAME, &mut window.host));
    assert!(window.race().cars()[..2].iter().all(|car| car.state().speed > 3.0));
}

#[test]
fn the_showroom_paints_each_players_car_as_the_race_will() {
    let home = home();
    let mut window = Window::at_title(home.path());
    window.frame = Frame::new(320, 180);
    // The channel that leads in most of the vivid pixels where the car stands.
    let hue = |frame: &Frame| {
        let pixels = (70..120).flat_map(|y| (170..280).map(move |x| frame.rgb(x, y)));
        let chroma = |it: &[u8; 3]| it.iter().max().unwrap() - it.iter().min().unwrap();
        let leader = |colour: [u8; 3]| (0..3).max_by_key(|&channel| colour[channel]).unwrap();
        let votes: Vec<_> = pixels.filter(|it| chroma(it) > 100).map(leader).collect();
        (0..3).max_by_key(|channel| votes.iter().filter(|it| *it == channel).count()).unwrap()
    };
    window.choose(&["Split screen", "Track"]);
    let first = hue(&window.frame);
    window.choose(&["Car"]);
    let second = hue(&window.frame);
    window.choose(&["Car"]);
    let raced =
        [0, 1].map(|car| chicane_view::Paintwork::of(window.race(), car).paint.max_position());
    assert!([first, second] == raced && first != second, "{first} {second} {raced:?}");
}
