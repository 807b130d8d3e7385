//! Each car's colours and markings.

use chicane_engine::gfx::rgb;
use chicane_race::Character;
use glam::Vec3;

const WHITE: u32 = 0xf5f4ef;
const DARK: u32 = 0x23262f;
const GOLD: u32 = 0xe0b341;
/// The paint and markings of cars that have no character.
const SCHEMES: [(u32, u32); 14] = [
    (0x1f6fe0, WHITE),
    (0xffc71f, DARK),
    (0xf5f4ef, 0xe0342b),
    (0x14a36b, 0xffd84a),
    (0xff7a1a, WHITE),
    (0x7a45d6, 0x7fe8e0),
    (0x8fd0f0, 0xff7a1a),
    (0xe0342b, WHITE),
    (0x2b2f3c, GOLD),
    (0xf26aa8, WHITE),
    (0xa4d62e, DARK),
    (0x16307a, 0xffd84a),
    (0xc5ccd6, 0x12b5a8),
    (0x8c1c3a, GOLD),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    /// Two stripes from nose to tail.
    Stripes,
    /// The roof, and a band along each flank.
    Roof,
    /// One broad stripe, and the sills.
    Band,
    /// The nose and the tail.
    Ends,
}

/// A car's colours and markings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Livery {
    /// The car's index in its race.
    pub(super) number: usize,
    pub(super) paint: Vec3,
    pub(super) markings: Vec3,
    pub(super) rims: Vec3,
    pub(super) pattern: Pattern,
}

impl Livery {
    /// The first car wears its own paint, and no rival wears anything like it.
    pub fn new(number: usize, first_paint: [u8; 3]) -> Self {
        let first = Vec3::from(first_paint.map(f32::from)) / 255.0;
        let own =
            (first, rgb(if first.dot(Vec3::new(0.3, 0.6, 0.1)) > 0.7 { DARK } else { WHITE }));
        let others = SCHEMES.map(|(paint, markings)| (rgb(paint), rgb(markings)));
        let others = others.into_iter().filter(|scheme| scheme.0.distance(first) > 0.25).cycle();
        let (paint, markings) = std::iter::once(own).chain(others).nth(number).unwrap_or(own);
        let pattern = [Pattern::Stripes, Pattern::Roof, Pattern::Band, Pattern::Ends]
            [(number + number / 12) % 4];
        Self { number, paint, markings, rims: rgb([0xe4e7ec, WHITE, GOLD][number % 3]), pattern }
    }

    /// A rival's own colours. They change places where its paint could be taken for the first car's.
    pub(super) fn of_character(number: usize, character: &Character, first_paint: [u8; 3]) -> Self {
        let [first, paint, markings] = [first_paint, character.paint.0, character.markings.0]
            .map(|rgb| Vec3::from(rgb.map(f32::from)) / 255.0);
        let (paint, markings) = if number > 0 && paint.distance(first) < 0.2 {
            (markings, paint)
        } else {
            (paint, markings)
        };
        let own = character.name.bytes().map(usize::from).sum();
        Self { number, paint, markings, ..Self::new(own, first_paint) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_cars_of_a_full_grid_look_alike() {
        for paint in
            [[0xe8, 0x41, 0x2c], [0x1f, 0x7a, 0xe0], [0xf5, 0xb8, 0x1c], [0x16, 0xb8, 0x9a]]
        {
            let grid: Vec<Livery> = (0..20).map(|number| Livery::new(number, paint)).collect();
            for (number, car) in grid.iter().enumerate().skip(1) {
                assert!(car.paint.distance(grid[0].paint) > 0.25);
                assert!(
                    grid[..number]
                        .iter()
                        .all(|it| (it.paint, it.pattern) != (car.paint, car.pattern))
                );
            }
        }
    }
}
