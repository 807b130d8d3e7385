//! Colours textured fragments.
//!
//! Over most blocks, light hardly changes and perspective hardly bends. Those are worked out once
//! a block, eight blocks at a time, and their pixels only step across the texture. The others are
//! worked out pixel by pixel.

use super::columns::{Columns, Corners};
use super::fragments::Fragment;
use super::interpolate::{Pick, height, within_triangle};
use super::pixels::{Colours, STRIP};
use super::sample::{self, Footprint, Steps};
use super::setup::WHOLE;
use super::shader::Shader;
use crate::gfx::mipmaps::Mipmaps;
use crate::gfx::simd::{Floats, Lanes, Pairs, Simd, set_bits};

/// Fragments that go through each step together: the bits of a `u64`. Short loops wait for several
/// blocks' texels at once, where one long loop would wait for each in turn.
const BATCH: usize = 64;
/// From a block's middle to its farthest pixel, across and down.
const REACH: [f32; 2] = [1.5, 0.5];
/// The most that a block's pixels may differ from its middle: in colour, of 255, and in distance.
const COLOUR_ERROR: f32 = 2.0;
const DISTANCE_SHARE: f32 = 0.08;

/// Eight blocks, one to a lane.
#[derive(Clone, Copy, Default)]
struct BlockCentres {
    levels: Lanes<i32>,
    steps: Steps,
    /// As [`TriangleSetup::terms`](super::setup::TriangleSetup::terms) gives them.
    terms: [[Lanes<i32>; 2]; 2],
}

impl BlockCentres {
    #[inline(always)]
    fn light<S: Simd>(&self, lane: usize, texel: Colours<S>) -> Colours<S> {
        let [scaled, added] = &self.terms;
        texel.mul_high(Colours::lane(scaled, lane)).plus(Colours::lane(added, lane))
    }
}

/// What the steps hand on to each other.
pub(super) struct Scratch {
    pub(super) corners: Corners,
    pub(super) columns: Columns,
    centres: [BlockCentres; BATCH / 8],
    weights: [[Lanes<f32>; 2]; BATCH],
    footprints: [Footprint; BATCH],
    texels: [[Lanes<i32>; 2]; BATCH],
}

impl Default for Scratch {
    fn default() -> Self {
        let (corners, columns, centres, weights, footprint, texels) = Default::default();
        let footprints = [footprint; BATCH];
        Self {
            corners,
            columns,
            centres,
            weights: [weights; BATCH],
            footprints,
            texels: [texels; BATCH],
        }
    }
}

impl Shader<'_> {
    /// Hands each fragment's colours to `put`. If they are `ORDERED`, it is in their own order.
    #[inline(always)]
    pub(super) fn textured<
        S: Simd,
        const ADDED: bool,
        const PER_PIXEL: bool,
        const ORDERED: bool,
    >(
        self,
        fragments: &[Fragment],
        mipmaps: &Mipmaps,
        scratch: &mut Scratch,
        mut put: impl FnMut(Fragment, Colours<S>),
    ) {
        let (setup, Scratch { centres, weights, footprints, texels, .. }) = (self.setup, scratch);
        for batch in fragments.chunks(BATCH) {
            let (all, mut even) = (u64::MAX >> (BATCH - batch.len()), 0);
            for (number, (eight, centres)) in batch.chunks(8).zip(&mut *centres).enumerate() {
                even |= u64::from(self.centres::<S, ADDED, PER_PIXEL>(mipmaps, eight, centres))
                    << (8 * number);
            }
            let even = if ORDERED && all & !even != 0 { 0 } else { all & even };
            let uneven = all & !even;
            let centres_of = |index: usize| (&centres[index / 8 % 8], index % 8);
            for index in set_bits(even) {
                let (centres, lane) = centres_of(index);
                footprints[index % BATCH] =
                    centres.steps.footprint::<S>(mipmaps, centres.levels.0[lane], lane);
            }
            for index in set_bits(uneven) {
                let [second, third] =
                    setup.weights::<S>(batch[index].lane(), self.grid.of(batch[index].block()));
                weights[index % BATCH] = [second.lanes(), third.lanes()];
            }
            for index in set_bits(uneven) {
                let (triangle, [second, third]) = (batch[index].lane(), &weights[index % BATCH]);
                let (weights, (centres, lane)) =
                    ([Floats::<S>::load(second), Floats::load(third)], centres_of(index));
                let uv = [
                    setup.texture_coordinate(triangle, 0, weights),
                    setup.texture_coordinate(triangle, 1, weights),
                ];
                footprints[index % BATCH] = Footprint::new(mipmaps, centres.levels.0[lane], uv);
            }
            for footprint in &footprints[..batch.len()] {
                footprint.prefetch::<S>(self.data.texels);
            }
            if uneven == 0 {
                for (index, (&fragment, footprint)) in batch.iter().zip(&*footprints).enumerate() {
                    let (centres, lane) = centres_of(index);
                    put(fragment, centres.light(lane, footprint.filter(self.data.texels)));
                }
                continue;
            }
            for (footprint, texel) in footprints[..batch.len()].iter().zip(&mut *texels) {
                let [blue_red, green_alpha] = footprint.filter::<S>(self.data.texels).0;
                *texel = [blue_red.lanes(), green_alpha.lanes()];
            }
            for index in set_bits(even) {
                let (centres, lane) = centres_of(index);
                put(batch[index], centres.light(lane, Colours::load(&texels[index % BATCH])));
            }
            for index in set_bits(uneven) {
                let [second, third] = &weights[index % BATCH];
                let weights = [Floats::<S>::load(second).round(), Floats::load(third).round()];
                let (fragment, lights) = (batch[index], self.data.lights);
                let [scaled, added] =
                    setup.terms::<S, ADDED, PER_PIXEL>(lights, fragment.lane(), weights);
                put(fragment, Colours::load(&texels[index % BATCH]).mul_high(scaled).plus(added));
            }
        }
    }

    /// Works out the middles of up to eight fragments. Returns those that can stand for their blocks.
    #[inline(always)]
    fn centres<S: Simd, const ADDED: bool, const PER_PIXEL: bool>(
        self,
        mipmaps: &Mipmaps,
        fragments: &[Fragment],
        out: &mut BlockCentres,
    ) -> u32 {
        let (setup, [left, top]) = (self.setup, self.grid.corner());
        let (pick, blocks) = Fragment::lanes_and_blocks::<S>(fragments);
        let x = (blocks >> STRIP.ilog2() as i32).to_floats() * 4.0 + (left + REACH[0]);
        let y = (blocks & (STRIP as i32 - 1)).to_floats() * 2.0 + (top + REACH[1]);
        let [first, second, third] = &setup.planes;
        let (first, second, third) =
            (pick.triples(first), pick.triples(second), pick.triples(third));
        let nearness = height(first, [x, y]);
        let bend = first.x.abs() * REACH[0] + first.y.abs() * REACH[1];
        let is_straight = bend.less(nearness * DISTANCE_SHARE);
        // The middle of a sliver's block can be beyond its horizon.
        let held =
            nearness.max(pick.floats(&setup.nearness[0])).min(pick.floats(&setup.nearness[1]));
        let divisor = nearness.where_or(is_straight, held).recip();
        let exact = [height(second, [x, y]) * divisor, height(third, [x, y]) * divisor];
        let inside = within_triangle(exact);
        let weights =
            [exact[0].where_or(is_straight, inside[0]), exact[1].where_or(is_straight, inside[1])];
        let across = [
            (second.x - weights[0] * first.x) * divisor,
            (third.x - weights[1] * first.x) * divisor,
        ];
        let down = [
            (second.y - weights[0] * first.y) * divisor,
            (third.y - weights[1] * first.y) * divisor,
        ];

        let (u, v) = (pick.triples(&setup.uv[0]), pick.triples(&setup.uv[1]));
        let uv_across = [u.y * across[0] + u.z * across[1], v.y * across[0] + v.z * across[1]];
        let uv_down = [u.y * down[0] + u.z * down[1], v.y * down[0] + v.z * down[1]];
        let halvings = sample::halvings(mipmaps, uv_across, uv_down);
        out.levels = sample::level_of(halvings).lanes();

        let change = (across[0].abs() * REACH[0] + down[0].abs() * REACH[1])
            * pick.floats(&setup.contrast[0])
            + (across[1].abs() * REACH[0] + down[1].abs() * REACH[1])
                * pick.floats(&setup.contrast[1]);
        let even = (is_straight & change.less(Floats::splat(COLOUR_ERROR * WHOLE))).signs();
        if even == 0 || !mipmaps.steps_fit {
            return 0;
        }
        let uv = [u.y * exact[0] + u.x + u.z * exact[1], v.y * exact[0] + v.x + v.z * exact[1]];
        out.steps = Steps::new(halvings, uv, uv_across, uv_down);
        let rounded = [inside[0].round(), inside[1].round()];
        let [scaled, added] = setup.terms::<S, ADDED, PER_PIXEL>(self.data.lights, pick, rounded);
        out.terms = [scaled.0.map(Pairs::lanes), added.0.map(Pairs::lanes)];
        even
    }
}
