//! Finds the things that are near a place on the map.

use glam::Vec2;
use rustc_hash::FxHashMap;

/// Indices, filed by square cells. No result depends on the order of the map, so each is the same
/// in every run.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    cell: f32,
    cells: FxHashMap<(i32, i32), Vec<u32>>,
}

impl Grid {
    pub(crate) fn new(cell: f32, places: impl IntoIterator<Item = (usize, Vec2)>) -> Self {
        let mut grid = Self { cell, cells: FxHashMap::default() };
        places.into_iter().for_each(|(index, place)| grid.insert(index, place, 0.0));
        grid
    }

    /// Files an index in every cell within `radius` of a place.
    pub(crate) fn insert(&mut self, index: usize, place: Vec2, radius: f32) {
        for key in self.keys(place, radius) {
            self.cells.entry(key).or_default().push(index as u32);
        }
    }

    /// Everything within `radius` of a place, and some things a little further.
    pub(crate) fn near(&self, place: Vec2, radius: f32) -> impl Iterator<Item = usize> + '_ {
        let cells = self.keys(place, radius).filter_map(|key| self.cells.get(&key));
        cells.flatten().map(|&index| index as usize)
    }

    /// The indices in the fullest cell; of equally full ones, that with the least.
    pub(crate) fn fullest(&self) -> &[u32] {
        let rank = |cell: &&Vec<u32>| (cell.len(), std::cmp::Reverse(cell[0]));
        self.cells.values().max_by_key(rank).map_or(&[], Vec::as_slice)
    }

    fn keys(&self, place: Vec2, radius: f32) -> impl Iterator<Item = (i32, i32)> + use<> {
        let [low, high] = [-radius, radius].map(|by| ((place + by) / self.cell).floor().as_ivec2());
        (low.y..=high.y).flat_map(move |z| (low.x..=high.x).map(move |x| (x, z)))
    }
}
