//! `chicane edit`: the track editor.

use std::path::Path;
use std::process::ExitCode;

use chicane_content::track_library::TrackSource;
use chicane_content::{car_library, paths};
use chicane_engine::platform::WindowOptions;

use super::language::LanguageFlag;
use super::size::Size;
use super::window;
use crate::app::EditorApp;
use crate::editor::{Editor, OpenTrack, SCRATCH_FOLDER};
use crate::store::Store;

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
    #[command(flatten)]
    language: LanguageFlag,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let settings = Store::in_user_folders().settings.clone();
    args.language.speak_or_warn(Some(&settings))?;
    let named_file = || TrackSource::File(Path::new(&args.track).with_extension("json"));
    let source = TrackSource::find(Some(&args.track)).unwrap_or_else(|_| named_file());
    let opened = OpenTrack::track(&source)?;
    let Size { width, height } = args.size;
    let car = car_library::load(args.car.as_deref())?;
    let scratch = paths::user_data(SCRATCH_FOLDER).unwrap_or_else(|| SCRATCH_FOLDER.into());
    let mut editor = Editor::new(opened, scratch);
    editor.large_text = settings.large_text;
    let options = WindowOptions { title: "Chicane editor".into(), width, height, presenter: None };
    let advice = "Without one, edit the JSON as text, and use `chicane check`, `chicane sim` and \
                  `chicane shot --camera top`";
    window::run(options, &mut EditorApp::new(editor, car), advice)?;
    Ok(ExitCode::SUCCESS)
}
