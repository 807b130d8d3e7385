//! Boxes that hold things.

use glam::{Affine3A, Mat3A, Vec3};

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounds {
    /// The corner that is least on every axis.
    pub min: Vec3,
    /// The corner that is greatest on every axis.
    pub max: Vec3,
}

impl Bounds {
    /// Holds nothing, so a union with it changes nothing.
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
    /// Larger than any scene, and small enough to square.
    pub(crate) const EVERYWHERE: Self = Self { min: Vec3::splat(-1e12), max: Vec3::splat(1e12) };

    /// The smallest box that holds the points: [`Self::EMPTY`] for none.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, at| all.union(Self { min: at, max: at }))
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether it holds no point. One with a NaN holds none.
    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// Midway between its corners.
    pub fn centre(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// Its length along each axis.
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// From the centre to a corner.
    pub fn radius(self) -> f32 {
        length(self.size()) * 0.5
    }

    /// The box around this one after a transform.
    pub fn transformed(self, transform: &Affine3A) -> Self {
        if self.is_empty() {
            return self;
        }
        let centre = transform.transform_point3(self.centre());
        let reach = Mat3A::abs(&transform.matrix3) * (self.size() * 0.5);
        Self { min: centre - reach, max: centre + reach }
    }
}

/// The workspace builds glam on `libm`, whose square root is a call. This one is an instruction.
pub(crate) fn length(vector: Vec3) -> f32 {
    vector.length_squared().sqrt()
}
