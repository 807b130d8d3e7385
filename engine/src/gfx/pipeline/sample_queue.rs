//! Filters and lights many textured pixels in one loop.
//!
//! A short loop waits for many texels at once, where a long one would wait for each few in turn. It
//! also suits vectors of any width.

use super::pixels::Colours;
use super::sample::{self, Footprint};
use crate::gfx::simd::{Ints, Pairs, Simd, TexelColumn, Vector};

/// The most eights of pixels that it takes: the bits of a `u64`.
pub(super) const QUEUED: usize = 64;
/// With room to write a whole cell from any of them, which then needs no checks.
const ROOM: usize = 8 * (QUEUED + 10);
/// Every so many pixels' texels are asked for first. That meets most rows of a cell, and of a block.
const PREFETCH_STEP: usize = 5;

#[repr(C, align(64))]
pub(super) struct SampleQueue {
    /// Filtering leaves the pixels in place of these.
    index: [i32; ROOM],
    uv: [i32; ROOM],
    /// As [`TriangleSetup::terms`](super::setup::TriangleSetup::terms) gives them.
    terms: [[[i32; ROOM]; 2]; 2],
}

impl Default for SampleQueue {
    fn default() -> Self {
        Self { index: [0; ROOM], uv: [0; ROOM], terms: [[[0; ROOM]; 2]; 2] }
    }
}

impl SampleQueue {
    /// Sets the pixels from number `at` on. The second term counts only if it is `ADDED`.
    #[inline(always)]
    pub(super) fn set<V: Vector, const ADDED: bool>(
        &mut self,
        at: usize,
        footprint: Footprint<V>,
        [scaled, added]: [Colours<V>; 2],
    ) {
        footprint.index.write(&mut self.index, at);
        footprint.uv.write(&mut self.uv, at);
        scaled.0[0].write(&mut self.terms[0][0], at);
        scaled.0[1].write(&mut self.terms[0][1], at);
        if ADDED {
            added.0[0].write(&mut self.terms[1][0], at);
            added.0[1].write(&mut self.terms[1][1], at);
        }
    }

    /// Colours the first so many eights.
    #[inline(always)]
    pub(super) fn filter<S: Simd, const ADDED: bool>(
        &mut self,
        count: usize,
        texels: &[TexelColumn],
    ) {
        S::enter(
            #[inline(always)]
            move || {
                for at in
                    (0..(8 * count.min(QUEUED)).div_ceil(PREFETCH_STEP)).map(|n| n * PREFETCH_STEP)
                {
                    S::prefetch_at(texels, self.index[at] as u32 as usize);
                }
                self.filter_with::<S::Native, ADDED>(count, texels);
            },
        );
    }

    #[inline(always)]
    fn filter_with<V: Vector, const ADDED: bool>(&mut self, count: usize, texels: &[TexelColumn]) {
        let (mut at, end) = (0, 8 * count.min(QUEUED));
        while at < end {
            let texel = sample::filter::<V>(texels, &self.index[at..], Ints::read(&self.uv, at));
            let [[a, b], [c, d]] = &self.terms;
            let added = match ADDED {
                true => Colours([Pairs::read(c, at), Pairs::read(d, at)]),
                false => Colours::grey(Pairs::splat(2)),
            };
            let lit = texel.times(Colours([Pairs::read(a, at), Pairs::read(b, at)])).plus(added);
            lit.pack().write(&mut self.index, at);
            at += V::LANES;
        }
    }

    /// The pixels from number `at` on, once they are filtered.
    #[inline(always)]
    pub(super) fn pixels<S: Simd>(&self, at: usize) -> Ints<S> {
        Ints::read(&self.index, at)
    }
}
