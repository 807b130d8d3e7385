//! Finding the songs.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use chicane_content::paths;
use chicane_engine::song::Song;
use chicane_system::{UserFolder, files};
use chicane_tracks::Track;

use crate::store::{MusicSource, Settings};

/// A search gives up after so many files and folders.
const MOST_ENTRIES: usize = 100_000;
/// A file with one of these endings is meant as a song, so it is tried, and named if it does not play.
const ENDINGS: [&str; 12] =
    ["wav", "mp3", "ogg", "oga", "flac", "opus", "m4a", "aac", "wma", "aif", "aiff", "ape"];

/// Lists of songs and folders, the best first: those `given` on the command line, or else the
/// track's and then the player's.
pub(crate) fn song_sources(
    given: Option<&Path>,
    settings: &Settings,
    track: Option<&Track>,
) -> Vec<Vec<PathBuf>> {
    static FOLDERS: LazyLock<[Vec<PathBuf>; 2]> = LazyLock::new(|| {
        let folders = [paths::user_data("music"), files().user_folder(UserFolder::Music)];
        folders.map(|folder| folder.into_iter().filter(|it| files().is_folder(it)).collect())
    });
    match (given, settings.songs) {
        _ if settings.volume * settings.music_volume == 0 => Vec::new(),
        (Some(path), _) => vec![vec![path.to_owned()]],
        (None, MusicSource::None) => Vec::new(),
        (None, own) => vec![
            track.map(|it| it.music.clone()).unwrap_or_default(),
            FOLDERS[own as usize].clone(),
        ],
    }
}

/// Whether a file is a song by its content, or is meant as one by its name.
pub(crate) fn is_song(path: &Path) -> bool {
    ENDINGS.into_iter().any(|ending| paths::has_extension(path, ending)) || Song::recognises(path)
}

/// Each of `places` that is no folder, and the songs at any depth in those that are.
pub(super) fn songs(places: &[PathBuf]) -> Vec<PathBuf> {
    let (mut folders, mut songs): (VecDeque<_>, VecDeque<_>) =
        places.iter().cloned().partition(|it| files().is_folder(it));
    let (mut seen, mut entries_left) = (HashSet::new(), MOST_ENTRIES);
    while let Some(folder) = folders.pop_front() {
        // Links can lead round in a ring.
        if !files().real_path(&folder).is_ok_and(|real| seen.insert(real)) {
            continue;
        }
        for path in files().list(&folder).take(entries_left) {
            entries_left -= 1;
            match path {
                _ if paths::is_hidden(&path) => {}
                path if files().is_folder(&path) => folders.push_back(path),
                path if is_song(&path) => songs.push_back(path),
                _ => {}
            }
        }
    }
    songs.into()
}
