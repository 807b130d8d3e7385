//! The road and all that is built along it, as meshes.

use chicane_engine::gfx::{Mesh, Vertex, rgb};
use chicane_race::RacingLine;
use chicane_tracks::{Barrier, Piece, PieceKind, Structure, Surface, Track};
use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::baking::Baker;
use super::barrier_fittings::{self, TYRE_RECESS};
use super::land::ground_colour;
use super::noise::{hash, mix, rolling, smooth_step};
use super::palette::Palette;
use super::road_textures;
use super::surfaces::{self, GRAIN_SIZE};

/// The car whose line is rubbered in, and the half width of the mark, in metres.
const CAR_WIDTH: f32 = 2.4;
const RUBBER_REACH: f32 = 2.6;
/// Corners tighter than this radius are braked for, in metres.
const BRAKED_FOR: f32 = 110.0;
/// About the length of tarmac that was laid at one time, in metres.
const STRETCH: f32 = 31.0;

pub(super) struct Roadway<'a> {
    track: &'a Track,
    palette: Palette,
    /// The racing line's offset to the right, at even steps along the road.
    line: Vec<f32>,
    step: f32,
}

impl<'a> Roadway<'a> {
    pub(super) fn new(track: &'a Track) -> Self {
        let (road, line) = (track.road(), RacingLine::new(track, CAR_WIDTH));
        let step = road.length() / (line.points().len() - usize::from(!road.is_loop())) as f32;
        let offset = |(node, &point)| road.locate(point, node as f32 * step).lateral;
        let palette = Palette::of(track.theme_spec());
        Self { track, palette, line: line.points().iter().enumerate().map(offset).collect(), step }
    }

    pub(super) fn mesh(&self, piece: &Piece, baker: &Baker) -> Mesh {
        let material = surfaces::name(piece.kind);
        let plain = |index: u32| {
            let index = index as usize;
            Vertex {
                normal: piece.normals[index],
                uv: piece.uvs[index],
                ..Vertex::at(piece.positions[index])
            }
        };
        let dress = |vertex| self.shade_vertex(piece, vertex, baker);
        // Wherever it can be, a catch fence is modelled with its barrier's fittings.
        if piece.kind == PieceKind::CatchFence {
            let road = self.track.road().or_branch(piece.branch);
            let is_bare =
                |[first, ..]: &[Vertex; 3]| !barrier_fittings::has_room(&road.frame_at(first.uv.y));
            let triangles = piece.indices.iter().map(|corners| corners.map(plain)).filter(is_bare);
            return surfaces::unshared(&material, triangles.map(|corners| corners.map(dress)));
        }
        let mut vertices: Vec<_> =
            (0..piece.positions.len() as u32).map(plain).map(dress).collect();
        match piece.kind {
            PieceKind::Road(surface) => {
                let (mut middles, mut triangles) = (FxHashMap::default(), Vec::new());
                for &corners in &piece.indices {
                    let start =
                        corners.iter().map(|&it| piece.uvs[it as usize].y).fold(f32::MAX, f32::min);
                    let middle = |from: u32, to: u32| {
                        *middles.entry((from.min(to), from.max(to))).or_insert_with(|| {
                            vertices.push(dress(midpoint(plain(from), plain(to))));
                            vertices.len() as u32 - 1
                        })
                    };
                    let parts = split_across(corners, &piece.uvs, middle).into_iter().flatten();
                    let relaid = |index: u32| self.relaid(surface, start, vertices[index as usize]);
                    triangles.extend(parts.map(|part| part.map(relaid)));
                }
                surfaces::unshared(&material, triangles.into_iter())
            }
            PieceKind::Barrier(_) => {
                let triangles = piece.indices.iter().map(|corners| {
                    let sign = reading_direction(corners.map(|index| piece.uvs[index as usize]));
                    let corners = corners.map(|index| vertices[index as usize]);
                    corners.map(|corner| Vertex { uv: corner.uv * Vec2::new(sign, 1.0), ..corner })
                });
                surfaces::unshared(&material, triangles)
            }
            _ => Mesh { material: Some(material), vertices, triangles: piece.indices.clone() },
        }
    }

    /// Colours and lights a vertex, and turns its coordinates into its texture's.
    fn shade_vertex(&self, piece: &Piece, vertex: Vertex, baker: &Baker) -> Vertex {
        let (Vertex { position, normal, uv, .. }, kind) = (vertex, piece.kind);
        let palette = &self.palette;
        // A whole number of repeats go into the road, so that none is cut short where a lap ends.
        let length = self.track.road().or_branch(piece.branch).length();
        let along = |repeat: f32| uv.y / length * (length / repeat).round().max(1.0);
        let (colour, uv) = match kind {
            PieceKind::Road(surface) => (
                self.wear(surface, piece.branch, uv),
                Vec2::new(uv.x, along(road_textures::REPEAT)),
            ),
            PieceKind::Kerb => (Vec3::ONE, Vec2::new(uv.x, along(surfaces::KERB_REPEAT))),
            PieceKind::Verge(Surface::Grass) => (
                palette.surface(Surface::Grass).lerp(ground_colour(palette, position), 0.5),
                uv / GRAIN_SIZE,
            ),
            PieceKind::Verge(surface) => (palette.surface(surface), uv / GRAIN_SIZE),
            PieceKind::Barrier(barrier) => {
                // From the road, a thin barrier's top is a line about a pixel thick, which must not glitter.
                let is_top = normal.y > 0.7 && matches!(barrier, Barrier::Armco | Barrier::Fence);
                let colour = Vec3::splat(if is_top { 0.8 } else { 1.0 });
                (colour, Vec2::new(along(surfaces::barrier_repeat(barrier)), 1.0 - uv.x))
            }
            PieceKind::CatchFence => {
                (Vec3::ONE, Vec2::new(along(surfaces::barrier_repeat(Barrier::Armco)), 1.0 - uv.x))
            }
            PieceKind::Tunnel => (Vec3::ONE, Vec2::new(uv.x, along(6.0))),
            PieceKind::Structure => (Vec3::ONE, uv / 4.0),
            PieceKind::StartLine => (Vec3::ONE, uv / 2.0),
            PieceKind::Paint | PieceKind::Terrain | PieceKind::Water => (Vec3::ONE, uv),
        };
        // A tunnel's portal stands in the open.
        let cover = if kind == PieceKind::Structure { 0.0 } else { baker.cover(position) };
        // A bank of snow has no hard edge to catch the light.
        let softness = if kind == PieceKind::Barrier(Barrier::Snowbank) { 0.55 } else { 0.0 };
        let is_recessed = kind == PieceKind::Barrier(Barrier::Tyres);
        Vertex {
            position: if is_recessed { self.behind_tyres(piece, vertex) } else { position },
            normal: normal.lerp(Vec3::Y, softness),
            uv,
            colour: colour.extend(1.0),
            light: baker.light_under(cover, position, normal),
            ..vertex
        }
    }

    /// Tarmac is laid in stretches, each with its own shade and its own turn of the texture, which
    /// hides the repeats. `distance` is where the vertex's triangle begins.
    fn relaid(&self, surface: Surface, distance: f32, vertex: Vertex) -> Vertex {
        if surface != Surface::Tarmac {
            return vertex;
        }
        let chance = |salt: i32| hash((distance / STRETCH) as i32, 90 + salt);
        let u = if chance(0) < 0.5 { vertex.uv.x } else { 1.0 - vertex.uv.x };
        let dashes = (chance(1) * road_textures::DASHES).floor() / road_textures::DASHES;
        let shade = 1.0 - mix(0.05, 0.13, self.palette.road_wear) * chance(2);
        let colour = (vertex.colour.truncate() * shade).extend(1.0);
        Vertex { uv: Vec2::new(u, vertex.uv.y + dashes), colour, ..vertex }
    }

    /// Sets the face of a tyre wall back, to leave room for the stacks that are modelled before it.
    fn behind_tyres(&self, piece: &Piece, Vertex { position, uv, .. }: Vertex) -> Vec3 {
        let frame = self.track.road().or_branch(piece.branch).frame_at(uv.y);
        let offset = position - frame.centre;
        let lateral = offset.dot(frame.right);
        let limit = if lateral > 0.0 { frame.right_limit } else { frame.left_limit };
        let is_face = (lateral.abs() - limit).abs() < 0.1 && offset.dot(frame.forward).abs() < 0.3;
        position
            + frame.right
                * lateral.signum()
                * TYRE_RECESS
                * f32::from(is_face && barrier_fittings::has_room(&frame))
    }

    fn line_at(&self, distance: f32) -> f32 {
        let node = self.track.road().wrap(distance) / self.step;
        let [here, next] = [0, 1].map(|ahead| self.line[(node as usize + ahead) % self.line.len()]);
        mix(here, next, node.fract())
    }

    /// The marks of earlier races, on the way into each slow corner.
    pub(super) fn braking_marks(&self, baker: &Baker) -> Mesh {
        let (road, mut triangles) = (self.track.road(), Vec::new());
        for corner in road.corners().iter().filter(|corner| corner.radius < BRAKED_FOR) {
            for (car, side) in (0..3).flat_map(|car| [(car, -0.77), (car, 0.77)]) {
                let chance = |salt: i32| hash(corner.entry as i32, 8 * car + salt);
                let (start, steps) =
                    (corner.entry - mix(0.0, 45.0, chance(0)), mix(9.0, 22.0, chance(1)) as usize);
                let edges = |step: usize| {
                    let (distance, share) = (start + 2.0 * step as f32, step as f32 / steps as f32);
                    let (frame, line) = (road.frame_at(distance), self.line_at(distance));
                    let lateral = 0.85 * line + 2.0 * chance(2) - 1.0
                        + (chance(3) - 0.5) * 2.0 * share * share
                        + side;
                    let is_sealed = frame.surface == Surface::Tarmac
                        && !frame.gap
                        && lateral.abs() < frame.half_width - 0.3;
                    let colour =
                        rgb(0x1c1d24).extend(f32::from(is_sealed) * 1.2 * share * (1.0 - share));
                    // Blended edges are not smoothed, so they fade.
                    [(-0.17, 0.0), (0.0, 1.4), (0.17, 0.0)].map(|(edge, strength)| {
                        let position =
                            frame.centre + frame.right * (lateral + edge) + frame.up * 0.012;
                        Vertex {
                            normal: frame.up,
                            colour: colour.with_w(colour.w * strength),
                            light: baker.light(position, frame.up),
                            ..Vertex::at(position)
                        }
                    })
                };
                let edges: Vec<_> = (0..=steps).map(edges).collect();
                for [[a, b, c], [d, e, f]] in edges
                    .array_windows()
                    .copied()
                    .filter(|[from, to]| from[1].colour.w + to[1].colour.w > 0.0)
                {
                    triangles.extend([[a, b, e], [a, e, d], [b, c, f], [b, f, e]]);
                }
            }
        }
        surfaces::unshared(surfaces::RUBBER, triangles.into_iter())
    }

    /// A city's pedestrian crossings, before each corner.
    pub(super) fn crossings(&self, baker: &Baker) -> Mesh {
        let (road, mut triangles) = (self.track.road(), Vec::new());
        let corners =
            if self.track.theme_spec().has_streets() { road.corners() } else { Vec::new() };
        for corner in
            corners.iter().filter(|corner| corner.radius < BRAKED_FOR && corner.approach > 40.0)
        {
            let ends = [12.0, 8.5].map(|before| road.frame_at(corner.entry - before));
            let is_street = ends.iter().all(|it| {
                it.surface == Surface::Tarmac && it.structure == Structure::Ground && !it.gap
            });
            let stripes = if is_street { (ends[0].half_width / 1.2 - 0.6) as i32 } else { 0 };
            for stripe in -stripes..stripes {
                let [a, b, c, d] = [(0, 0.3), (0, 0.9), (1, 0.9), (1, 0.3)].map(|(end, across)| {
                    let frame = &ends[end];
                    let position = frame.centre
                        + frame.right * (1.2 * stripe as f32 + across)
                        + frame.up * 0.012;
                    Vertex {
                        normal: frame.up,
                        light: baker.light(position, frame.up),
                        ..Vertex::at(position)
                    }
                });
                triangles.extend([[a, b, c], [a, c, d]]);
            }
        }
        surfaces::unshared(&surfaces::name(PieceKind::Paint), triangles.into_iter())
    }

    /// Darker along the racing line, and patchy elsewhere.
    fn wear(&self, surface: Surface, branch: Option<usize>, uv: Vec2) -> Vec3 {
        let frame = self.track.road().or_branch(branch).frame_at(uv.y);
        let lateral = (2.0 * uv.x - 1.0) * frame.half_width;

        let on_line = smooth_step(RUBBER_REACH, 0.0, (lateral - self.line_at(uv.y)).abs());
        // A loose road runs into its verge, so its very edge has no wear.
        let is_margin = surface != Surface::Tarmac && (uv.x - 0.5).abs() > 0.49;
        let rubber = f32::from(!is_margin && branch.is_none())
            * on_line
            * (0.17 + 0.17 * smooth_step(0.0, 0.015, frame.curvature.abs()));
        let patches = 0.97 + 0.03 * rolling(Vec2::new(4.0 * lateral, uv.y), 17.0);
        let strength = if surface == Surface::Snow { Vec3::new(0.8, 0.65, 0.4) } else { Vec3::ONE };
        (1.0 - rubber * strength) * patches
    }
}

/// Halves the two sides of a road triangle that run across the road. Those along it stay whole, so
/// the road still meets the verge exactly.
fn split_across(
    mut corners: [u32; 3],
    uvs: &[Vec2],
    mut middle: impl FnMut(u32, u32) -> u32,
) -> [Option<[u32; 3]>; 3] {
    let across = |corner: usize| uvs[corners[corner % 3] as usize].x;
    let Some(tip) = (0..3).find(|tip| across(tip + 1) == across(tip + 2)) else {
        return [Some(corners), None, None];
    };
    corners.rotate_left(tip);
    let [tip, a, b] = corners;
    let [near_a, near_b] = [a, b].map(|end| middle(tip, end));
    [[tip, near_a, near_b], [near_a, a, b], [near_a, b, near_b]].map(Some)
}

fn midpoint(from: Vertex, to: Vertex) -> Vertex {
    Vertex {
        position: from.position.midpoint(to.position),
        normal: from.normal.midpoint(to.normal),
        uv: from.uv.midpoint(to.uv),
        ..from
    }
}

/// 1 if `v` grows to the right of someone facing a wall, or -1 if its lettering would be mirrored.
fn reading_direction([a, b, c]: [Vec2; 3]) -> f32 {
    if (b - a).perp_dot(c - a) > 0.0 { -1.0 } else { 1.0 }
}
