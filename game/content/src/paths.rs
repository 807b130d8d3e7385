//! Where the user's own files are, and paths in messages.

use std::path::{Path, PathBuf};

use chicane_data::printable;
use chicane_system::{UserFolder, files};

/// A file or folder in the user's data folder. It need not exist.
pub fn user_data(name: &str) -> Option<PathBuf> {
    Some(files().user_folder(UserFolder::Data)?.join(name))
}

/// What is in a folder, in order of name. Hidden files are passed over.
pub(crate) fn visible_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = files().list(folder).filter(|path| !is_hidden(path)).collect();
    paths.sort();
    paths
}

/// Whether its name begins with a dot.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether it has that extension, in either case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The whole path, safe to print.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The last part alone, safe to print.
pub fn name_of(path: &Path) -> String {
    shown(path.file_name().unwrap_or_default().as_ref())
}
