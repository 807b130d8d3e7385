//! Lists of what touches each tile.

/// Items go in, in any order of tile, and come out by tile in the order that they went in.
pub(super) struct Bins<T> {
    pushed: Vec<(u32, T)>,
    sorted: Vec<T>,
    /// Where each tile's items end in `sorted`, after a leading zero.
    ends: Vec<u32>,
}

/// Memory costs nothing until it is touched, and a busy frame should not have to grow it.
const RESERVED: usize = 1 << 16;

impl<T> Default for Bins<T> {
    fn default() -> Self {
        let (pushed, sorted) = (Vec::with_capacity(RESERVED), Vec::with_capacity(RESERVED));
        Self { pushed, sorted, ends: Vec::with_capacity(RESERVED / 2) }
    }
}

impl<T: Copy + Default> Bins<T> {
    #[inline(always)]
    pub(super) fn push(&mut self, tile: usize, item: T) {
        self.pushed.push((tile as u32, item));
    }

    /// Replaces the lists with what has been pushed since the last call.
    pub(super) fn sort(&mut self, tiles: usize) {
        self.ends.clear();
        self.ends.resize(tiles + 2, 0);
        for &(tile, _) in &self.pushed {
            self.ends[tile as usize + 2] += 1;
        }
        for tile in 1..self.ends.len() {
            self.ends[tile] += self.ends[tile - 1];
        }
        self.sorted.resize(self.pushed.len(), T::default());
        for (tile, item) in self.pushed.drain(..) {
            let end = &mut self.ends[tile as usize + 1];
            self.sorted[*end as usize] = item;
            *end += 1;
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, tile: usize) -> &[T] {
        &self.sorted[self.ends[tile] as usize..self.ends[tile + 1] as usize]
    }
}
