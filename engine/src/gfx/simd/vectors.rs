//! Typed vectors with operators, over any backend.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Shl, Shr, Sub};

use bytemuck::{Pod, cast};

use super::{Simd, Vector};

/// Eight values at rest, aligned for one load.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct Lanes<T>(pub(crate) [T; 8]);

// SAFETY: eight such values fill it, with no padding.
#[allow(unsafe_code)]
unsafe impl bytemuck::Zeroable for Lanes<f32> {}
// SAFETY: as above.
#[allow(unsafe_code)]
unsafe impl Pod for Lanes<f32> {}

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits: u64 = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// For each byte, its bits as the lanes of a mask.
pub(super) static MASKS: [Lanes<i32>; 256] = {
    let mut masks = [Lanes([0; 8]); 256];
    let mut bit = 0;
    while bit < 256 * 8 {
        masks[bit / 8].0[bit % 8] = -((bit as i32 / 8) >> (bit % 8) & 1);
        bit += 1;
    }
    masks
};

#[derive(Clone, Copy)]
pub(crate) struct Floats<S: Vector>(pub(crate) S::Bits);

/// Also serves as a mask, each lane all ones or all zeros.
#[derive(Clone, Copy)]
pub(crate) struct Ints<S: Vector>(pub(crate) S::Bits);

/// Two signed 16-bit numbers a lane: two channels of a colour.
#[derive(Clone, Copy)]
pub(crate) struct Pairs<S: Vector>(pub(crate) S::Bits);

macro_rules! operators {
    ($vector:ident, $scalar:ty: $($trait:ident $method:ident $operation:ident),*) => {$(
        impl<S: Vector> $trait for $vector<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(S::$operation(self.0, other.0))
            }
        }

        impl<S: Vector> $trait<$scalar> for $vector<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: $scalar) -> Self {
                Self(S::$operation(self.0, Self::splat(other).0))
            }
        }
    )*};
}

macro_rules! shift {
    ($vector:ident: $trait:ident $method:ident $operation:ident) => {
        impl<S: Vector> $trait<i32> for $vector<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, count: i32) -> Self {
                Self(S::$operation(self.0, count))
            }
        }
    };
}

/// Methods that are each one operation of the backend, on `self` and perhaps another like it.
macro_rules! methods {
    ($($name:ident($($other:ident)?) $operation:ident -> $result:ident),*) => {$(
        #[inline(always)]
        pub(crate) fn $name(self $(, $other: Self)?) -> $result<S> {
            $result(S::$operation(self.0 $(, $other.0)?))
        }
    )*};
}

/// What vectors of every kind and width have.
macro_rules! common {
    ($element:ty) => {
        /// As many values as it has lanes, from `start` on.
        #[inline(always)]
        pub(crate) fn read<T: Pod>(values: &[T], start: usize) -> Self {
            Self(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[start..][..S::LANES])))
        }

        #[inline(always)]
        pub(crate) fn write<T: Pod>(self, values: &mut [T], start: usize) {
            bytemuck::cast_slice_mut(&mut values[start..][..S::LANES])
                .copy_from_slice(bytemuck::bytes_of(&self.0));
        }

        /// One of eight lanes, in all.
        #[inline(always)]
        pub(crate) fn lane(lanes: &Lanes<$element>, lane: usize) -> Self {
            Self(S::pin(S::splat(cast(lanes.0[lane & 7]))))
        }
    };
}

/// What those of eight lanes have too.
macro_rules! eight {
    ($element:ty) => {
        #[inline(always)]
        pub(crate) fn load(lanes: &Lanes<$element>) -> Self {
            Self(cast(lanes.0))
        }

        #[inline(always)]
        pub(crate) fn lanes(self) -> Lanes<$element> {
            Lanes(cast(self.0))
        }
    };
}

macro_rules! choices {
    () => {
        /// Keeps the compiler from rearranging the sums that this is part of.
        #[inline(always)]
        pub(crate) fn pinned(self) -> Self {
            Self(S::pin(self.0))
        }

        /// `self` where the mask is negative, and `other` elsewhere.
        #[inline(always)]
        pub(crate) fn where_or(self, mask: Ints<S>, other: Self) -> Self {
            Self(S::blend(S::pin(mask.0), self.0, other.0))
        }
    };
}

operators!(Floats, f32: Add add f_add, Sub sub f_sub, Mul mul f_mul, Div div f_div);
operators!(Ints, i32: Add add i_add, Sub sub i_sub, Mul mul i_mul);
operators!(Ints, i32: BitAnd bitand and, BitOr bitor or, BitXor bitxor xor);
operators!(Pairs, i16: Add add h_add, Sub sub h_sub);
shift!(Ints: Shl shl i_shift_left);
shift!(Ints: Shr shr i_shift_right);
shift!(Pairs: Shr shr h_shift_right);

impl<S: Vector> Floats<S> {
    common!(f32);
    choices!();
    methods!(min(b) f_min -> Floats, max(b) f_max -> Floats);
    methods!(less(b) f_less -> Ints, less_equal(b) f_less_equal -> Ints);

    #[inline(always)]
    pub(crate) fn splat(value: f32) -> Self {
        Self(S::splat(value.to_bits() as i32))
    }

    /// A lane that is not a number becomes `low`.
    #[inline(always)]
    pub(crate) fn clamp(self, low: f32, high: f32) -> Self {
        self.max(Self::splat(low)).min(Self::splat(high))
    }

    #[inline(always)]
    pub(crate) fn positive_part(self) -> Self {
        self.max(Self::splat(0.0))
    }

    #[inline(always)]
    pub(crate) fn lowest(self) -> f32 {
        S::f_lowest(self.0)
    }

    #[inline(always)]
    pub(crate) fn highest(self) -> f32 {
        -(self * -1.0).lowest()
    }

    #[inline(always)]
    pub(crate) fn squared(self) -> Self {
        self * self
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Self {
        Self(S::and(self.0, S::splat(i32::MAX)))
    }

    #[inline(always)]
    pub(crate) fn recip(self) -> Self {
        Self::splat(1.0) / self
    }

    #[inline(always)]
    pub(crate) fn one_minus(self) -> Self {
        Self::splat(1.0) - self
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> Ints<S> {
        Ints(self.0)
    }

    #[inline(always)]
    pub(crate) fn negated_where(self, mask: Ints<S>) -> Self {
        Self((self.bits() ^ (mask & i32::MIN)).0)
    }
}

impl<S: Simd> Floats<S> {
    eight!(f32);
    methods!(sqrt() f_sqrt -> Floats, round() f_round -> Ints);

    #[inline(always)]
    pub(crate) fn permuted(self, from: Ints<S>) -> Self {
        Self(S::permute(self.0, from.0))
    }
}

impl<S: Vector> Ints<S> {
    common!(i32);
    choices!();
    methods!(min(b) i_min -> Ints, max(b) i_max -> Ints, and_not(b) and_not -> Ints);
    methods!(less(b) i_less -> Ints, equal(b) i_equal -> Ints, spread() h_spread -> Pairs);

    /// See [`Vector::mask`].
    #[inline(always)]
    pub(crate) fn from_signs(bits: u32) -> Self {
        Self(S::mask(bits))
    }

    /// See [`Vector::each_eight`].
    #[inline(always)]
    pub(crate) fn each_eight(values: &Lanes<i32>, first: usize) -> Self {
        Self(S::each_eight(values, first))
    }

    /// See [`Vector::row_signs`].
    #[inline(always)]
    pub(crate) fn row_signs([a, b, c, d, e, f, g, h]: [Self; 8]) -> u32 {
        S::row_signs([a.0, b.0, c.0, d.0, e.0, f.0, g.0, h.0])
    }

    #[inline(always)]
    pub(crate) fn splat(value: i32) -> Self {
        Self(S::splat(value))
    }

    #[inline(always)]
    pub(crate) fn pairs(self) -> Pairs<S> {
        Pairs(self.0)
    }

    /// Bit `n` is lane `n`'s sign.
    #[inline(always)]
    pub(crate) fn signs(self) -> u32 {
        S::sign_bits(self.0)
    }
}

impl<S: Simd> Ints<S> {
    eight!(i32);
    methods!(to_floats() i_to_float -> Floats, permuted(b) permute -> Ints);
    methods!(least_bytes(b) b_min -> Ints, greatest_bytes(b) b_max -> Ints);
    methods!(mean_bytes(b) b_mean -> Ints, bytes_above(b) b_sub -> Ints);
    methods!(shifted_by(b) i_shift_lanes -> Ints);

    /// How far apart each byte is from its like in `other`.
    #[inline(always)]
    pub(crate) fn bytes_apart(self, other: Self) -> Self {
        self.bytes_above(other) | other.bytes_above(self)
    }

    /// See [`Simd::gather`].
    #[inline(always)]
    pub(crate) fn gather(self, values: &[u32]) -> Self {
        Self(S::gather(values, self.0))
    }

    /// The signs of four vectors, a byte for each.
    #[inline(always)]
    pub(crate) fn sign_bytes([a, b, c, d]: [Self; 4]) -> u32 {
        Self::row_signs([a, a, b, b, c, c, d, d])
    }

    /// See [`Simd::transpose`].
    #[inline(always)]
    pub(crate) fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let [a, b, c, d] = S::transpose([a.0, b.0, c.0, d.0]);
        [Self(a), Self(b), Self(c), Self(d)]
    }

    #[inline(always)]
    pub(crate) fn mask(bits: u8) -> Self {
        Self::from_signs(bits.into())
    }

    /// Each lane's number.
    #[inline(always)]
    pub(crate) fn count() -> Self {
        Self::load(&Lanes([0, 1, 2, 3, 4, 5, 6, 7]))
    }
}

impl<S: Vector> Pairs<S> {
    common!(i32);
    methods!(max(b) h_max -> Pairs, mul_low(b) h_mul_low -> Pairs);
    methods!(mul_round(b) h_mul_round -> Pairs, dot(b) h_dot -> Ints);
    methods!(to_bytes(b) h_to_bytes -> Ints);

    #[inline(always)]
    pub(crate) fn splat(value: i16) -> Self {
        Self(S::splat(i32::from(value) << 16 | i32::from(value as u16)))
    }

    /// From two vectors whose lanes lie between 0 and 32767.
    #[inline(always)]
    pub(crate) fn join(low: Ints<S>, high: Ints<S>) -> Self {
        (low | high << 16).pairs()
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> Ints<S> {
        Ints(self.0)
    }

    #[inline(always)]
    pub(crate) fn doubled(self) -> Self {
        self + self
    }

    /// Goes `amount` 32768ths of the way to `other`.
    #[inline(always)]
    pub(crate) fn towards(self, other: Self, amount: Self) -> Self {
        self + (other - self).mul_round(amount)
    }
}

impl<S: Simd> Pairs<S> {
    eight!(i32);
}
