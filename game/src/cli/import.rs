//! `chicane import`: from a circuit's outline to a track file, or from an old model to GLB.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, anyhow, ensure};
use chicane_content::models::{self, Summary};
use chicane_content::paths;
use chicane_data::{Files, Folder};
use chicane_system::{console, files};
use chicane_tracks::ImportOptions;

use super::convert::{self, Conversion, Up};
use super::output;

/// Turn a map, a lap timer's log or an outline into a track file, or a model (3DS, MD2, FBX and more) into GLB
#[derive(clap::Args)]
pub(super) struct Args {
    /// The map, the log, the centre line or the model to read
    #[arg(required_unless_present = "place")]
    file: Option<PathBuf>,
    /// The track file or the GLB to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
    /// The road's width in metres, in place of the file's
    #[arg(long, value_name = "METRES", value_parser = |text: &str| within(text, 4.0..=60.0))]
    width: Option<f64>,
    /// Multiply lengths and heights, but not a road's width
    #[arg(long, value_name = "FACTOR", value_parser = |text: &str| within(text, 1e-6..=1e6))]
    scale: Option<f64>,
    /// Race the other way round
    #[arg(long)]
    reverse: bool,
    /// Which line to take from a file with several: its number or name
    #[arg(long, value_name = "NUMBER|NAME")]
    feature: Option<String>,
    /// Join the ends, however far apart they are
    #[arg(long = "loop", conflicts_with = "stage")]
    is_loop: bool,
    /// Leave the ends open, however close they are
    #[arg(long)]
    stage: bool,
    /// A model's texture, where its file does not say which picture that is
    #[arg(long, value_name = "PICTURE")]
    texture: Option<PathBuf>,
    /// The axis that points up in a model that comes out lying down
    #[arg(long, value_enum, value_name = "AXIS", allow_hyphen_values = true)]
    up: Option<Up>,
    /// The .skin file for an MD3, MDS or MDM, such as `red` for MODEL_red.skin beside it
    #[arg(long, value_name = "NAME")]
    skin: Option<String>,
    #[command(flatten)]
    real_place: super::real_place::Args,
}

pub(super) fn within(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args {
        file,
        output,
        force,
        width,
        scale,
        reverse,
        feature,
        is_loop,
        stage,
        texture,
        up,
        skin,
        real_place,
    } = args;
    let file = file.unwrap_or_default();
    let shown = paths::shown(&output);
    output::spare(
        [&*file].into_iter().chain(texture.as_deref()).chain(real_place.files()),
        &output,
    )?;
    ensure!(force || !output.exists(), "{shown} exists already; add --force to replace it");

    let write = |path, bytes: &[u8]| {
        if force { files().replace(path, bytes) } else { files().create(path, bytes) }
    };
    let write =
        |bytes: &[u8]| write(&output, bytes).with_context(|| format!("cannot write {shown}"));
    if models::is_model(&file.to_string_lossy()) || is_glb(&output) {
        let is_for_roads = width.is_some() || reverse || feature.is_some() || is_loop || stage;
        ensure!(
            !is_for_roads,
            "--width, --reverse, --feature, --loop and --stage are not for models"
        );
        ensure!(!real_place.is_used(), "the flags for real places are not for models");
        ensure!(is_glb(&output), "a model is written as GLB, so {shown} must end in .glb");
        let (glb, summary) = convert(&file, &Conversion { scale, up, texture, skin })?;
        write(&glb)?;
        output::line(format_args!("{shown}: {summary}"))?;
        return Ok(ExitCode::SUCCESS);
    }
    ensure!(texture.is_none() && up.is_none(), "--texture and --up are only for models");
    ensure!(skin.is_none(), "--skin is only for models");

    let is_loop = (is_loop || stage).then_some(is_loop);
    let options = ImportOptions { width, scale, reverse, feature, is_loop };
    let mut imported = real_place.import(&file, options)?;
    write(imported.json.as_bytes())?;

    imported.notes.iter().for_each(console::note);
    if let Some(track) = &imported.draft.track {
        let kind = if track.road().is_loop() { "loop" } else { "stage" };
        let (length, points) = (track.lap_length(), track.points().len());
        let name = &track.name;
        output::line(format_args!(
            "{shown}: {name}, a {kind} of {length:.0} m through {points} points"
        ))?;
    }
    let report = &mut imported.draft.report;
    if !report.faults.is_empty() {
        report.file.clone_from(&shown);
        console::note(format_args!("the track has faults\n{report}"));
    }
    ensure!(!report.has_errors(), "{shown} was written, but needs mending: try `chicane edit`");
    Ok(ExitCode::SUCCESS)
}

fn is_glb(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("glb"))
}

/// The GLB is read back, so that one which the game would refuse is never written.
fn convert(file: &Path, options: &Conversion) -> anyhow::Result<(Vec<u8>, Summary)> {
    let name = paths::shown(file);
    let (glb, notes) = convert::convert(file, options).context(name.clone())?;
    notes.iter().for_each(console::note);
    let folder = Folder::in_memory(Files::from([("model.glb".to_owned(), glb[..].into())]));
    let model = models::load(&folder, "model.glb").map_err(|why| anyhow!("{name}: {why}"))?;
    Ok((glb, Summary::of(&model.asset)))
}
