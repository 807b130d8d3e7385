//! A city's ground: streets, pavements, lawns and car parks, with pools of lamp light after dark.

use chicane_engine::gfx::{Material, Registry, Shading, Texture, rgb};
use chicane_tracks::blocks::{self, Use};
use glam::{Vec2, Vec3};

use super::noise::{hash, smooth_step, tiling};
use super::palette::Palette;

pub(super) const MATERIAL: &str = "streets";
const BY_DAY: &str = "streets by day";
const AT_NIGHT: &str = "streets at night";
/// The metres that one repeat of the texture covers.
pub(super) const REPEAT: f32 = blocks::SIDE * blocks::PATTERN as f32;
const TEXELS: u32 = 256;
/// The radius of a lamp's pool, in metres.
const POOL: f32 = 15.0;

pub(super) fn register(registry: &mut Registry, palette: &Palette) {
    for (name, is_lit) in [(BY_DAY, false), (AT_NIGHT, true)] {
        if registry.find::<Texture>(name).is_none() {
            let paint = |at: Vec2| {
                let light = if is_lit { lamplight(at * REPEAT) } else { Vec3::ONE };
                (ground(palette, at) * light).min(Vec3::ONE).extend(1.0)
            };
            let mut texture = Texture::painted(TEXELS, TEXELS, paint);
            texture.anisotropic = true;
            registry.add(name, texture);
        }
    }
    let texture = Some(BY_DAY.into());
    registry.add(MATERIAL, Material { shading: Shading::Ground, texture, ..Material::default() });
}

/// `level` runs from 0 by day to 1 at night.
pub(super) fn switch_lamps(registry: &mut Registry, level: f32) {
    let Some(material) = registry.find(MATERIAL).and_then(|id| registry.material_mut(id)) else {
        return;
    };
    let is_lit = level > 0.5;
    material.emissive = if is_lit { Vec3::new(0.62, 0.56, 0.4) } else { Vec3::ZERO };
    if let Some(texture) = &mut material.texture {
        texture.replace_range(.., if is_lit { AT_NIGHT } else { BY_DAY });
    }
}

/// From the middle of the block that a place is in.
fn within_block(place: Vec2) -> Vec2 {
    place % blocks::SIDE - blocks::SIDE / 2.0
}

fn ground(palette: &Palette, at: Vec2) -> Vec3 {
    let (block, offset) = ((at * blocks::PATTERN as f32).as_ivec2(), within_block(at * REPEAT));
    let (out, along) = (offset.abs().max_element(), offset.abs().min_element());
    let from_street = blocks::SIDE / 2.0 - out;
    let is_between_junctions = along < blocks::SIDE / 2.0 - blocks::KERB - 4.0;
    let (tarmac, paving) = (rgb(palette.tarmac), rgb(0xb4b0b0));
    let colour = match blocks::use_of(block) {
        _ if from_street < 0.5 && is_between_junctions && along % 8.0 < 4.0 => {
            tarmac.lerp(Vec3::ONE, 0.4)
        }
        _ if from_street < blocks::KERB => tarmac,
        _ if from_street < blocks::KERB + 3.0 => paving,
        Use::Lawn if along < 1.5 || (7.0..9.5).contains(&offset.length()) => rgb(0xcdbd9c),
        Use::Lawn => rgb(palette.lawn) * (1.0 + 0.08 * tiling(at, [16; 2])),
        Use::Square => {
            let slab = (offset / 4.0).floor().as_ivec2();
            rgb(if (slab.x + slab.y) % 2 == 0 { 0xb89a88 } else { 0xa8a09c })
                * (0.95 + 0.1 * hash(slab.x, slab.y))
        }
        Use::Parking if offset.x.abs() % 3.0 < 0.5 && offset.y.abs() % 16.0 < 5.0 => paving,
        Use::Parking => tarmac * 1.08,
    };
    colour * (0.98 + 0.03 * tiling(at, [96; 2]))
}

fn lamplight(place: Vec2) -> Vec3 {
    let offset = within_block(place);
    let blocks = (0..9).map(|n| Vec2::new((n % 3 - 1) as f32, (n / 3 - 1) as f32) * blocks::SIDE);
    let bulbs =
        blocks.flat_map(|block| blocks::LAMPS.map(|(foot, facing)| block + foot + 2.0 * facing));
    let nearest = bulbs.map(|bulb| bulb.distance_squared(offset)).fold(f32::MAX, f32::min).sqrt();
    Vec3::new(0.44, 0.47, 0.62).lerp(Vec3::new(1.6, 1.36, 0.9), smooth_step(POOL, 0.0, nearest))
}
