//! `chicane replay`: watching a recorded race, or proving it.

use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, anyhow};
use serde::Serialize;

use super::output;
use super::window::WindowArgs;
use crate::diagnosis::Progress;
use crate::outcome::Outcome;
use crate::paths;
use crate::store::{self, Store};

/// Watch a replay, or prove its times
#[derive(clap::Args)]
pub(super) struct Args {
    /// A file from `sim --record`, or from `replays` or `ghosts` in your data folder
    file: PathBuf,
    /// Run its inputs again with no window, and compare
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    window: WindowArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary {
    #[serde(flatten)]
    outcome: Outcome,
    verified: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (replay, name) = (Arc::new(store::read_replay(&args.file)?), paths::shown(&args.file));
    let began = Instant::now();
    let race = if args.verify {
        let progress = Progress::new("Verifying");
        replay.verify_telling(|share| progress.set(share)).context(name)?
    } else {
        let (mut game, _) = args.window.game(Store::usual(), None);
        game.watch(replay.clone()).map_err(|why| anyhow!(why))?;
        args.window.run(&mut game)?;
        game.close();
        let mut race = replay.race().context(name)?;
        replay.show(&mut race, replay.ticks());
        race
    };
    let outcome = Outcome::of(&race, began.elapsed()).with_hash(replay.state_hash());
    output::print(&Summary { outcome, verified: args.verify }, args.json)?;
    Ok(ExitCode::SUCCESS)
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{}{}",
            self.outcome,
            if self.verified { "\nThe inputs give exactly this race." } else { "" }
        )
    }
}
