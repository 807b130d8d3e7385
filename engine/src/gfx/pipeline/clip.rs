//! Cuts the few triangles that cross the near plane or leave the guard band.
//!
//! Only their outlines are cut. Colours and texture coordinates are worked out from the whole
//! triangle, by a method that does not mind corners behind the eye.

use glam::{DVec3, DVec4, Vec3};

use super::view::{GUARD_BAND, View};
use crate::gfx::prepared::Corners;
use crate::gfx::simd::set_bits;

/// Five planes add at most five corners.
const MOST_CORNERS: usize = 8;

/// Triangles, each set with a mask of the lanes that it uses.
type Pieces = [(u8, Corners); MOST_CORNERS - 2];

/// Fans out what is left of the triangles in `lanes`. Each piece keeps its triangle's lane.
#[inline(never)]
pub(super) fn pieces(view: &View, corners: &Corners, lanes: u32) -> Pieces {
    let limit = (GUARD_BAND / view.focal).as_dvec2();
    let side_plane = |x, y, limit| match view.perspective {
        true => DVec4::new(x, y, limit, 0.0),
        false => DVec4::new(x, y, 0.0, limit),
    };
    let planes = [
        DVec4::new(0.0, 0.0, 1.0, -f64::from(view.near)),
        side_plane(1.0, 0.0, limit.x),
        side_plane(-1.0, 0.0, limit.x),
        side_plane(0.0, 1.0, limit.y),
        side_plane(0.0, -1.0, limit.y),
    ];
    let mut pieces = [(0, Corners::default()); MOST_CORNERS - 2];
    for lane in set_bits(lanes) {
        let mut outline = Polygon::default();
        for corner in corners {
            outline.push(corner.map(|axis| axis.0[lane].into()).into());
        }
        if !outline.corners.iter().all(|corner| corner.is_finite()) {
            continue;
        }
        let outline = planes.iter().fold(outline, |outline, &plane| outline.inside(plane));
        let points = outline.corners.map(|corner| within_guard_band(view, corner.as_vec3()));
        for (third, (lanes, piece)) in (2..outline.count).zip(&mut pieces) {
            *lanes |= 1 << lane;
            for (corner, point) in
                piece.iter_mut().zip([points[0], points[third - 1], points[third]])
            {
                (0..3).for_each(|axis| corner[axis].0[lane] = point[axis]);
            }
        }
    }
    pieces
}

/// Rounding can leave a corner of an enormous triangle far outside the planes that cut it.
fn within_guard_band(view: &View, point: Vec3) -> Vec3 {
    let z = point.z.max(view.near);
    let limit = view.divisor(z) * (GUARD_BAND + 1.0) / view.focal;
    point.truncate().max(-limit).min(limit).extend(z)
}

#[derive(Default)]
struct Polygon {
    corners: [DVec3; MOST_CORNERS],
    count: usize,
}

impl Polygon {
    fn push(&mut self, corner: DVec3) {
        if self.count < MOST_CORNERS {
            self.corners[self.count] = corner;
            self.count += 1;
        }
    }

    fn inside(self, plane: DVec4) -> Self {
        let distance = |point: DVec3| plane.dot(point.extend(1.0));
        if self.corners[..self.count].iter().all(|&corner| distance(corner) >= 0.0) {
            return self;
        }
        let mut kept = Self::default();
        for index in 0..self.count {
            let (here, next) = (self.corners[index], self.corners[(index + 1) % self.count]);
            let is_inside = distance(here) >= 0.0;
            if is_inside {
                kept.push(here);
            }
            if is_inside != (distance(next) >= 0.0) {
                // Always from the inside out, so that two triangles cut a shared edge alike.
                let (from, to) = if is_inside { (here, next) } else { (next, here) };
                kept.push(from + (to - from) * (distance(from) / (distance(from) - distance(to))));
            }
        }
        kept
    }
}
