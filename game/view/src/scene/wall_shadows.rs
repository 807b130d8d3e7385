//! The shadows of barriers, as strips on the ground beside them.

use chicane_engine::gfx::{Material, Mesh, Registry, Shading, Transparency, Vertex, rgb};
use chicane_tracks::{Piece, Structure, Track};
use glam::{Vec3, Vec3Swizzles};

use super::casters::Casters;
use super::daylight::Daylight;
use super::palette::Palette;
use super::skyline::Skyline;
use super::surfaces;

const MATERIAL: &str = "wall shadow";
/// In metres: the width of a shadow's soft edge, and how far it lies above the ground.
const SOFTNESS: f32 = 0.3;
const LIFT: f32 = 0.015;
/// A sunlit wall keeps this much shade at its foot, which sets it on the ground.
const AT_FOOT: f32 = 0.45;
/// The share of the ground's red, green and blue that a shadow's own colour has.
const TINT: Vec3 = Vec3::new(0.0, 0.12, 0.5);

pub(super) fn register(registry: &mut Registry, palette: &Palette) {
    // A shadow keeps the sky's blue, as far as the ground can show it.
    let colour = rgb(palette.ground[0]) * TINT;
    let (shading, transparency) = (Shading::Unlit, Transparency::Blended);
    registry
        .add(MATERIAL, Material { shading, transparency, colour, layer: 1, ..Material::default() });
}

/// Makes them as dark as the shadows of hulls are in this light.
pub(super) fn follow(registry: &mut Registry, daylight: &Daylight) {
    let (sky, sun) =
        (daylight.environment.sky_light.y, daylight.direct.y * daylight.towards_light.y);
    if let Some(material) = registry.find(MATERIAL).and_then(|id| registry.material_mut(id)) {
        material.opacity = (1.0 - TINT.y).recip()
            * (1.0 - (sky / (sky + sun)).sqrt())
            * daylight.environment.baked_shadows;
    }
}

/// A strip from the lower edge of each upright face of a barrier's piece.
pub(super) fn mesh(track: &Track, piece: &Piece, skyline: &Skyline, casters: &Casters) -> Mesh {
    let strip = |corners: &[u32; 3]| {
        let is_low = |corner: usize| piece.uvs[corners[corner % 3] as usize].x == 0.0;
        let first = (0..3).find(|&corner| is_low(corner) && is_low(corner + 1))?;
        let [from, to, top] = [0, 1, 2].map(|on| corners[(first + on) % 3] as usize);
        let frame = track
            .road()
            .or_branch(piece.branch)
            .frame_at(piece.uvs[from].y.midpoint(piece.uvs[to].y));
        let faces_road = piece.normals[from].dot(frame.centre - piece.positions[from]) > 0.0;
        let has_ground =
            !frame.gap && !frame.stunt && (faces_road || frame.structure == Structure::Ground);
        let height = (piece.positions[top] - piece.positions[from].midpoint(piece.positions[to]))
            .dot(frame.up);
        let section = |index: usize| {
            let (foot, out, sun) =
                (piece.positions[index], piece.normals[index], skyline.towards_sun);
            let width = height * -sun.dot(out) / sun.dot(frame.up).max(0.25);
            // What is in shadow already gets no darker.
            let sunlight = skyline.sunlight(foot) * casters.sunlight(foot, 2.0, sun, None);
            let depth = (AT_FOOT + width / SOFTNESS).clamp(AT_FOOT, 1.0) * sunlight;
            let full = (width - SOFTNESS / 2.0).max(0.0);
            [(0.0, depth), (full, depth), (full + SOFTNESS, 0.0)].map(|(metres, alpha)| {
                let mut position = foot + out * metres;
                if !faces_road && metres > 0.0 {
                    position.y = track
                        .geometry()
                        .ground_height(position.xz())
                        .clamp(position.y - 1.0, position.y + 1.0);
                }
                // Any lift at the foot would draw a broken line along the wall.
                let lift = if metres > 0.0 { LIFT * metres.clamp(0.3, 1.0) } else { 0.0 };
                Vertex { colour: Vec3::ONE.extend(alpha), ..Vertex::at(position + Vec3::Y * lift) }
            })
        };
        (has_ground && piece.uvs[from].y != piece.uvs[to].y).then(|| [section(from), section(to)])
    };
    let triangles = piece.indices.iter().filter_map(strip).flat_map(|[a, b]| {
        (0..2).flat_map(move |band| {
            [[a[band], a[band + 1], b[band + 1]], [a[band], b[band + 1], b[band]]]
        })
    });
    surfaces::unshared(
        MATERIAL,
        triangles.filter(|[a, b, c]| a.position != b.position && b.position != c.position),
    )
}
