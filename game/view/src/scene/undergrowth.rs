//! Grass, flowers and stones: along the foot of each barrier, and in patches on the nearby land.
//! They are too small to hit, so the track knows nothing of them.

use std::f32::consts::TAU;

use chicane_engine::gfx::{Actor, Id, Model, Role, Scene, Vertex, rgb};
use chicane_tracks::{Barrier, Piece, PieceKind, Structure, ThemeSpec, Track};
use glam::{Affine3A, Vec3};
use rayon::prelude::*;

use super::baking::Baker;
use super::noise::{hash, mix, rolling, smooth_step};
use super::palette::Palette;
use super::shape::{Shape, moved};

const LOOKS: i32 = 4;
/// In metres: the length of a strip, the radius of a patch, and how far each is drawn.
const STRIP: f32 = 6.0;
const PATCH: f32 = 2.6;
const SEEN_FOR: [f32; 2] = [75.0, 110.0];

pub(super) fn plant(track: &Track, baker: &Baker, scene: &mut Scene) {
    let theme = track.theme_spec();
    if theme.has_streets() {
        return;
    }
    let mut models = |name: &str, place: fn(i32, i32) -> Vec3| -> Vec<Id<Model>> {
        let model = |look| scene.registry.add(&format!("{name} {look}"), clump(theme, look, place));
        (0..LOOKS).map(model).collect()
    };
    let strips = models("strip", |look, n| {
        Vec3::new(STRIP * hash(look, n), 0.0, 0.08 + 0.3 * hash(n, look + 9))
    });
    let patches = models("patch", |look, n| {
        Affine3A::from_rotation_y(TAU * hash(look, n))
            .transform_vector3(Vec3::X * PATCH * hash(n, look + 9).sqrt())
    });
    let grow = |piece: &Piece| {
        let (models, seen_for, places) = match piece.kind {
            // The grass by hoardings is kept short, and against black tyres it would glitter.
            PieceKind::Barrier(Barrier::Fence | Barrier::Tyres) => return None,
            PieceKind::Barrier(_) if theme.details.weeds => {
                (&strips, SEEN_FOR[0], along_barrier(track, piece))
            }
            PieceKind::Terrain if piece.solid.is_some() => {
                (&patches, SEEN_FOR[1], on_land(track, piece))
            }
            _ => return None,
        };
        let actor = |place: Affine3A| {
            let at = Vec3::from(place.translation);
            let model = models[(hash(at.x as i32, at.z as i32) * LOOKS as f32) as usize];
            let mut light = baker.light(at, Vec3::Y);
            // A strip's Z axis points out from its barrier.
            if piece.kind != PieceKind::Terrain {
                let facing = place.transform_vector3(Vec3::Z).dot(baker.skyline.towards_sun);
                light.sun *= smooth_step(-0.3, 0.0, facing);
            }
            Actor { light, ..Actor::new(Role::Model(model), place) }
        };
        Some((seen_for, places.into_iter().map(actor).collect::<Vec<_>>()))
    };
    let groups: Vec<_> = track.geometry().pieces.par_iter().filter_map(grow).collect();
    for (draw_distance, actors) in groups {
        let group = scene.add(scene.root(), Actor { draw_distance, ..Actor::default() });
        actors.into_iter().for_each(|actor| _ = scene.add(group, actor));
    }
}

/// A strip for each span's lower edge, on the side that faces the road.
fn along_barrier(track: &Track, piece: &Piece) -> Vec<Affine3A> {
    let strip = |corners: &[u32; 3]| {
        let is_low = |corner: usize| piece.uvs[corners[corner % 3] as usize].x == 0.0;
        let first = (0..3).find(|&corner| is_low(corner) && is_low(corner + 1))?;
        let [from, to] = [first, first + 1].map(|corner| corners[corner % 3] as usize);
        let start = piece.positions[from];
        let out = piece.normals[from];
        let length = (piece.uvs[to].y - piece.uvs[from].y).abs();
        let frame = track
            .road()
            .or_branch(piece.branch)
            .frame_at(piece.uvs[from].y.midpoint(piece.uvs[to].y));
        let along = (piece.positions[to] - start) / STRIP;
        // Short spans crowd their strips together, so fewer of them have one.
        let is_wanted = hash(start.z as i32, start.x as i32) < 0.15 + length / STRIP;
        (is_wanted
            && length > 0.5
            && frame.structure == Structure::Ground
            && out.dot(frame.centre - start) > 0.0)
            .then(|| Affine3A::from_cols(along.into(), frame.up.into(), out.into(), start.into()))
    };
    piece.indices.iter().filter_map(strip).collect()
}

/// A patch in the middle of each gentle facet that has room for it, where the soil suits.
fn on_land(track: &Track, piece: &Piece) -> Vec<Affine3A> {
    let patch = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|index| piece.positions[index as usize]);
        let (across, middle) = ((b - a).cross(c - a), (a + b + c) / 3.0);
        let longest =
            [a - b, b - c, c - a].map(Vec3::length_squared).into_iter().fold(0.0, f32::max);
        let has_room = across.length_squared() / longest > (2.0 * PATCH).powi(2);
        let is_dry = track.geometry().water_level().is_none_or(|level| middle.y > level + 2.0);
        let suits = rolling(glam::vec2(middle.x, middle.z), 45.0) > -0.25
            && across.y.powi(2) > 0.72 * across.length_squared();
        (has_room && is_dry && suits).then(|| {
            let slope = |axis: Vec3| axis - Vec3::Y * (across.dot(axis) / across.y);
            let [x, z] = [Vec3::X, Vec3::Z].map(slope);
            Affine3A::from_cols(x.into(), (Vec3::Y * 1.5).into(), z.into(), middle.into())
        })
    };
    piece.indices.iter().filter_map(patch).collect()
}

fn clump(theme: &ThemeSpec, look: i32, place: fn(i32, i32) -> Vec3) -> Model {
    let (palette, mut shape) = (Palette::of(theme), Shape::new(2));
    for n in 0..if palette.flowers.is_some() { 9 } else { 4 } {
        let chance = |salt: i32| hash(look * 16 + n, salt);
        shape.place = moved(place(look, n).into()) * Affine3A::from_rotation_y(TAU * chance(0));
        let height = mix(0.22, 0.5, chance(1));
        match palette.flowers {
            None if n == 0 => {
                let radii = Vec3::splat(0.4 * height);
                let profile = [(1.1, -0.2), (0.7, 0.6), (0.0, 0.8)];
                shape.paint(palette.rock).crumpled(Vec3::ZERO, radii, 4, &profile, look);
                continue;
            }
            Some(flowers) if look > 0 && n % 3 != 0 => {
                shape.paint(flowers[look as usize % 3]).lathe(
                    [0.0, 0.85 * height, 0.0],
                    3,
                    &[(0.0, -0.04), (0.085, 0.0), (0.0, 0.05)],
                );
            }
            _ => {}
        }
        shape.tint(rgb(palette.tufts) * mix(0.85, 1.08, chance(2))).around(3, |shape, blade| {
            // Lit as the ground is, from whichever side it is seen.
            let corners = [
                [-0.07, -0.03, 0.0],
                [0.1, -0.03, 0.0],
                [0.07 * blade as f32, height, 0.06 * blade as f32],
            ];
            let corners = corners.map(|at| Vertex { normal: Vec3::Y, ..Vertex::at(at.into()) });
            shape.polygon(corners).polygon(corners.into_iter().rev());
        });
    }
    Shape::into_model(vec![(0.0, shape)])
}
