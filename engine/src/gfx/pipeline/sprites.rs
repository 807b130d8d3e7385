//! Particles on the screen: ellipses that fade towards their rims and where they meet a surface.

use glam::{Vec2, Vec3};

use super::Staged;
use super::bins::Bins;
use super::lens::{Extent, Lens};
use super::pixels::{Colours, Plane, STRIP, TILE, WHITE, coordinates};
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
    pub(super) fn fill(&mut self, scene: &Scene, lens: &Lens) {
        self.sprites.clear();
        self.sprites
            .extend(scene.particles.iter().filter_map(|particle| Sprite::new(particle, lens)));
        self.sprites.sort_unstable_by(|a, b| a.depth.total_cmp(&b.depth));
        for (number, sprite) in self.sprites.iter().enumerate() {
            lens.tiles_under(sprite.extent).for_each(|tile| self.bins.push(tile, number as u32));
        }
        self.bins.sort(lens.tile_count());
    }
}

impl Sprite {
    fn new(particle: &Particle, lens: &Lens) -> Option<Self> {
        let middle = lens.to_view.transform_point3(particle.position);
        let stretch = lens.to_view.transform_vector3(particle.stretch);
        if !(middle.z - stretch.z.abs() > lens.near && middle.z < lens.far && particle.radius > 0.0)
        {
            return None;
        }
        let ends = [lens.project(middle - stretch), lens.project(middle + stretch)];
        let (centre, half) = ((ends[0] + ends[1]) / 2.0, (ends[1] - ends[0]) / 2.0);
        let true_radius = particle.radius * lens.focal.y / lens.divisor(middle.z);
        let (radius, streak) = (true_radius.max(LEAST_RADIUS), half.length_squared().sqrt());
        let along = if streak > 1e-3 { half / streak } else { Vec2::X };
        let reach = half.abs() + radius;
        let faintness = true_radius / radius * (true_radius + streak) / (radius + streak);
        let front = lens.depth((middle.z - particle.radius / 2.0).max(middle.z / 2.0));
        Some(Self {
            centre,
            to_circle: [along / (radius + streak), along.perp() / radius],
            extent: lens.extent(centre - reach, centre + reach)?,
            depth: front,
            fade: 1.0
                / (front - lens.depth((middle.z + particle.radius / 2.0).min(lens.far))).max(1e-12),
            colour: particle.colour,
            opacity: Some(particle.opacity.min(1.0) * faintness).filter(|&it| it > 0.004)?,
            steepness: 1.0 / (1.0 - particle.hardness.min(1.0)).max((2.0 / radius).min(1.0)),
            glowing: particle.glowing,
        })
    }
}

#[inline(always)]
pub(super) fn paint<S: Simd>(
    staged: &Staged,
    tile: usize,
    origin: [usize; 2],
    depths: &mut Plane<f32>,
    colours: &mut Plane<i32>,
) {
    let (depths, mut colours) = (depths.blocks(), colours.blocks());
    for &number in staged.sprites.bins.of(tile) {
        let sprite = staged.sprites.sprites[number as usize];
        let [left, top] = [0, 1].map(|axis| sprite.extent.first[axis].saturating_sub(origin[axis]));
        let [right, bottom] =
            [0, 1].map(|axis| (sprite.extent.last[axis] - origin[axis]).min(TILE - 1));
        let centre = sprite.centre - Vec2::new(origin[0] as f32, origin[1] as f32);
        let colour = Colours::<S>::new(
            Triples::splat(sprite.colour * WHITE),
            Floats::splat(0.0),
            4.0 * WHITE,
        );
        let [along, across] = sprite.to_circle;
        for strip in left / 4..right / 4 + 1 {
            let x = coordinates::<S>(strip * STRIP)[0] - centre.x;
            let start = [x * along.x - centre.y * along.y, x * across.x - centre.y * across.y];
            for block in strip * STRIP + top / 2..strip * STRIP + bottom / 2 + 1 {
                let y = coordinates::<S>(block)[1];
                let inside = ((start[0] + y * along.y).squared()
                    + (start[1] + y * across.y).squared())
                .one_minus();
                let clear =
                    (Floats::splat(sprite.depth) - Floats::load(&depths.get(block))) * sprite.fade;
                if Floats::splat(0.0).less(inside.min(clear)).signs() == 0 {
                    continue;
                }
                let shape = (inside * sprite.steepness).clamp(0.0, 1.0).squared();
                let amount =
                    (shape * clear.clamp(0.0, 1.0) * (sprite.opacity * 32767.0)).round().spread();
                let behind = Colours::unpack(Ints::load(&colours.get(block)));
                let aim = if sprite.glowing { behind.plus(colour) } else { colour };
                colours.set(block, behind.towards(aim, amount).pack().lanes());
            }
        }
    }
}
