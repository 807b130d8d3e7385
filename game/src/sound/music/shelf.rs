//! Finding the songs.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use chicane_engine::song::Song;
use chicane_engine::{Folder, FolderError};
use chicane_tracks::{Finding, Track, printable};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::guarded;
use crate::user_data;

/// A search gives up after so many files and folders.
const MOST_ENTRIES: usize = 100_000;
/// A file with one of these endings is meant as a song, so it is tried, and named if it does not play.
const ENDINGS: [&str; 12] =
    ["wav", "mp3", "ogg", "oga", "flac", "opus", "m4a", "aac", "wma", "aif", "aiff", "ape"];

/// Where the player's songs are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shelf {
    /// `music` in the game's data folder.
    #[default]
    Game,
    /// The desktop's Music folder.
    Personal,
    /// No songs play, not even a track's.
    None,
}

impl Shelf {
    pub(crate) fn folder(self) -> Option<PathBuf> {
        static FOLDERS: std::sync::LazyLock<[Option<PathBuf>; 2]> =
            std::sync::LazyLock::new(|| {
                [user_data::path("music"), user_data::personal_music()]
                    .map(|it| it.filter(|it| it.is_dir()))
            });
        FOLDERS.get(self as usize)?.clone()
    }
}

/// Whether a file is a song by its content, or is meant as one by its name.
pub(crate) fn is_song(path: &Path) -> bool {
    let is_named = |ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    ENDINGS.into_iter().any(is_named) || Song::recognises(path)
}

/// Each of `places` that is no folder, and the songs at any depth in those that are.
pub(super) fn songs(places: &[PathBuf]) -> Vec<PathBuf> {
    let (mut folders, mut songs): (VecDeque<_>, VecDeque<_>) =
        places.iter().cloned().partition(|it| it.is_dir());
    let (mut seen, mut entries_left) = (HashSet::new(), MOST_ENTRIES);
    while let Some(folder) = folders.pop_front() {
        // Links can lead round in a ring.
        if !folder.canonicalize().is_ok_and(|real| seen.insert(real)) {
            continue;
        }
        for entry in folder.read_dir().into_iter().flatten().flatten().take(entries_left) {
            entries_left -= 1;
            match entry.path() {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                path if path.is_dir() => folders.push_back(path),
                path if is_song(&path) => songs.push_back(path),
                _ => {}
            }
        }
    }
    songs.into()
}

/// Finds the songs that a track names, which may not lie outside its folder. Returns their faults.
pub(crate) fn find_songs(track: &mut Track, folder: &Folder) -> Vec<Finding> {
    let (mut songs, mut findings) = (Vec::new(), Vec::new());
    for (index, name) in track.music_names().iter().enumerate() {
        let (field, shown) = (format!("music[{index}]"), printable(name));
        let path = match folder.path_of(name) {
            Ok(Some(path)) => path,
            Ok(None) => continue,
            Err(why) => {
                let finding =
                    if why == FolderError::Outside { Finding::error } else { Finding::warning };
                findings.push(finding(field, format!("`{shown}` {why}")));
                continue;
            }
        };
        match guarded(|| Song::open(&path)) {
            Ok(_) => songs.push(path),
            Err(why) => {
                findings.push(Finding::warning(field, format!("`{shown}` is skipped: {why}")))
            }
        }
    }
    track.music = songs;
    findings
}
