//! Colours textured fragments.
//!
//! Over most blocks, light hardly changes and perspective hardly bends. Those are worked out once
//! a block, eight blocks at a time, and their pixels only step across the texture. The others are
//! worked out pixel by pixel.

use super::columns::Corners;
use super::fragments::Fragment;
use super::interpolate::{Pick, height, within_triangle};
use super::pixels::{Colours, STRIP};
use super::sample::{self, Footprint, Steps};
use super::sample_queue::{QUEUED, SampleQueue};
use super::setup::WHOLE;
use super::shader::Shader;
use crate::gfx::mipmaps::Mipmaps;
use crate::gfx::simd::{Floats, Ints, Lanes, Pairs, Simd, Vector, each_vector, set_bits, stage};

/// From a block's middle to its farthest pixel, across and down.
const REACH: [f32; 2] = [1.5, 0.5];
/// The most that a block's pixels may differ from its middle: in colour, of 255, and in distance.
const COLOUR_ERROR: f32 = 2.0;
const DISTANCE_SHARE: f32 = 0.08;

/// Eight blocks, one to a lane.
struct BlockCentres {
    /// Those that their middles can stand for.
    even: u32,
    steps: Steps,
    /// As [`TriangleSetup::terms`](super::setup::TriangleSetup::terms) gives them.
    terms: [[Lanes<i32>; 2]; 2],
}

impl BlockCentres {
    /// Queues the first so many, from number `first` on.
    #[inline(always)]
    fn queue<V: Vector, const ADDED: bool>(
        &self,
        count: usize,
        first: usize,
        queue: &mut SampleQueue,
    ) {
        let mut block = 0;
        while block < count.min(8) {
            let mut terms = [Colours::<V>::grey(Pairs::splat(0)); 2];
            for (term, [a, b]) in terms.iter_mut().zip(&self.terms) {
                *term = Colours([
                    Ints::each_eight(a, block).pairs(),
                    Ints::each_eight(b, block).pairs(),
                ]);
            }
            each_vector!(row in 2, V, {
                let at = 8 * (first % QUEUED + block) + 4 * row;
                queue.set::<V, ADDED>(at, self.steps.footprint(block, row), terms);
            });
            block += V::EIGHTS;
        }
    }
}

/// What the steps hand on to each other.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) corners: Corners,
    pub(super) queue: SampleQueue,
}

impl Shader<'_> {
    /// Hands each fragment's pixels to `put`, in order.
    #[inline(always)]
    pub(super) fn textured<S: Simd>(
        self,
        fragments: &[Fragment],
        mipmaps: &Mipmaps,
        Scratch { queue, .. }: &mut Scratch,
        mut put: impl FnMut(Fragment, Ints<S>),
    ) {
        for batch in fragments.chunks(QUEUED) {
            self.colour_batch::<S>(batch, mipmaps, queue);
            for (number, &fragment) in batch.iter().enumerate() {
                put(fragment, queue.pixels(8 * (number % QUEUED)));
            }
        }
    }

    #[inline(always)]
    fn colour_batch<S: Simd>(
        &self,
        batch: &[Fragment],
        mipmaps: &Mipmaps,
        queue: &mut SampleQueue,
    ) {
        match (self.setup.has_added, self.setup.pixel_lights != 0) {
            (false, false) => stage!(self.colour::<S, false, false>(batch, mipmaps, queue)),
            (true, false) => stage!(self.colour::<S, true, false>(batch, mipmaps, queue)),
            (_, true) => stage!(self.colour::<S, true, true>(batch, mipmaps, queue)),
        }
    }

    #[inline(always)]
    fn colour<S: Simd, const ADDED: bool, const PER_PIXEL: bool>(
        self,
        batch: &[Fragment],
        mipmaps: &Mipmaps,
        queue: &mut SampleQueue,
    ) {
        let (setup, mut levels) = (self.setup, [Lanes::default(); QUEUED / 8]);
        let mut uneven = u64::MAX >> (QUEUED - batch.len());
        for (number, (eight, levels)) in batch.chunks(8).zip(&mut levels).enumerate() {
            if let Some(centres) = self.centres::<S, ADDED, PER_PIXEL>(mipmaps, eight, levels) {
                uneven &= !(u64::from(centres.even) << (8 * number));
                centres.queue::<S::Native, ADDED>(eight.len(), 8 * number, queue);
            }
        }
        for index in set_bits(uneven) {
            let lane = batch[index].lane();
            let weights = setup.weights::<S>(lane, self.corner.pixels_of(batch[index].block()));
            let uv = [
                setup.texture_coordinate(lane, 0, weights),
                setup.texture_coordinate(lane, 1, weights),
            ];
            let footprint = Footprint::new(mipmaps, levels[index / 8 % 8].0[index % 8], uv);
            let rounded = [weights[0].round(), weights[1].round()];
            let terms = setup.terms::<S, ADDED, PER_PIXEL>(self.data.lights, lane, rounded);
            queue.set::<S, ADDED>(8 * (index % QUEUED), footprint, terms);
        }
        queue.filter::<S, ADDED>(batch.len(), self.data.texels);
    }

    /// Works out the middles of up to eight fragments. It gives them if any can stand for its block.
    #[inline(always)]
    fn centres<S: Simd, const ADDED: bool, const PER_PIXEL: bool>(
        self,
        mipmaps: &Mipmaps,
        fragments: &[Fragment],
        levels: &mut Lanes<i32>,
    ) -> Option<BlockCentres> {
        let (setup, [left, top]) = (self.setup, self.corner.0);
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
        *levels = sample::level_of(halvings).lanes();

        let change = (across[0].abs() * REACH[0] + down[0].abs() * REACH[1])
            * pick.floats(&setup.contrast[0])
            + (across[1].abs() * REACH[0] + down[1].abs() * REACH[1])
                * pick.floats(&setup.contrast[1]);
        let even = (is_straight & change.less(Floats::splat(COLOUR_ERROR * WHOLE))).signs();
        if even == 0 || !mipmaps.steps_fit {
            return None;
        }
        let uv = [u.y * exact[0] + u.x + u.z * exact[1], v.y * exact[0] + v.x + v.z * exact[1]];
        let steps = Steps::new(mipmaps, halvings, uv, uv_across, uv_down);
        let rounded = [inside[0].round(), inside[1].round()];
        let [scaled, added] = setup.terms::<S, ADDED, PER_PIXEL>(self.data.lights, pick, rounded);
        Some(BlockCentres { even, steps, terms: [scaled.lanes(), added.lanes()] })
    }
}
