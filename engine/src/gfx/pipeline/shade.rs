//! Colours the fragments of one packet. Each mix of features gets a loop of its own.
//!
//! A loop runs over all eight triangles' fragments, and reads each one's lane as it goes. A loop
//! for each triangle would end, and be mispredicted, every few blocks.

use super::fragments::{Fragment, Fragments};
use super::pixels::{Colours, Plane};
use super::raster::EdgeFunctions;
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
            move |_, block, mask, pixels| {
                let before = Ints::<S>::load(&blocks.get(block));
                blocks.set(block, pixels.where_or(Ints::mask(mask), before).lanes());
            },
        );
        let mut colours = colours.blocks();
        self.solid::<S, false>(
            fragments.blocks.take(),
            scratch,
            #[inline(always)]
            move |fragment, pixels| {
                let before = Ints::<S>::load(&colours.get(fragment.block()));
                colours.set(fragment.block(), pixels.where_or(fragment.mask(), before).lanes());
            },
        );
    }

    /// Hands each opaque fragment's pixels to `put`. If they are `ORDERED`, it is in their own order.
    #[inline(always)]
    pub(super) fn solid<S: Simd, const ORDERED: bool>(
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
            ($method:ident$(::<$($feature:literal),*>)?($($argument:expr),*)) => {
                stage!(self.$method::<S, $($($feature),*)?>(
                    fragments,
                    $($argument,)*
                    #[inline(always)]
                    move |fragment, colour| put(fragment, colour.pack()),
                ))
            };
        }
        match (self.draw.mipmaps, self.setup.has_added, self.setup.pixel_lights != 0) {
            _ if self.draw.is_mapped() => shade!(mapped()),
            (None, false, false) => shade!(plain::<false, false>()),
            (None, _, _) => shade!(plain::<true, true>()),
            (Some(mipmaps), ..) if ORDERED => {
                shade!(textured::<true, true, true>(mipmaps, scratch))
            }
            (Some(mipmaps), false, false) => {
                shade!(textured::<false, false, false>(mipmaps, scratch))
            }
            (Some(mipmaps), true, false) => {
                shade!(textured::<true, false, false>(mipmaps, scratch))
            }
            (Some(mipmaps), _, true) => shade!(textured::<true, true, false>(mipmaps, scratch)),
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
            |lane, block, mask, pixels| {
                put!(Fragment::new(lane, block, mask.into()), Colours::unpack(pixels))
            },
        );
        large.blocks.extend(small.iter().copied());
        let fragments = large.blocks.take();
        macro_rules! shade {
            ($method:ident$(::<$($feature:literal),*>)?($($argument:expr),*)) => {
                stage!(self.$method::<S, $($($feature),*)?>(
                    fragments,
                    $($argument,)*
                    #[inline(always)]
                    move |fragment, colour| put!(fragment, colour),
                ))
            };
        }
        match self.draw.mipmaps {
            _ if self.draw.is_mapped() => shade!(mapped()),
            Some(mipmaps) => shade!(textured::<true, true, true>(mipmaps, scratch)),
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
            let [second, third] = self.setup.weights::<S>(lane, self.grid.of(fragment.block()));
            let weights = [second.round(), third.round()];
            let [scaled, added] = self.setup.terms::<S, ADDED, PER_PIXEL>(lights, lane, weights);
            put(fragment, white.mul_high(scaled).plus(added));
        }
    }
}
