//! Replays on the disk.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::Context;
use chicane_content::paths;
use chicane_data::json::read_file;
use chicane_race::Replay;
use chicane_system::files;

use super::file;

const EXTENSION: &str = "replay";

/// One race's file, which takes its number when it is first saved.
#[derive(Clone, Default)]
pub(crate) struct ReplayFile(Arc<OnceLock<PathBuf>>);

impl ReplayFile {
    pub(super) fn save(&self, folder: &Path, replay: &Replay) -> Result<(), String> {
        let Some(path) = self.0.get() else {
            return add(folder, replay).map(|path| _ = self.0.set(path));
        };
        let _lock = file::lock_folder(path)?;
        files().replace(path, &replay.to_bytes()).map_err(|error| file::not_saved(path, &error))
    }
}

pub(crate) fn read(path: &Path) -> anyhow::Result<Replay> {
    let name = paths::shown(path);
    Replay::from_bytes(&read_file(path)?).context(name)
}

/// Newest first.
pub(super) fn list(folder: &Path) -> Vec<PathBuf> {
    let mut found: Vec<_> = files().list(folder).collect();
    found.retain(|path| paths::has_extension(path, EXTENSION));
    found.sort_by_cached_key(|path| {
        (files().info(path).ok().and_then(|it| it.modified), path.clone())
    });
    found.reverse();
    found
}

/// Saves it under the next free number, and returns its path.
pub(crate) fn add(folder: &Path, replay: &Replay) -> Result<PathBuf, String> {
    add_numbered(folder, (&replay.track_name(), EXTENSION), &replay.to_bytes())
}

/// Likewise for any file, which is named after a title and has that extension.
pub(super) fn add_numbered(
    folder: &Path,
    (title, extension): (&str, &str),
    bytes: &[u8],
) -> Result<PathBuf, String> {
    let place = |number: u64| folder.join(format!("{number:04}-{}.{extension}", slug(title)));
    let alike = files().list(folder).filter(|path| paths::has_extension(path, extension));
    let numbers = alike.filter_map(|it| paths::name_of(&it).split_once('-')?.0.parse::<u32>().ok());
    let mut number = numbers.max().map_or(1, |last| u64::from(last) + 1);
    let _lock = file::lock_folder(&place(number))?;
    loop {
        match files().create(&place(number), bytes) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(file::not_saved(&place(number), &error)),
            Ok(()) => return Ok(place(number)),
        }
    }
}

/// Letters, digits and single hyphens, which any file system takes.
pub(super) fn slug(name: &str) -> String {
    let lower = name.to_lowercase();
    let words: Vec<_> =
        lower.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    if words.is_empty() { "unnamed".to_owned() } else { words.join("-").chars().take(24).collect() }
}
