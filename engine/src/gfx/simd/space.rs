//! Eight points, directions or colours at once.

use std::ops::{Add, Mul, Sub};

use glam::{Vec3, Vec4};

use super::{Floats, Ints, Lanes, Simd};

#[derive(Clone, Copy)]
pub(crate) struct Triples<S: Simd> {
    pub(crate) x: Floats<S>,
    pub(crate) y: Floats<S>,
    pub(crate) z: Floats<S>,
}

impl<S: Simd> Triples<S> {
    #[inline(always)]
    pub(crate) fn splat(value: Vec3) -> Self {
        Self { x: Floats::splat(value.x), y: Floats::splat(value.y), z: Floats::splat(value.z) }
    }

    #[inline(always)]
    pub(crate) fn load([x, y, z]: &[Lanes<f32>; 3]) -> Self {
        Self { x: Floats::load(x), y: Floats::load(y), z: Floats::load(z) }
    }

    #[inline(always)]
    pub(crate) fn lanes(self) -> [Lanes<f32>; 3] {
        [self.x.lanes(), self.y.lanes(), self.z.lanes()]
    }

    /// The three low bytes of each lane, lowest first.
    #[inline(always)]
    pub(crate) fn from_bytes(packed: Ints<S>) -> Self {
        let (x, y, z) = (packed & 0xff, packed >> 8 & 0xff, packed >> 16 & 0xff);
        Self { x: x.to_floats(), y: y.to_floats(), z: z.to_floats() }
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> Floats<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    #[inline(always)]
    pub(crate) fn normalised(self) -> Self {
        self * (self.dot(self) + 1e-30).sqrt().recip()
    }

    /// Signed distance from a plane, or one row of an affine transform.
    #[inline(always)]
    pub(crate) fn row(self, row: Vec4) -> Floats<S> {
        (self.x * row.x + self.y * row.y) + (self.z * row.z + row.w)
    }

    #[inline(always)]
    pub(crate) fn transformed(self, rows: &[Vec4; 3]) -> Self {
        Self { x: self.row(rows[0]), y: self.row(rows[1]), z: self.row(rows[2]) }
    }

    #[inline(always)]
    pub(crate) fn sqrt(self) -> Self {
        Self { x: self.x.sqrt(), y: self.y.sqrt(), z: self.z.sqrt() }
    }

    #[inline(always)]
    pub(crate) fn towards(self, other: Self, amount: Floats<S>) -> Self {
        self + (other - self) * amount
    }
}

macro_rules! by_component {
    ($($trait:ident $method:ident),*) => {$(
        impl<S: Simd> $trait for Triples<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let Self { x, y, z } = self;
                Self { x: x.$method(other.x), y: y.$method(other.y), z: z.$method(other.z) }
            }
        }
    )*};
}

by_component!(Add add, Sub sub, Mul mul);

impl<S: Simd> Mul<Floats<S>> for Triples<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: Floats<S>) -> Self {
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }
}
