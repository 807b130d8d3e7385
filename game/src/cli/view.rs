//! `chicane view`: a model or a car in a window, under an orbit camera.

use std::path::PathBuf;
use std::process::ExitCode;

use chicane_content::car_library::{self, CarSource};
use chicane_content::{models, paths};
use chicane_engine::platform::{Presenter, WindowOptions};

use super::language::LanguageFlag;
use super::model_options::ModelOptions;
use super::size::Size;
use super::window;
use crate::app::{CarViewer, ModelViewer};
use crate::store::Store;

/// Show a car, or a model (glTF, OBJ, MD2, MD3, MD5, IQM and more), and load it again whenever it is saved
///
/// Drag to turn it, drag with the right or middle button to move it, and scroll to come closer.
/// For a model, W, N, G, T, J and I show its wireframe, normals, tangents, tags, joints and counts, and H hides the keys.
/// A steps through its animations, Space pauses, and the arrows step in time. C steps through its
/// own cameras, Home shows it whole again, and Esc or Q quits.
#[derive(clap::Args)]
pub(super) struct Args {
    /// A model's file, a car's, or a car's name from `chicane list`
    #[arg(value_name = "MODEL|CAR")]
    model: PathBuf,
    #[command(flatten)]
    options: ModelOptions,
    /// The window's size in logical pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,
    /// How frames reach the screen [default: pixels on a real GPU, softbuffer otherwise]
    #[arg(long, value_name = "pixels|softbuffer")]
    presenter: Option<Presenter>,
    #[command(flatten)]
    language: LanguageFlag,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    args.language.speak_or_warn(Some(&Store::in_user_folders().settings))?;
    let (Size { width, height }, title) =
        (args.size, format!("Chicane: {}", paths::shown(&args.model)));
    let options = WindowOptions { title, width, height, presenter: args.presenter };
    let advice = "`chicane shot` saves a picture of a model or a car";
    let is_json = args.model.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    let is_car = |name: &&str| !models::is_model(name) && (is_json || car_library::is_car(name));
    if let Some(name) = args.model.to_str().filter(is_car) {
        let (source, angles) = (CarSource::find(Some(name))?, args.options.angles);
        window::run(options, &mut CarViewer::new(&source, angles, args.size.aspect())?, advice)?;
    } else {
        let model = args.options.open(&args.model, args.size, ModelViewer::QUALITY.settings())?;
        window::run(options, &mut ModelViewer::new(model, &args.model), advice)?;
    }
    Ok(ExitCode::SUCCESS)
}
