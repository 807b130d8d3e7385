//! `chicane compare`: two laps by distance.

mod laps;

use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use chicane_content::{paths, rounded};
use chicane_engine::Frame;
use chicane_engine::overlay::Overlay;
use chicane_race::{Comparison, LapPoint};
use chicane_view::hud::{Layout, Pen};
use chicane_view::{LapChart, LapTime};
use laps::Lap;
use serde::Serialize;

use super::language::LanguageFlag;
use super::output;
use super::size::Size;

/// Plot two laps by distance, and show where the time went
///
/// Each is the quickest lap of a replay's own car or of telemetry, unless the flags say otherwise.
#[derive(clap::Args)]
pub(super) struct Args {
    /// A replay, or a CSV of telemetry
    a: PathBuf,
    /// The one to hold it against. It may be the same file
    b: PathBuf,
    /// The picture to write, or - for standard output
    #[arg(short, long, value_name = "PNG", required_unless_present = "json")]
    output: Option<PathBuf>,
    /// Which car of each replay, from 1 in order of entry
    #[arg(long, value_name = "A,B", value_parser = pair)]
    cars: Option<[usize; 2]>,
    /// Which lap of each, from 1
    #[arg(long, value_name = "A,B", value_parser = pair)]
    laps: Option<[usize; 2]>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1600x900")]
    size: Size,
    #[command(flatten)]
    language: LanguageFlag,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn pair(text: &str) -> Result<[usize; 2], &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|&number| number > 0);
    let pair = text.split_once(',').and_then(|(a, b)| Some([number(a)?, number(b)?]));
    pair.ok_or("expected two numbers from 1 up, such as 1,2")
}

#[derive(Serialize)]
struct Summary {
    length_m: f64,
    /// Positive if A is the slower.
    gap_s: f64,
    a: LapSummary,
    b: LapSummary,
    sections: Vec<SectionSummary>,
    distance_m: Vec<f64>,
    gaps_s: Vec<f64>,
}

#[derive(Serialize)]
struct LapSummary {
    name: String,
    lap: usize,
    time_s: f64,
    speed: Vec<f64>,
    throttle: Vec<f64>,
    brake: Vec<f64>,
}

#[derive(Serialize)]
struct SectionSummary {
    from_m: f64,
    to_m: f64,
    lost_s: f64,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.language.speak_or_warn(None)?;
    let is_piped = args.output.as_deref().is_some_and(output::is_standard);
    anyhow::ensure!(!(is_piped && args.json), "the picture and the JSON cannot both be printed");
    let read = |which: usize, path: &PathBuf| {
        args.output.iter().try_for_each(|output| output::spare([&**path], output))?;
        Lap::read(path, args.cars.map(|it| it[which]), args.laps.map(|it| it[which]))
    };
    let laps = [read(0, &args.a)?, read(1, &args.b)?];
    let comparison = Comparison::new(&laps[0].trace, &laps[1].trace).with_context(|| {
        format!("{} and {} are not laps of one track", paths::shown(&args.a), paths::shown(&args.b))
    })?;
    let summary = Summary::of(&laps, &comparison);
    if let Some(path) = &args.output {
        let title = laps.iter().find_map(|lap| lap.track.clone()).unwrap_or_default();
        let chart = LapChart::new(comparison, title, laps.map(|lap| lap.label()));
        let mut png = Vec::new();
        draw(&chart, args.size).write_png(&mut png)?;
        output::save(path, &png)?;
    }
    if !is_piped {
        output::print(&summary, args.json)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn draw(chart: &LapChart, size: Size) -> Frame {
    let (mut frame, layout) = (Frame::new(size.width, size.height), Layout::shipped());
    let [red, green, blue, _] = layout.palette().panel.0;
    frame.pixels_mut().fill(u32::from_be_bytes([0, red, green, blue]));
    let mut overlay = Overlay::default();
    let canvas = &mut overlay.on(&mut frame);
    let unit = (canvas.size() / glam::vec2(1140.0, 640.0)).min_element();
    let room = canvas.size() / unit;
    let pen = &mut Pen { canvas, palette: layout.palette(), origin: glam::Vec2::ZERO, unit };
    chart.draw(pen, room, layout.units);
    frame
}

impl Summary {
    fn of(laps: &[Lap; 2], comparison: &Comparison) -> Self {
        let points = comparison.points();
        let [a, b] = [0, 1].map(|which| {
            let column = |of: fn(&LapPoint) -> f32| {
                points.iter().map(|pair| rounded(of(&pair[which]).into(), 2)).collect()
            };
            LapSummary {
                name: laps[which].name.clone(),
                lap: laps[which].number,
                time_s: rounded(laps[which].trace.time().as_secs_f64(), 3),
                speed: column(|point| point.speed),
                throttle: column(|point| point.throttle),
                brake: column(|point| point.brake),
            }
        });
        let sections = comparison.sections().into_iter().map(|section| SectionSummary {
            from_m: rounded(section.from, 1),
            to_m: rounded(section.to, 1),
            lost_s: rounded(section.lost, 3),
        });
        Self {
            length_m: rounded(laps[0].trace.length(), 1),
            gap_s: rounded(a.time_s - b.time_s, 3),
            a,
            b,
            sections: sections.collect(),
            distance_m: points.iter().map(|pair| rounded(pair[0].distance, 1)).collect(),
            gaps_s: (0..points.len()).map(|point| rounded(comparison.gap(point), 3)).collect(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (letter, lap) in [('A', &self.a), ('B', &self.b)] {
            let time = LapTime(std::time::Duration::from_millis((lap.time_s * 1e3).round() as u64));
            writeln!(out, "{letter}  {time}  {}, lap {}", lap.name, lap.lap)?;
        }
        writeln!(out, "\n  From       To   A loses")?;
        for SectionSummary { from_m, to_m, lost_s } in &self.sections {
            writeln!(out, "{from_m:>6.0} {to_m:>6.0} m {lost_s:>+7.3} s")?;
        }
        write!(out, "  The whole lap {:>+7.3} s", self.gap_s)
    }
}
