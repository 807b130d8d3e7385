//! Clouds and the northern lights, which go along with the camera. Thin clouds are veils:
//! patches of a texture on the dome of the sky.

use std::f32::consts::TAU;

use chicane_engine::gfx::{
    Actor, Id, Material, Mesh, Model, Registry, Role, Scene, Shading, Texture, Transparency,
    Vertex, rgb,
};
use chicane_tracks::{Colour, Track, Weather};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::daylight::Daylight;
use super::heaped_clouds;
use super::kept::{change_material, kept};
use super::noise::{hash, mix, smooth_step, tiling};
use super::shape::direction;

/// In metres: beyond the land and the heaped clouds.
const VEILS_AT: f32 = 11_000.0;
/// In radians a second.
const DRIFT: f32 = 0.0012;
const AURORA: &str = "aurora";
const HEAPS: &str = "heaped clouds";

pub(super) struct Clouds {
    group: Id<Actor>,
    aurora: Id<Actor>,
}

#[derive(Clone, Copy, PartialEq)]
enum Veil {
    Cirrus,
    Altocumulus,
    Stratus,
}

impl Clouds {
    pub(super) fn new(scene: &mut Scene, track: &Track) -> Self {
        let sky = &track.theme_spec().sky;
        let own = sky.clouds;
        let (cumulus, cumulonimbus, veils) = match track.weather {
            Weather::Clear => {
                (own.cumulus, own.cumulonimbus, [own.cirrus, own.altocumulus, own.stratus])
            }
            Weather::Fog | Weather::Snow => (0.0, 0.0, [0.0; 3]),
            Weather::Overcast | Weather::Rain => (0.0, 0.0, [0.0, 0.0, 1.0]),
        };
        let group = scene.add(scene.root(), Actor::default());
        let mut add = |name: &str, build: &dyn Fn(&mut Registry) -> Model| {
            let model = kept(&mut scene.registry, &format!("{name} {:?}", track.weather), build);
            scene.add(group, Actor { role: Role::Model(model), ..Actor::default() })
        };
        if cumulus + cumulonimbus > 0.0 {
            add(HEAPS, &|registry| {
                register(registry, HEAPS, Shading::Gouraud, |_| heaped_clouds::texture());
                Mesh { material: Some(HEAPS.into()), ..heaped_clouds::mesh(cumulus, cumulonimbus) }
                    .into()
            });
        }
        for (veil, cover) in Veil::ALL.into_iter().zip(veils).filter(|&(_, cover)| cover > 0.0) {
            add(veil.name(), &|registry| veil.model(cover, registry));
        }
        let aurora = add(AURORA, &|registry| {
            sky.aurora.map(|colours| aurora(colours, registry)).unwrap_or_default()
        });
        Self { group, aurora }
    }

    /// `starlight` is how well the night sky shows, from 0 to 1.
    pub(super) fn show(
        &self,
        scene: &mut Scene,
        daylight: &Daylight,
        starlight: f32,
        eye: Vec3,
        clock: f32,
    ) {
        scene[self.group].transform =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(clock * DRIFT), eye);
        // Rain clouds would not show in the dark.
        scene[self.group].visible = daylight.night * daylight.overcast < 0.79;
        scene[self.aurora].visible = starlight > 0.0;
        let (registry, Daylight { night, overcast, .. }) = (&mut scene.registry, *daylight);
        change_material(registry, AURORA, |aurora| aurora.opacity = starlight);
        let sky = daylight.environment.sky;
        let pale = sky.horizon.lerp(Vec3::splat(sky.horizon.max_element()), 0.3 * (1.0 - night));
        let high_sun = smooth_step(0.1, 0.45, daylight.sun.y);
        let lit = pale.lerp(Vec3::ONE, 0.85 * high_sun) * mix(1.0, 0.96, high_sun);
        let dull = sky.horizon.lerp(sky.zenith, 0.55);
        for name in Veil::ALL.map(Veil::name).into_iter().chain([HEAPS]) {
            change_material(registry, name, |cloud| {
                cloud.emissive = lit.lerp(dull, smooth_step(0.0, 0.8, overcast));
                cloud.colour = Vec3::splat(mix(0.42, 0.08, high_sun));
            });
        }
    }
}

impl Veil {
    const ALL: [Self; 3] = [Self::Cirrus, Self::Altocumulus, Self::Stratus];

    fn name(self) -> &'static str {
        ["cirrus", "altocumulus", "stratus"][self as usize]
    }

    /// Its shade and its opacity at a place in its texture.
    fn paint(self, at: Vec2) -> (f32, f32) {
        let layers = |at: Vec2, cells: [[i32; 2]; 4], weights: [f32; 4]| -> f32 {
            cells.into_iter().zip(weights).map(|(cells, weight)| weight * tiling(at, cells)).sum()
        };
        match self {
            Self::Cirrus => {
                let bent = at + Vec2::Y * 0.07 * tiling(at, [4, 3]);
                let cells = [[3, 5], [4, 17], [7, 48], [24, 100]];
                (1.0, 0.85 * smooth_step(-0.25, 1.0, layers(bent, cells, [0.55, 0.45, 0.28, 0.14])))
            }
            Self::Altocumulus => {
                let skewed = at + Vec2::Y * at.x;
                let cells = [[5, 4], [9, 18], [44, 36], [96, 90]];
                let depth = layers(skewed, cells, [0.35, 0.25, 0.6, 0.25]);
                (1.0 - 0.1 * smooth_step(0.4, 0.9, depth), 0.9 * smooth_step(-0.05, 0.5, depth))
            }
            Self::Stratus => {
                let depth = layers(at, [[5; 2], [11; 2], [27; 2], [64; 2]], [0.7, 0.4, 0.2, 0.1]);
                (1.0 - 0.2 * smooth_step(0.05, 0.7, depth), smooth_step(-0.15, 0.3, depth))
            }
        }
    }

    /// Only patches of the sky are covered, since each blended pixel costs as much as one of road.
    fn model(self, cover: f32, registry: &mut Registry) -> Model {
        let texture = |_: &mut Registry| {
            Texture::painted(256, 256, |at| {
                let (shade, opacity) = self.paint(at);
                // Shade takes the sky's blue.
                (1.0 - (1.0 - shade) * Vec3::new(1.15, 1.0, 0.65)).extend(opacity)
            })
        };
        register(registry, self.name(), Shading::Gouraud, texture);
        let most = if self == Self::Altocumulus { 5.0 } else { 6.0 };
        let (count, salt) = ((most * cover).ceil() as i32, 40 + 8 * self as i32);
        let mut mesh = Mesh { material: Some(self.name().into()), ..Mesh::default() };
        for patch in 0..count {
            let turn = (patch as f32 + 0.5 * hash(patch, salt)) / count as f32 * TAU + salt as f32;
            let lowest = if self == Self::Stratus { 0.03 } else { 0.07 };
            let foot = lowest + 0.1 * hash(patch, salt + 1);
            let size = Vec2::new(mix(0.85, 1.15, hash(patch, salt + 2)), 0.11 + 0.11 * cover);
            add_sheet(&mut mesh, [4, 3], |at| {
                let towards = direction(turn + size.x * at.x, foot + size.y * at.y);
                let inside = 4.0 * at * (1.0 - at);
                Vertex {
                    // So the side of the sky with the sun in it is the bright one.
                    normal: towards,
                    uv: match self {
                        // Wisps that ran towards the eye would stand up like smoke.
                        Self::Cirrus => Vec2::new(at.x, 0.6 * at.y - 0.25 * at.x) + hash(patch, 3),
                        // As if on a level ceiling.
                        _ => 0.22 * towards.xz() / (towards.y + 0.08),
                    },
                    colour: Vec3::ONE.extend(1.05 * inside.x * inside.y),
                    ..Vertex::at(towards * (VEILS_AT - 300.0 * self as i32 as f32))
                }
            });
        }
        mesh.into()
    }
}

/// Curtains of rays, bright at the hem.
fn aurora(colours: [Colour; 2], registry: &mut Registry) -> Model {
    register(registry, AURORA, Shading::Unlit, |_| {
        Texture::painted(256, 2, |at| {
            Vec3::ONE.extend(0.7 + 0.18 * tiling(at, [13, 1]) + 0.12 * tiling(at, [70, 1]))
        })
    });
    let [foot, top] = colours.map(|colour| rgb(colour.hex()));
    let mut mesh = Mesh { material: Some(AURORA.into()), ..Mesh::default() };
    for curtain in 0..4 {
        add_sheet(&mut mesh, [32, 3], |at| {
            let (row, phase) = ((3.0 * at.y).round() as usize, TAU * hash(curtain, 61));
            let hem = 0.15 + 0.1 * at.x + 0.03 * (9.0 * at.x + phase).sin();
            let turn = TAU * curtain as f32 / 4.0 + 1.8 * at.x + 0.04 * (21.0 * at.x).sin();
            let towards = direction(turn, hem + [0.0, 0.016, 0.08, 0.24][row]);
            let opacity = [0.0, 0.9, 0.42, 0.0][row] * (5.0 * at.x * (1.0 - at.x)).min(1.0);
            Vertex {
                uv: Vec2::X * (2.0 * at.x + phase),
                colour: foot.lerp(top, [0.0, 0.0, 0.25, 1.0][row]).extend(opacity),
                ..Vertex::at(towards * 1.05 * VEILS_AT)
            }
        });
    }
    mesh.into()
}

/// Adds a blended material, and its texture.
fn register(
    registry: &mut Registry,
    name: &str,
    shading: Shading,
    paint: impl FnOnce(&mut Registry) -> Texture,
) {
    kept(registry, name, paint);
    let material = Material {
        shading,
        transparency: Transparency::Blended,
        texture: Some(super::kept::name(name)),
        ambient: 0.0,
        fog: 0.0,
        ..Material::default()
    };
    registry.add(name, material);
}

/// A grid of so many cells. `corner` is given shares of the way across and up.
fn add_sheet(mesh: &mut Mesh, [columns, rows]: [u32; 2], corner: impl Fn(Vec2) -> Vertex) {
    let (first, stride) = (mesh.vertices.len() as u32, columns + 1);
    for (row, column) in (0..=rows).flat_map(|row| (0..stride).map(move |column| (row, column))) {
        let at = Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32);
        mesh.vertices.push(corner(at));
        if row < rows && column < columns {
            let low = first + row * stride + column;
            let high = low + stride;
            mesh.triangles.extend([[low, low + 1, high + 1], [low, high + 1, high]]);
        }
    }
}
