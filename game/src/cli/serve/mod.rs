//! `chicane serve`: a dedicated server.

mod settings;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, anyhow};
use chicane_content::{paths, tr};
use chicane_data::json::Document;
use chicane_net::{DEFAULT_PORT, Server};
use chicane_race::{Race, Replay};
use chicane_server::WebServer;
use log::{error, info};
pub(super) use settings::Settings;

use super::console::Console;
use super::output;
use crate::play::Outcome;
use crate::store;

/// Host online races, with no window or sound
///
/// Each race's result is printed and its replay saved. Ctrl+C or SIGTERM stops the server cleanly.
#[derive(clap::Args)]
pub(super) struct Args {
    /// A JSON file of these settings. Flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// Take orders on standard input: players, say TEXT, remove NAME
    #[arg(long)]
    console: bool,
    /// Print each result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let file = args.config.map(|path| Settings::decode(&Document::read(&path)?, &path));
    let Ok(file) = file.transpose().inspect_err(crate::diagnostics::error_in_private_file) else {
        return Ok(ExitCode::FAILURE);
    };
    let settings = args.settings.over(file.unwrap_or_default());
    let bind: SocketAddr =
        chicane_net::parse_bind(settings.bind.as_deref().unwrap_or(&DEFAULT_PORT.to_string()))
            .map_err(|why| anyhow!(why))?;
    let (rotation, password) = (settings.rotation()?, settings.password.as_deref().unwrap_or(""));
    let replays =
        settings.replays.clone().or_else(|| paths::user_data("replays")).unwrap_or_default();
    std::fs::create_dir_all(&replays)
        .with_context(|| format!("replays cannot be saved in {}", paths::shown(&replays)))?;

    crate::diagnostics::log_to_stderr();
    if let Some(path) = &settings.log {
        crate::diagnostics::log_to_file(path)
            .with_context(|| format!("the log cannot be written to {}", paths::shown(path)))?;
    }

    let is_stopped = Arc::new(AtomicBool::new(false));
    let stop = is_stopped.clone();
    ctrlc::set_handler(move || stop.store(true, Ordering::Relaxed))?;
    let mut server = Server::open(bind, password, rotation)
        .with_context(|| format!("cannot listen on {bind}"))?;
    let mut web = None;
    if let Some(options) = settings.web_options()? {
        let (started, socket) = WebServer::start(options, settings.catalogue()?)?;
        server.take_web_sockets(socket);
        web.insert(started).report(server.stats());
    }
    if !settings.unlisted {
        server.list_nearby(&settings.listed_as.unwrap_or_else(|| tr!("net-dedicated")));
    }
    let addresses: Vec<_> =
        chicane_net::addresses_of(server.address()).iter().map(ToString::to_string).collect();
    info!("Listening on {}. Players join at {}", server.address(), addresses.join(" or "));
    web.iter().for_each(|web| info!("The leaderboards are at http://{}", web.address()));
    if let Some(web) = web.as_ref().filter(|_| settings.web.is_some()) {
        info!("A browser joins at http://{}/#join", web.address());
    }

    let keep = |race: &Race, replay: Replay| {
        match store::add_replay(&replays, &replay) {
            Ok(path) => {
                info!("The race is over. Its replay is {}", paths::shown(&path))
            }
            Err(why) => error!("The race is over, and {why}"),
        }
        let outcome = Outcome::of(race, Duration::from_secs_f64(race.clock().max(0.0)));
        output::print(&outcome, args.json)
            .unwrap_or_else(|error| error!("The result cannot be printed: {error}"));
    };
    let console = args.console.then(Console::open);
    let goes_on = |server: &mut Server| {
        console.iter().for_each(|console| console.update(server));
        web.iter().for_each(|web| web.report(server.stats()));
        !is_stopped.load(Ordering::Relaxed)
    };
    server.run(goes_on, keep);
    drop(web);
    info!("The server has stopped");
    Ok(ExitCode::SUCCESS)
}
