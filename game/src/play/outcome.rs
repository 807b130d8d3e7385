//! A race's result, for scripts and for people.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use chicane_content::{medals, rounded};
use chicane_physics::CarSpec;
use chicane_race::{Medal, Race, ShippedCar};
use chicane_view::LapTime;
use serde::{Serialize, Serializer};

use crate::columns::{pad, width};

#[derive(Serialize)]
pub(crate) struct Outcome {
    track: String,
    #[serde(serialize_with = "to_the_decimetre")]
    length_m: f64,
    simulated_s: f64,
    wall_s: f64,
    state_hash: String,
    /// Whether this is the lap that sets a grid.
    qualifying: bool,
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
    shipped_car: Option<&'static str>,
    /// 1 is pole.
    grid: usize,
    laps_down: u32,
    mistakes: u32,
    penalty_s: f64,
    pit_stops: u32,
    /// Only in a drift event.
    #[serde(skip_serializing_if = "Option::is_none")]
    drift_points: Option<u32>,
    /// Only where it was asked for. Then it is null for no medal.
    #[serde(skip_serializing_if = "Option::is_none")]
    medal: Option<Option<Medal>>,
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
            shipped_car: ShippedCar::of(car.spec()).map(|shipped| shipped.name),
            grid: car.grid_place(),
            laps_down: race.laps_down(car),
            mistakes: car.mistakes(),
            penalty_s: exact(&car.penalty()),
            pit_stops: car.pit_stops(),
            drift_points: race.rules().drift.then(|| car.drift().points()),
            medal: None,
        });
        Self {
            track: race.track().name.clone(),
            length_m: race.track().lap_length().into(),
            simulated_s: rounded(race.clock().max(0.0), 3),
            wall_s: rounded(wall.as_secs_f64(), 4),
            state_hash: format!("{:016x}", race.state_hash()),
            qualifying: race.rules().qualifying,
            cars: cars.collect(),
        }
    }

    /// Judges each car's laps, which takes some tenths of a second for each kind of car. `first` is
    /// the first car before its set-up.
    pub(crate) fn with_medals(mut self, race: &Race, first: &Arc<CarSpec>) -> Self {
        for (number, (outcome, car)) in self.cars.iter_mut().zip(race.cars()).enumerate() {
            let (laps, spec) = (car.timing().laps(), if number == 0 { first } else { car.spec() });
            let counts = !laps.is_empty() && race.rules().allows_records();
            let times = counts.then(|| medals::of(race.track(), spec)).flatten();
            outcome.medal = Some(times.and_then(|it| it.won_by(laps.iter().copied().enumerate())));
        }
        self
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
        let session = if self.qualifying { ", qualifying" } else { "" };
        writeln!(out, "{}, {:.0} m{session}\n", self.track, self.length_m)?;
        let widest = |of: fn(&CarOutcome) -> &str| width(self.cars.iter().map(of));
        let (names, models) = (widest(|it| &it.name).max(10), widest(|it| &it.car).max(14));
        write!(out, "    {:names$} {:models$} ", "Driver", "Car")?;
        writeln!(out, "      Time   Best lap  Laps  Resets  Walls  Grid  Stops  Penalty")?;
        let mut cars: Vec<_> = self.cars.iter().collect();
        cars.sort_by_key(|car| car.place);
        for outcome in cars {
            let CarOutcome { place, name, car, time_s, laps, resets, wall_hits, .. } = outcome;
            let CarOutcome { grid, laps_down, penalty_s, pit_stops, .. } = outcome;
            let shown = |time: Option<f64>| {
                time.map_or("-".to_owned(), |it| {
                    format!("{:#}", LapTime(Duration::from_secs_f64(it + 1e-4)))
                })
            };
            let (time, best) = (shown(*time_s), shown(laps.iter().copied().reduce(f64::min)));
            let time = match laps_down {
                0 => time,
                1 => "+1 lap".to_owned(),
                laps => format!("+{laps} laps"),
            };
            let laps = laps.len();
            write!(out, "{place:>2}  {} {} ", pad(name, names), pad(car, models))?;
            write!(out, "{time:>10} {best:>10}  {laps:>4}  {resets:>6}  {wall_hits:>5}")?;
            write!(out, "  {grid:>4}  {pit_stops:>5}  {penalty_s:>7.1}")?;
            outcome.drift_points.map_or(Ok(()), |points| write!(out, "  {points} points"))?;
            outcome.medal.flatten().map_or(Ok(()), |medal| write!(out, "  {medal:?}"))?;
            writeln!(out)?;
        }
        let Self { simulated_s, wall_s, state_hash, .. } = self;
        write!(out, "\n{simulated_s:.1} s raced in {wall_s:.2} s; state hash {state_hash}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_is_rounded_once() {
        let race = crate::test_races::solo_race();
        let outcome = Outcome { length_m: 1285.46, ..Outcome::of(&race, Duration::ZERO) };
        assert!(outcome.to_string().starts_with("Stadium, 1285 m"));
        assert_eq!(serde_json::to_value(&outcome).unwrap()["length_m"], 1285.5);
    }
}
