use std::time::Duration;

use chicane_engine::Frame;
use chicane_engine::platform::{App, Drawn, Event, Host, Key};
use chicane_physics::Controls;
use chicane_race::{Difficulty, Race};
use chicane_tracks::Track;

use super::*;
use crate::hud::Layout;
use crate::input::tests::down;
use crate::line_up::{LineUp, Usual};
use crate::view::Quality;

const FRAME: Duration = Duration::from_micros(16_667);

fn race_of(usual: Usual) -> Race {
    let json = r#"{ "format": 1, "name": "Stadium", "laps": 1, "road": { "width": 16, "points": [
        { "x": 0, "z": 0 }, { "x": 100, "z": 0 }, { "x": 200, "z": 0 }, { "x": 240, "z": -40 },
        { "x": 200, "z": -80 }, { "x": 0, "z": -80 }, { "x": -60, "z": -80 },
        { "x": -100, "z": -40 }, { "x": -60, "z": 0 } ] } }"#;
    LineUp::default().race(Track::from_json("stadium", json.as_bytes()).unwrap(), usual).unwrap()
}

/// The player alone, with 200 m of straight ahead.
pub(crate) fn solo_race() -> Race {
    race_of(Usual { cars: 1, difficulty: Difficulty::Easy, autopilot: false })
}

fn stage_of(race: Race) -> Stage {
    Stage::new(race, Quality::default(), Layout::shipped())
}

struct Window {
    screen: RaceScreen,
    frame: Frame,
    host: Host,
}

impl Window {
    /// At the green light.
    fn new() -> Self {
        let mut stage = stage_of(solo_race());
        stage.run_to(0.0);
        let options = ScreenOptions { full_resolution: true, ..ScreenOptions::default() };
        let screen = RaceScreen::new(stage, options);
        Self { screen, frame: Frame::new(640, 360), host: Host::detached() }
    }

    fn send(&mut self, event: Event) {
        self.screen.event(event, &mut self.host);
    }

    fn draw(&mut self) -> Drawn<'_> {
        self.screen.draw(&mut self.frame, FRAME, &mut self.host)
    }
}

#[test]
fn the_same_inputs_give_the_same_race_and_camera_at_any_frame_rate() {
    let run = |fps: u32| {
        let mut stage =
            stage_of(race_of(Usual { cars: 3, difficulty: Difficulty::Hard, autopilot: false }));
        let mut path = Vec::new();
        for second in 1..=50 {
            for frame in 0..fps {
                let [from, to] = [frame, frame + 1].map(|it| Duration::from_secs(1) * it / fps);
                stage.advance(to - from, |race| {
                    Controls::new(0.3 * race.clock().sin() as f32, 0.7, 0.0)
                });
            }
            assert_eq!(stage.race().clock(), f64::from(second - 3));
            path.push(stage.camera.pose_at(1.0));
        }
        let laps: Vec<_> =
            stage.race().cars().iter().flat_map(|car| car.timing().best_lap()).collect();
        (stage.race().state_hash(), laps, path)
    };
    let at_sixty = run(60);
    assert!(!at_sixty.1.is_empty(), "no rival finished a lap");
    for fps in [20, 30, 144, 240] {
        assert_eq!(run(fps), at_sixty, "at {fps} fps");
    }
}

#[test]
fn a_stall_drops_time() {
    let mut stage = stage_of(solo_race());
    let before = stage.race().clock();
    stage.advance(Duration::from_secs(3600), |_| Controls::default());
    assert!((0.1..0.25).contains(&(stage.race().clock() - before)));
}

#[test]
fn a_key_press_shows_in_the_picture_within_two_frames() {
    let picture = |key: Option<Key>| {
        let mut window = Window::new();
        // Rolling, since at rest the front wheels cannot be seen from behind.
        window.send(down(Key::KeyW));
        for _ in 0..10 {
            window.screen.draw(&mut window.frame, Duration::from_millis(200), &mut window.host);
        }
        window.send(Event::KeyUp(Key::KeyW));
        window.draw();
        key.into_iter().for_each(|key| window.send(down(key)));
        window.draw();
        window.draw();
        window.frame
    };
    let idle = picture(None);
    assert!(idle == picture(Some(Key::KeyJ)), "a key that does nothing changed the picture");
    for key in [Key::ArrowUp, Key::KeyS, Key::ArrowLeft, Key::KeyD] {
        assert!(idle != picture(Some(key)), "{key:?} did not show");
    }
}

#[test]
fn a_paused_scene_is_drawn_once_and_the_menu_redraws_only_its_rectangles() {
    let mut window = Window::new();
    window.send(down(Key::Escape));
    assert!(matches!(window.draw(), Drawn::Everything));
    let (first, clock) = (window.frame.clone(), window.screen.race().clock());
    assert!(matches!(window.draw(), Drawn::Nothing));

    window.send(down(Key::ArrowDown));
    let Drawn::Only(rects) = window.draw() else { panic!("the whole picture was drawn") };
    let rects = rects.to_vec();
    assert!(first != window.frame);
    for (x, y) in (0..640).flat_map(|x| (0..360).map(move |y| (x, y))) {
        let is_dirty = rects.iter().any(|it| {
            (it.x..it.x + it.width).contains(&x) && (it.y..it.y + it.height).contains(&y)
        });
        assert!(is_dirty || first.rgb(x, y) == window.frame.rgb(x, y), "({x}, {y}) changed");
        assert!(!is_dirty || y > 60, "({x}, {y}) is nowhere near the menu");
    }
    window.send(down(Key::ArrowUp));
    window.draw();
    assert!(first == window.frame && clock == window.screen.race().clock());
}

#[test]
fn losing_focus_pauses_and_the_menu_restarts_and_quits() {
    let mut window = Window::new();
    window.send(Event::Focus(false));
    window.draw();
    assert_eq!(window.screen.race().clock(), 0.0);
    [Key::ArrowDown, Key::Enter].into_iter().for_each(|key| window.send(down(key)));
    assert_eq!(window.screen.race().clock(), -3.0);
    assert!(!window.host.is_quitting());
    [Key::Escape, Key::ArrowUp, Key::Enter].into_iter().for_each(|key| window.send(down(key)));
    assert!(window.host.is_quitting());
}

#[test]
fn any_size_of_window_can_be_drawn_racing_and_paused() {
    let mut window = Window::new();
    for key in [Key::F3, Key::Escape] {
        window.send(down(key));
        for (width, height) in [(1, 1), (2, 900), (900, 2), (33, 17), (2560, 1080)] {
            window.frame = Frame::new(width, height);
            assert!(matches!(window.draw(), Drawn::Everything));
            assert!(
                window.frame != Frame::new(width, height),
                "nothing was drawn at {width}x{height}"
            );
        }
    }
}
