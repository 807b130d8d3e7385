//! Plain HTTP on loopback, and the laps to post.

use std::sync::Arc;

use chicane_physics::CarSpec;
use chicane_race::{Difficulty, Driver, Drivers, Entrant, Race, RaceSetup, Recorder, Replay};
use chicane_tracks::Track;
use serde_json::Value;

pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) headers: ureq::http::HeaderMap,
    pub(crate) body: Vec<u8>,
}

impl Answer {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

/// None if the connection fails.
pub(crate) fn call(
    method: &str,
    url: &str,
    headers: &[(&str, String)],
    body: &[u8],
) -> Option<Answer> {
    assert!(url.starts_with("http://127.0.0.1:"));
    let agent: ureq::Agent =
        ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
    let request = ureq::http::Request::builder().method(method).uri(url);
    let request =
        headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
    let (head, mut body) = agent.run(request.body(body).unwrap()).ok()?.into_parts();
    Some(Answer {
        status: head.status.as_u16(),
        headers: head.headers,
        body: body.read_to_vec().ok()?,
    })
}

/// One lap by the autopilot.
pub(crate) fn piloted_lap(
    track: &Arc<Track>,
    car: &Arc<CarSpec>,
    name: &str,
    level: Difficulty,
) -> Replay {
    let entrant = Entrant::new(name, car.clone(), Driver::Rival(level));
    let mut race = Race::new(track.clone(), RaceSetup::new(vec![entrant], 1));
    let (mut drivers, mut recorder) = (Drivers::new(&race), Recorder::new(&race));
    while !race.is_over() {
        let controls = drivers.controls(&race, &[]);
        race.step(controls);
        recorder.record(&race, controls);
    }
    recorder.replay(&race)
}
