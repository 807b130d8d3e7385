//! What an online race costs: `cargo bench --bench online [-- TRACK [ROUND_TRIP_MS [PLAYERS]]]`, on Linux.
//!
//! Thirty-two autopilots race a lap. Every fourth is on a WebSocket, and the others go through a
//! relay on loopback that loses 5% of the datagrams.

#[path = "../tests/e2e/relay.rs"]
mod relay;
#[path = "support/server.rs"]
mod server;
#[path = "support/usage.rs"]
mod usage;

use std::time::{Duration, Instant};

use relay::{Relay, Weather};
use serde_json::Value;
use server::Server;

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|it| !it.starts_with('-'));
    let track = arguments.next().unwrap_or("millbrook".to_owned());
    let [round_trip, players] = [150, 32]
        .map(|usual| arguments.next().map_or(usual, |it| it.parse().expect("a whole number")));
    let home = tempfile::tempdir().expect("a temporary folder");
    let flags = ["--track", &track, "--laps", "1", "--players", &players.to_string()];
    let mut server = Server::start(home.path(), &flags);
    let (relay, id) =
        (Relay::to(&server.address, Weather::rough(round_trip), 1), server.process.id());
    let join = |player| {
        let address = if player % 4 == 0 { &server.url } else { &relay.address };
        server::start(home.path(), &["join", address, "--headless", "--autopilot"])
    };
    let clients: Vec<_> = (0..players).map(join).collect();

    // Only the time when all are on the move counts, since cars that stand still cost less.
    server.wait_for("has begun");
    std::thread::sleep(Duration::from_secs(4));
    let reading =
        || (Instant::now(), usage::of(id).cpu_seconds, relay.weather().bytes_down.clone());
    let before = reading();
    std::thread::sleep(Duration::from_secs(40));
    let after = reading();
    let result = |client: std::process::Child| {
        let output = client.wait_with_output().expect("it was started");
        serde_json::from_slice::<Value>(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)))
    };
    let results: Vec<_> = clients.into_iter().map(result).collect();
    let memory = usage::of(id).peak_mb;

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
    println!("{finished} of {players} finished, at a ping of up to {} ms", worst("ping_ms"));
    println!(
        "most sent to a client, with IP and UDP headers  {:.1} kB/s",
        most_bytes as f64 / 1e3 / seconds
    );
    let on_web_sockets = results.iter().step_by(4).filter_map(|it| it["received_kb_s"].as_f64());
    println!(
        "most received on a WebSocket, over the race     {:.1} kB/s",
        on_web_sockets.fold(0.0, f64::max)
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
