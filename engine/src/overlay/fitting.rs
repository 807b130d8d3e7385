//! Fitting text to a width: in smaller letters, cut short, or on several lines.

use std::borrow::Cow;

use glam::Vec2;

use super::{Canvas, TextStyle, transcript};

/// Letters shrink to this share of their size before a line is cut.
const SMALLEST: f32 = 0.6;

impl Canvas<'_> {
    /// Draws one line in at most `width` pixels, in smaller letters if it must, and then cut short.
    /// Returns its width.
    pub fn text_within(&mut self, text: &str, at: Vec2, width: f32, style: TextStyle) -> f32 {
        let style = self.shrink(style, |canvas, style| canvas.text_width(text, style) <= width);
        let text = self.shorten(text, width, style);
        self.text(&text, at, style)
    }

    /// The style at the largest size that `fits`, or at the smallest that is still easy to read.
    pub fn shrink(
        &mut self,
        mut style: TextStyle,
        mut fits: impl FnMut(&mut Self, TextStyle) -> bool,
    ) -> TextStyle {
        let least = SMALLEST * style.size;
        while style.size > least && !fits(self, style) {
            style.size = (0.96 * style.size).max(least);
        }
        style
    }

    /// The start of `text` that fits in `width` pixels, ending in an ellipsis if it was cut.
    pub fn shorten<'t>(&mut self, text: &'t str, width: f32, style: TextStyle) -> Cow<'t, str> {
        if text.is_empty() || self.text_width(text, style) <= width {
            return text.into();
        }
        transcript::note(|kept| kept.cut.push(text.to_owned()));
        let room = width - self.text_width("…", style);
        format!("{}…", self.start_within(text, room, style)).into()
    }

    /// The lines that `text` takes at that width. A word is broken only if it fills a line.
    pub fn wrap<'t>(&mut self, text: &'t str, width: f32, style: TextStyle) -> Vec<&'t str> {
        let (mut rest, mut lines) = (text.trim(), Vec::new());
        while !rest.is_empty() {
            let ends = unicode_linebreak::linebreaks(rest).map(|(end, _)| end);
            let end =
                ends.take_while(|&end| self.text_width(rest[..end].trim_end(), style) <= width);
            let end = end.last().unwrap_or_else(|| {
                self.start_within(rest, width, style).len().max(rest.ceil_char_boundary(1))
            });
            lines.push(rest[..end].trim_end());
            rest = rest[end..].trim_start();
        }
        lines
    }

    fn start_within<'t>(&mut self, text: &'t str, width: f32, style: TextStyle) -> &'t str {
        /// More characters than this are on no screen.
        const MOST: usize = 1000;
        let ends: Vec<_> = text.char_indices().map(|(at, _)| at).take(MOST).collect();
        let count = ends.partition_point(|&end| self.text_width(&text[..end], style) <= width);
        &text[..count.checked_sub(1).map_or(0, |last| ends[last])]
    }
}

#[cfg(test)]
mod tests {
    use crate::Frame;
    use crate::overlay::{Overlay, Rgba, TextStyle, transcribe};

    #[test]
    fn a_line_shrinks_before_it_is_cut_and_wraps_between_words_or_ideographs() {
        let (mut frame, mut overlay) = (Frame::new(300, 40), Overlay::default());
        let (mut canvas, style) = (overlay.on(&mut frame), TextStyle::new(20.0, Rgba::WHITE));
        let full = canvas.text_width("Traktionskontrolle", style);
        for (share, is_cut) in [(1.0, false), (0.7, false), (0.4, true)] {
            let seen = transcribe(|| {
                let width =
                    canvas.text_within("Traktionskontrolle", [0.0; 2].into(), share * full, style);
                assert!(width <= share * full);
            });
            assert_eq!((seen.lines[0].0.ends_with('…'), seen.cut.len()), (is_cut, is_cut.into()));
        }
        assert_eq!(
            canvas.wrap(" Die Traktionskontrolle ist an", full, style),
            ["Die", "Traktionskontrolle", "ist an"]
        );
        let two = canvas.text_width("鈴鹿", style) + 1.0;
        assert_eq!(canvas.wrap("鈴鹿山道", two, style), ["鈴鹿", "山道"]);
        assert_eq!(canvas.wrap("abc", -1.0, style), ["a", "b", "c"]);
    }
}
