//! Adds packs, files and maps to the user's own tracks and cars. Nothing that is there is ever replaced.

use std::path::{Path, PathBuf};

use chicane_data::json::read_file;
use chicane_data::{Finding, Report};
use chicane_system::files;
use chicane_tracks::{Elevation, ImportOptions, ImportRequest, Track, import_with};

use crate::car_library::{self, CarSource};
use crate::file_kind::{FileKind, is_map};
use crate::opened::{Opened, main_file};
use crate::track_library::{self, TrackSource};
use crate::{archive, pack, paths};

/// Of a file's name that is made from a title, in characters.
const LONGEST_STEM: usize = 40;

/// A track or a car that is now among the user's own.
#[derive(Debug)]
#[non_exhaustive]
pub struct Installed {
    /// [`FileKind::Track`] or [`FileKind::Car`].
    pub kind: FileKind,
    /// The name that TRACK or CAR takes.
    pub name: String,
    /// The name that players see. It is safe to print.
    pub title: String,
    /// False if the same pack was there already.
    pub is_new: bool,
}

/// Installs a pack, the JSON of a track or a car with the files that it names, or the track that is
/// made from a map, a lap timer's log or an outline. Only that last kind uses the `heights`.
pub fn file(path: &Path, heights: &[&Path]) -> Result<Installed, Report> {
    if archive::is_pack(path) {
        return pack(path);
    }
    let opened = paths::has_extension(path, "json").then(|| Opened::read(path)).transpose()?;
    if let Some(opened) = opened.filter(|it| !is_map(it.document.value())) {
        let is_car = FileKind::Car.is_plainly(opened.document.value());
        let (kind, pack) =
            (if is_car { FileKind::Car } else { FileKind::Track }, pack::of(&opened)?);
        return store(kind, &stem_of(path), pack.title, &pack.bytes);
    }
    let mut request = ImportRequest::from(ImportOptions::default());
    for tile in heights {
        request.elevation.push(Elevation::read(&tile.display().to_string(), &read_file(tile)?)?);
    }
    track(&import_with(&path.display().to_string(), &read_file(path)?, &request)?.draft.finish()?)
}

/// Copies a pack into the user's folder of tracks or of cars, if it loads.
pub fn pack(path: &Path) -> Result<Installed, Report> {
    let opened = Opened::read(path)?;
    let document = &opened.document;
    let (kind, title) = match FileKind::Car.is_plainly(document.value()) {
        true => (FileKind::Car, car_library::decode(document, &opened.folder)?.name.clone()),
        false => {
            let track = track_library::draft_of(&opened).finish();
            (FileKind::Track, track.map_err(|it| FileKind::Track.explain(document, it))?.name)
        }
    };
    drop(opened);
    let bytes = files().read(path).map_err(|error| failure(path, "cannot read the file", error))?;
    store(kind, &stem_of(path), title, &bytes)
}

/// Keeps a track that is only in memory, such as a server's.
pub fn track(track: &Track) -> Result<Installed, Report> {
    let pack = pack::of_loaded_track(track)?;
    let title = track.name.to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_STEM).collect();
    store(FileKind::Track, if stem.is_empty() { "track" } else { &stem }, pack.title, &pack.bytes)
}

/// A track that can be edited in place of a pack's: a new folder among the user's tracks, with all
/// the pack's files. Any other source is given back as it is.
pub fn unpacked(source: TrackSource) -> Result<TrackSource, Report> {
    let TrackSource::Pack(path) = &source else { return Ok(source) };
    let (file, contents) = (path.display().to_string(), archive::read(path, |_| true)?);
    let (main, document) = (main_file(&file, &contents)?, source.document()?);
    if !FileKind::Track.is_plainly(document.value()) {
        let finding = Finding::error("road", "this is not a track: it has no `road`");
        return Err(FileKind::Track.explain(&document, document.report(vec![finding])));
    }
    let library = library(FileKind::Track)?;
    let folder = library.join(free_name(FileKind::Track, &library, &stem_of(path), |_| false));
    for (name, content) in &contents {
        let target = folder.join(name);
        let made = files().make_folder(target.parent().unwrap_or(&folder));
        let written = made.and_then(|()| files().create(&target, content));
        written.map_err(|error| failure(&target, "cannot write the file", error))?;
    }
    Ok(TrackSource::File(folder.join(main)))
}

/// Without the dots that would hide it.
fn stem_of(path: &Path) -> String {
    let stem = paths::shown(path.file_stem().unwrap_or_default().as_ref());
    Some(stem.trim_start_matches('.')).filter(|it| !it.is_empty()).unwrap_or("pack").to_owned()
}

fn failure(path: &Path, what: &str, error: std::io::Error) -> Report {
    Report::of(&path.display().to_string(), Finding::error("", format!("{what}: {error}")))
}

fn library(kind: FileKind) -> Result<PathBuf, Report> {
    let missing = || Report::of("", Finding::error("", "there is no data folder to put it in"));
    let folder = kind.user_folder().ok_or_else(missing)?;
    files()
        .make_folder(&folder)
        .map_err(|error| failure(&folder, "cannot make the folder", error))?;
    Ok(folder)
}

fn store(kind: FileKind, stem: &str, title: String, bytes: &[u8]) -> Result<Installed, Report> {
    let library = library(kind)?;
    let path_of = |name: &str| library.join(name).with_added_extension(archive::ENDING);
    let is_same = |name: &str| {
        files().info(&path_of(name)).is_ok_and(|it| it.length == bytes.len() as u64)
            && files().read(&path_of(name)).is_ok_and(|there| there == bytes)
    };
    let name = free_name(kind, &library, stem, is_same);
    let (path, is_new) = (path_of(&name), !is_same(&name));
    if is_new {
        files().create(&path, bytes).map_err(|it| failure(&path, "cannot write the file", it))?;
    }
    let name = match kind {
        FileKind::Car => CarSource::Own(path).name(),
        _ => TrackSource::Pack(path).name(),
    };
    Ok(Installed { kind, name, title, is_new })
}

/// The first of `stem`, `stem-2` and so on that `will_do`, or that nothing has yet.
fn free_name(kind: FileKind, library: &Path, stem: &str, will_do: impl Fn(&str) -> bool) -> String {
    let mut taken: Vec<_> = match kind {
        FileKind::Car => car_library::shipped().map(|car| car.name()).collect(),
        _ => chicane_tracks::shipped().iter().map(|track| track.name.to_owned()).collect(),
    };
    for path in files().list(library) {
        let names = [path.file_name(), path.file_stem()].into_iter().flatten();
        taken.extend(names.map(|name| name.to_string_lossy().to_lowercase()));
    }
    let (mut name, mut number) = (stem.to_owned(), 1);
    while taken.contains(&name.to_lowercase()) && !will_do(&name) {
        number += 1;
        name = format!("{stem}-{number}");
    }
    name
}
