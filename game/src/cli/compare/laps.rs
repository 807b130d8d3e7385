//! Finds a lap in a replay or in telemetry.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail};
use chicane_content::{paths, tr};
use chicane_data::json::read_file;
use chicane_data::table::{self, Column};
use chicane_race::{LapPoint, LapTrace};

use crate::cli::replay::{car_numbered, is_replay};
use crate::store::read_replay;

pub(super) struct Lap {
    pub(super) trace: LapTrace,
    /// Its driver and car, or its file. It is safe to print.
    pub(super) name: String,
    /// From 1.
    pub(super) number: usize,
    /// Telemetry does not name it.
    pub(super) track: Option<String>,
}

impl Lap {
    /// `car` and `lap` count from 1. With none, it is the file's own car, and its quickest lap.
    pub(super) fn read(
        path: &Path,
        car: Option<usize>,
        lap: Option<usize>,
    ) -> anyhow::Result<Self> {
        match is_replay(path) {
            true => Self::of_replay(path, car, lap),
            false => Self::of_telemetry(path, lap),
        }
    }

    pub(super) fn label(&self) -> String {
        tr!("compare-lap", who = &self.name, lap = self.number)
    }

    fn of_replay(path: &Path, car: Option<usize>, lap: Option<usize>) -> anyhow::Result<Self> {
        let (replay, file) = (read_replay(path)?, paths::shown(path));
        let car = car_numbered(&replay, car).context(file.clone())?;
        let whose = format!("{file}: {}", replay.driver(car));
        let lap = chosen(lap, replay.laps(car).count(), replay.best_lap(car), &whose)?;
        let race = replay.race().context(file)?;
        let trace = replay.lap_trace(race.track(), car, lap);
        let title = chicane_data::printable(&replay.spec(car).name);
        Ok(Self {
            trace: trace.with_context(|| format!("{whose} drove only part of lap {}", lap + 1))?,
            name: format!("{} ({title})", replay.driver(car)),
            number: lap + 1,
            track: Some(replay.track_name()),
        })
    }

    fn of_telemetry(path: &Path, lap: Option<usize>) -> anyhow::Result<Self> {
        let needed = |name, range| Column { name, range, default: None, rises: false };
        let columns = [
            Column { rises: true, ..needed("race_time", -1e3..=1e6) },
            Column { rises: true, ..needed("lap_began", 0.0..=1e6) },
            needed("lap_length", 1.0..=1e6),
            needed("distance", -1e9..=1e9),
            needed("x", -1e6..=1e6),
            needed("z", -1e6..=1e6),
            needed("speed", 0.0..=1e3),
            needed("throttle", 0.0..=1.0),
            needed("brake", 0.0..=1.0),
        ];
        let file = paths::shown(path);
        let rows =
            table::read_among_others(&file, &read_file(path)?, &columns).map_err(|report| {
                anyhow::anyhow!("{report}\nA lap is a replay, or a file from `--telemetry`")
            })?;
        let point = |&[time, _, _, distance, x, z, speed, throttle, brake]: &[f64; 9]| {
            let mut point = LapPoint::default();
            (point.time, point.distance) = (time, distance);
            (point.place, point.speed) = (glam::dvec2(x, z).as_vec2(), speed as f32);
            (point.throttle, point.brake) = (throttle as f32, brake as f32);
            point
        };
        let log: Vec<_> = rows.iter().map(point).collect();
        let mut lines: Vec<_> =
            rows.iter().map(|row| Duration::from_millis((row[1] * 1e3).round() as u64)).collect();
        lines.dedup();
        let times: Vec<_> = lines.array_windows().map(|[began, ended]| *ended - *began).collect();
        let lap = chosen(lap, times.len(), (0..times.len()).min_by_key(|&lap| times[lap]), &file)?;
        let trace = LapTrace::cut(&log, (lap, lines[lap], times[lap]), rows[0][2] as f32);
        Ok(Self {
            trace: trace.with_context(|| format!("{file} has only part of lap {}", lap + 1))?,
            name: paths::name_of(path),
            number: lap + 1,
            track: None,
        })
    }
}

/// From 0: the lap that is `wanted`, from 1, or else the `best` of so many.
fn chosen(
    wanted: Option<usize>,
    count: usize,
    best: Option<usize>,
    whose: &str,
) -> anyhow::Result<usize> {
    match (wanted, best) {
        (_, None) => bail!("{whose} has no complete lap"),
        (Some(lap), _) if lap > count => bail!("{whose} has no lap {lap}; the last is {count}"),
        (Some(lap), _) => Ok(lap - 1),
        (None, Some(best)) => Ok(best),
    }
}
