//! `chicane boards`: an operator's commands, on the leaderboards' file.

use std::path::PathBuf;
use std::process::ExitCode;

use chicane_content::paths;
use chicane_data::{printable, quoted};
use chicane_net::boards::PublicKey;
use chicane_server::{Database, StoredLap};
use chicane_view::LapTime;

use super::output;
use crate::columns;

/// Look after a server's leaderboards, even while it runs
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
    /// The leaderboards' file [default: boards.sqlite in your data folder]
    #[arg(long, value_name = "FILE", global = true)]
    database: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show the latest laps, with their numbers and keys
    List {
        /// Only this driver's
        #[arg(long, value_name = "NAME")]
        driver: Option<String>,
        /// How many
        #[arg(long, value_name = "N", default_value_t = 20)]
        limit: u32,
        /// Print them as JSON
        #[arg(long)]
        json: bool,
    },
    /// Take a lap off its board, for good
    Remove {
        /// Its number
        lap: i64,
    },
    /// Hide a key's laps, and refuse any more
    Ban {
        /// 64 hex digits
        #[arg(value_parser = key)]
        key: PublicKey,
    },
    /// Undo a ban
    Unban {
        /// 64 hex digits
        #[arg(value_parser = key)]
        key: PublicKey,
    },
    /// Let the next key that uses a name have it
    Release {
        /// A driver's
        name: String,
    },
    /// Write a whole copy, which `serve --database` can use as it is
    Backup {
        /// It must not be there yet
        file: PathBuf,
    },
}

fn key(text: &str) -> Result<PublicKey, &'static str> {
    PublicKey::from_hex(text).ok_or("a key is 64 hex digits, as `chicane boards list` shows it")
}

/// The file that is given, or else the usual one.
pub(super) fn database_path(given: Option<PathBuf>) -> PathBuf {
    const NAME: &str = "boards.sqlite";
    given.or_else(|| paths::user_data(NAME)).unwrap_or(NAME.into())
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut database = Database::open(&database_path(args.database))?;
    output::line(match args.action {
        Action::List { driver, limit, json } => {
            let laps = database.latest(driver.as_deref(), limit)?;
            if json { serde_json::to_string_pretty(&laps)? } else { table(laps) }
        }
        Action::Remove { lap } => database.remove(lap).map(|()| format!("Lap {lap} is removed"))?,
        Action::Ban { key } => {
            format!("The key is banned. Laps hidden: {}", database.set_banned(key, true)?)
        }
        Action::Unban { key } => {
            format!("The ban is lifted. Laps shown again: {}", database.set_banned(key, false)?)
        }
        Action::Release { name } => {
            database.release(&name).map(|()| format!("The name {} is free", quoted(&name)))?
        }
        Action::Backup { file } => {
            database.back_up(&file).map(|()| format!("The copy is {}", paths::shown(&file)))?
        }
    })?;
    Ok(ExitCode::SUCCESS)
}

fn table(laps: Vec<StoredLap>) -> String {
    let heading = ["Lap", "Track", "Car", "Driver", "Time", "State", "Key"].map(String::from);
    let row = |StoredLap { track, car, state, lap, .. }| {
        let (time, key) = (LapTime(lap.time()).to_string(), lap.key.unwrap_or("unsigned".into()));
        [lap.id.to_string(), track, car, lap.driver, time, state, key].map(|cell| printable(&cell))
    };
    columns::table(&[heading].into_iter().chain(laps.into_iter().map(row)).collect::<Vec<_>>())
}
