//! Where each part of the editor is in the window.

use chicane_engine::overlay::Area;
use glam::{Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layout {
    /// The measure of all sizes, in pixels.
    pub(super) unit: f32,
    pub(super) size: Vec2,
    pub(super) toolbar: Area,
    pub(super) tools: Area,
    /// The large view, and the small one over the side panel.
    pub(super) main: Area,
    pub(super) inset: Area,
    pub(super) side: Area,
    pub(super) profile: Area,
    pub(super) status: Area,
}

impl Layout {
    pub(super) fn new(size: Vec2) -> Self {
        let unit = (size.y / 100.0).min(size.x / 160.0);
        let [left, right] = [17.0 * unit, size.x - 48.0 * unit].map(f32::round);
        let [top, under_inset, under_main, bottom] =
            [5.6 * unit, 33.0 * unit, size.y - 19.0 * unit, size.y - 3.8 * unit].map(f32::round);
        let area = |[left, right]: [f32; 2], [top, bottom]: [f32; 2]| Area {
            min: vec2(left, top),
            max: vec2(right, bottom),
        };
        Self {
            unit,
            size,
            toolbar: area([0.0, size.x], [0.0, top]),
            tools: area([0.0, left], [top, size.y]),
            main: area([left, right], [top, under_main]),
            inset: area([right, size.x], [top, under_inset]),
            side: area([right, size.x], [under_inset, bottom]),
            profile: area([left, right], [under_main, bottom]),
            status: area([left, size.x], [bottom, size.y]),
        }
    }
}
