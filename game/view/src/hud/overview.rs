//! The quarter that three players leave over: the standings, and the whole field on a large map.

use chicane_engine::overlay::{Area, Canvas};
use chicane_race::Race;
use glam::{Vec2, vec2};

use super::boards::{self, ROW};
use super::{Minimap, Palette, Pen};

/// The two and their margins take so many units of the layout, with their middles so far across.
const ROOM: Vec2 = vec2(476.0, 250.0);
const MIDDLES: [f32; 2] = [-122.0, 110.0];
const MOST_ROWS: usize = 10;

/// `map` is kept by the caller, and emptied when the track or the canvas's size changes.
pub fn draw(
    canvas: &mut Canvas,
    palette: Palette,
    race: &Race,
    players: usize,
    map: &mut Option<Minimap>,
) {
    canvas.fill(Area::new(Vec2::ZERO, canvas.size()), palette.panel);
    let (middle, unit) = (canvas.size() / 2.0, (canvas.size() / ROOM).min_element());
    let corner =
        |across: f32, size: Vec2| (middle + (Vec2::X * across - size / 2.0) * unit).round();
    let listed = listed(race.standings(), players);
    let origin = corner(MIDDLES[0], ROW * vec2(1.0, listed.len() as f32));
    let pen = &mut Pen { canvas, palette, origin, unit };
    for (row, &car) in listed.iter().enumerate() {
        let gap = boards::gap_between(race, car, listed[0]);
        boards::standing(pen, row, (race, car), car < players, gap);
    }
    let map = map.get_or_insert_with(|| Minimap::new(pen, race.track()));
    pen.origin = corner(MIDDLES[1], map.size);
    map.draw(pen, race, 0..players);
}

/// Every player, and the best of the rivals that there is room for, in order of place.
fn listed(standings: &[usize], players: usize) -> Vec<usize> {
    let mut room = 0..MOST_ROWS - players;
    standings.iter().copied().filter(|&car| car < players || room.next().is_some()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_players_are_listed_however_far_back_they_are() {
        let standings: Vec<_> = (0..20).rev().collect();
        assert_eq!(super::listed(&standings, 3), [19, 18, 17, 16, 15, 14, 13, 2, 1, 0]);
    }
}
