//! `chicane open`: follows a link, or races a file.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow, bail};
use chicane_content::link::Link;
use chicane_content::{challenge, paths};
use chicane_system::files;

use super::window::WindowArgs;
use crate::store::Store;

/// Follow a challenge or another link, or install a track, a pack or a map and race it
#[derive(clap::Args)]
pub(super) struct Args {
    /// A link, or a file and any heights that go with it
    #[arg(required = true, value_name = "LINK|FILE")]
    subjects: Vec<String>,
    /// Prove a challenge, and save its replay in place of racing it
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
}

pub(super) fn run(Args { subjects, record, window }: Args) -> anyhow::Result<ExitCode> {
    // A link that was wrapped in a letter comes as several arguments.
    let (text, missing) = (subjects.concat(), subjects.iter().find(|it| !Path::new(it).is_file()));
    let link = match missing {
        Some(_) if text.contains('#') => Some(Link::parse(&text).map_err(|why| anyhow!(why))?),
        Some(path) => bail!("{} is neither a link nor a file", paths::shown(path.as_ref())),
        None => None,
    };
    if let Some(path) = record {
        let Some(Link::Challenge(text)) = link else { bail!("--record is only for a challenge") };
        let replay = challenge::prove(&text).map_err(|why| anyhow!(why))?;
        let written = files().replace(&path, &replay.to_bytes());
        written.with_context(|| format!("cannot write {}", paths::shown(&path)))?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut game = window.game(Store::in_user_folders(), None)?;
    match link {
        Some(_) => _ = game.open_link(&text),
        None => game.open_files(subjects.into_iter().map(PathBuf::from).collect()),
    }
    window.run(&mut game)?;
    game.close();
    Ok(ExitCode::SUCCESS)
}
