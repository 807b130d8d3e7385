//! The C library's `acosf` and `cosf`, replaced so that they give the same bits on every system.
//!
//! parry's eigenvalues call those two, whatever its features, and a car's inertia and a convex hull
//! come from them. These give the bits of glibc 2.36 on x86-64, which the first release's laps
//! were driven with. The linker prefers them to the system's, for the whole program.
#![allow(unsafe_code, reason = "the linker must see the C names")]

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};
use std::ops::{Add, Mul};

/// By Horner's rule, with the coefficients from the lowest power up.
fn polynomial<T: Copy + Default + Add<Output = T> + Mul<Output = T>>(x: T, terms: &[T]) -> T {
    terms.iter().rev().fold(T::default(), |sum, &term| term + x * sum)
}

#[unsafe(no_mangle)]
extern "C" fn acosf(x: f32) -> f32 {
    /// A quarter turn, as a sum of two for the sake of its last bits.
    const HIGH: f32 = std::f32::consts::FRAC_PI_2.next_down();
    const LOW: f32 = 7.5497894e-8;
    const ABOVE: [f32; 7] =
        [0.0, 0.16666667, -0.32556581, 0.20121253, -0.040055536, 7.91535e-4, 3.479331e-5];
    const BELOW: [f32; 5] = [1.0, -2.403395, 2.0209458, -0.688284, 0.077038154];
    // By how much asin(s) / s exceeds 1, given s².
    let excess = |square| polynomial(square, &ABOVE) / polynomial(square, &BELOW);
    if x.abs() < 0.5 {
        return HIGH - (x - (LOW - x * excess(x * x)));
    }
    // The sine of half the angle from the nearer end.
    let square = (1.0 - x.abs()) * 0.5;
    let sine = square.sqrt();
    if x < 0.0 {
        2.0 * HIGH - 2.0 * (sine + (excess(square) * sine - LOW))
    } else if x == 1.0 {
        0.0
    } else {
        let leading = f32::from_bits(sine.to_bits() & !0xfff);
        let rest = (square - leading * leading) / (sine + leading);
        2.0 * (leading + (excess(square) * sine + rest))
    }
}

#[unsafe(no_mangle)]
extern "C" fn cosf(x: f32) -> f32 {
    const COSINE: [f64; 5] = [
        1.0,
        -0.49999999725108224,
        0.041666623324344516,
        -0.001388676379437604,
        2.4390450703564542e-05,
    ];
    const SINE: [f64; 4] =
        [1.0, -0.16666654943701084, 0.008332178146138854, -0.00019517298981385725];
    // Further out, taking the quarter turns away would lose bits.
    if !(-120.0..120.0).contains(&x) {
        return libm::cosf(x);
    }
    let angle = f64::from(x.abs());
    let quarters = (angle * FRAC_2_PI + 0.5) as u32;
    let rest = angle - f64::from(quarters) * FRAC_PI_2;
    (match quarters % 4 {
        0 => polynomial(rest * rest, &COSINE),
        1 => -rest * polynomial(rest * rest, &SINE),
        2 => -polynomial(rest * rest, &COSINE),
        _ => rest * polynomial(rest * rest, &SINE),
    }) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_are_within_a_last_bit_of_the_truth() {
        let is_near =
            |ours: f32, truth: f64| (ours.next_down()..=ours.next_up()).contains(&(truth as f32));
        for share in (-5000..=5000).map(|step| step as f32 / 5000.0) {
            assert!(is_near(acosf(share), libm::acos(share.into())), "acos {share}");
            let angle = 200.0 * share;
            assert!(is_near(cosf(angle), libm::cos(angle.into())), "cos {angle}");
        }
        assert!(
            [acosf(1.001), acosf(-1.001), acosf(f32::NAN), cosf(f32::NAN)]
                .iter()
                .all(|it| it.is_nan())
        );
    }
}
