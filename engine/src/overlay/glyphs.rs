//! The cache of filled glyphs, and of whole lines in the scripts that need shaping.

use std::collections::HashMap;
use std::sync::OnceLock;

use ab_glyph::{Font, OutlinedGlyph, ScaleFont};
use glam::{Vec2, vec2};

use super::fonts::Fonts;
use super::{Area, Face};

/// In pixels: the largest size, and the widest that a shaped line is drawn.
const LARGEST: f32 = 1200.0;
const WIDEST: f32 = 4096.0;
/// Of a shaped line, in bytes. The rest is left out.
const LONGEST: usize = 1024;
/// Inter's em, as a share of the size.
const EM: f32 = 0.866;
/// The cache starts afresh beyond this many bytes, which only resizing a window reaches.
const CACHE_LIMIT: usize = 16 << 20;

/// Shapes and fills one line, with an em of so many pixels.
pub type Typesetter = fn(text: &str, face: Face, em: f32) -> Lettering;

static TYPESETTER: OnceLock<Typesetter> = OnceLock::new();

/// Has `typesetter` draw the lines that the built-in fonts cannot, in place of the system's fonts.
/// It counts only if no such line has been drawn yet.
pub fn set_typesetter(typesetter: Typesetter) {
    _ = TYPESETTER.set(typesetter);
}

fn typesetter() -> Option<Typesetter> {
    #[cfg(all(feature = "platform", not(target_family = "wasm")))]
    set_typesetter(super::shaping::typeset);
    TYPESETTER.get().copied()
}

/// A glyph or a line, filled.
#[derive(Default)]
pub struct Lettering {
    pub(super) advance: f32,
    /// From the pen on the baseline.
    pub(super) area: Area,
    pub(super) coverage: Vec<u8>,
}

impl Lettering {
    /// `coverage` has rows of `width` pixels, whose top left is at `corner` from the pen on the
    /// baseline. The pen moves on by `advance` pixels.
    pub fn new(advance: f32, corner: Vec2, width: usize, coverage: Vec<u8>) -> Self {
        let size = vec2(width as f32, coverage.len().checked_div(width).unwrap_or(0) as f32);
        Self { advance, area: Area::new(corner.round(), size), coverage }
    }

    pub(super) fn of(advance: f32, outlines: &[OutlinedGlyph]) -> Self {
        let corners = |outline: &OutlinedGlyph| {
            let bounds = outline.px_bounds();
            [bounds.min, bounds.max].map(|corner| vec2(corner.x, corner.y))
        };
        let whole = outlines.iter().map(corners).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let [min, max] = whole.unwrap_or_default();
        let size = (max - min).min(Vec2::splat(WIDEST)).as_usizevec2();
        let mut coverage = vec![0_u8; size.x * size.y];
        for outline in outlines {
            let first = (corners(outline)[0] - min).as_usizevec2();
            outline.draw(|x, y, share| {
                let (x, y) = (first.x + x as usize, first.y + y as usize);
                if x < size.x && y < size.y {
                    let pixel = &mut coverage[y * size.x + x];
                    *pixel = pixel.saturating_add((share * 255.0 + 0.5) as u8);
                }
            });
        }
        Self::new(advance, min, size.x, coverage)
    }
}

#[derive(Default)]
pub(super) struct Glyphs {
    /// By face, character, size in half pixels, and whether it starts half way across a pixel.
    glyphs: HashMap<(Face, char, u16, bool), Lettering>,
    lines: HashMap<(Face, u16), HashMap<String, Lettering>>,
    bytes: usize,
}

impl Glyphs {
    /// A size in half pixels, once there is room for another glyph of it.
    fn make_room(&mut self, size: f32) -> u16 {
        if self.bytes > CACHE_LIMIT {
            *self = Self::default();
        }
        (size.min(LARGEST) * 2.0).round() as u16
    }

    pub(super) fn glyph(
        &mut self,
        character: char,
        (face, size): (Face, f32),
        halfway: bool,
    ) -> &Lettering {
        let halves = self.make_room(size);
        self.glyphs.entry((face, character, halves, halfway)).or_insert_with(|| {
            let shown = if character.is_control() { ' ' } else { character };
            let (font, id) = Fonts::get().glyph(face, shown, f32::from(halves) / 2.0);
            let mut shape = id.with_scale(font.scale());
            shape.position.x = if halfway { 0.5 } else { 0.0 };
            let glyph =
                Lettering::of(font.h_advance(id), font.font.outline_glyph(shape).as_slice());
            self.bytes += glyph.coverage.len() + size_of::<Lettering>();
            glyph
        })
    }

    /// The whole line, if it cannot be set a glyph at a time and there is a typesetter.
    pub(super) fn line(&mut self, text: &str, (face, size): (Face, f32)) -> Option<&Lettering> {
        let typeset = (!Fonts::can_set(text, face)).then(typesetter)??;
        let (halves, text) = (self.make_room(size), &text[..text.floor_char_boundary(LONGEST)]);
        let lines = self.lines.entry((face, halves)).or_default();
        if !lines.contains_key(text) && halves > 0 {
            let line =
                typeset(&text.replace(char::is_control, " "), face, EM * f32::from(halves) / 2.0);
            self.bytes += line.coverage.len() + text.len() + size_of::<Lettering>();
            lines.insert(text.to_owned(), line);
        }
        lines.get(text)
    }
}
