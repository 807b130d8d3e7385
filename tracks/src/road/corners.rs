//! Finds the corners that a driver would count.

use super::Road;

/// Bends gentler than this radius, in metres, are part of a straight.
const WIDEST: f32 = 260.0;
/// The least that a corner turns, in radians.
const SLIGHTEST: f32 = 0.3;

/// A bend that a driver would count as one corner. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Corner {
    /// The distance at which it begins.
    pub entry: f32,
    pub(crate) length: f32,
    /// The distance of its tightest part.
    pub apex: f32,
    /// The radius at the apex.
    pub radius: f32,
    /// The whole turn in radians; positive is to the right.
    pub angle: f32,
    /// The length of road since the corner before.
    pub approach: f32,
}

impl Corner {
    /// The index of its outer side.
    pub(crate) fn outside(&self) -> usize {
        usize::from(self.angle < 0.0)
    }
}

impl Road {
    /// The corners in racing order.
    pub fn corners(&self) -> Vec<Corner> {
        let curvatures: Vec<_> = self.stations.iter().map(|station| station.curvature).collect();
        let bends = self.ring.blur(&curvatures, 8);
        let mut corners = Vec::new();
        for sign in [-1.0, 1.0] {
            for (first, count) in self.ring.runs(|i| bends[i] * sign > 1.0 / WIDEST) {
                let run = || self.ring.around(first, 0, count - 1);
                let sharper = |&a: &usize, &b: &usize| bends[a].abs().total_cmp(&bends[b].abs());
                let apex = run().max_by(sharper).unwrap_or(first);
                corners.push(Corner {
                    entry: self.distance_of(first),
                    length: self.distance_of(count),
                    apex: self.distance_of(apex),
                    radius: 1.0 / bends[apex].abs(),
                    angle: run().map(|i| bends[i] * self.step).sum(),
                    approach: 0.0,
                });
            }
        }
        corners.retain(|corner| corner.angle.abs() > SLIGHTEST);
        corners.sort_by(|a, b| a.entry.total_cmp(&b.entry));
        let last = corners.last().filter(|_| self.is_loop());
        let mut exit = last.map_or(0.0, |last| last.entry + last.length - self.length());
        for corner in &mut corners {
            corner.approach = corner.entry - exit;
            exit = corner.entry + corner.length;
        }
        corners
    }
}
