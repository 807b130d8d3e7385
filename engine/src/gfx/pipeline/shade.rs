//! Colours the fragments of one packet. Each mix of features gets a loop of its own.
//!
//! A loop runs over all eight triangles' fragments, and reads each one's lane as it goes. A loop
//! for each triangle would end, and be mispredicted, every few blocks.

use super::edge_functions::EdgeFunctions;
use super::fragments::{Fragment, Fragments};
use super::pixels::{CELL_BLOCKS, Colours, Plane};
use super::sample::WHITE_TEXEL;
use super::shader::Shader;
use super::texturing::Scratch;
use crate::gfx::simd::{Floats, Ints, Pairs, Simd, stage};
use crate::gfx::{Shading, Transparency};

impl Shader<'_> {
    #[inline(always)]
    pub(super) fn opaque<S: Simd>(
        self,
        fragments: &mut Fragments,
        scratch: &mut Scratch,
        colours: &mut Plane<i32>,
    ) {
        let mut blocks = colours.blocks();
        self.cells::<S>(
            fragments,
            scratch,
            #[inline(always)]
            move |cell, mask, pixels| blocks.set_cell::<S::Native>(cell, mask, pixels),
        );
        let mut colours = colours.blocks();
        self.solid::<S>(
            fragments.blocks.take(),
            scratch,
            #[inline(always)]
            move |fragment, pixels| colours.set_fragment(fragment, pixels),
        );
    }

    /// Hands each opaque fragment's pixels to `put`, in order.
    #[inline(always)]
    pub(super) fn solid<S: Simd>(
        self,
        fragments: &[Fragment],
        scratch: &mut Scratch,
        mut put: impl FnMut(Fragment, Ints<S>),
    ) {
        if let Some(flat) = &self.setup.flat {
            for &fragment in fragments {
                put(fragment, Ints::lane(flat, fragment.lane()));
            }
            return;
        }
        macro_rules! shade {
            ($method:ident$(::<$($feature:literal),*>)?()) => {
                stage!(self.$method::<S, $($($feature),*)?>(
                    fragments,
                    #[inline(always)]
                    move |fragment, colour| put(fragment, colour.pack()),
                ))
            };
        }
        match (self.draw.mipmaps, self.setup.has_added, self.setup.pixel_lights != 0) {
            _ if self.draw.is_mapped() => shade!(mapped()),
            (None, false, false) => shade!(plain::<false, false>()),
            (None, _, _) => shade!(plain::<true, true>()),
            (Some(mipmaps), ..) => self.textured::<S>(fragments, mipmaps, scratch, put),
        }
    }

    /// For what is cut out or blended: one large triangle's fragments, and then small triangles'.
    #[inline(always)]
    pub(super) fn see_through<S: Simd>(
        self,
        (large, small): (&mut Fragments, &[Fragment]),
        functions: &EdgeFunctions,
        scratch: &mut Scratch,
        (colours, depths): (&mut Plane<i32>, &mut Plane<f32>),
    ) {
        let (mut colours, mut depths) = (colours.blocks(), depths.blocks());
        let transparency = self.draw.material.transparency;
        let is_unlit = -i32::from(self.draw.material.shading == Shading::Unlit);
        macro_rules! put {
            ($fragment:expr, $colour:expr) => {{
                let (fragment, mut colour): (Fragment, Colours<S>) = ($fragment, $colour);
                let (block, mut mask) = (fragment.block(), fragment.mask::<S>());
                let behind = Ints::load(&colours.get(block));
                if let Transparency::CutOut(least) = transparency {
                    let depth = functions.depth_of(fragment);
                    let before = Floats::load(&depths.get(block));
                    let is_hole = colour.alpha().less(Ints::splat((least * 1020.0) as i32));
                    mask = (mask & before.less(depth)).and_not(is_hole);
                    depths.set(block, depth.where_or(mask, before).lanes());
                } else {
                    let alpha = (colour.alpha() - 2).max(Ints::splat(0)).min(Ints::splat(1023));
                    let (under, green) = (Colours::unpack(behind), colour.0[1].bits() & 0xffff);
                    // Shadows fall on a decal as on the ground, but less the brighter an unlit one is.
                    let spared = (green.min(Ints::splat(1023)) << 21 & is_unlit).pairs();
                    let share = under.0[1] - under.0[1].mul_round(spared);
                    colour.0[1] = (share.bits() & !0xffff | green).pairs();
                    colour = under.towards(colour, (alpha << 5).spread());
                }
                colours.set(block, colour.pack().where_or(mask, behind).lanes());
            }};
        }
        self.cells::<S>(
            large,
            scratch,
            #[inline(always)]
            |cell, mask, pixels| {
                for (number, offset) in CELL_BLOCKS.into_iter().enumerate() {
                    let pixels = Ints::read(pixels.0.as_flattened(), 8 * number);
                    put!(cell.moved(offset, mask[number].into()), Colours::unpack(pixels));
                }
            },
        );
        large.blocks.extend(small.iter().copied());
        let fragments = large.blocks.take();
        macro_rules! shade {
            ($method:ident$(::<$($feature:literal),*>)?()) => {
                stage!(self.$method::<S, $($($feature),*)?>(
                    fragments,
                    #[inline(always)]
                    move |fragment, colour| put!(fragment, colour),
                ))
            };
        }
        match self.draw.mipmaps {
            _ if self.draw.is_mapped() => shade!(mapped()),
            Some(mipmaps) => self.textured::<S>(
                fragments,
                mipmaps,
                scratch,
                #[inline(always)]
                |fragment, pixels| put!(fragment, Colours::unpack(pixels)),
            ),
            None => shade!(plain::<true, true>()),
        }
    }

    /// Hands each fragment's colours to `put`.
    #[inline(always)]
    fn plain<S: Simd, const ADDED: bool, const PER_PIXEL: bool>(
        self,
        fragments: &[Fragment],
        mut put: impl FnMut(Fragment, Colours<S>),
    ) {
        let white = Colours::grey(Pairs::splat(WHITE_TEXEL));
        for &fragment in fragments {
            let (lane, lights) = (fragment.lane(), self.data.lights);
            let [second, third] =
                self.setup.weights::<S>(lane, self.corner.pixels_of(fragment.block()));
            let weights = [second.round(), third.round()];
            let [scaled, added] = self.setup.terms::<S, ADDED, PER_PIXEL>(lights, lane, weights);
            put(fragment, white.times(scaled).plus(added));
        }
    }
}
