//! The whole game, driven by the events that the window and the pad adapter make.

mod access;
mod boards;
mod capture;
mod career;
mod dashboard;
mod editing;
mod fuzz;
mod home;
mod installing;
mod key_driver;
mod links;
mod lobby;
mod pause;
mod screens;
mod split_screen;
mod time_trial;
mod weekend;
mod wheel;
mod window;

use chicane_engine::platform::{Key, MouseButton, PadAxis, PadButton, PadEvent};
use chicane_race::{Difficulty, Driver};
use glam::Vec2;
use tempfile::TempDir;
use window::{LONG_FRAME, Window, home};

use super::*;
use crate::input::tests::{axis, down, pad};
use crate::menu::{MenuAction, MenuLayout, RowKind};
use crate::play::Mode;
use crate::play::tests::session_of;
use crate::store::{self, Settings, Source};
use crate::test_races::{race_of, solo_race};

#[test]
fn a_pad_goes_from_the_title_through_a_race_to_its_replay_and_a_new_binding_is_kept() {
    let home = home();
    let mut window = Window::at_title(home.path());
    window.choose(&["Settings", "Controls", "Keys and buttons"]);
    window.go_to("Handbrake");
    [PadButton::South, PadButton::LeftStick].into_iter().for_each(|it| window.button(it));
    (0..3).for_each(|_| window.button(PadButton::East));
    window.choose(&["Quick race"]);
    window.go_to("Laps");
    window.button(PadButton::Right);
    window.go_to("Rivals");
    (0..6).for_each(|_| window.button(PadButton::Left));
    window.choose(&["Choose a car", "Race", "Start"]);
    assert_eq!((window.race().laps(), window.race().cars().len()), (1, 2));
    window.drive_to_the_results(5.0);
    assert!(window.game.scene.race().unwrap().scoring.awards.has_record);

    window.choose(&["Watch the replay"]);
    window.button(PadButton::Right);
    window.button(PadButton::RightBumper);
    assert!(window.game.viewer.as_ref().unwrap().session.race().ticks() >= 240);
    window.button(PadButton::East);
    window.choose(&["Quit"]);
    assert!(window.host.is_quitting() && window.game.close().race.is_some());

    let mut window = Window::at_title(home.path());
    assert_eq!(
        window.game.store.settings.bindings.of(Action::Handbrake)[2],
        Some(Source::Button(PadButton::LeftStick))
    );
    window.choose(&["Replays", "Watch"]);
    assert!(window.game.viewer.is_some());
    let replay = store::read_replay(&window.game.store.replays()[0]).unwrap();
    assert!(replay.verify().unwrap().cars()[0].has_finished());
}

#[test]
fn three_presses_start_a_race_and_the_controls_are_shown_before_the_first_alone() {
    let home = home();
    for page in [Some(Page::Primer), None] {
        let mut window = Window::at_title(home.path());
        (0..3).for_each(|_| window.key(Key::Enter));
        assert_eq!(window.game.menu.page(), page);
        (0..13).for_each(|_| {
            _ = window.game.draw(&mut window.frame, Duration::from_secs(1), &mut window.host)
        });
        assert!(window.game.menu.page().is_none() && window.race().ticks() > 100);
        window.game.close();
    }
}

#[test]
fn accelerating_leaves_the_page_of_controls() {
    let home = home();
    let mut window = Window::at_title(home.path());
    (0..3).for_each(|_| window.key(Key::Enter));
    window.key(Key::ArrowDown);
    assert_eq!(window.game.menu.page(), Some(Page::Primer));
    window.key(Key::ArrowUp);
    assert_eq!(window.game.menu.page(), None);
}

#[test]
fn a_pointer_at_rest_chooses_no_row() {
    let home = home();
    let mut window = Window::at_title(home.path());
    window.frame = Frame::new(640, 360);
    window.draw();
    let rows = [100.0, 100.0, 101.0].map(|x| {
        window.send(Event::MouseMoved(Vec2::new(x, 285.0)));
        window.row()
    });
    assert_eq!(rows, [0, 0, 9]);
}

#[test]
fn a_race_has_one_replay_from_the_moment_that_its_results_show() {
    let home = home();
    let mut window = Window::in_race(home.path(), solo_race(), Mode::QuickRace);
    for races in [1, 2] {
        window.drive_to_the_results(5.0);
        window.game.store.flush();
        let saved = window.game.store.replays();
        assert_eq!(saved.len(), races);
        assert!(store::read_replay(&saved[0]).unwrap().verify().unwrap().is_over());
        window.choose(&["Race again"]);
    }
}

#[test]
fn a_replay_ends_with_its_race_however_long_the_results_are_read() {
    let home = home();
    let mut window = Window::in_race(home.path(), solo_race(), Mode::QuickRace);
    window.drive_to_the_results(5.0);
    let ticks = window.race().ticks();
    (0..200).for_each(|_| _ = window.draw());
    let replay = window.game.scene.race().unwrap().session.simulation.recording().unwrap();
    assert!(window.race().ticks() > ticks + 300 && replay.ticks() <= ticks);
    assert!(replay.verify().unwrap().is_over());
}

#[test]
fn a_last_tap_of_the_throttle_leaves_the_results_on_their_first_row() {
    let home = home();
    let mut window = Window::in_race(home.path(), solo_race(), Mode::QuickRace);
    window.drive_to_the_results(5.0);
    window.key(Key::KeyW);
    assert_eq!(window.row(), 0);
}

#[test]
fn enter_goes_on_from_any_row_of_the_track_page() {
    let home = home();
    let mut window = Window::at_title(home.path());
    [Key::Enter, Key::ArrowDown, Key::ArrowLeft, Key::Enter]
        .into_iter()
        .for_each(|key| window.key(key));
    assert_eq!(window.game.menu.page(), Some(Page::ChooseCar));
}

#[test]
fn a_time_trial_keeps_its_best_lap_as_a_ghost_and_restarts_at_once() {
    let home = home();
    let mut window = Window::in_race(home.path(), solo_race(), Mode::TimeTrial);
    let laps = [3.0, 6.0, 4.0].map(|boldness| {
        window.drive_to_the_results(boldness);
        let lap = window.race().cars()[0].timing().laps()[0];
        window.key(Key::KeyT);
        assert!(window.race().clock() < -2.9);
        lap
    });
    assert!(laps[1] < laps[2] && laps[2] < laps[0], "{laps:?}");
    window.game.close();
    let ghost = Store::open(home.path(), home.path())
        .ghost(solo_race().track(), solo_race().cars()[0].spec());
    assert_eq!(ghost.unwrap().laps(0).collect::<Vec<_>>(), [laps[1]]);
}

#[test]
fn the_frames_of_a_restarted_race_are_counted_afresh() {
    let home = home();
    let mut window = Window::in_race(home.path(), solo_race(), Mode::TimeTrial);
    let counts = [(); 2].map(|()| {
        window.key(Key::KeyT);
        (0..240).for_each(|_| _ = window.draw());
        window.game.scene.race().unwrap().report().0.frames
    });
    assert!(counts[0] > 0 && counts[1] == counts[0], "{counts:?}");
}

#[test]
fn a_slow_disk_at_the_laps_end_holds_up_no_frame() {
    let home = home();
    // While this is held, every write waits, for however long that is.
    let disk = std::fs::File::create(home.path().join(".lock")).unwrap();
    disk.lock().unwrap();
    let mut window = Window::in_race(home.path(), solo_race(), Mode::QuickRace);
    window.drive_to_the_results(5.0);
    window.choose(&["Race again"]);
    (0..30).for_each(|_| _ = window.draw());
    assert!(window.race().ticks() >= 60 && !home.path().join("records.json").exists());
    drop(disk);
    window.game.close();
    assert!(home.path().join("records.json").exists());
}

#[test]
fn a_championship_round_is_scored_and_the_next_is_on_the_next_track() {
    let home = home();
    let mut window = Window::at_title(home.path());
    window.choose(&["Championship", "New championship", "Race", "Start"]);
    window.drive_to_the_results(5.0);
    let place = window.race().cars()[0].place();
    assert!(!window.rows().contains(&RowKind::Action(MenuAction::Restart)));
    window.game.close();

    let mut window = Window::at_title(home.path());
    let table = window.game.store.championship().table();
    assert_eq!(table[place - 1], (0, crate::store::POINTS[place - 1]));
    window.choose(&["Championship", "New championship"]);
    // Hammering one button never costs the points.
    (0..3).for_each(|_| window.button(PadButton::South));
    assert_eq!(window.game.store.championship().table(), table);
    window.choose(&["Race the next round"]);
    assert_eq!(window.race().track().name, chicane_tracks::shipped()[1].load().unwrap().name);
}

#[test]
fn a_championship_round_cannot_be_restarted_once_it_is_finished() {
    let home = home();
    let race = race_of(1, Driver::Rival(Difficulty::Expert));
    let mut window = Window::in_race(home.path(), race, Mode::Championship);
    let offers_restart = |window: &mut Window| {
        window.key(Key::Escape);
        let is_offered = window.rows().contains(&RowKind::Action(MenuAction::Restart));
        window.key(Key::Escape);
        is_offered
    };
    assert!(offers_restart(&mut window));
    while !window.race().is_over() {
        window.game.draw(&mut window.frame, LONG_FRAME, &mut window.host);
    }
    assert!(window.game.menu.page().is_none() && !offers_restart(&mut window));
}

#[test]
fn every_page_draws_at_any_size_and_every_setting_stays_one_that_loads() {
    let home = home();
    let mut window = Window::in_race(home.path(), race_of(20, Driver::Player), Mode::SplitScreen);
    window.game.race_screen().unwrap().session.seat(3, Default::default());
    let schema = schemars::schema_for!(Page).to_value();
    for name in schema["enum"].as_array().unwrap() {
        window.game.menu.close_all();
        window.game.open(serde_json::from_value(name.clone()).unwrap());
        for (width, height) in [(1, 1), (3, 500), (700, 2), (320, 180)] {
            window.frame = Frame::new(width, height);
            window.draw();
        }
        let rows = window.rows();
        for (setting, by) in rows.into_iter().flat_map(|it| [(it, 99), (it, -99), (it, 1)]) {
            let RowKind::Setting(setting) = setting else { continue };
            assert!(
                !setting
                    .change(&mut window.game.store.settings, by, 4, &window.game.menu.layout.words)
                    .is_empty()
            );
            let text = serde_json::to_vec(&window.game.store.settings).unwrap();
            let read = chicane_data::json::Document::parse("", &text).unwrap().decode::<Settings>();
            assert_eq!(read.as_ref(), Ok(&window.game.store.settings), "{setting:?}");
        }
    }
}

#[test]
fn a_key_press_shows_in_the_picture_within_two_frames() {
    let picture = |key: Option<Key>| {
        let home = home();
        let mut window = Window::in_race(home.path(), solo_race(), Mode::QuickRace);
        // Rolling, since at rest the front wheels cannot be seen from behind.
        window.send(down(Key::KeyW));
        (0..100)
            .for_each(|_| _ = window.game.draw(&mut window.frame, LONG_FRAME, &mut window.host));
        window.send(Event::KeyUp(Key::KeyW));
        window.frame = Frame::new(640, 360);
        window.draw();
        key.into_iter().for_each(|key| window.send(down(key)));
        window.draw();
        window.draw();
        window.frame
    };
    let idle = picture(None);
    assert!(idle == picture(Some(Key::KeyJ)), "a key that does nothing changed the picture");
    for key in [Key::ArrowUp, Key::KeyS, Key::ArrowLeft, Key::KeyD, Key::KeyX] {
        assert!(idle != picture(Some(key)), "{key:?} did not show");
    }
}

#[test]
fn a_paused_scene_is_drawn_once_and_the_menu_redraws_only_its_rectangles() {
    let home = home();
    let mut window = Window::in_race(home.path(), solo_race(), Mode::QuickRace);
    window.frame = Frame::new(640, 360);
    window.send(Event::Focus(false));
    assert!(matches!(window.draw(), Drawn::Everything));
    let (first, clock) = (window.frame.clone(), window.race().clock());
    assert!(matches!(window.draw(), Drawn::Nothing));

    window.send(down(Key::ArrowDown));
    let Drawn::Only(rects) = window.draw() else { panic!("the whole picture was drawn again") };
    let rects = rects.to_vec();
    let is_marked = |x, y| {
        rects
            .iter()
            .any(|it| (it.x..it.x + it.width).contains(&x) && (it.y..it.y + it.height).contains(&y))
    };
    let pixels = || (0..360).flat_map(|y| (0..640).map(move |x| (x, y)));
    assert!(
        window.frame != first
            && pixels().all(|(x, y)| is_marked(x, y) || window.frame.rgb(x, y) == first.rgb(x, y))
    );
    assert!(pixels().filter(|&(x, y)| is_marked(x, y)).count() < 640 * 360 / 2);
    window.key(Key::ArrowUp);
    assert!(window.frame == first && window.race().clock() == clock);
}

#[test]
fn a_crash_shakes_the_pad_that_is_in_use() {
    let home = home();
    let mut window = Window::in_race(home.path(), solo_race(), Mode::QuickRace);
    window.send(axis(PadAxis::RightTrigger, 1.0));
    let mut strongest = 0.0_f32;
    while window.race().cars()[0].wall_hits() == 0 {
        window.game.draw(&mut window.frame, LONG_FRAME, &mut window.host);
        strongest = window.host.rumbling().iter().find(|it| it.0 == 3).unwrap().1;
    }
    assert!((0.4..=0.7).contains(&strongest), "{strongest}");
}

#[test]
fn a_songs_name_is_shown_and_a_key_or_a_button_skips_it() {
    let home = TempDir::new().unwrap();
    for name in ["a.wav", "b.wav"] {
        std::fs::write(home.path().join(name), crate::audio::wav::tone(440.0, 20.0, &[])).unwrap();
    }
    let mut window = Window::in_race(home.path(), solo_race(), Mode::QuickRace);
    window.game.options.mixer = Some(Mixer::new(chicane_engine::platform::Audio::captured(8000).0));
    window.game.options.music = Some(home.path().to_owned());
    let song_after = |window: &mut Window, last: &str| {
        let poll = |_| {
            std::thread::sleep(Duration::from_millis(2));
            window.game.update_music(Duration::ZERO);
            window.game.music.announcement().map(|it| it.title.clone()).filter(|it| it != last)
        };
        (0..10_000).find_map(poll).expect("no other song began")
    };
    let first = song_after(&mut window, "");
    window.key(Key::Tab);
    let second = song_after(&mut window, &first);
    window.button(PadButton::LeftStick);
    assert_eq!(song_after(&mut window, &second), first);
}

fn wait_until(windows: &mut [Window; 2], has_come: fn(&Game) -> bool) {
    let poll = |_| {
        std::thread::sleep(Duration::from_millis(5));
        windows.iter_mut().for_each(|window| _ = window.draw());
        windows.iter().all(|window| has_come(&window.game))
    };
    assert!((0..20_000).any(poll), "it never came");
}

#[test]
fn a_test_drive_has_the_players_camera_and_assists() {
    let (home, race) = (home(), solo_race());
    let mut store = Store::open(home.path(), home.path());
    let bonnet = chicane_view::camera::CameraMode::Bonnet;
    (store.settings.camera, store.settings.assists.abs) = (bonnet, false);
    let car = race.cars()[0].entrant().spec.clone();
    let drive = editor::TestDrive::new(race.track().clone(), None, car, store, None);
    let screen = drive.game.scene.race().unwrap();
    assert_eq!(screen.session.view.panes[0].camera.mode, bonnet);
    assert!(!screen.race().cars()[0].entrant().assists.abs);
}
