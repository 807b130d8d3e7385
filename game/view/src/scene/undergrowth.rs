//! Grass, flowers and stones: along the foot of each barrier, on verges, and in patches on the nearby land.
//! They are too small to hit, so the track knows nothing of them.

use std::f32::consts::TAU;

use chicane_engine::gfx::{Actor, Id, Model, Role, Scene, Vertex, rgb};
use chicane_tracks::{Barrier, Cover, Piece, PieceKind, Structure, Surface, ThemeSpec, Track};
use glam::{Affine3A, Quat, Vec3};
use rayon::prelude::*;

use super::baking::Baker;
use super::barrier_fittings::{Foot, feet};
use super::finishes::Finish;
use super::kept::kept;
use super::noise::{hash, mix, rolling, smooth_step};
use super::palette::Palette;
use super::shape::{Shape, moved, vanishing};

const LOOKS: i32 = 4;
/// In metres: the length of a strip, the radius of a patch, and how far strips, patches and what
/// lies on verges are drawn.
const STRIP: f32 = 6.0;
const PATCH: f32 = 2.6;
const SEEN_FOR: [f32; 3] = [75.0, 110.0, 60.0];
/// The size of a tuft, in metres. None is drawn where it would be about a pixel.
const VANISHES_AT: f32 = 0.25;
/// The verges that have something lying on them.
const LOOSE: [Surface; 3] = [Surface::Grass, Surface::Dirt, Surface::Snow];

pub(super) fn plant(track: &Track, baker: &Baker, scene: &mut Scene) {
    let theme = track.theme_spec();
    if theme.has_streets() {
        return;
    }
    let mut models = |name: &str, build: &dyn Fn(i32) -> Model| -> Vec<Id<Model>> {
        let model = |look| {
            let build = |_: &mut _| vanishing(build(look), VANISHES_AT);
            kept(&mut scene.registry, &format!("{name} {look}"), build)
        };
        (0..LOOKS).map(model).collect()
    };
    let strips = models("strip", &|look| {
        clump(theme, look, |n| {
            Vec3::new(STRIP * hash(look, n), 0.0, 0.08 + 0.3 * hash(n, look + 9))
        })
    });
    let patches = models("patch", &|look| match look {
        0 => scrub(theme),
        _ => clump(theme, look, |n| PATCH * in_circle(look, n) * 0.6),
    });
    let verges = LOOSE.map(|surface| {
        models(&format!("{surface:?} verge"), &|look| sprinkling(theme, surface, look))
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
            PieceKind::Verge(surface) if theme.details.weeds => {
                (&verges[LOOSE.iter().position(|&it| it == surface)?], SEEN_FOR[2], on_verge(piece))
            }
            _ => return None,
        };
        let actor = |place: Affine3A| {
            let at = Vec3::from(place.translation);
            let model = models[(hash(at.x as i32, at.z as i32) * LOOKS as f32) as usize];
            let mut light = baker.light(at, Vec3::Y);
            // A strip's Z axis points out from its barrier.
            if matches!(piece.kind, PieceKind::Barrier(_)) {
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
    let strip = |Foot { ends: [from, to], frame }| {
        let (start, out) = (piece.positions[from], piece.normals[from]);
        let length = (piece.uvs[to].y - piece.uvs[from].y).abs();
        let along = (piece.positions[to] - start) / STRIP;
        // Short spans crowd their strips together, so fewer of them have one.
        let is_wanted = hash(start.z as i32, start.x as i32) < 0.15 + length / STRIP;
        (is_wanted
            && length > 0.5
            && piece.branch.is_none()
            && frame.structure == Structure::Ground)
            .then(|| Affine3A::from_cols(along.into(), frame.up.into(), out.into(), start.into()))
    };
    feet(track.road().or_branch(piece.branch), piece).filter_map(strip).collect()
}

/// A sprinkling in some of a verge's triangles, low enough to drive over.
fn on_verge(piece: &Piece) -> Vec<Affine3A> {
    let sprinkling = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|index| piece.positions[index as usize]);
        let (up, twice_area) = (b - a).cross(c - a).normalize_and_length();
        let middle = (a + b + c) / 3.0;
        let room = twice_area / (a.distance(b) + b.distance(c) + c.distance(a));
        let is_wanted = hash(middle.x as i32, middle.z as i32) < twice_area / 30.0;
        (is_wanted && room > 0.45 && up.y > 0.9).then(|| {
            // The middle of the circle that fits the triangle.
            let [x, y, z] = [b.distance(c), c.distance(a), a.distance(b)];
            let centre = (a * x + b * y + c * z) / (x + y + z);
            let turn = Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(middle.x);
            Affine3A::from_scale_rotation_translation(
                Vec3::new(room.min(1.4), 1.0, room.min(1.4)),
                turn,
                centre,
            )
        })
    };
    piece.indices.iter().filter_map(sprinkling).collect()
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
        let cover = || track.geometry().cover(glam::vec2(middle.x, middle.z));
        let is_soil = || matches!(cover(), None | Some(Cover::Wood | Cover::Grass));
        (has_room && is_dry && suits && is_soil()).then(|| {
            let slope = |axis: Vec3| axis - Vec3::Y * (across.dot(axis) / across.y);
            let [x, z] = [Vec3::X, Vec3::Z].map(slope);
            Affine3A::from_cols(x.into(), (Vec3::Y * 1.5).into(), z.into(), middle.into())
        })
    };
    piece.indices.iter().filter_map(patch).collect()
}

/// A place within a metre of the origin.
fn in_circle(look: i32, n: i32) -> Vec3 {
    Quat::from_rotation_y(TAU * hash(look, n)) * Vec3::X * hash(n, look + 9).sqrt()
}

/// Short tufts on grass, stones on dirt, and clods on snow.
fn sprinkling(theme: &ThemeSpec, surface: Surface, look: i32) -> Model {
    let (palette, mut shape) = (Palette::of(theme), Shape::new(2));
    for n in 0..5 {
        let (at, chance) = (in_circle(look + 20, n), hash(look * 16 + n, 5));
        shape.place = moved(at.into()) * Affine3A::from_rotation_y(TAU * chance);
        if surface == Surface::Grass {
            shape.place *= Affine3A::from_scale(Vec3::splat(0.6));
            tuft(shape.tint(rgb(palette.tufts) * mix(0.88, 1.1, chance)), mix(0.2, 0.36, chance));
        } else {
            let colour = if surface == Surface::Snow { 0xf4f7fc } else { palette.rock };
            shape.tint(rgb(colour).lerp(palette.surface(surface), chance));
            let size = mix(0.05, 0.14, chance * chance);
            shape.lathe([0.0; 3], 5, &[(1.3 * size, 0.0), (0.0, size)]);
        }
    }
    Shape::into_model(vec![(0.0, shape)])
}

/// Cushions of low shrubs, or drifts where they lie under snow.
fn scrub(theme: &ThemeSpec) -> Model {
    let (palette, mut shape) = (Palette::of(theme), Shape::new(2));
    shape.finish(Finish::Leaves).shading = [0.4, 0.0, 0.85];
    for (n, size) in (0..).zip([0.85, 0.6, 0.45]) {
        let leaves = rgb(palette.leaves[n as usize]).lerp(rgb(palette.tufts), 0.5);
        shape.tint(if palette.snowy { rgb(palette.ground[0]) } else { leaves });
        let (radii, outline) =
            (Vec3::new(1.0, 0.55, 1.0) * size, [(1.0, -0.1), (0.75, 0.65), (0.0, 1.0)]);
        shape.crumpled(1.5 * in_circle(7, n), radii, 5, &outline, n);
    }
    Shape::into_model(vec![(0.0, shape)])
}

fn clump(theme: &ThemeSpec, look: i32, place: impl Fn(i32) -> Vec3) -> Model {
    let (palette, mut shape) = (Palette::of(theme), Shape::new(2));
    for n in 0..if palette.flowers.is_some() { 9 } else { 4 } {
        let chance = |salt: i32| hash(look * 16 + n, salt);
        shape.place = moved(place(n).into()) * Affine3A::from_rotation_y(TAU * chance(0));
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
        tuft(shape.tint(rgb(palette.tufts) * mix(0.85, 1.08, chance(2))), height);
    }
    Shape::into_model(vec![(0.0, shape)])
}

/// A fan of blades that splay outwards, darker at the root.
fn tuft(shape: &mut Shape, height: f32) {
    shape.shading = [0.7 * height, 0.0, 0.92];
    shape.around(3, |shape, blade| {
        // Lit as the ground is, from whichever side it is seen.
        let tip = [0.05 + 0.05 * blade as f32, height * (1.0 - 0.14 * blade as f32), 0.05];
        let corners = [[-0.07, -0.03, 0.0], [0.1, -0.03, 0.0], tip];
        let corners = corners.map(|at| Vertex { normal: Vec3::Y, ..Vertex::at(at.into()) });
        shape.polygon(corners).polygon(corners.into_iter().rev());
    });
    shape.shading = [1.0, 0.0, 1.0];
}
