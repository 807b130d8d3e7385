//! What stands along barriers, close together so that it flickers by: posts, fences, piers and the
//! stacks of a tyre wall. All of it is within the barrier's thickness or behind it.

use std::f32::consts::PI;

use chicane_engine::gfx::{Actor, Id, Model, Role, Scene, Vertex, rgb};
use chicane_tracks::{Barrier, Piece, PieceKind, Road, RoadFrame, Structure, ThemeSpec, Track};
use glam::{Affine3A, Vec2, Vec3};
use rayon::prelude::*;

use super::baking::Baker;
use super::finishes::Finish;
use super::kept::kept;
use super::noise::{hash, mix};
use super::palette::Palette;
use super::shape::{Shape, vanishing};

/// Of each group of them.
pub(super) const NAME: &str = "barrier fittings";
/// In metres: the length that one model covers, and how far it is drawn.
const BAY: f32 = 4.0;
const SEEN_FOR: f32 = 130.0;
/// So many bays differ, and then they repeat.
const LOOKS: usize = 3;
/// How far the flat face of a tyre wall is drawn behind its stacks' fronts, in metres.
pub(super) const TYRE_RECESS: f32 = 0.25;
const FITTED: [Barrier; 6] = [
    Barrier::Armco,
    Barrier::Wood,
    Barrier::Stone,
    Barrier::Tyres,
    Barrier::Fence,
    Barrier::Snowbank,
];

/// The foot of a barrier's face, between two rows of its mesh.
pub(super) struct Foot {
    /// Indices of the piece's vertices.
    pub(super) ends: [usize; 2],
    /// The road beside its middle.
    pub(super) frame: RoadFrame,
}

/// Those of a barrier's piece that face the road.
pub(super) fn feet<'a>(road: &'a Road, piece: &'a Piece) -> impl Iterator<Item = Foot> + 'a {
    piece.indices.iter().filter_map(move |corners| {
        let is_low = |corner: usize| piece.uvs[corners[corner % 3] as usize].x == 0.0;
        let first = (0..3).find(|&corner| is_low(corner) && is_low(corner + 1))?;
        let ends @ [from, to] = [first, first + 1].map(|corner| corners[corner % 3] as usize);
        let frame = road.frame_at(piece.uvs[from].y.midpoint(piece.uvs[to].y));
        let offset = frame.centre - piece.positions[from].midpoint(piece.positions[to]);
        // The wall across the end of a stage is beside no part of the road.
        let is_beside =
            offset.dot(frame.forward).abs() < 1.0 && piece.uvs[from].y != piece.uvs[to].y;
        (is_beside && piece.normals[from].dot(offset) > 0.0).then_some(Foot { ends, frame })
    })
}

/// Whether a barrier here has its fittings.
pub(super) fn has_room(frame: &RoadFrame) -> bool {
    frame.structure != Structure::Tunnel && !frame.stunt
}

pub(super) fn fit(track: &Track, baker: &Baker, scene: &mut Scene) {
    let pieces = &track.geometry().pieces;
    for barrier in FITTED {
        let pieces: Vec<_> =
            pieces.iter().filter(|it| it.kind == PieceKind::Barrier(barrier)).collect();
        if pieces.is_empty() {
            continue;
        }
        let models: [Id<Model>; LOOKS] = std::array::from_fn(|look| {
            let build = |_: &mut _| model(track.theme_spec(), barrier, look);
            kept(&mut scene.registry, &format!("{barrier:?} bay {look}"), build)
        });
        let actors = |piece: &Piece| {
            let actor = |(number, place): (usize, Affine3A)| {
                let light =
                    baker.light(place.transform_point3(Vec3::new(0.0, 0.6, 0.3)), Vec3::ZERO);
                Actor { light, ..Actor::new(Role::Model(models[number % LOOKS]), place) }
            };
            bays(track.road().or_branch(piece.branch), piece).into_iter().map(actor).collect()
        };
        for actors in pieces.into_par_iter().map(actors).collect::<Vec<Vec<_>>>() {
            let group = scene.add(
                scene.root(),
                Actor { name: NAME.into(), draw_distance: SEEN_FOR, ..Actor::default() },
            );
            actors.into_iter().for_each(|actor| _ = scene.add(group, actor));
        }
    }
}

/// Each bay's number and place. Its X axis runs along the barrier, and its Z towards the road.
fn bays(road: &Road, piece: &Piece) -> Vec<(usize, Affine3A)> {
    // The stretches of unbroken barrier: the side, and the distances at which each begins and ends.
    let mut spans: Vec<(bool, f32, f32)> = feet(road, piece)
        .filter(|foot| !foot.frame.stunt)
        .map(|Foot { ends, frame }| {
            let [from, to] = ends.map(|end| piece.uvs[end].y);
            (piece.normals[ends[0]].dot(frame.right) < 0.0, from.min(to), from.max(to))
        })
        .collect();
    spans.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut bays = Vec::new();
    for run in spans.chunk_by(|a, b| a.0 == b.0 && b.1 - a.2 < 0.01) {
        let (is_right, mut distance, end) = (run[0].0, run[0].1, run[run.len() - 1].2);
        let foot = |distance: f32| {
            let frame = road.frame_at(distance);
            let lateral = if is_right { frame.right_limit } else { -frame.left_limit };
            (frame.centre + frame.right * lateral, frame)
        };
        while end - distance > 0.01 {
            let (from, frame) = foot(distance);
            // A metre of road has more barrier than that outside a bend, and less inside.
            let stretch = foot(distance + 0.5).0.distance(from) / 0.5;
            let left = ((end - distance) * stretch.max(0.2) / BAY).round().max(1.0);
            distance += (end - distance) / left;
            let along = (foot(distance).0 - from) / BAY;
            let out = frame.up.cross(along).normalize_or_zero() * if is_right { 1.0 } else { -1.0 };
            let place = Affine3A::from_cols(along.into(), frame.up.into(), out.into(), from.into());
            if has_room(&frame) && along.length() > 0.4 {
                bays.push((bays.len(), place));
            }
        }
    }
    bays
}

fn model(theme: &ThemeSpec, barrier: Barrier, look: usize) -> Model {
    let level = |(level, error): (usize, f32)| {
        let mut shape = Shape::new(level);
        shape.least_thickness = error;
        build(&mut shape, theme, barrier, look);
        (error, shape)
    };
    vanishing(
        Shape::into_model([0.0, 0.045, 0.1].into_iter().enumerate().map(level).collect()),
        0.19,
    )
}

fn build(shape: &mut Shape, theme: &ThemeSpec, barrier: Barrier, look: usize) {
    let palette = Palette::of(theme);
    match barrier {
        Barrier::Armco => {
            for x in [1.0, 3.0].into_iter().take(if shape.level < 2 { 2 } else { 0 }) {
                shape.paint(0x7d8590).block([x, 0.0, -0.13], [0.15, 1.1, 0.3]);
            }
        }
        Barrier::Wood => {
            for (post, x) in [1.0, 3.0].into_iter().enumerate() {
                let height = mix(1.3, 1.5, hash(look as i32, post as i32));
                shape.paint(0x8a5e38).taper([x, 0.0, -0.1], [0.22, height, 0.3], [0.18, 0.26]);
            }
        }
        Barrier::Stone if look != 1 => {
            let stone = rgb(palette.rock).lerp(rgb(0xe6dcc8), 0.55);
            let courses = if shape.level == 0 { 4 } else { 1 };
            for course in 0..courses {
                let (height, chance) = (1.22 / courses as f32, hash(look as i32, course));
                let foot = height * course as f32;
                shape.shading = [foot + 0.5 * height, foot, 0.8];
                shape.tint(stone * mix(0.84, 1.0, chance));
                shape.block([2.0, foot, -0.24], [mix(0.5, 0.6, chance), height, 0.58]);
            }
            shape.shading = [1.0, 0.0, 1.0];
            shape.tint(stone).taper([2.0, 1.22, -0.24], [0.68, 0.16, 0.68], [0.3, 0.3]);
        }
        Barrier::Fence => {
            shape.paint(0x77808e).rod([2.0, 1.0, -0.1], [2.0, 3.4, -0.1], 0.09);
            if shape.level < 2 {
                shape.rod([2.0, 3.37, -0.1], [2.0, 3.85, 0.35], 0.07);
                for (y, z) in [(1.9, -0.04), (2.6, -0.04), (3.3, -0.04)] {
                    let ends = [0.0, BAY].map(|x| Vec3::new(x, y, z));
                    super::wires::string(shape.paint(0x9aa3b0), ends, Vec3::Y * 0.02);
                }
            }
        }
        Barrier::Tyres => (0..6).for_each(|stack| tyre_stack(shape, &palette, stack)),
        _ => {}
    }
    let has_post = look == 1 && !matches!(barrier, Barrier::Fence | Barrier::Tyres);
    if let Some(colours) = theme.details.marker_posts.filter(|_| has_post) {
        // In snow they are tall enough to show above a drift.
        let top = if barrier == Barrier::Snowbank { 2.5 } else { 1.65 };
        let [post, band] = colours.map(|colour| colour.hex());
        let width = shape.bold(0.11);
        shape.finish(Finish::Canopy).paint(post).block([0.1, 0.0, -0.14], [width, top, width]);
        let size = [width + 0.02, 0.2, width + 0.02];
        shape.finish(Finish::Glow).paint(band).block([0.1, top - 0.32, -0.14], size);
    }
}

/// The fronts of four tyres, of which the upper two are painted as the flat wall behind them is.
/// Their colours darken into the grooves, which keeps them round in the shade.
fn tyre_stack(shape: &mut Shape, palette: &Palette, stack: usize) {
    const TYRE: f32 = 0.3;
    const BLACK: u32 = 0x484b55;
    let (radius, sides) = (BAY / 12.0, [5, 3, 3][shape.level]);
    let middle = Vec3::new(radius * (2 * stack + 1) as f32, 0.0, -0.27);
    let point = |side: usize, out: f32, y: f32| {
        let way = Vec2::from_angle(PI * side as f32 / sides as f32) * out * radius;
        middle + Vec3::new(-way.x, y, way.y)
    };
    // Rings of each tyre: the share of its radius, and of its height.
    let (tyres, outline): (usize, &[(f32, f32)]) = match shape.level {
        0 => (4, &[(0.84, 0.0), (1.04, 0.3), (1.04, 0.75), (0.84, 1.0)]),
        1 => (4, &[(1.04, 0.0), (1.04, 1.0)]),
        _ => (2, &[(1.04, 0.0), (1.04, 1.0)]),
    };
    let height = 4.0 * TYRE / tyres as f32;
    shape.finish(Finish::Canopy);
    for (tyre, side) in (0..tyres).flat_map(|tyre| (0..sides).map(move |side| (tyre, side))) {
        let foot = height * tyre as f32;
        let colour = rgb([BLACK, palette.kerb[stack / 3]][2 * tyre / tyres]);
        let roundness = (PI * (side as f32 + 0.5) / sides as f32).sin();
        let wear = mix(0.88, 1.0, hash(stack as i32, tyre as i32));
        shape.shading = [foot + 0.8 * height, foot, [0.55, 0.6, 0.85][shape.level]];
        shape.tint(colour * wear * mix(0.55, 1.0, roundness));
        for &[low, high] in outline.array_windows() {
            let corners = [(side, low), (side + 1, low), (side + 1, high), (side, high)];
            shape.face(&corners.map(|(side, (out, up))| point(side, out, foot + up * height)));
        }
    }
    let (rim, top) = (outline[outline.len() - 1].0, 4.0 * TYRE);
    shape.tint(rgb(palette.kerb[stack / 3]) * 0.8);
    shape.polygon((0..=sides).map(|side| Vertex::at(point(side, rim, top))));
    shape.shading = [1.0, 0.0, 1.0];
}
