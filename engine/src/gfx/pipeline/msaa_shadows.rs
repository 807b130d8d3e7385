//! Casts shadows on supersampled surfaces, a packet at a time, before their samples are kept.
//!
//! Ground takes every shadow. Any other surface takes only the sun's shadows of other supersampled
//! actors, as one car does of another.

use glam::{Vec3, Vec4};

use super::edge_functions::EdgeFunctions;
use super::fragments::{Fragment, PACKET_BLOCKS};
use super::frame_data::FrameData;
use super::geometry::Packet;
use super::pixels::coordinates;
use super::projection::SUBPIXELS;
use super::shadow_volumes::MOST_EIGHTS;
use super::shadows::{cover_of, darkened, tint};
use crate::gfx::Shading;
use crate::gfx::simd::{Floats, Ints, Lanes, Pairs, Simd, Triples, set_bits};

pub(super) struct FragmentShadows {
    /// For each fragment, as [`cover_of`] gives it.
    cover: Box<[Lanes<i32>]>,
    /// The planes of one shadow that pass near the packet.
    close: Vec<Vec4>,
}

impl Default for FragmentShadows {
    fn default() -> Self {
        let cover = vec![Lanes::default(); PACKET_BLOCKS].into();
        Self { cover, close: Vec::with_capacity(8 * MOST_EIGHTS + 1) }
    }
}

/// Where a packet is being drawn.
#[derive(Clone, Copy)]
pub(super) struct Receiver<'a> {
    pub(super) packet: &'a Packet,
    pub(super) functions: &'a EdgeFunctions,
    /// The tile's number, and its first pixel.
    pub(super) tile: usize,
    pub(super) origin: [usize; 2],
}

/// Each corner's place on the screen, and its depth. With them come the middle and half the size of
/// the box round the `lanes`.
#[inline(always)]
fn corners<S: Simd>(packet: &Packet, lanes: u32) -> ([Triples<S>; 3], [Triples<S>; 2]) {
    let slopes = Triples::<S>::load(&packet.depth);
    let mut corners = [slopes; 3];
    for (number, corner) in corners.iter_mut().enumerate() {
        corner.x = Ints::<S>::load(&packet.x[number]).to_floats() * SUBPIXELS.recip();
        corner.y = Ints::<S>::load(&packet.y[number]).to_floats() * SUBPIXELS.recip();
    }
    let first = corners[0];
    for corner in &mut corners {
        corner.z = slopes.z + slopes.x * (corner.x - first.x) + slopes.y * (corner.y - first.y);
    }
    let ([a, b, c], lanes) = (corners, Ints::<S>::mask(lanes as u8));
    let (mut centre, mut half) = (Vec3::ZERO, Vec3::ZERO);
    for (axis, [a, b, c]) in
        [[a.x, b.x, c.x], [a.y, b.y, c.y], [a.z, b.z, c.z]].into_iter().enumerate()
    {
        let least = a.min(b).min(c).where_or(lanes, Floats::splat(f32::MAX)).lowest();
        let most = a.max(b).max(c).where_or(lanes, Floats::splat(f32::MIN)).highest();
        (centre[axis], half[axis]) = ((least + most) / 2.0, (most - least) / 2.0);
    }
    (corners, [Triples::splat(centre), Triples::splat(half)])
}

impl FragmentShadows {
    /// Darkens the `pixels` of each fragment.
    #[inline(always)]
    pub(super) fn cast<S: Simd>(
        &mut self,
        data: &FrameData,
        Receiver { packet, functions, tile, origin }: Receiver,
        fragments: &[Fragment],
        pixels: &mut [Lanes<i32>],
    ) {
        let (draw, mut is_touched) = (&data.draws[packet.source.draw as usize], false);
        let ([left, top], perspective) = (origin.map(|at| at as f32), data.view.perspective);
        let is_ground = draw.material.shading == Shading::Ground;
        let mut measured = None;
        'shadows: for &number in
            if is_ground { data.hulls.bins.of(tile) } else { data.hulls.group_bins.of(tile) }
        {
            let shadow = &data.hulls.shadows[number as usize];
            let middle = shadow.group.filter(|_| !is_ground);
            if middle.is_some_and(|(group, _)| Some(group) == draw.group) {
                continue;
            }
            let ([a, b, c], [centre, half]) = match measured {
                Some(measured) => measured,
                None => *measured.insert(corners::<S>(packet, functions.lanes)),
            };
            let planes = &data.hulls.planes[shadow.planes.clone()];
            let (mut near_box, full) =
                (0_u64, if perspective { centre.z + half.z } else { Floats::splat(1.0) });
            for (eight, [x, y, z, w]) in planes.iter().enumerate() {
                let normal = Triples::<S>::load(&[*x, *y, *z]);
                let value = normal.dot(centre) + Floats::load(w);
                let reach =
                    normal.x.abs() * half.x + normal.y.abs() * half.y + normal.z.abs() * half.z;
                if Floats::splat(0.0).less(value + reach).signs() != 0xff {
                    continue 'shadows;
                }
                near_box |= u64::from((value - reach).less(full).signs()) << (8 * eight);
            }
            let planes = set_bits(near_box)
                .map(|n| Vec4::from(planes[n / 8].each_ref().map(|term| term.0[n % 8])));
            let mut inside = functions.lanes;
            self.close.clear();
            for plane in middle.map(|(_, plane)| plane).into_iter().chain(planes) {
                let [a, b, c] = [a.row(plane), b.row(plane), c.row(plane)];
                inside &= Floats::splat(0.0).less(a.max(b).max(c)).signs();
                if inside == 0 {
                    continue 'shadows;
                }
                if a.min(b).min(c).less(full).signs() & functions.lanes != 0 {
                    self.close.push(plane);
                }
            }
            let kept = Ints::splat(-i32::from(std::mem::replace(&mut is_touched, true)));
            for (&fragment, cover) in fragments.iter().zip(&mut self.cover) {
                let [x, y] = coordinates::<S>(fragment.block());
                // A pixel's centre can lie far outside a sliver.
                let nearest = Floats::lane(&packet.nearest, fragment.lane());
                let z = functions.depth_of(fragment).min(nearest).max(nearest * 1e-3);
                let (point, mut within) =
                    (Triples { x: x + left, y: y + top, z }, Floats::splat(1e20));
                for &plane in &self.close {
                    within = within.min(point.row(plane));
                }
                let before: Pairs<S> = (Ints::load(cover) & kept).pairs();
                *cover = before
                    .max(cover_of(shadow, if perspective { within / z } else { within }))
                    .lanes();
            }
        }
        if is_touched {
            let tint = tint::<S>(data);
            for (pixels, cover) in pixels.iter_mut().zip(&self.cover) {
                *pixels = darkened(Ints::load(pixels), Ints::load(cover), tint).lanes();
            }
        }
    }
}
