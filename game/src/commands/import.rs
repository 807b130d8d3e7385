//! `chicane import`: from a circuit's outline to a track file.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use chicane_tracks::json::read_file;
use chicane_tracks::{ImportOptions, printable};

use crate::save;

/// Turn a circuit's outline (CSV, GeoJSON or GPX) into a track file
#[derive(clap::Args)]
pub(super) struct Args {
    /// The centre line to read
    file: PathBuf,
    /// The track file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
    /// The road's width in metres, in place of the file's
    #[arg(long, value_name = "METRES", value_parser = |text: &str| within(text, 4.0..=60.0))]
    width: Option<f64>,
    /// Multiply lengths and heights, but not the width
    #[arg(long, value_name = "FACTOR", value_parser = |text: &str| within(text, 1e-6..=1e6))]
    scale: Option<f64>,
    /// Race the other way round
    #[arg(long)]
    reverse: bool,
    /// Which line to take from a file with several: its number or name
    #[arg(long, value_name = "NUMBER|NAME")]
    feature: Option<String>,
    /// Join the ends, however far apart they are
    #[arg(long = "loop", conflicts_with = "stage")]
    is_loop: bool,
    /// Leave the ends open, however close they are
    #[arg(long)]
    stage: bool,
}

fn within(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { file, output, force, width, scale, reverse, feature, is_loop, stage } = args;
    let shown = printable(&output.to_string_lossy());
    let bytes = read_file(&file)?;
    let is_source =
        output.canonicalize().is_ok_and(|it| file.canonicalize().is_ok_and(|file| file == it));
    ensure!(!is_source, "{shown} is the file being read; give the track another name");
    ensure!(force || !output.exists(), "{shown} exists already; add --force to replace it");

    let is_loop = (is_loop || stage).then_some(is_loop);
    let options = ImportOptions { width, scale, reverse, feature, is_loop };
    let mut imported = chicane_tracks::import(&file.to_string_lossy(), &bytes, &options)?;
    let write = if force { save::replace } else { save::create };
    write(&output, imported.json.as_bytes()).with_context(|| format!("cannot write {shown}"))?;

    imported.notes.iter().for_each(|note| eprintln!("note: {note}"));
    if let Some(track) = &imported.draft.track {
        let kind = if track.road().is_loop() { "loop" } else { "stage" };
        let (length, points) = (track.lap_length(), track.points().len());
        println!("{shown}: {}, a {kind} of {length:.0} m through {points} points", track.name);
    }
    let report = &mut imported.draft.report;
    if !report.faults.is_empty() {
        report.file.clone_from(&shown);
        eprintln!("{report}");
    }
    ensure!(!report.has_errors(), "{shown} was written, but needs mending: try `chicane edit`");
    Ok(ExitCode::SUCCESS)
}
