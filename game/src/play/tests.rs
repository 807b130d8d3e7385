use std::time::Duration;

use chicane_physics::Controls;
use chicane_race::{Difficulty, Driver, Prediction, Race, RaceSetup, Replay};
use chicane_tracks::Track;
use chicane_view::Quality;
use chicane_view::hud::Layout;

use super::*;
use crate::test_races::{race_of, solo_race};

pub(crate) fn session_of(race: Race) -> RaceSession {
    RaceSession::new(race, Quality::default(), Layout::shipped())
}

#[test]
fn the_same_inputs_give_the_same_race_and_camera_at_any_frame_rate() {
    let run = |fps: u32| {
        let mut session = session_of(race_of(3, Driver::Player));
        let mut path = Vec::new();
        for second in 1..=50 {
            for frame in 0..fps {
                let [from, to] = [frame, frame + 1].map(|it| Duration::from_secs(1) * it / fps);
                session.advance(to - from, |race| {
                    [Controls::new(0.3 * race.clock().sin() as f32, 0.7, 0.0); 4]
                });
            }
            assert_eq!(session.race().clock(), f64::from(second - 3));
            path.push(session.view.panes[0].camera.pose_at(1.0));
        }
        let laps: Vec<_> =
            session.race().cars().iter().flat_map(|car| car.timing().best_lap()).collect();
        (session.race().state_hash(), laps, path)
    };
    let at_sixty = run(60);
    assert!(!at_sixty.1.is_empty(), "no rival finished a lap");
    for fps in [20, 30, 144, 240] {
        assert_eq!(run(fps), at_sixty, "at {fps} fps");
    }
}

#[test]
fn a_stall_drops_time() {
    let mut session = session_of(solo_race());
    let before = session.race().clock();
    session.advance(Duration::from_secs(3600), |_| Default::default());
    assert!((0.1..0.25).contains(&(session.race().clock() - before)));
}

#[test]
fn a_restarted_race_is_the_same_race() {
    let mut session = session_of(race_of(6, Driver::Rival(Difficulty::Hard)));
    let hashes = [(); 2].map(|()| {
        session.restart(None);
        session.run_to(20.0);
        session.race().state_hash()
    });
    let mut fresh = session_of(race_of(6, Driver::Rival(Difficulty::Hard)));
    fresh.run_to(20.0);
    assert_eq!(hashes, [fresh.race().state_hash(); 2]);
}

#[test]
fn a_seek_shows_what_playing_through_does() {
    let mut live = session_of(race_of(3, Driver::Rival(Difficulty::Hard)));
    live.simulation.start_recording();
    live.run_to(14.0);
    let (body, camera) =
        (live.race().cars()[0].state().pose.body, live.view.panes[0].camera.pose_at(1.0));
    let ticks = live.race().ticks();
    live.run_to(20.0);
    let replay = std::sync::Arc::new(live.simulation.recording().unwrap());
    let mut shown = RaceSession::replaying(replay, Quality::Low, Layout::shipped()).unwrap();
    [u64::MAX, 5, ticks].into_iter().for_each(|ticks| shown.seek(ticks));
    assert!(shown.race().cars()[0].state().pose.body.position.distance(body.position) < 0.02);
    assert!(shown.view.panes[0].camera.pose_at(1.0).eye.distance(camera.eye) < 0.3);
}

#[test]
fn an_online_replay_opens_on_the_car_of_the_player_who_kept_it() {
    let solo = solo_race();
    let entrants = vec![solo.cars()[0].entrant().clone(); 3];
    let race = Race::new(solo.track().clone(), RaceSetup::new(entrants, 1));
    for (own, shown) in [(Some(2), 2), (None, 0)] {
        let kept = Replay::from_bytes(&Prediction::new(&race, own).replay().to_bytes()).unwrap();
        let session = RaceSession::replaying(kept.into(), Quality::Low, Layout::shipped()).unwrap();
        assert_eq!(session.view.panes[0].car, shown);
    }
}

#[test]
fn a_saved_change_of_laps_takes_effect_unless_they_are_fixed() {
    for (takes_laps, laps) in [(true, 5), (false, 1)] {
        let mut session = session_of(solo_race());
        let json = session.race().track().json().replace(r#""laps": 1"#, r#""laps": 5"#);
        session.change_track(Track::from_json("", json.as_bytes()).unwrap().into(), takes_laps);
        session.restart(None);
        assert_eq!(session.race().laps(), laps);
    }
}
