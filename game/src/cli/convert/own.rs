//! Converts the formats that we read ourselves.

use chicane_content::models::{self, Textures};
use chicane_legacy::Options;
use glam::DQuat;

use super::{Conversion, Up};

/// The GLB, and notes on what was left out.
pub(super) fn convert(
    textures: &mut Textures,
    given: &Conversion,
) -> anyhow::Result<(Vec<u8>, Vec<String>)> {
    let mut options = Options::default();
    options.scale = given.scale.unwrap_or(1.0) as f32;
    options.turn = DQuat::from_array(given.up.unwrap_or(Up::Y).rotation()).as_quat();
    options.skin.clone_from(&given.skin);
    let converted = models::convert(textures, &options)?;
    Ok((converted.glb, converted.notes))
}
