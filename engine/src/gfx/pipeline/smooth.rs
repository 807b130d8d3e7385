//! Smooths edges.
//!
//! Where neighbouring pixels differ in both triangle and colour, the edge that passes between them
//! is found exactly. The pixel that it cuts takes that share of the other's colour. Steep edges are
//! treated across and shallow ones down, so each is treated once.

use super::Staged;
use super::geometry::SUBPIXELS;
use super::pixels::{Plane, STRIP, TILE, pixel_index};
use super::tile::{NO_TRIANGLE, TriangleId, stage};
use crate::gfx::simd::{Floats, Ints, Kernel, Lanes, Pairs, Simd, set_bits};

/// Neighbours whose channels all differ by less than this are left alone.
const CONTRAST: i16 = 12;

#[derive(Clone, Copy, Default)]
struct Sample {
    triangle: TriangleId,
    depth: f32,
}

/// What a tile keeps of its outer pixels: by axis, then its first or last line of them.
#[derive(Clone)]
pub(super) struct Border([[[Sample; TILE]; 2]; 2]);

impl Default for Border {
    fn default() -> Self {
        Self([[[Sample::default(); TILE]; 2]; 2])
    }
}

impl Border {
    pub(super) fn keep(&mut self, triangles: &Plane<TriangleId>, depths: &Plane<f32>) {
        let (triangles, depths) = (triangles.flat::<TriangleId>(), depths.flat::<f32>());
        let sample = |index: usize| Sample { triangle: triangles[index], depth: depths[index] };
        for (end, line) in [0, TILE - 1].into_iter().enumerate() {
            for along in 0..TILE {
                self.0[0][end][along] = sample(pixel_index(line, along));
                self.0[1][end][along] = sample(pixel_index(along, line));
            }
        }
    }
}

/// Two neighbours: first the left or upper.
#[derive(Clone, Copy)]
struct Crossing {
    triangles: [TriangleId; 2],
    pixels: [u32; 2],
    /// Of the first, on the screen: along the line between them, then across it.
    place: [u16; 2],
    /// Whose triangle to ask for the edge.
    owner: u8,
}

pub(super) struct Crossings {
    waiting: Vec<Crossing>,
}

impl Default for Crossings {
    fn default() -> Self {
        Self { waiting: Vec::with_capacity(4 * TILE * TILE) }
    }
}

#[inline(always)]
fn contrasts<S: Simd>(a: Ints<S>, b: Ints<S>) -> Ints<S> {
    let blue_red = (a & 0xff_00ff).pairs() - (b & 0xff_00ff).pairs();
    let green = (a >> 8 & 0xff).pairs() - (b >> 8 & 0xff).pairs();
    let most = blue_red.max(green).max(Pairs::splat(0) - blue_red.min(green));
    (most.max(Pairs::splat(CONTRAST - 1))).bits().equal(Pairs::splat(CONTRAST - 1).bits()) ^ -1
}

/// The pixels to the right of a block's or, on axis 1, below them.
#[inline(always)]
fn neighbours<S: Simd, const AXIS: usize>(values: &[u32], first: usize) -> Ints<S> {
    match AXIS {
        0 => Ints::read(values, first + 4 * TILE - 3)
            .where_or(Ints::mask(0x88), Ints::read(values, first + 1)),
        _ => Ints::read(values, first + 4),
    }
}

impl Crossings {
    #[inline(always)]
    pub(super) fn smooth_tile<S: Simd>(
        &mut self,
        staged: &Staged,
        origin: [usize; 2],
        size: [usize; 2],
        triangles: &Plane<TriangleId>,
        depths: &Plane<f32>,
        colours: &mut Plane<i32>,
    ) {
        self.find::<S, 0>(origin, size, triangles, depths, colours);
        self.blend::<S, 0>(staged, colours.flat_mut());
        self.find::<S, 1>(origin, size, triangles, depths, colours);
        self.blend::<S, 1>(staged, colours.flat_mut());
    }

    #[inline(always)]
    fn find<S: Simd, const AXIS: usize>(
        &mut self,
        origin: [usize; 2],
        size: [usize; 2],
        triangles: &Plane<TriangleId>,
        depths: &Plane<f32>,
        colours: &Plane<i32>,
    ) {
        let (triangles, depths, colours) =
            (triangles.flat::<u32>(), depths.flat::<f32>(), colours.flat::<u32>());
        for eight in (0..size[0].div_ceil(4).min(TILE / 4) * STRIP).step_by(8) {
            let mut found = 0_u64;
            for block in 0..8 {
                let first = 8 * (eight + block);
                let same = Ints::<S>::read(triangles, first)
                    .equal(neighbours::<S, AXIS>(triangles, first));
                let differs =
                    contrasts(Ints::read(colours, first), neighbours::<S, AXIS>(colours, first));
                found |= u64::from(differs.and_not(same).signs()) << (8 * block);
            }
            for pixel in set_bits(found) {
                let first = 8 * eight + pixel;
                let at = [first / (4 * TILE) * 4 + first % 4, first / 4 % TILE];
                if at[AXIS] + 1 < size[AXIS] && at[1 - AXIS] < size[1 - AXIS] {
                    let second = pixel_index(at[0] + 1 - AXIS, at[1] + AXIS);
                    self.waiting.push(Crossing {
                        triangles: [
                            triangles[first] as TriangleId,
                            triangles[second] as TriangleId,
                        ],
                        pixels: [first as u32, second as u32],
                        place: [
                            (origin[AXIS] + at[AXIS]) as u16,
                            (origin[1 - AXIS] + at[1 - AXIS]) as u16,
                        ],
                        owner: u8::from(depths[second] > depths[first]),
                    });
                }
            }
        }
    }

    /// The nearer triangle is asked first. If it has no edge there, the other may have: it may be
    /// a marking in the same plane, or stand in the first.
    #[inline(always)]
    fn blend<S: Simd, const AXIS: usize>(&mut self, staged: &Staged, pixels: &mut [u32]) {
        let (mut done, first_asked) = (0, self.waiting.len());
        while done < self.waiting.len() {
            let count = (self.waiting.len() - done).min(8);
            let mut offsets = [[Lanes([0; 8]); 3]; 2];
            let mut places = [Lanes([0; 8]); 3];
            for (lane, crossing) in self.waiting[done..done + count].iter().take(8).enumerate() {
                let id = crossing.triangles[usize::from(crossing.owner & 1)];
                let packet = staged.packet(id);
                for corner in 0..3 {
                    offsets[AXIS][corner].0[lane] = packet.x[corner].0[id as usize & 7];
                    offsets[1 - AXIS][corner].0[lane] = packet.y[corner].0[id as usize & 7];
                }
                places[0].0[lane] = i32::from(crossing.place[0]) + i32::from(crossing.owner);
                places[1].0[lane] = i32::from(crossing.place[1]);
                places[2].0[lane] = -i32::from(crossing.owner);
            }
            let (shares, missed) = edge_between::<S, AXIS>(&offsets, &places);
            for (crossing, share) in self.waiting[done..done + count].iter().zip(shares.0) {
                let own = crossing.pixels[usize::from(crossing.owner & 1)] as usize;
                let other = crossing.pixels[usize::from(!crossing.owner & 1)] as usize;
                let (cut, giver) = if share < 0 { (own, other) } else { (other, own) };
                pixels[cut] = mix(pixels[cut], pixels[giver], share.unsigned_abs());
            }
            for index in set_bits(missed)
                .map(|lane| done + lane)
                .take_while(|&index| index < first_asked.min(done + count))
            {
                let crossing =
                    Crossing { owner: self.waiting[index].owner ^ 1, ..self.waiting[index] };
                if crossing.triangles[usize::from(crossing.owner & 1)] != NO_TRIANGLE {
                    self.waiting.push(crossing);
                }
            }
            done += count;
        }
        self.waiting.clear();
    }
}

/// Goes `share` 256ths of the way from one pixel to another.
#[inline(always)]
fn mix(from: u32, to: u32, share: u32) -> u32 {
    let part = |mask: u32| {
        ((from & mask) * (256 - share) + (to & mask) * share + (0x80_8080 & mask)) >> 8 & mask
    };
    part(0xff_00ff) | part(0xff00)
}

/// How far past halfway to its neighbour each pixel's triangle reaches, in 256ths of a pixel, and
/// the lanes where it does not end between them.
///
/// `corners` and the first two `places` are along the line between the pixels, then across it.
/// The third is a mask of the lanes that look backwards.
#[inline(always)]
fn edge_between<S: Simd, const AXIS: usize>(
    corners: &[[Lanes<i32>; 3]; 2],
    places: &[Lanes<i32>; 3],
) -> (Lanes<i32>, u32) {
    let (zero, backwards) = (Floats::<S>::splat(0.0), Ints::<S>::load(&places[2]));
    let (mut along, mut across) = ([zero; 3], [zero; 3]);
    for corner in 0..3 {
        along[corner] = (Ints::load(&corners[0][corner]) - (Ints::load(&places[0]) << 8))
            .to_floats()
            .negated_where(backwards);
        across[corner] =
            (Ints::load(&corners[1][corner]) - (Ints::load(&places[1]) << 8)).to_floats();
    }
    // The line meets two edges, and leaves by the farther.
    let (mut reach, mut suits) = (Floats::splat(-1e9), Ints::splat(0));
    for from in 0..3 {
        let to = (from + 1) % 3;
        let (run, rise) = (along[to] - along[from], across[to] - across[from]);
        let meets = zero.less(across[from]) ^ zero.less(across[to]);
        let distance = along[from] - across[from] * run / rise;
        let farther = meets & reach.less(distance);
        let steep =
            if AXIS == 0 { run.abs().less_equal(rise.abs()) } else { run.abs().less(rise.abs()) };
        (reach, suits) = (distance.where_or(farther, reach), steep.where_or(farther, suits));
    }
    let between = Floats::splat(-1.0).less(reach) & reach.less(Floats::splat(SUBPIXELS + 1.0));
    let shares = (reach - SUBPIXELS / 2.0).round() & between & suits;
    (shares.lanes(), !between.signs() & 0xff)
}

/// Smooths the edges that run between tiles, once all are drawn.
pub(super) struct Seams<'a> {
    pub(super) crossings: &'a mut Crossings,
    pub(super) borders: &'a [Border],
    pub(super) staged: &'a Staged<'a>,
    pub(super) pixels: &'a mut [u32],
    pub(super) stride: usize,
}

impl Kernel for Seams<'_> {
    fn run<S: Simd>(mut self) {
        stage!({
            self.smooth::<S, 0>();
            self.smooth::<S, 1>();
        });
    }
}

impl Seams<'_> {
    #[inline(always)]
    fn smooth<S: Simd, const AXIS: usize>(&mut self) {
        let lens = self.staged.lens;
        let (next_tile, next_pixel) = ([1, lens.tiles[0]][AXIS], [1, self.stride][AXIS]);
        for number in 0..lens.tile_count() {
            let tile = [number % lens.tiles[0], number / lens.tiles[0]];
            if tile[AXIS] + 1 == lens.tiles[AXIS] {
                continue;
            }
            let (line, start) = (tile[AXIS] * TILE + TILE - 1, tile[1 - AXIS] * TILE);
            let sides = self.borders[number].0[AXIS][1]
                .iter()
                .zip(&self.borders[number + next_tile].0[AXIS][0]);
            for (across, (a, b)) in (start..lens.size[1 - AXIS]).zip(sides) {
                if a.triangle == b.triangle {
                    continue;
                }
                let first = line * next_pixel + across * [self.stride, 1][AXIS];
                let [left, right] =
                    [first, first + next_pixel].map(|index| self.pixels[index].to_le_bytes());
                if (0..3)
                    .any(|channel| i16::from(left[channel].abs_diff(right[channel])) >= CONTRAST)
                {
                    self.crossings.waiting.push(Crossing {
                        triangles: [a.triangle, b.triangle],
                        pixels: [first as u32, (first + next_pixel) as u32],
                        place: [line as u16, across as u16],
                        owner: u8::from(b.depth > a.depth),
                    });
                }
            }
            if self.crossings.waiting.len() > TILE * TILE {
                self.crossings.blend::<S, AXIS>(self.staged, self.pixels);
            }
        }
        self.crossings.blend::<S, AXIS>(self.staged, self.pixels);
    }
}
