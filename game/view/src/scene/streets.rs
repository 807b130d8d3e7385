//! A city's ground: streets, pavements, lawns and car parks, with pools of lamp light after dark.

use chicane_engine::gfx::{Material, Mesh, Registry, Shading, Texture, Vertex, rgb};
use chicane_tracks::blocks::{self, Use};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::noise::{hash, rolling, smooth_step, tiling};
use super::palette::Palette;
use super::surfaces;

pub(super) const MATERIAL: &str = "streets";
/// These begin with [`THEMED`](super::kept::THEMED).
const BY_DAY: &str = "themed streets by day";
const AT_NIGHT: &str = "themed streets at night";
/// The metres that one repeat of the texture covers.
const REPEAT: f32 = blocks::SIDE * blocks::PATTERN as f32;
const TEXELS: u32 = 512;
/// The radius of a lamp's pool, in metres.
const POOL: f32 = 15.0;
/// From the water up, in metres: the top of a quay's wall, and the back of the walk above it.
pub(super) const QUAY: [f32; 2] = [1.2, 2.4];

/// The land's facets, paved. Streets end at a quay, short of any water.
pub(super) fn mesh(facets: impl Iterator<Item = [Vertex; 3]>, water: Option<f32>) -> Mesh {
    // Each is one colour, which the texture has at a corner of a pavement.
    let pavement = Vec2::splat(blocks::KERB + 1.5) / REPEAT;
    let quay =
        |colour: Vec3| move |it: Vertex| Vertex { uv: pavement, colour: colour.extend(1.0), ..it };
    let street = |it: Vertex| {
        // Districts differ, so that the pattern does not show on far hills.
        let shade = 0.86 + 0.14 * rolling(it.position.xz(), 260.0);
        Vertex { uv: it.position.xz() / REPEAT, colour: Vec3::splat(shade).extend(1.0), ..it }
    };
    let mut triangles = Vec::new();
    let mut add = |corners: &[Vertex], dress: &dyn Fn(Vertex) -> Vertex| {
        triangles.extend(
            (2..corners.len()).map(|n| [corners[0], corners[n - 1], corners[n]].map(dress)),
        );
    };
    for facet in facets {
        let [wall, walk] = QUAY.map(|height| water.map_or(f32::MIN, |level| level + height));
        let [low, high] = cut(&facet, walk);
        add(&high, &street);
        let [low, high] = cut(&low, wall);
        add(&high, &quay(Vec3::new(1.0, 0.95, 0.85)));
        add(&low, &quay(Vec3::splat(0.55)));
    }
    surfaces::unshared(MATERIAL, triangles.into_iter())
}

/// The parts of a convex face that lie below a height, and above it.
fn cut(corners: &[Vertex], height: f32) -> [Vec<Vertex>; 2] {
    let mut parts = [Vec::new(), Vec::new()];
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let is_above = from.position.y > height;
        parts[usize::from(is_above)].push(from);
        if is_above != (to.position.y > height) {
            // From the lower end, so that the face on the other side gets the very same point.
            let (low, high) = if is_above { (to, from) } else { (from, to) };
            let share = (height - low.position.y) / (high.position.y - low.position.y);
            let between = Vertex {
                position: low.position.lerp(high.position, share),
                ..if share < 0.5 { low } else { high }
            };
            parts.iter_mut().for_each(|part| part.push(between));
        }
    }
    parts
}

pub(super) fn register(registry: &mut Registry, palette: &Palette) {
    if registry.find::<Texture>(BY_DAY).is_none() {
        let texture = |is_lit| {
            let paint = |at: Vec2| {
                let light = if is_lit { lamplight(at * REPEAT) } else { Vec3::ONE };
                (ground(palette, at) * light).min(Vec3::ONE).extend(1.0)
            };
            let mut texture = Texture::painted(TEXELS, TEXELS, paint);
            texture.anisotropic = true;
            texture
        };
        let (by_day, at_night) = rayon::join(|| texture(false), || texture(true));
        registry.add(BY_DAY, by_day);
        registry.add(AT_NIGHT, at_night);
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

/// From the middle of the block that a place in the texture is in.
fn within_block(place: Vec2) -> Vec2 {
    place - ((place / blocks::SIDE).as_ivec2().as_vec2() + 0.5) * blocks::SIDE
}

fn ground(palette: &Palette, at: Vec2) -> Vec3 {
    let (block, offset) = ((at * blocks::PATTERN as f32).as_ivec2(), within_block(at * REPEAT));
    let (out, along) = (offset.abs().max_element(), offset.abs().min_element());
    let from_street = blocks::SIDE / 2.0 - out;
    let is_between_junctions = along < blocks::SIDE / 2.0 - blocks::KERB - 4.0;
    let (tarmac, paving) = (rgb(palette.tarmac), rgb(0xb4b0b0));
    let colour = match blocks::use_of(block) {
        _ if from_street < 0.25 && is_between_junctions && along % 8.0 < 4.0 => {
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
        Use::Parking if offset.x.abs() % 3.0 < 0.25 && offset.y.abs() % 16.0 < 5.0 => paving,
        Use::Parking => tarmac * 1.08,
    };
    colour * (0.98 + 0.03 * tiling(at, [96; 2]))
}

fn lamplight(place: Vec2) -> Vec3 {
    let offset = within_block(place);
    // The nearest of a kind may be in the next block.
    let apart = |(foot, facing): (Vec2, Vec2)| {
        let gap = (foot + 2.0 * facing - offset).abs();
        gap.min(blocks::SIDE - gap).length_squared()
    };
    let nearest = blocks::LAMPS.map(apart).into_iter().fold(f32::MAX, f32::min).sqrt();
    Vec3::new(0.44, 0.47, 0.62).lerp(Vec3::new(1.6, 1.36, 0.9), smooth_step(POOL, 0.0, nearest))
}
