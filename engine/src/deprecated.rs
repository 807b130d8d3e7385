//! Released names that have moved or changed. An alias must be declared in its public module, so
//! `gfx` and `platform` each have a file like this one.

/// These now live in `chicane-data`.
pub use chicane_data::{Files, Folder, FolderError};
use glam::Vec2;

use crate::overlay::{Area, Canvas, Rgba, Sprite};

impl Canvas<'_> {
    /// The old name of [`Self::parallelogram`].
    #[deprecated(note = "renamed to `parallelogram`")]
    pub fn plate(&mut self, area: Area, lean: f32, colour: Rgba) {
        self.parallelogram(area, lean, colour)
    }

    /// The old name of [`Self::blit`].
    #[deprecated(note = "renamed to `blit`")]
    pub fn stamp(&mut self, sprite: &Sprite, corner: Vec2) {
        self.blit(sprite, corner)
    }
}
