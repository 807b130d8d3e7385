//! `chicane join`: to a server's lobby, in a window or with none.

use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail};
use chicane_data::printable;
use chicane_net::{Client, ConnectionStats, ConnectionStatus, Heat, Phase, Player};
use chicane_race::Difficulty;
use chicane_system::console;
use serde::Serialize;

use super::line_up::Level;
use super::output;
use super::window::WindowArgs;
use crate::input::Script;
use crate::play::{FrameReport, OnlineSession, Outcome};
use crate::store::Store;

/// With no window, it keeps the pace of one.
const FRAME: Duration = Duration::from_micros(16_667);

/// Join an online race
#[derive(clap::Args)]
pub(super) struct Args {
    /// The server. The port may be left out if it is 24420. A URL joins by WebSocket
    #[arg(value_name = "HOST:PORT")]
    address: String,
    /// Your name [default: as in the settings]
    #[arg(long)]
    name: Option<String>,
    /// One of the server's cars, by name [default: your last choice, or the server's first]
    #[arg(long)]
    car: Option<String>,
    /// The server's password
    #[arg(long, env = "CHICANE_PASSWORD", hide_env_values = true)]
    password: Option<String>,
    /// Be ready at once, let a rival drive your car, and quit after one race
    #[arg(long)]
    autopilot: bool,
    /// How hard the autopilot tries
    #[arg(long, value_name = "LEVEL", ignore_case = true, default_value = "hard")]
    difficulty: Level,
    /// Open no window, be ready at once, and quit with the first race's result
    #[arg(long)]
    headless: bool,
    /// With no window, drive from a CSV as `chicane sim` does
    #[arg(long, value_name = "CSV", requires = "headless", conflicts_with = "autopilot")]
    inputs: Option<PathBuf>,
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
    #[serde(flatten)]
    connection: Option<ConnectionStats>,
    #[serde(flatten)]
    frames: Option<FrameReport>,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let store = Store::in_user_folders();
    let player = Player {
        name: args.name.unwrap_or_else(|| store.settings.player_name()),
        car: args.car.unwrap_or_else(|| store.settings.race.cars[0].clone()),
        assists: if args.autopilot { Default::default() } else { store.settings.assists },
        livery: store.settings.livery,
        is_bot: args.autopilot || args.headless || store.settings.help.is_for(0, 1),
    };
    let (password, autopilot) =
        (args.password.unwrap_or_default(), args.autopilot.then(|| args.difficulty.into()));
    let summary = if args.headless {
        let script = args.inputs.as_deref().map(Script::read).transpose()?;
        let client = Client::join(&args.address, &password, player);
        Some(race_headless(client, (autopilot, script.as_ref()))?)
    } else {
        let mut game = args.window.game(store, None)?;
        game.show_lobby(OnlineSession::new(&args.address, &password, player, autopilot), password);
        args.window.run(&mut game)?;
        let report = game.close();
        if let Some(why) = report.lost_server.filter(|_| args.autopilot || report.race.is_none()) {
            bail!(why);
        }
        report.race.map(|it| Summary {
            outcome: it.outcome,
            connection: it.connection,
            frames: Some(it.frames),
        })
    };
    summary.map_or(Ok(()), |it| output::print(&it, args.json))?;
    Ok(ExitCode::SUCCESS)
}

/// Who drives when there is no window. With neither, the car stands still.
type Pilot<'a> = (Option<Difficulty>, Option<&'a Script>);

fn race_headless(mut client: Client, pilot: Pilot) -> anyhow::Result<Summary> {
    loop {
        let state = client.state();
        match (state.heat, state.status) {
            (Some(heat), _) => {
                if let Some(summary) = follow(&client, &heat, pilot)? {
                    return Ok(summary);
                }
            }
            (None, ConnectionStatus::Ended(why)) => bail!(why),
            (None, _) if state.lobby.is_some_and(|it| it.phase != Phase::Racing) => {
                client.set_ready(true)
            }
            _ => {}
        }
        sleep(FRAME);
    }
}

/// Returns none if the server has called another race, or given this player a car in this one.
fn follow(
    client: &Client,
    heat: &Heat,
    (autopilot, script): Pilot,
) -> anyhow::Result<Option<Summary>> {
    let (wanted, offer) = (&client.player().car, client.state().offer);
    let names: Vec<_> = offer.iter().flat_map(|it| &it.cars).map(|car| car.name.as_str()).collect();
    if !wanted.is_empty() && !names.iter().any(|name| name.eq_ignore_ascii_case(wanted)) {
        let (wanted, names) = (printable(wanted), names.join(", "));
        console::warn(format_args!(
            "the server has no car `{wanted}`, so this is the first of: {names}"
        ));
    }
    let mut race = heat.race().map_err(|why| anyhow!(why))?;
    let (mut sync, began) = (client.follow(heat, &race, autopilot), Instant::now());
    loop {
        let next_frame = Instant::now() + FRAME;
        for _ in 0..sync.catch_up(&mut race) {
            sync.tick(&mut race, |race| script.map(|it| it.at(race.clock())).unwrap_or_default());
        }
        sync.send(&race);
        let state = client.state();
        match (sync.end(), state.status) {
            (Some(Err(why)), _) => bail!("{why}"),
            (Some(Ok(())), _) => break,
            _ if heat.is_over() => {}
            (_, ConnectionStatus::Ended(why)) => bail!(why),
            _ if state.heat.as_ref() != Some(heat) => return Ok(None),
            _ => {}
        }
        sleep(next_frame.saturating_duration_since(Instant::now()));
    }
    if race.rules().qualifying {
        while client.state().heat.as_ref() == Some(heat) {
            if let ConnectionStatus::Ended(why) = client.state().status {
                bail!(why);
            }
            sleep(FRAME);
        }
        return Ok(None);
    }
    Ok(Some(Summary {
        outcome: Outcome::of(&race, began.elapsed()),
        connection: Some(sync.stats()),
        frames: None,
    }))
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.outcome)?;
        let Some(ConnectionStats { ping_ms, received_kb_s, correction_p99_m, .. }) =
            self.connection
        else {
            return Ok(());
        };
        write!(out, "\nPing {ping_ms} ms; {received_kb_s} kB/s received; ")?;
        write!(out, "99% of corrections within {correction_p99_m} m")
    }
}
