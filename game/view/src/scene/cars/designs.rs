//! The lines of the four bodies in `assets/bodies.json`. Lengths run from 0 at the nose to 1 at the
//! tail, heights are shares of the roof's, and widths are shares of the car's.

use std::collections::HashMap;
use std::sync::LazyLock;

use chicane_physics::BodyShape;

/// Points of (length, value), joined by straight lines.
pub(super) type Line = Vec<(f32, f32)>;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Design {
    /// The top of the flank.
    pub(super) shoulder: Line,
    /// The middle of the bonnet and the boot.
    pub(super) deck: Line,
    pub(super) width: Line,
    /// The foot of the windscreen, its top, the door pillar, the top of the rear window, its foot.
    pub(super) cabin: [(f32, f32); 5],
    /// The cabin's width at its foot and at its roof.
    pub(super) cabin_width: [f32; 2],
    /// The outer and inner edges of a stripe, in shares of the car's half width.
    pub(super) stripe: [f32; 2],
    /// How far the wheel arches stand out, in metres.
    pub(super) flare: f32,
    pub(super) spokes: usize,
    /// The rim's share of the wheel's radius.
    pub(super) rim: f32,
}

pub(super) fn of(shape: BodyShape) -> &'static Design {
    static ALL: LazyLock<HashMap<BodyShape, Design>> = LazyLock::new(|| {
        serde_json::from_str(chicane_assets::BODIES).expect("the shipped bodies are tested")
    });
    &ALL[&shape]
}

pub(super) fn along(line: &[(f32, f32)], length: f32) -> f32 {
    let next = line.partition_point(|point| point.0 < length).clamp(1, line.len() - 1);
    let (from, to) = (line[next - 1], line[next]);
    from.1 + (to.1 - from.1) * ((length - from.0) / (to.0 - from.0)).clamp(0.0, 1.0)
}
