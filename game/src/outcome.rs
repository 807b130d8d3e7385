//! A race's result, for scripts and for people.

use std::fmt;
use std::time::Duration;

use chicane_physics::TICK_RATE;
use chicane_race::{COUNTDOWN, Race};
use serde::{Serialize, Serializer};

#[derive(Serialize)]
pub(crate) struct Outcome {
    track: String,
    #[serde(serialize_with = "to_the_decimetre")]
    length_m: f64,
    simulated_s: f64,
    wall_s: f64,
    state_hash: String,
    /// In the order of entry. Offline, the player's is the first.
    cars: Vec<CarOutcome>,
}

#[derive(Serialize)]
struct CarOutcome {
    name: String,
    car: String,
    place: usize,
    finished: bool,
    time_s: Option<f64>,
    laps: Vec<f64>,
    best_sectors: Vec<f64>,
    resets: u32,
    wall_hits: u32,
}

impl Outcome {
    pub(crate) fn of(race: &Race, wall: Duration) -> Self {
        let exact = |time: &Duration| time.as_millis() as f64 / 1000.0;
        let cars = race.cars().iter().map(|car| CarOutcome {
            name: car.entrant().name.clone(),
            car: car.spec().name.clone(),
            place: car.place(),
            finished: car.has_finished(),
            time_s: car.timing().finish().as_ref().map(exact),
            laps: car.timing().laps().iter().map(exact).collect(),
            best_sectors: car.timing().best_sectors().iter().map(exact).collect(),
            resets: car.resets(),
            wall_hits: car.wall_hits(),
        });
        Self {
            track: race.track().name.clone(),
            length_m: race.track().lap_length().into(),
            simulated_s: rounded(race.clock().max(0.0), 3),
            wall_s: rounded(wall.as_secs_f64(), 4),
            state_hash: format!("{:016x}", race.state_hash()),
            cars: cars.collect(),
        }
    }

    /// For a race that was shown from its poses, whose own state is not the recorded one.
    pub(crate) fn with_hash(self, hash: u64) -> Self {
        Self { state_hash: format!("{hash:016x}"), ..self }
    }
}

fn to_the_decimetre<S: Serializer>(metres: &f64, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_f64(rounded(*metres, 1))
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}, {:.0} m\n", self.track, self.length_m)?;
        let widest = |of: fn(&CarOutcome) -> &str| crate::columns::width(self.cars.iter().map(of));
        let (names, models) = (widest(|it| &it.name).max(10), widest(|it| &it.car).max(14));
        write!(out, "    {:names$} {:models$} ", "Driver", "Car")?;
        writeln!(out, "      Time   Best lap  Laps  Resets  Walls")?;
        let mut cars: Vec<_> = self.cars.iter().collect();
        cars.sort_by_key(|car| car.place);
        for CarOutcome { place, name, car, time_s, laps, resets, wall_hits, .. } in cars {
            let shown = |time: Option<f64>| {
                time.map_or("-".to_owned(), |it| {
                    LapTime(Duration::from_secs_f64(it + 1e-4)).to_string()
                })
            };
            let (time, best) = (shown(*time_s), shown(laps.iter().copied().reduce(f64::min)));
            let laps = laps.len();
            write!(out, "{place:>2}  {name:names$} {car:models$} ")?;
            writeln!(out, "{time:>10} {best:>10}  {laps:>4}  {resets:>6}  {wall_hits:>5}")?;
        }
        write!(
            out,
            "\n{:.1} s raced in {:.2} s; state hash {}",
            self.simulated_s, self.wall_s, self.state_hash
        )
    }
}

/// Prints as `1:23.456`.
pub(crate) struct LapTime(pub(crate) Duration);

impl LapTime {
    /// A track gives these in seconds, and the nearest `f32` may be just short of what it wrote.
    pub(crate) fn of_medal(seconds: f32) -> Self {
        Self(Duration::from_millis((f64::from(seconds) * 1000.0).round() as u64))
    }

    /// From the green light to a tick of a race, or nothing if that is in the countdown.
    pub(crate) fn at_tick(tick: u64) -> Self {
        let since_countdown = Duration::from_secs(tick) / TICK_RATE;
        Self(since_countdown.saturating_sub(Duration::from_secs(COUNTDOWN.into())))
    }
}

impl fmt::Display for LapTime {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0.as_secs();
        write!(out, "{}:{:02}.{:03}", seconds / 60, seconds % 60, self.0.subsec_millis())
    }
}

pub(crate) fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_is_rounded_once() {
        let race = crate::play::tests::solo_race();
        let outcome = Outcome { length_m: 1285.46, ..Outcome::of(&race, Duration::ZERO) };
        assert!(outcome.to_string().starts_with("Stadium, 1285 m"));
        assert_eq!(serde_json::to_value(&outcome).unwrap()["length_m"], 1285.5);
    }

    #[test]
    fn a_medals_time_is_shown_as_its_track_writes_it() {
        assert_eq!(LapTime::of_medal(61.3).to_string(), "1:01.300");
    }
}
