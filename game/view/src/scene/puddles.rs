//! Standing water, which shows as a road gets wet and mirrors more of the sky than the rest.

use std::f32::consts::TAU;

use chicane_engine::gfx::{Actor, Id, Material, Mesh, Model, Role, Scene, Transparency, Vertex};
use chicane_tracks::{Structure, Surface, Track};
use glam::{Affine3A, Vec2, Vec3};

use super::baking::Baker;
use super::kept::{change_material, kept};
use super::noise::{hash, mix, smooth_step, tiling};

const MATERIAL: &str = "puddle";
const LOOKS: i32 = 4;
/// In metres: between the places where one may lie, and how far each is drawn.
const SPACING: f32 = 7.0;
const SEEN_FOR: f32 = 110.0;
/// So many places share an actor, and are culled together.
const GROUP: i32 = 16;
/// The cosine of the steepest slope that water stands on.
const STEEPEST: f32 = 0.992;

pub(super) struct Puddles {
    group: Id<Actor>,
}

impl Puddles {
    pub(super) fn new(track: &Track, baker: &Baker, scene: &mut Scene) -> Self {
        let water = Material {
            transparency: Transparency::Blended,
            colour: Vec3::splat(0.16),
            reflection: 1.0,
            layer: 1,
            ..Material::default()
        };
        scene.registry.add(MATERIAL, water);
        let models: Vec<_> = (0..LOOKS)
            .map(|look| kept(&mut scene.registry, &format!("puddle {look}"), |_| model(look)))
            .collect();
        let (road, group) = (track.road(), scene.add(scene.root(), Actor::default()));
        let mut stretch = group;
        for number in 0..(road.length() / SPACING) as i32 {
            if number % GROUP == 0 {
                stretch = scene.add(group, Actor { draw_distance: SEEN_FOR, ..Actor::default() });
            }
            let chance = |salt: i32| hash(number, 70 + salt);
            let frame = road.frame_at((number as f32 + chance(0)) * SPACING);
            let holds_water = frame.up.y > STEEPEST
                && frame.structure != Structure::Tunnel
                && !(frame.gap || frame.stunt || frame.surface == Surface::Snow);
            if !holds_water {
                continue;
            }
            let (width, length) = (mix(0.6, 1.5, chance(1)), mix(1.5, 3.6, chance(2)));
            // Most lie towards the edges, where the camber sends the water.
            let across = (2.0 * chance(3) - 1.0).cbrt() * (frame.half_width - width);
            let at = frame.centre + frame.right * across + frame.up * 0.02;
            let [x, y, z] = [frame.right * width, frame.up, -frame.forward * length];
            let place = Affine3A::from_cols(x.into(), y.into(), z.into(), at.into());
            let model = Role::Model(models[(chance(4) * LOOKS as f32) as usize]);
            let light = baker.light(at, frame.up);
            scene.add(stretch, Actor { light, ..Actor::new(model, place) });
        }
        Self { group }
    }

    /// Both run from 0 to 1. With no sky to mirror, a puddle would look like a stain.
    pub(super) fn fill(&self, scene: &mut Scene, wetness: f32, night: f32) {
        let opacity = 0.8 * smooth_step(0.4, 1.0, wetness) * (1.0 - night);
        // Changing an actor has its bounds measured again.
        if scene[self.group].visible != (opacity > 0.0) {
            scene[self.group].visible = opacity > 0.0;
        }
        change_material(&mut scene.registry, MATERIAL, |water| water.opacity = opacity);
    }
}

/// An uneven disc of up to a metre's radius, which fades at its rim. A small picture has none.
fn model(look: i32) -> Model {
    const SIDES: u32 = 18;
    let corner = |at: Vec2, alpha: f32| Vertex {
        normal: Vec3::Y,
        colour: Vec3::ONE.extend(alpha),
        ..Vertex::at(Vec3::new(at.x, 0.0, -at.y))
    };
    let mut mesh = Mesh { material: Some(MATERIAL.into()), ..Mesh::default() };
    for side in 0..SIDES {
        let share = side as f32 / SIDES as f32;
        let radius = 0.72 + 0.3 * tiling(Vec2::new(share, look as f32 / LOOKS as f32), [7, LOOKS]);
        let rim = Vec2::from_angle(TAU * share) * radius;
        mesh.vertices.extend([corner(0.72 * rim, 1.0), corner(rim, 0.0)]);
        let (here, next) = (2 * side, 2 * ((side + 1) % SIDES));
        mesh.triangles.extend([
            [2 * SIDES, here, next],
            [here, here + 1, next + 1],
            [here, next + 1, next],
        ]);
    }
    mesh.vertices.push(corner(Vec2::ZERO, 1.0));
    super::shape::vanishing(mesh.into(), 0.08)
}
