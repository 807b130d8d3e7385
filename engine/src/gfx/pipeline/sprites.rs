//! Particles on the screen: ellipses that fade towards their rims and where they meet a surface.

use glam::{Vec2, Vec3};

use super::bins::Bins;
use super::pixels::{Colours, STRIP, TilePlanes, cells_between, coordinates, first_block_of};
use super::view::{Extent, View};
use crate::gfx::simd::{Floats, Ints, Lanes, Simd, Triples, set_bits};
use crate::gfx::{Particle, Scene};

/// In pixels. Anything smaller would flicker as it crossed their centres.
const LEAST_RADIUS: f32 = 1.0;
/// A sprite over more blocks than this is painted cell by cell.
const SMALL: usize = 16;

#[derive(Clone, Copy)]
struct Sprite {
    centre: Vec2,
    /// From an offset in pixels to one on a circle of radius 1.
    to_circle: [Vec2; 2],
    extent: Extent,
    /// It is unseen on a surface of this depth, and fades in by this much with each step behind.
    depth: f32,
    fade: f32,
    colour: Vec3,
    opacity: f32,
    steepness: f32,
    glowing: bool,
}

pub(super) struct Sprites {
    sprites: Vec<Sprite>,
    bins: Bins<u32>,
}

impl Default for Sprites {
    fn default() -> Self {
        Self { sprites: Vec::with_capacity(1 << 13), bins: Bins::default() }
    }
}

impl Sprites {
    pub(super) fn fill(&mut self, scene: &Scene, view: &View) {
        self.sprites.clear();
        self.sprites
            .extend(scene.particles.iter().filter_map(|particle| Sprite::new(particle, view)));
        self.sprites.sort_unstable_by(|a, b| a.depth.total_cmp(&b.depth));
        for (number, sprite) in self.sprites.iter().enumerate() {
            view.tiles_under(sprite.extent).for_each(|tile| self.bins.push(tile, number as u32));
        }
        self.bins.sort(view.tile_count());
    }

    /// `farthest` is the tile's depth for each cell.
    #[inline(always)]
    pub(super) fn paint<S: Simd>(&self, tile: &mut TilePlanes, farthest: &[Lanes<f32>; 8]) {
        let (mut depths, mut colours, origin) =
            (tile.depths.blocks(), tile.colours.blocks(), tile.origin);
        for &number in self.bins.of(tile.number) {
            let mut sprite = self.sprites[number as usize];
            let Extent { first, last } = sprite.extent.in_tile(origin);
            sprite.centre -= Vec2::new(origin[0] as f32, origin[1] as f32);
            let brush = Brush::<S>::new(&sprite);
            if (last[0] / 4 - first[0] / 4 + 1) * (last[1] / 2 - first[1] / 2 + 1) <= SMALL {
                for strip in first[0] / 4..last[0] / 4 + 1 {
                    for block in strip * STRIP + first[1] / 2..strip * STRIP + last[1] / 2 + 1 {
                        let [along, across] = sprite.on_circle(coordinates::<S>(block));
                        let inside =
                            (along.squared() + across.squared()).one_minus() * sprite.steepness;
                        brush.paint(inside, &depths[block], &mut colours[block]);
                    }
                }
                continue;
            }
            // From one block to the next below, the square of the distance grows by a step that grows evenly.
            let [along, across] = sprite.to_circle;
            let (down, right) =
                (Vec2::new(along.y, across.y) * 2.0, Vec2::new(along.x, across.x) * 4.0);
            let growth = down.length_squared() * -sprite.steepness;
            for cell in set_bits(sprite.cells::<S>(first, last, farthest)) {
                let first = first_block_of(cell % 64);
                let (depths, colours) = (depths.cell(first), colours.cell(first));
                let [along, across] = sprite.on_circle(coordinates::<S>(first));
                for strip in 0..2 {
                    let [along, across] = if strip == 0 {
                        [along, across]
                    } else {
                        [along + right.x, across + right.y]
                    };
                    let mut inside =
                        (along.squared() + across.squared()).one_minus() * sprite.steepness;
                    let mut step =
                        (along * down.x + across * down.y) * (-2.0 * sprite.steepness) + growth;
                    for block in strip * STRIP..strip * STRIP + 4 {
                        brush.paint(inside, &depths[block], &mut colours[block]);
                        (inside, step) = (inside + step, step + 2.0 * growth);
                    }
                }
            }
        }
    }
}

/// What a sprite paints with.
struct Brush<S: Simd> {
    /// On the scale of a pixel's bytes.
    colour: Colours<S>,
    /// The bits of what is behind that it takes away: none if it glows.
    replaced: Ints<S>,
    /// Its opacity in 32768ths, where it is clear of every surface.
    opacity: Floats<S>,
    /// Its depth, and how much of that opacity it gains with each step that a surface is behind.
    depth: Floats<S>,
    fade: Floats<S>,
}

impl<S: Simd> Brush<S> {
    #[inline(always)]
    fn new(sprite: &Sprite) -> Self {
        let opacity = sprite.opacity * 32767.0;
        Self {
            colour: Colours::from_rgb(Triples::splat(sprite.colour * 255.0), 1020.0),
            replaced: Ints::splat(-i32::from(!sprite.glowing)),
            opacity: Floats::splat(opacity),
            depth: Floats::splat(sprite.depth),
            fade: Floats::splat(sprite.fade * opacity),
        }
    }

    /// `inside` is 0 at the sprite's rim, and 1 where it is full.
    #[inline(always)]
    fn paint(&self, inside: Floats<S>, depths: &[f32; 8], pixels: &mut [i32; 8]) {
        let clear = ((self.depth - Floats::load(&Lanes(*depths))) * self.fade).positive_part();
        let amount = (inside.clamp(0.0, 1.0).squared() * clear.min(self.opacity)).round().spread();
        let before = Ints::<S>::load(&Lanes(*pixels));
        let mut halves = [(before & 0xff_00ff).pairs(), (before >> 8 & 0xff).pairs()];
        for (half, colour) in halves.iter_mut().zip(self.colour.0) {
            *half = *half + (colour - (half.bits() & self.replaced).pairs()).mul_round(amount);
        }
        *pixels = halves[0].to_bytes(halves[1]).lanes().0;
    }
}

impl Sprite {
    /// Where pixels are, if the sprite is a circle of radius 1.
    #[inline(always)]
    fn on_circle<S: Simd>(&self, [x, y]: [Floats<S>; 2]) -> [Floats<S>; 2] {
        let ([along, across], x, y) = (self.to_circle, x - self.centre.x, y - self.centre.y);
        [x * along.x + y * along.y, x * across.x + y * across.y]
    }

    /// The cells between two pixels that it may touch, and in which something is behind it.
    #[inline(always)]
    fn cells<S: Simd>(
        &self,
        first: [usize; 2],
        last: [usize; 2],
        farthest: &[Lanes<f32>; 8],
    ) -> u64 {
        let (x, mut cells) = ((Ints::<S>::count() << 3).to_floats() + 3.5, 0);
        let slack = self.to_circle.map(|axis| 3.5 * axis.abs().element_sum());
        for row in first[1] / 8..last[1] / 8 + 1 {
            let [along, across] = self.on_circle([x, Floats::splat(8.0 * row as f32 + 3.5)]);
            let least = (along.abs() - slack[0]).positive_part().squared()
                + (across.abs() - slack[1]).positive_part().squared();
            let shows = Floats::load(&farthest[row % 8]).less(Floats::splat(self.depth));
            cells |= u64::from((least.less(Floats::splat(1.0)) & shows).signs()) << (8 * (row % 8));
        }
        cells & cells_between(first, last)
    }

    fn new(particle: &Particle, view: &View) -> Option<Self> {
        let middle = view.to_view.transform_point3(particle.position);
        let reach = particle.radius + particle.stretch.abs().element_sum();
        if !view
            .in_frustum(middle, reach + 2.0 * LEAST_RADIUS * view.divisor(middle.z) / view.focal.y)
        {
            return None;
        }
        let stretch = view.to_view.transform_vector3(particle.stretch);
        if !(middle.z - stretch.z.abs() > view.near && middle.z < view.far && particle.radius > 0.0)
        {
            return None;
        }
        let ends = [view.project(middle - stretch), view.project(middle + stretch)];
        let (centre, half) = ((ends[0] + ends[1]) / 2.0, (ends[1] - ends[0]) / 2.0);
        let true_radius = particle.radius * view.focal.y / view.divisor(middle.z);
        let (radius, streak) = (true_radius.max(LEAST_RADIUS), half.length_squared().sqrt());
        let along = if streak > 1e-3 { half / streak } else { Vec2::X };
        let reach = half.abs() + radius;
        let faintness = true_radius / radius * (true_radius + streak) / (radius + streak);
        let front = view.depth((middle.z - particle.radius / 2.0).max(middle.z / 2.0));
        Some(Self {
            centre,
            to_circle: [along / (radius + streak), along.perp() / radius],
            extent: view.extent(centre - reach, centre + reach)?,
            depth: front,
            fade: 1.0
                / (front - view.depth((middle.z + particle.radius / 2.0).min(view.far))).max(1e-12),
            colour: particle.colour,
            opacity: Some(particle.opacity.min(1.0) * faintness).filter(|&it| it > 0.004)?,
            steepness: 1.0 / (1.0 - particle.hardness.min(1.0)).max((2.0 / radius).min(1.0)),
            glowing: particle.glowing,
        })
    }
}
