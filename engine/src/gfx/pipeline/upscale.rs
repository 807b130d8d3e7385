//! Enlarges a reduced picture, bilinearly.

use super::pixels::Colours;
use crate::gfx::simd::{Ints, Kernel, Lanes, Pairs, Simd, stage};

/// Pixels past the end of the source that may be read, and given no weight.
pub(super) const OVERREAD: usize = 16;
/// Rows in one job.
const BAND: usize = 48;

/// One thread's working memory.
pub(super) struct Rows {
    /// For each eight pixels: the first that they read, where each reads from there, and the
    /// weight of the next.
    columns: Vec<(usize, Lanes<i32>, Lanes<i32>)>,
    /// The widths that `columns` is for.
    widths: [usize; 2],
    /// Two rows of the source, already widened: an even one and an odd one.
    widened: [Vec<[Lanes<i32>; 2]>; 2],
}

pub(super) struct Band<'a> {
    source: &'a [u32],
    from: [usize; 2],
    to: [usize; 2],
    first_row: usize,
    pixels: &'a mut [u32],
    stride: usize,
}

pub(super) fn bands<'a>(
    source: &'a [u32],
    from: [usize; 2],
    pixels: &'a mut [u32],
    stride: usize,
    to: [usize; 2],
) -> impl Iterator<Item = Band<'a>> {
    let bands = (0..to[1]).step_by(BAND).zip(pixels.chunks_mut(BAND * stride));
    bands.map(move |(first_row, pixels)| Band { source, from, to, first_row, pixels, stride })
}

/// The source pixel at or before an enlarged one, and the weight of the next in 32768ths.
fn source_of(pixel: usize, from: usize, to: usize) -> (usize, i16) {
    let exact =
        ((pixel as f64 + 0.5) * from as f64 / to as f64 - 0.5).clamp(0.0, (from - 1) as f64);
    (exact as usize, ((exact - exact as usize as f64) * 32767.0) as i16)
}

impl Rows {
    /// A thread may get its first band only after many frames, so it makes room before any.
    pub(super) fn new(widest: usize) -> Self {
        let eights = widest.div_ceil(8);
        let widened = [(); 2].map(|()| Vec::with_capacity(eights));
        Self { columns: Vec::with_capacity(eights), widths: [0; 2], widened }
    }

    fn fit(&mut self, from: usize, to: usize) {
        if std::mem::replace(&mut self.widths, [from, to]) != [from, to] {
            self.columns.clear();
            self.columns.extend((0..to).step_by(8).map(|x| {
                let sources: [_; 8] = std::array::from_fn(|lane| source_of(x + lane, from, to));
                let (first, _) = sources[0];
                let offsets = sources.map(|(pixel, _)| (pixel - first) as i32);
                (
                    first,
                    Lanes(offsets),
                    Lanes(sources.map(|(_, weight)| i32::from(weight) * 0x1_0001)),
                )
            }));
            self.widened.iter_mut().for_each(|row| row.resize(to.div_ceil(8), Default::default()));
        }
    }
}

impl Kernel for (Band<'_>, &mut Rows) {
    fn run<S: Simd>(self) {
        let (Band { source, from, to, first_row, pixels, stride }, rows) = self;
        rows.fit(from[0], to[0]);
        let mut held = [usize::MAX; 2];
        stage!(for (y, row) in (first_row..to[1]).zip(pixels.chunks_mut(stride)) {
            let (above, weight) = source_of(y, from[1], to[1]);
            let below = (above + 1).min(from[1] - 1);
            for line in [above, below] {
                if std::mem::replace(&mut held[line % 2], line) != line {
                    let source = &source[line * from[0]..];
                    for (wide, (first, offsets, weights)) in
                        rows.widened[line % 2].iter_mut().zip(&rows.columns)
                    {
                        let offsets = Ints::<S>::load(offsets);
                        let left = Colours::unpack(Ints::read(source, *first).permuted(offsets));
                        let right =
                            Colours::unpack(Ints::read(source, first + 1).permuted(offsets));
                        let [blue_red, green] = left.towards(right, Pairs::load(weights)).0;
                        *wide = [blue_red.lanes(), green.lanes()];
                    }
                }
            }
            let lines = rows.widened[above % 2].iter().zip(&rows.widened[below % 2]);
            for (eight, (upper, lower)) in row[..to[0]].chunks_mut(8).zip(lines) {
                let upper = Colours::<S>::load(upper);
                let lower = Colours::load(lower);
                let mixed: [u32; 8] =
                    bytemuck::cast(upper.towards(lower, Pairs::splat(weight)).pack().lanes().0);
                match eight.first_chunk_mut::<8>() {
                    Some(whole) => *whole = mixed,
                    None => eight.copy_from_slice(&mixed[..eight.len()]),
                }
            }
        });
    }
}
