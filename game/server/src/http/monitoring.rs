//! `/health`, and `/metrics` in Prometheus's text format.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use chicane_net::ServerStats;
use serde_json::json;

use super::limits::lock;
use super::site::Site;
use crate::rejection::Rejection;

/// The race server is unwell once it has not turned for this long.
const STALL: Duration = Duration::from_secs(5);
/// A turn is late if it comes this long after the last: two batches.
const LATE: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Metrics(Mutex<Counts>);

#[derive(Clone, Default)]
struct Counts {
    stats: ServerStats,
    turned_at: Option<Instant>,
    late_turns: u64,
    responses: BTreeMap<u16, u64>,
    posts: BTreeMap<&'static str, u64>,
    proofs: u64,
    proof_time: Duration,
}

impl Metrics {
    pub(super) fn note_turn(&self, stats: ServerStats) {
        let mut counts = lock(&self.0);
        let last = counts.turned_at.replace(Instant::now());
        counts.late_turns += u64::from(last.is_some_and(|last| last.elapsed() > LATE));
        counts.stats = stats;
    }

    pub(super) fn note_response(&self, status: StatusCode) {
        *lock(&self.0).responses.entry(status.as_u16()).or_default() += 1;
    }

    pub(super) fn note_post(&self, result: &'static str) {
        *lock(&self.0).posts.entry(result).or_default() += 1;
    }

    pub(super) fn note_proof(&self, time: Duration) {
        let mut counts = lock(&self.0);
        (counts.proofs, counts.proof_time) = (counts.proofs + 1, counts.proof_time + time);
    }
}

pub(super) async fn health(State(site): State<Arc<Site>>) -> impl IntoResponse {
    let database = site.work(|site| Ok(site.database().totals()?)).await.is_ok();
    let races = lock(&site.metrics.0).turned_at.is_some_and(|at| at.elapsed() < STALL);
    let (status, word) = match database && races {
        true => (StatusCode::OK, "ok"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "failing"),
    };
    let version = env!("CARGO_PKG_VERSION");
    (
        status,
        Json(json!({ "status": word, "races": races, "database": database, "version": version })),
    )
}

pub(super) async fn metrics(State(site): State<Arc<Site>>) -> Result<impl IntoResponse, Rejection> {
    let (laps, bytes) = site.work(|site| Ok(site.database().totals()?)).await?;
    let (counts, mut text) = (lock(&site.metrics.0).clone(), String::new());
    let Counts { stats, .. } = counts;
    let mut family = |name: &str, kind: &str, help: &str, samples: Vec<(String, f64)>| {
        _ = writeln!(text, "# HELP chicane_{name} {help}\n# TYPE chicane_{name} {kind}");
        samples.iter().for_each(|(rest, value)| _ = writeln!(text, "chicane_{name}{rest} {value}"));
    };
    let one = |value: f64| vec![(String::new(), value)];
    let labelled =
        |label: &str, value: &str, count: u64| (format!("{{{label}={value:?}}}"), count as f64);
    let players = [("udp", stats.udp_players), ("websocket", stats.web_socket_players)];
    let players = players.map(|(name, count)| labelled("transport", name, count as u64));
    family("players", "gauge", "Players and watchers who are connected.", players.into());
    family("racing", "gauge", "Whether a race is under way.", one(stats.is_racing.into()));
    family("races_total", "counter", "Races called.", one(stats.races.into()));
    let late = one(counts.late_turns as f64);
    family("race_stalls_total", "counter", "Gaps of over 0.1 s in the race loop.", late);
    let responses = counts
        .responses
        .iter()
        .map(|(status, &count)| labelled("status", &status.to_string(), count));
    family(
        "http_responses_total",
        "counter",
        "Answers, but for these two routes.",
        responses.collect(),
    );
    let posts = counts.posts.iter().map(|(result, &count)| labelled("result", result, count));
    family("lap_posts_total", "counter", "Laps posted, by what came of them.", posts.collect());
    let proofs = [("_sum", counts.proof_time.as_secs_f64()), ("_count", counts.proofs as f64)];
    let proofs = proofs.map(|(suffix, value)| (suffix.to_owned(), value));
    family("proof_seconds", "summary", "Time spent proving and storing laps.", proofs.into());
    family(
        "laps_stored",
        "gauge",
        "Laps in the database, removed ones included.",
        one(laps as f64),
    );
    family("database_bytes", "gauge", "The size of the database.", one(bytes as f64));
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text))
}
