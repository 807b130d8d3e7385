//! Controls from a CSV file, for `--inputs`.

use std::path::Path;

use chicane_data::Report;
use chicane_data::json::read_file;
use chicane_data::table::{self, Column};
use chicane_physics::Controls;
use chicane_race::COUNTDOWN;

/// A time written to a few decimals still falls on the tick that it means. In seconds.
const ROUNDING: f64 = 6e-4;

/// Each row's time and controls, in order of time.
pub(crate) struct Script(Vec<(f64, Controls)>);

impl Script {
    pub(crate) fn read(path: &Path) -> Result<Self, Report> {
        let needed = |name, range| Column { name, range, default: None, rises: false };
        let optional = |name| Column { default: Some(0.0), ..needed(name, 0.0..=1.0) };
        let columns = [
            Column { rises: true, ..needed("time", -f64::from(COUNTDOWN)..=1e6) },
            needed("steer", -1.0..=1.0),
            needed("throttle", 0.0..=1.0),
            needed("brake", 0.0..=1.0),
            optional("handbrake"),
            optional("reset"),
            optional("shift_up"),
            optional("shift_down"),
            optional("use_item"),
            optional("next_tyres"),
        ];
        let rows = table::read(&path.to_string_lossy(), &read_file(path)?, &columns)?;
        let convert = |[time, levers @ ..]: [f64; 10]| {
            let [steer, throttle, brake, handbrake, buttons @ ..] = levers.map(|it| it as f32);
            let mut controls = Controls::new(steer, throttle, brake).with_handbrake(handbrake);
            [
                controls.reset,
                controls.shift_up,
                controls.shift_down,
                controls.use_item,
                controls.next_tyres,
            ] = buttons.map(|it| it >= 0.5);
            (time, controls)
        };
        Ok(Self(rows.into_iter().map(convert).collect()))
    }

    /// For the tick that begins `clock` seconds after the green light. A row holds until the next.
    pub(crate) fn at(&self, clock: f64) -> Controls {
        let begun = self.0.partition_point(|row| row.0 <= clock + ROUNDING);
        begun.checked_sub(1).map(|row| self.0[row].1).unwrap_or_default()
    }
}
