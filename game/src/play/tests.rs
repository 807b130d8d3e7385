use std::time::Duration;

use chicane_physics::Controls;
use chicane_race::{Difficulty, Forecast, Race, RaceSetup, Replay};
use chicane_tracks::Track;

use super::*;
use crate::hud::Layout;
use crate::line_up::{LineUp, Usual};
use crate::view::Quality;

pub(crate) fn race_of(usual: Usual) -> Race {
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

pub(crate) fn stage_of(race: Race) -> Stage {
    Stage::new(race, Quality::default(), Layout::shipped())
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
                    [Controls::new(0.3 * race.clock().sin() as f32, 0.7, 0.0); 4]
                });
            }
            assert_eq!(stage.race().clock(), f64::from(second - 3));
            path.push(stage.seats[0].camera.pose_at(1.0));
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
    stage.advance(Duration::from_secs(3600), |_| Default::default());
    assert!((0.1..0.25).contains(&(stage.race().clock() - before)));
}

#[test]
fn a_restarted_race_is_the_same_race() {
    let mut stage =
        stage_of(race_of(Usual { cars: 6, difficulty: Difficulty::Hard, autopilot: true }));
    let hashes = [(); 2].map(|()| {
        stage.restart();
        stage.run_to(20.0);
        stage.race().state_hash()
    });
    let mut fresh =
        stage_of(race_of(Usual { cars: 6, difficulty: Difficulty::Hard, autopilot: true }));
    fresh.run_to(20.0);
    assert_eq!(hashes, [fresh.race().state_hash(); 2]);
}

#[test]
fn a_seek_shows_what_playing_through_does() {
    let mut live =
        stage_of(race_of(Usual { cars: 3, difficulty: Difficulty::Hard, autopilot: true }));
    live.start_recording();
    live.run_to(14.0);
    let (body, camera) =
        (live.race().cars()[0].state().pose.body, live.seats[0].camera.pose_at(1.0));
    let ticks = live.race().ticks();
    live.run_to(20.0);
    let replay = std::sync::Arc::new(live.recording().unwrap());
    let mut shown = Stage::replaying(replay, Quality::Low, Layout::shipped()).unwrap();
    [u64::MAX, 5, ticks].into_iter().for_each(|ticks| shown.seek(ticks));
    assert!(shown.race().cars()[0].state().pose.body.position.distance(body.position) < 0.02);
    assert!(shown.seats[0].camera.pose_at(1.0).eye.distance(camera.eye) < 0.3);
}

#[test]
fn an_online_replay_opens_on_the_car_of_the_player_who_kept_it() {
    let solo = solo_race();
    let entrants = vec![solo.cars()[0].entrant().clone(); 3];
    let race = Race::new(solo.track().clone(), RaceSetup::new(entrants, 1));
    for (own, shown) in [(Some(2), 2), (None, 0)] {
        let kept = Replay::from_bytes(&Forecast::new(&race, own).replay().to_bytes()).unwrap();
        let stage = Stage::replaying(kept.into(), Quality::Low, Layout::shipped()).unwrap();
        assert_eq!(stage.seats[0].car, shown);
    }
}

#[test]
fn a_saved_change_of_laps_takes_effect_unless_they_are_fixed() {
    for (takes_laps, laps) in [(true, 5), (false, 1)] {
        let mut stage = stage_of(solo_race());
        let json = stage.race().track().json().replace(r#""laps": 1"#, r#""laps": 5"#);
        stage.change_track(Track::from_json("", json.as_bytes()).unwrap().into(), takes_laps);
        stage.restart();
        assert_eq!(stage.race().laps(), laps);
    }
}
