//! The grid of streets that covers a city's ground. The game paints it, and props stand on it.

use glam::{IVec2, Vec2};

use super::{Placed, Placer};
use crate::format::{PropKind, Structure};

/// From one street's middle to the next one's, in metres.
pub const SIDE: f32 = 64.0;
/// From a street's middle to its kerb, in metres.
pub const KERB: f32 = 5.0;
/// The uses of the blocks repeat after so many.
pub const PATTERN: i32 = 2;
/// Each lamp's foot, from the middle of its block, and the way that it leans.
pub const LAMPS: [(Vec2, Vec2); 4] = [
    (Vec2::new(26.0, 14.0), Vec2::X),
    (Vec2::new(-14.0, 26.0), Vec2::Y),
    (Vec2::new(-26.0, -14.0), Vec2::NEG_X),
    (Vec2::new(14.0, -26.0), Vec2::NEG_Y),
];
/// The ground shows from a bridge for this many metres. Elsewhere, buildings hide it.
const IN_VIEW: f32 = 240.0;

/// What covers a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// Grass, with trees.
    Lawn,
    /// Paving, with stalls and palms.
    Square,
    /// A car park.
    Parking,
}

/// Block (0, 0) has the origin at its corner, and lies towards +X and +Z.
pub fn use_of(block: IVec2) -> Use {
    match block.rem_euclid(IVec2::splat(PATTERN)).to_array() {
        [0, 1] => Use::Square,
        [1, 0] => Use::Parking,
        _ => Use::Lawn,
    }
}

/// Stands lamps, trees and stalls on the blocks that can be seen from a bridge.
pub(super) fn decorate(placer: &mut Placer, density: f32) {
    let mut blocks = std::collections::BTreeSet::new();
    for station in placer
        .road
        .stations
        .iter()
        .step_by(20)
        .filter(|station| station.structure == Structure::Bridge)
    {
        let [low, high] =
            [-IN_VIEW, IN_VIEW].map(|by| ((station.plan() + by) / SIDE).floor().as_ivec2());
        blocks.extend((low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |y| [x, y])));
    }
    for block in blocks.into_iter().map(IVec2::from) {
        let middle = (block.as_vec2() + 0.5) * SIDE;
        placer.reseed(4, ((block.x & 0xffff) << 16 | block.y & 0xffff) as u32 as usize);
        for (foot, facing) in LAMPS {
            placer.try_place(Placed::new(PropKind::LampPost, middle + foot, facing, 1.0));
        }
        let (kinds, tries): (&[_], _) = match use_of(block) {
            Use::Lawn => (&[PropKind::Oak, PropKind::Birch, PropKind::Poplar], 12.0),
            Use::Square => (&[PropKind::Tent, PropKind::Tent, PropKind::Palm], 7.0),
            Use::Parking => (&[PropKind::Billboard, PropKind::Hut], 1.0),
        };
        for _ in 0..(tries * density) as usize {
            // Clear of the paths that cross in the middle.
            let mut offset =
                || placer.between(6.0, 21.0) * if placer.random.bool() { 1.0 } else { -1.0 };
            let place = middle + Vec2::new(offset(), offset());
            let kind = kinds[placer.random.u32(..kinds.len() as u32) as usize];
            let scale = placer.between(0.75, 1.05);
            placer.try_place(Placed::new(kind, place, Vec2::NEG_Y, scale));
        }
    }
}
