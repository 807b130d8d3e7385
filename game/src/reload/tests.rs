use std::fs;

use chicane_engine::Frame;
use chicane_engine::platform::Host;
use chicane_race::{Difficulty, Driver, Entrant, Race, RaceSetup};

use super::*;
use crate::camera::CameraPose;
use crate::hud::Layout;
use crate::input::Input;
use crate::line_up::{LineUp, Usual};
use crate::play::{Mode, Racing, Stage};
use crate::store::Settings;
use crate::view::{Quality, TrackView};

fn track(name: &str) -> String {
    let points = r#"[{"x":0,"z":0},{"x":180,"z":0},{"x":90,"z":160}]"#;
    format!("{{\"format\": 1,\n\"name\": \"{name}\",\n\"road\": {{\"points\": {points}}}}}")
}

fn next<T: Send + 'static>(watcher: &Watcher<T>) -> Result<T, Report> {
    watcher.loaded.recv_timeout(Duration::from_secs(60)).expect("the save was not noticed")
}

#[test]
fn saves_are_loaded_however_they_are_made_and_a_broken_one_names_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let [path, other] = ["track.json", "track.json~"].map(|name| folder.path().join(name));
    fs::write(&path, track("One")).unwrap();
    let watcher = watch_track(&path, &Files::new());

    fs::write(&path, track("Two")).unwrap();
    assert_eq!(next(&watcher).unwrap().name, "Two");
    for name in ["Six", "Ten"] {
        fs::write(&other, track(name)).unwrap();
        fs::rename(&other, &path).unwrap();
        assert_eq!(next(&watcher).unwrap().name, name);
    }
    fs::write(&path, track("Ten").replace("\"name\"", "\"nmae\"")).unwrap();
    let report = next(&watcher).unwrap_err();
    assert_eq!((report.faults[0].line, report.faults[0].column), (2, 1));
    fs::remove_file(&path).unwrap();
    assert!(next(&watcher).unwrap_err().to_string().contains("cannot read"));
    fs::write(&path, track("Back")).unwrap();
    assert_eq!(next(&watcher).unwrap().name, "Back");
}

#[test]
fn a_saved_model_or_a_texture_that_arrives_loads_its_track_again() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, content: &[u8]| fs::write(folder.path().join(name), content).unwrap();
    let sail = |height: u32| format!("usemtl cloth\nv 0 0 0\nv 2 0 0\nv 0 {height} 1\nf 1 2 3");
    let prop = r#"1, "props": [{ "model": "sail.obj", "x": 90, "z": 60 }],"#;
    write("track.json", track("One").replace("1,", prop).as_bytes());
    write("sail.obj", sail(3).as_bytes());
    write("sail.mtl", b"newmtl cloth\nmap_Kd cloth.png");
    let path = folder.path().join("track.json");
    let first = track_library::TrackSource::File(path.clone()).load().unwrap();
    let watcher = watch_track(&path, &first.files);

    write("sail.obj", sail(12).as_bytes());
    assert_eq!(next(&watcher).unwrap().own_props().next().unwrap().scale.y, 12.0);
    let mut png = Vec::new();
    Frame::new(2, 2).write_png(&mut png).unwrap();
    crate::save::create(&folder.path().join("cloth.png"), &png).unwrap();
    assert!(next(&watcher).unwrap().files.contains_key("cloth.png"));
    write("sail.obj", b"v 0 0");
    assert!(next(&watcher).unwrap_err().to_string().contains("line 1: `v` needs 3 numbers"));
    write("sail.obj", sail(5).as_bytes());
    assert_eq!(next(&watcher).unwrap().own_props().next().unwrap().scale.y, 5.0);
}

#[test]
fn a_saved_model_changes_the_look_of_its_car_in_the_race() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, content: &str| fs::write(folder.path().join(name), content).unwrap();
    write("cart.json", r#"{ "format": 1, "name": "Cart", "model": "cart.obj" }"#);
    write("cart.obj", "usemtl glow\nv -1 0 -2\nv 1 0 -2\nv 0 2 2\nf 1 2 3");
    write("cart.mtl", "newmtl glow\nKd 0 0 0");
    let cart = crate::car_library::load(folder.path().join("cart.json").to_str()).unwrap();
    let setup = RaceSetup::new(vec![Entrant::new("You", cart, Driver::Player)], 1);
    let race = Race::new(Track::from_json("t", track("One").as_bytes()).unwrap().into(), setup);
    let mut screen =
        Racing::new(Stage::new(race, Quality::Low, Layout::shipped()), Mode::QuickRace, None);
    let mut is_magenta = |_| {
        let mut frame = Frame::new(320, 180);
        std::thread::sleep(Duration::from_millis(10));
        screen.take_saves(&Settings::default());
        screen.draw(&mut frame);
        frame.pixels().iter().filter(|&&pixel| pixel & 0xc0c0c0 == 0xc000c0).count() > 200
    };
    assert!(!is_magenta(0));
    write("cart.mtl", "newmtl glow\nKd 0 0 0\nKe 1 0 1");
    assert!((0..3000).any(is_magenta), "the save never showed");
}

#[test]
fn a_view_that_has_changed_track_draws_what_a_new_one_does() {
    let night =
        track("Two").replace("180", "240").replace("1,", r#"1, "theme": "city", "time": 23,"#);
    let [day, night] =
        [track("One"), night].map(|it| Track::from_json("t", it.as_bytes()).unwrap());
    let picture = |view: &mut TrackView| {
        let (eye, target) = (glam::vec3(-30.0, 12.0, 30.0), glam::Vec3::ZERO);
        let mut frame = Frame::new(320, 180);
        view.draw(&CameraPose { eye, target, fov_y: 1.0 }, &mut frame);
        frame
    };
    let mut view = TrackView::new(&day, Quality::Low);
    for track in [&night, &day] {
        view.set_track(track);
        assert!(picture(&mut view) == picture(&mut TrackView::new(track, Quality::Low)));
    }
}

#[test]
fn a_save_changes_the_race_under_the_car_and_a_broken_one_leaves_the_last_good_track() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("track.json");
    fs::write(&path, track("One")).unwrap();
    let usual = Usual { cars: 1, difficulty: Difficulty::Hard, autopilot: true };
    let race = LineUp::default().race(Track::load(&path).unwrap(), usual).unwrap();
    let mut stage = Stage::new(race, Quality::Low, Layout::shipped());
    stage.run_to(5.0);
    let mut screen = Racing::new(stage, Mode::QuickRace, Some(&path));
    let car = |screen: &Racing| {
        let state = screen.race().cars()[0].state();
        (state.pose.body.position, state.velocity)
    };
    let before = car(&screen);

    // No time passes in the race, so only a save can change the picture.
    let mut save = |text: String, has_come: &dyn Fn(&Racing, bool) -> bool| {
        fs::write(&path, text).unwrap();
        let mut frame = Frame::new(320, 180);
        let mut shows = |_| {
            std::thread::sleep(Duration::from_millis(10));
            screen.take_saves(&Settings::default());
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
