//! The built-in fonts: Inter, and DejaVu for the characters that it lacks.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, PxScaleFont, VariableFont};
use ttf_parser::Tag;
use ttf_parser::gsub::{SingleSubstitution, SubstitutionSubtable};
use ttf_parser::opentype_layout::LayoutTable;

/// The height of a capital, as a share of the size.
pub(super) const CAP_HEIGHT: f32 = 0.63;
/// Makes Inter's capitals that high, as DejaVu's are.
const INTER_SCALE: f32 = 1.048;
/// Digits of one width, so that a clock stands still, in the open shapes of race numbers.
const DIGIT_FEATURES: [&[u8; 4]; 2] = [b"tnum", b"ss01"];

/// One of the built-in fonts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Face {
    /// For sentences.
    #[default]
    Regular,
    /// The same, in bold.
    Bold,
    /// Heavy and leaning, for figures and headings.
    Display,
    /// Every character as wide as the next.
    Mono,
}

impl Face {
    /// As CSS and OpenType have it, where 400 is usual and 700 bold.
    pub(super) fn weight(self) -> u16 {
        [450, 680, 860, 400][self as usize]
    }
}

/// Inter at one weight.
struct Instance {
    font: FontRef<'static>,
    digits: [GlyphId; 10],
}

pub(super) struct Fonts {
    /// For each face but the last.
    inter: [Instance; 3],
    dejavu: [FontRef<'static>; 4],
}

impl Fonts {
    pub(super) fn get() -> &'static Self {
        static FONTS: LazyLock<Fonts> = LazyLock::new(|| {
            let ([upright, italic], files) = files();
            let inter = [
                Instance::new(upright, Face::Regular, 20.0),
                Instance::new(upright, Face::Bold, 20.0),
                Instance::new(italic, Face::Display, 28.0),
            ];
            Fonts { inter, dejavu: files.map(parse) }
        });
        &FONTS
    }

    /// Whether the text can be set a character at a time, in these fonts. Letters that join, marks
    /// that combine and scripts that run from the right cannot.
    pub(super) fn can_set(text: &str, face: Face) -> bool {
        text.chars().all(|character| match character {
            ..'\u{300}' => true,
            '\u{483}'..='\u{489}' | '\u{200b}'..='\u{200f}' | '\u{20d0}'..='\u{20ff}' => false,
            '\u{370}'..='\u{52f}' | '\u{1e00}'..='\u{2bff}' | '\u{fffd}' => {
                Self::get().glyph(face, character, 1.0).1.0 != 0
            }
            _ => false,
        })
    }

    /// The font that has a character, for a line `size` pixels high, and its glyph there.
    pub(super) fn glyph(
        &self,
        face: Face,
        character: char,
        size: f32,
    ) -> (PxScaleFont<&FontRef<'static>>, GlyphId) {
        let own = self.inter.get(face as usize).map(|Instance { font, digits }| {
            let digit = character.to_digit(10).map(|digit| digits[digit as usize]);
            (font.as_scaled(INTER_SCALE * size), digit.unwrap_or_else(|| font.glyph_id(character)))
        });
        let spare = &self.dejavu[face as usize];
        own.filter(|(_, id)| id.0 != 0)
            .unwrap_or_else(|| (spare.as_scaled(size), spare.glyph_id(character)))
    }
}

/// Inter, upright and italic, and DejaVu for each [`Face`].
#[cfg(not(target_family = "wasm"))]
pub(super) fn files() -> ([&'static [u8]; 2], [&'static [u8]; 4]) {
    use damascene_fonts_inter::{INTER_VARIABLE, INTER_VARIABLE_ITALIC};
    use dejavu::{sans_condensed as sans, sans_mono};
    let spare = [sans::regular(), sans::bold(), sans::bold_oblique(), sans_mono::regular()];
    ([INTER_VARIABLE, INTER_VARIABLE_ITALIC], spare)
}

/// A page fetches its fonts while the game compiles, and does without three of DejaVu's, which
/// are a megabyte.
#[cfg(target_family = "wasm")]
fn files() -> ([&'static [u8]; 2], [&'static [u8]; 4]) {
    let read = |name: &str| -> &'static [u8] {
        let path = std::path::Path::new("/fonts").join(name);
        chicane_system::files().read(&path).expect("the page brings the fonts").leak()
    };
    (["inter.ttf", "inter-italic.ttf"].map(read), [read("dejavu-mono.ttf"); 4])
}

fn parse(file: &'static [u8]) -> FontRef<'static> {
    FontRef::try_from_slice(file).expect("the built-in fonts are sound")
}

impl Instance {
    fn new(file: &'static [u8], face: Face, optical_size: f32) -> Self {
        let mut font = parse(file);
        font.set_variation(b"wght", face.weight().into());
        font.set_variation(b"opsz", optical_size);
        let table = ttf_parser::Face::parse(file, 0).ok().and_then(|face| face.tables().gsub);
        let digit = |digit: u8| {
            let plain = ttf_parser::GlyphId(font.glyph_id(char::from(b'0' + digit)).0);
            let styled = DIGIT_FEATURES.into_iter().fold(plain, |glyph, feature| {
                table.and_then(|table| substitute(table, feature, glyph)).unwrap_or(glyph)
            });
            GlyphId(styled.0)
        };
        Self { digits: std::array::from_fn(|number| digit(number as u8)), font }
    }
}

/// What an OpenType feature puts in place of one glyph.
fn substitute(
    table: LayoutTable,
    feature: &[u8; 4],
    glyph: ttf_parser::GlyphId,
) -> Option<ttf_parser::GlyphId> {
    let lookups = table.features.find(Tag::from_bytes(feature))?.lookup_indices;
    let lookups = lookups.into_iter().filter_map(|index| table.lookups.get(index));
    lookups.flat_map(|lookup| lookup.subtables.into_iter()).find_map(|subtable| {
        let SubstitutionSubtable::Single(single) = subtable else { return None };
        let index = single.coverage().get(glyph)?;
        match single {
            SingleSubstitution::Format1 { delta, .. } => {
                Some(ttf_parser::GlyphId(glyph.0.wrapping_add_signed(delta)))
            }
            SingleSubstitution::Format2 { substitutes, .. } => substitutes.get(index),
        }
    })
}

#[cfg(test)]
mod tests {
    use ab_glyph::ScaleFont;

    use super::*;

    #[test]
    fn digits_are_of_one_width_and_what_inter_lacks_is_still_drawn() {
        for face in [Face::Regular, Face::Bold, Face::Display, Face::Mono] {
            let width = |character| {
                let (font, id) = Fonts::get().glyph(face, character, 40.0);
                font.h_advance(id)
            };
            assert!(('1'..='9').all(|digit| (width(digit) - width('0')).abs() < 0.1), "{face:?}");
            assert!("♪▼✓éЖ".chars().all(|it| Fonts::get().glyph(face, it, 40.0).1.0 != 0));
        }
    }
}
