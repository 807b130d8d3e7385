//! Paths in messages, and telling whether two are one file.

use std::path::Path;

use chicane_tracks::printable;

/// Safe to print.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The last part alone, safe to print.
pub(crate) fn name_of(path: &Path) -> String {
    shown(path.file_name().unwrap_or_default().as_ref())
}

/// Whether both lead to one file that exists.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
