//! Puts eight triangles on the screen, and finds those that may show.

use super::cull::{Draw, Pass};
use super::view::{GUARD_BAND, View};
use crate::gfx::simd::{Floats, Ints, Simd, Triples};

/// Corners snap to a grid with this many bits of fraction.
pub(super) const SUBPIXEL_BITS: i32 = 8;
pub(super) const SUBPIXELS: f32 = (1 << SUBPIXEL_BITS) as f32;

/// The farthest that an MSAA sample lies from its pixel's centre on either axis, in subpixels.
pub(super) const MSAA_REACH: i32 = 96;

#[inline(always)]
pub(super) fn corners_in_view<S: Simd>(draw: &Draw, packet: u32) -> [Triples<S>; 3] {
    let [a, b, c] = &draw.mesh.corners[packet as usize];
    let rows = &draw.to_view;
    let [a, b, c] = [Triples::load(a), Triples::load(b), Triples::load(c)];
    [a.transformed(rows), b.transformed(rows), c.transformed(rows)]
}

/// [`View::divisor`], eight at once.
#[inline(always)]
pub(super) fn divisors<S: Simd>(view: &View, z: Floats<S>) -> Floats<S> {
    if view.perspective { z } else { Floats::splat(1.0) }
}

/// The first and last pixel centres between three coordinates, or within `reach` subpixels of them.
#[inline(always)]
pub(super) fn span<S: Simd>([a, b, c]: [Ints<S>; 3], reach: i32) -> [Ints<S>; 2] {
    [
        (a.min(b).min(c) + ((1 << SUBPIXEL_BITS) - 1 - reach)) >> SUBPIXEL_BITS,
        (a.max(b).max(c) + reach) >> SUBPIXEL_BITS,
    ]
}

/// The corners of eight triangles, in subpixels.
#[derive(Clone, Copy)]
pub(super) struct OnScreen<S: Simd> {
    pub(super) x: [Ints<S>; 3],
    pub(super) y: [Ints<S>; 3],
    pub(super) depth: [Floats<S>; 3],
    /// The lanes that are ahead of the near plane and within the guard band.
    pub(super) whole: Ints<S>,
}

/// How eight triangles lie among the pixels.
#[derive(Clone, Copy)]
pub(super) struct Outlines<S: Simd> {
    /// Of the pixels round each that are in the picture.
    pub(super) first: [Ints<S>; 2],
    pub(super) last: [Ints<S>; 2],
    /// Its width and height together, in pixels.
    pub(super) size: Ints<S>,
    /// Twice its area, in subpixels, and negative if it runs anticlockwise.
    pub(super) area: Floats<S>,
    pub(super) shown: Ints<S>,
}

impl<S: Simd> OnScreen<S> {
    /// The corners of what is `CLIPPED` may have been rounded a little past the limits.
    #[inline(always)]
    pub(super) fn new<const CLIPPED: bool>(view: &View, corners: [Triples<S>; 3]) -> Self {
        let (zero, [a, b, c]) = (Ints::<S>::splat(0), corners);
        let (focal, centre) = (view.focal * SUBPIXELS, view.centre * SUBPIXELS);
        let (mut x, mut y, mut depth, mut widest) = ([zero; 3], [zero; 3], [a.z; 3], zero);
        for (n, corner) in corners.into_iter().enumerate() {
            let inverse = divisors(view, corner.z).recip();
            let (across, down) = (corner.x * focal.x * inverse, corner.y * focal.y * inverse);
            // As bits, what is not a number is greater than all that are.
            widest = widest.max(across.abs().bits().max(down.abs().bits()));
            (x[n], y[n]) = ((across + centre.x).round(), (down + centre.y).round());
            depth[n] = if view.perspective { inverse } else { Floats::splat(view.far) - corner.z };
        }
        let limit = Floats::<S>::splat((GUARD_BAND + if CLIPPED { 8.0 } else { 0.0 }) * SUBPIXELS);
        let is_ahead = Floats::splat(view.near).less_equal(a.z.min(b.z).min(c.z));
        Self { x, y, depth, whole: widest.less(limit.bits()) & (is_ahead | -i32::from(CLIPPED)) }
    }

    #[inline(always)]
    pub(super) fn outlines(&self, view: &View, draw: &Draw) -> Outlines<S> {
        let (Self { x, y, .. }, zero) = (*self, Ints::<S>::splat(0));
        let reach = if draw.pass == Pass::Msaa { MSAA_REACH } else { 0 };
        let ([left, right], [top, bottom]) = (span(x, reach), span(y, reach));
        let size = right - left + bottom - top;
        let (left, right) = (left.max(zero), right.min(Ints::splat(view.size[0] as i32 - 1)));
        let (top, bottom) = (top.max(zero), bottom.min(Ints::splat(view.size[1] as i32 - 1)));
        let (dx, dy) = ([x[1] - x[0], x[2] - x[0]], [y[1] - y[0], y[2] - y[0]]);
        // Floats can lose a sliver's sign, but then the wrapped integers hold its exact area.
        let rough = dx[0].to_floats() * dy[1].to_floats() - dx[1].to_floats() * dy[0].to_floats();
        let exact = (dx[0] * dy[1] - dx[1] * dy[0]).to_floats();
        let area = exact.where_or(rough.abs().less(Floats::splat(1e9)), rough);
        let front = area.negated_where(Ints::splat(-i32::from(!draw.mirrored)));
        let facing =
            Floats::splat(0.0).less(if draw.material.two_sided { area.abs() } else { front });
        let shown = (self.whole & facing).and_not(right.less(left) | bottom.less(top));
        Outlines { first: [left, top], last: [right, bottom], size, area, shown }
    }
}

/// The lanes with a corner ahead of the near plane, unless all lie beyond one side of the picture.
#[inline(always)]
pub(super) fn may_reach_view<S: Simd>(view: &View, corners: [Triples<S>; 3]) -> Ints<S> {
    let (half, mut beyond) = ((view.centre + 1.0) / view.focal, [Ints::<S>::splat(-1); 4]);
    for corner in corners {
        let (across, down) = (divisors(view, corner.z) * half.x, divisors(view, corner.z) * half.y);
        let gaps = [across - corner.x, across + corner.x, down - corner.y, down + corner.y];
        for (beyond, gap) in beyond.iter_mut().zip(gaps) {
            *beyond = *beyond & gap.bits();
        }
    }
    let [a, b, c] = corners;
    let is_ahead = Floats::splat(view.near).less_equal(a.z.max(b.z).max(c.z));
    is_ahead.and_not(beyond[0] | beyond[1] | beyond[2] | beyond[3])
}
