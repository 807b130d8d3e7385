//! Functions that stand for single instructions. The site's build puts those in place of the calls.
//!
//! The compiler cannot be asked for relaxed SIMD here alone. It would use it for the physics too,
//! whose bits must be the same everywhere. It also spends five instructions on each narrowing.
// Only the C convention passes vectors by value.
#![allow(unsafe_code, improper_ctypes_definitions)]

use std::arch::wasm32::*;

macro_rules! placeholders {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),*) => $body:expr;)*) => {$(
        $(#[$doc])*
        #[unsafe(export_name = concat!("chicane_simd_", stringify!($name)))]
        #[inline(never)]
        pub(super) extern "C" fn $name($($argument: v128),*) -> v128 {
            $body
        }
    )*};
}

placeholders! {
    /// By the top bit of each lane of `mask`.
    select(yes, no, mask) => v128_bitselect(yes, no, i32x4_shr(mask, 31));
    /// What is out of range gives any number.
    truncate(a) => i32x4_trunc_sat_f32x4(a);
    /// As 32768ths, which must not both be -1.
    multiply(a, b) => i16x8_q15mulr_sat(a, b);
    /// Of the signed bytes in each half. Those of `b` must not be negative.
    dot(a, b) => {
        let low = |halves| i16x8_shr(i16x8_shl(halves, 8), 8);
        i16x8_add(i16x8_mul(low(a), low(b)), i16x8_mul(i16x8_shr(a, 8), i16x8_shr(b, 8)))
    };
    /// Each byte of `from` must be under 16.
    swizzle(a, from) => i8x16_swizzle(a, from);
    narrow_to_halves(a, b) => i16x8_narrow_i32x4(a, b);
    narrow_to_bytes(a, b) => i8x16_narrow_i16x8(a, b);
    narrow_to_unsigned(a, b) => u8x16_narrow_i16x8(a, b);
}
