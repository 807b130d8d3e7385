//! `chicane generate`: a track from a seed.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use chicane_content::paths;
use chicane_system::files;
use chicane_tracks::{Recipe, Theme, TrackKind};
use serde::de::DeserializeOwned;

use super::output;

/// Make a track from a seed. The same seed gives the same file on every machine
#[derive(clap::Args)]
pub(super) struct Args {
    /// Any whole number from 0 up
    #[arg(long, value_name = "N")]
    seed: u64,
    /// circuit, stage or stunt
    #[arg(long, value_parser = named::<TrackKind>, default_value = "circuit")]
    kind: TrackKind,
    /// One of the track format's themes [default: by the seed]
    #[arg(long, value_parser = named::<Theme>)]
    theme: Option<Theme>,
    /// The track file to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

/// By the name that a track file gives it. The error lists those.
pub(super) fn named<T: DeserializeOwned>(name: &str) -> serde_json::Result<T> {
    serde_json::from_value(name.to_lowercase().replace('-', "_").into())
}

pub(super) fn run(Args { seed, kind, theme, output, force }: Args) -> anyhow::Result<ExitCode> {
    let mut recipe = Recipe::new(seed, kind);
    recipe.theme = theme;
    let track = recipe.generate();
    if output.as_os_str() == "-" {
        output::bytes(track.json().as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    }
    let (shown, bytes) = (paths::shown(&output), track.json().as_bytes());
    ensure!(force || !output.exists(), "{shown} exists already; add --force to replace it");
    let written =
        if force { files().replace(&output, bytes) } else { files().create(&output, bytes) };
    written.with_context(|| format!("cannot write {shown}"))?;
    output::line(format_args!("{shown}: {}. {}", track.name, track.description))?;
    Ok(ExitCode::SUCCESS)
}
