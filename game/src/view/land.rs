//! The land and the water, coloured by slope, height and shore.

use chicane_engine::gfx::{Mesh, Vertex, rgb};
use chicane_tracks::{Piece, PieceKind, Track};
use glam::{Vec3, Vec3Swizzles};

use super::baking::Baker;
use super::noise::{hash, rolling, smooth_step};
use super::palette::Palette;
use super::surfaces::{self, GRAIN_MEAN, GRAIN_SIZE};

const SAND: u32 = 0xead9a6;
const SNOW: u32 = 0xf4f8ff;

/// The colour of level ground at a place.
pub(super) fn ground_colour(palette: &Palette, at: Vec3) -> Vec3 {
    let [first, second, patches] = palette.ground.map(rgb);
    let drift = 0.5 + 0.45 * rolling(at.xz(), 70.0) + 0.25 * rolling(at.xz(), 23.0);
    first.lerp(second, drift).lerp(patches, 0.8 * smooth_step(0.2, 0.6, rolling(at.zx(), 210.0)))
}

pub(super) fn mesh(piece: &Piece, track: &Track, baker: &Baker) -> Mesh {
    let (palette, geometry) = (Palette::of(track.theme), track.geometry());
    if piece.kind == PieceKind::Water {
        let vertex = |&position: &Vec3| {
            let shallow = smooth_step(7.0, 0.0, position.y - geometry.ground_height(position.xz()));
            let colour =
                (rgb(palette.water) * 0.85).lerp(rgb(0x7fe0d4), 0.55 * shallow).extend(1.0);
            // Waves tilt the mirror, which breaks up the sun's path.
            let wave = Vec3::new(rolling(position.xz(), 31.0), 22.0, rolling(position.zx(), 37.0));
            Vertex { normal: wave, uv: position.xz() / 40.0, colour, ..Vertex::at(position) }
        };
        let vertices = piece.positions.iter().map(vertex).collect();
        return Mesh {
            material: Some(surfaces::WATER.into()),
            vertices,
            triangles: piece.indices.clone(),
        };
    }

    // Only the land near the road is textured. The rest matches its mean.
    let (material, shade) = if piece.solid.is_some() {
        (surfaces::LAND, 1.0)
    } else {
        (surfaces::FAR_LAND, GRAIN_MEAN)
    };
    let road_height = track.road().frame_at(track.start).centre.y;
    let smooth = piece.positions.iter().zip(&piece.normals).map(|(&position, &normal)| {
        let shore =
            geometry.water_level().map_or(0.0, |level| smooth_step(2.2, 0.6, position.y - level));
        let colour = ground_colour(palette, position)
            .lerp(rgb(SAND), shore * f32::from(track.theme != chicane_tracks::Theme::Snow));
        let light = baker.light(position, normal);
        Vertex {
            position,
            normal,
            uv: position.xz() / GRAIN_SIZE,
            colour: colour.extend(1.0),
            light,
        }
    });
    let smooth: Vec<Vertex> = smooth.collect();
    let facet = |corners: &[u32; 3]| {
        let corners = corners.map(|index| smooth[index as usize]);
        let [a, b, c] = corners.map(|corner| corner.position);
        let (face, middle) = ((b - a).cross(c - a).normalize_or(Vec3::Y), (a + b + c) / 3.0);
        let luck = hash(middle.x as i32, middle.z as i32);
        let above_snow =
            middle.y - road_height - palette.snow_line + 50.0 * rolling(middle.xz(), 160.0);
        let bare = smooth_step(0.84, 0.74, face.y + 0.06 * (luck - 0.5))
            .max(smooth_step(-90.0, -50.0, above_snow));
        let rock = rgb(palette.rock) * (0.93 + 0.07 * luck + 0.06 * (middle.y / 7.0).sin());
        let snow = smooth_step(0.0, 12.0, above_snow) * smooth_step(0.5, 0.62, face.y);
        corners.map(|corner| {
            let colour = corner.colour.truncate().lerp(rock, bare).lerp(rgb(SNOW), snow) * shade;
            Vertex { normal: corner.normal.lerp(face, 0.75), colour: colour.extend(1.0), ..corner }
        })
    };
    surfaces::unshared(material, piece.indices.iter().map(facet))
}
