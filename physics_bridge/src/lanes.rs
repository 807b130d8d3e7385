//! Vectors in fours, with one SIMD lane for each wheel.
//!
//! Every operation rounds as glam's does for one vector, and in the same order, so a lane holds
//! the same bits on every platform. That rules out `wide`'s `recip`, `mul_add` and `reduce_add`,
//! and its `min`, `max` and `clamp`, which may pick either of two zeros.

use std::ops::{Add, BitAnd, Div, Mul, Neg, Sub};

use glam::{Quat, Vec2, Vec3};
pub(crate) use wide::f32x4;

/// All bits are set in a lane that is true, and none in one that is false. So `value & mask` is
/// zero in the false lanes.
pub(crate) type Mask = f32x4;

pub(crate) fn splat(value: f32) -> f32x4 {
    f32x4::splat(value)
}

pub(crate) fn per_lane(value: impl Fn(usize) -> f32) -> f32x4 {
    f32x4::from_array([value(0), value(1), value(2), value(3)])
}

/// By `libm`, one lane at a time.
pub(crate) fn sin_cos(angle: f32x4) -> (f32x4, f32x4) {
    // Wheels that do not steer are common, and need no call.
    let of = |angle: f32| if angle == 0.0 { (angle, 1.0) } else { libm::sincosf(angle) };
    let [a, b, c, d] = angle.to_array();
    let pairs = [of(a), of(b), of(c), of(d)];
    (per_lane(|lane| pairs[lane].0), per_lane(|lane| pairs[lane].1))
}

pub(crate) trait Lanes {
    fn lane(self, lane: usize) -> f32;
    /// Adds the lanes from the first to the last.
    fn total(self) -> f32;
    /// A NaN gives `floor`.
    fn at_least(self, floor: impl Into<f32x4>) -> f32x4;
    /// A NaN gives `ceiling`.
    fn at_most(self, ceiling: impl Into<f32x4>) -> f32x4;
}

impl Lanes for f32x4 {
    fn lane(self, lane: usize) -> f32 {
        self.to_array()[lane]
    }

    fn total(self) -> f32 {
        self.to_array().iter().sum()
    }

    fn at_least(self, floor: impl Into<Self>) -> Self {
        let floor = floor.into();
        self.simd_ge(floor).select(self, floor)
    }

    fn at_most(self, ceiling: impl Into<Self>) -> Self {
        let ceiling = ceiling.into();
        self.simd_le(ceiling).select(self, ceiling)
    }
}

/// Defines four of a glam vector, with the operators that work on each component alone.
macro_rules! four_of {
    ($one:ident as $four:ident { $($axis:ident),+ }) => {
        #[derive(Clone, Copy, Default)]
        pub(crate) struct $four {
            $(pub(crate) $axis: f32x4,)+
        }

        impl $four {
            pub(crate) fn from_fn(vector: impl Fn(usize) -> $one) -> Self {
                let vectors = [vector(0), vector(1), vector(2), vector(3)];
                Self { $($axis: per_lane(|lane| vectors[lane].$axis)),+ }
            }

            pub(crate) fn select(mask: Mask, yes: Self, no: Self) -> Self {
                Self { $($axis: mask.select(yes.$axis, no.$axis)),+ }
            }
        }

        four_of!($four { $($axis),+ } Add add);
        four_of!($four { $($axis),+ } Sub sub);
        four_of!($four { $($axis),+ } Mul mul);
        four_of!($four { $($axis),+ } Div div);
        four_of!($four { $($axis),+ } BitAnd bitand);
    };
    ($four:ident { $($axis:ident),+ } $operator:ident $method:ident) => {
        impl $operator for $four {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self { $($axis: self.$axis.$method(other.$axis)),+ }
            }
        }

        impl $operator<f32x4> for $four {
            type Output = Self;

            fn $method(self, other: f32x4) -> Self {
                Self { $($axis: self.$axis.$method(other)),+ }
            }
        }
    };
}

four_of!(Vec2 as Vec2x4 { x, y });
four_of!(Vec3 as Vec3x4 { x, y, z });

impl Vec2x4 {
    pub(crate) const ONE: Self = Self { x: f32x4::ONE, y: f32x4::ONE };

    pub(crate) fn both(value: f32x4) -> Self {
        Self { x: value, y: value }
    }

    pub(crate) fn length_squared(self) -> f32x4 {
        self.x * self.x + self.y * self.y
    }

    pub(crate) fn length(self) -> f32x4 {
        self.length_squared().sqrt()
    }
}

impl Vec3x4 {
    pub(crate) fn splat(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x: splat(x), y: splat(y), z: splat(z) }
    }

    pub(crate) fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x.lane(lane), self.y.lane(lane), self.z.lane(lane))
    }

    /// Each vector in a register of its own, as x, y, z and 0.
    pub(crate) fn rows(self) -> [f32x4; 4] {
        f32x4::transpose([self.x, self.y, self.z, f32x4::ZERO])
    }

    pub(crate) fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub(crate) fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - other.y * self.z,
            y: self.z * other.x - other.z * self.x,
            z: self.x * other.y - other.x * self.y,
        }
    }

    /// For bounds alone, like the next three: the sign of a zero is left to the platform.
    pub(crate) fn min(self, other: Self) -> Self {
        Self {
            x: self.x.fast_min(other.x),
            y: self.y.fast_min(other.y),
            z: self.z.fast_min(other.z),
        }
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            x: self.x.fast_max(other.x),
            y: self.y.fast_max(other.y),
            z: self.z.fast_max(other.z),
        }
    }

    /// The least of each component over the lanes.
    pub(crate) fn least(self) -> Vec3 {
        Vec3::new(self.x.fast_reduce_min(), self.y.fast_reduce_min(), self.z.fast_reduce_min())
    }

    pub(crate) fn most(self) -> Vec3 {
        Vec3::new(self.x.fast_reduce_max(), self.y.fast_reduce_max(), self.z.fast_reduce_max())
    }

    pub(crate) fn normalize_or(self, fallback: Self) -> Self {
        let scale = 1.0 / self.dot(self).sqrt();
        Self::select(scale.simd_lt(f32::INFINITY) & scale.simd_gt(0.0), self * scale, fallback)
    }
}

impl Neg for Vec3x4 {
    type Output = Self;

    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Quatx4 {
    axis: Vec3x4,
    w: f32x4,
}

impl Quatx4 {
    pub(crate) fn splat(rotation: Quat) -> Self {
        Self { axis: Vec3x4::splat(rotation.xyz()), w: splat(rotation.w) }
    }

    pub(crate) fn from_rotation_x(angle: f32x4) -> Self {
        let (x, w) = sin_cos(angle * 0.5);
        Self { axis: Vec3x4 { x, ..Vec3x4::default() }, w }
    }

    pub(crate) fn from_rotation_y(angle: f32x4) -> Self {
        let (y, w) = sin_cos(angle * 0.5);
        Self { axis: Vec3x4 { y, ..Vec3x4::default() }, w }
    }

    pub(crate) fn lane(&self, lane: usize) -> Quat {
        Quat::from_vec4(self.axis.lane(lane).extend(self.w.lane(lane)))
    }
}

impl Mul for Quatx4 {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.axis, other.axis);
        let axis = Vec3x4 {
            x: self.w * b.x + a.x * other.w + a.y * b.z - a.z * b.y,
            y: self.w * b.y - a.x * b.z + a.y * other.w + a.z * b.x,
            z: self.w * b.z + a.x * b.y - a.y * b.x + a.z * other.w,
        };
        Self { axis, w: self.w * other.w - a.x * b.x - a.y * b.y - a.z * b.z }
    }
}

impl Mul<Vec3x4> for Quatx4 {
    type Output = Vec3x4;

    fn mul(self, vector: Vec3x4) -> Vec3x4 {
        let Self { axis, w } = self;
        vector * (w * w - axis.dot(axis))
            + axis * (vector.dot(axis) * 2.0)
            + axis.cross(vector) * (w * 2.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn vector() -> impl Strategy<Value = Vec3> {
        let number = prop_oneof![-4.0f32..4.0, Just(0.0), Just(-0.0)];
        prop::array::uniform3(number).prop_map(Vec3::from)
    }

    proptest! {
        #[test]
        fn a_lane_has_the_bits_that_glam_gives(a in vector(), b in vector(), lane in 0..4usize) {
            let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
            let (wide_a, wide_b) = (Vec3x4::splat(a), Vec3x4::splat(b));
            prop_assert_eq!(wide_a.dot(wide_b).lane(lane).to_bits(), a.dot(b).to_bits());
            prop_assert_eq!(bits((-wide_a.cross(wide_b)).lane(lane)), bits(-a.cross(b)));
            prop_assert_eq!(bits(wide_a.normalize_or(wide_b).lane(lane)), bits(a.normalize_or(b)));

            let body = Quat::from_scaled_axis(b);
            let turn = body * (Quat::from_rotation_y(a.y) * Quat::from_rotation_x(a.x));
            let wide_turn = Quatx4::splat(body)
                * (Quatx4::from_rotation_y(wide_a.y) * Quatx4::from_rotation_x(wide_a.x));
            prop_assert_eq!(bits(wide_turn.lane(lane).xyz()), bits(turn.xyz()));
            prop_assert_eq!(bits((wide_turn * wide_a).lane(lane)), bits(turn * a));
        }
    }
}
