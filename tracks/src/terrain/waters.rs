//! What a map's sea and lakes do to the height of the land.

use glam::Vec2;

use crate::format::Cover;
use crate::site::Site;

/// In metres: the least height of a shore above the sea, and the depth at its foot.
const QUAY: f32 = 1.7;
const DEPTH: f32 = 6.0;
const LAKE_DEPTH: f32 = 3.0;
/// The steepest that land rises from the sea. Measured heights are too coarse to show a quay.
const STEEPEST_SHORE: f32 = 0.8;
/// A river runs no further than this below the land, in metres, however low its mouth is.
const HIGHEST_BANK: f32 = 5.0;
/// The points of each bank that are looked at to find its lowest.
const BANK_SAMPLES: usize = 40;

pub(super) struct Waters<'t> {
    site: &'t Site,
    sea: Option<f32>,
    /// For each area that is water, its level.
    levels: Vec<f32>,
}

impl<'t> Waters<'t> {
    pub(super) fn new(site: &'t Site, sea: Option<f32>, dry: impl Fn(Vec2) -> f32) -> Self {
        let levels = site.areas.iter().map(|area| {
            let bank = area.outline.iter().step_by(area.outline.len() / BANK_SAMPLES + 1);
            let bank = bank.filter(|_| area.kind == Cover::Water);
            bank.map(|&place| dry(place)).fold(f32::MAX, f32::min) - 0.3
        });
        Self { site, sea, levels: levels.collect() }
    }

    /// The level of a lake at a place where the land would be so high.
    pub(super) fn lake_level(&self, place: Vec2, land: f32) -> Option<f32> {
        Some(self.levels[self.site.lake_at(place)?].max(land - HIGHEST_BANK))
    }

    /// Sinks the land where there is water, and keeps it dry elsewhere.
    pub(super) fn carve(&self, place: Vec2, land: f32) -> f32 {
        if let Some(level) = self.lake_level(place, land) {
            return level - LAKE_DEPTH;
        }
        let Some((sea, shore)) = self.sea.zip(self.site.coast.nearest(place)) else { return land };
        let measured = self.site.height(place).filter(|_| shore.is_past_end);
        let is_sea = measured.map_or(shore.inland < 0.0, |height| height < sea + 1.0);
        if is_sea { sea - DEPTH } else { land.max(sea + QUAY) }
    }
}

/// The highest that land can be at a place, so near the sea.
pub(super) fn shore_ceiling(site: &Site, sea: Option<f32>, place: Vec2) -> f32 {
    let shore = sea.zip(site.coast.nearest(place));
    shore.map_or(f32::MAX, |(sea, shore)| sea + QUAY + STEEPEST_SHORE * shore.inland.abs())
}
