//! Particles on the screen: ellipses that fade towards their rims and where they meet a surface.

use glam::{Vec2, Vec3};

use super::bins::Bins;
use super::pixels::{Colours, STRIP, TilePlanes, WHITE, coordinates};
use super::view::{Extent, View};
use crate::gfx::simd::{Floats, Ints, Simd, Triples};
use crate::gfx::{Particle, Scene};

/// In pixels. Anything smaller would flicker as it crossed their centres.
const LEAST_RADIUS: f32 = 1.0;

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

    #[inline(always)]
    pub(super) fn paint<S: Simd>(&self, tile: &mut TilePlanes) {
        let (depths, mut colours, origin) =
            (tile.depths.blocks(), tile.colours.blocks(), tile.origin);
        for &number in self.bins.of(tile.number) {
            let sprite = self.sprites[number as usize];
            let Extent { first: [left, top], last: [right, bottom] } =
                sprite.extent.in_tile(origin);
            let centre = sprite.centre - Vec2::new(origin[0] as f32, origin[1] as f32);
            let colour = Colours::<S>::from_rgb(Triples::splat(sprite.colour * WHITE), 4.0 * WHITE);
            let [along, across] = sprite.to_circle;
            for strip in left / 4..right / 4 + 1 {
                let x = coordinates::<S>(strip * STRIP)[0] - centre.x;
                let start = [x * along.x - centre.y * along.y, x * across.x - centre.y * across.y];
                for block in strip * STRIP + top / 2..strip * STRIP + bottom / 2 + 1 {
                    let y = coordinates::<S>(block)[1];
                    let inside = ((start[0] + y * along.y).squared()
                        + (start[1] + y * across.y).squared())
                    .one_minus();
                    let clear = (Floats::splat(sprite.depth) - Floats::load(&depths.get(block)))
                        * sprite.fade;
                    if Floats::splat(0.0).less(inside.min(clear)).signs() == 0 {
                        continue;
                    }
                    let shape = (inside * sprite.steepness).clamp(0.0, 1.0).squared();
                    let amount = (shape * clear.clamp(0.0, 1.0) * (sprite.opacity * 32767.0))
                        .round()
                        .spread();
                    let behind = Colours::unpack(Ints::load(&colours.get(block)));
                    let aim = if sprite.glowing { behind.plus(colour) } else { colour };
                    colours.set(block, behind.towards(aim, amount).pack().lanes());
                }
            }
        }
    }
}

impl Sprite {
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
