//! `chicane saves`: taking a player's saves to and from a browser or another machine.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use chicane_content::paths;
use chicane_system::files;

use super::output;
use crate::store::Store;

/// Export your settings, records, career, ghosts, replays, tracks and cars as one zip, or import them
#[derive(clap::Args)]
pub(super) struct Args {
    /// Which way
    #[arg(value_enum)]
    direction: Direction,
    /// The zip file
    file: PathBuf,
}

#[derive(Clone, clap::ValueEnum)]
enum Direction {
    /// Write a new zip file
    Export,
    /// Add its saves to yours, which loses neither
    Import,
}

pub(super) fn run(Args { direction, file }: Args) -> anyhow::Result<ExitCode> {
    let (mut store, shown) = (Store::in_user_folders(), paths::shown(&file));
    match direction {
        Direction::Export => {
            let zip = store.export().map_err(|why| anyhow!(why))?;
            files().create_private(&file, &zip).with_context(|| format!("cannot write {shown}"))?;
            output::line(format_args!("{shown}: {} kB", zip.len().div_ceil(1000)))?;
        }
        Direction::Import => {
            let count = store.import(&file).map_err(|why| anyhow!(why))?;
            output::line(format_args!(
                "{}",
                chicane_content::tr!("saves-imported", count = count)
            ))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
