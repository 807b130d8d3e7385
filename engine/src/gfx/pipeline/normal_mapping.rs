//! Colours the fragments of a surface that has a normal map or a glow map.
//!
//! Other surfaces are lit at their corners. Here each pixel is lit as if it were a corner, with the
//! normal that the map gives it. That costs several times as much, so it is a loop of its own.

use glam::{Affine2, Vec2, Vec3};

use super::fragments::Fragment;
use super::interpolate::{Pick, height, within_triangle};
use super::lighting::Surface;
use super::pixels::{Colours, WHITE};
use super::projection::corners_in_view;
use super::sample::{self, Footprint, WHITE_TEXEL};
use super::setup::WHOLE;
use super::shader::Shader;
use crate::gfx::mipmaps::Mipmaps;
use crate::gfx::prepared::VertexAttributes;
use crate::gfx::simd::{Floats, Ints, Lanes, Pairs, Simd, Triples};
use crate::gfx::{Map, Transparency};

/// One of a material's textures, ready to be read.
#[derive(Clone, Copy)]
struct Source<'a> {
    mipmaps: &'a Mipmaps,
    /// From a vertex's coordinates to its own.
    transform: Affine2,
    strength: Vec3,
}

/// What a triangle's corners hold, each as a value at the first and the changes to the others.
struct Ramps<S: Simd> {
    position: [Triples<S>; 3],
    normal: [Triples<S>; 3],
    tangent: [Triples<S>; 3],
    colour: [Triples<S>; 3],
    /// Sky light, lamp light and alpha.
    rest: [Triples<S>; 3],
    uv: [Vec2; 3],
    /// Which way the bitangent points: 1 or -1.
    side: f32,
    /// The byte of its first corner's light that says how much baked shadow it is in.
    shade: i32,
}

/// The weights of the second and third corners at a block's pixels, and their changes across the
/// screen and down it at one of them.
struct Weights<S: Simd> {
    at: [Floats<S>; 2],
    slopes: [Vec2; 2],
}

#[inline(always)]
fn ramp<S: Simd>([a, b, c]: [Vec3; 3]) -> [Triples<S>; 3] {
    [Triples::splat(a), Triples::splat(b - a), Triples::splat(c - a)]
}

#[inline(always)]
fn along<S: Simd>(ramp: &[Triples<S>; 3], [second, third]: [Floats<S>; 2]) -> Triples<S> {
    ramp[0] + ramp[1] * second + ramp[2] * third
}

#[inline(always)]
fn to_bytes<S: Simd>(values: Triples<S>) -> Ints<S> {
    let (x, y) = (values.x.clamp(0.0, 255.0).round(), values.y.clamp(0.0, 255.0).round());
    x | y << 8 | values.z.clamp(0.0, 255.0).round() << 16
}

impl<S: Simd> Ramps<S> {
    #[inline(always)]
    fn new(shader: &Shader, corners: &[[Lanes<f32>; 3]; 3], lane: usize) -> Self {
        let (mesh, packet) = (shader.draw.mesh, shader.setup.source.packet as usize);
        let bytes = |lanes: &Lanes<i32>| lanes.0[lane].to_le_bytes().map(f32::from);
        let first_three = |lanes: &Lanes<i32>| Vec3::from_slice(&bytes(lanes));
        let (attributes, tangents) =
            (mesh.attributes[packet].each_ref(), mesh.tangents.get(packet));
        let direction = |lanes: &Lanes<i32>| (first_three(lanes) - 128.0) / 127.0;
        let uv = attributes.map(|corner| Vec2::new(corner.uv[0].0[lane], corner.uv[1].0[lane]));
        Self {
            position: ramp(
                corners.each_ref().map(|at| Vec3::from(at.each_ref().map(|axis| axis.0[lane]))),
            ),
            normal: ramp(attributes.map(|corner| direction(&corner.normal))),
            tangent: ramp(tangents.map_or([Vec3::ZERO; 3], |it| it.each_ref().map(direction))),
            colour: ramp(attributes.map(|corner| first_three(&corner.colour))),
            rest: ramp(attributes.map(|at| first_three(&at.light).with_z(bytes(&at.colour)[3]))),
            uv: [uv[0], uv[1] - uv[0], uv[2] - uv[0]],
            shade: attributes[0].light.0[lane] & 0xff_0000,
            side: if tangents.is_some_and(|it| bytes(&it[0])[3] < 128.0) { -1.0 } else { 1.0 },
        }
    }
}

impl Shader<'_> {
    /// Hands each fragment's colours to `put`, in their order.
    #[inline(always)]
    pub(super) fn mapped<S: Simd>(
        self,
        fragments: &[Fragment],
        mut put: impl FnMut(Fragment, Colours<S>),
    ) {
        let (draw, material, source) = (self.draw, self.draw.material, self.setup.source);
        let corners = corners_in_view::<S>(draw, source.packet);
        let in_view = [corners[0].lanes(), corners[1].lanes(), corners[2].lanes()];
        let (transform, strength) = (Affine2::IDENTITY, Vec3::ONE);
        let texture = draw.mipmaps.map(|mipmaps| Source { mipmaps, transform, strength });
        let [normals, glows] =
            [(&material.normal_map, 0), (&material.glow_map, 1)].map(|(map, number)| {
                let &Map { transform, strength, .. } = map.as_ref()?;
                Some(Source { mipmaps: draw.maps[number]?, transform, strength })
            });
        for run in fragments.chunk_by(|a, b| a.lane() == b.lane()) {
            let lane = run[0].lane();
            let ramps = Ramps::<S>::new(&self, &in_view, lane);
            let clockwise = Ints::lane(&self.setup.clockwise, lane);
            let surface = Surface::new(self.data, draw, source.lights, corners, clockwise);
            for &fragment in run {
                let weights = self.weights::<S>(fragment);
                let mut normal = along(&ramps.normal, weights.at);
                if let Some(normals) = normals {
                    // MikkTSpace bakes maps for axes that are not made unit or square again.
                    let (bend, tangent) =
                        (self.read(normals, &ramps, &weights).0, along(&ramps.tangent, weights.at));
                    let bend = (bend + bend - Triples::splat(Vec3::ONE))
                        * Triples::splat(normals.strength);
                    normal = tangent * bend.x
                        + normal.cross(tangent) * (bend.y * ramps.side)
                        + normal * bend.z;
                }
                let rest = along(&ramps.rest, weights.at);
                let colour =
                    to_bytes(along(&ramps.colour, weights.at)) | to_bytes(rest) >> 16 << 24;
                let normal =
                    normal.normalised() * Floats::splat(127.0) + Triples::splat(Vec3::splat(128.0));
                let attributes = VertexAttributes {
                    colour: colour.lanes(),
                    normal: to_bytes(normal).lanes(),
                    light: (to_bytes(rest) & 0xffff | ramps.shade).lanes(),
                    ..VertexAttributes::default()
                };
                let lit = surface.corner(along(&ramps.position, weights.at), &attributes);
                let (mut colour, mut alpha) = (lit.scaled, lit.alpha);
                if let Some(texture) = texture {
                    let (texel, opacity) = self.read(texture, &ramps, &weights);
                    colour = colour * texel;
                    if material.transparency != Transparency::Opaque {
                        alpha = alpha * opacity;
                    }
                }
                colour = colour + lit.added;
                if let Some(glows) = glows {
                    let glow =
                        self.read(glows, &ramps, &weights).0 * Triples::splat(glows.strength);
                    colour = (colour * colour + glow * glow).sqrt();
                }
                let colours = Colours::new(colour * Floats::splat(WHITE), alpha * WHITE, WHITE);
                put(fragment, colours.plus(Colours::grey(Pairs::splat(2))));
            }
        }
    }

    #[inline(always)]
    fn weights<S: Simd>(self, fragment: Fragment) -> Weights<S> {
        let (lane, pixels, planes) =
            (fragment.lane(), self.corner.pixels_of::<S>(fragment.block()), &self.setup.planes);
        let divisor = height(lane.triples(&planes[0]), pixels).recip();
        let second = height(lane.triples(&planes[1]), pixels) * divisor;
        let [second, third] =
            within_triangle([second, height(lane.triples(&planes[2]), pixels) * divisor]);
        let pixel = fragment.pixels().trailing_zeros() as usize % 8;
        let here = Vec2::new(second.lanes().0[pixel], third.lanes().0[pixel]);
        let slope = |axis: usize| {
            let [first, second, third] = planes.each_ref().map(|plane| plane[axis].0[lane]);
            (Vec2::new(second, third) - here * first) * (divisor.lanes().0[pixel] / WHOLE)
        };
        let at = [second * (1.0 / WHOLE), third * (1.0 / WHOLE)];
        Weights { at, slopes: [slope(0), slope(1)] }
    }

    /// A texture's colour and alpha at a block's pixels, from 0 to 1.
    #[inline(always)]
    fn read<S: Simd>(
        self,
        source: Source,
        ramps: &Ramps<S>,
        weights: &Weights<S>,
    ) -> (Triples<S>, Floats<S>) {
        let (Source { mipmaps, transform, .. }, scale) = (source, Vec2::from(source.mipmaps.scale));
        let first = transform.transform_point2(ramps.uv[0]) * scale;
        let second = transform.transform_vector2(ramps.uv[1]) * scale;
        let third = transform.transform_vector2(ramps.uv[2]) * scale;
        let [across, down] = weights.slopes.map(|slope| second * slope.x + third * slope.y);
        let halvings = sample::halvings::<S>(
            mipmaps,
            [Floats::splat(across.x), Floats::splat(across.y)],
            [Floats::splat(down.x), Floats::splat(down.y)],
        );
        let [b, c] = weights.at;
        let uv = [b * second.x + c * third.x + first.x, b * second.y + c * third.y + first.y];
        let level = sample::level_of(halvings).lanes().0[0];
        let texel = Footprint::<S>::new(mipmaps, level, uv).filter(self.data.texels);
        let unit = Floats::splat(1.0 / f32::from(WHITE_TEXEL));
        (texel.rgb() * unit, texel.alpha().to_floats() * unit)
    }
}
