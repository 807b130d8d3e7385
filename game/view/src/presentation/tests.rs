use chicane_physics::Controls;
use chicane_race::{Difficulty, Driver, Drivers, Entrant, RaceSetup, shipped_cars, with_rivals};
use glam::Vec3;

use super::*;
use crate::camera::CameraMode;

/// Of hatchbacks on the first track. The first car is last on the grid.
fn grid(cars: usize) -> (Race, Presentation) {
    let player = Entrant::new("You", shipped_cars()[0].spec.clone(), Driver::Player);
    let entrants = with_rivals(vec![player], cars - 1, Difficulty::Medium, Vec::new());
    let track = chicane_content::track_library::load(None).unwrap();
    let race = Race::new(track.into(), RaceSetup::new(entrants, 1));
    let view = Presentation::new(&race, Quality::Medium, Layout::shipped());
    (race, view)
}

fn drive(race: &mut Race, view: &mut Presentation, controls: Controls, until: f64) {
    let mut drivers = Drivers::new(race);
    while race.clock() < until {
        race.step(drivers.controls(race, &[controls]));
        view.after_tick(race);
    }
}

fn picture(race: &Race, view: &mut Presentation) -> Frame {
    let mut frame = Frame::new(640, 360);
    view.draw(race, 1.0, &mut frame);
    frame
}

/// The mean place of the pixels that `is_it`, between two corners.
fn find(
    frame: &Frame,
    [left, top, right, bottom]: [u32; 4],
    is_it: fn([u8; 3]) -> bool,
) -> Option<Vec3> {
    let all = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
    let found = all.filter(|&(x, y)| is_it(frame.rgb(x, y)));
    let sum: Vec3 = found.map(|(x, y)| Vec3::new(x as f32, y as f32, 1.0)).sum();
    (sum.z > 0.0).then(|| sum / sum.z)
}

#[test]
fn slow_presenting_comes_out_of_the_scene_s_budget() {
    let budget = |panes, cost| pane_budget(panes, Duration::from_millis(cost)).as_micros();
    assert_eq!([0, 1, 5, 40].map(|cost| budget(1, cost)), [13_000, 13_000, 9000, 6500]);
    assert_eq!(budget(2, 5), 5500);
}

#[test]
fn the_cockpits_wheel_turns_with_the_steering_and_its_needle_with_the_speed() {
    let (mut race, mut view) = grid(1);
    (view.panes[0].camera.mode, view.shows_hud) = (CameraMode::Cockpit, false);
    let marks = |race: &Race, view: &mut Presentation| {
        let frame = picture(race, view);
        let band = find(&frame, [200, 215, 480, 360], |[r, g, b]| r > 150 && g > 110 && b < 50);
        let needle = find(&frame, [325, 250, 385, 320], |it| it == [0xff, 0x6a, 0x1f]);
        [band, needle].map(|it| it.unwrap())
    };
    drive(&mut race, &mut view, Controls::default(), 0.1);
    let [band, needle] = marks(&race, &mut view);
    assert!((band.x - 320.0).abs() < 8.0, "{band}");
    drive(&mut race, &mut view, Controls::new(0.0, 1.0, 0.0), 5.0);
    drive(&mut race, &mut view, Controls::new(0.5, 1.0, 0.0), 5.3);
    let later = marks(&race, &mut view);
    assert!(later[0].x > band.x + 10.0 && later[1].y < needle.y - 8.0, "{later:?}");
}

#[test]
fn the_mirror_shows_the_car_behind_on_its_own_side() {
    let (race, mut view) = grid(4);
    let pole = race.standings()[0];
    view.watch(&race, pole);
    view.panes[0].camera.mode = CameraMode::Cockpit;
    let [behind, own] = [0, pole].map(|car| race.cars()[car].state().pose.body);
    let side = (behind.position - own.position).dot(own.right());
    let is_red = |[r, g, b]: [u8; 3]| r > 130 && g < 90 && b < 90;
    let seen = find(&picture(&race, &mut view), [246, 26, 394, 44], is_red).unwrap();
    assert!((seen.x - 320.0) * side.signum() > 20.0, "{seen} for {side} m");
}

#[test]
fn a_split_screen_shows_the_whole_of_every_car() {
    for shipped in shipped_cars() {
        let entrants = vec![Entrant::new("", shipped.spec.clone(), Driver::Player)];
        let track = chicane_content::track_library::load(None).unwrap();
        let race = Race::new(track.into(), RaceSetup::new(entrants, 1));
        let camera = Pane::new(&race, 0, Layout::shipped()).pose(&race, 1.0, 1280.0 / 359.0);
        let tail = race.cars()[0].state().pose.body.point(Vec3::Z * shipped.spec.body.length / 2.0);
        let below = (tail - camera.eye).angle_between(camera.target - camera.eye);
        assert!(below < 0.95 * camera.fov_y / 2.0, "{}: {below} of {}", shipped.name, camera.fov_y);
    }
}

#[test]
fn the_start_lights_come_on_in_turn_for_the_last_of_twenty() {
    let (mut race, mut view) = grid(20);
    let lit = [-2.5, -1.5, -0.5, 0.2].map(|clock| {
        drive(&mut race, &mut view, Controls::default(), clock);
        let frame = picture(&race, &mut view);
        let lamps = (0..5).map(|lamp| frame.rgb(270 + 25 * lamp, 64));
        lamps
            .map(|[r, g, _]| {
                if g > 200 {
                    'g'
                } else if r > 200 {
                    'r'
                } else {
                    '.'
                }
            })
            .collect::<String>()
    });
    assert_eq!(lit, ["r...r", "rr.rr", "rrrrr", "ggggg"]);
}
