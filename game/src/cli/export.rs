//! `chicane export`: a track's centre line, edges and racing line, as CSV.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use chicane_content::car_library;
use chicane_content::track_library::TrackSource;
use chicane_race::{RacingLine, SpeedPlan};

use super::conditions::ConditionArgs;
use super::output;

const HEADER: &str = "distance,x,y,z,left_x,left_y,left_z,right_x,right_y,right_z,\
                      line_x,line_y,line_z,line_lateral,line_speed,width,curvature\n";

/// Write a track's centre line, edges and racing line as CSV
#[derive(clap::Args)]
pub(super) struct Args {
    /// A name from `chicane list`, or a track file
    track: Option<String>,
    /// The car that the racing line and its speeds are for [default: hatch]
    #[arg(long)]
    car: Option<String>,
    #[command(flatten)]
    conditions: ConditionArgs,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "CSV")]
    output: PathBuf,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let source = TrackSource::find(args.track.as_deref())?;
    let named = args.track.iter().chain(&args.car).map(Path::new);
    output::spare(named.chain(source.path()), &args.output)?;
    let track = source.load_in(args.conditions.chosen())?;
    let car = car_library::load(args.car.as_deref())?;
    let (road, line) = (track.road(), RacingLine::new(&track, car.body.width));
    let plan = SpeedPlan::new(&track, &car, line.points());
    let step = road.length() / (line.points().len() - usize::from(!road.is_loop())) as f32;

    let mut text = HEADER.to_owned();
    for (node, (&on_line, speed)) in line.points().iter().zip(plan.speeds()).enumerate() {
        let frame = road.frame_at(node as f32 * step);
        let across = frame.right * frame.half_width;
        write!(text, "{:.3}", node as f32 * step - track.start)?;
        for point in [frame.centre, frame.centre - across, frame.centre + across, on_line] {
            write!(text, ",{:.3},{:.3},{:.3}", point.x, point.y, point.z)?;
        }
        let (lateral, width) = ((on_line - frame.centre).dot(frame.right), 2.0 * frame.half_width);
        writeln!(text, ",{lateral:.3},{speed:.2},{width:.3},{:.6}", frame.curvature)?;
    }
    output::save(&args.output, text.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
