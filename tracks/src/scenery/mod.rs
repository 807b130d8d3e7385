//! Places props: the file's own first, and then the theme's in the room that is left.

mod authored;
pub mod blocks;
mod countryside;
mod limits;
mod mapped;
mod placed;
mod placer;
mod trackside;

pub(crate) use authored::place_authored;
pub use placed::AuthoredProp;
pub(crate) use placed::Placed;

use crate::layout::Layout;
use crate::models::PropModel;
use crate::prop::{Lamp, Prop};
use crate::terrain::Terrain;
use placer::Placer;

/// The most landmarks whose view is kept clear. Each takes up hundreds of cells of the map.
const MOST_IN_SIGHT: usize = 200;

pub(crate) fn populate(
    layout: &Layout,
    authored: &[Placed],
    models: &[PropModel],
    ground: &Terrain,
) -> (Vec<Prop>, Vec<Lamp>) {
    let landscape = &layout.file.landscape;
    let seed = landscape.seed.unwrap_or(0);
    let mut placer = Placer::new(layout.road, ground, seed);
    for &placed in authored {
        match placed.model {
            Some(model) => placer.place_model(placed, &models[model]),
            None => placer.place(placed),
        }
    }
    trackside::gantries(&mut placer, layout);
    let density = landscape.scenery.unwrap_or(1.0);
    if density > 0.0 {
        ground.site.iter().for_each(|site| mapped::grandstands(&mut placer, site));
        trackside::decorate(&mut placer, layout);
        let landmarks = authored.iter().filter(|placed| placed.kind.is_landmark());
        landmarks.take(MOST_IN_SIGHT).for_each(|landmark| placer.keep_in_sight(landmark));
        ground.site.iter().for_each(|site| mapped::plant(&mut placer, site, layout.theme, density));
        countryside::plant(&mut placer, layout.theme, models, density, seed);
    }
    (placer.props, placer.lamps)
}
