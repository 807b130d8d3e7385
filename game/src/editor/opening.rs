//! What the editor opens: a track's file, a copy of a track that has none, or a new track.

use std::path::{Path, PathBuf};

use anyhow::Context;
use chicane_content::track_library::TrackSource;
use chicane_content::{install, paths, tr};
use chicane_data::Finding;
use chicane_data::json::{self, Document};
use chicane_system::files;
use serde_json::json;

/// A track to edit, and where it is to be saved.
pub(crate) struct OpenTrack {
    pub(super) document: Document,
    pub(super) path: PathBuf,
    /// Whether the file's name is only a stand-in.
    pub(super) is_untitled: bool,
}

impl OpenTrack {
    /// A file that is missing or empty starts a new track, and a pack is unpacked among the user's.
    pub(crate) fn track(source: &TrackSource) -> anyhow::Result<Self> {
        let source = install::unpacked(source.clone())?;
        let (document, path) = match source.path() {
            Some(path) if is_blank(path) => {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                (new_track(path, &name)?, path.to_owned())
            }
            Some(path) => (source.document()?, path.to_owned()),
            None => (source.document()?, among_own_tracks(&source.name())?),
        };
        if !document.value()["road"].is_object() {
            let finding = Finding::error("road", "this is not a track: it has no `road`");
            let finding = finding.help("make one with `chicane import`, or name a new file");
            return Err(document.report(vec![finding]).into());
        }
        Ok(Self { document, path, is_untitled: false })
    }

    /// A new track, among the user's own.
    pub(crate) fn untitled() -> anyhow::Result<Self> {
        let name = tr!("editor-new-track");
        let path = among_own_tracks(&name)?;
        Ok(Self { document: new_track(&path, &name)?, path, is_untitled: true })
    }
}

fn is_blank(path: &Path) -> bool {
    files().info(path).map_or(true, |found| found.is_file && found.length == 0)
}

fn new_track(path: &Path, name: &str) -> anyhow::Result<Document> {
    let track = json!({ "format": 2, "name": name, "road": { "width": 12, "points": [] } });
    Ok(Document::parse(&path.display().to_string(), json::to_text(&track).as_bytes())?)
}

fn among_own_tracks(name: &str) -> anyhow::Result<PathBuf> {
    let path = paths::user_data("tracks").and_then(|folder| free_path(&folder, name));
    path.with_context(|| tr!("editor-no-folder"))
}

/// A file in `folder` that is named after a track, and that neither a file nor a shipped track has.
pub(super) fn free_path(folder: &Path, name: &str) -> Option<PathBuf> {
    let name = name.to_lowercase();
    let words = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = Some(words.collect::<Vec<_>>().join("-")).filter(|stem| !stem.is_empty())?;
    let stems = [stem.clone()].into_iter().chain((2..1000).map(|n| format!("{stem}-{n}")));
    let is_shipped = |stem: &String| chicane_tracks::shipped().iter().any(|it| it.name == stem);
    let paths = stems.filter(|it| !is_shipped(it)).map(|it| folder.join(format!("{it}.json")));
    paths.into_iter().find(|path| !files().exists(path))
}
