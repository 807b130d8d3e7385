//! What kind of thing each surface of a race is, for a bot's mask.

use chicane_engine::gfx::{Labels, Scene};
use chicane_tracks::{PieceKind, Track};

use super::cars::CarActors;
use super::{barrier_fittings, streets, surfaces};

/// The name of each class, by its number in a mask.
pub const CLASSES: [&str; 9] =
    ["sky", "road", "kerb", "ground", "water", "barrier", "scenery", "rival", "own_car"];
const ROAD: u8 = 1;
const KERB: u8 = 2;
const GROUND: u8 = 3;
const WATER: u8 = 4;
const BARRIER: u8 = 5;
const SCENERY: u8 = 6;
pub(super) const RIVAL: u8 = 7;
pub(super) const OWN_CAR: u8 = 8;

/// Every car is a rival.
pub(super) fn labels(scene: &Scene, track: &Track, cars: &[CarActors]) -> Labels {
    let pieces = track.geometry().pieces.iter().flat_map(|piece| {
        let class = match piece.kind {
            PieceKind::Road(_) | PieceKind::StartLine | PieceKind::Paint => ROAD,
            PieceKind::Kerb => KERB,
            PieceKind::Verge(_) | PieceKind::Terrain => GROUND,
            PieceKind::Water => WATER,
            PieceKind::Barrier(_) | PieceKind::CatchFence | PieceKind::Tunnel => BARRIER,
            PieceKind::Structure => SCENERY,
        };
        [surfaces::name(piece.kind), surfaces::sheltered_name(piece.kind)].map(|it| (it, class))
    });
    let land = [surfaces::LAND, surfaces::CLIFF, streets::MATERIAL].map(|name| (name, GROUND));
    let land = land.into_iter().chain([(surfaces::WATER, WATER)]);
    let mut labels = Labels::new(SCENERY);
    for (name, class) in pieces.chain(land.map(|(name, class)| (name.to_owned(), class))) {
        scene.registry.find(&name).into_iter().for_each(|it| labels.set_material(it, class));
    }
    let fittings =
        scene.subtree(scene.root()).filter(|&it| scene[it].name == barrier_fittings::NAME);
    fittings.for_each(|group| labels.set_actor(group, BARRIER));
    cars.iter().for_each(|car| labels.set_actor(car.group, RIVAL));
    labels
}
