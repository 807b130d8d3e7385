//! Finds the file of a track or a car: JSON, a pack, or the JSON in a folder of its own.

use std::path::{Path, PathBuf};

use chicane_data::json::Document;
use chicane_data::{close_name, printable};
use chicane_system::files;

use crate::file_kind::FileKind;
use crate::{archive, paths};

/// The file that a path stands for. Its ending may be left off, and a file comes before a folder.
pub(crate) fn resolve(path: &Path, kind: FileKind) -> Option<PathBuf> {
    let with_endings = ["json", archive::ENDING].map(|ending| path.with_added_extension(ending));
    // A cup is often named after its car or its track.
    let with_endings = with_endings.into_iter().filter(|it| !is_small_file_of(it, FileKind::Cup));
    let mut candidates = [path.to_owned()].into_iter().chain(with_endings);
    candidates.find(|it| files().is_file(it)).or_else(|| main_file(path, kind))
}

/// Whether an argument is meant as a path, though nothing is found there.
pub(crate) fn is_path(path: &Path) -> bool {
    files().exists(path) || path.extension().is_some() || path.components().count() > 1
}

/// The error for an argument that is none of `names`. `what` is "track" or "car".
pub(crate) fn unknown(what: &str, argument: &str, names: &[String]) -> anyhow::Error {
    let close = close_name(argument, names.iter().map(String::as_str));
    let guess = close.map(|name| format!("The nearest is `{name}`, and ")).unwrap_or_default();
    let argument = printable(argument);
    anyhow::anyhow!(
        "there is no {what} or file named `{argument}`. {guess}`chicane list` shows them all"
    )
}

/// A folder's file of the usual name, or of the folder's own, or else its only one of that kind.
fn main_file(folder: &Path, kind: FileKind) -> Option<PathBuf> {
    let all = json_files(folder);
    all.iter().find(|path| has_main_name(path, kind)).cloned().or_else(|| {
        let mut found = all.iter().filter(|path| is_of_kind(path, kind));
        found.next().filter(|_| found.next().is_none()).cloned()
    })
}

fn json_files(folder: &Path) -> Vec<PathBuf> {
    paths::visible_in(folder).into_iter().filter(|path| is_json(path)).collect()
}

fn is_json(path: &Path) -> bool {
    paths::has_extension(path, "json") && files().is_file(path)
}

fn has_main_name(path: &Path, kind: FileKind) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(kind.main_file()))
        || path.file_stem() == path.parent().and_then(Path::file_name) && !is_theme(path)
}

fn is_of_kind(path: &Path, kind: FileKind) -> bool {
    Document::read(path).is_ok_and(|document| kind.is_plainly(document.value()))
}

/// A theme lies beside the tracks that use it.
fn is_theme(path: &Path) -> bool {
    is_small_file_of(path, FileKind::Theme)
}

/// A large file is not parsed to find out.
fn is_small_file_of(path: &Path, kind: FileKind) -> bool {
    files().info(path).is_ok_and(|info| info.length < 64 << 10) && is_of_kind(path, kind)
}

/// The user's own tracks or cars, in order of name. They may be broken.
pub(crate) fn listed(kind: FileKind) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in kind.user_folder().iter().flat_map(|folder| paths::visible_in(folder)) {
        if files().is_folder(&path) {
            let is_wanted = |it: &PathBuf| has_main_name(it, kind) || is_of_kind(it, kind);
            found.extend(json_files(&path).into_iter().filter(is_wanted));
        } else if archive::is_pack(&path) || is_json(&path) && !is_theme(&path) {
            found.push(path);
        }
    }
    found
}

/// The name that an argument takes for a file: a short one if it is the user's own and neither a
/// `shipped` one nor another of the user's has that name, and otherwise its path.
pub(crate) fn name_of<'n>(
    path: &Path,
    kind: FileKind,
    mut shipped: impl Iterator<Item = &'n str>,
) -> String {
    let mut short = || {
        let (library, parent) = (kind.user_folder()?, path.parent()?);
        let name = match parent == library {
            true => path.file_stem()?,
            false => parent.file_name().filter(|_| parent.parent() == Some(&library))?,
        };
        // An ending in capitals is listed, but is not tried.
        let owner = resolve(&library.join(name), kind);
        let is_free = owner.map_or(parent == library, |owner| is_alike(&owner, path))
            && !shipped.any(|taken| name.eq_ignore_ascii_case(taken));
        is_free.then_some(Path::new(name))
    };
    paths::shown(short().unwrap_or(path))
}

fn is_alike(a: &Path, b: &Path) -> bool {
    a.as_os_str().eq_ignore_ascii_case(b)
}
