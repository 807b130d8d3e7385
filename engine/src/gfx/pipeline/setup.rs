//! Triangle setup: the interpolants of eight triangles, worked out once one proves to be visible.
//!
//! A point of a triangle is `p + b·e + c·f`, from its first corner along two sides. With `p`, `e`
//! and `f` in homogeneous screen coordinates, a pixel `s = (x, y, 1)` has `s·(e×f)`, `s·(f×p)` and
//! `s·(p×e)` in the ratio 1 : b : c. That is correct in perspective, even for a corner behind the eye.

use super::cull::Draw;
use super::frame_data::FrameData;
use super::geometry::{NO_TRIANGLE, Packet, Source, TriangleId};
use super::lighting::Surface;
use super::pixels::{Colours, WHITE};
use super::projection::{corners_in_view, divisors};
use crate::gfx::prepared::VertexAttributes;
use crate::gfx::simd::{Floats, Ints, Lanes, Pairs, Simd, Triples, set_bits, stage};
use crate::gfx::{Shading, Transparency, Wrap};

/// The weight of a corner at that corner.
pub(super) const WHOLE: f32 = 16384.0;
/// A scale of 1 in [`TriangleSetup::scaled`]. Up to twice as much fits.
pub(super) const UNIT: f32 = 2048.0;
const CACHED: usize = 192;

/// A value at the first corner, and its changes to the second and third.
pub(super) type Ramp<T> = [Lanes<T>; 3];
/// A ramp for each half of a [`Colours`].
pub(super) type ColourRamp = [Ramp<i32>; 2];

#[derive(Default)]
pub(super) struct TriangleSetup {
    /// Each triangle's one colour, if they are tiny. The other fields are then unused.
    pub(super) flat: Option<Lanes<i32>>,
    /// One over the divisor, and the second and third corners' weights over it. Each is a change
    /// across, a change down, and a value in the middle of the picture.
    pub(super) planes: [[Lanes<f32>; 3]; 3],
    /// In fractional texels of the full size.
    pub(super) uv: [Ramp<f32>; 2],
    /// The most that any channel changes towards the second corner and the third, of 255.
    pub(super) contrast: [Lanes<f32>; 2],
    /// The least and greatest of the first plane within the triangle.
    pub(super) nearness: [Lanes<f32>; 2],
    pub(super) scaled: ColourRamp,
    pub(super) added: ColourRamp,
    pub(super) has_added: bool,
    /// A bit for each light that falls on single pixels. The fields below serve those.
    pub(super) pixel_lights: u32,
    pub(super) albedo: ColourRamp,
    pub(super) position: [[Lanes<f32>; 3]; 3],
    pub(super) normal: [Lanes<f32>; 3],
    /// These and the planes are all that a surface with maps has.
    pub(super) source: Source,
    pub(super) clockwise: Lanes<i32>,
}

/// The setups of the packets that a thread has met lately, since neighbouring tiles share many.
pub(super) struct SetupCache {
    packets: [TriangleId; CACHED],
    setups: Box<[TriangleSetup]>,
}

impl Default for SetupCache {
    fn default() -> Self {
        let setups = (0..CACHED).map(|_| TriangleSetup::default()).collect();
        Self { packets: [NO_TRIANGLE; CACHED], setups }
    }
}

impl SetupCache {
    pub(super) fn clear(&mut self) {
        self.packets.fill(NO_TRIANGLE);
    }

    /// `id` is that of the packet's first triangle.
    #[inline(always)]
    pub(super) fn of<S: Simd>(&mut self, data: &FrameData, id: TriangleId) -> &TriangleSetup {
        let packet = data.packet(id);
        // Tiny packets seldom meet a second tile, so they share a slot of their own.
        let slot = if packet.is_tiny {
            0
        } else {
            1 + ((id as u32).wrapping_mul(0x9e37_79b1) >> 16) as usize % (CACHED - 1)
        };
        if std::mem::replace(&mut self.packets[slot], id) != id {
            self.setups[slot].prepare::<S>(data, packet);
        }
        &self.setups[slot]
    }
}

impl TriangleSetup {
    #[inline(never)]
    fn prepare<S: Simd>(&mut self, data: &FrameData, packet: &Packet) {
        stage!({
            let source = packet.source;
            let (draw, view) = (&data.draws[source.draw as usize], data.view);
            let corners = corners_in_view::<S>(draw, source.packet);
            let mut on_screen = corners;
            for point in &mut on_screen {
                let z = divisors(view, point.z);
                *point = Triples { x: point.x * view.focal.x, y: point.y * view.focal.y, z };
            }
            let (p, e, f) =
                (on_screen[0], on_screen[1] - on_screen[0], on_screen[2] - on_screen[0]);
            let normal = e.cross(f);
            let volume = normal.dot(p);
            let clockwise = Floats::splat(0.0).less(volume);
            let surface = Surface::new(data, draw, source.lights, corners, clockwise);
            let attributes = &draw.mesh.attributes[source.packet as usize];
            self.flat = None;
            let is_tiny = packet.is_speck || (packet.is_tiny && surface.is_matte());
            if is_tiny && surface.is_plain() && are_even::<S>(attributes) {
                self.flat = Some(flat_colours(&surface, corners, attributes));
            } else {
                let inverse = volume.recip();
                let planes = [
                    normal * inverse,
                    f.cross(p) * (inverse * WHOLE),
                    p.cross(e) * (inverse * WHOLE),
                ];
                self.planes = [planes[0].lanes(), planes[1].lanes(), planes[2].lanes()];
                if draw.is_mapped() {
                    (self.source, self.clockwise) = (source, clockwise.lanes());
                } else {
                    self.map_texture(draw, source, [p.z, on_screen[1].z, on_screen[2].z]);
                    self.light(&surface, corners, attributes);
                }
            }
        });
    }

    #[inline(always)]
    fn map_texture<S: Simd>(&mut self, draw: &Draw, source: Source, [a, b, c]: [Floats<S>; 3]) {
        let Some(mipmaps) = draw.mipmaps else { return };
        let attributes = &draw.mesh.attributes[source.packet as usize];
        let mut changes = [[a; 2]; 2];
        for (axis, change) in changes.iter_mut().enumerate() {
            let (mut first, scale) =
                (Floats::<S>::load(&attributes[0].uv[axis]), mipmaps.scale[axis]);
            change[0] = (Floats::load(&attributes[1].uv[axis]) - first) * (scale / WHOLE);
            change[1] = (Floats::load(&attributes[2].uv[axis]) - first) * (scale / WHOLE);
            if mipmaps.wrap[axis] != Wrap::Clamp {
                // Whole repeats only cost precision. A mirrored texture repeats every two.
                first = first - (first.round() & !1).to_floats();
            }
            self.uv[axis] = [(first * scale).lanes(), change[0].lanes(), change[1].lanes()];
        }
        let (near, far) = (a.min(b).min(c), a.max(b).max(c));
        self.nearness = [far.recip().lanes(), near.max(Floats::splat(1e-9)).recip().lanes()];
    }

    #[inline(always)]
    fn light<S: Simd>(
        &mut self,
        surface: &Surface<S>,
        corners: [Triples<S>; 3],
        attributes: &[VertexAttributes; 3],
    ) {
        let (data, draw, material) = (surface.data, surface.draw, surface.draw.material);
        self.pixel_lights = if surface.has_pixel_lights() {
            pixel_lights(data, surface.local_lights, corners)
        } else {
            0
        };
        let has_pixel_lights = self.pixel_lights != 0;
        let is_opaque = material.transparency == Transparency::Opaque;
        let is_plain = is_opaque && draw.mipmaps.is_none() && !has_pixel_lights;
        let may_add = (material.shading != Shading::Unlit
            && material.specular + material.reflection > 0.0)
            || (data.lights.environment.fog.is_some() && material.fog > 0.0)
            || (draw.receives_shadows() && draw.mipmaps.is_some());
        self.has_added = may_add && !is_plain;
        let (unit, zero, most) = (Floats::splat(UNIT), Floats::splat(0.0), 2.0 * UNIT - 1.0);
        let aspects = [
            surface.aspect(corners[0], &attributes[0]),
            surface.aspect(corners[1], &attributes[1]),
            surface.aspect(corners[2], &attributes[2]),
        ];
        for (corner, attributes) in attributes.iter().enumerate() {
            let lit = surface.corner_in(aspects[corner], corners[corner], attributes);
            // With no texture to come between them, the two terms are one.
            let scaled = if is_plain { lit.scaled + lit.added } else { lit.scaled };
            // A shadow's share is added, so that the texture's alpha does not scale it.
            let alpha = if !is_opaque || draw.mipmaps.is_none() {
                [lit.alpha, zero]
            } else {
                [zero, lit.alpha]
            };
            let scaled = Colours::new(scaled * unit, alpha[0] * unit, most);
            set_corner(&mut self.scaled, corner, scaled);
            if self.has_added {
                let (white, half_step) =
                    (Floats::splat(4.0 * WHITE), Colours::grey(Pairs::splat(8)));
                let added = Colours::new(lit.added * white, alpha[1] * white, 8.0 * WHITE);
                set_corner(&mut self.added, corner, added.plus(half_step));
            }
            if has_pixel_lights {
                let albedo = lit.albedo * (unit * material.diffuse.sqrt());
                set_corner(&mut self.albedo, corner, Colours::new(albedo, zero, most));
            }
        }
        if draw.mipmaps.is_some() {
            for (corner, contrast) in (1..).zip(&mut self.contrast) {
                let added = if self.has_added { steepest::<S>(&self.added, corner) } else { zero };
                let scaled = steepest::<S>(&self.scaled, corner);
                *contrast = (scaled * (255.0 / 2.0 / UNIT) + added * (255.0 / 8.0 / WHITE)).lanes();
            }
        }
        if has_pixel_lights {
            let per_weight = Floats::splat(1.0 / WHOLE);
            let sides =
                [(corners[1] - corners[0]) * per_weight, (corners[2] - corners[0]) * per_weight];
            self.position = [corners[0].lanes(), sides[0].lanes(), sides[1].lanes()];
            self.normal = surface.face.lanes();
        }
    }
}

/// Whether each triangle's corners are much alike.
#[inline(always)]
fn are_even<S: Simd>([a, b, c]: &[VertexAttributes; 3]) -> bool {
    let mut apart = Ints::<S>::splat(0);
    for other in [b, c] {
        for (from, to) in
            [(&a.colour, &other.colour), (&a.normal, &other.normal), (&a.light, &other.light)]
        {
            let (from, to) = (Ints::<S>::load(from), Ints::load(to));
            apart = apart | from.bytes_above(to) | to.bytes_above(from);
        }
    }
    (apart & !0x3f3f_3f3f).equal(Ints::splat(0)).signs() == 0xff
}

/// Lights each triangle once, near its middle, and gives the pixel.
#[inline(always)]
fn flat_colours<S: Simd>(
    surface: &Surface<S>,
    corners: [Triples<S>; 3],
    [a, b, c]: &[VertexAttributes; 3],
) -> Lanes<i32> {
    let attributes = VertexAttributes {
        colour: mean_bytes::<S>([&a.colour, &b.colour, &c.colour]),
        normal: mean_bytes::<S>([&a.normal, &b.normal, &c.normal]),
        light: mean_bytes::<S>([&a.light, &b.light, &c.light]),
        ..VertexAttributes::default()
    };
    let lit = surface
        .corner((corners[0] + corners[1] + corners[2]) * Floats::splat(1.0 / 3.0), &attributes);
    let colours =
        Colours::new((lit.scaled + lit.added) * Floats::splat(WHITE), lit.alpha * WHITE, WHITE);
    colours.plus(Colours::grey(Pairs::splat(2))).pack().lanes()
}

/// Byte by byte. The last counts double, which needs no division.
#[inline(always)]
fn mean_bytes<S: Simd>([a, b, c]: [&Lanes<i32>; 3]) -> Lanes<i32> {
    #[inline(always)]
    fn mean<S: Simd>(a: Ints<S>, b: Ints<S>) -> Ints<S> {
        (a & b) + ((a ^ b) >> 1 & 0x7f7f_7f7f)
    }
    mean(mean(Ints::<S>::load(a), Ints::load(b)), Ints::load(c)).lanes()
}

/// The greatest change in any channel from the first corner to another.
#[inline(always)]
fn steepest<S: Simd>(ramp: &ColourRamp, corner: usize) -> Floats<S> {
    let (a, b, zero) =
        (Pairs::<S>::load(&ramp[0][corner]), Pairs::load(&ramp[1][corner]), Pairs::splat(0));
    let most = a.max(zero - a).max(b.max(zero - b)).bits();
    (most & 0xffff).max(most >> 16).to_floats()
}

/// Those of the `candidates` that may reach any of the triangles.
#[inline(always)]
fn pixel_lights<S: Simd>(data: &FrameData, candidates: u32, corners: [Triples<S>; 3]) -> u32 {
    let centre = (corners[0] + corners[1] + corners[2]) * Floats::splat(1.0 / 3.0);
    let mut squared = Floats::splat(0.0);
    for corner in corners {
        squared = squared.max((corner - centre).dot(corner - centre));
    }
    let (radius, mut pixel_lights) = (squared.sqrt(), 0);
    for number in set_bits(candidates) {
        let light = &data.lights.local[number];
        let offset = centre - Triples::splat(light.centre);
        pixel_lights |=
            u32::from(offset.dot(offset).less((radius + light.radius).squared()).signs() != 0)
                << number;
    }
    pixel_lights
}

/// Corners must be set in order.
#[inline(always)]
fn set_corner<S: Simd>(ramp: &mut ColourRamp, corner: usize, colours: Colours<S>) {
    for (ramp, half) in ramp.iter_mut().zip(colours.0) {
        // A weight is half of what `mul_round` takes for 1.
        ramp[corner] =
            if corner == 0 { half } else { (half - Pairs::load(&ramp[0])).doubled() }.lanes();
    }
}
