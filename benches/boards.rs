//! What the leaderboards cost: `cargo bench --bench boards`, on Linux.
//!
//! A real server proves laps that are posted to it, and then answers with a million laps on one board.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/e2e/http.rs"]
mod http;
#[path = "support/server.rs"]
mod server;
#[path = "support/usage.rs"]
mod usage;

use std::sync::Arc;
use std::time::Instant;

use chicane_race::{Difficulty, shipped_cars};
use http::{call, piloted_lap};
use server::Server;

const STORED: u32 = 1_000_000;
const READS: usize = 200;
/// Each is a driver's only lap on the first board, so each has a row. Their replays are left out.
const FILL: &str = "
    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?1)
    INSERT INTO laps (board, driver, folded, key, bot, time_ms, assists, set_up, posted, digest, is_best)
    SELECT board, 'Driver ' || n, 'driver' || n, lower(hex(randomblob(32))), 0, 60000 + abs(random()) % 60000,
        assists, set_up, posted, random(), 1
    FROM numbers, laps WHERE laps.id = 1";

fn main() {
    let home = tempfile::tempdir().expect("a temporary folder");
    let server = Server::start(home.path(), &["--lap-rate", "100000"]);
    let post = |lap: &[u8]| {
        let answer =
            call("POST", &format!("{}/api/laps", server.url), &[], lap).expect("an answer");
        assert_eq!(answer.status, 201, "{}", answer.json());
    };
    let (mut laps, mut raced) = (Vec::new(), 0.0);
    for shipped in chicane_tracks::shipped() {
        let track = Arc::new(shipped.load().expect("a shipped track is sound"));
        for car in &shipped_cars()[..4] {
            let lap = piloted_lap(&track, &car.spec, "Autopilot", Difficulty::Expert);
            raced += lap.ticks() as f64 / 120.0;
            laps.push(lap.to_bytes());
        }
    }
    let reading = || (Instant::now(), usage::of(server.process.id()));
    let before = reading();
    laps.iter().for_each(|lap| post(lap));
    let (after, count) = (reading(), laps.len() as f64);
    println!(
        "{count} laps of {:.0} s and {:.0} kB on average, on every shipped track",
        raced / count,
        laps.concat().len() as f64 / count / 1e3
    );
    println!(
        "proved and stored: {:.1} a CPU second, {:.1} a second; {:.0} MB",
        count / (after.1.cpu_seconds - before.1.cpu_seconds),
        count / (after.0 - before.0).as_secs_f64(),
        after.1.peak_mb
    );

    let database =
        rusqlite::Connection::open(home.path().join("boards.sqlite")).expect("the server made it");
    database.execute_batch("PRAGMA cache_size = -500000").expect("a cache");
    database.execute(FILL, [STORED]).expect("room for the laps");
    database
        .execute("UPDATE boards SET row_count = row_count + ?1 WHERE id = 1", [STORED])
        .expect("the board");
    drop(database);
    let board = "/api/boards/millbrook/hatch";
    let rows = call("GET", &format!("{}{board}", server.url), &[], &[]).expect("an answer").json()
        ["rows"]
        .take();
    println!("with {rows} rows on one board, in ms: median, 99th percentile, the server's CPU");
    for path in [
        board,
        &format!("{board}?driver=Driver+777"),
        &format!("{board}?offset=9900"),
        "/boards/millbrook/hatch",
        "/boards",
    ] {
        let time = |_| {
            let began = Instant::now();
            assert_eq!(
                call("GET", &format!("{}{path}", server.url), &[], &[]).expect("an answer").status,
                200
            );
            began.elapsed().as_secs_f64() * 1e3
        };
        let before = reading().1.cpu_seconds;
        let mut times: Vec<_> = (0..READS).map(time).collect();
        let cpu = 1e3 * (reading().1.cpu_seconds - before) / READS as f64;
        times.sort_by(f64::total_cmp);
        println!("{path:50} {:5.1} {:5.1} {cpu:5.1}", times[READS / 2], times[READS * 99 / 100]);
    }
}
