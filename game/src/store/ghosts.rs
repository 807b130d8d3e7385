//! The best time trial of each track in each car, as `TRACK--CAR--FINGERPRINTS.replay`.
//!
//! The first release left the fingerprints out, and set a ghost aside when its track or car was
//! edited. Those files are read where they lie.

use std::path::{Path, PathBuf};
use std::time::Duration;

use chicane_content::{paths, tr};
use chicane_physics::CarSpec;
use chicane_race::{Fingerprint, Replay, ReplayError};
use chicane_system::files;
use chicane_tracks::Track;

use super::file::{self, Refusal, Warn};
use super::replays::slug;

/// One track in one car.
struct Pairing {
    track: Fingerprint,
    car: Fingerprint,
    /// The start of its files' names.
    stem: String,
}

impl Pairing {
    fn new(track: Fingerprint, track_name: &str, car: &CarSpec) -> Self {
        let stem = format!("{}--{}", slug(track_name), slug(&car.name));
        Self { track, car: Fingerprint::of_car(car), stem }
    }

    fn ending(&self) -> String {
        format!("--{}-{}.replay", self.track, self.car)
    }

    fn path(&self, folder: &Path) -> PathBuf {
        folder.join(self.stem.clone() + &self.ending())
    }

    fn is_raced_by(&self, ghost: &Replay) -> bool {
        Fingerprint::of_replay(ghost) == self.track
            && Fingerprint::of_car(ghost.spec(0)) == self.car
    }

    /// The whole laps that are filed under its names or its fingerprints, quickest first.
    fn candidates(&self, folder: &Path) -> Vec<Replay> {
        let ending = self.ending();
        let is_named = |name: String| name.starts_with(&self.stem) || name.ends_with(&ending);
        let named = files().list(folder).filter(|path| is_named(paths::name_of(path)));
        let read = named.filter_map(|path| super::replays::read(&path).ok());
        let mut ghosts: Vec<_> = read.filter(|ghost| best_lap(ghost).is_some()).collect();
        ghosts.sort_by_key(best_lap);
        ghosts
    }
}

fn best_lap(run: &Replay) -> Option<Duration> {
    run.fair_laps(0).map(|(_, time)| time).min()
}

/// The quickest ghost that raced this very track and car.
pub(super) fn find(folder: &Path, track: &Track, car: &CarSpec, warn: Warn) -> Option<Replay> {
    let pairing = Pairing::new(Fingerprint::of_track(track), &track.name, car);
    _ = file::open(&pairing.path(folder), decode, warn).map_err(warn);
    let ghosts = pairing.candidates(folder);
    let has_namesake =
        ghosts.iter().any(|it| it.track_name() == track.name && it.spec(0).name == car.name);
    let ghost = ghosts.into_iter().find(|ghost| pairing.is_raced_by(ghost));
    if ghost.is_none() && has_namesake {
        warn(tr!("store-ghost-outdated"));
    }
    ghost
}

/// Keeps a run, unless a ghost on the disk is as quick.
pub(super) fn offer(folder: &Path, run: &Replay, warn: Warn) -> Result<(), String> {
    let pairing = Pairing::new(Fingerprint::of_replay(run), &run.track_name(), run.spec(0));
    let path = pairing.path(folder);
    let _lock = file::lock_folder(&path)?;
    file::open(&path, decode, warn)?;
    match pairing.candidates(folder).iter().find(|ghost| pairing.is_raced_by(ghost)) {
        Some(ghost) if best_lap(ghost) <= best_lap(run) => Ok(()),
        _ => {
            files().replace(&path, &run.to_bytes()).map_err(|error| file::not_saved(&path, &error))
        }
    }
}

fn decode(bytes: &[u8]) -> Result<Replay, Refusal> {
    Replay::from_bytes(bytes).map_err(|error| match error {
        ReplayError::Newer(_) => Refusal::LeaveAlone(error.to_string()),
        _ => Refusal::SetAside(error.to_string()),
    })
}
