//! Lines in any script, shaped by `cosmic-text`, with the system's fonts for what ours lack.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use ab_glyph::{Font, FontRef, GlyphId, VariableFont, point};
use cosmic_text::fontdb::Source;
use cosmic_text::{
    Attrs, AttrsList, Family, FontSystem, Hinting, ShapeLine, Shaping, Style, Weight, Wrap,
};

use super::{Face, Lettering, fonts};

/// Finding the system's fonts takes a moment, so it waits for the first line that needs them.
static FONTS: LazyLock<Mutex<FontSystem>> = LazyLock::new(|| {
    let (inter, dejavu) = fonts::files();
    let own = inter.into_iter().chain(dejavu).map(|file| Source::Binary(Arc::new(file)));
    Mutex::new(FontSystem::new_with_fonts(own))
});

pub(super) fn typeset(text: &str, face: Face, em: f32) -> Lettering {
    let system = &mut *FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    let (family, weight, style) = match face {
        Face::Regular => ("Inter Variable", Weight::NORMAL, Style::Normal),
        Face::Bold => ("Inter Variable", Weight::BOLD, Style::Normal),
        Face::Display => ("Inter Variable", Weight::BOLD, Style::Italic),
        Face::Mono => ("DejaVu Sans Mono", Weight::NORMAL, Style::Normal),
    };
    let attributes = Attrs::new().family(Family::Name(family)).weight(weight).style(style);
    // The shaper takes one paragraph.
    let text = text.replace('\u{2029}', " ");
    let shaped = ShapeLine::new(system, &text, &AttrsList::new(&attributes), Shaping::Advanced, 4);
    let lines = shaped.layout(em, None, Wrap::None, None, None, Hinting::Disabled);
    let Some(line) = lines.first() else { return Lettering::default() };
    let left = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::MAX, f32::min);
    let mut outlines = Vec::new();
    for run in line.glyphs.chunk_by(|one, next| one.font_id == next.font_id) {
        let index = system.db().face(run[0].font_id).map_or(0, |face| face.index);
        let Some(file) = system.get_font(run[0].font_id, weight) else { continue };
        let Ok(mut font) = FontRef::try_from_slice_and_index(file.data(), index) else { continue };
        font.set_variation(b"wght", weight.0.into());
        let scale = em * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0);
        outlines.extend(run.iter().filter_map(|glyph| {
            let at = point(glyph.x - left + em * glyph.x_offset, glyph.y - em * glyph.y_offset);
            font.outline_glyph(GlyphId(glyph.glyph_id).with_scale_and_position(scale, at))
        }));
    }
    Lettering::of(line.w, &outlines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_combine_letters_join_and_hebrew_runs_from_the_right() {
        let set = |text| typeset(text, Face::Regular, 40.0);
        assert_eq!(set("Jose\u{301}").coverage, set("José").coverage);
        // A non-joiner takes no room, and leaves each letter in its lone form, which is wider.
        assert!(set("ببب").advance < 0.8 * set("ب\u{200c}ب\u{200c}ب").advance);
        // Only lamed rises above the other letters.
        let word = set("לבבב");
        let top_row = &word.coverage[..word.area.size().x as usize];
        assert!(top_row.iter().position(|&share| share > 0).unwrap() > top_row.len() / 2);
    }
}
