//! Places props: the file's own first, and then the theme's in the room that is left.

mod authored;
pub mod blocks;
mod countryside;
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
        track.placed.iter().for_each(|placed| stage.keep_in_sight(placed));
        countryside::plant(&mut stage, track.theme, density, seed);
    }
    (stage.props, stage.lamps)
}
