//! `chicane pack`: one file of a track or a car, to send to someone.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use chicane_content::{is_pack, pack, paths};
use chicane_system::{console, files};

use super::output;

/// Put a track or a car in one file, with its models, theme and sounds
#[derive(clap::Args)]
pub(super) struct Args {
    /// A file, a folder, or a name from `chicane list`
    #[arg(value_name = "TRACK|CAR")]
    subject: String,
    /// The pack to write, or - for standard output
    #[arg(short, long, value_name = "OUT.chicane", value_parser = pack_path)]
    output: PathBuf,
}

fn pack_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_fit = text == "-" || is_pack(text.as_ref());
    is_fit.then(|| text.into()).ok_or("a pack's name ends in `.chicane`")
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    output::spare([Path::new(&args.subject)], &args.output)?;
    let pack = pack::of(&pack::open(&args.subject)?)?;
    if !pack.report.faults.is_empty() {
        console::note(format_args!("it is packed despite these faults\n{}", pack.report));
    }
    if args.output == Path::new("-") {
        output::bytes(&pack.bytes)?;
        return Ok(ExitCode::SUCCESS);
    }
    let shown = paths::shown(&args.output);
    files().replace(&args.output, &pack.bytes).with_context(|| format!("cannot write {shown}"))?;
    let (count, size) = (pack.names.len(), pack.bytes.len().div_ceil(1000));
    let unit = if count == 1 { "file" } else { "files" };
    output::line(format_args!("{shown}: {}, {count} {unit} in {size} kB", pack.title))?;
    Ok(ExitCode::SUCCESS)
}
