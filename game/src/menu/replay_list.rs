//! The saved replays. Only the chosen one is held in memory.

use std::path::PathBuf;
use std::sync::Arc;

use chicane_race::Replay;

use super::settings::step;
use crate::store;

#[derive(Default)]
pub(super) struct ReplayList {
    /// Newest first.
    pub(super) files: Vec<PathBuf>,
    pub(super) index: usize,
    /// Or why it cannot be read.
    pub(super) chosen: Option<Result<Arc<Replay>, String>>,
}

impl ReplayList {
    pub(super) fn new(files: Vec<PathBuf>) -> Self {
        let mut list = Self { files, ..Self::default() };
        list.step(0);
        list
    }

    pub(super) fn step(&mut self, by: i32) {
        self.index = step(self.index, by, self.files.len());
        // The path would crowd the cause off the screen.
        let cause = |error: anyhow::Error| error.root_cause().to_string();
        let read = |path: &PathBuf| store::read_replay(path).map(Arc::new).map_err(cause);
        self.chosen = self.files.get(self.index).map(read);
    }
}
