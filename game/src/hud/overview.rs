//! The quarter that three players leave over: the whole field on a large map.

use chicane_engine::overlay::{Area, Canvas};
use chicane_race::Race;
use glam::Vec2;

use super::{Minimap, Palette, Pen};

/// The map and its margins take about so many units of the layout.
const ROOM: Vec2 = Vec2::new(290.0, 215.0);

/// `map` is kept by the caller, and emptied when the track or the canvas's size changes.
pub(crate) fn draw(
    canvas: &mut Canvas,
    palette: Palette,
    race: &Race,
    players: usize,
    map: &mut Option<Minimap>,
) {
    canvas.fill(Area::new(Vec2::ZERO, canvas.size()), palette.panel);
    let (middle, unit) = (canvas.size() / 2.0, (canvas.size() / ROOM).min_element());
    let pen = &mut Pen { canvas, palette, origin: Vec2::ZERO, unit };
    let map = map.get_or_insert_with(|| Minimap::new(pen, race.track()));
    pen.origin = (middle - map.size * unit / 2.0).round();
    map.draw(pen, race, 0..players);
}
