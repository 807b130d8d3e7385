//! Places props: the file's own first, and then the theme's in the room that is left.

mod authored;
pub mod blocks;
mod countryside;
mod limits;
mod placed;
mod stage;
mod trackside;

pub use authored::OwnProp;
pub(crate) use authored::place_authored;
pub(crate) use placed::Placed;

use crate::geometry::{Lamp, Prop};
use crate::terrain::Ground;
use crate::track::Track;
use stage::Stage;

/// The most landmarks whose view is kept clear. Each takes up hundreds of cells of the map.
const MOST_IN_SIGHT: usize = 200;

pub(crate) fn dress(track: &Track, ground: &Ground) -> (Vec<Prop>, Vec<Lamp>) {
    let landscape = &track.file.landscape;
    let seed = landscape.seed.unwrap_or(0);
    let mut stage = Stage::new(track.road(), ground, seed);
    for &placed in &track.placed {
        match placed.model {
            Some(model) => stage.insist_on_model(placed, &track.models[model]),
            None => stage.insist(placed),
        }
    }
    trackside::gantries(&mut stage, track);
    let density = landscape.scenery.unwrap_or(1.0);
    if density > 0.0 {
        trackside::furnish(&mut stage, track);
        let landmarks = track.placed.iter().filter(|placed| placed.kind.is_landmark());
        landmarks.take(MOST_IN_SIGHT).for_each(|landmark| stage.keep_in_sight(landmark));
        countryside::plant(&mut stage, track.theme, density, seed);
    }
    (stage.props, stage.lamps)
}
