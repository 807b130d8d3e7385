//! A bot that laps a shipped track by what it senses: `cargo run --release --example bot`.

use std::sync::Arc;

use chicane_race::env::{Actions, Environment, STATE_FIELDS, Settings, Venue};
use chicane_race::shipped_cars;

/// One of a state's numbers, in metres, seconds and radians.
fn read(state: &[f32], name: &str, index: usize) -> f64 {
    let at =
        STATE_FIELDS.iter().position(|field| field.name == name).expect("there is such a field");
    let first: usize = STATE_FIELDS[..at].iter().map(|field| field.size).sum();
    f64::from(state[first + index] * STATE_FIELDS[at].scale)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let track = Arc::new(chicane_tracks::shipped()[0].load()?);
    let venue = Venue::solo(track, shipped_cars()[0].spec.clone());
    let mut env = Environment::new(vec![Arc::new(venue)], Settings::default())?;
    let (mut state, mut reward) = (Vec::new(), 0.0);
    env.reset(7);
    while !env.is_over() {
        env.observe(0, &mut state);
        // Aim at the road 16 m on, at a speed that suits the tightest bend within 60 m.
        let bend = (0..7).map(|at| read(&state, "road_curvature", at).abs()).fold(0.003, f64::max);
        let steer = 4.0 * read(&state, "road_bearing", 2);
        let pedal = (6.0 / bend).sqrt() - read(&state, "velocity", 0);
        env.step(&[Actions::Continuous.controls(&[steer, pedal])?])?;
        reward += env.outcome(0).rewards.total();
    }
    let (ending, laps) = (env.outcome(0).ending, env.race().cars()[0].timing().laps());
    println!("{ending:?} after {laps:?}, with a reward of {reward:.1}");
    println!("state hash {:016x}", env.race().state_hash());
    Ok(())
}
