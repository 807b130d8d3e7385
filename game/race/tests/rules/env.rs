//! The environment for bots, and laps by distance.

use std::sync::Arc;

use chicane_physics::Controls;
use chicane_race::env::{
    Actions, Ending, EnvError, Environment, STATE_FIELDS, STATE_SIZE, Settings, Start, Venue,
};
use chicane_race::{
    Comparison, Difficulty, Driver, Entrant, FlyingStart, Ghost, Replay, with_rivals,
};
use chicane_tracks::Track;

use crate::support::{car, stadium, track};

fn ring() -> Arc<Track> {
    stadium(300.0, r#""width":12,"#, "")
}

/// `field` is how many learners and rivals there are.
fn env_on(
    track: Arc<Track>,
    field: [usize; 2],
    laps: u32,
    change: impl FnOnce(&mut Settings),
) -> Environment {
    let learners = vec![Entrant::new("Bot", car("hatch"), Driver::Player); field[0]];
    let entrants = with_rivals(learners, field[1], Difficulty::Medium, Vec::new());
    let mut settings = Settings::default();
    change(&mut settings);
    Environment::new(vec![Arc::new(Venue::new(track, entrants, laps))], settings).unwrap()
}

fn follow_expert(env: &mut Environment, steps: usize) {
    for _ in 0..steps {
        let controls: Vec<_> = (0..env.learners()).map(|learner| env.expert(learner)).collect();
        if env.step(&controls).is_err() {
            break;
        }
    }
}

/// In metres, seconds and radians.
fn field(env: &Environment, name: &str) -> Vec<f32> {
    let mut state = Vec::new();
    env.observe(0, &mut state);
    assert_eq!(state.len(), STATE_SIZE);
    let at = STATE_FIELDS.iter().position(|field| field.name == name).unwrap();
    let first: usize = STATE_FIELDS[..at].iter().map(|field| field.size).sum();
    state[first..][..STATE_FIELDS[at].size].iter().map(|it| it * STATE_FIELDS[at].scale).collect()
}

#[track_caller]
fn assert_near(found: f32, expected: f32, within: f32) {
    assert!((found - expected).abs() <= within, "{found} is not {expected}");
}

#[test]
fn the_state_measures_the_car_and_the_road() {
    let mut env = env_on(ring(), [1, 0], 1, |_| {});
    let mut start = FlyingStart::new(10.0, 20.0);
    start.lateral = 2.0;
    env.reset_at(0, Start::At(start)).unwrap();
    assert_near(field(&env, "velocity")[0], 20.0, 0.01);
    assert_near(field(&env, "lateral")[0], 2.0 / 6.0, 0.01);
    let ranges = field(&env, "ranges");
    assert_near(ranges[0], 8.0, 0.1);
    assert_near(ranges[10], 4.0, 0.1);
    assert_near(ranges[8], 4.0 / 25_f32.to_radians().sin(), 0.3);
    assert!(ranges[5] > 100.0);
    assert_near(field(&env, "road_bearing")[1], -0.2_f32.atan(), 0.02);
    // The bend to the left is 140 m on.
    let curvature = field(&env, "road_curvature");
    assert!(curvature[2].abs() < 0.002 && curvature[12] < -0.01, "{curvature:?}");

    start.heading = 0.3;
    env.reset_at(0, Start::At(start)).unwrap();
    assert_near(field(&env, "heading")[0], 0.3, 0.01);
    assert_near(field(&env, "ranges")[5], 4.0 / 0.3_f32.sin(), 0.5);
}

#[test]
fn rivals_begin_round_a_flying_start_and_are_sensed_nearest_first() {
    let mut env = env_on(ring(), [1, 2], 1, |_| {});
    env.reset_at(0, Start::At(FlyingStart::new(10.0, 16.0))).unwrap();
    assert_eq!(field(&env, "rival_present"), [1.0, 1.0, 0.0, 0.0]);
    let places = field(&env, "rival_position");
    assert_near(places[0], 20.0, 1.0);
    assert_near(places[2], 40.0, 1.0);
    follow_expert(&mut env, 15);
    // On the grid, a rival holds the handbrake until it has reacted to the light.
    let replay = env.replay();
    let given = (0..replay.ticks()).flat_map(|tick| [1, 2].map(|car| replay.controls(car, tick)));
    assert_eq!(given.flatten().map(Controls::handbrake).fold(0.0, f32::max), 0.0);
    assert!(env.race().cars().iter().all(|car| car.state().speed > 10.0));
}

#[test]
fn the_expert_laps_with_every_kind_of_action_and_is_paid_for_the_distance() {
    for kind in [Actions::Continuous, Actions::Pedals, Actions::Discrete] {
        let (mut env, mut reward) = (env_on(ring(), [1, 0], 1, |_| {}), 0.0);
        while !env.is_over() {
            let advice = env.expert(0);
            let action = kind.nearest(advice, env.race().cars()[0].state());
            let action: Vec<_> = action.into_iter().map(f64::from).collect();
            env.step(&[kind.controls(&action).unwrap()]).unwrap();
            reward += env.outcome(0).rewards.total();
        }
        assert_eq!(env.outcome(0).ending, Some(Ending::Finished), "{kind:?}");
        assert_near(reward as f32, 0.1 * env.race().track().lap_length(), 3.0);
        assert_eq!(env.step(&[Controls::default()]), Err(EnvError::Over));
    }
}

#[test]
fn standing_still_fails_or_runs_out_of_time_and_a_wall_costs() {
    for (patience, ending, seconds, failure) in
        [(Some(2.0), Ending::Stuck, 2.0, -10.0), (None, Ending::OutOfTime, 3.0, 0.0)]
    {
        let mut env =
            env_on(ring(), [1, 0], 1, |it| (it.patience, it.seconds) = (patience, Some(3.0)));
        while env.step(&[Controls::default()]).is_ok() {}
        let outcome = env.outcome(0);
        assert_eq!((outcome.ending, outcome.rewards.failure), (Some(ending), failure));
        assert_eq!(env.race().clock(), seconds);
    }
    let (mut env, mut start) = (env_on(ring(), [1, 0], 1, |_| {}), FlyingStart::new(10.0, 25.0));
    start.heading = 0.8;
    env.reset_at(0, Start::At(start)).unwrap();
    let (mut off_road, mut contact) = (0.0, 0.0);
    for _ in 0..60 {
        env.step(&[Controls::default()]).unwrap();
        off_road += env.outcome(0).rewards.off_road;
        contact += env.outcome(0).rewards.contact;
    }
    assert!(off_road < -1.0 && contact < -3.0, "{off_road} {contact}");
}

#[test]
fn an_episode_is_a_proved_replay_whatever_its_start_and_its_grip() {
    let stage = r#"{"format":1,"name":"Line","road":{"loop":false,"points":[
        {"x":0,"z":0},{"x":300,"z":20},{"x":600,"z":0}]}}"#;
    for (track, start) in
        [(ring(), Start::Grid), (ring(), Start::Random), (track(stage), Start::Random)]
    {
        let mut env = env_on(track, [2, 3], 1, |it| (it.start, it.grip) = (start, [0.6, 1.2]));
        let mut grips = Vec::new();
        for seed in 0..4 {
            env.reset(seed);
            let places: Vec<_> =
                env.race().cars().iter().map(|it| it.state().pose.body.position).collect();
            assert!((1..5).all(|a| (0..a).all(|b| places[a].distance(places[b]) > 4.0)));
            follow_expert(&mut env, 40);
            let replay = Replay::from_bytes(&env.replay().to_bytes()).unwrap();
            assert_eq!(replay.verify().unwrap().state_hash(), env.race().state_hash());
            assert!(replay.is_bot(0) && replay.has_flying_start() == (start == Start::Random));
            assert_near(field(&env, "road_grip")[0], replay.grip(), 1e-4);
            grips.push(replay.grip());
        }
        assert!(grips.iter().all(|grip| (0.6..=1.2).contains(grip)) && grips[0] != grips[1]);
    }
}

#[test]
fn less_grip_takes_longer_to_stop() {
    let stop = |grip| {
        let mut env = env_on(ring(), [1, 0], 1, |it| it.grip = [grip; 2]);
        env.reset_at(0, Start::At(FlyingStart::new(0.0, 25.0))).unwrap();
        while env.race().cars()[0].state().speed > 1.0 {
            env.step(&[Controls::new(0.0, 0.0, 1.0)]).unwrap();
        }
        env.outcome(0).distance as f32
    };
    assert_near(stop(0.5) / stop(1.0), 2.0, 0.3);
}

#[test]
fn no_lap_counts_that_a_flying_start_or_more_grip_has_helped() {
    let fair = |start, grip| {
        let mut env = env_on(ring(), [1, 0], 2, |it| (it.start, it.grip) = (start, [grip; 2]));
        follow_expert(&mut env, 5000);
        let replay = Arc::new(env.replay());
        assert_eq!(replay.laps(0).count(), 2);
        let fair: Vec<_> = replay.fair_laps(0).map(|lap| lap.0).collect();
        assert_eq!(Ghost::of(replay, env.race().track()).is_some(), !fair.is_empty());
        fair
    };
    assert_eq!(fair(Start::Grid, 1.0), [0, 1]);
    assert_eq!(fair(Start::At(FlyingStart::new(-10.0, 40.0)), 1.0), [1]);
    assert_eq!(fair(Start::Grid, 1.2), [0; 0]);
}

#[test]
fn a_clone_and_a_saved_episode_go_on_exactly_and_so_does_their_expert() {
    let make = || env_on(ring(), [1, 3], 1, |it| it.start = Start::Random);
    let (mut env, mut restored) = (make(), make());
    env.reset(5);
    follow_expert(&mut env, 70);
    let saved = serde_json::from_str(&serde_json::to_string(&env.save()).unwrap()).unwrap();
    restored.restore(&saved).unwrap();
    let ends = [env.clone(), restored, env].map(|mut env| {
        follow_expert(&mut env, 100);
        (env.race().state_hash(), *env.outcome(0), env.next_seed())
    });
    assert!(ends[0] == ends[1] && ends[1] == ends[2]);
    assert_eq!(env_on(ring(), [1, 2], 1, |_| {}).restore(&saved), Err(EnvError::NotRestored));
}

#[test]
fn a_comparison_puts_a_loss_where_the_driver_lifted() {
    let lap = |lifts: std::ops::Range<f64>| {
        let mut env = env_on(ring(), [1, 0], 1, |_| {});
        while !env.is_over() {
            let (advice, distance) = (env.expert(0), env.race().cars()[0].progress().distance());
            let lifted = advice.with_levers(advice.steer(), 0.0, 0.15);
            env.step(&[if lifts.contains(&distance) { lifted } else { advice }]).unwrap();
        }
        env.replay().lap_trace(env.race().track(), 0, 0).unwrap()
    };
    let (slow, quick) = (lap(350.0..420.0), lap(0.0..0.0));
    let comparison = Comparison::new(&slow, &quick).unwrap();
    let (gap, sections) = ((slow.time() - quick.time()).as_secs_f64(), comparison.sections());
    assert!(gap > 0.5 && (sections.iter().map(|it| it.lost).sum::<f64>() - gap).abs() < 1e-6);
    let before = comparison.points().iter().take_while(|pair| pair[0].distance < 340.0).count();
    assert!((0..before).all(|point| comparison.gap(point).abs() < 0.03));
    let worst = sections.iter().max_by(|a, b| a.lost.total_cmp(&b.lost)).unwrap();
    assert!(worst.from < 600.0 && worst.to > 400.0, "{worst:?}");
}
