//! How far the road's edge is along a ray. It walks the edges, which is many times quicker than a
//! cast against the meshes.

use chicane_tracks::Road;
use glam::Vec3;

/// About how far apart the cross-sections are, in metres.
const SPACING: f32 = 3.0;
/// A ray that meets no edge reads this, in metres.
pub(super) const REACH: f32 = 150.0;

/// The left and the right edge of a road.
pub(super) struct Edges {
    sections: Vec<[Vec3; 2]>,
    /// Between sections, in metres.
    step: f32,
    is_loop: bool,
}

/// A ray in a car's own plane.
pub(super) struct Ray {
    pub(super) origin: Vec3,
    pub(super) along: Vec3,
    pub(super) across: Vec3,
}

impl Edges {
    pub(super) fn new(road: &Road) -> Self {
        let (spans, is_loop) = ((road.length() / SPACING).ceil().max(4.0), road.is_loop());
        let step = road.length() / spans;
        let section = |index: usize| {
            let frame = road.frame_at(index as f32 * step);
            [-1.0, 1.0].map(|side| frame.centre + frame.right * side * frame.half_width)
        };
        let sections = (0..spans as usize + usize::from(!is_loop)).map(section).collect();
        Self { sections, step, is_loop }
    }

    /// In metres. The ray begins on the road at `distance`, where that runs `forward`.
    pub(super) fn range(&self, ray: &Ray, distance: f32, forward: Vec3) -> f32 {
        let way: isize = if ray.along.dot(forward) < 0.0 { -1 } else { 1 };
        let count = self.sections.len() as isize;
        let within = |index: isize| match index {
            _ if (0..count).contains(&index) => index,
            _ if self.is_loop => index.rem_euclid(count),
            _ => index.clamp(0, count - 1),
        };
        let aside = |section: &[Vec3; 2]| section.map(|it| (it - ray.origin).dot(ray.across));
        // From a little behind, so that a ray across the road is not missed.
        let mut index = within((distance / self.step) as isize - 2 * way);
        let mut from = &self.sections[index as usize];
        let mut before = aside(from);
        for _ in 0..(REACH / self.step) as usize + 5 {
            index = within(index + way);
            let to = &self.sections[index as usize];
            let after = aside(to);
            for edge in (0..2).filter(|&edge| (before[edge] < 0.0) != (after[edge] < 0.0)) {
                let point = from[edge].lerp(to[edge], before[edge] / (before[edge] - after[edge]));
                let range = (point - ray.origin).dot(ray.along);
                if range >= 0.0 {
                    return range.min(REACH);
                }
            }
            (from, before) = (to, after);
        }
        REACH
    }
}
