//! How fast `chicane sim` races, by the size of the field: `cargo bench --bench sim [-- TRACK]`.
//!
//! Every run of a size must give the same hash, so this checks determinism too.

use std::process::Command;

use serde_json::Value;

/// The quickest of so many runs counts, since other work only ever slows one down.
const RUNS: usize = 3;

fn sim(track: Option<&str>, cars: u32) -> Value {
    let output = Command::new(env!("CARGO_BIN_EXE_chicane"))
        .args(["sim", "--json", "--seconds", "120", "--laps", "9", "--cars", &cars.to_string()])
        .args(track)
        .env("RAYON_NUM_THREADS", "1")
        .output()
        .expect("the game was built with the benchmark");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).expect("`sim --json` prints JSON")
}

fn main() {
    let track = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    println!("cars  × real time  µs a car a tick  state hash");
    for cars in [1, 5, 10, 20] {
        let runs = [(); RUNS].map(|()| sim(track.as_deref(), cars));
        let hash = runs[0]["state_hash"].as_str().unwrap_or_default();
        assert!(runs.iter().all(|run| run["state_hash"] == hash), "the runs differ");
        let speed = |run: &Value| Some(run["simulated_s"].as_f64()? / run["wall_s"].as_f64()?);
        let best = runs.iter().filter_map(speed).fold(0.0, f64::max);
        let cost = 1e6 / (best * f64::from(chicane_physics::TICK_RATE * cars));
        println!("{cars:>4}  {best:>11.1}  {cost:>15.2}  {hash}");
    }
}
