//! The flags that say how a model is shown.

use std::path::Path;

use anyhow::{anyhow, bail};
use chicane_content::{models, paths};
use chicane_engine::gfx::Settings;
use chicane_view::{Aid, ModelView};
use glam::Vec2;

use super::size::Size;

#[derive(Clone, clap::Args)]
pub(super) struct ModelOptions {
    /// A model's animation to play, or none [default: the first, and any that move other things]
    #[arg(long, value_name = "NAME")]
    animation: Option<String>,
    /// What to draw over a model
    #[arg(long, value_enum, value_delimiter = ',', value_name = "AID,…")]
    show: Vec<Aid>,
    /// Where a model or a car is seen from, in degrees round from the front and up from level
    #[arg(long, value_name = "ROUND,UP", default_value = "31.5,20", value_parser = angles, allow_hyphen_values = true)]
    pub(super) angles: Vec2,
}

fn angles(text: &str) -> Result<Vec2, &'static str> {
    let number = |word: &str| word.trim().parse::<f32>().ok().filter(|it| it.abs() <= 360.0);
    let angles = text.split_once(',').and_then(|it| Some(Vec2::new(number(it.0)?, number(it.1)?)));
    angles.ok_or("expected two angles from -360 to 360, such as 90,20")
}

impl ModelOptions {
    pub(super) fn open(
        &self,
        path: &Path,
        size: Size,
        settings: Settings,
    ) -> anyhow::Result<ModelView> {
        let ((folder, name), shown) = (models::place_of(path), paths::shown(path));
        let model = models::load(&folder, &name).map_err(|why| anyhow!("{shown}: {why}"))?;
        let Some(clips) = model.clips(self.animation.as_deref()) else {
            let names = model.asset.clips().iter().map(|clip| clip.name.as_str());
            let (wanted, names) =
                (self.animation.as_deref(), Vec::from_iter(names.chain(["none"])));
            bail!("{shown} has no animation {:?}; it has {names:?}", wanted.unwrap_or(""));
        };
        let mut view = ModelView::new(model, clips, (self.angles, size.aspect()), settings);
        view.aids.clone_from(&self.show);
        Ok(view)
    }
}
