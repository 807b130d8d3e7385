//! The land and the water, coloured by slope, height and shore, and the woods on far hills.

use std::f32::consts::TAU;

use chicane_engine::gfx::{BakedLight, Mesh, Vertex, rgb};
use chicane_tracks::{Cover, Piece, PieceKind, Track};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::baking::Baker;
use super::noise::{hash, mix, rolling, smooth_step};
use super::palette::Palette;
use super::{streets, surfaces};

const SAND: u32 = 0xf3e0ac;
const PAVING: u32 = 0xb9b6b2;
const MASONRY: u32 = 0xd6ccba;
const SNOW: u32 = 0xf8fbff;
/// Woods stand between these distances from the road, in metres: beyond the track's own trees.
const WOODS: [f32; 2] = [300.0, 1250.0];
/// In metres: how far from the road bare rock has a texture, and what one repeat of that covers.
const CLIFFS: f32 = 200.0;
const CLIFF_REPEAT: f32 = 26.0;
const WALL_REPEAT: f32 = 7.0;
/// A city's streets end this far from the road, in metres. On hills beyond, they would be a smear.
const SUBURBS: f32 = 430.0;
/// The cosine of its slope. What is steeper is left as a park.
const STEEPEST_STREET: f32 = 0.94;
/// The land that each of their trees has, in square metres.
const TREE_ROOM: f32 = 900.0;
/// A sliver of more than this length, in metres, only joins two peaks across the edge of the land.
const LONGEST_SLIVER: f32 = 300.0;

pub(super) struct Land<'a> {
    track: &'a Track,
    palette: Palette,
    /// Enough of the road to tell how far away it is.
    outline: Vec<Vec2>,
    road_height: f32,
    /// How much of the far land lies in the shadows of clouds, from 0 to 1.
    cloud_cover: f32,
}

/// The colour of level ground at a place.
pub(super) fn ground_colour(palette: &Palette, at: Vec3) -> Vec3 {
    let [first, second, patches] = palette.ground.map(rgb);
    let drift = 0.5 + 0.45 * rolling(at.xz(), 70.0) + 0.25 * rolling(at.xz(), 23.0);
    first.lerp(second, drift).lerp(patches, 0.8 * smooth_step(0.2, 0.6, rolling(at.zx(), 210.0)))
}

impl<'a> Land<'a> {
    pub(super) fn new(track: &'a Track) -> Self {
        let road = track.road();
        let outline = (0..=(road.length() / 120.0) as usize)
            .map(|step| road.frame_at(120.0 * step as f32).centre.xz());
        let clouds = track.theme_spec().sky.clouds;
        Self {
            track,
            cloud_cover: (clouds.cumulus + clouds.cumulonimbus + 0.5 * clouds.stratus).min(1.0),
            palette: Palette::of(track.theme_spec()),
            outline: outline.collect(),
            road_height: road.frame_at(track.start).centre.y,
        }
    }

    pub(super) fn meshes(&self, piece: &Piece, baker: &Baker) -> Vec<Mesh> {
        if piece.kind == PieceKind::Water {
            return vec![self.water(piece)];
        }
        let shore = self.track.geometry().water_level().filter(|_| !self.palette.snowy);
        let smooth = piece.positions.iter().zip(&piece.normals).map(|(&position, &normal)| {
            let sandy = shore.map_or(0.0, |level| smooth_step(2.2, 0.6, position.y - level));
            let colour = ground_colour(&self.palette, position).lerp(rgb(SAND), sandy).extend(1.0);
            Vertex { normal, colour, light: baker.light(position, normal), ..Vertex::at(position) }
        });
        let (smooth, mut triangles) = (smooth.collect::<Vec<_>>(), Vec::new());
        let is_land = |corners: &&[u32; 3]| {
            let [a, b, c] = corners.map(|index| piece.positions[index as usize].xz());
            let longest =
                [a - b, b - c, c - a].map(Vec2::length_squared).into_iter().fold(0.0, f32::max);
            longest < LONGEST_SLIVER.powi(2) || (b - a).perp_dot(c - a).abs() > 0.25 * longest
        };
        let is_far = piece.solid.is_none();
        let facets =
            piece.indices.iter().filter(is_land).map(|it| it.map(|at| smooth[at as usize]));
        let (paved, open): (Vec<_>, Vec<_>) = facets.partition(|[a, b, c]| {
            let middle = (a.position + b.position + c.position) / 3.0;
            let is_quay = shore.is_some_and(|level| middle.y < level + streets::QUAY[1]);
            let is_level = [a, b, c].iter().all(|corner| corner.normal.y > STEEPEST_STREET);
            self.palette.has_streets
                && self.track.geometry().buildings.is_empty()
                && (is_level || is_quay)
                && !(is_far && self.distance_to_road(middle) > SUBURBS)
        });
        let mut cliffs = Vec::new();
        for corners in open {
            self.add_facet(corners, is_far, &mut triangles, &mut cliffs);
        }
        let land = surfaces::unshared(surfaces::LAND, triangles.into_iter());
        let cliffs = surfaces::unshared(surfaces::CLIFF, cliffs.into_iter());
        vec![land, cliffs, streets::mesh(paved.into_iter(), shore)]
    }

    /// Roughly, in metres.
    fn distance_to_road(&self, point: Vec3) -> f32 {
        let squares = self.outline.iter().map(|at| at.distance_squared(point.xz()));
        squares.fold(f32::MAX, f32::min).sqrt()
    }

    fn water(&self, piece: &Piece) -> Mesh {
        let vertex = |&position: &Vec3| {
            let depth = position.y - self.track.geometry().ground_height(position.xz());
            let shallow = smooth_step(7.0, 0.0, depth);
            let colour = rgb(self.palette.water).lerp(rgb(0x7fe8d8), 0.6 * shallow).extend(1.0);
            // Waves tilt the mirror, which breaks up the sun's path.
            let wave = Vec3::new(rolling(position.xz(), 31.0), 22.0, rolling(position.zx(), 37.0));
            Vertex { normal: wave, uv: position.xz() / 40.0, colour, ..Vertex::at(position) }
        };
        let vertices = piece.positions.iter().map(vertex).collect();
        Mesh { material: Some(surfaces::WATER.into()), vertices, triangles: piece.indices.clone() }
    }

    fn add_facet(
        &self,
        corners: [Vertex; 3],
        is_far: bool,
        triangles: &mut Vec<[Vertex; 3]>,
        cliffs: &mut Vec<[Vertex; 3]>,
    ) {
        let (palette, [a, b, c]) = (&self.palette, corners.map(|corner| corner.position));
        let (face, twice_area) = (b - a).cross(c - a).normalize_and_length();
        let middle = (a + b + c) / 3.0;
        let chance = |salt: i32| hash(middle.x as i32 + 7919 * salt, middle.z as i32);
        let above_snow = middle.y - self.road_height - palette.snow_line.unwrap_or(f32::INFINITY)
            + 60.0 * rolling(middle.xz(), 160.0);
        // Going by its neighbours' slope too keeps a lone facet from standing out.
        let upness = (face.y + corners.iter().map(|corner| corner.normal.y).sum::<f32>()) / 4.0;
        let distance = if is_far { self.distance_to_road(middle) } else { 0.0 };
        // Far snow is lost in the sky, which would leave its crags hanging there.
        let is_lost = self.palette.snowy && distance > WOODS[1];
        let rocky = if above_snow > -45.0 || is_lost {
            1.0
        } else {
            smooth_step(0.84, 0.72, upness.min(face.y + 0.15))
        };
        // Grass with a little rock mixed in would only look grey.
        let is_bare = rocky > 0.5;
        let is_snowy = above_snow > 0.0 && face.y > 0.42 + 0.2 * chance(1);
        let is_dry = self
            .track
            .geometry()
            .water_level()
            .is_none_or(|level| a.y.min(b.y).min(c.y) > level + 1.0);
        let cover = self.track.geometry().cover(middle.xz());
        if let Some(colour) = cover.and_then(|cover| self.bare_colour(cover, face.y)) {
            let colour = (colour * mix(0.975, 1.0, chance(3))).extend(1.0);
            triangles.push(corners.map(|it| Vertex {
                normal: it.normal.lerp(face, 0.6),
                colour,
                ..it
            }));
            return;
        }
        let level = if face.x.abs() > face.z.abs() { Vec3::Z } else { Vec3::X };
        if matches!(cover, Some(Cover::Paving | Cover::Tarmac)) {
            // What is too steep to pave is a retaining wall.
            let colour = rgb(MASONRY).extend(1.0);
            let uv = |at: Vec3| Vec2::new(at.dot(level), -at.y) / WALL_REPEAT;
            cliffs.push(corners.map(|it| Vertex {
                normal: face,
                colour,
                uv: uv(it.position),
                ..it
            }));
            return;
        }
        let is_wooded = distance > WOODS[0]
            && is_dry
            && rocky < 0.6
            && cover.map_or_else(
                || (0.5 + 0.6 * rolling(middle.xz(), 330.0)).max(0.0) < palette.woods,
                |cover| cover == Cover::Wood,
            );
        let (own, share) = match () {
            () if is_snowy => (rgb(SNOW), 1.0),
            () if is_bare && !is_wooded => {
                (rgb(palette.rock) * (0.96 + 0.07 * (middle.y / 7.0).sin()), mix(0.88, 0.96, rocky))
            }
            () if is_wooded => {
                (rgb(palette.needles[1]), if self.palette.snowy { 0.25 } else { 0.65 })
            }
            () if cover == Some(Cover::Wood) => (rgb(palette.needles[1]), 0.4),
            // Far off, the facets become fields.
            () => (
                rgb(palette.ground[(3.0 * chance(2)) as usize]),
                0.1 + 0.5 * smooth_step(100.0, 400.0, distance),
            ),
        };
        let corners = corners.map(|corner| self.under_clouds(corner, distance));
        let is_open = !(is_bare || is_snowy || is_wooded || palette.snowy);
        let is_cliff = is_bare && !is_snowy && distance < CLIFFS;
        let facets = if is_cliff { cliffs } else { &mut *triangles };
        facets.push(corners.map(|corner| {
            let uv = Vec2::new(corner.position.dot(level), -corner.position.y) / CLIFF_REPEAT;
            let ground = corner.colour.truncate().lerp(own, share);
            let ground = if is_open { self.overgrown(ground, &corner) } else { ground };
            let colour = ground * mix(0.955, 1.0, chance(3));
            Vertex {
                normal: corner.normal.lerp(face, 0.85),
                colour: colour.extend(1.0),
                uv,
                ..corner
            }
        }));
        if is_wooded && distance < WOODS[1] {
            let size = 1.0 + distance / 1100.0;
            for tree in 0..(twice_area / 2.0 / (TREE_ROOM * size) + chance(4)) as i32 {
                let (along, across) = (chance(10 + 3 * tree).sqrt(), chance(11 + 3 * tree));
                let foot = a.lerp(b.lerp(c, across), along);
                self.add_tree(foot, size, chance(12 + 3 * tree), corners[0].light, triangles);
            }
        }
    }

    /// The colour of ground that a map shows to have no plants. `upness` is the cosine of its slope.
    fn bare_colour(&self, cover: Cover, upness: f32) -> Option<Vec3> {
        match cover {
            Cover::Tarmac if upness > 0.85 => Some(rgb(self.palette.tarmac) * 1.1),
            Cover::Paving if upness > 0.85 => Some(rgb(PAVING)),
            Cover::Sand => Some(rgb(SAND)),
            _ => None,
        }
    }

    /// Gives a hillside dark patches of scrub, and pale ones where the soil has worn thin.
    fn overgrown(&self, ground: Vec3, corner: &Vertex) -> Vec3 {
        let (at, slope) = (corner.position, smooth_step(0.995, 0.95, corner.normal.y));
        // Height counts for most, so that the patches run along the hill.
        let along = at.xz() + Vec2::new(4.0, -3.0) * at.y;
        let growth = 0.7 * rolling(along, 52.0) + 0.5 * rolling(at.zx(), 19.0);
        let scrub = ground.lerp(rgb(self.palette.leaves[2]), 0.4) * 0.74;
        let thin = ground.lerp(rgb(self.palette.rock), 0.3) * 1.08;
        ground
            .lerp(scrub, slope * smooth_step(0.05, 0.35, growth))
            .lerp(thin.min(Vec3::ONE), slope * smooth_step(-0.2, -0.5, growth))
    }

    /// Patches of shadow give far hills their scale. `distance` is from the road.
    fn under_clouds(&self, mut vertex: Vertex, distance: f32) -> Vertex {
        if distance > WOODS[0] && self.cloud_cover > 0.0 {
            let edge = 0.6 - 0.8 * self.cloud_cover;
            let cloud = smooth_step(edge - 0.15, edge + 0.15, rolling(vertex.position.zx(), 420.0));
            vertex.light.sun *= 1.0 - 0.8 * cloud * smooth_step(WOODS[0], 2.0 * WOODS[0], distance);
        }
        vertex
    }

    fn add_tree(
        &self,
        foot: Vec3,
        size: f32,
        chance: f32,
        light: BakedLight,
        triangles: &mut Vec<[Vertex; 3]>,
    ) {
        let is_conifer = self.palette.conifers || chance < 0.4;
        let (colour, outline): (_, &[(f32, f32)]) = match is_conifer {
            true => {
                (self.palette.needles[(chance * 20.0) as usize % 2], &[(4.6, -2.0), (0.0, 18.0)])
            }
            false => (
                self.palette.leaves[(chance * 30.0) as usize % 3],
                &[(7.5, -2.0), (6.2, 7.0), (0.0, 11.0)],
            ),
        };
        let frost = if self.palette.snowy { 0.3 } else { 0.0 };
        let colour = rgb(colour).lerp(rgb(SNOW), frost).extend(1.0);
        let size = size * mix(0.75, 1.2, (chance * 7.0).fract());
        let corner = |(radius, height): (f32, f32), side: u32| {
            let way = Vec2::from_angle(TAU * (chance + side as f32 / 4.0)) * radius;
            Vertex { colour, light, ..Vertex::at(foot + Vec3::new(way.x, height, -way.y) * size) }
        };
        for (pair, side) in outline.windows(2).flat_map(|pair| (0..4).map(move |side| (pair, side)))
        {
            triangles.push([
                corner(pair[0], side),
                corner(pair[0], side + 1),
                corner(pair[1], side),
            ]);
            if pair[1].0 > 0.0 {
                triangles.push([
                    corner(pair[0], side + 1),
                    corner(pair[1], side + 1),
                    corner(pair[1], side),
                ]);
            }
        }
    }
}
