//! Controls from a CSV file, for `--inputs`: a table that somebody wrote, or telemetry.

use std::path::Path;

use chicane_data::json::read_file;
use chicane_data::table::{self, Column};
use chicane_data::{Report, decode_text};
use chicane_physics::{Controls, TICK_RATE};
use chicane_race::{COUNTDOWN, Race};
use chicane_tracks::GRID_SLOTS;

/// A time written to a few decimals still falls on the tick that it means. In seconds.
const ROUNDING: f64 = 6e-4;
/// A header lies within so many bytes of a file's beginning.
const HEAD: usize = 16 << 10;

pub(crate) struct Script {
    /// Each row's time and controls, in order of time.
    rows: Vec<(f64, Controls)>,
    pub(crate) recorded: Option<Recorded>,
}

/// Whose telemetry a script is.
#[derive(Clone, Copy)]
pub(crate) struct Recorded {
    pub(crate) car: usize,
    /// Rivals give a player more room than each other.
    pub(crate) is_player: bool,
}

fn needed(name: &'static str, range: std::ops::RangeInclusive<f64>) -> Column {
    Column { name, range, default: None, rises: false }
}

fn optional(name: &'static str, range: std::ops::RangeInclusive<f64>) -> Column {
    Column { default: Some(0.0), ..needed(name, range) }
}

fn levers([steer, throttle, brake, handbrake]: [f64; 4]) -> Controls {
    Controls::new(steer as f32, throttle as f32, brake as f32).with_handbrake(handbrake as f32)
}

impl Script {
    pub(crate) fn read(path: &Path) -> Result<Self, Report> {
        let (file, bytes) = (path.to_string_lossy(), read_file(path)?);
        let head = decode_text(&bytes[..bytes.len().min(HEAD)]).to_lowercase();
        match ["brake_fl", "grid_time"].iter().any(|column| head.contains(column)) {
            true => Self::of_telemetry(&file, &bytes),
            false => Self::of_table(&file, &bytes),
        }
    }

    fn of_table(file: &str, bytes: &[u8]) -> Result<Self, Report> {
        let columns = [
            Column { rises: true, ..needed("time", -f64::from(COUNTDOWN)..=1e6) },
            needed("steer", -1.0..=1.0),
            needed("throttle", 0.0..=1.0),
            needed("brake", 0.0..=1.0),
            optional("handbrake", 0.0..=1.0),
            optional("reset", 0.0..=1.0),
            optional("shift_up", 0.0..=1.0),
            optional("shift_down", 0.0..=1.0),
            optional("use_item", 0.0..=1.0),
            optional("next_tyres", 0.0..=1.0),
        ];
        let convert = |[time, steer, throttle, brake, handbrake, buttons @ ..]: [f64; 10]| {
            let mut controls = levers([steer, throttle, brake, handbrake]);
            [
                controls.reset,
                controls.shift_up,
                controls.shift_down,
                controls.use_item,
                controls.next_tyres,
            ] = buttons.map(|it| it >= 0.5);
            (time, controls)
        };
        let rows = table::read(file, bytes, &columns)?.into_iter().map(convert).collect();
        Ok(Self { rows, recorded: None })
    }

    fn of_telemetry(file: &str, bytes: &[u8]) -> Result<Self, Report> {
        let columns = [
            Column { rises: true, ..needed("time", 0.0..=1e6) },
            needed("steer", -1.0..=1.0),
            needed("throttle", 0.0..=1.0),
            needed("brake", 0.0..=1.0),
            optional("handbrake", 0.0..=1.0),
            optional("buttons", 0.0..=255.0),
            optional("grid_time", -f64::from(COUNTDOWN)..=0.0),
            optional("grid_steer", -1.0..=1.0),
            optional("grid_throttle", 0.0..=1.0),
            optional("grid_brake", 0.0..=1.0),
            optional("grid_handbrake", 0.0..=1.0),
            optional("grid_buttons", 0.0..=255.0),
            Column { default: Some(1.0), ..needed("car", 1.0..=GRID_SLOTS as f64) },
            Column { default: Some(1.0), ..needed("player", 0.0..=1.0) },
        ];
        let table = table::read_among_others(file, bytes, &columns)?;
        let controls = |row: &[f64]| {
            let mut steps = levers([row[1], row[2], row[3], row[4]]).to_steps();
            steps[4] = row[5] as i32;
            Controls::from_steps(steps)
        };
        let on_grid =
            table.iter().filter(|row| row[6] < 0.0).map(|row| (row[6], controls(&row[6..])));
        let mut rows: Vec<_> = on_grid.collect();
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        rows.dedup();
        // A row is written after the tick that its controls drove.
        let rate = f64::from(TICK_RATE);
        let began = |time: f64| ((time * rate).round() - 1.0).max(0.0) / rate;
        rows.extend(table.iter().map(|row| (began(row[0]), controls(row))));
        let [.., car, player] = table.first().copied().unwrap_or([1.0; 14]);
        Ok(Self {
            rows,
            recorded: Some(Recorded { car: car as usize - 1, is_player: player >= 0.5 }),
        })
    }

    /// For the tick that begins `clock` seconds after the green light. A row holds until the next.
    pub(crate) fn at(&self, clock: f64) -> Controls {
        let begun = self.rows.partition_point(|row| row.0 <= clock + ROUNDING);
        begun.checked_sub(1).map(|row| self.rows[row].1).unwrap_or_default()
    }

    /// The car that it drives in a race's next tick, and its controls. A table drives the first car
    /// to its finish. Telemetry drives its own car for as long as it has rows, but not in qualifying.
    pub(crate) fn drives(&self, race: &Race) -> Option<(usize, Controls)> {
        let Some(Recorded { car, .. }) = self.recorded else {
            let car = &race.cars()[0];
            return (!car.has_finished()).then(|| (0, self.at(race.clock() - race.start_of(car))));
        };
        let has_rows = self.rows.last().is_some_and(|last| race.clock() <= last.0 + ROUNDING);
        (has_rows && !race.rules().qualifying).then(|| (car, self.at(race.clock())))
    }
}
