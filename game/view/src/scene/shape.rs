//! A small kit for modelling in code. Faces are flat, and run counter-clockwise from outside.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, TAU};

use chicane_engine::gfx::{Lod, Mesh, Model, ShadowHull, Vertex, rgb};
use glam::{Affine3A, Quat, Vec2, Vec3};

use super::finishes::Finish;
use super::noise::{hash, mix};
use super::signs::Sign;

/// One level of detail of a model, as it is built.
pub(super) struct Shape {
    /// 0 is the finest.
    pub(super) level: usize,
    /// No bar is built thinner than this, in metres, since one that is under a pixel wide sparkles.
    pub(super) least_thickness: f32,
    /// The thinnest bar that has been asked for.
    pub(super) thinnest: f32,
    /// Applies to whatever is added next, as do the finish and the colour.
    pub(super) place: Affine3A,
    /// Colours darken from the first height down to the second, to the third share of themselves.
    pub(super) shading: [f32; 3],
    finish: Finish,
    colour: Vec3,
    meshes: BTreeMap<Finish, Mesh>,
    shadows: Vec<ShadowHull>,
}

impl Shape {
    pub(super) fn new(level: usize) -> Self {
        let (meshes, shadows) = Default::default();
        let (place, shading) = (Affine3A::IDENTITY, [1.0, 0.0, 1.0]);
        Self {
            level,
            least_thickness: 0.0,
            thinnest: f32::MAX,
            place,
            shading,
            finish: Finish::Matte,
            colour: Vec3::ONE,
            meshes,
            shadows,
        }
    }

    /// Takes each level with how far it strays from the finest. The first gives the shadows.
    pub(super) fn into_model(mut levels: Vec<(f32, Self)>) -> Model {
        let shadows = levels.first_mut().map(|(_, shape)| std::mem::take(&mut shape.shadows));
        let detail = |(error, shape): (f32, Self)| Lod {
            error,
            meshes: shape.meshes.into_values().collect(),
        };
        Model {
            shadows: shadows.unwrap_or_default(),
            details: levels.into_iter().map(detail).collect(),
        }
    }

    pub(super) fn paint(&mut self, hex: u32) -> &mut Self {
        self.tint(rgb(hex))
    }

    pub(super) fn tint(&mut self, colour: Vec3) -> &mut Self {
        self.colour = colour;
        self
    }

    pub(super) fn finish(&mut self, finish: Finish) -> &mut Self {
        self.finish = finish;
        self
    }

    /// Builds something in a space of its own, and then goes back to the old place and finish.
    pub(super) fn within(
        &mut self,
        transform: Affine3A,
        build: impl FnOnce(&mut Self),
    ) -> &mut Self {
        let before = (self.place, self.finish);
        self.place *= transform;
        build(self);
        (self.place, self.finish) = before;
        self
    }

    /// Builds something on the right, and its mirror image on the left.
    pub(super) fn both_sides(&mut self, build: impl Fn(&mut Self)) -> &mut Self {
        self.within(Affine3A::IDENTITY, &build)
            .within(Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)), &build)
    }

    /// Builds something so many times round the Y axis.
    pub(super) fn around(&mut self, count: usize, build: impl Fn(&mut Self, usize)) -> &mut Self {
        for n in 0..count {
            self.within(Affine3A::from_rotation_y(TAU * n as f32 / count as f32), |shape| {
                build(shape, n)
            });
        }
        self
    }

    /// A convex face. The vertices' colours are replaced, but for their alpha.
    pub(super) fn polygon(&mut self, corners: impl IntoIterator<Item = Vertex>) -> &mut Self {
        let named = || Mesh { material: Some(self.finish.name().into()), ..Mesh::default() };
        let mesh = self.meshes.entry(self.finish).or_insert_with(named);
        let (first, [top, bottom, darkest]) = (mesh.vertices.len() as u32, self.shading);
        mesh.vertices.extend(corners.into_iter().map(|corner| {
            let position = self.place.transform_point3(corner.position);
            let shade = mix(darkest, 1.0, ((position.y - bottom) / (top - bottom)).clamp(0.0, 1.0));
            let normal = self.place.transform_vector3(corner.normal);
            Vertex {
                position,
                normal,
                colour: (self.colour * shade).extend(corner.colour.w),
                ..corner
            }
        }));
        let flip = u32::from(self.place.matrix3.determinant() < 0.0);
        for third in first + 2..mesh.vertices.len() as u32 {
            let triangle = [first, third - 1 + flip, third - flip];
            let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize].position);
            if (b - a).cross(c - a).length_squared() > 1e-12 {
                mesh.triangles.push(triangle);
            }
        }
        self
    }

    pub(super) fn face(&mut self, corners: &[Vec3]) -> &mut Self {
        self.polygon(corners.iter().copied().map(Vertex::at))
    }

    /// An upright rectangle that faces -Z, showing a part of the finish's texture.
    pub(super) fn picture(&mut self, centre: Vec3, size: Vec2, [from, to]: [Vec2; 2]) -> &mut Self {
        self.polygon([(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)].map(Vec2::from).map(|at| {
            Vertex {
                uv: from + (to - from) * at,
                ..Vertex::at(centre + ((0.5 - at) * size).extend(0.0))
            }
        }))
    }

    /// A plain one.
    pub(super) fn panel(&mut self, centre: [f32; 3], size: [f32; 2]) -> &mut Self {
        self.picture(centre.into(), size.into(), [Vec2::ZERO; 2])
    }

    pub(super) fn sign(&mut self, sign: Sign, centre: [f32; 3], size: [f32; 2]) -> &mut Self {
        let before = (self.finish, self.colour);
        self.finish(Finish::Sign).paint(0xffffff);
        self.picture(centre.into(), size.into(), sign.corners());
        self.finish(before.0).tint(before.1)
    }

    /// A box, from the middle of its base.
    pub(super) fn block(&mut self, base: [f32; 3], size: [f32; 3]) -> &mut Self {
        self.taper(base, size, [size[0], size[2]])
    }

    /// A box with its shadow.
    pub(super) fn solid(&mut self, base: [f32; 3], size: [f32; 3]) -> &mut Self {
        self.block(base, size).cast_block(base, size)
    }

    /// A box whose top has another width and depth. With none of either, it is a roof.
    pub(super) fn taper(
        &mut self,
        base: [f32; 3],
        [width, height, depth]: [f32; 3],
        top: [f32; 2],
    ) -> &mut Self {
        let ring = |y: f32, [x, z]: [f32; 2]| {
            [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
                .map(|(a, b)| Vec3::from(base) + Vec3::new(a * x / 2.0, y, b * z / 2.0))
        };
        let (low, high) = (ring(0.0, [width, depth]), ring(height, top));
        self.band(&low, &high).face(&high);
        if base[1] > 0.0 { self.face(&[low[3], low[2], low[1], low[0]]) } else { self }
    }

    /// Joins two rings that run counter-clockwise seen from above.
    pub(super) fn band(&mut self, low: &[Vec3], high: &[Vec3]) -> &mut Self {
        for (here, next) in (0..low.len()).map(|here| (here, (here + 1) % low.len())) {
            self.face(&[low[here], low[next], high[next], high[here]]);
        }
        self
    }

    /// Turns an outline of (radius, height) points, listed upwards, round an upright axis.
    pub(super) fn lathe(
        &mut self,
        base: [f32; 3],
        sides: usize,
        outline: &[(f32, f32)],
    ) -> &mut Self {
        let ring = |(radius, height)| ring(Vec3::from(base) + Vec3::Y * height, radius, sides);
        for pair in outline.windows(2) {
            self.band(&ring(pair[0]), &ring(pair[1]));
        }
        self
    }

    /// What to build a bar or a stripe of this thickness with.
    pub(super) fn bold(&mut self, thickness: f32) -> f32 {
        self.thinnest = self.thinnest.min(thickness);
        thickness.max(self.least_thickness)
    }

    /// A bar of square section. Only the finest level has its ends, which are too small to see from afar.
    pub(super) fn rod(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        thickness: f32,
    ) -> &mut Self {
        let (from, to) = (from.into(), to.into());
        let thickness = self.bold(thickness);
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        let ends = [0.0, from.distance(to)].map(|y| ring(Vec3::Y * y, 0.7 * thickness, 4));
        self.within(Affine3A::from_rotation_translation(turn, from), |shape| {
            shape.band(&ends[0], &ends[1]);
            if shape.level == 0 && shape.least_thickness == 0.0 {
                shape.face(&ends[1]).polygon(ends[0].iter().rev().copied().map(Vertex::at));
            }
        })
    }

    /// An uneven ball.
    pub(super) fn lump(
        &mut self,
        centre: impl Into<Vec3>,
        radii: impl Into<Vec3>,
        seed: i32,
    ) -> &mut Self {
        let (sides, rings) = [(7, 3), (5, 2), (4, 2)][self.level.min(2)];
        let outline = (0..rings + 2).map(|ring| {
            let (sine, cosine) =
                (FRAC_PI_2 * (2.0 * ring as f32 / (rings + 1) as f32 - 1.0)).sin_cos();
            // Fewer sides enclose less, so they stand farther out.
            (cosine.max(0.0) * (1.0 + 0.12 * self.level as f32), sine)
        });
        self.crumpled(centre.into(), radii.into(), sides, &outline.collect::<Vec<_>>(), seed)
    }

    /// A lathe whose rings are staggered and pushed about, and then scaled.
    pub(super) fn crumpled(
        &mut self,
        base: Vec3,
        scale: Vec3,
        sides: usize,
        outline: &[(f32, f32)],
        seed: i32,
    ) -> &mut Self {
        let point = |ring: usize, side: usize| {
            let (radius, height) = outline[ring];
            let random = |salt: i32| hash(seed * 3 + salt, (ring * 64 + side % sides) as i32) - 0.5;
            let turn = TAU * ((side % sides) as f32 + 0.5 * ring as f32 + 0.3 * random(0))
                / sides as f32
                + seed as f32;
            let radius = radius * (1.0 + 0.22 * random(1));
            let gap = (outline[(ring + 1).min(outline.len() - 1)].1 - height)
                .abs()
                .min((height - outline[ring.saturating_sub(1)].1).abs());
            let height = height + 0.4 * gap * random(2);
            base + Vec3::new(turn.cos() * radius, height, -turn.sin() * radius) * scale
        };
        // Each facet has its own tone, which keeps the form where the sun does not reach.
        let colour = self.colour;
        let tone = |facet: usize| colour * mix(0.94, 1.04, hash(seed, facet as i32));
        for (ring, side) in
            (1..outline.len()).flat_map(|ring| (0..sides).map(move |side| (ring, side)))
        {
            let facet = 2 * (ring * sides + side);
            self.tint(tone(facet));
            self.face(&[point(ring - 1, side), point(ring - 1, side + 1), point(ring, side)]);
            self.tint(tone(facet + 1));
            self.face(&[point(ring - 1, side + 1), point(ring, side + 1), point(ring, side)]);
        }
        self.tint(colour)
    }

    pub(super) fn hull(&mut self, hull: ShadowHull) -> &mut Self {
        let points = hull.points.iter().map(|&point| self.place.transform_point3(point)).collect();
        self.shadows.push(ShadowHull { points, ..hull });
        self
    }

    /// The sun's shadow of whatever these points enclose.
    pub(super) fn cast(&mut self, points: Vec<Vec3>, softness: f32) -> &mut Self {
        self.hull(ShadowHull { points, softness, density: 0.9, contact: false })
    }

    /// That of a [`Self::block`].
    pub(super) fn cast_block(&mut self, base: [f32; 3], size: [f32; 3]) -> &mut Self {
        let softness = (0.03 * (base[1] + size[1])).min(0.8);
        self.cast(corners(base, size), softness)
    }

    /// That of a [`Self::lathe`].
    pub(super) fn cast_lathe(&mut self, base: [f32; 3], outline: &[(f32, f32)]) -> &mut Self {
        let ring = |&(radius, height): &(f32, f32)| {
            ring(Vec3::from(base) + Vec3::Y * height, radius, if radius > 0.0 { 6 } else { 1 })
        };
        let top = base[1] + outline.last().map_or(0.0, |point| point.1);
        self.cast(outline.iter().flat_map(ring).collect(), (0.04 * top).min(0.8))
    }
}

fn ring(centre: Vec3, radius: f32, sides: usize) -> Vec<Vec3> {
    let turns = (0..sides).map(|side| TAU * (side as f32 + 0.5) / sides as f32);
    turns.map(|turn| centre + Vec3::new(turn.cos(), 0.0, -turn.sin()) * radius).collect()
}

/// Those of a box, given the middle of its base.
pub(super) fn corners(base: [f32; 3], size: [f32; 3]) -> Vec<Vec3> {
    let corner =
        |n: usize| Vec3::new((n & 1) as f32 - 0.5, (n >> 1 & 1) as f32, (n >> 2) as f32 - 0.5);
    (0..8).map(|n| Vec3::from(base) + corner(n) * Vec3::from(size)).collect()
}

/// `turn` is in radians round the horizon, and `rise` is the sine of the height above it.
pub(super) fn direction(turn: f32, rise: f32) -> Vec3 {
    let level = (1.0 - rise * rise).sqrt();
    Vec3::new(turn.cos() * level, rise, turn.sin() * level)
}

pub(super) fn moved(to: [f32; 3]) -> Affine3A {
    Affine3A::from_translation(to.into())
}

/// About the Y axis, so many quarter turns to the left.
pub(super) fn turned(quarters: f32) -> Affine3A {
    Affine3A::from_rotation_y(quarters * FRAC_PI_2)
}

/// Lays the Y axis along -Z, towards the front.
pub(super) fn laid_forwards(at: [f32; 3]) -> Affine3A {
    moved(at) * Affine3A::from_rotation_x(-FRAC_PI_2)
}

/// Leaves a model undrawn once `size`, in its own units, is about a pixel.
pub(super) fn vanishing(mut model: Model, size: f32) -> Model {
    model.details.push(Lod { error: size, meshes: Vec::new() });
    model
}
