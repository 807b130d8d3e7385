//! Finds tracks by name: those that ship with the game, and those in the user's data folder.

use std::path::{Path, PathBuf};

use anyhow::bail;
use chicane_data::json::Document;
use chicane_data::{Folder, Report, nearest_name, printable};
use chicane_system::files;
use chicane_tracks::{Draft, Shipped, Track, shipped};

use crate::file_kind::FileKind;
use crate::{models, paths, sounds};

/// Where a track's JSON is.
#[derive(Clone, Debug)]
pub enum TrackSource {
    /// One that is compiled in.
    Shipped(&'static Shipped),
    /// A JSON file.
    File(PathBuf),
}

impl TrackSource {
    /// Resolves a TRACK argument. With none, it is the first shipped track.
    pub fn find(argument: Option<&str>) -> anyhow::Result<Self> {
        let Some(argument) = argument else { return Ok(Self::Shipped(&shipped()[0])) };
        let path = Path::new(argument);
        if files().is_file(path) {
            return Ok(Self::File(path.to_owned()));
        }
        let known = all();
        if let Some(source) = known.iter().find(|it| it.name().eq_ignore_ascii_case(argument)) {
            return Ok(source.clone());
        }
        if files().exists(path) || path.extension().is_some() || path.components().count() > 1 {
            return Ok(Self::File(path.to_owned()));
        }
        if files().is_file(&path.with_extension("json")) {
            return Ok(Self::File(path.with_extension("json")));
        }
        let names: Vec<_> = known.iter().map(Self::name).collect();
        let nearest =
            nearest_name(argument, names.iter().map(String::as_str)).map_or("", |it| it.0);
        bail!(
            "there is no track or file named `{}`. The nearest is `{nearest}`, and `chicane list` \
             shows them all",
            printable(argument)
        )
    }

    /// The name that TRACK takes.
    pub fn name(&self) -> String {
        match self {
            Self::Shipped(track) => track.name.to_owned(),
            Self::File(path) => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                let is_taken = shipped().iter().any(|track| track.name.eq_ignore_ascii_case(&stem));
                let is_listed = path.parent() == paths::user_data("tracks").as_deref() && !is_taken;
                printable(&if is_listed { stem } else { path.to_string_lossy() })
            }
        }
    }

    /// The file to watch for changes.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Shipped(_) => None,
            Self::File(path) => Some(path),
        }
    }

    /// Its JSON, parsed but not checked.
    pub fn document(&self) -> Result<Document, Report> {
        match self {
            Self::Shipped(track) => Document::parse(track.name, track.json.as_bytes()),
            Self::File(path) => Document::read(path),
        }
    }

    /// Where its models are.
    pub fn folder(&self) -> Folder {
        self.path().map(Folder::beside).unwrap_or_default()
    }

    /// Reads and checks it, with its models.
    pub fn load(&self) -> Result<Track, Report> {
        let document = self.document()?;
        draft(&document, &self.folder())
            .finish()
            .map_err(|it| FileKind::Track.explain(&document, it))
    }
}

/// The track in a document, with the models that it names from `folder`, and all its faults.
pub fn draft(document: &Document, folder: &Folder) -> Draft {
    let mut draft = Draft::with_models(document, &mut models::reader(folder));
    if let Some(track) = &mut draft.track {
        draft.report.faults.extend(document.report(sounds::find_songs(track, folder)).faults);
        draft.report.faults.extend(document.report(chicane_race::stunt_faults(track)).faults);
        track.files = folder.files();
    }
    draft
}

/// The track that a TRACK argument names.
pub fn load(argument: Option<&str>) -> anyhow::Result<Track> {
    Ok(TrackSource::find(argument)?.load()?)
}

/// The shipped tracks, and then the user's in order of name. The user's may be broken.
pub fn all() -> Vec<TrackSource> {
    let files = paths::user_json_files("tracks");
    let shipped = shipped().iter().map(TrackSource::Shipped);
    shipped.chain(files.into_iter().map(TrackSource::File)).collect()
}
