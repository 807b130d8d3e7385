//! The textures and materials of a track's pieces.

use std::collections::HashSet;
use std::f32::consts::TAU;

use chicane_engine::gfx::{
    Material, Mesh, Registry, Shading, Texture, Transparency, Vertex, Wrap, rgb,
};
use chicane_tracks::{Barrier, Hoarding, PieceKind, Surface, Track};
use glam::{Vec2, Vec3, Vec4, vec2};

use super::kept::{THEMED, change_material};
use super::noise::{hash, mix, smooth_step, tiling};
use super::palette::Palette;
use super::road_textures::{self, GRAIN_MEAN, LINE};
use super::signs;

pub(super) const LAND: &str = "land";
pub(super) const CLIFF: &str = "cliff";
pub(super) const RUBBER: &str = "rubber";
pub(super) const WATER: &str = "water";
const GRAIN: &str = "grain";
/// The metres that one repeat of a texture covers.
pub(super) const GRAIN_SIZE: f32 = 9.0;
pub(super) const KERB_REPEAT: f32 = 3.0;

/// The pieces that darken and mirror the sky when they are wet.
const SEALED: [PieceKind; 4] = [
    PieceKind::Road(Surface::Tarmac),
    PieceKind::Verge(Surface::Tarmac),
    PieceKind::Kerb,
    PieceKind::StartLine,
];
/// The share of the sky that they mirror, dry and soaked.
const SHEEN: [f32; 2] = [0.13, 0.62];
/// No rain reaches a place that sees less than this share of the sky.
const SHELTERED: f32 = 0.18;

pub(super) fn name(kind: PieceKind) -> String {
    format!("{kind:?}")
}

pub(super) fn sheltered_name(kind: PieceKind) -> String {
    format!("sheltered {kind:?}")
}

/// Parts a piece's mesh from what lies deep in a tunnel, which takes a material that stays dry.
pub(super) fn part_sheltered(kind: PieceKind, mesh: Mesh) -> Vec<Mesh> {
    let is_sheltered = |corners: &[Vertex; 3]| corners.iter().all(|it| it.light.sky < SHELTERED);
    let triangles = || mesh.triangles.iter().map(|it| it.map(|at| mesh.vertices[at as usize]));
    if !SEALED.contains(&kind) || !triangles().any(|corners| is_sheltered(&corners)) {
        return vec![mesh];
    }
    vec![
        unshared(&name(kind), triangles().filter(|corners| !is_sheltered(corners))),
        unshared(&sheltered_name(kind), triangles().filter(is_sheltered)),
    ]
}

pub(super) fn barrier_repeat(barrier: Barrier) -> f32 {
    if barrier == Barrier::Fence { 34.0 } else { 4.0 }
}

/// A mesh of triangles that share no vertices.
pub(super) fn unshared(material: &str, triangles: impl Iterator<Item = [Vertex; 3]>) -> Mesh {
    let vertices: Vec<Vertex> = triangles.flatten().collect();
    let triangles =
        (0..vertices.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    Mesh { material: Some(material.into()), vertices, triangles }
}

pub(super) fn register(registry: &mut Registry, track: &Track, palette: &Palette) {
    let ground = Material { shading: Shading::Ground, ..Material::default() };
    let grained = Material { texture: Some(GRAIN.into()), ..ground.clone() };
    if registry.find::<Texture>(GRAIN).is_none() {
        registry.add(GRAIN, opaque([128, 128], |at| Vec3::splat(grain(at))));
    }
    if registry.find::<Texture>(CLIFF).is_none() {
        registry.add(CLIFF, opaque([256, 256], |at| Vec3::splat(slabs(at))));
    }
    registry.add(CLIFF, Material { texture: Some(CLIFF.into()), ..ground.clone() });
    registry.add(LAND, ground.clone());
    registry.add(
        RUBBER,
        Material { transparency: Transparency::Blended, layer: 1, ..Material::default() },
    );
    let kinds: HashSet<PieceKind> =
        track.geometry().pieces.iter().map(|piece| piece.kind).chain([PieceKind::Paint]).collect();
    for kind in kinds {
        let name = if kind == PieceKind::Water { WATER.into() } else { name(kind) };
        let mut material = match kind {
            PieceKind::Verge(_) => grained.clone(),
            // Snow keeps its form on the sunny side, and paint its colours on the shaded one.
            PieceKind::Barrier(Barrier::Snowbank) => Material { diffuse: 0.55, ..ground.clone() },
            PieceKind::Barrier(Barrier::Fence | Barrier::Tyres | Barrier::Wood) => {
                Material { ambient: 1.5, diffuse: 0.6, ..ground.clone() }
            }
            PieceKind::StartLine => Material { layer: 1, ..ground.clone() },
            PieceKind::Paint => Material { layer: 1, colour: rgb(LINE), ..ground.clone() },
            PieceKind::CatchFence => {
                Material { transparency: Transparency::Blended, ..Material::default() }
            }
            PieceKind::Water => {
                Material { reflection: 0.5, specular: 0.4, shininess: 40.0, ..Material::default() }
            }
            _ => ground.clone(),
        };
        let painted = format!("{THEMED}{name}");
        if registry.find::<Texture>(&painted).is_some() {
            material.texture = Some(painted);
        } else if let Some(mut texture) = texture(kind, palette, &track.theme_spec().hoardings) {
            texture.anisotropic = true;
            texture.wrap = match kind {
                PieceKind::Kerb => [Wrap::Mirror, Wrap::Repeat],
                PieceKind::Barrier(_) | PieceKind::CatchFence => [Wrap::Repeat, Wrap::Mirror],
                _ => texture.wrap,
            };
            registry.add(&painted, texture);
            material.texture = Some(painted);
        }
        if SEALED.contains(&kind) {
            let dry = Material { reflection: SHEEN[0], ..material.clone() };
            registry.add(&sheltered_name(kind), dry);
        }
        registry.add(&name, material);
    }
}

/// Darkens the ground, and has roads mirror the sky. `wetness` runs from 0 to 1.
pub(super) fn wet(registry: &mut Registry, wetness: f32, palette: &Palette) {
    for kind in SEALED {
        change_material(registry, &name(kind), |material| {
            (material.colour, material.reflection) =
                (Vec3::splat(1.0 - 0.3 * wetness), mix(SHEEN[0], SHEEN[1], wetness));
        });
    }
    let soaked = if palette.snowy { 0.0 } else { wetness };
    for name in [LAND, CLIFF, &name(PieceKind::Verge(Surface::Grass))] {
        change_material(registry, name, |land| {
            land.colour = 1.0 - soaked * Vec3::new(0.17, 0.17, 0.08)
        });
    }
    // Earth turns to mud.
    for surface in [Surface::Dirt, Surface::Gravel] {
        for kind in [PieceKind::Road(surface), PieceKind::Verge(surface)] {
            change_material(registry, &name(kind), |material| {
                (material.colour, material.reflection) =
                    (Vec3::splat(1.0 - 0.26 * wetness), 0.25 * wetness);
            });
        }
    }
}

fn opaque([width, height]: [u32; 2], paint: impl Fn(Vec2) -> Vec3) -> Texture {
    Texture::painted(width, height, |at| paint(at).extend(1.0))
}

fn grain(at: Vec2) -> f32 {
    GRAIN_MEAN
        + 0.024 * tiling(at, [6; 2])
        + 0.028 * tiling(at, [24; 2])
        + 0.036 * tiling(at, [110; 2])
}

/// Bedded rock, broken into slabs that each shade the one below.
fn slabs(at: Vec2) -> f32 {
    let down = 7.0 * at.y + 0.7 * tiling(at, [4, 3]);
    let bed = (down.floor() as i32).rem_euclid(7);
    let along = 5.0 * at.x + 0.25 * down.rem_euclid(1.0) + 5.0 * hash(bed, 1);
    let slab = (along.floor() as i32).rem_euclid(5);
    let overhang = smooth_step(0.2, 0.04, down.rem_euclid(1.0)) * hash(slab, bed + 9);
    mix(0.85, 1.0, hash(slab, bed)) - 0.2 * overhang + 0.02 * tiling(at, [40, 14])
}

fn within(value: f32, middle: f32, reach: f32) -> bool {
    (value - middle).abs() < reach
}

fn texture(kind: PieceKind, palette: &Palette, hoardings: &[Hoarding]) -> Option<Texture> {
    Some(match kind {
        PieceKind::Road(surface) => road_textures::texture(surface, palette),
        PieceKind::Kerb => opaque([32, 128], |at| {
            let rubber =
                smooth_step(0.0, 0.9, 0.7 * tiling(at, [14, 2]) + 0.4 * tiling(at, [5, 9]));
            let grit = 0.012 * tiling(at, [30, 100]);
            rgb(palette.kerb[usize::from(at.y < 0.5)])
                * (0.84 + 0.14 * smooth_step(0.0, 0.4, at.x) + grit - 0.13 * rubber)
        }),
        PieceKind::Barrier(Barrier::Fence) => signs::hoardings(hoardings),
        PieceKind::Barrier(barrier) => opaque([256, 64], |at| wall(barrier, palette, at)),
        PieceKind::CatchFence => Texture::painted(4, 64, |at| {
            let is_wire = (at.y * 4.0).fract() < 0.06;
            Vec4::new(0.52, 0.56, 0.62, if is_wire { 0.6 } else { 0.1 })
        }),
        PieceKind::Tunnel => opaque([512, 64], |at| {
            let up = 0.5 - (at.x - 0.5).abs();
            let colour = match up {
                ..0.02 => 0x6c6e78,
                ..0.075 => 0xe6f4ff,
                ..0.09 => 0xff5a30,
                _ => 0x6674a4,
            };
            rgb(colour) * if at.y < 0.06 { 0.8 } else { 0.97 + 0.03 * tiling(at, [24, 4]) }
        }),
        PieceKind::Structure => opaque([64, 64], |at| {
            rgb(0xb4b0ac)
                * if at.min_element() < 0.02 { 0.82 } else { 0.96 + 0.04 * tiling(at, [6, 3]) }
        }),
        PieceKind::StartLine => {
            opaque([64, 64], |at| rgb(if (at.x < 0.5) == (at.y < 0.5) { LINE } else { 0x24252b }))
        }
        PieceKind::Water => opaque([128, 128], |at| {
            Vec3::splat(
                0.86 + 0.14
                    * smooth_step(0.1, 0.7, 0.7 * tiling(at, [20, 6]) + 0.4 * tiling(at, [48, 16])),
            )
        }),
        // Mown in stripes.
        PieceKind::Verge(Surface::Grass) => opaque([128, 128], |at| {
            let mown = smooth_step(-0.12, 0.12, ((at.x + at.y) * TAU).sin());
            let clover =
                smooth_step(0.3, 0.7, 0.7 * tiling(at, [13; 2]) + 0.5 * tiling(at, [47; 2]));
            Vec3::new(0.89, 0.93, 0.93).lerp(Vec3::splat(1.02), mown)
                * (grain(at) - clover * Vec3::new(0.12, 0.07, 0.05))
        }),
        PieceKind::Verge(Surface::Gravel) => opaque([256, 256], |at| {
            let raked = 0.02 * (at.x * 12.0 * TAU).sin() + 0.012 * tiling(at, [5; 2]);
            Vec3::splat(
                GRAIN_MEAN
                    + raked
                    + 0.12 * (hash((at.x * 256.0) as i32, (at.y * 256.0) as i32) - 0.5),
            )
        }),
        PieceKind::Verge(_) | PieceKind::Terrain | PieceKind::Paint => return None,
    })
}

/// `at` runs along four metres of barrier, and from its top to its foot.
fn wall(barrier: Barrier, palette: &Palette, at: Vec2) -> Vec3 {
    let foot = 1.0 - 0.25 * smooth_step(0.7, 1.0, at.y);
    foot * match barrier {
        Barrier::Armco if at.y > 0.82 => rgb(0x5a6168),
        Barrier::Armco => {
            let joint = if within(at.x, 0.5, 0.012) { 0.8 } else { 1.0 };
            rgb(0xe8edf3)
                * (0.88 + 0.12 * (2.5 * (at.y / 0.82 * 2.0 * TAU).cos()).clamp(-1.0, 1.0))
                * joint
        }
        Barrier::Tyres => {
            let round = ((at.x * 6.0).fract() * TAU / 2.0).sin().sqrt()
                * (0.8 + 0.2 * ((at.y * 4.0).fract() * TAU / 2.0).sin());
            rgb(if at.y > 0.5 { 0x3a3c44 } else { palette.kerb[usize::from(at.x < 0.5)] })
                * (0.35 + 0.65 * round)
        }
        Barrier::Stone => {
            let down = 4.0 * at.y + 0.22 * tiling(at, [9, 3]);
            let row = down.floor() as i32;
            let along =
                8.0 * at.x + 0.4 * row as f32 + 0.45 * tiling(vec2(at.x, row as f32 / 4.0), [7, 4]);
            let (stone, within) =
                ((along.floor() as i32).rem_euclid(8), vec2(along, down).fract_gl());
            let from_joint = ((0.5 - (within - 0.5).abs()) * vec2(1.7, 1.0)).min_element();
            let colour = rgb(palette.rock).lerp(rgb(0xe6dcc8), mix(0.35, 0.8, hash(row, stone)));
            let relief = 1.04 - 0.14 * within.y + 0.03 * tiling(at, [60, 20]);
            colour * relief * mix(0.68, 1.0, smooth_step(0.0, 0.13, from_joint))
        }
        Barrier::Wood if (at.y * 3.0).fract() > 0.85 => rgb(0x6b4a2e),
        Barrier::Wood => rgb(0xdcab70) * (0.93 + 0.07 * tiling(at, [4, 16])),
        Barrier::Snowbank => {
            rgb(0xeef1f6)
                .lerp(rgb(0xc8d6ee), smooth_step(0.1, 0.9, at.y + 0.3 * tiling(at, [5, 2])))
                // The plough leaves ledges and clods.
                * (1.0 - 0.07 * smooth_step(0.1, 0.35, 0.7 * tiling(at, [4, 9]) + 0.5 * tiling(at, [23, 13])))
                / foot
        }
        Barrier::Concrete | Barrier::Fence | Barrier::None => {
            let colour = if at.y < 0.25 { palette.kerb[usize::from(at.x < 0.5)] } else { 0xe6e3dc };
            rgb(colour) * if at.x < 0.012 { 0.7 } else { 0.97 + 0.03 * tiling(at, [10, 2]) }
        }
    }
}
