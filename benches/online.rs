//! What an online race costs: `cargo bench --bench online [-- TRACK [ROUND_TRIP_MS]]`, on Linux.
//!
//! Sixteen autopilots race a lap through a relay on loopback that loses 5% of the datagrams.

#[path = "../tests/e2e/relay.rs"]
mod relay;
#[path = "support/usage.rs"]
mod usage;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use relay::{Relay, Weather};
use serde_json::Value;

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|it| !it.starts_with('-'));
    let track = arguments.next().unwrap_or("millbrook".to_owned());
    let round_trip =
        arguments.next().map_or(150, |it| it.parse().expect("the round trip is in whole ms"));
    let home = tempfile::tempdir().expect("a temporary folder");
    let start = |args: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chicane"));
        command.args(args).arg("--json").env("CHICANE_HOME", home.path());
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .expect("the game was built with the benchmark")
    };
    let mut server = start(&[
        "serve",
        "--bind",
        "127.0.0.1:0",
        "--track",
        &track,
        "--laps",
        "1",
        "--players",
        "16",
    ]);
    let mut log =
        BufReader::new(server.stderr.take().expect("it is piped")).lines().map_while(Result::ok);
    let mut wait_for =
        |words: &str| log.find(|line| line.contains(words)).expect("the server stopped");
    let listening = wait_for("Listening on");
    let relay =
        Relay::to(listening.rsplit(' ').next().unwrap_or_default(), Weather::rough(round_trip), 1);
    let clients = [(); 16].map(|()| start(&["join", &relay.address, "--headless", "--autopilot"]));

    // Only the time when all are on the move counts, since cars that stand still cost less.
    wait_for("has begun");
    std::thread::sleep(Duration::from_secs(4));
    let reading =
        || (Instant::now(), usage::of(server.id()).cpu_seconds, relay.weather().bytes_down.clone());
    let before = reading();
    std::thread::sleep(Duration::from_secs(40));
    let after = reading();
    let result = |client: std::process::Child| {
        let output = client.wait_with_output().expect("it was started");
        serde_json::from_slice::<Value>(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
    };
    let (results, memory) = (clients.map(result), usage::of(server.id()).peak_mb);
    let _ = server.kill().and_then(|()| server.wait());

    assert!(
        results.iter().all(|it| it["state_hash"] == results[0]["state_hash"]),
        "the results differ"
    );
    let seconds = (after.0 - before.0).as_secs_f64();
    let most_bytes =
        after.2.iter().zip(&before.2).map(|(after, before)| after - before).max().unwrap_or(0);
    let worst =
        |field: &str| results.iter().filter_map(|it| it[field].as_f64()).fold(0.0, f64::max);
    let finished = results[0]["cars"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(|it| it["finished"] == true)
        .count();
    println!("{finished} of 16 finished, at a ping of up to {} ms", worst("ping_ms"));
    println!(
        "most sent to a client, with IP and UDP headers  {:.1} kB/s",
        most_bytes as f64 / 1e3 / seconds
    );
    println!(
        "worst client's 99th percentile correction       {:.1} cm",
        100.0 * worst("correction_p99_m")
    );
    println!(
        "server                                          {:.1}% of a core, {memory:.0} MB",
        100.0 * (after.1 - before.1) / seconds
    );
}
