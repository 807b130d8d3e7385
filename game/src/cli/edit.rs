//! `chicane edit`: the track editor.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use chicane_content::track_library::TrackSource;
use chicane_content::{car_library, paths};
use chicane_data::json::{self, Document};
use chicane_engine::platform::WindowOptions;
use glam::vec2;
use serde_json::json;

use super::size::Size;
use super::window;
use crate::app::EditorApp;
use crate::editor::Editor;

/// Open a track in the editor. A missing file starts a new track
#[derive(clap::Args)]
pub(super) struct Args {
    /// A track file, or the name of a shipped track to make a copy of
    track: String,
    /// The car for test drives
    #[arg(long)]
    car: Option<String>,
    /// The window's size
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let named_file = || TrackSource::File(Path::new(&args.track).with_extension("json"));
    let source = TrackSource::find(Some(&args.track)).unwrap_or_else(|_| named_file());
    let (document, path) = match source.path() {
        Some(path) if is_blank(path) => (new_track(path)?, path.to_owned()),
        Some(path) => (source.document()?, path.to_owned()),
        None => (source.document()?, path_for_copy(&source.name())?),
    };
    if !document.value()["road"].is_object() {
        let finding = chicane_data::Finding::error("road", "this is not a track: it has no `road`");
        return Err(document
            .report(vec![finding.help("make one with `chicane import`, or name a new file")])
            .into());
    }
    let Size { width, height } = args.size;
    let car = car_library::load(args.car.as_deref())?;
    let editor = Editor::new(document, path, vec2(width as f32, height as f32));
    let options = WindowOptions { title: "Chicane editor".into(), width, height, presenter: None };
    let advice = "Without one, edit the JSON as text, and use `chicane check`, `chicane sim` and \
                  `chicane shot --camera top`";
    window::run(options, &mut EditorApp::new(editor, car), advice)?;
    Ok(ExitCode::SUCCESS)
}

fn is_blank(path: &Path) -> bool {
    !path.exists() || path.metadata().is_ok_and(|it| it.is_file() && it.len() == 0)
}

fn new_track(path: &Path) -> anyhow::Result<Document> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let track = json!({ "format": 1, "name": name, "road": { "width": 12, "points": [] } });
    Ok(Document::parse(&path.display().to_string(), json::to_text(&track).as_bytes())?)
}

/// A free name among the user's tracks.
fn path_for_copy(name: &str) -> anyhow::Result<PathBuf> {
    let folder = paths::user_data("tracks");
    let paths = (2..1000).filter_map(|n| Some(folder.as_ref()?.join(format!("{name}-{n}.json"))));
    paths
        .into_iter()
        .find(|path| !path.exists())
        .context("there is no data folder to put a copy in")
}
