//! The models, songs and pictures in a track's folder.

use std::collections::VecDeque;
use std::path::Path;

use chicane_content::{models, paths};
use chicane_system::files;

/// A track may lie in a home folder, so the search stops after so many files and folders.
const MOST_VISITED: usize = 3000;
const DEEPEST: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileType {
    Model,
    Song,
    Picture,
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl FileType {
    pub(super) fn takes(self, path: &Path) -> bool {
        let endings: &[_] = match self {
            Self::Model if models::is_legacy(&path.to_string_lossy()) => return true,
            Self::Model => &["glb", "gltf", "obj"],
            Self::Song => &["mp3", "ogg", "opus", "flac", "wav"],
            Self::Picture => &["png", "jpg", "jpeg", "webp", "bmp", "tga", "pcx"],
        };
        endings.iter().any(|ending| paths::has_extension(path, ending))
    }

    /// The files of this type in a track's folder or below it, in order, as the track names them.
    pub(super) fn beside(self, track: &Path) -> Vec<String> {
        let root = folder_of(track);
        let mut folders = VecDeque::from([(root.to_owned(), String::new())]);
        let (mut names, mut visited) = (Vec::new(), 0);
        while let Some((folder, prefix)) = folders.pop_front() {
            for path in files().list(&folder).take(MOST_VISITED - visited) {
                visited += 1;
                let name = path.file_name().and_then(|it| it.to_str());
                let Some(name) = name.filter(|_| !paths::is_hidden(&path)) else { continue };
                if self.takes(&path) {
                    names.push(format!("{prefix}{name}"));
                } else if prefix.matches('/').count() < DEEPEST && files().is_folder(&path) {
                    folders.push_back((path.clone(), format!("{prefix}{name}/")));
                }
            }
        }
        names.sort();
        names
    }
}
