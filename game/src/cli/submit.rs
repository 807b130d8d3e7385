//! `chicane submit`: a lap to a server's leaderboards.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, anyhow};
use chicane_content::paths;
use chicane_net::boards::{BoardClient, Posted};
use chicane_race::Replay;
use chicane_view::LapTime;

use super::output;
use crate::store::{self, Store};

/// Send a replay's best lap to a server's leaderboards
///
/// It is signed with your key, which is made if you have none. The first key to use a name keeps it.
#[derive(clap::Args)]
pub(super) struct Args {
    /// A replay of one car, or - for standard input
    replay: PathBuf,
    /// The server [default: as in the settings]
    #[arg(long, value_name = "URL")]
    to: Option<String>,
    /// The driver's name [default: as in the replay]
    #[arg(long)]
    name: Option<String>,
    /// Print the server's answer as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let store = Store::in_user_folders();
    let chosen = Some(store.settings.online.boards.clone()).filter(|url| !url.trim().is_empty());
    let url = args.to.or(chosen).context("no server is chosen: give one with --to URL")?;
    let client = BoardClient::new(&url).map_err(|why| anyhow!(why))?;
    let mut replay = match args.replay.to_str() {
        Some("-") => read_standard_input().context("standard input")?,
        _ => store::read_replay(&args.replay)?,
    };
    args.name.iter().for_each(|name| replay.set_driver(replay.own_car(), name));
    let key = store::driver_key(store.data_folder()).map_err(|why| anyhow!(why))?;
    let posted = client.submit(replay, &key).with_context(|| paths::shown(&args.replay))?;
    let Posted { track, car, lap, .. } = &posted;
    let standing = match lap.place {
        Some(place) => format!("number {place} on the board"),
        None => "stored, with no new place on the board".to_owned(),
    };
    let text = format!("{}, {} at {track} in {car}: {standing}", lap.driver, LapTime(lap.time()));
    output::line(if args.json { serde_json::to_string_pretty(&posted)? } else { text })?;
    Ok(ExitCode::SUCCESS)
}

fn read_standard_input() -> anyhow::Result<Replay> {
    use std::io::Read;
    /// In bytes: more than any replay, so that an endless pipe ends.
    const LARGEST: u64 = 256 << 20;
    let mut bytes = Vec::new();
    std::io::stdin().take(LARGEST).read_to_end(&mut bytes)?;
    Ok(Replay::from_bytes(&bytes)?)
}
