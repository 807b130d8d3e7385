//! Colours the pixels of one triangle. Each mix of features gets a loop of its own.

use super::Staged;
use super::cull::Draw;
use super::facets::{ColourRamp, Facets, LEVEL_VARIES, UNIT, WHOLE};
use super::pixels::{Colours, Plane, STRIP, coordinates};
use super::raster::{Fragment, Outlines};
use super::sample::{self, WHITE_TEXEL};
use super::tile::{TriangleId, stage};
use crate::gfx::Transparency;
use crate::gfx::simd::{Floats, Ints, Lanes, Pairs, Simd, Triples, set_bits};

/// Where an opaque triangle goes.
pub(super) struct Canvas<'a> {
    pub(super) colours: &'a mut Plane<i32>,
    pub(super) triangles: &'a mut Plane<TriangleId>,
    pub(super) id: TriangleId,
}

/// Where one that is cut out or blended goes.
pub(super) struct Layer<'a> {
    pub(super) colours: &'a mut Plane<i32>,
    pub(super) depths: &'a mut Plane<f32>,
    pub(super) outlines: &'a Outlines,
    pub(super) lane: usize,
}

#[derive(Clone, Copy)]
struct Shader<'a> {
    staged: &'a Staged<'a>,
    draw: &'a Draw<'a>,
    facets: &'a Facets,
    lane: usize,
}

#[inline(always)]
pub(super) fn opaque<S: Simd>(
    staged: &Staged,
    draw: &Draw,
    facets: &Facets,
    fragments: &[Fragment],
    canvas: Canvas,
) {
    let shader = Shader { staged, draw, facets, lane: canvas.id as usize & 7 };
    let (mut colours, mut triangles) = (canvas.colours.blocks(), canvas.triangles.blocks());
    if staged.smooth_edges {
        for &fragment in fragments {
            let (block, mask) = (fragment as usize >> 8, Ints::<S>::mask(fragment as u8));
            triangles.set(
                block,
                Ints::splat(canvas.id).where_or(mask, Ints::load(&triangles.get(block))).lanes(),
            );
        }
    }
    macro_rules! shade {
        ($textured:literal, $added:literal, $pooled:literal) => {
            stage!(shader.each::<S, $textured, $added, $pooled>(
                fragments,
                #[inline(always)]
                move |block, mask, colour| {
                    colours.set(
                        block,
                        colour.pack().where_or(mask, Ints::load(&colours.get(block))).lanes(),
                    );
                },
            ))
        };
    }
    match (draw.mipmaps.is_some(), facets.has_added, facets.pools.0[shader.lane] != 0) {
        (false, false, false) => shade!(false, false, false),
        (false, _, _) => shade!(false, true, true),
        (true, false, false) => shade!(true, false, false),
        (true, true, false) => shade!(true, true, false),
        (true, _, true) => shade!(true, true, true),
    }
}

#[inline(always)]
pub(super) fn see_through<S: Simd>(
    staged: &Staged,
    draw: &Draw,
    facets: &Facets,
    fragments: &[Fragment],
    layer: Layer,
) {
    let Layer { outlines, lane, .. } = layer;
    let shader = Shader { staged, draw, facets, lane: lane & 7 };
    let (mut colours, mut depths) = (layer.colours.blocks(), layer.depths.blocks());
    let transparency = draw.material.transparency;
    macro_rules! shade {
        ($textured:literal) => {
            stage!(shader.each::<S, $textured, true, true>(
                fragments,
                #[inline(always)]
                move |block, mut mask, mut colour| {
                    let behind = Ints::load(&colours.get(block));
                    if let Transparency::CutOut(least) = transparency {
                        mask =
                            mask.and_not(colour.alpha().less(Ints::splat((least * 1020.0) as i32)));
                        let [x, y] = coordinates::<S>(block);
                        let across = x - Ints::lane(&outlines.origin[0], lane).to_floats();
                        let down = y - Ints::lane(&outlines.origin[1], lane).to_floats();
                        let depth = plane(&outlines.depth, lane, [across, down]);
                        depths.set(
                            block,
                            depth.where_or(mask, Floats::load(&depths.get(block))).lanes(),
                        );
                    } else {
                        let alpha = (colour.alpha() - 2).max(Ints::splat(0)).min(Ints::splat(1023));
                        colour = Colours::unpack(behind).towards(colour, (alpha << 5).spread());
                    }
                    colours.set(block, colour.pack().where_or(mask, behind).lanes());
                },
            ))
        };
    }
    if draw.mipmaps.is_some() { shade!(true) } else { shade!(false) }
}

#[inline(always)]
fn plane<S: Simd>(
    [across, down, origin]: &[Lanes<f32>; 3],
    lane: usize,
    [x, y]: [Floats<S>; 2],
) -> Floats<S> {
    (Floats::lane(across, lane) * x + Floats::lane(origin, lane)) + Floats::lane(down, lane) * y
}

impl Shader<'_> {
    /// Hands each fragment's block, mask and colours to `put`.
    #[inline(always)]
    fn each<S: Simd, const TEXTURED: bool, const ADDED: bool, const POOLED: bool>(
        self,
        fragments: &[Fragment],
        mut put: impl FnMut(usize, Ints<S>, Colours<S>),
    ) {
        let Self { staged, facets, lane, .. } = self;
        let Some(mipmaps) = self.draw.mipmaps.filter(|_| TEXTURED) else {
            for &fragment in fragments {
                let weights = self.weights::<S>(coordinates(fragment as usize >> 8));
                let white = Colours::grey(Pairs::splat(WHITE_TEXEL));
                put(
                    fragment as usize >> 8,
                    Ints::mask(fragment as u8),
                    self.colour::<S, ADDED, POOLED>(weights, white),
                );
            }
            return;
        };
        if !TEXTURED {
            return;
        }
        for eight in fragments.chunks(8) {
            let mut levels = Lanes([facets.level.0[lane]; 8]);
            if levels.0[0] == LEVEL_VARIES {
                levels = self.levels::<S>(eight).lanes();
            }
            // Two short loops overlap their blocks' latencies better than one long one.
            let mut places = [[Floats::<S>::splat(0.0); 2]; 8];
            for (&fragment, weights) in eight.iter().zip(&mut places) {
                *weights = self.weights::<S>(coordinates(fragment as usize >> 8));
            }
            for ((&fragment, level), &weights) in eight.iter().zip(levels.0).zip(&places) {
                let uv = [self.ramp(&facets.uv[0], weights), self.ramp(&facets.uv[1], weights)];
                let texel = sample::bilinear(staged.texels, mipmaps, level, uv);
                put(
                    fragment as usize >> 8,
                    Ints::mask(fragment as u8),
                    self.colour::<S, ADDED, POOLED>(weights, texel),
                );
            }
        }
    }

    /// Those of the second and third corners.
    #[inline(always)]
    fn weights<S: Simd>(self, at: [Floats<S>; 2]) -> [Floats<S>; 2] {
        self.weights_with(at, plane(&self.facets.planes[0], self.lane, at).recip())
    }

    #[inline(always)]
    fn weights_with<S: Simd>(self, at: [Floats<S>; 2], divisor: Floats<S>) -> [Floats<S>; 2] {
        let [_, second, third] = &self.facets.planes;
        // Snapping lets a sliver cover a pixel that is many of its own widths away.
        [
            (plane(second, self.lane, at) * divisor).clamp(0.0, WHOLE),
            (plane(third, self.lane, at) * divisor).clamp(0.0, WHOLE),
        ]
    }

    #[inline(always)]
    fn ramp<S: Simd>(
        self,
        [first, second, third]: &[Lanes<f32>; 3],
        weights: [Floats<S>; 2],
    ) -> Floats<S> {
        let lane = self.lane;
        (Floats::lane(second, lane) * weights[0] + Floats::lane(first, lane))
            + Floats::lane(third, lane) * weights[1]
    }

    #[inline(always)]
    fn colour_ramp<S: Simd>(self, ramp: &ColourRamp, weights: [Pairs<S>; 2]) -> Colours<S> {
        let mut halves = weights;
        for (half, [first, second, third]) in halves.iter_mut().zip(ramp) {
            *half = Pairs::lane(first, self.lane)
                + Pairs::lane(second, self.lane).mul_high(weights[0])
                + Pairs::lane(third, self.lane).mul_high(weights[1]);
        }
        Colours(halves)
    }

    #[inline(always)]
    fn colour<S: Simd, const ADDED: bool, const POOLED: bool>(
        self,
        weights: [Floats<S>; 2],
        texel: Colours<S>,
    ) -> Colours<S> {
        let whole = [weights[0].round().spread(), weights[1].round().spread()];
        let mut scaled = self.colour_ramp(&self.facets.scaled, whole);
        if POOLED && self.facets.pools.0[self.lane] != 0 {
            scaled = self.under_pools(scaled, weights, whole);
        }
        // Half a step, so that packing rounds.
        let colour = texel.mul_high(scaled).plus(Colours::grey(Pairs::splat(2)));
        if ADDED && (!POOLED || self.facets.has_added) {
            let [blue_red, green_alpha] = self.colour_ramp(&self.facets.added, whole).0;
            return colour.plus(Colours([blue_red >> 2, green_alpha >> 2]));
        }
        colour
    }

    #[inline(always)]
    fn under_pools<S: Simd>(
        self,
        scaled: Colours<S>,
        weights: [Floats<S>; 2],
        whole: [Pairs<S>; 2],
    ) -> Colours<S> {
        let Self { facets, lane, .. } = self;
        let [first, second, third] = &facets.position;
        let point = Triples::lane(first, lane)
            + Triples::lane(second, lane) * weights[0]
            + Triples::lane(third, lane) * weights[1];
        let mut light = Triples::splat(glam::Vec3::ZERO);
        for number in set_bits(facets.pools.0[lane] as u32) {
            let local = &self.staged.lights.local[number];
            let (strength, towards) = local.arriving(point);
            let facing = towards.dot(Triples::lane(&facets.normal, lane)).positive_part();
            light = light
                + Triples::splat(local.colour * self.draw.material.diffuse) * (strength * facing);
        }
        if Floats::splat(0.0).less(light.x + light.y + light.z).signs() == 0 {
            return scaled;
        }
        let (before, albedo) = (scaled.rgb(), self.colour_ramp(&facets.albedo, whole).rgb());
        let after = (before * before + albedo * albedo * light).sqrt();
        Colours::new(after, scaled.alpha().to_floats(), 4.0 * UNIT)
    }

    /// The mip level at the middle of each of up to eight blocks.
    #[inline(always)]
    fn levels<S: Simd>(self, fragments: &[Fragment]) -> Ints<S> {
        let Self { facets, lane, .. } = self;
        let Some(mipmaps) = self.draw.mipmaps else { return Ints::splat(0) };
        let blocks = match fragments.len() {
            8 => Ints::<S>::read(fragments, 0),
            count => {
                Ints::load(&Lanes(std::array::from_fn(|n| fragments[n.min(count - 1)] as i32)))
            }
        } >> 8;
        let x = (blocks >> STRIP.ilog2() as i32).to_floats() * 4.0 + 1.5;
        let y = (blocks & (STRIP as i32 - 1)).to_floats() * 2.0 + 0.5;
        let [least, most] = &facets.nearness;
        let divisor =
            plane(&facets.planes[0], lane, [x, y]).clamp(least.0[lane], most.0[lane]).recip();
        let [first, second, third] = &facets.planes;
        let planes =
            [Triples::lane(first, lane), Triples::lane(second, lane), Triples::lane(third, lane)];
        let [u, v] = &facets.uv;
        let changes = [
            [Floats::lane(&u[1], lane), Floats::lane(&u[2], lane)],
            [Floats::lane(&v[1], lane), Floats::lane(&v[2], lane)],
        ];
        sample::levels(mipmaps, planes, changes, self.weights_with([x, y], divisor), divisor)
    }
}
