//! Makes a pack: one zip file of a track or a car, with every file that it names.

use std::path::Path;

use chicane_data::json::Document;
use chicane_data::{Files, Finding, Folder, FolderError, Report, quoted};
use chicane_system::files;
use chicane_tracks::Track;

use crate::car_library::{self, CarSource};
use crate::file_kind::FileKind;
use crate::opened::Opened;
use crate::track_library::{self, TrackSource};
use crate::{archive, lookup};

/// A pack in memory.
#[derive(Debug)]
#[non_exhaustive]
pub struct Pack {
    /// The zip file. The same track or car always gives the same bytes.
    pub bytes: Vec<u8>,
    /// The name that players see. It is safe to print.
    pub title: String,
    /// The files in it, in order.
    pub names: Vec<String>,
    /// The faults that did not stop it, such as a song that is missing.
    pub report: Report,
}

/// Opens what an argument names: a track if there is one, or else a car, or any other JSON file.
pub fn open(argument: &str) -> Result<Opened, Report> {
    let track = TrackSource::find(Some(argument));
    let is_found =
        track.as_ref().is_ok_and(|it| it.path().is_none_or(|path| files().is_file(path)));
    let is_car = || lookup::resolve(Path::new(argument), FileKind::Car).is_some() || track.is_err();
    if !is_found
        && is_car()
        && let Ok(car) = CarSource::find(Some(argument))
    {
        return car.open();
    }
    track.map_err(|error| Report::of(argument, Finding::error("", error.to_string())))?.open()
}

/// Packs a track or a car, whichever it is.
pub fn of(opened: &Opened) -> Result<Pack, Report> {
    let Opened { document, folder, pack } = opened;
    match FileKind::Car.is_plainly(document.value()) {
        true => of_car(document, folder),
        false => track_in(document, folder, pack.as_deref()),
    }
}

/// Packs the track in a document, with its models, its theme and its songs from `folder`. It fails
/// if the track does not load. Give it a new folder, since all that was ever read from one is packed.
pub fn of_track(document: &Document, folder: &Folder) -> Result<Pack, Report> {
    track_in(document, folder, None)
}

/// Packs a track that is loaded. Its songs are left out, since it does not hold them.
pub(crate) fn of_loaded_track(track: &Track) -> Result<Pack, Report> {
    let report = Report { file: track.name.clone(), faults: Vec::new() };
    zipped(FileKind::Track, &track.name, track.json(), track.files.clone(), report)
}

fn track_in(document: &Document, folder: &Folder, pack: Option<&Path>) -> Result<Pack, Report> {
    let draft = track_library::draft_in(document, folder, pack);
    let report = draft.report.clone();
    let track = draft.finish().map_err(|it| FileKind::Track.explain(document, it))?;
    for (index, song) in track.music_names().iter().enumerate() {
        // The report has a warning of any song that is not there, or does not play.
        if let Err(why @ (FolderError::TooLarge | FolderError::TooMuch)) = folder.read(song) {
            let message = format!("{} {why}", quoted(song));
            return Err(document.report(vec![Finding::error(format!("music[{index}]"), message)]));
        }
    }
    zipped(FileKind::Track, &track.name, track.json(), folder.files(), report)
}

fn of_car(document: &Document, folder: &Folder) -> Result<Pack, Report> {
    match car_library::draft(document, folder) {
        (Some(car), report) if !report.has_errors() => {
            zipped(FileKind::Car, &car.name, document.text(), folder.files(), report)
        }
        (_, report) => Err(report),
    }
}

fn zipped(
    kind: FileKind,
    title: &str,
    json: &str,
    mut contents: Files,
    report: Report,
) -> Result<Pack, Report> {
    let usual = [FileKind::Track, FileKind::Car].map(FileKind::main_file);
    let is_usual = |name: &&String| usual.iter().any(|it| name.eq_ignore_ascii_case(it));
    if let Some(name) = contents.keys().find(is_usual) {
        let finding =
            Finding::error("", format!("a pack keeps the name {} for itself", quoted(name)));
        return Err(Report::of(&report.file, finding.help("rename that file")));
    }
    contents.insert(kind.main_file().to_owned(), json.as_bytes().into());
    let bytes = archive::write(&contents).map_err(|finding| Report::of(&report.file, finding))?;
    Ok(Pack { bytes, title: title.to_owned(), names: contents.into_keys().collect(), report })
}
