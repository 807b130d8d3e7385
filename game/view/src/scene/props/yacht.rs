//! A boat at its berth: a motor yacht, or a sailing one with its sails furled.

use glam::Vec3;

use super::ModelKey;
use super::buildings::WHITE;
use crate::scene::finishes::Finish;
use crate::scene::shape::Shape;

const GLASS: u32 = 0x1c2a40;
const TEAK: u32 = 0xd9b382;

pub(super) fn build(shape: &mut Shape, key: &ModelKey) {
    let ring = |y: f32, share: f32| {
        let corners = [
            (1.15, 4.4),
            (1.25, 0.0),
            (0.8, -2.8),
            (0.0, -4.5),
            (-0.8, -2.8),
            (-1.25, 0.0),
            (-1.15, 4.4),
        ];
        corners.map(|(x, z): (f32, f32)| {
            Vec3::new(x * share, y - 0.07 * z.min(0.0) * y.max(0.0), z * share)
        })
    };
    let hull = key.pick([WHITE, WHITE, 0x1d3358, WHITE, WHITE, WHITE, 0x4a5160, WHITE]);
    shape.finish(Finish::Canopy).paint(hull).band(&ring(-0.3, 0.8), &ring(1.0, 1.0));
    shape.paint(TEAK).face(&ring(1.0, 1.0));
    let decks = key.pick([2, 3, 2, 1]);
    for deck in (0..decks).map(|deck| deck as f32) {
        let (floor, width, length) = (1.0 + 0.7 * deck, 1.9 - 0.25 * deck, 5.0 - 1.3 * deck);
        let middle = 0.7 + 0.1 * deck;
        shape.paint(WHITE).block([0.0, floor, middle], [width, 0.25, length]);
        shape.paint(GLASS).taper(
            [0.0, floor + 0.25, middle],
            [width, 0.33, length],
            [width - 0.15, length - 0.6],
        );
        shape.paint(WHITE).block([0.0, floor + 0.58, middle + 0.35], [width, 0.12, length]);
    }
    let (top, mast) = (1.0 + 0.7 * decks as f32, if decks == 1 { 7.5 } else { 0.9 });
    shape.rod([0.0, top, 0.4], [0.0, top + mast, 0.6], 0.09);
    if decks == 1 {
        shape.paint(0x1f5fa8).rod([0.0, top + 0.5, 0.5], [0.0, top + 0.5, 3.6], 0.2);
    }
}
