//! `chicane dyno`: a car's figures, measured by driving it.

use std::fmt;
use std::process::ExitCode;

use chicane_content::{car_library, rounded};
use chicane_physics::Dyno;
use serde::Serialize;

use super::output;

/// Measure a car by driving it on a proving ground
#[derive(clap::Args)]
pub(super) struct Args {
    /// A name from `chicane list`, or a car file
    car: Option<String>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Figures {
    car: String,
    zero_to_100_s: Option<f64>,
    brake_100_to_0_m: f64,
    skidpad_g: f64,
    top_speed_kmh: f64,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let car = car_library::load(args.car.as_deref())?;
    let dyno = Dyno::measure(&car);
    let figures = Figures {
        car: car.name.clone(),
        zero_to_100_s: dyno.zero_to_100.map(|time| rounded(time.into(), 2)),
        brake_100_to_0_m: rounded(dyno.brake_100_to_0.into(), 1),
        skidpad_g: rounded(dyno.skidpad.into(), 2),
        top_speed_kmh: rounded(f64::from(dyno.top_speed) * 3.6, 1),
    };
    output::print(&figures, args.json)?;
    Ok(ExitCode::SUCCESS)
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sprint = self.zero_to_100_s.map_or("never".to_owned(), |time| format!("{time:.2} s"));
        writeln!(out, "{}", self.car)?;
        writeln!(out, "  0 to 100 km/h  {sprint}")?;
        writeln!(out, "  100 to 0 km/h  {:.1} m", self.brake_100_to_0_m)?;
        writeln!(out, "  Skidpad        {:.2} g", self.skidpad_g)?;
        write!(out, "  Top speed      {:.0} km/h", self.top_speed_kmh)
    }
}
