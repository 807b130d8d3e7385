use std::fs;
use std::time::Duration;

use chicane_engine::Frame;
use chicane_engine::platform::Host;
use chicane_race::{Difficulty, Driver, Entrant, Race, RaceSetup, shipped_cars};
use chicane_tracks::Track;
use chicane_view::Quality;
use chicane_view::hud::Layout;

use super::*;
use crate::input::Input;
use crate::store::Settings;

fn track(name: &str) -> String {
    let points = r#"[{"x":0,"z":0},{"x":180,"z":0},{"x":90,"z":160}]"#;
    format!("{{\"format\": 1,\n\"name\": \"{name}\",\n\"road\": {{\"points\": {points}}}}}")
}

#[test]
fn a_saved_model_changes_the_look_of_its_car_in_the_race() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, content: &str| fs::write(folder.path().join(name), content).unwrap();
    write("cart.json", r#"{ "format": 1, "name": "Cart", "model": "cart.obj" }"#);
    write("cart.obj", "usemtl glow\nv -1 0 -2\nv 1 0 -2\nv 0 2 2\nf 1 2 3");
    write("cart.mtl", "newmtl glow\nKd 0 0 0");
    let cart =
        chicane_content::car_library::load(folder.path().join("cart.json").to_str()).unwrap();
    let setup = RaceSetup::new(vec![Entrant::new("You", cart, Driver::Player)], 1);
    let race = Race::new(Track::from_json("t", track("One").as_bytes()).unwrap().into(), setup);
    let mut screen = RaceScreen::new(super::tests::session_of(race), Mode::QuickRace, None);
    let mut is_magenta = |_| {
        let mut frame = Frame::new(320, 180);
        std::thread::sleep(Duration::from_millis(10));
        screen.reload_saved(&Settings::default());
        screen.draw(&mut frame);
        frame.pixels().iter().filter(|&&pixel| pixel & 0xc0c0c0 == 0xc000c0).count() > 200
    };
    assert!(!is_magenta(0));
    write("cart.mtl", "newmtl glow\nKd 0 0 0\nKe 1 0 1");
    assert!((0..3000).any(is_magenta), "the save never showed");
}

#[test]
fn a_save_changes_the_race_under_the_car_and_a_broken_one_leaves_the_last_good_track() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("track.json");
    fs::write(&path, track("One")).unwrap();
    let rival = Entrant::new("", shipped_cars()[0].spec.clone(), Driver::Rival(Difficulty::Hard));
    let race = Race::new(Track::load(&path).unwrap().into(), RaceSetup::new(vec![rival], 3));
    let mut session = RaceSession::new(race, Quality::Low, Layout::shipped());
    session.run_to(5.0);
    let mut screen = RaceScreen::new(session, Mode::QuickRace, Some(&path));
    let car = |screen: &RaceScreen| {
        let state = screen.race().cars()[0].state();
        (state.pose.body.position, state.velocity)
    };
    let before = car(&screen);

    // No time passes in the race, so only a save can change the picture.
    let mut save = |text: String, has_come: &dyn Fn(&RaceScreen, bool) -> bool| {
        fs::write(&path, text).unwrap();
        let mut frame = Frame::new(320, 180);
        let mut shows = |_| {
            std::thread::sleep(Duration::from_millis(10));
            screen.reload_saved(&Settings::default());
            let idle = (&mut Input::default(), &Settings::default());
            screen.play(&mut frame, Duration::ZERO, idle, &mut Host::detached());
            let [red, _, blue] = frame.rgb(252, 40);
            has_come(&screen, red < 100 && blue < 50)
        };
        assert!((0..6000).any(&mut shows), "the save never showed");
        assert_eq!(car(&screen), before);
        screen.race().track().name.clone()
    };
    save(track("Two"), &|screen, _| screen.race().track().name == "Two");
    assert_eq!(save(track("Six").replace("180,", "180"), &|_, shows_error| shows_error), "Two");
    assert_eq!(save(track("Ten"), &|_, shows_error| !shows_error), "Ten");
}
