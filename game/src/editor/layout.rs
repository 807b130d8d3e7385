//! Where each part of the editor is in the window.

use chicane_engine::overlay::Area;
use glam::{Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layout {
    /// The measure of all sizes, in pixels.
    pub(super) unit: f32,
    pub(super) size: Vec2,
    pub(super) is_upright: bool,
    pub(super) toolbar: Area,
    pub(super) tools: Area,
    /// The large view, and the small one by the side panel.
    pub(super) main: Area,
    pub(super) inset: Area,
    pub(super) side: Area,
    pub(super) profile: Area,
    pub(super) status: Area,
}

/// In units: the width of the tools and of the side panel, and the height of the profile, of the
/// status line and of a row of the toolbar.
const TOOLS: f32 = 17.0;
const SIDE: f32 = 48.0;
const PROFILE: f32 = 15.2;
const STATUS: f32 = 3.8;
pub(super) const BAR: f32 = 4.8;

fn area([left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> Area {
    Area { min: vec2(left, top).round(), max: vec2(right, bottom).round() }
}

impl Layout {
    pub(super) fn new(size: Vec2) -> Self {
        if size.y > size.x { Self::upright(size) } else { Self::wide(size) }
    }

    fn wide(size: Vec2) -> Self {
        let unit = (size / vec2(160.0, 100.0)).min_element();
        let [left, right] = [TOOLS * unit, size.x - SIDE * unit];
        let [top, under_inset, bottom] = [(BAR + 0.8) * unit, 33.0 * unit, size.y - STATUS * unit];
        let under_main = bottom - PROFILE * unit;
        Self {
            unit,
            size,
            is_upright: false,
            toolbar: area([0.0, size.x], [0.0, top]),
            tools: area([0.0, left], [top, size.y]),
            main: area([left, right], [top, under_main]),
            inset: area([right, size.x], [top, under_inset]),
            side: area([right, size.x], [under_inset, bottom]),
            profile: area([left, right], [under_main, bottom]),
            status: area([left, size.x], [bottom, size.y]),
        }
    }

    /// The toolbar has two rows, and the small view and the side panel go under the rest.
    fn upright(size: Vec2) -> Self {
        let unit = (size / vec2(86.0, 150.0)).min_element();
        let [left, right] = [TOOLS * unit, size.x - SIDE * unit];
        let [top, bottom] = [(2.0 * BAR + 0.8) * unit, size.y - STATUS * unit];
        let under_tools = (bottom - 52.0 * unit).max(top + 93.0 * unit);
        let under_main = under_tools - PROFILE * unit;
        Self {
            unit,
            size,
            is_upright: true,
            toolbar: area([0.0, size.x], [0.0, top]),
            tools: area([0.0, left], [top, under_tools]),
            main: area([left, size.x], [top, under_main]),
            inset: area([0.0, right], [under_tools, bottom]),
            side: area([right, size.x], [under_tools, bottom]),
            profile: area([left, size.x], [under_main, under_tools]),
            status: area([0.0, size.x], [bottom, size.y]),
        }
    }
}
