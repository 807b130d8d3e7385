//! The palette and the side panel scroll by the wheel, or by a drag, since a finger has no wheel.

use super::{Action, Editor, inspector, palette};

#[derive(Clone, Copy, Debug)]
pub(super) enum List {
    Palette,
    Inspector,
}

/// A press on a list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scroll {
    list: List,
    /// How many rows it has been dragged up.
    rows: isize,
    /// What letting go does, unless it has been dragged.
    pub(super) action: Option<Action>,
}

impl Scroll {
    pub(super) fn new(list: List, action: Option<Action>) -> Self {
        Self { list, rows: 0, action }
    }

    /// Takes the whole drag upwards, in units. Returns the list, and how many rows more it goes.
    pub(super) fn follow(&mut self, raised: f32) -> (List, isize) {
        let row = match self.list {
            List::Palette => palette::ROW,
            List::Inspector => inspector::ROW,
        };
        let rows = (raised / row) as isize;
        self.action = self.action.filter(|_| rows == 0);
        (self.list, rows.saturating_sub(std::mem::replace(&mut self.rows, rows)))
    }
}

impl Editor {
    pub(super) fn list_under_pointer(&self) -> Option<List> {
        if self.palette_area().is_some_and(|area| area.contains(self.pointer)) {
            return Some(List::Palette);
        }
        self.layout.side.contains(self.pointer).then_some(List::Inspector)
    }

    pub(super) fn scroll(&mut self, list: List, rows: isize) {
        let first = match list {
            List::Palette => &mut self.palette.scroll,
            List::Inspector => &mut self.inspector.scroll,
        };
        *first = first.saturating_add_signed(rows);
    }
}
