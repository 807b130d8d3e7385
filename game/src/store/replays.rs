//! Replays and ghosts on the disk.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Context;
use chicane_physics::CarSpec;
use chicane_race::{Replay, ReplayError};
use chicane_tracks::json::read_file;

use super::Fingerprint;
use super::file::{self, Refusal, Warn};
use crate::{paths, save};

const EXTENSION: &str = "replay";

pub(crate) fn read(path: &Path) -> anyhow::Result<Replay> {
    let name = paths::shown(path);
    Replay::from_bytes(&read_file(path)?).context(name)
}

/// Newest first.
pub(super) fn list(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|it| it.path()).collect();
    files.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION)));
    files.sort_by_cached_key(|path| {
        (path.metadata().and_then(|it| it.modified()).ok(), path.clone())
    });
    files.reverse();
    files
}

/// Saves it under the next free number, and returns its path.
pub(crate) fn add(folder: &Path, replay: &Replay) -> Result<PathBuf, String> {
    let (bytes, track) = (replay.to_bytes(), slug(&replay.track_name()));
    let place = |number: u64| folder.join(format!("{number:04}-{track}.{EXTENSION}"));
    let numbers = list(folder)
        .into_iter()
        .filter_map(|it| paths::name_of(&it).split_once('-')?.0.parse::<u32>().ok());
    let mut number = numbers.max().map_or(1, |last| u64::from(last) + 1);
    let _turn = file::take_turn(&place(number))?;
    loop {
        match save::create(&place(number), &bytes) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(file::not_saved(&place(number), &error)),
            Ok(()) => return Ok(place(number)),
        }
    }
}

pub(super) fn ghost_path(folder: &Path, track_name: &str, car: &CarSpec) -> PathBuf {
    folder.join(format!("{}--{}.{EXTENSION}", slug(track_name), slug(&car.name)))
}

/// The ghost at `path`, if it raced this very track and car. One that did not is set aside, and
/// serves again if the edit is undone.
pub(super) fn open_ghost(
    path: &Path,
    track: &Fingerprint,
    car: &CarSpec,
    warn: Warn,
) -> Result<Option<Replay>, String> {
    let stale = |why: &str| Err(Refusal::SetAside(why.to_owned()));
    let decode = |bytes: &[u8]| match Replay::from_bytes(bytes) {
        Err(error @ ReplayError::Newer(_)) => Err(Refusal::LeaveAlone(error.to_string())),
        Err(error) => stale(&error.to_string()),
        Ok(ghost) if Fingerprint::of_replay(&ghost) != *track => stale("the track has been edited"),
        Ok(ghost) if Fingerprint::of_car(ghost.spec(0)) != Fingerprint::of_car(car) => {
            stale("the car has been edited")
        }
        Ok(ghost) if ghost.laps(0).next().is_none() => stale("it has no whole lap"),
        Ok(ghost) => Ok(ghost),
    };
    let aside = file::places_aside(path).take_while(|it| it.exists());
    let earlier = || {
        aside
            .filter_map(|it| decode(&std::fs::read(it).ok()?).ok())
            .min_by_key(|it| it.laps(0).next())
    };
    Ok(file::open(path, decode, warn)?.or_else(earlier))
}

/// Keeps the faster of this run and the ghost that is on the disk.
pub(super) fn offer_ghost(folder: &Path, run: &Replay, warn: Warn) -> Result<(), String> {
    let path = ghost_path(folder, &run.track_name(), run.spec(0));
    let _turn = file::take_turn(&path)?;
    match open_ghost(&path, &Fingerprint::of_replay(run), run.spec(0), warn)? {
        Some(ghost) if ghost.laps(0).next() <= run.laps(0).next() => Ok(()),
        _ => save::replace(&path, &run.to_bytes()).map_err(|error| file::not_saved(&path, &error)),
    }
}

/// Letters, digits and single hyphens, which any file system takes.
fn slug(name: &str) -> String {
    let lower = name.to_lowercase();
    let words: Vec<_> =
        lower.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    if words.is_empty() { "unnamed".to_owned() } else { words.join("-").chars().take(24).collect() }
}
