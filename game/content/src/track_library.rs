//! Finds tracks by name: those that ship with the game, and those in the user's data folder.

use std::path::{Path, PathBuf};

use chicane_data::json::Document;
use chicane_data::{Finding, Folder, Report, Severity};
use chicane_system::files;
use chicane_tracks::{Conditions, Draft, Shipped, Track, shipped};
use jiff::civil::Date;

use crate::file_kind::FileKind;
use crate::opened::Opened;
use crate::{archive, daily, lookup, models, sounds};

/// So many shipped tracks came with the first release. A user's track from then may have the name
/// of a later one, and keeps it.
pub const FIRST_TRACKS: usize = 8;

/// Where a track's JSON is.
#[derive(Clone, Debug, PartialEq)]
pub enum TrackSource {
    /// One that is compiled in.
    Shipped(&'static Shipped),
    /// A JSON file.
    File(PathBuf),
    /// A pack, which is read where it lies.
    Pack(PathBuf),
    /// That of a day.
    Daily(Date),
}

impl TrackSource {
    /// Resolves a TRACK argument. With none, it is the first shipped track.
    pub fn find(argument: Option<&str>) -> anyhow::Result<Self> {
        let Some(argument) = argument else { return Ok(Self::Shipped(&shipped()[0])) };
        let path = Path::new(argument);
        if files().is_file(path) {
            return Ok(Self::at(path.to_owned()));
        }
        let known = all();
        let names: Vec<_> = known.iter().map(Self::name).collect();
        let found = lookup::resolve(path, FileKind::Track);
        let index = names.iter().position(|name| name.eq_ignore_ascii_case(argument));
        let is_later = |index: &usize| (FIRST_TRACKS..shipped().len()).contains(index);
        if let Some(index) = index.filter(|index| found.is_none() || !is_later(index)) {
            return Ok(known[index].clone());
        }
        let day = || match argument.eq_ignore_ascii_case(daily::NAME) {
            true => Some(daily::today()),
            false => Date::strptime("%Y-%m-%d", argument).ok(),
        };
        let found = found.or_else(|| lookup::is_path(path).then(|| path.to_owned()));
        let found = found.map(Self::at).or_else(|| day().map(Self::Daily));
        found.ok_or_else(|| lookup::unknown("track", argument, &names))
    }

    fn at(path: PathBuf) -> Self {
        if archive::is_pack(&path) { Self::Pack(path) } else { Self::File(path) }
    }

    /// The name that TRACK takes.
    pub fn name(&self) -> String {
        match self {
            Self::Shipped(track) if is_users(track.name) => format!("shipped-{}", track.name),
            Self::Shipped(track) => track.name.to_owned(),
            Self::Daily(day) => day.to_string(),
            Self::File(path) | Self::Pack(path) => lookup::name_of(
                path,
                FileKind::Track,
                shipped()[..FIRST_TRACKS].iter().map(|track| track.name),
            ),
        }
    }

    /// The JSON file to watch and to save. A pack has none.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Shipped(_) | Self::Pack(_) | Self::Daily(_) => None,
            Self::File(path) => Some(path),
        }
    }

    /// Its JSON and its folder.
    pub fn open(&self) -> Result<Opened, Report> {
        match self {
            Self::Shipped(track) => Opened::shipped(track.name, track.json),
            Self::Daily(day) => Opened::shipped(&day.to_string(), &daily::json(*day)),
            Self::File(path) | Self::Pack(path) => Opened::read(path),
        }
    }

    /// Its JSON, parsed but not checked.
    pub fn document(&self) -> Result<Document, Report> {
        Ok(self.open()?.document)
    }

    /// As [`Self::load`], and then [`varied`].
    pub fn load_in(&self, conditions: Conditions) -> Result<Track, Report> {
        let track = self.load()?;
        Ok(varied(&track, conditions)?.unwrap_or(track))
    }

    /// Reads and checks it, with its models.
    pub fn load(&self) -> Result<Track, Report> {
        let opened = self.open()?;
        draft_of(&opened).finish().map_err(|it| FileKind::Track.explain(&opened.document, it))
    }
}

/// Whether one of the user's tracks has the name of a later shipped one.
fn is_users(name: &str) -> bool {
    let has_it = |path| TrackSource::at(path).name().eq_ignore_ascii_case(name);
    shipped()[FIRST_TRACKS..].iter().any(|later| later.name == name)
        && lookup::listed(FileKind::Track).into_iter().any(has_it)
}

/// A track at another hour, in other weather or the other way round, unless that changes nothing.
pub fn varied(track: &Track, conditions: Conditions) -> Result<Option<Track>, Report> {
    let Some(json) = track.json_in(conditions) else { return Ok(None) };
    let mut document = Document::parse(&track.name, json.as_bytes())?;
    if !track.music.is_empty() {
        // Its songs have been found already, and are not among its files.
        let mut silent = document.value().clone();
        silent["music"] = serde_json::json!([]);
        document = Document::parse(&track.name, chicane_data::json::to_text(&silent).as_bytes())?;
    }
    let mut varied =
        draft(&document, &Folder::in_memory(track.files.clone())).finish().map_err(|report| {
            let why = report.faults.iter().find(|fault| fault.severity == Severity::Error);
            let why = why.map_or("", |fault| &fault.message);
            Report::of(
                &track.name,
                Finding::error("", format!("it cannot be raced this way: {why}")),
            )
        })?;
    varied.music.clone_from(&track.music);
    Ok(Some(varied))
}

/// The track in a document, with the models that it names from `folder`, and all its faults.
pub fn draft(document: &Document, folder: &Folder) -> Draft {
    draft_in(document, folder, None)
}

/// Likewise, and a pack's songs are found too.
pub fn draft_of(opened: &Opened) -> Draft {
    draft_in(&opened.document, &opened.folder, opened.pack.as_deref())
}

pub(crate) fn draft_in(document: &Document, folder: &Folder, pack: Option<&Path>) -> Draft {
    let mut read_file = |name: &str| folder.read(name).map_err(|why| why.to_string());
    let mut draft = Draft::with_files(document, &mut models::reader(folder), &mut read_file);
    let (songs, findings) = sounds::find_songs(&document.value()["music"], folder, pack);
    // Every report of a document has its repeated keys.
    let mut faults = document.report(findings).faults;
    faults.retain(|fault| !draft.report.faults.contains(fault));
    draft.report.faults.extend(faults);
    if let Some(track) = &mut draft.track {
        draft.report.faults.extend(document.report(chicane_race::stunt_faults(track)).faults);
        (track.music, track.files) = (songs, folder.files());
    }
    draft
}

/// The track that a TRACK argument names.
pub fn load(argument: Option<&str>) -> anyhow::Result<Track> {
    Ok(TrackSource::find(argument)?.load()?)
}

/// The shipped tracks, and then the user's in order of name. The user's may be broken.
pub fn all() -> Vec<TrackSource> {
    let shipped = shipped().iter().map(TrackSource::Shipped);
    shipped.chain(lookup::listed(FileKind::Track).into_iter().map(TrackSource::at)).collect()
}
