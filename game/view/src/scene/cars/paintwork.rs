//! What each car of a race wears: its livery, with every gap filled.

use chicane_engine::gfx::rgb;
use chicane_physics::{CarSpec, Livery, Paint, Pattern};
use chicane_race::Race;
use glam::Vec3;

const WHITE: u32 = 0xf5f4ef;
const DARK: u32 = 0x23262f;
const GOLD: u32 = 0xe0b341;
const SILVER: u32 = 0xd9dde4;
/// The paint and markings of cars that nobody has chosen any for.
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
const PATTERNS: [Pattern; 7] = [
    Pattern::Stripes,
    Pattern::Roof,
    Pattern::Band,
    Pattern::Ends,
    Pattern::Slashes,
    Pattern::Wedge,
    Pattern::Chequers,
];
/// Paints that are nearer than this could be taken for each other.
const ALIKE: f32 = 0.25;

/// A car's colours, pattern and number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paintwork {
    /// The main colour.
    pub paint: Vec3,
    pub(crate) markings: Vec3,
    pub(super) rims: Vec3,
    pub(super) pattern: Pattern,
    pub(super) number: u8,
}

fn colour(Paint(bytes): Paint) -> Vec3 {
    Vec3::from(bytes.map(f32::from)) / 255.0
}

impl Paintwork {
    /// The car's own, but for what its driver has `chosen`.
    pub fn own(car: &CarSpec, chosen: Livery) -> Self {
        let paint = colour(chosen.or(car.livery).paint.unwrap_or(car.body.paint));
        let contrast = rgb(if paint.dot(Vec3::new(0.3, 0.6, 0.1)) > 0.7 { DARK } else { WHITE });
        let plain =
            Self { paint, markings: contrast, rims: rgb(SILVER), pattern: PATTERNS[0], number: 1 };
        let usual = Self { paint, ..plain.with(car.livery) };
        // The car's markings were meant for another paint.
        let is_lost = chosen.paint.is_some() && usual.markings.distance(paint) < ALIKE;
        Self { markings: if is_lost { contrast } else { usual.markings }, ..usual }.with(chosen)
    }

    /// For a later car of a race, which is nothing like the `first`.
    pub fn later(index: usize, first: &Self) -> Self {
        let schemes = SCHEMES.map(|(paint, markings)| (rgb(paint), rgb(markings)));
        let unlike: Vec<_> =
            schemes.into_iter().filter(|it| it.0.distance(first.paint) > ALIKE).collect();
        // When the schemes come round again, each has another pattern.
        let turn = index.saturating_sub(1);
        let (scheme, round) = (turn % unlike.len(), turn / unlike.len());
        let (paint, markings) = unlike[scheme];
        Self {
            paint,
            markings,
            rims: rgb([SILVER, WHITE, GOLD][index % 3]),
            pattern: PATTERNS[(1 + scheme + 3 * round) % PATTERNS.len()],
            number: ((usize::from(first.number) + index) % 100) as u8,
        }
    }

    /// That of a race's car.
    pub fn of(race: &Race, index: usize) -> Self {
        let (first, entrant) = (race.cars()[0].entrant(), race.cars()[index].entrant());
        let chosen = |entrant: &chicane_race::Entrant| {
            entrant.livery.or(entrant.character.as_ref().map(|it| it.livery()).unwrap_or_default())
        };
        let first = Self::own(&first.spec, chosen(first));
        if index == 0 {
            return first;
        }
        let own = Self::later(index, &first).with(chosen(entrant));
        if entrant.character.is_none() || own.paint.distance(first.paint) > ALIKE {
            return own;
        }
        // A rival that could be taken for the first car swaps its colours, or else goes pale or dark.
        let is_unlike = |paint: &Vec3| paint.distance(first.paint) > ALIKE;
        let paint = [own.markings, rgb(WHITE)].into_iter().find(is_unlike).unwrap_or(rgb(DARK));
        Self { paint, markings: own.paint, ..own }
    }

    fn with(self, livery: Livery) -> Self {
        Self {
            paint: livery.paint.map_or(self.paint, colour),
            markings: livery.markings.map_or(self.markings, colour),
            rims: livery.rims.map_or(self.rims, colour),
            pattern: livery.pattern.unwrap_or(self.pattern),
            number: livery.number.unwrap_or(self.number),
        }
    }
}
