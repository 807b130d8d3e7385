//! `chicane link`: a challenge to beat a replay's lap.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::anyhow;
use chicane_content::link::{Link, NO_SITE};
use chicane_content::{challenge, paths};

use super::output;
use crate::store;

/// Print a link that challenges others to beat a lap
#[derive(clap::Args)]
pub(super) struct Args {
    /// A replay of one car alone, such as a time trial
    replay: PathBuf,
    /// The web page that the link opens [default: none; it is pasted into the game]
    #[arg(long, value_name = "URL")]
    site: Option<String>,
}

pub(super) fn run(Args { replay, site }: Args) -> anyhow::Result<ExitCode> {
    let text = challenge::of(&store::read_replay(&replay)?);
    let link = Link::Challenge(text.map_err(|why| anyhow!("{}: {why}", paths::shown(&replay)))?);
    output::line(format_args!("{}", link.at(site.as_deref().unwrap_or(NO_SITE))))?;
    Ok(ExitCode::SUCCESS)
}
