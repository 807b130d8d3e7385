//! Where the user's own files are.

use std::path::{Path, PathBuf};

use directories::{ProjectDirs, UserDirs};

fn folder(usual: fn(&ProjectDirs) -> &Path) -> Option<PathBuf> {
    let home = std::env::var_os("CHICANE_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    home.or_else(|| Some(usual(&ProjectDirs::from("", "", "chicane")?).to_owned()))
}

pub(crate) fn settings_folder() -> Option<PathBuf> {
    folder(ProjectDirs::config_dir)
}

/// A file or folder in the user's data folder. It need not exist.
pub(crate) fn path(name: &str) -> Option<PathBuf> {
    Some(folder(ProjectDirs::data_dir)?.join(name))
}

/// Where the desktop keeps the user's music.
pub(crate) fn personal_music() -> Option<PathBuf> {
    let user = UserDirs::new()?;
    Some(user.audio_dir().map_or_else(|| user.home_dir().join("Music"), Path::to_owned))
}

/// The JSON files in one of the user's folders, in order of name. Hidden ones are passed over.
pub(crate) fn json_files(folder: &str) -> Vec<PathBuf> {
    let entries = path(folder).and_then(|folder| folder.read_dir().ok()).into_iter().flatten();
    let entries =
        entries.flatten().filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")));
    files.sort();
    files
}
